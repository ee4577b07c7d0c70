"""Dealing real cards from a fresh shuffle.

A deal is kept as two numbers, the hand's and the later cards'. Each is the place of those cards
in `numbered`, so that whatever the rules say about them can be looked up.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from numpy import int16, uint16, uint32, uint64

from cardpit.analysis.draws import Array
from cardpit.core.cards import DECK, Cards
from cardpit.core.errors import IllegalError
from cardpit.games.parts import Layout
from cardpit.simulation.compiling import kernel
from cardpit.simulation.streams import fill

BATCH = 1024
"""Rounds drawn at once. Card `c` of round `i` lies at `c * BATCH + i`, so that each step is one
loop over vector registers. The casts keep those loops 16 bits wide; Numba would use 64."""

FACES = len(DECK)
MOST_CARDS = 3
"""The numbers of larger sets do not fit in 16 bits."""

_THIRD = pow(3, -1, 2**16)  # multiplying a multiple of three by this divides it by three
_GROUP = 16


class Shape(NamedTuple):
    """A layout as kernels take it. A tuple's length is known when compiling, so loops unroll."""

    size: int
    hand: tuple[int, ...]
    later: tuple[int, ...]
    """Which of a round's cards make the hand, and which come later."""
    draws: tuple[tuple[uint16, uint16], ...]
    """For each card: how many are left to draw from, and the remainder that would bias it."""

    @staticmethod
    def of(layout: Layout) -> "Shape":
        if max(layout.hand, layout.later) > MOST_CARDS:
            raise IllegalError(f"The simulator deals hands of at most {MOST_CARDS} cards.")
        places = tuple(range(layout.most_cards(1)))
        lefts = [layout.size - gone for gone in places]
        draws = tuple((uint16(left), uint16(2**16 % left)) for left in lefts)
        return Shape(layout.size, places[: layout.hand], places[layout.hand :], draws)


@cache
def numbered(count: int) -> list[Cards]:
    """Every set of so many cards, repeats included and lowest first, in the order of `number`."""
    return [cards[::-1] for cards in combinations_with_replacement(DECK[::-1], count)][::-1]


@kernel
def number(cards: Array, places: tuple[int, ...], i: int) -> Any:
    """Sort some of a round's cards and give their number, in the combinatorial number system."""
    total = uint16(0)
    for c in range(len(places)):
        for other in range(c + 1, len(places)):
            a, b = cards[c * BATCH + i], cards[other * BATCH + i]
            cards[c * BATCH + i], cards[other * BATCH + i] = min(a, b), max(a, b)
        card = cards[c * BATCH + i]
        pairs_below = uint16(uint16(card * (card + 1)) >> 1)
        threes_below = uint16(pairs_below * (card + 2) * _THIRD)
        total = uint16(total + (card, pairs_below, threes_below)[c])
    return total


@kernel
def deal_batch(stream: Array, shape: Shape, cards: Array, hands: Array, laters: Array) -> int:
    """Deal nearly a batch of rounds, each from a full shoe, and say how many there are.

    `cards` is room to work in: a row for each card, and one more.
    """
    count = len(shape.draws)
    fill(stream, cards[: count * BATCH].view(uint64))
    _scale(cards, shape)
    _step_over_gone(cards, shape)
    if shape.size > FACES:
        for i in range(count * BATCH):
            cards[i] %= uint16(FACES)
    _number_all(cards, shape.hand, hands)
    _number_all(cards[len(shape.hand) * BATCH :], shape.later, laters)
    return _drop(cards[count * BATCH :], hands, laters)


@kernel
def _scale(cards: Array, shape: Shape) -> None:
    """Turn 16 random bits into a place among the cards that are left, by Lemire's method.

    The few values that would favour some places mark the round as spoilt, in the last row.
    """
    count = len(shape.draws)
    for i in range(BATCH):
        spoilt = False
        for c in range(count):
            (left, remainder), bits = shape.draws[c], cards[c * BATCH + i]
            spoilt |= bool(uint16(bits * left) < remainder)
            cards[c * BATCH + i] = uint32(bits) * uint32(left) >> uint32(16)
        cards[count * BATCH + i] = spoilt


@kernel
def _step_over_gone(cards: Array, shape: Shape) -> None:
    """Turn places among the cards left into places in the full shoe: decode a Lehmer code."""
    count = len(shape.draws)
    for i in range(BATCH):
        for gone in range(count - 2, -1, -1):
            place = int16(cards[gone * BATCH + i])
            for c in range(gone + 1, count):
                cards[c * BATCH + i] += int16(cards[c * BATCH + i]) >= place


@kernel
def _number_all(cards: Array, places: tuple[int, ...], numbers: Array) -> None:
    for i in range(BATCH):
        numbers[i] = number(cards, places, i)


@kernel
def _drop(spoilt: Array, hands: Array, laters: Array) -> int:
    """Put the last good round in the place of each spoilt one, and say how many are left."""
    kept = BATCH
    for start in range(BATCH - _GROUP, -1, -_GROUP):
        any_spoilt = uint16(0)  # most groups have none, and one vector test says so
        for i in range(_GROUP):
            any_spoilt = uint16(any_spoilt | spoilt[uint32(start + i)])
        if any_spoilt:
            for i in range(start + _GROUP - 1, start - 1, -1):
                if spoilt[uint32(i)]:
                    kept -= 1
                    hands[i], laters[i] = hands[kept], laters[kept]
    return kept
