"""How many ways each hand can meet each outcome. No pay table is read here, so counts are kept."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array, Shoe, draws, faces_of, shoe_without
from cardpit.analysis.facets import SWAPS, grid, swapped
from cardpit.analysis.progress import progress
from cardpit.core.cards import Cards
from cardpit.games.parts import Facet, Layout

_CELLS_AT_ONCE = 100_000


class Deals:
    """Every hand against all later cards, as some facets see them. Get one from `deals`.

    An outcome here is joint: one for each facet, numbered by its place in `outcomes`.
    """

    def __init__(self, layout: Layout, facets: tuple[Facet, ...]) -> None:
        self.layout, self.facets = layout, facets
        self.hands = draws(layout, layout.hand)
        self.laters = draws(layout, layout.later if facets else 0)
        self.grids = [grid(facet, self.hands, self.laters) for facet in facets]
        self.outcomes = list(product(*(range(facet.outcomes) for facet in facets)))
        self._whole_shoe = shoe_without(layout)

    def number(self, hand: Cards) -> int:
        return int(self.hands.number(faces_of(self.layout, hand)))

    def met(self, hands: int | Array, laters: Array | slice = slice(None)) -> Array:
        """The outcome of a hand, or of each of several, against each draw of later cards."""
        met = np.zeros((*np.shape(hands), 1), np.uint16)
        for facet, seen in zip(self.facets, self.grids, strict=True):
            rows = seen.outcome[seen.hand_class[hands]]
            met = met * facet.outcomes + rows.take(seen.later_class[laters], axis=-1)
        return met

    def ways_for(self, hand: Cards, glimpsed: Cards, shoe: Shoe | None) -> tuple[int, ...]:
        """The ways to reach each outcome from one hand.

        `shoe` lacks all the cards known. It is None if the hand is all that has left it.
        """
        ways = np.zeros(len(self.outcomes), np.int64)
        unseen = draws(self.layout, max(0, self.laters.size - len(glimpsed)))
        if shoe is None or not self.facets:
            fresh = count(self, self._whole_shoe)
            ways[fresh.outcomes] = fresh.ways[fresh.row_of[self.number(hand)]]
        elif sum(shoe) < unseen.size:  # allowed only for a hand that no card follows
            ways[0] = 1
        else:
            faces = [*faces_of(self.layout, glimpsed), *unseen.faces]
            met = self.met(self.number(hand), np.ravel(self.laters.number(faces)))
            ways[:] = np.bincount(met, unseen.ways(np.array(shoe)), len(ways))
        return tuple(ways.tolist())

    def leaders(self, shoe: Shoe) -> Array:
        """For each hand, the first that differs from it only by a suit swap that nothing sees."""
        leaders = np.arange(len(self.hands))
        for swap, cards in enumerate(SWAPS if self.layout.suits_matter else ()):
            alike = all(swap in seen.swaps_ignored for seen in self.grids)
            if alike and np.array_equal(np.take(shoe, cards), shoe):
                leaders = np.minimum(leaders, swapped(self.hands, swap))
        return leaders

    @cached_property
    def later_classes(self) -> tuple[Array, Array]:
        """One draw from each class that no facet tells apart, and the class of every draw."""
        joint = np.zeros(len(self.laters), np.int64)
        for seen in self.grids:
            joint = joint * seen.outcome.shape[1] + seen.later_class
        return np.unique(joint, return_index=True, return_inverse=True)[1:]


deals = lru_cache(maxsize=64)(Deals)


class Count(NamedTuple):
    """A row for each hand that the shoe can give. One row stands for all its suit swaps."""

    numbers: Array
    hands: Sequence[Cards]
    row_of: Array
    """The row that stands for each numbered hand."""
    dealt: Array
    """The ways to be dealt any of the row's hands."""
    outcomes: Array
    """The outcomes that can happen: the columns of `ways`."""
    ways: Array
    """The ways for the later cards to give each outcome."""


@lru_cache(maxsize=48)
def count(deals: Deals, shoe: Shoe) -> Count:
    left, leaders = np.array(shoe), deals.leaders(shoe)
    dealt = np.bincount(leaders, deals.hands.ways(left)).astype(np.int64)
    numbers = np.flatnonzero(dealt)
    # Inclusion and exclusion holds only where no card has a twin.
    method = _by_walking if deals.laters.repeats else _by_exclusion
    laters, later_ways = method(deals, left)
    width, blocks = len(deals.outcomes), []
    step = max(1, _CELLS_AT_ONCE // max(len(laters), width))
    for start in range(0, len(numbers), step):
        progress("Counting deals", start / len(numbers))
        hands = numbers[start : start + step]
        cells = deals.met(hands, laters) + width * np.arange(len(hands))[:, None]
        block = np.bincount(cells.ravel(), later_ways(hands).ravel(), width * len(hands))
        blocks.append(block.astype(np.min_scalar_type(int(block.max()))).reshape(-1, width))
    ways = np.concatenate(blocks)
    outcomes = np.flatnonzero(ways.any(axis=0))
    cards = [deals.hands.cards[number] for number in numbers.tolist()]
    row_of = np.searchsorted(numbers, leaders)
    return Count(numbers, cards, row_of, dealt[numbers], outcomes, ways[:, outcomes])


def _by_walking(deals: Deals, shoe: Array) -> tuple[Array, Callable[[Array], Array]]:
    """Weigh every draw of later cards against what each hand leaves in the shoe."""
    every = np.arange(len(deals.laters))
    return every, lambda hands: deals.laters.ways(shoe - deals.hands.held[hands])


def _by_exclusion(deals: Deals, shoe: Array) -> tuple[Array, Callable[[Array], Array]]:
    """Take all later draws, less those with a card of the hand, plus those with two, and so on."""
    laters, classes = deals.later_classes
    possible = np.flatnonzero(deals.laters.ways(shoe))
    whole = np.min_scalar_type(-len(deals.laters))  # holds every true count, so wrapping cancels
    terms = []
    for size in range(min(deals.hands.size + 1, deals.laters.size)):
        parts, picks = deals.laters.parts(size)
        holding = np.zeros((len(parts), len(laters)), whole)
        for pick in picks:
            np.add.at(holding, (pick[possible], classes[possible]), whole.type((-1) ** size))
        terms += [(holding, pick) for pick in deals.hands.parts(size)[1]]
    # A whole draw lies in one class, so the last terms need no table.
    whole_draws = deals.hands.parts(deals.laters.size)[1]

    def later_ways(hands: Array) -> Array:
        ways = np.zeros((len(hands), len(laters)), whole)
        for holding, pick in terms:
            ways += holding[pick[hands]]
        for pick in whole_draws:
            ways[np.arange(len(hands)), classes[pick[hands]]] += (-1) ** deals.laters.size
        return ways

    return laters, later_ways
