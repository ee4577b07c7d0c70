"""The search for whole-number pay tables of a wanted value, the simplest changes first.

A table is a falling row of whole numbers. The search is best-first over boxes of rows: the box
from (30, 5) to (40, 6) holds every table that pays 30 to 40 on top and 5 or 6 below. Value never
falls as a figure rises, so a box's two corners bound the value of all that is in it.
"""

from bisect import bisect_left, bisect_right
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
    allowed: Sequence[Sequence[int]],
    value: Callable[[Sequence[float]], float],
    slopes: Sequence[float],
    wanted: tuple[float, float],
) -> Iterator[Figures]:
    """Tables of `allowed` figures, which are given for each row, lowest first.

    Those that change the fewest figures of the `centre` come first, and then those that change them
    least. `slopes` are the most that 1 more on each figure can add to the value.
    """
    least, most = wanted[0] - _SLACK, wanted[1] + _SLACK
    steepest = sorted(range(len(centre)), key=lambda n: -slopes[n])
    boxes: list[tuple[int, float, Figures, Figures, Figures]] = []

    def offer(low: Figures, high: Figures) -> None:
        if not (box := _tightened(low, high, allowed)):
            return
        low, high = box
        if value(low) > most or value(high) < least:
            return
        closest = tuple(min(max(c, a), b) for c, a, b in zip(centre, low, high, strict=True))
        moves, now = [abs(a - b) for a, b in zip(closest, centre, strict=True)], value(closest)
        changed, distance = sum(map(bool, moves)), sum(moves)
        # Whatever value is still lacking is made up soonest by the steepest figures.
        gap, limits = (least - now, high) if now < least else (now - most, low)
        for n in steepest:
            if gap > 0 and slopes[n]:
                move = min(gap / slopes[n], abs(limits[n] - closest[n]))
                distance, gap = distance + move, gap - move * slopes[n]
        # Of two equal changes, the one that leaves the top prizes higher is first.
        heappush(boxes, (changed, distance, tuple(-figure for figure in high), low, high))

    offer(*(tuple(figures[end] for figures in allowed) for end in (0, -1)))
    for opened in range(MOST_BOXES):
        if not boxes:
            return
        if opened % 1000 == 0:
            progress("Searching pay tables", opened / MOST_BOXES)
        *_, low, high = heappop(boxes)
        if low == high:
            yield low
            continue
        # Which rows change is settled before how far, since that is what counts first.
        undecided = [n for n in steepest if low[n] < high[n]]
        n = min(undecided, key=lambda n: not low[n] <= centre[n] <= high[n])
        cut = _cut(low[n], high[n], centre[n])
        offer(low, (*high[:n], cut, *high[n + 1 :]))
        offer((*low[:n], cut + 1, *low[n + 1 :]), high)
    raise GaveUpError


def _tightened(
    low: Figures, high: Figures, allowed: Sequence[Sequence[int]]
) -> tuple[Figures, Figures] | None:
    """The least box that holds the same falling tables of allowed figures. None if it has none."""
    while True:
        lows, highs = [*accumulate(low[::-1], max)][::-1], accumulate(high, min)
        rows = zip(allowed, lows, highs, strict=True)
        spans = [row[bisect_left(row, a) : bisect_right(row, b)] for row, a, b in rows]
        if not all(spans):
            return None
        box = tuple(span[0] for span in spans), tuple(span[-1] for span in spans)
        if box == (low, high):
            return box
        low, high = box


def _cut(low: int, high: int, centre: float) -> int:
    """Where to split a figure's range: finely near the centre, and ever more coarsely beyond."""
    if high <= centre:
        return max(low, high - 1 - floor(centre - high))
    return min(high - 1, max(floor(centre), low + floor(low - centre)))
