"""Pay tables, and the rows that a table of hands may have. `pay_text` has the grammar."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

from cardpit.core.errors import MalformedError
from cardpit.core.odds import LOSING_WORDS, Prize, read_odds, show_odds, spell_odds
from cardpit.core.pay_text import (
    LOSES,
    falls,
    read_figures,
    read_rows,
    rules_in_small_print,
    spell_figures,
    table_text,
    two_readings,
)
from cardpit.core.text import listed, plain, quote, slug, suggestion

LOSING_ROW = "(?:all |any )?other(?:s| hands?)?|(?:all|anything|everything) else"
"""The names of a last row that says only that everything else loses. A space is any gap."""

_LOSING = "the losing hand"
_OF_ONE_COLOUR = "(?:cards? )?(?:of )?(?:the )?(?:one|same|matching) colou?r"
# The first name that a table has and that fits is taken, so `royal flush` means the mini royal
# only in a table with no royal flush. Hands that no table has are here to be refused by name.
_OTHER_NAMES = {
    "royal flush": "(?:(?:5|five) card )?royal(?: straight)?(?: flush)?",
    "mini royal": "(?:mini |(?:3|three) card )?royal(?: straight)?(?: flush)?"
    "|(?:a k q|ace king queen) suited|suited (?:a k q|ace king queen)",
    "straight flush": "straight flush(?:es)?|str flush",
    "four of a kind": "(?:4|four) (?:of )?(?:a )?kind|quads",
    "full house": "full house",
    "three of a kind": "(?:3|three) (?:of )?(?:a )?kind|trips|triples?|prial",
    "straight": "straights?",
    "flush": "flush(?:es)?",
    "pair": "(?:one )?pairs?",
    "six of one colour": f"(?:all )?(?:6|six) {_OF_ONE_COLOUR}",
    "three of one colour": f"(?:all )?(?:3|three) {_OF_ONE_COLOUR}",
    "two pair": "two pairs?",
    "six-card royal": "(?:(?:6|six) card|super) royal(?: flush)?",
    _LOSING: f"high card|nothing|no pair|less than a pair|{LOSING_ROW}",
}


@dataclass(frozen=True)
class PayTable(Mapping[str, Fraction]):
    """Odds by the name of what wins them, from the top of the table down.

    >>> table = HandRows(("flush", "pair")).read("4-1")
    >>> str(table), table["flush"]
    ('4-1', Fraction(4, 1))
    """

    names: tuple[str, ...]
    odds: tuple[Fraction, ...]
    left_out: Mapping[str, Fraction] = field(default_factory=dict, compare=False)
    """The rows that its writer did not name, with the odds that they kept."""
    small_print: tuple[str, ...] = field(default=(), compare=False)
    """Lines that were pasted with it and speak of other house rules, which they did not set."""

    def __getitem__(self, name: str) -> Fraction:
        if name not in self.names:
            raise KeyError(name)
        return self.odds[self.names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __str__(self) -> str:
        return spell_figures(self.odds)

    def __repr__(self) -> str:
        return f"PayTable('{self}')"


def show_rows(rows: Mapping[str, Fraction | Prize]) -> str:
    """Rows by name, for a sentence.

    >>> show_rows({"flush": Fraction(3), "pair": Fraction(0)})
    'flush pays 3 to 1, pair pushes'
    """
    prizes = (pays if isinstance(pays, Prize) else Prize(pays) for pays in rows.values())
    return ", ".join(f"{name} {prize.verb}" for name, prize in zip(rows, prizes, strict=True))


def row_notes(table: PayTable) -> list[str]:
    """What a reader should know of any table: rows out of order or left out, and lines skipped."""
    notes = [
        f"{lower} {Prize(table[lower]).verb}, "
        + (
            f"more than {upper} at {show_odds(table[upper])}."
            if table[upper] >= 0
            else f"but {upper} loses."
        )
        for upper, lower in pairwise(table)
        if table[lower] > table[upper]
    ]
    if table.left_out:
        notes.append(f"rows that were left out keep their odds ({show_rows(table.left_out)}).")
    notes += [
        f"the words {quote(line, 80)} set no house rule. If they state one, set it separately."
        for line in table.small_print
    ]
    return notes


class TableReading(NamedTuple):
    """A table that was read, and any other house rules that its rows set."""

    table: PayTable
    other_rules: Mapping[str, Fraction] = {}

    def noting_small_print(self, typed: object) -> "TableReading":
        """The same, with any house rules that were skipped in the text that it was read from."""
        lines = rules_in_small_print(typed)
        return self._replace(table=replace(self.table, small_print=lines)) if lines else self


class Rows(Protocol):
    """The rows that one pay table may have, and so how to read and write it."""

    def reading(
        self, value: object, before: PayTable | None = None, *, saved: bool = False
    ) -> TableReading:
        """Read a table. Named rows that it leaves out keep the odds that they had `before`.

        A `saved` table comes from a database, an export or a rules file, and was accepted once.
        """

    def spell(self, table: PayTable) -> str:
        """Write a table so that it can be read in only one way."""

    def notes(self, table: PayTable) -> list[str]:
        """Whatever is legal but unlikely in a table, each as the end of a sentence."""


@dataclass(frozen=True)
class HandRows:
    """The rows that a pay table of hands may have: `names`, and perhaps one more on `top`.

    >>> rows = HandRows(("straight", "flush", "pair"), standard="6-4-1")
    >>> rows.read("1/3/6"), rows.read("Flush ..... 3 to 1"), rows.read({"flush": 3})
    (PayTable('6-3-1'), PayTable('6-3-1'), PayTable('6-3-1'))
    """

    names: tuple[str, ...]
    top: str | None = None
    standard: str | None = None
    """Fills the rows that a table given by name leaves out."""

    @property
    def every_name(self) -> tuple[str, ...]:
        return (self.top, *self.names) if self.top else self.names

    def read(self, value: object) -> PayTable:
        """Read figures from the top down or rising, or odds by hand name."""
        return self.reading(value).table

    def reading(
        self, value: object, before: PayTable | None = None, *, saved: bool = False
    ) -> TableReading:
        if isinstance(value, PayTable) and value.names in (self.names, self.every_name):
            return TableReading(value)
        if isinstance(value, str):
            value = table_text(value, self._label)
            if re.search(rf"=|{self._label}|^(?!even|push|los)[a-z]", value):
                value = dict(read_rows(value, [self._label], lambda label: [self._name(label)]))
        if isinstance(value, Mapping):
            return TableReading(self._from_names(value.items(), before))
        return TableReading(self._from_figures(value, saved))

    def spell(self, table: PayTable) -> str:
        # As figures, these would be turned round, or taken to end with the losing hand.
        if _rises(table.odds) or -1 in table.odds:
            return ", ".join(f"{name}={spell_odds(odds)}" for name, odds in table.items())
        if self._may_hold_losing_hand(table.odds):
            return "-".join(spell_odds(odds) if odds else "push" for odds in table.odds)
        return str(table)

    def notes(self, table: PayTable) -> list[str]:
        notes = row_notes(table)
        if self._may_hold_losing_hand(table.odds):
            pushes = table.names[0 if table.odds[-1] else -1]
            notes.append(
                f"{pushes} is a push, and the table has a row for the {self.top}. "
                "If a 0 was meant for the losing hand, leave it out."
            )
        return notes

    def _may_hold_losing_hand(self, odds: Sequence[Fraction]) -> bool:
        return len(odds) > len(self.names) and 0 in (odds[0], odds[-1])

    def _from_figures(self, value: object, saved: bool) -> PayTable:
        every = self.every_name
        figures = read_figures(value, range(len(self.names), len(every) + 1), listed(every, "and"))
        odds = tuple(map(_read_figure, figures))
        table = PayTable(every[-len(odds) :], odds[::-1] if _rises(odds) else odds)
        if len(odds) > len(self.names) and -1 in (odds[0], odds[-1]):
            without = self.read(figures[:-1] if odds[-1] == -1 else figures[1:])
            raise two_readings(
                value, f"{without} (with the losing hand left out)", self.spell(table)
            )
        low = 0 if odds[-1] else -1
        if self._may_hold_losing_hand(odds) and not saved and "push" not in slug(str(figures[low])):
            without = self.read(odds[:-1] if low else odds[1:])
            raise two_readings(
                value,
                f"{self.spell(without)} (the 0 is the losing hand)",
                f"{self.spell(table)} ({show_rows(table)})",
            )
        return table

    def _from_names(
        self, rows: Iterable[tuple[object, object]], before: PayTable | None
    ) -> PayTable:
        given: dict[str, Fraction] = {}
        for label, pays in rows:
            name = self._name(str(label))
            if name in given:
                raise MalformedError(f"The odds for {name} are given twice. Keep one.")
            if name == _LOSING:
                check_loses(label, pays)
            else:
                given[name] = _read_figure(pays, name)
        kept: dict[str, Fraction] = {}
        # A table with all the usual rows is whole: it does not inherit a top row.
        if missing := [name for name in self.names if name not in given]:
            before = before or (self.read(self.standard) if self.standard else None)
            if before is None:
                raise MalformedError(f"Give the odds for {listed(missing, 'and')} too.")
            kept = {name: odds for name, odds in before.items() if name not in given}
        found = kept | given
        names = tuple(name for name in self.every_name if name in found)
        return PayTable(names, tuple(found[name] for name in names), kept)

    def _name(self, label: str) -> str:
        """The row that a label means. It may say so twice, as `trips (three of a kind)` does."""
        names = {
            hand_named(part, (*self.every_name, _LOSING)) for part in label.split("(") if slug(part)
        }
        if len(names) != 1 or None in names:
            hint = suggestion(label, self.every_name)
            if any(re.fullmatch(any_gap(other), plain(label)) for other in _OTHER_NAMES.values()):
                hint = f"Its rows are {listed(self.every_name, 'and')}."
            raise MalformedError(f"This pay table has no row {quote(label)}. {hint}")
        return str(names.pop())

    @cached_property
    def _label(self) -> str:
        """A pattern for the name of any hand, with any remark in brackets after it."""
        own = [" ".join(re.findall(r"[^\W_]+", plain(name))) for name in self.every_name]
        own = sorted((name for name in own if name not in _OTHER_NAMES), key=len, reverse=True)
        names = any_gap("|".join([*own, *_OTHER_NAMES.values()]))
        return rf"(?<![a-z])(?:{names})(?![a-z])(?: ?\((?:{names})\))?"


def hand_named(label: str, names: Sequence[str]) -> str | None:
    """Which of these hands a label means, under any of its usual names.

    >>> hand_named("Trips", ["pair", "three of a kind"])
    'three of a kind'
    """
    word = slug(label)
    own = (name for name in names if slug(name) == word)
    other = (
        name
        for name, pattern in _OTHER_NAMES.items()
        if name in names and re.fullmatch(any_gap(pattern), word)
    )
    return next(own, None) or next(other, None)


def any_gap(pattern: str) -> str:
    """Let each space of a pattern be a space, a dash, an underscore or nothing."""
    return pattern.replace(" ", "[-_ ]?")


def says_loses(pays: object) -> bool:
    """Whether a row's pays are `loses`, `-1` or the like."""
    return bool(re.fullmatch(f"'{LOSES}'", plain(quote(pays))))


def read_pays(name: str, pays: object) -> Fraction:
    """The odds of a row that must win or push."""
    if says_loses(pays):
        raise MalformedError(f"The row for {name} cannot lose. Give it odds, or push.")
    return read_odds(pays)


def check_loses(label: object, pays: object) -> None:
    """A table may list what loses, as `loses`, `-1` or `0`, but cannot make it win."""
    if not says_loses(pays) and quote(pays) != "'0'":
        raise MalformedError(f"{quote(label)} always loses, so it cannot pay {quote(pays)}.")


def _read_figure(figure: object, name: str = "a hand") -> Fraction:
    """Only a word says that a winning hand loses, for a `-1` is more likely a stray dash."""
    if quote(figure) == "'-1'":
        raise MalformedError(
            f"The row for {name} cannot lose by a negative figure. Write 1, or loses."
        )
    return (
        Fraction(-1)
        if re.fullmatch(LOSING_WORDS, plain(quote(figure))[1:-1])
        else read_odds(figure)
    )


def _rises(odds: Sequence[Fraction]) -> bool:
    return odds[0] < odds[-1] and falls(odds[::-1])
