"""A table whose numbers keep their value, so that a screen, a page and a workbook can share it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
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
    _: KW_ONLY
    name: str = ""
    """What formulas call it. The figures of one column may share a name: it then means the one in
    a formula's own row or, from any other row, all of them."""
    formula: str = ""
    """How a spreadsheet works it out from named figures: `{chance}*{pays}`."""
    is_input: bool = False
    """It is there for a spreadsheet's reader to change."""

    def named(self, name: str, formula: str = "") -> "Figure":
        return replace(self, name=name, formula=formula)

    @property
    def plain(self) -> int | float:
        """The value as a file of data holds it. A whole number keeps every digit."""
        whole = not isinstance(self.value, float) and self.value.denominator == 1
        return int(self.value) if whole else float(self.value)

    def __str__(self) -> str:
        top, bottom = self.value.as_integer_ratio()
        spec = f"{'+' if self.signed and top else ''},.{self.places}{'%' if self.percent else 'f'}"
        return format(Decimal(top) / bottom, spec)


Entry: TypeAlias = str | Figure
"""What stands in one column of one row."""
Rows: TypeAlias = list[Sequence[Entry]]
TOTAL = "Total"


class FigureTable(NamedTuple):
    """Rows of words and figures, under a heading for each column."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    note: str = ""
    detail: bool = False
    """It is left out of the short answer."""

    def is_figures(self, column: int) -> bool:
        return any(isinstance(row[column], Figure) for row in self.rows)

    @property
    def has_total(self) -> bool:
        return self.rows[-1][0] == TOTAL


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
