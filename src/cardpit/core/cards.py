"""The 52 cards. A card is a small integer, so that tables and kernels can index by it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, groupby
from typing import TypeAlias

from cardpit.core.errors import IllegalError
from cardpit.core.text import counted, listed

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
RANK_LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
RANK_FACES = RANK_LETTERS | {10: "10"}
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _WORDS.split(), strict=True))

SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class Card(int):
    """0 to 51: the twos of clubs, diamonds, hearts and spades, then the threes, up to the aces.

    >>> Card(50), Card(50).rank, Card(50).name
    (Ah, 14, 'ace of hearts')
    >>> Card("10♥"), Card("10♥").name, Card(51)
    (Th, 'ten of hearts', As)
    """

    rank: int
    """2 to 10, then 11 to 14 for jack to ace."""
    suit: int
    """0 to 3 for clubs, diamonds, hearts and spades."""

    def __new__(cls, index: int | str) -> "Card":
        if isinstance(index, str):
            from cardpit.core.notation import read_card  # which is built on this module

            return read_card(index)
        return super().__new__(cls, index)

    def __init__(self, index: int | str) -> None:
        self.rank, self.suit = self // 4 + 2, self % 4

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


Cards: TypeAlias = tuple[Card, ...]

DECK: Cards = tuple(Card(index) for index in range(52))
CARDS_BY_CODE = {str(card): card for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    """The card of a rank, 2 to 14, and a suit, 0 to 3.

    >>> card_of(QUEEN, 2)
    Qh
    """
    return DECK[4 * (rank - 2) + suit]


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON gives them.

    >>> codes(DECK[:2])
    ['2c', '2d']
    """
    return [str(card) for card in cards]


def plural(rank: int) -> str:
    """The name of several cards of a rank.

    >>> plural(6), plural(KING)
    ('sixes', 'kings')
    """
    return RANK_NAMES[rank] + ("es" if rank == 6 else "s")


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


def group_name(ranks: Sequence[int]) -> str:
    """Some ranks, which are given lowest first.

    >>> group_name([2, 3, 4, 10, 11, 14])
    '2 to 4, 10 to J or A'
    """
    # Along a run of ranks, a rank and its place in the list go up together.
    runs = [[*run] for _, run in groupby(ranks, lambda rank: rank - ranks.index(rank))]
    ends = (dict.fromkeys(RANK_FACES[rank] for rank in (run[0], run[-1])) for run in runs)
    return listed(map(" to ".join, ends)) if runs else ""
