"""A table whose numbers keep their value, so that a screen, a page and a workbook can share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardpit.core.chips import Chips


@dataclass(frozen=True)
class Figure:
    """A number, and how to print it.

    >>> print(Figure(Fraction(2469, 2), 2, signed=True), percent(Fraction(1, 3), 1))
    +1,234.50 33.3%
    """

    value: Fraction | float
    places: int = 0
    percent: bool = False
    signed: bool = False

    def __str__(self) -> str:
        top, bottom = self.value.as_integer_ratio()
        kind = f"{'+' if self.signed and top else ''},.{self.places}{'%' if self.percent else 'f'}"
        return format(Decimal(top) / bottom, kind)


Rows: TypeAlias = list[Sequence[str | Figure]]


class FigureTable(NamedTuple):
    """Rows of words and figures, under a heading for each column."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    note: str = ""
    detail: bool = False
    """It is left out of the short answer."""

    def is_figures(self, column: int) -> bool:
        return any(isinstance(row[column], Figure) for row in self.rows)


def enough_decimals(size: Fraction | float, last_digits: int = 1) -> int:
    """The fewest decimals, two or more, that keep a small `size` from printing as nothing.

    With them, the digits printed make at least `last_digits`: 10 asks for two significant ones.

    >>> enough_decimals(3.5), enough_decimals(0.0004), enough_decimals(0.0004, 10)
    (2, 4, 5)
    """
    return next((n for n in range(2, 13) if abs(size) * 10**n >= last_digits), 2)


def percent(share: Fraction | float, places: int = 4) -> Figure:
    return Figure(share, places, percent=True)


def amount(chips: Chips | Fraction, *, signed: bool = False) -> Figure:
    """An amount with only the decimals that it needs, and at most four.

    >>> print(amount(Chips(5)), amount(Chips("2.5")), amount(Fraction(1, 3)))
    5 2.50 0.3333
    """
    exact = chips.exact if isinstance(chips, Chips) else chips
    places = next((n for n in (0, 2) if (exact * 10**n).denominator == 1), 4)
    return Figure(exact, places, signed=signed)
