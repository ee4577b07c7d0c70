"""The 52 cards. A card is a small integer, so that tables and kernels can index by it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import TypeAlias

from cardpit.core.card_names import read_names
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.ranks import (
    RANK_FACES,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
)
from cardpit.core.text import counted, quote


class Card(int):
    """0 to 51: the twos of clubs, diamonds, hearts and spades, then the threes, up to the aces.

    >>> Card("10♥"), Card("10♥").name, int(Card("Ah"))
    (Th, 'ten of hearts', 50)
    """

    rank: int
    """2 to 10, then 11 to 14 for jack to ace."""
    suit: int
    """0 to 3 for clubs, diamonds, hearts and spades."""

    def __new__(cls, name: str) -> "Card":
        named = read_names(str(name))
        if len(named) != 1 or named[0].suit is None:
            raise MalformedError(f"{quote(name)} is not one card with its suit. Write it like Th.")
        return card_of(named[0].rank, named[0].suit)

    def __reduce__(self) -> tuple[object, ...]:
        return card_of, (self.rank, self.suit)

    @property
    def red(self) -> bool:
        return SUIT_LETTERS[self.suit] in "dh"

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __bool__(self) -> bool:
        return True  # the two of clubs is 0, but it is a card

    def __repr__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_LETTERS[self.suit]


def _numbered(index: int) -> Card:
    card = int.__new__(Card, index)
    card.rank, card.suit = index // 4 + 2, index % 4
    return card


Cards: TypeAlias = tuple[Card, ...]

DECK: Cards = tuple(map(_numbered, range(52)))
CARDS_BY_CODE = {str(card): card for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    """The card of a rank, 2 to 14, and a suit, 0 to 3.

    >>> card_of(12, 2)
    Qh
    """
    return DECK[4 * (rank - 2) + suit]


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON gives them.

    >>> codes(DECK[:2])
    ['2c', '2d']
    """
    return [str(card) for card in cards]


def show_cards(cards: Iterable[Card], *, suits: bool = True) -> str:
    """Cards as a sentence gives them.

    >>> show_cards(DECK[32:34])
    '10♣ 10♦'
    """
    return " ".join(RANK_FACES[card.rank] + SUIT_SYMBOLS[card.suit] * suits for card in cards)


def check_copies(cards: Sequence[Card], decks: int) -> None:
    """Refuse cards that a shoe of `decks` decks could not hold all at once."""
    if len(cards) <= decks or len(set(cards)) == len(cards):
        return
    card, copies = Counter(cards).most_common(1)[0]
    if copies > decks:
        holder = "one deck holds it once" if decks == 1 else f"{decks} decks hold only {decks}"
        raise IllegalError(
            f"The {card.name} ({card}) appears {counted(copies, 'time')}, but {holder}."
        )


def possible_draws(count: int, decks: int, gone: Sequence[Card]) -> Iterator[Cards]:
    """Every different set of `count` cards that the shoe could still give."""
    left = {card: decks - gone.count(card) for card in DECK}
    for draw in combinations_with_replacement(DECK, count):
        if all(draw.count(card) <= left[card] for card in draw):
            yield draw
