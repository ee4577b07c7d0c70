"""What a row of a pay table pays: odds "to 1", or else a sum or a share of a meter."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import MalformedError
from cardpit.core.numbers import WORDS, read_number, read_share, show_number
from cardpit.core.text import plain, quote, two_readings

MOST_ODDS = 10**6
MOST_SUM = Chips(100_000_000)
LOSING_WORDS = "lose[sr]?|loss|lost|no (?:win|payout|pay|bonus)"
PUSHING_WORDS = "push(?:es)?|ties?|draw|stand[- ]?off|(?:(?:bet|stake|wager) (?:is )?)?returned"
PAYS_IN_WORDS = f"even money|evens?|{PUSHING_WORDS}|{LOSING_WORDS}"

_EXAMPLE = "40, 40 to 1, 3:2 or evens"
_RATIO = re.compile(r"(.+?)[ -]?(:|/|to|for)[ -]?(.+)")
_TENS = {word: 10 * n for n, word in enumerate(("twenty", "thirty", "forty", "fifty"), 2)}
_SAID = rf"\b(?:(?:{'|'.join(_TENS)})(?:[ -]five)?|{'|'.join(WORDS)})(?=[ -](?:to|for)[ -]1\b)"
_DASHED = re.compile(r"(.*[0-9k])(-| - )([0-9.]+)")


class ForOne(Fraction):
    """Odds that were written as `100 for 1`, and are printed so. They are 99, like any others."""

    __slots__ = ()


def in_digits(text: str) -> str:
    """Odds that are said in words, in digits.

    >>> in_digits("a flush pays six to one")
    'a flush pays 6 to 1'
    """
    text = re.sub(r"\b(to|for)([ -])one\b(?! pair)", r"\1\g<2>1", text)
    numbers = WORDS | _TENS
    return re.sub(
        _SAID, lambda said: str(sum(map(numbers.__getitem__, re.split("[ -]", said[0])))), text
    )


def without_for(spelled: str) -> str:
    """Spelled rules with all their odds "to 1", for telling whether two pay the same."""
    return re.sub("[0-9]+ for [0-9]+", lambda o: spell_odds(Fraction(read_odds(o[0]))), spelled)


def read_odds(value: object) -> Fraction:
    """Read odds in any spelling. A `push` is odds of 0: the stake comes back, and no more.

    >>> [str(read_odds(odds)) for odds in ("40 to 1", "11-1", "3:2", "41 for 1", "evens", "push")]
    ['40', '11', '3/2', '40', '1', '0']
    """
    if isinstance(value, ForOne):
        return value
    text = plain(value[:400]) if isinstance(value, str) else ""
    if text.isascii() and text.isdigit():  # most odds, which need none of the patterns below
        text = ""
    if text in ("even", "evens", "even money"):
        return Fraction(1)
    if text and re.fullmatch(PUSHING_WORDS, text):
        return Fraction(0)
    if times := re.fullmatch("([0-9][0-9.,]*)x", text):  # it may or may not count the stake
        raise two_readings(value, f"{times[1]} to 1", f"{times[1]} for 1")
    match = text and (_RATIO.fullmatch(in_digits(text)) or _DASHED.fullmatch(text))
    first = match[1] if match else text
    if "." in first and re.fullmatch(r"\+?[1-9][0-9]{0,2}\.[0-9][05]0", first):
        # That is how much of Europe writes 1,000.
        raise two_readings(value, show_number(read_number(first)), first.replace(".", ","))
    if match:
        try:
            paid, staked = read_number(match[1]), read_number(match[3])
        except MalformedError:
            paid = staked = Fraction(0)
        if staked <= 0:
            raise MalformedError(f"{quote(value)} is not odds. Write them like {_EXAMPLE}.")
        # "For" counts the returned stake as part of the payment.
        odds = paid / staked - (match[2] == "for")
        odds = ForOne(odds) if match[2] == "for" and odds > 0 else odds
    else:
        odds = read_number(value, _EXAMPLE)
    if odds < 0:
        raise MalformedError(f"Odds cannot be negative, as {quote(value)} is.")
    if odds > MOST_ODDS:
        raise MalformedError(f"{quote(value)} is above the most allowed, {MOST_ODDS:,} to 1.")
    if odds.denominator > MOST_ODDS:
        raise MalformedError(f"{quote(value)} is too fine for odds. Use at most six decimals.")
    return odds


def refuse_american_odds(figures: Iterable[object]) -> None:
    """A bookmaker's `+400` is 4 to 1, and a return table's is 400 to 1.

    A bookmaker never goes below `+100`, so one smaller figure settles it for a whole table.
    """
    typed = [plain(figure) for figure in figures if isinstance(figure, str)]
    signed = [figure for figure in typed if re.fullmatch(r"\+[0-9][0-9,_]{0,11}", figure)]
    numbers = [*map(read_number, signed)]
    if numbers and min(numbers) >= 100:
        american = ", ".join(show_odds(number / 100) for number in numbers)
        plainly = ", ".join(map(show_odds, numbers))
        raise two_readings(", ".join(signed), f"{american} (American odds)", plainly)


def show_odds(odds: "Fraction | Prize") -> str:
    """Odds as they follow the word "pays".

    >>> show_odds(Fraction(1000)), show_odds(Fraction(3, 2))
    ('1,000 to 1', '3 to 2')
    """
    if isinstance(odds, Prize):
        return str(odds)
    if odds in (-1, 0):
        return "loses" if odds else "push"
    if isinstance(odds, ForOne):
        return f"{(odds + 1).numerator:,} for {odds.denominator:,}"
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
    if isinstance(odds, ForOne):
        return show_odds(odds).replace(",", "")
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
    ['70 for 1', 'loses', '500 chips', '10% of meter']
    """
    text = plain(value[:400]) if isinstance(value, str) else ""
    if re.fullmatch(f"{LOSING_WORDS}|0(?:\\.0+)? for (?:1|one)", text):
        return Prize(Fraction(-1))
    if match := re.fullmatch(
        r"(.+%)|(?:(.+?) (?:of )?)??(?:the )?(?:progressive )?(?:jackpot meter|meter|jackpot)", text
    ):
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
