"""A facet worked out for every hand against all later cards, and the suit swaps that it ignores."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import permutations

import numpy as np

from cardpit.analysis.draws import Array, Draws
from cardpit.core.cards import Cards
from cardpit.games.parts import Facet

SWAPS = [np.add.outer(range(0, 52, 4), order).ravel() for order in permutations(range(4))]
"""Where each card goes under each of the 24 ways to rename the suits."""
_GENERATORS = (6, 9)  # exchange two suits, and rotate all four: every swap is made of these


class Grid:
    """A facet's outcome for each class of hand against each class of later cards."""

    def __init__(self, facet: Facet, hands: Draws, laters: Draws) -> None:
        self._hands, self._laters = hands, laters
        mine, self.hand_class = _classes(facet.of_hand, hands)
        theirs, self.later_class = _classes(facet.of_later, laters)
        self.outcome = np.empty((len(mine), len(theirs)), np.uint16)
        for start in range(0, len(mine), 32):  # in strips that fit the processor's cache
            self.outcome[start : start + 32] = facet.outcome(mine[start : start + 32, None], theirs)

    @cached_property
    def swaps_ignored(self) -> frozenset[int]:
        """The swaps that change no outcome when made to both sides. Prime ignores only 8."""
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
    """What each draw becomes under a swap."""
    return np.asarray(draws.number(SWAPS[swap][draws.faces]))


@lru_cache(maxsize=32)
def _classes(reduce: Callable[[Cards], int], draws: Draws) -> tuple[Array, Array]:
    """The different integers that the draws reduce to, and which of them each draw has."""
    return np.unique(np.fromiter(map(reduce, draws.cards), np.int64), return_inverse=True)


def _class_after(classes: Array, swapped: Array) -> Array | None:
    """What each class becomes under a swap, unless the swap splits one."""
    moved = classes[swapped]
    after = np.empty(classes.max() + 1, np.intp)
    after[classes] = moved
    return after if np.array_equal(after[classes], moved) else None
