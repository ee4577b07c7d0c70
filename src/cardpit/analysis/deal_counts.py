"""How many ways each hand can meet each outcome.

No pay table is read here, so one count serves every pay table of a game and is kept.

Three Card Poker has 407 million deals. Three savings make them quick to count:

- A facet sorts cards into a few classes, so its outcomes fit a small `Grid`.
- Renaming the suits changes nothing, so one hand is counted for up to 24.
- The later cards that a hand leaves are counted by subtraction, in `_by_exclusion`.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array, Draws, Shoe, draws, faces_of, shoe_without
from cardpit.analysis.progress import progress
from cardpit.core.cards import Cards
from cardpit.games.parts import Facet, Layout

SWAPS = [np.add.outer(range(0, 52, 4), order).ravel() for order in permutations(range(4))]
"""Where each card goes under each of the 24 ways to rename the suits."""
_GENERATORS = (6, 9)  # exchange two suits, and rotate all four: every swap is made of these
_CELLS_AT_ONCE = 100_000


class Grid:
    """A facet's outcome for each class of hand against each class of later cards.

    Cards are of one class if the facet reduces them to the same integer. For the showdown in Three
    Card Poker, `hand_class` and `later_class` each sort 22,100 sets of cards into 741 strengths,
    and `outcome` has the shape (741, 741).
    """

    def __init__(self, facet: Facet, hands: Draws, laters: Draws) -> None:
        self._hands, self._laters = hands, laters
        mine, self.hand_class = _classes(facet.of_hand, hands)
        theirs, self.later_class = _classes(facet.of_later, laters)
        self.outcome = np.empty((len(mine), len(theirs)), np.uint16)
        for start in range(0, len(mine), 32):  # in strips that fit the processor's cache
            self.outcome[start : start + 32] = facet.outcome(mine[start : start + 32, None], theirs)

    @cached_property
    def swaps_ignored(self) -> frozenset[int]:
        """The swaps that change no outcome when they are made to both sides.

        Most facets ignore all 24. Prime looks at colours, and ignores only the 8 that keep the red
        suits together.
        """
        if all(map(self._ignores, _GENERATORS)):
            return frozenset(range(len(SWAPS)))
        return frozenset(swap for swap in range(len(SWAPS)) if self._ignores(swap))

    def _ignores(self, swap: int) -> bool:
        rows = _class_after(self.hand_class, swapped(self._hands, swap))
        columns = _class_after(self.later_class, swapped(self._laters, swap))
        if rows is None or columns is None:
            return False
        unmoved = all((after == np.arange(len(after))).all() for after in (rows, columns))
        return unmoved or np.array_equal(self.outcome[rows].take(columns, axis=1), self.outcome)


grid = lru_cache(maxsize=32)(Grid)


@cache
def swapped(draws: Draws, swap: int) -> Array:
    """The number of the draw that each draw becomes under a swap."""
    return np.asarray(draws.number(SWAPS[swap][draws.faces]))


@lru_cache(maxsize=32)
def _classes(reduce: Callable[[Cards], int], draws: Draws) -> tuple[Array, Array]:
    """The different integers that the draws reduce to, and which of them each draw has."""
    return np.unique(np.fromiter(map(reduce, draws.cards), np.int64), return_inverse=True)


def _class_after(classes: Array, swapped: Array) -> Array | None:
    """What each class becomes under a swap, or None if the swap splits a class."""
    moved = classes[swapped]
    after = np.empty(classes.max() + 1, np.intp)
    after[classes] = moved
    return after if np.array_equal(after[classes], moved) else None


class Deals:
    """Every hand against all later cards, as some facets see them. Get one from `deals`.

    An outcome here is joint: one for each facet, numbered by its place in `outcomes`. With two
    facets of 4 and 3 outcomes there are 12, and number 7 is (2, 1).
    """

    def __init__(self, layout: Layout, facets: tuple[Facet, ...]) -> None:
        self.layout, self.facets = layout, facets
        self.hands = draws(layout, layout.hand)
        self.laters = draws(layout, layout.later if facets else 0)
        self.grids = [grid(facet, self.hands, self.laters) for facet in facets]
        self.outcomes = list(product(*(range(facet.outcomes) for facet in facets)))
        self.whole_shoe = shoe_without(layout)

    def number(self, hand: Cards) -> int:
        return int(self.hands.number(faces_of(self.layout, hand)))

    def outcomes_of(self, hands: int | Array, laters: Array | slice = slice(None)) -> Array:
        """The outcome of each numbered hand against each draw of later cards: (hands, laters)."""
        joint = np.zeros((*np.shape(hands), 1), np.uint16)
        for facet, seen in zip(self.facets, self.grids, strict=True):
            rows = seen.outcome[seen.hand_class[hands]]
            joint = joint * facet.outcomes + rows.take(seen.later_class[laters], axis=-1)
        return joint

    def outcomes_against(self, later: int) -> Array:
        """The outcome of every hand against one numbered draw of later cards: (hands,)."""
        joint = np.zeros(len(self.hands), np.intp)
        for facet, seen in zip(self.facets, self.grids, strict=True):
            column = seen.outcome[:, seen.later_class[later]]
            joint = joint * facet.outcomes + column.take(seen.hand_class)
        return joint

    def ways_for(self, hand: Cards, glimpsed: Cards, shoe: Shoe | None) -> dict[int, int]:
        """The ways to reach each outcome that one hand can have, by the outcome's number.

        `shoe` lacks all the cards known. It is None if the hand is all that has left it.
        """
        ways = np.zeros(len(self.outcomes), np.int64)
        unseen = draws(self.layout, max(0, self.laters.size - len(glimpsed)))
        if not self.facets:
            ways[0] = 1
        elif shoe is None:
            fresh = count(self, self.whole_shoe)
            ways[fresh.outcomes] = fresh.ways[fresh.row_of[self.number(hand)]]
        elif sum(shoe) < unseen.size:  # allowed only for a hand that no card follows
            ways[0] = 1
        else:
            outcomes = _outcomes_after(self, tuple(faces_of(self.layout, hand)), glimpsed, unseen)
            ways[:] = np.bincount(outcomes, unseen.ways(np.array(shoe)), len(ways))
        return {outcome: int(ways[outcome]) for outcome in ways.nonzero()[0].tolist()}

    def representatives(self, shoe: Shoe, of: Draws | None = None) -> Array:
        """For each hand, the number of the hand that is counted in its place.

        That is the lowest-numbered hand that a swap can turn it into, among the swaps that every
        facet ignores and that leave the shoe as it is. Qs 6s 4h is counted as Qc 6c 4d, say.
        It can be asked `of` the later draws, in place of the hands.
        """
        of = of or self.hands
        lowest = np.arange(len(of))
        for swap in self._harmless_swaps(shoe):
            lowest = np.minimum(lowest, swapped(of, swap))
        return lowest

    def swaps_to_representatives(self, shoe: Shoe) -> Array:
        """For each hand, a swap that turns it into the hand that is counted in its place."""
        lowest, swaps = self.representatives(shoe), np.zeros(len(self.hands), np.intp)
        for swap in self._harmless_swaps(shoe):
            swaps[swapped(self.hands, swap) == lowest] = swap
        return swaps

    def _harmless_swaps(self, shoe: Shoe) -> list[int]:
        return [
            swap
            for swap, cards in enumerate(SWAPS if self.layout.suits_matter else ())
            if all(swap in seen.swaps_ignored for seen in self.grids)
            and np.array_equal(np.take(shoe, cards), shoe)
        ]

    @cached_property
    def later_classes(self) -> tuple[Array, Array]:
        """Sort the later draws into classes that no facet tells apart.

        Gives one draw from each class, and the class of every draw.
        """
        joint = np.zeros(len(self.laters), np.int64)
        for seen in self.grids:
            joint = joint * seen.outcome.shape[1] + seen.later_class
        return np.unique(joint, return_index=True, return_inverse=True)[1:]


deals = lru_cache(maxsize=64)(Deals)


@lru_cache(maxsize=256)  # the same hands come again and again, though their shoes never do
def _outcomes_after(deals: Deals, hand: tuple[int, ...], glimpsed: Cards, unseen: Draws) -> Array:
    """The outcome of a `hand` of faces against the `glimpsed` cards with each `unseen` draw."""
    laters = deals.laters.number([*faces_of(deals.layout, glimpsed), *unseen.faces])
    return deals.outcomes_of(deals.hands.number(hand), np.ravel(laters))


class Count(NamedTuple):
    """A row for each hand that the shoe can give. One row stands for all its suit swaps.

    For the Ante in Three Card Poker, 1,755 rows stand for the 22,100 hands, and each row of `ways`
    shares out the dealer's 18,424 hands among 4 outcomes.
    """

    numbers: Array
    hands: Sequence[Cards]
    """Each row's hand, by its number and as cards."""
    row_of: Array
    """The row that stands for each numbered hand."""
    dealt: Array
    """The ways to be dealt any of the row's hands."""
    outcomes: Array
    """The numbers of the outcomes that can happen: the columns of `ways`."""
    ways: Array
    """The ways for the later cards to give each outcome: (rows, outcomes)."""


@lru_cache(maxsize=48)
def count(deals: Deals, shoe: Shoe) -> Count:
    left, representatives = np.array(shoe), deals.representatives(shoe)
    dealt = np.bincount(representatives, deals.hands.ways(left)).astype(np.int64)
    numbers = np.flatnonzero(dealt)
    # Subtraction works only where the shoe holds one copy of each card.
    method = _by_listing if deals.laters.repeats else _by_exclusion
    laters, later_ways = method(deals, left)
    width, blocks = len(deals.outcomes), []
    step = max(1, _CELLS_AT_ONCE // max(len(laters), width))
    for start in range(0, len(numbers), step):
        progress("Counting deals", start / len(numbers))
        hands = numbers[start : start + step]
        # Each hand has its own run of `width` bins, so one call adds up the whole block.
        bins = deals.outcomes_of(hands, laters) + width * np.arange(len(hands))[:, None]
        block = np.bincount(bins.ravel(), later_ways(hands).ravel(), width * len(hands))
        block = block.astype(np.min_scalar_type(int(block.max()))).reshape(-1, width)
        # With many side bets few joint outcomes can happen, so only their columns are kept.
        columns = np.flatnonzero(block.any(axis=0))
        blocks.append((start, columns, block[:, columns]))
    # A plain `np.unique` would import `numpy.ma`, which slows a short command noticeably.
    outcomes = np.flatnonzero(np.bincount(np.concatenate([columns for _, columns, _ in blocks])))
    ways = np.zeros((len(numbers), len(outcomes)), np.result_type(*{b.dtype for *_, b in blocks}))
    for start, columns, block in blocks:
        ways[start : start + step, outcomes.searchsorted(columns)] = block
    cards = [deals.hands.cards[number] for number in numbers.tolist()]
    row_of = np.searchsorted(numbers, representatives)
    return Count(numbers, cards, row_of, dealt[numbers], outcomes, ways)


# Each of the two methods gives the numbers of some later draws, and a function from hands to the
# ways that each of those draws, or its whole class, can follow each hand: (hands, draws).


def _by_listing(deals: Deals, shoe: Array) -> tuple[Array, Callable[[Array], Array]]:
    """Count the ways to make every later draw from what each hand leaves in the shoe."""
    every = np.arange(len(deals.laters))
    return every, lambda hands: deals.laters.ways(shoe - deals.hands.held[hands])


def _by_exclusion(deals: Deals, shoe: Array) -> tuple[Array, Callable[[Array], Array]]:
    """Count each class of later draws by inclusion and exclusion.

    The draws that share no card with the hand a-b-c are: all draws; less those that hold a, those
    that hold b and those that hold c; plus those that hold a-b, a-c or b-c; less a-b-c itself.
    Each term is looked up in a table `holding`, of shape (sets of so many cards, classes), which
    has its sign built in.
    """
    laters, classes = deals.later_classes
    possible = np.flatnonzero(deals.laters.ways(shoe))
    # Partial sums may overflow this small type. The final counts fit, and integer overflow wraps,
    # so the result is exact.
    small = np.min_scalar_type(-len(deals.laters))
    terms = []
    for size in range(min(deals.hands.size + 1, deals.laters.size)):
        parts, picks = deals.laters.parts(size)
        holding = np.zeros((len(parts), len(laters)), small)
        for pick in picks:
            np.add.at(holding, (pick[possible], classes[possible]), small.type((-1) ** size))
        terms += [(holding, pick) for pick in deals.hands.parts(size)[1]]
    # Only one draw holds all of a whole draw's cards, so the last terms need no table.
    whole_draws = deals.hands.parts(deals.laters.size)[1]

    def later_ways(hands: Array) -> Array:
        ways = np.zeros((len(hands), len(laters)), small)
        for holding, pick in terms:
            ways += holding[pick[hands]]
        for pick in whole_draws:
            ways[np.arange(len(hands)), classes[pick[hands]]] += (-1) ** deals.laters.size
        return ways

    return laters, later_ways
