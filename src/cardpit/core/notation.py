"""Reading groups of cards that come out of one shoe, and giving suits to those named without."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from numbers import Real
from typing import NamedTuple, TypeAlias

from cardpit.core.card_names import MOST_CHARACTERS, Named, read_names
from cardpit.core.cards import CARDS_BY_CODE, Card, Cards, card_of, check_copies
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.ranks import (
    RANK_FACES,
    RANKS,
    plural,
)
from cardpit.core.text import quote

CardsLike: TypeAlias = str | Iterable[Card | str]


class Reading(NamedTuple):
    """The cards of each group that was read, and whether any were given different suits."""

    groups: tuple[Cards, ...]
    suits_assumed: bool


def read_cards(*groups: CardsLike, decks: int = 1, numbers: bool = False) -> Reading:
    """Read groups of cards that come out of one shoe, such as a hand and the dealer's cards.

    Cards named without suits get different suits within their group, and never one that the shoe
    has run out of. `numbers` lets 11 to 14 stand for jack to ace.

    >>> read_cards("J-8-5 of hearts", "AKQs").groups
    ((Jh, 8h, 5h), (As, Ks, Qs))
    >>> read_cards("pair of kings and a 5")
    Reading(groups=((Kc, Kd, 5h),), suits_assumed=True)
    """
    if len(exact := [cards for cards in map(coded, groups) if cards is not None]) == len(groups):
        check_copies(sum(exact, ()), decks)
        return Reading(tuple(exact), False)
    named = [name_cards(group, numbers=numbers) for group in groups]
    for rank, copies in Counter(card.rank for group in named for card in group).items():
        if copies > 4 * decks:
            holder = "one deck holds" if decks == 1 else f"{decks} decks hold"
            raise IllegalError(f"That is {copies} {plural(rank)}, but {holder} only {4 * decks}.")
    taken = Counter(card_of(c.rank, c.suit) for group in named for c in group if c.suit is not None)
    named = [_choose_shared_suits(group, taken, decks) for group in named]
    check_copies(list(taken.elements()), decks)
    assumed = any(card.suit is None for group in named for card in group)
    cards = tuple(_supply_suits(group, taken, decks) for group in named)
    if not numbers:
        for names, group in zip(named, cards, strict=True):
            _check_suits_differ(names, group)
    return Reading(cards, assumed)


def coded(cards: CardsLike) -> Cards | None:
    """The quick way, for `Card`s and for codes such as `Ah Kd`. None for anything else."""
    if isinstance(cards, str) and len(cards) <= MOST_CHARACTERS:
        cards = cards.split()
    if not isinstance(cards, (list, tuple)):  # an iterator must be left unread
        return None
    try:
        return tuple([card if isinstance(card, Card) else CARDS_BY_CODE[card] for card in cards])
    except (KeyError, TypeError):
        return None


def name_cards(cards: CardsLike, *, numbers: bool = False) -> list[Named]:
    """Read the rank of each card, and its suit where one is given.

    >>> [(card.rank, card.suit) for card in name_cards("2 kings, 5♠")]
    [(13, None), (13, None), (5, 3)]
    """
    if not isinstance(cards, Iterable | Real):
        raise MalformedError(f"{quote(cards)} is not a list of cards. Write them like 'Ah Kd 2c'.")
    items = [cards] if isinstance(cards, str | Real) else cards
    texts = (
        str(each).removesuffix(".0") if isinstance(each, Real) else str(each) for each in items
    )
    return read_names(*texts, numbers=numbers)


def _choose_shared_suits(group: list[Named], taken: Counter[Card], decks: int) -> list[Named]:
    """Give each suited run the suit that fewest cards have, and count its cards as taken."""
    runs: dict[int, list[int]] = {}
    for card in group:
        if card.suited_with is not None:
            runs.setdefault(card.suited_with, []).append(card.rank)
    suits: dict[int | None, int] = {}
    for first, ranks in runs.items():
        cost = {
            suit: (
                any(taken[card_of(rank, suit)] >= decks for rank in ranks),
                sum(taken[card_of(rank, suit)] for rank in RANKS),
            )
            for suit in (3, 2, 1, 0)  # spades first, as the `s` of `AKQs` could mean them too
        }
        suits[first] = min(cost, key=cost.__getitem__)
        taken.update(card_of(rank, suits[first]) for rank in ranks)
    return [Named(card.rank, suits.get(card.suited_with, card.suit)) for card in group]


def _check_suits_differ(names: list[Named], hand: Cards) -> None:
    """A flush must never be made up for cards that were named without suits."""
    suits = [card.suit for card in hand]
    supplied = [suit for suit, name in zip(suits, names, strict=True) if name.suit is None]
    if len(hand) <= 3 and any(suits.count(suit) > 1 for suit in supplied):
        ranks = "-".join(RANK_FACES[card.rank] for card in hand)
        raise IllegalError(f"The cards left cannot give {ranks} different suits. Name its suits.")


def _supply_suits(group: list[Named], taken: Counter[Card], decks: int) -> Cards:
    """Give suits to the cards that lack them, and count those cards as taken."""
    cards: list[Card] = []
    for start in range(0, len(group), 4):  # four at a time, for there are only four suits
        part = group[start : start + 4]
        offers = [
            [card_of(rank, s) for s in (range(4) if suit is None else [suit])]
            for rank, suit, _ in part
        ]

        def supplied(way: Cards, part: list[Named] = part) -> list[Card]:
            return [card for card, named in zip(way, part, strict=True) if named.suit is None]

        ways = sorted(product(*offers), key=lambda way: -len({card.suit for card in way}))
        best = next(
            way
            for way in ways
            if all(taken[card] + n <= decks for card, n in Counter(supplied(way)).items())
        )
        taken.update(supplied(best))
        cards += best
    return tuple(cards)
