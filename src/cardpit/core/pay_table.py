"""The pay tables that are house rules: what they hold, and how a schedule becomes one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from cardpit.core.errors import MalformedError
from cardpit.core.hand_names import CATCH_ALL, hand_named
from cardpit.core.odds import Prize, read_prize, refuse_american_odds, show_odds, spell_odds
from cardpit.core.pay_figures import falls, read_figures, spell_figures
from cardpit.core.pay_reader import Schedule, always_loses, read_pay_table, to_one
from cardpit.core.pay_rows import RowNames
from cardpit.core.small_print import Remarks
from cardpit.core.text import listed, quote, slug, two_readings


@dataclass(frozen=True)
class PayTable(Mapping[str, Fraction]):
    """Odds by the name of what wins them, from the top of the table down.

    >>> table = HandRows(("flush", "pair")).read("4-1")
    >>> str(table), table["flush"]
    ('4-1', Fraction(4, 1))
    """

    names: tuple[str, ...]
    odds: tuple[Fraction, ...]
    remarks: Remarks = field(default=Remarks(), compare=False)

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


class Edit(str):
    """Rows under a heading in a rules file. Those that it leaves out keep their odds."""


class TableReading(NamedTuple):
    """A table that was read, and any other house rules that its rows set."""

    table: PayTable
    other_rules: Mapping[str, Fraction] = {}


class Rows(ABC):
    """The rows that one pay table may have, and so how to read and write it."""

    @property
    @abstractmethod
    def row_names(self) -> RowNames: ...

    @abstractmethod
    def _from_figures(self, schedule: Schedule, saved: bool) -> PayTable: ...

    @abstractmethod
    def _from_rows(self, schedule: Schedule, before: PayTable | None) -> TableReading: ...

    def reading(
        self, value: object, before: PayTable | None = None, *, saved: bool = False
    ) -> TableReading:
        """Read a table. Rows that an edit leaves out keep the odds that they had `before`.

        A `saved` table comes from a database, an export or a rules file, and was accepted once.
        """

        def make(schedule: Schedule) -> TableReading:
            # A few rows in a rules file have always been an edit, and cannot be a whole table.
            if isinstance(value, Edit) or (saved and len(schedule.rows) < 3):
                schedule = schedule._replace(is_edit=True)
            if schedule.figures is None:
                refuse_american_odds(row.pays for row in schedule.rows)
                return self._from_rows(schedule, before)
            table = self._from_figures(schedule, saved)
            return TableReading(replace(table, remarks=schedule.remarks))

        if isinstance(value, PayTable) and self._fits(value):
            return TableReading(value)
        return read_pay_table(value, self.row_names, make, self._spell_reading, saved=saved)

    def _fits(self, table: PayTable) -> bool:
        return table.names in (self.row_names.usual, self.row_names.needed)

    def _spell_reading(self, reading: TableReading) -> str:
        return self.spell(reading.table)

    def spell(self, table: PayTable) -> str:
        """Write a table so that it can be read in only one way."""
        return str(table)

    def notes(self, table: PayTable) -> list[str]:
        """Whatever is legal but unlikely in a table, each as the end of a sentence."""
        return [
            f"{lower} {Prize(table[lower]).verb}, "
            + (f"more than {upper} at {show_odds(odds)}." if odds >= 0 else f"but {upper} loses.")
            for (upper, odds), (lower, _) in pairwise(table.items())
            if table[lower] > odds
        ]


def read_pays(pays: object, name: str = "a hand") -> Fraction:
    """Odds, or -1 if a word says that the row loses. A typed `-1` is more likely a stray dash."""
    if quote(pays) == "'-1'":
        raise MalformedError(f"The row for {name} cannot lose by -1. Write 1, or loses.")
    prize = read_prize(pays)
    if prize.chips or prize.share:
        raise MalformedError(f"The row for {name} must pay odds, like 4 to 1, not {quote(pays)}.")
    return prize.odds


def figures_of(schedule: Schedule, counts: range, rows: str) -> list[object]:
    """A schedule's bare figures, if `counts` allows that many. `rows` says what they pay for."""
    figures = read_figures(schedule.figures, counts, rows)
    refuse_american_odds(figures)
    return [to_one(str(figure)) for figure in figures] if schedule.for_one else figures


def left_out(rows: Sequence[str]) -> MalformedError:
    return MalformedError(
        f"This table leaves out the {listed(rows, 'and')}. Give every row, or add a line for "
        "all others, like 'All other hands lose'. To change a few rows, write each with =."
    )


@dataclass(frozen=True)
class HandRows(Rows):
    """The rows that a pay table of hands may have: `names`, and perhaps one more on `top`.

    >>> rows = HandRows(("straight", "flush", "pair"), standard="6-4-1")
    >>> rows.read("1/3/6"), rows.read("Flush ..... 3 to 1"), rows.read({"flush": 3})
    (PayTable('6-3-1'), PayTable('6-3-1'), PayTable('6-3-1'))
    """

    names: tuple[str, ...]
    top: str | None = None
    standard: str | None = None
    """Fills the rows that an edit leaves out."""
    title: str = ""
    is_bonus: bool = False
    """It has no stake to lose."""

    @property
    def every_name(self) -> tuple[str, ...]:
        return (self.top, *self.names) if self.top else self.names

    @property
    def row_names(self) -> RowNames:
        def find(label: str) -> str | None:
            # A label may say so twice, as `trips (three of a kind)` does.
            parts = label.removesuffix(" or better").split("(")
            names = {hand_named(part, self.every_name) for part in parts}
            return hand_named(label, self.every_name) or (names.pop() if len(names) == 1 else None)

        return RowNames(self.title, find, self.every_name, self.names)

    def read(self, value: object) -> PayTable:
        """Read figures from the top down or rising, or odds by hand name."""
        return self.reading(value).table

    def spell(self, table: PayTable) -> str:
        # As figures, these would be turned round, or taken to end with the losing hand.
        if _rises(table.odds) or -1 in table.odds:
            return ", ".join(f"{name}={spell_odds(odds)}" for name, odds in table.items())
        if self._may_hold_losing_hand(table.odds):
            return re.sub(r"(?<![0-9:])0(?![0-9:])", "push", str(table))
        return str(table)

    def notes(self, table: PayTable) -> list[str]:
        notes = super().notes(table)
        if self._may_hold_losing_hand(table.odds):
            pushes = table.names[0 if table.odds[-1] else -1]
            notes.append(
                f"{pushes} is a push, and the table has a row for the {self.top}. "
                "If a 0 was meant for the losing hand, leave it out."
            )
        return notes

    def _may_hold_losing_hand(self, odds: Sequence[Fraction]) -> bool:
        return len(odds) > len(self.names) and 0 in (odds[0], odds[-1])

    def _from_figures(self, schedule: Schedule, saved: bool) -> PayTable:
        every, typed = self.every_name, schedule.figures
        figures = figures_of(schedule, range(len(self.names), len(every) + 1), listed(every, "and"))
        odds = tuple(map(read_pays, figures))
        table = PayTable(every[-len(odds) :], odds[::-1] if _rises(odds) else odds)
        low = 0 if odds[-1] > 0 else -1
        doubtful = odds[low] == 0 and not saved and "push" not in slug(str(figures[low]))
        if len(odds) > len(self.names) and (odds[low] == -1 or doubtful):
            without = self.read(figures[:-1] if low else figures[1:])
            raise two_readings(
                typed,
                f"{self.spell(without)} (the {figures[low]} is the losing hand)",
                f"{self.spell(table)} ({show_rows(table)})",
            )
        return table

    def _from_rows(self, schedule: Schedule, before: PayTable | None) -> TableReading:
        given = {row.name: read_pays(row.pays, row.name) for row in schedule.rows}
        if (rest := given.pop(CATCH_ALL, None)) not in (None, -1):
            raise always_loses(CATCH_ALL, show_odds(rest))
        before = before or (self.read(self.standard) if self.standard else None)
        kept: dict[str, Fraction] = {}
        # A table with all the usual rows is whole: it does not inherit a top row.
        if missing := [name for name in self.names if name not in given]:
            lowest = min(map(self.names.index, missing))
            for row in schedule.rows:  # `flush or better` cannot stand for the better hands too
                if row.label.endswith("or better") and row.name in self.names[lowest:]:
                    raise left_out(missing)
            if rest is not None:
                given |= dict.fromkeys(missing, Fraction(0 if self.is_bonus else -1))
            elif schedule.is_edit and before:
                kept = {name: odds for name, odds in before.items() if name not in given}
            else:
                raise left_out(missing)
        found = kept | given
        names = tuple(name for name in self.every_name if name in found)
        remarks = schedule.remarks._replace(kept=kept)
        return TableReading(PayTable(names, tuple(found[name] for name in names), remarks))


def _rises(odds: Sequence[Fraction]) -> bool:
    return odds[0] < odds[-1] and falls(odds[::-1])
