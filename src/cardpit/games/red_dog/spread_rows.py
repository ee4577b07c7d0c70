"""The rows of Red Dog's pay table: spreads, three of a kind, and the hands that push."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from cardpit.core.errors import MalformedError
from cardpit.core.hand_names import CATCH_ALL, hand_named
from cardpit.core.numbers import WORDS
from cardpit.core.odds import spell_odds
from cardpit.core.pay_reader import Schedule
from cardpit.core.pay_rows import RowNames
from cardpit.core.pay_table import PayTable, Rows, TableReading, figures_of, left_out, read_pays
from cardpit.core.text import plain, quote, two_readings
from cardpit.games.red_dog.spread import STANDARD_PAYS, WIDEST, spread_odds

_SPREADS = range(1, WIDEST + 1)
_TRIPS = "three of a kind"
_NUMBER = rf"([0-9]{{1,2}}|{'|'.join(WORDS)})(?:[ -]?cards?)?(?:[ -]spreads?)?"
_SPREAD = (
    rf"(?:spreads?(?: of| is)?[-:=_ ]*)?{_NUMBER}(?:(?: ?- ?| to | through | thru ){_NUMBER}"
    r"|( ?\+| (?:or|and|&) (?:more|higher|greater|wider|over|above|up))(?: cards?)?(?: spreads?)?)?"
)
_PUSHES = {"consecutive": r"consecutive(?: \w+s)?|no spread|spread 0", "pair": "pairs?|ties?"}


def row_named(label: str) -> str | None:
    """The row that a label names.

    >>> row_named("4 or more cards"), row_named("Trips")
    ('spread 4 to 11', 'three of a kind')
    """
    text = plain(label)
    if match := re.fullmatch(_SPREAD, text):
        first, last = (WORDS.get(n) or int(n) for n in (match[1], match[2] or match[1]))
        if 1 <= first <= last <= WIDEST and not re.fullmatch("1 ?(-|to) ?1", text):  # that is odds
            return _name(first, WIDEST if match[3] else last)
    pushes = (
        name for name, said in _PUSHES.items() if re.fullmatch(rf"(?:{said})(?: \(\D*\))?", text)
    )
    return next(pushes, None) or hand_named(text, (_TRIPS,))


class SpreadRows(Rows):
    r"""Odds from spread 1 up, as figures or as rows. A row for three of a kind sets `trips_pays`.

    >>> SpreadRows().reading("1 6:1\n2 4:1\n3 2:1\n4-11 1:1\nTrips 10:1")
    TableReading(table=PayTable('6-4-2-1'), other_rules={'trips_pays': Fraction(10, 1)})
    """

    @property
    def row_names(self) -> RowNames:
        return RowNames(
            "Red Dog", row_named, ["spread 1", "spread 2", "spread 3", "spread 4 to 11"]
        )

    def reading(
        self, value: object, before: PayTable | None = None, *, saved: bool = False
    ) -> TableReading:
        if isinstance(value, str) and re.search(r"(?i)(wins|loses) \(raise\)", value):
            raise MalformedError(
                "This is a return table, whose pays count the raise. "
                f"Give the odds of each spread, like {STANDARD_PAYS}."
            )
        return super().reading(value, before, saved=saved)

    def _fits(self, table: PayTable) -> bool:
        return table.names == _table(table.odds).names

    def _spell_reading(self, reading: TableReading) -> str:
        rows = {**reading.table, _TRIPS: reading.other_rules.get("trips_pays", Fraction(0))}
        named = ", ".join(f"{name}={spell_odds(odds)}" for name, odds in rows.items())
        return named if reading.other_rules else str(reading.table)

    def _from_figures(self, schedule: Schedule, saved: bool) -> PayTable:
        typed = plain(schedule.figures) if isinstance(schedule.figures, str) else ""
        numbers = re.findall("[0-9.]+", typed)
        odds = [*map(_wins, figures_of(schedule, _SPREADS, "the odds from spread 1 up"))]
        if (
            numbers[:6:2] == [*"123"]
            and len(numbers) % 2 == 0
            and " " in typed
            and "for" not in typed
        ):
            rows = ", ".join(map("=".join, zip(numbers[::2], numbers[1::2], strict=True)))
            raise two_readings(typed, rows, str(_table(odds)))
        return _table(odds)

    def _from_rows(self, schedule: Schedule, before: PayTable | None) -> TableReading:
        given: dict[int, Fraction] = {}
        named = {row.name: row.pays for row in schedule.rows}
        for label, name, pays in schedule.rows:
            if name in _PUSHES and read_pays(pays, name):
                raise MalformedError(f"{quote(label)} is a push, so it cannot pay {quote(pays)}.")
            ends = [*map(int, re.findall("[0-9]+", name))]
            for spread in range(ends[0], ends[-1] + 1) if ends else ():
                if spread in given:
                    raise MalformedError(f"The odds for spread {spread} are given twice. Keep one.")
                given[spread] = _wins(pays, name)
        missing = [spread for spread in _SPREADS if spread not in given]
        if missing and CATCH_ALL in named:
            given |= dict.fromkeys(missing, _wins(named[CATCH_ALL], _name(missing[0])))
        elif not schedule.is_edit and given.get(max(given, default=0)) == 1:
            given |= dict.fromkeys(range(max(given), WIDEST + 1), Fraction(1))  # none pays less
        before = before or self.reading(STANDARD_PAYS).table
        odds = [given.get(spread, spread_odds(before, spread)) for spread in _SPREADS]
        runs = groupby(_SPREADS, lambda spread: None if spread in given else odds[spread - 1])
        kept = {_name(*run): pays for pays, run in runs if pays is not None}
        if kept and not schedule.is_edit:
            raise left_out([*kept])
        while len(odds) > 1 and odds[-1] == odds[-2]:
            odds.pop()
        others = {"trips_pays": _wins(named[_TRIPS], _TRIPS)} if _TRIPS in named else {}
        table = replace(_table(odds), remarks=schedule.remarks._replace(kept=kept))
        return TableReading(table, others)


def _wins(pays: object, name: str = "a spread") -> Fraction:
    if (odds := read_pays(pays, name)) < 0:
        raise MalformedError(f"The row for {name} cannot lose. Give it odds, or push.")
    return odds


def _table(odds: Sequence[Fraction]) -> PayTable:
    names = [*(_name(n) for n in range(1, len(odds))), _name(len(odds), WIDEST)]
    return PayTable(tuple(names), tuple(odds))


def _name(*spreads: int) -> str:
    first, last = spreads[0], spreads[-1]
    return f"spread {first}" if first == last else f"spread {first} to {last}"
