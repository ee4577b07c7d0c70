"""The chances of whole numbers, kept as a table so that those which cannot occur take no room.

With 10 on Red Dog at 7 to 3, every net is a multiple of 1,000 hundredths except one of 2,333. A
bankroll's last three digits then tell how often that was won, and few of the thousand endings are
at all likely. So a row of the table spans 1,000, and each likely count of those wins has a column.
Where there is no such saving, a row is one number and there is one column.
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


class Fold(NamedTuple):
    """Row r and column c of the table stand for the number `r * span + c * turn % span`.

    >>> [Fold(1000, 333).columns_moved(step) for step in (-2000, 2333, 4666)]
    [0, 1, 2]
    """

    span: int = 1
    turn: int = 1

    def columns_moved(self, step: int) -> int:
        """How far across the table a step goes, by the shorter way round."""
        half = self.span // 2
        return (step * pow(self.turn, -1, self.span) + half) % self.span - half


class Mass(NamedTuple):
    """A part of the table, which starts at this `row` and `column`."""

    fold: Fold
    row: int
    column: int
    chances: Array

    @property
    def total(self) -> float:
        return float(self.chances.sum())

    @property
    def remainders(self) -> Array:
        """What each column adds to the first number of a row."""
        columns = np.arange(self.column, self.column + self.chances.shape[1], dtype=np.int64)
        return np.asarray(columns * self.fold.turn % self.fold.span)

    @property
    def numbers(self) -> Array:
        """The number that each of the `chances` is for."""
        rows = np.arange(self.row, self.row + len(self.chances), dtype=np.int64)
        return np.asarray(rows[:, None] * self.fold.span + self.remainders)

    def between(self, start: float, stop: float) -> Mass:
        """The part that is at least `start`, and below `stop`."""
        fold, row, column, chances = self
        low, end = row * fold.span, (row + len(chances)) * fold.span
        if stop <= low or end <= start or stop <= start:
            return self.emptied()
        first, below = divmod(int(start) - low, fold.span) if start > low else (0, 0)
        last, above = divmod((int(stop) if stop < end else end) - low, fold.span)
        part = chances[first : last + bool(above)]
        if below or above:  # an outer row is cut through
            part = part.copy()
            part[0] *= self.remainders >= below
            part[-1] *= self.remainders < (above or fold.span)
        return Mass(fold, row + first, column, part)

    def emptied(self) -> Mass:
        return Mass(self.fold, self.row, self.column, _NO_CHANCES)

    def trimmed(self) -> Mass:
        """The same, without the outer rows and columns whose chances are all negligible."""
        kept: Array = self.chances > NEGLIGIBLE
        (rows,), (columns,) = np.nonzero(kept.any(axis=1)), np.nonzero(kept.any(axis=0))
        if not len(rows):
            return self.emptied()
        part = self.chances[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Mass(self.fold, self.row + int(rows[0]), self.column + int(columns[0]), part)

    def spectrum(self, shape: Shape) -> Array:
        """Its Fourier transform, in a table of that `shape`."""
        by_column = np.fft.rfft(self.chances, shape[0], axis=0)
        by_column *= self._phases(shape[0])
        return np.fft.fft(by_column, shape[1], axis=1)

    def plus(self, other: Mass, spectrum: Callable[[Shape], Array]) -> Mass:
        """The chances of the sum of two independent amounts. The other's `spectrum` may be kept."""
        (rows, columns), (more_rows, more_columns) = self.chances.shape, other.chances.shape
        # Two remainders can add up to more than a row spans, so there is a row for the carry.
        rows, columns = rows + more_rows, columns + more_columns - 1
        shape = _quick_length(rows), _quick_length(columns)
        product = self.spectrum(shape)
        product *= spectrum(shape)
        by_column = np.fft.ifft(product, axis=1, out=product)[:, :columns]
        found = Mass(self.fold, self.row + other.row, self.column + other.column, by_column)
        by_column *= found._phases(shape[0]).conj()
        chances = np.fft.irfft(by_column, shape[0], axis=0)[:rows]
        chances[chances < 1e-15 * chances.max()] = 0  # no more than the transform's own rounding
        return found._replace(chances=chances).trimmed()

    def _phases(self, rows: int) -> Array:
        """Each column lies a fraction of a row along, which turns each of its frequencies."""
        count, turns = rows // 2 + 1, -2j * np.pi / (rows * self.fold.span) * self.remainders
        # Two small tables of exponentials multiply to give the large one, in a tenth of the time.
        side = np.arange(isqrt(count) + 1)[:, None] * turns
        table = np.exp(len(side) * side)[:, None] * np.exp(side)
        return np.asarray(table.reshape(-1, len(turns))[:count])


def _quick_length(least: int) -> int:
    """The Fourier transform is quickest on lengths that have only small factors."""
    return min(odd << ((least - 1) // odd).bit_length() for odd in (1, 3, 5, 7, 9, 15))


def added(first: Mass, *others: Mass) -> Mass:
    parts = [mass for mass in (first, *others) if mass.chances.size]
    if len(parts) < 2:
        return parts[0] if parts else first
    row, column = min([part.row for part in parts]), min([part.column for part in parts])
    end = max([part.row + part.chances.shape[0] for part in parts])
    side = max([part.column + part.chances.shape[1] for part in parts])
    total = np.zeros((end - row, side - column))
    for _, top, left, chances in parts:
        into = total[top - row :, left - column :][: chances.shape[0], : chances.shape[1]]
        into += chances
    return Mass(first.fold, row, column, total)


class Shift:
    """One round's steps, as moves down and across a table."""

    def __init__(self, fold: Fold, steps: Steps) -> None:
        self._top, self._left = min(steps) // fold.span, min(map(fold.columns_moved, steps))
        self._more_rows = -(-max(steps) // fold.span) - self._top
        self._more_columns = max(map(fold.columns_moved, steps)) - self._left
        self._moves = [
            (step // fold.span - self._top, fold.columns_moved(step) - self._left, step % fold.span)
            for step in steps
        ]
        self._chances: list[Any] = list(steps.values())

    def of(self, mass: Mass) -> Mass:
        if not mass.chances.size:
            return mass
        chances = np.ascontiguousarray(mass.chances)
        rows, columns = chances.shape
        moved = np.zeros((rows + self._more_rows, columns + self._more_columns))
        for (down, across, rest), chance in zip(self._moves, self._chances, strict=True):
            if rest:  # it carries some columns into the next row
                carried = chance * (mass.remainders + rest >= mass.fold.span)
                moved[down + 1 : down + 1 + rows, across : across + columns] += carried * chances
                chance = chance - carried
            into = moved[down : down + rows, across : across + columns]
            into += chance * chances
        return Mass(mass.fold, mass.row + self._top, mass.column + self._left, moved)
