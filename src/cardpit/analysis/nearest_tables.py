"""The search for whole-number pay tables of a wanted value, nearest first.

A table is a falling row of whole numbers. The search is best-first over boxes of rows: the box
from (30, 5) to (40, 6) holds every table that pays 30 to 40 on top and 5 or 6 below. Value never
falls as a figure rises, so a box's two corners bound the value of all that is in it.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from math import floor
from typing import TypeAlias

from cardpit.analysis.progress import progress

Figures: TypeAlias = tuple[int, ...]

MOST_BOXES = 150_000
_SLACK = 1e-12  # values are floats here, so whoever needs the bounds exactly checks again


class GaveUpError(Exception):
    """The search has opened as many boxes as it may."""


def nearest(
    centre: Sequence[float],
    corners: tuple[Figures, Figures],
    value: Callable[[Sequence[float]], float],
    slopes: Sequence[float],
    wanted: tuple[float, float],
) -> Iterator[Figures]:
    """Rows between two `corners`, by the sum of their figures' distances from the `centre`.

    `slopes` are the most that 1 more on each figure can add to the value.
    """
    least, most = wanted[0] - _SLACK, wanted[1] + _SLACK
    steepest = sorted(range(len(centre)), key=lambda n: -slopes[n])
    boxes: list[tuple[float, int, Figures, Figures]] = []

    def offer(low: Figures, high: Figures) -> None:
        low, high = tuple(accumulate(low[::-1], max))[::-1], tuple(accumulate(high, min))
        if any(map(int.__gt__, low, high)) or value(low) > most or value(high) < least:
            return
        closest = tuple(min(max(c, a), b) for c, a, b in zip(centre, low, high, strict=True))
        distance, now = (
            sum(abs(a - b) for a, b in zip(closest, centre, strict=True)),
            value(closest),
        )
        # Whatever value is still lacking is made up soonest by the steepest figures.
        gap, limits = (least - now, high) if now < least else (now - most, low)
        for n in steepest:
            if gap > 0 and slopes[n]:
                move = min(gap / slopes[n], abs(limits[n] - closest[n]))
                distance, gap = distance + move, gap - move * slopes[n]
        open_figures = sum(map(int.__ne__, low, high))
        heappush(boxes, (distance, open_figures, low, high))

    offer(*corners)
    for opened in range(MOST_BOXES):
        if not boxes:
            return
        if opened % 1000 == 0:
            progress("Searching pay tables", opened / MOST_BOXES)
        *_, low, high = heappop(boxes)
        if low == high:
            yield low
            continue
        n = next(n for n in steepest if low[n] < high[n])
        cut = _cut(low[n], high[n], centre[n])
        offer(low, (*high[:n], cut, *high[n + 1 :]))
        offer((*low[:n], cut + 1, *low[n + 1 :]), high)
    raise GaveUpError


def _cut(low: int, high: int, centre: float) -> int:
    """Where to split a figure's range: finely near the centre, and ever more coarsely beyond."""
    if high <= centre:
        return max(low, high - 1 - floor(centre - high))
    return min(high - 1, max(floor(centre), low + floor(low - centre)))
