"""The chance of each position of a walk, packed so that impossible positions take no room.

With 10 on Red Dog at 7 to 3, positions are hundredths of a chip. Every net is a multiple of 1,000,
except that the win at those odds is 2,333. A position's last three digits then tell how often that
was won, and few of the thousand endings are at all likely. So the chances are kept in an array that
has a row for each thousand, and a column for each likely count of those wins:

                  no such win       one       two
        row 2           2,000     2,333     2,666
        row 3           3,000     3,333     3,666

Where that would save nothing, a row is one position and there is one column.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from cardpit.analysis.draws import Array

NEGLIGIBLE = 1e-18
_NO_CHANCES = np.zeros((0, 1))

Steps = Mapping[int, float]
"""The chance of each step in one round."""
Shape = tuple[int, int]


class Packing(NamedTuple):
    """Row r and column c hold the position `(r * span) + (c * shift) % span`."""

    span: int = 1
    shift: int = 1
    """It has no factor in common with the span, so every remainder has a column."""

    def across(self, step: int) -> int:
        """How many columns a step moves: the count of shifts, nearest 0, that has its remainder.

        >>> [Packing(1000, 333).across(step) for step in (-2000, 2333, 4666, 667)]
        [0, 1, 2, -1]
        """
        half = self.span // 2
        return (step * pow(self.shift, -1, self.span) + half) % self.span - half


class Mass(NamedTuple):
    """The chances of some positions, in an array that starts at this `row` and `column`."""

    packing: Packing
    row: int
    column: int
    chances: Array

    @property
    def total(self) -> float:
        return float(self.chances.sum())

    @property
    def remainders(self) -> Array:
        """What each column adds to the first position of a row."""
        columns = np.arange(self.column, self.column + self.chances.shape[1], dtype=np.int64)
        return np.asarray(columns * self.packing.shift % self.packing.span)

    @property
    def positions(self) -> Array:
        """The position that each of the `chances` is for."""
        span, rows = self.packing.span, len(self.chances)
        firsts = np.arange(self.row * span, (self.row + rows) * span, span, dtype=np.int64)
        return np.asarray(firsts[:, None] + self.remainders)

    def between(self, start: float, stop: float) -> Mass:
        """The part that is at least `start`, and below `stop`."""
        packing, row, column, chances = self
        span = packing.span
        low, end = row * span, (row + len(chances)) * span
        if start <= low and end <= stop:
            return self
        if stop <= low or end <= start or stop <= start:
            return self.emptied()
        first, below = divmod(int(start) - low, span) if start > low else (0, 0)
        last, above = divmod((int(stop) if stop < end else end) - low, span)
        part = chances[first : last + bool(above)]
        if below or above:  # an outer row is cut through
            part = part.copy()
            part[0] *= self.remainders >= below
            part[-1] *= self.remainders < (above or span)
        return Mass(packing, row + first, column, part)

    def emptied(self) -> Mass:
        return Mass(self.packing, self.row, self.column, _NO_CHANCES)

    def trimmed(self) -> Mass:
        """The same, without the outer rows and columns whose chances are all negligible."""
        kept = self.chances > NEGLIGIBLE
        cells, width = kept.tobytes(), kept.shape[1]
        if 1 not in cells:
            return self.emptied()
        top, bottom = cells.find(1) // width, cells.rfind(1) // width
        columns = kept.any(axis=0).tobytes()
        left, right = columns.find(1), columns.rfind(1)
        part = self.chances[top : bottom + 1, left : right + 1]
        return Mass(self.packing, self.row + top, self.column + left, part)

    def convolved(self, other: Mass, spectrum_of_other: Callable[[Shape], Array]) -> Mass:
        """The chances of the sum of two independent positions, by Fourier transforms."""
        (rows, columns), (more_rows, more_columns) = self.chances.shape, other.chances.shape
        # Two remainders can add up to more than a row spans, so there is a row for the carry.
        rows, columns = rows + more_rows, columns + more_columns - 1
        shape = _quick_length(rows), _quick_length(columns)
        product = self.spectrum(shape)
        product *= spectrum_of_other(shape)
        found = Mass(self.packing, self.row + other.row, self.column + other.column, product)
        if self.packing.span > 1:
            found = found._replace(chances=np.fft.ifft(product, out=product)[:, :columns])
            found.chances[...] *= found._phases(shape[0]).conj()
        chances = np.fft.irfft(found.chances, shape[0], axis=0)[:rows]
        chances[chances < 1e-15 * chances.max()] = 0  # no more than the transform's own rounding
        return found._replace(chances=chances).trimmed()

    def spectrum(self, shape: Shape) -> Array:
        """Its Fourier transform down the columns and then, if it is packed, along the rows."""
        found = np.fft.rfft(self.chances, shape[0], axis=0)
        if self.packing.span > 1:
            found = np.fft.fft(found * self._phases(shape[0]), shape[1])
        return found

    def _phases(self, rows: int) -> Array:
        """A column lies a fraction of a row along, which shifts the phase of each frequency."""
        count, angles = rows // 2 + 1, -2j * np.pi / (rows * self.packing.span) * self.remainders
        # Exponentials are slow, so the many that are needed are made as products of a few.
        few = np.arange(isqrt(count) + 1)[:, None] * angles
        many = np.exp(len(few) * few)[:, None] * np.exp(few)
        return np.asarray(many.reshape(-1, len(angles))[:count])


def _quick_length(least: int) -> int:
    """The Fourier transform is quickest on lengths that have only small factors."""
    return min(odd << ((least - 1) // odd).bit_length() for odd in (1, 3, 5, 7, 9, 15))


def merged(first: Mass, second: Mass) -> Mass:
    """The chances of both, added up position by position."""
    if not (first.chances.size and second.chances.size):
        return second if second.chances.size else first
    row, column = min(first.row, second.row), min(first.column, second.column)
    one, other = _places(first, row, column), _places(second, row, column)
    total = np.zeros((max(one[0].stop, other[0].stop), max(one[1].stop, other[1].stop)))
    total[one] = first.chances
    total[other] += second.chances
    return Mass(first.packing, row, column, total)


def _places(mass: Mass, row: int, column: int) -> tuple[slice, slice]:
    """Where a mass lies in an array that starts at this `row` and `column`."""
    top, left, (rows, columns) = mass.row - row, mass.column - column, mass.chances.shape
    return slice(top, top + rows), slice(left, left + columns)


class OneRound:
    """One round's steps, as moves down and across a packed array."""

    def __init__(self, packing: Packing, steps: Steps) -> None:
        span, across = packing.span, [*map(packing.across, steps)]
        self._top, self._left = min(steps) // span, min(across)
        self._more = -(-max(steps) // span) - self._top, max(across) - self._left
        self._moves: list[tuple[int, int, int, Any]] = [
            (step // span - self._top, columns - self._left, step % span, chance)
            for (step, chance), columns in zip(steps.items(), across, strict=True)
        ]

    def after(self, mass: Mass) -> Mass:
        if not mass.chances.size:
            return mass
        chances = np.ascontiguousarray(mass.chances)
        rows, columns = chances.shape
        moved = np.zeros((rows + self._more[0], columns + self._more[1]))
        for down, across, rest, chance in self._moves:
            if rest:  # it carries some columns into the next row
                carried = chance * (mass.remainders + rest >= mass.packing.span)
                moved[down + 1 : down + 1 + rows, across : across + columns] += carried * chances
                chance = chance - carried
            into = moved[down : down + rows, across : across + columns]
            into += chance * chances
        return Mass(mass.packing, mass.row + self._top, mass.column + self._left, moved)
