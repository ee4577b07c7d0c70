"""An amount of chips: a whole number of hundredths, so that sums are exact."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, total_ordering
from math import isfinite
from numbers import Integral, Rational, Real
from operator import add, attrgetter, mul
from typing import Any, TypeAlias, TypeVar

from cardpit.core.errors import MalformedError
from cardpit.core.numbers import read_number, show_number
from cardpit.core.text import plain, quote

Amount: TypeAlias = "Chips | int | str | float | Decimal | Fraction"
T = TypeVar("T")


@total_ordering
class Chips:
    """An immutable amount. It compares with plain numbers as chips, not as hundredths.

    >>> Chips("2,50") + Chips("$1k")
    Chips('1002.50')
    >>> Chips("2.50").hundredths, Chips(10) == 10
    (250, True)

    It passes as a float where an answer is finer than a hundredth, as averages are.

    >>> Chips(10) / 4, Chips(10) * 0.3, Chips(10) * 0.0625
    (2.5, Chips('3'), 0.625)
    """

    __slots__ = ("_hundredths",)
    _hundredths: int

    def __init__(self, amount: Amount = 0) -> None:
        if type(amount) is int and -(10**18) <= amount <= 10**18:
            self._hundredths = 100 * amount
        elif isinstance(amount, Chips):
            self._hundredths = amount._hundredths
        else:
            self._hundredths = _read_hundredths(amount)

    @staticmethod
    @lru_cache(maxsize=4096, typed=True)  # the same few amounts come up round after round
    def from_hundredths(hundredths: int) -> "Chips":
        chips = object.__new__(Chips)
        chips._hundredths = hundredths
        return chips

    @property
    def hundredths(self) -> int:
        return self._hundredths

    @property
    def exact(self) -> Fraction:
        """The amount in chips, for exact arithmetic."""
        return Fraction(self._hundredths, 100)

    @property
    def decimal(self) -> str:
        """The amount as JSON and CSV give it: `-12.50`."""
        return _as_decimal(self._hundredths)

    @property
    def signed(self) -> str:
        """The amount as a result: `+20`, `-2.50`, `0`."""
        return f"+{self}" if self._hundredths > 0 else str(self)

    def __add__(self, other: "Chips | int") -> "Chips":
        if not isinstance(other, Chips):
            return self._with_number(add, other)  # type: ignore[no-any-return]
        return Chips.from_hundredths(self._hundredths + other._hundredths)

    def __radd__(self, other: int) -> "Chips":
        if isinstance(other, Real):  # `sum` starts from 0
            return self + other
        return self + Chips(other)

    def __sub__(self, other: "Chips | int") -> "Chips":
        if isinstance(other, Real) and not isinstance(other, Rational):
            return float(self) - other  # so that deviations from a mean can be multiplied
        return self + -other

    def __rsub__(self, other: int) -> "Chips":
        return -(self - other)

    def __neg__(self) -> "Chips":
        return Chips.from_hundredths(-self._hundredths)

    def __abs__(self) -> "Chips":
        return Chips.from_hundredths(abs(self._hundredths))

    def __mul__(self, odds: int | Fraction) -> "Chips":
        """Multiply. By exact odds, round down to a hundredth as the house does every payment."""
        if isinstance(odds, (int, Fraction, Decimal)):
            paid, staked = odds.as_integer_ratio()
            return Chips.from_hundredths(self._hundredths * paid // staked)
        return self._with_number(mul, odds)

    __rmul__ = __mul__

    def __truediv__(self, other: "Chips | float | Fraction") -> float:
        return float(self) / (float(other) if isinstance(other, Chips) else other)

    def __floordiv__(self, other: "Chips | float | Fraction") -> int:
        """How many whole times another amount goes into this one."""
        return int(self.exact // (other.exact if isinstance(other, Chips) else _as_written(other)))

    def __rtruediv__(self, other: float | Fraction) -> float:
        return other / float(self)

    def __pow__(self, power: int) -> float:
        return float(self) ** power

    def __round__(self, places: int | None = None) -> float:
        return round(self.exact) if places is None else float(round(self.exact, places))

    def _with_number(self, operation: Callable[[Any, Any], Any], number: object) -> Any:
        """Chips if the answer is a whole number of hundredths, and otherwise a float."""
        if not isinstance(number, Real):
            return NotImplemented
        if isinstance(number, Integral):
            return Chips.from_hundredths(int(100 * operation(self.exact, int(number))))
        if isfinite(number):
            hundredths = 100 * operation(self.exact, _as_written(number))
            if hundredths.denominator == 1:
                return Chips.from_hundredths(int(hundredths))
        return operation(float(self), float(number))

    def as_integer_ratio(self) -> tuple[int, int]:
        """The amount in lowest terms, which is how `statistics` reads a number."""
        return self.exact.as_integer_ratio()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """NumPy, and so Matplotlib, take a list of amounts as floats."""
        import numpy as np

        return np.array(float(self), dtype)

    __array_priority__ = -1  # above NumPy's single numbers, so that one times Chips stays exact

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Chips):
            return self._hundredths == other._hundredths
        return self.exact == _as_written(other)

    def __lt__(self, other: "Chips | int | Fraction") -> bool:
        if isinstance(other, Chips):
            return self._hundredths < other._hundredths
        if type(other) is not int and isinstance(other, Integral):
            other = int(other)  # a hundred times one of NumPy's could overflow
        return self._hundredths < 100 * _as_written(other)

    def __hash__(self) -> int:
        return _hash_as_number(self._hundredths)

    def __bool__(self) -> bool:
        return self._hundredths != 0

    def __int__(self) -> int:
        return int(self.exact)

    def __float__(self) -> float:
        return self._hundredths / 100

    def __str__(self) -> str:
        return f"{Decimal(self.decimal):,}".removesuffix(".00")

    def __format__(self, spec: str) -> str:
        return format(Decimal(self.decimal), spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"Chips('{self.decimal.removesuffix('.00')}')"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema as schema

        return schema.no_info_plain_validator_function(
            _as_chips,
            json_schema_input_schema=schema.str_schema(),
            serialization=schema.plain_serializer_function_ser_schema(
                attrgetter("decimal"), return_schema=schema.str_schema(), when_used="json"
            ),
        )


NOTHING = Chips(0)

_DECIMAL = re.compile(r"-?[0-9]{1,18}\.[0-9]{2}")


@lru_cache(maxsize=4096)  # a move at a full table writes some 600 amounts, most of them alike
def _as_decimal(hundredths: int) -> str:
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' if hundredths < 0 else ''}{whole}.{part:02}"


@lru_cache(maxsize=4096)
def _hash_as_number(hundredths: int) -> int:
    return hash(Fraction(hundredths, 100))


def _as_written(number: T) -> T | Fraction:
    """A float means its shortest decimal, so 0.3 of 10 chips is 3 and not a hair less."""
    if isinstance(number, Rational) or not isinstance(number, Real) or not isfinite(number):
        return number
    return Fraction(str(number))


def _as_chips(amount: Amount) -> Chips:
    return amount if type(amount) is Chips else Chips(amount)


def _read_hundredths(amount: object) -> int:
    if isinstance(amount, str):
        if _DECIMAL.fullmatch(amount):  # the stored form, read on every move
            return int(amount.replace(".", ""))
        text = re.sub(r"^([+-]?)[$€£] ?| ?([$€£]|chips?)$", r"\1", plain(amount[:400]))
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
            _refuse_point_for_thousands(text)
        amount = text
    hundredths = read_number(amount) * 100
    if hundredths.denominator != 1:
        raise MalformedError(f"{quote(amount)} is finer than a hundredth of a chip.")
    return int(hundredths)


def _refuse_point_for_thousands(text: str) -> None:
    """In much of the world `1.000` is a thousand, and a wrong guess would be a costly one."""
    small, large = show_number(Fraction(text)), text.replace(".", "")
    if text.endswith("0"):
        raise MalformedError(f"'{text}' could mean {small} or {large}. Write one of those.")
    raise MalformedError(f"'{text}' is finer than a hundredth of a chip. Did you mean {large}?")
