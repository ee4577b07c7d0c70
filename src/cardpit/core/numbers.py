"""Numbers as people write them, read exactly."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from cardpit.core.errors import MalformedError
from cardpit.core.text import plain, quote

MOST_CHARACTERS = 40
LARGEST = 10**18
_SAID = "one two three four five six seven eight nine ten eleven"
WORDS = {word: number for number, word in enumerate(_SAID.split(), 1)}

_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_NUMBER = re.compile(r"([+-]?)([0-9.,_' ]*[0-9][.]?)(?:e([+-]?[0-9]+))? ?([kmb]?)")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,_' .])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_UNGROUPED = re.compile(r"([0-9]*)(?:\.([0-9]*)|,([0-9]{1,2}))?")


def read_number(value: object, example: str = "10 or 2.50") -> Fraction:
    """Read `1,000`, `2.50`, `2,50`, `1k`, `10M` or `1e9`. A float means its shortest decimal.

    NumPy's numbers are read as Python's are.

    >>> read_number("2,50"), read_number("1.5k"), read_number(0.1)
    (Fraction(5, 2), Fraction(1500, 1), Fraction(1, 10))
    """
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))  # NumPy's would overflow
    elif isinstance(value, Real) and math.isinf(value):  # as JSON's 1e999 is read
        raise MalformedError("That number is too large.")
    elif isinstance(value, str | Real | Decimal):
        number = _read_text(str(value), example)
    else:
        raise MalformedError(f"{quote(value)} is not a number. Write it like {example}.")
    if abs(number) > LARGEST:
        raise MalformedError(f"{quote(value)} is too large.")
    return number


def read_whole(value: object, least: int, most: int) -> int:
    """Read a whole number from `least` to `most`.

    >>> read_whole("10M", 1, 10**9)
    10000000
    """
    number = read_number(value, f"{least:,} or {most:,}")
    if number.denominator != 1 or not least <= number <= most:
        raise MalformedError(f"{quote(value)} is not a whole number from {least:,} to {most:,}.")
    return int(number)


def read_share(value: object, example: str = "0.75 or 75%") -> Fraction:
    """Read a share from nothing to everything.

    >>> read_share("75%") == read_share("3/4") == read_share(0.75)
    True
    """
    text = plain(value) if isinstance(value, str) else ""
    if text.endswith("%"):
        share = read_number(text[:-1], example) / 100
    elif match := re.fullmatch(r"([0-9]{1,18}) ?/ ?([1-9][0-9]{0,17})", text):
        share = Fraction(int(match[1]), int(match[2]))
    else:
        share = read_number(value, example)
    if not 0 <= share <= 1:
        raise MalformedError(f"{quote(value)} is not a share from 0 to 1. Write it like {example}.")
    return share


def show_number(number: Fraction) -> str:
    """Write a number exactly: as a decimal if a short one will do, else as a ratio.

    >>> show_number(Fraction(3, 4)), show_number(Fraction(2, 3))
    ('0.75', '2/3')
    """
    if 10**6 % number.denominator:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:f}"


def _read_text(typed: str, example: str) -> Fraction:
    text = plain(typed[: 10 * MOST_CHARACTERS])
    if len(text) > MOST_CHARACTERS:
        raise MalformedError(f"{quote(typed)} is too long for a number.")
    match = _NUMBER.fullmatch(text)
    digits = _digits(match[2]) if match else None
    if not match or digits is None:
        raise MalformedError(f"{quote(typed)} is not a number. Write it like {example}.")
    exponent = int(match[3] or 0)
    # Checked before the power is taken: 1e999999999 would fill the memory.
    if abs(exponent) > MOST_CHARACTERS:
        raise MalformedError(f"{quote(typed)} is too {'large' if exponent > 0 else 'small'}.")
    return Fraction(match[1] + digits) * Fraction(10) ** exponent * _SCALES[match[4]]


def _digits(text: str) -> str | None:
    """Drop the marks that group thousands, and make the decimal mark a point."""
    if match := _UNGROUPED.fullmatch(text):
        return f"{match[1]}.{match[2] or match[3] or ''}0"
    if match := _GROUPED.fullmatch(text):
        return f"{match[1].replace(match[2], '')}.{match[3] or 0}"
    return None
