"""Whole-number pay tables for a target house edge, the closest to the table in force first."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, Unpack

from cardpit.analysis.assumptions import Assumptions
from cardpit.analysis.nearest_tables import Figures, GaveUpError, nearest
from cardpit.analysis.odds import Odds
from cardpit.analysis.progress import progress
from cardpit.analysis.question import Calculation, Question
from cardpit.analysis.table_value import value_function
from cardpit.answers.json_values import Json, attributes, plain_numbers
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.numbers import read_number, read_whole
from cardpit.core.odds import MOST_ODDS, read_odds
from cardpit.core.pay_table import HandRows, PayTable
from cardpit.core.text import plain, quote
from cardpit.games.bets import BetsLike
from cardpit.games.game import Game
from cardpit.games.pay_rule import PayRule, find_pay_rule

MOST_TABLES = 1000


class Candidate(NamedTuple):
    pays: str
    """As the house rule takes it."""
    house_edge: Fraction
    hit_frequency: Fraction
    standard_deviation: float
    strategy: str | None
    """The play that the edge rests on, for the main wager or for one that would change it."""
    game: Game

    def as_dict(self) -> Json:
        return attributes(self, "pays house_edge hit_frequency standard_deviation strategy")


@dataclass(frozen=True, repr=False)
class Design(Calculation):
    """The tables that were found. The question's game has the table that the search began at."""

    wager: str
    rule: str
    """The house rule that the tables are for."""
    start: PayTable
    """The table in force or, if there is none, the rule's usual one."""
    edge: tuple[Fraction, Fraction]
    """The least and most edge wanted, as shares."""
    tables: tuple[Candidate, ...]
    gave_up: bool
    """The search met its limit, so tables further from the start may have been missed."""

    @property
    def in_figures(self) -> bool:
        """Whether tables are bare figures. Rows that a user named go by name, in their order."""
        return self.rule in self.game.rules

    def as_records(self) -> list[Json]:
        """A dict for each table that was found, with plain numbers."""
        return [plain_numbers(table.as_dict()) for table in self.tables]

    def __repr__(self) -> str:
        return f"<Design of {self.wager}: {', '.join(table.pays for table in self.tables)}>"


def design(
    game: Game,
    wager: str | None = None,
    *,
    edge: str | Sequence[object],
    pins: Mapping[str, object] | None = None,
    limit: int | str = 10,
    bets: BetsLike | None = None,
    **assumptions: Unpack[Assumptions],
) -> Design:
    """Find up to `limit` tables for a wager, in which a better hand never pays less.

    `wager` may instead name one of its house rules. `edge` is in percent: `"2..3"` or `(2, 3)`.
    `pins` hold figures fixed, by row: `{"flush": 4}`. Closeness is the sum of the changes.
    Edges are those that `odds` gives for the same `bets` and assumptions.

    >>> from cardpit import ThreeCardPoker
    >>> found = design(ThreeCardPoker(), "pair-plus", edge="7..7.5", limit=1)
    >>> [(table.pays, str(table.house_edge)) for table in found.tables]
    [('40-30-6-3-1', '402/5525')]
    """
    rule = find_pay_rule(game, wager or game.main.name)
    start = Odds(Question.read(rule.game, bets, assumptions))
    with blaming("edge"):
        low, high = _read_edges(edge)
    with blaming("limit"):
        most = read_whole(limit, 1, MOST_TABLES)
    with blaming("pins"):
        pinned = _read_pins(rule.table, pins or {})

    tables: list[Candidate] = []
    gave_up = False
    # A winning hand that pays nothing is a last resort.
    for least in (1, 0) if all(rule.table.odds) else (0,):
        try:
            for figures in _search(start, rule, pinned, least, (-float(high), -float(low))):
                progress("Pricing pay tables", len(tables) / most)
                found = _priced(start, rule, figures)
                if low <= found.house_edge <= high:
                    tables.append(found)
                if len(tables) == most:
                    break
        except GaveUpError:
            gave_up = True
        if tables or gave_up:
            break
    return Design(
        start.question, rule.wager, rule.name, rule.table, (low, high), (*tables,), gave_up
    )


def _search(
    start: Odds, rule: PayRule, pinned: Mapping[int, int], least: int, wanted: tuple[float, float]
) -> Iterator[Figures]:
    rows = range(len(rule.table))
    lowest, highest = (tuple(pinned.get(n, end) for n in rows) for end in (least, MOST_ODDS))
    centre = [float(figure) for figure in rule.table.odds]
    return nearest(centre, (lowest, highest), *value_function(start, rule), wanted)


def _priced(start: Odds, rule: PayRule, figures: Figures) -> Candidate:
    game = rule.paying(figures)
    priced = start.but(game=game)
    table = priced.returns(rule.wager)
    card = table.own_play.card if table.own_play else None
    strategy = str(card or priced.strategy_card) if card or rule.wager == game.main.name else None
    measures = (table.house_edge, table.hit_frequency, table.standard_deviation)
    return Candidate(
        str(game.rules.get(rule.name) or rule.spelled(figures)), *measures, strategy, game
    )


def _read_edges(edge: str | Sequence[object]) -> tuple[Fraction, Fraction]:
    ends = re.split(r"\.\.| to ", plain(edge).replace("%", "")) if isinstance(edge, str) else edge
    ends = list(ends) if isinstance(ends, Iterable) and not isinstance(ends, Set) else []
    if len(ends) != 2 or "..." in str(edge):
        raise MalformedError(f"{quote(edge)} is not a range. Write percentages like 2..3.5.")
    low, high = (read_number(end, "2..3.5") / 100 for end in ends)
    if low > high:
        raise IllegalError(f"The range {quote(edge)} runs backwards. Put the lower edge first.")
    return low, high


def _read_pins(table: PayTable, pins: Mapping[str, object]) -> dict[int, int]:
    """Each pinned figure, by its row from the top."""
    pinned: dict[int, int] = {}
    rows = HandRows(table.names, standard="-".join("0" * len(table)))
    for name, typed in pins.items():
        row, figure = rows.read({name: 1}).odds.index(1), read_odds(typed)
        if figure.denominator != 1:
            raise IllegalError(f"{quote(typed)} is not a whole number, and a pin must be.")
        if pinned.setdefault(row, int(figure)) != figure:
            raise IllegalError(f"The {table.names[row]} is pinned twice. Keep one.")
    for better, worse in pairwise(sorted(pinned)):
        if pinned[better] < pinned[worse]:
            raise IllegalError(
                f"Those pins pay less for {table.names[better]} than for {table.names[worse]}. "
                "A better hand never pays less."
            )
    return pinned
