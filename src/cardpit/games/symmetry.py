"""Refusing a game that favours a suit or looks at the order of cards: its odds would be wrong.

The analysis takes a hand as a set, and counts one in place of all that differ from it only by the
names of their suits. Where a layout says that suits do not matter, it sees every card as a club.
"""

import random
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations

from cardpit.core.cards import DECK, Cards, codes
from cardpit.core.errors import IllegalError
from cardpit.games.rulebook import Rulebook

MOST_CARDS_LISTED = 4  # of larger hands there are millions, so a sample is checked
MOST_CARDS_IN_EVERY_ORDER = 3
SAMPLE = 100_000

_Reader = Callable[[Cards], int]
_Alike = Callable[[Cards], Iterable[Cards]]
"""Gives the draws that the analysis counts as the same as this one."""


@lru_cache(maxsize=256)
def check_symmetry(game: Rulebook) -> None:
    """Raise if a function of the cards tells apart two draws that the analysis counts as one.

    >>> from cardpit import RedDog
    >>> check_symmetry(RedDog())
    """
    layout = game.layout
    of_hand: list[tuple[str, _Reader, int]] = [
        ("kind", game.kind, layout.hand),
        ("standing", game.standing, layout.hand),
    ]
    facets = [
        (f"facet '{facet.name}'", reader, size)
        for facet in dict.fromkeys(f for wager in game.wagers.values() for f in wager.facets)
        for reader, size in ((facet.of_hand, layout.hand), (facet.of_later, layout.later))
    ]
    qualifier = [("qualifies", game.qualifies, layout.later)] * game.has_qualifier

    def check(
        readers: list[tuple[str, _Reader, int]], alike: _Alike, fault: str, mend: str
    ) -> None:
        for name, reader, size in readers:
            if told := _told_apart(reader, size, layout.decks, alike):
                first, second = (" ".join(codes(cards)) for cards in told)
                raise IllegalError(
                    f"{game.title} {fault}, so its odds cannot be counted: "
                    f"its {name} tells {first} from {second}. {mend}",
                    field="game",
                )

    every = [*of_hand, *facets, *qualifier]
    check(every, _reordered, "looks at the order of the cards", "Sort them first.")
    if layout.suits_matter:
        check(of_hand, _suits_swapped, "favours a suit", "Only a facet may favour a suit.")
    else:
        mend = "Its layout says that suits do not matter."
        check(of_hand + facets, _as_clubs, "favours a suit", mend)


@lru_cache(maxsize=256)  # a game's facets are mostly the same under all its house rules
def _told_apart(
    reader: _Reader, size: int, decks: int, alike: _Alike
) -> tuple[Cards, Cards] | None:
    """Two draws that should be `alike` to the `reader`, but are not."""
    for cards in _every_draw(size, decks):
        value = reader(cards)
        for other in alike(cards):
            if other != cards and reader(other) != value:
                return cards, other
    return None


def _every_draw(size: int, decks: int) -> Iterable[Cards]:
    if size > MOST_CARDS_LISTED:
        chance = random.Random(0)
        return (tuple(sorted(chance.sample(DECK * decks, size))) for _ in range(SAMPLE))
    return combinations(DECK, size) if decks == 1 else combinations_with_replacement(DECK, size)


def _reordered(cards: Cards) -> Iterable[Cards]:
    """Every order of a few cards. Of more, the reverse and each card first."""
    if len(cards) <= MOST_CARDS_IN_EVERY_ORDER:
        return permutations(cards)
    return [cards[::-1], *(cards[n:] + cards[:n] for n in range(1, len(cards)))]


def _suits_swapped(cards: Cards) -> Iterable[Cards]:
    """Every renaming of the suits can be made of these two."""
    return _renamed(cards, (1, 0, 2, 3)), _renamed(cards, (1, 2, 3, 0))


def _as_clubs(cards: Cards) -> Iterable[Cards]:
    return [_renamed(cards, (0, 0, 0, 0))]


def _renamed(cards: Cards, suits: tuple[int, ...]) -> Cards:
    """`suits` says what clubs, diamonds, hearts and spades become."""
    return tuple(sorted(DECK[card - card.suit + suits[card.suit]] for card in cards))
