"""What a row of a pay table pays: odds "to 1", or else a sum or a share of a meter."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import MalformedError
from cardpit.core.numbers import read_number, read_share, show_number
from cardpit.core.text import plain, quote

MOST_ODDS = 10**6
MOST_SUM = Chips(100_000_000)
LOSING_WORDS = "lose[sr]?|loss|lost|no (?:win|pay|payout|bonus)"

_EXAMPLE = "40, 40 to 1, 3:2 or evens"
_RATIO = re.compile(r"(.+?)[ -]?(:|/|to|for)[ -]?(.+)")
_DASHED = re.compile(r"(.*[0-9k])(-| - )([0-9.]+)")


def read_odds(value: object) -> Fraction:
    """Read odds in any spelling. A `push` is odds of 0: the stake comes back, and no more.

    >>> [str(read_odds(odds)) for odds in ("40 to 1", "11-1", "3:2", "41 for 1", "evens", "push")]
    ['40', '11', '3/2', '40', '1', '0']
    """
    text = plain(value[:400]) if isinstance(value, str) else ""
    if text in ("even", "evens", "even money"):
        return Fraction(1)
    if text in ("push", "pushes"):
        return Fraction(0)
    if match := _RATIO.fullmatch(text) or _DASHED.fullmatch(text):
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]00", match[1]):  # as much of Europe writes 1,000
            small, large = show_number(read_number(match[1])), match[1].replace(".", ",")
            raise MalformedError(
                f"{quote(value)} could mean {small} or {large}. Write one of those."
            )
        try:
            paid, staked = read_number(match[1]), read_number(match[3])
        except MalformedError:
            paid = staked = Fraction(0)
        if staked <= 0:
            raise MalformedError(f"{quote(value)} is not odds. Write them like {_EXAMPLE}.")
        # "For" counts the returned stake as part of the payment.
        odds = paid / staked - (match[2] == "for")
    else:
        odds = read_number(value, _EXAMPLE)
    if odds < 0:
        raise MalformedError(f"Odds cannot be negative, as {quote(value)} is.")
    if odds > MOST_ODDS:
        raise MalformedError(f"{quote(value)} is above the most allowed, {MOST_ODDS:,} to 1.")
    if odds.denominator > MOST_ODDS:
        raise MalformedError(f"{quote(value)} is too fine for odds. Use at most six decimals.")
    return odds


def show_odds(odds: "Fraction | Prize") -> str:
    """Odds as they follow the word "pays".

    >>> show_odds(Fraction(1000)), show_odds(Fraction(3, 2))
    ('1,000 to 1', '3 to 2')
    """
    if isinstance(odds, Prize):
        return str(odds)
    if odds in (-1, 0):
        return "loses" if odds else "push"
    return f"{odds.numerator:,} to {odds.denominator:,}"


def show_pays(pays: "Fraction | Prize") -> str:
    """What a row pays, as a felt prints it beside the row's name.

    >>> [show_pays(Fraction(odds)) for odds in (40, 0, -1)]
    ['40 to 1', 'push', 'loses']
    """
    return "push" if pays in (0, Prize(Fraction(0))) else show_odds(pays)


def spell_odds(odds: "Fraction | Prize") -> str:
    """Odds as one figure of a pay table.

    >>> spell_odds(Fraction(40)), spell_odds(Fraction(3, 2))
    ('40', '3:2')
    """
    if isinstance(odds, Prize):
        return odds.spelled
    return "loses" if odds == -1 else str(odds).replace("/", ":")


class Prize(NamedTuple):
    """What a row of a side bet pays: odds on the stake, and then a sum or a share of a meter.

    A sum or a share comes in place of the stake, so its odds are -1.
    """

    odds: Fraction
    chips: Chips = NOTHING
    share: Fraction = Fraction(0)

    @property
    def or_odds(self) -> "Fraction | Prize":
        """The plain odds, if that is all that it is."""
        return self if self.chips or self.share else self.odds

    @property
    def spelled(self) -> str:
        """As a rules file holds it."""
        return str(self) if self.chips or self.share else spell_odds(self.odds)

    @property
    def verb(self) -> str:
        """As a dealer says it: `pays 3 to 1`, `pushes`, `loses`."""
        return {Prize(Fraction(-1)): "loses", Prize(Fraction(0)): "pushes"}.get(
            self, f"pays {self}"
        )

    def __str__(self) -> str:
        if self.share:
            return f"{spell_share(self.share)} of meter"
        return f"{self.chips} chip{'s' * (self.chips != 1)}" if self.chips else show_odds(self.odds)


def read_prize(value: object) -> Prize:
    """Read odds in any spelling, `push`, `loses`, a sum or a share of a meter.

    >>> [str(read_prize(pays)) for pays in ("70 for 1", "loses", "$500", "10% of the jackpot")]
    ['69 to 1', 'loses', '500 chips', '10% of meter']
    """
    text = plain(value[:400]) if isinstance(value, str) else ""
    if re.fullmatch(LOSING_WORDS, text):
        return Prize(Fraction(-1))
    if match := re.fullmatch(r"(.+%)|(?:(.+?) (?:of )?)?(?:the )?(?:meter|jackpot)", text):
        share = read_share(match[1] or (match[2] or "1").removesuffix(" of"))
        if not share:
            raise MalformedError(f"{quote(value)} pays nothing. Write loses, or a larger share.")
        return Prize(Fraction(-1), share=share)
    if re.search(r"^[$€£]|([$€£]|chips?)$", text):
        return Prize(Fraction(-1), read_sum(text))
    return Prize(read_odds(value))


def read_sum(value: Any, least: int = 1) -> Chips:
    """Read a prize in chips, of at `least` so many hundredths."""
    chips = Chips(value)
    if not least <= chips.hundredths <= MOST_SUM.hundredths:
        smallest = Chips.from_hundredths(least)
        raise MalformedError(f"{quote(value)} is not a sum from {smallest} to {MOST_SUM}.")
    return chips


def spell_share(share: Fraction) -> str:
    """`23%` or, if no short decimal is exact, `1/3`."""
    percent = show_number(100 * share)
    return str(share) if "/" in percent else f"{percent}%"
