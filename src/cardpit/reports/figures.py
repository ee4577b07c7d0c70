"""A table whose numbers keep their value, so that a screen, a page and a workbook can share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardpit.core.chips import Chips


@dataclass(frozen=True)
class Figure:
    """A number, and how to print it."""

    value: Fraction | float
    places: int = 0
    percent: bool = False
    signed: bool = False

    def __str__(self) -> str:
        top, bottom = self.value.as_integer_ratio()
        kind = f"{'+' if self.signed and top else ''},.{self.places}{'%' if self.percent else 'f'}"
        return format(Decimal(top) / bottom, kind)


Rows: TypeAlias = list[Sequence[str | Figure]]


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    note: str = ""

    def is_figures(self, column: int) -> bool:
        return any(isinstance(row[column], Figure) for row in self.rows)


def percent(share: Fraction | float, places: int = 4) -> Figure:
    return Figure(share, places, percent=True)


def amount(chips: Chips | Fraction, *, signed: bool = False) -> Figure:
    """An amount with only the decimals that it needs, and at most four."""
    exact = chips.exact if isinstance(chips, Chips) else chips
    places = next((n for n in (0, 2) if (exact * 10**n).denominator == 1), 4)
    return Figure(exact, places, signed=signed)
