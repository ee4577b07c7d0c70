"""Whole-number pay tables for a target house edge, those that a casino would print first."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import floor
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

_ROUND_FIGURES = [*range(13), *(n * 10**zeros for zeros in range(8) for n in range(15, 101, 5))]
"""What casinos print: up to 12, then fives up to 100, fifties up to 1,000, and so on."""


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
    `pins` hold figures fixed, by row: `{"flush": 4}`. Round figures come first, and then the
    fewest and smallest changes.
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

    tables: dict[Figures, Candidate] = {}
    gave_up = False
    search = partial(nearest, [*map(float, rule.table.odds)])
    valued = (*value_function(start, rule), (-float(high), -float(low)))
    for allowed, only_if_none in _figures_to_try(rule.table, pinned):
        if len(tables) == most or gave_up or (only_if_none and tables):
            break
        try:
            for figures in search(allowed, *valued):
                progress("Pricing pay tables", len(tables) / most)
                found = tables.get(figures) or _priced(start, rule, figures)
                if low <= found.house_edge <= high:
                    tables[figures] = found
                if len(tables) == most:
                    break
        except GaveUpError:
            gave_up = True
    return Design(
        start.question, rule.wager, rule.name, rule.table, (low, high), (*tables.values(),), gave_up
    )


def _figures_to_try(
    table: PayTable, pinned: Mapping[int, int]
) -> Iterator[tuple[list[Sequence[int]], bool]]:
    """For each search in turn: what each row may pay, and whether that is only a last resort."""
    least = int(all(table.odds))
    rounds = [n for n in _ROUND_FIGURES if least <= n <= MOST_ODDS]
    searches: list[Sequence[Sequence[int]]] = [
        [sorted({*rounds, floor(odds)} - {-1}) for odds in table.odds],
        [range(least, MOST_ODDS + 1)] * len(table),
    ]
    if least:  # a winning hand that pays nothing
        searches.append([range(MOST_ODDS + 1)] * len(table))
    for place, rows in enumerate(searches):
        yield [[pinned[n]] if n in pinned else row for n, row in enumerate(rows)], place == 2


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
