"""Whole-number pay tables for a target house edge, the closest to the table in force first.

A table is a falling row of whole numbers. The search is best-first over boxes of rows: the box
from (30, 5) to (40, 6) holds every table that pays 30 to 40 on top and 5 or 6 below. Value never
falls as a figure rises, so a box's two corners bound the value of all that is in it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import accumulate, cycle, islice, pairwise
from math import floor
from operator import mul
from typing import NamedTuple, TypeAlias

import numpy as np

from cardpit.analysis.cells import Cell
from cardpit.analysis.notes import WithNotes
from cardpit.analysis.odds import odds
from cardpit.analysis.pay_rule import PayRule, pay_rules
from cardpit.analysis.progress import progress
from cardpit.analysis.tally import rows_by_kind
from cardpit.answers.json_values import Json, attributes, json_object, plain_numbers
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.numbers import read_number, read_whole
from cardpit.core.odds import MOST_ODDS, read_odds
from cardpit.core.pay_table import HandRows, PayTable
from cardpit.core.text import plain, quote, slug, suggestion
from cardpit.games.bets import options
from cardpit.games.game import Game
from cardpit.games.parts import Pot, Wager
from cardpit.wording import notebook

Figures: TypeAlias = tuple[int, ...]

MOST_TABLES = 1000
MOST_BOXES = 150_000
_SLACK = 1e-12  # values are floats here, so whoever needs the bounds exactly checks again


class Candidate(NamedTuple):
    pays: str
    """As the house rule takes it."""
    house_edge: Fraction
    hit_frequency: Fraction
    standard_deviation: float
    strategy: str | None
    """Best play under this table, for the wager that carries the choice."""
    game: Game


@dataclass(frozen=True)
class Design(WithNotes):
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
    game: Game
    """The rules that the search started from."""

    @property
    def in_figures(self) -> bool:
        """Whether tables are bare figures. A side bet's rows go by name, in their own order."""
        return not self.game.wagers[self.wager].custom

    def as_json(self) -> Json:
        """What `cardpit design --json` prints."""
        return json_object(
            **attributes(self, "wager rule edge gave_up notes"),
            start=str(self.start),
            rows=list(self.start),
            tables=self._tables(),
        )

    def as_records(self) -> list[Json]:
        """A dict for each table that was found, with plain numbers."""
        return [plain_numbers(table) for table in self._tables()]

    def _tables(self) -> list[Json]:
        figures = "pays house_edge hit_frequency standard_deviation strategy"
        return [attributes(table, figures) for table in self.tables]

    def _repr_html_(self) -> str:
        return notebook.design(self)


def design(
    game: Game,
    wager: str | None = None,
    *,
    edge: str | Sequence[object],
    pins: Mapping[str, object] | None = None,
    limit: int | str = 10,
) -> Design:
    """Find up to `limit` tables for a wager, in which a better hand never pays less.

    `wager` may instead name one of its house rules. `edge` is in percent: `"2..3"` or `(2, 3)`.
    `pins` hold figures fixed, by row: `{"flush": 4}`. Closeness is the sum of the changes.

    >>> from cardpit import ThreeCardPoker
    >>> found = design(ThreeCardPoker(), "pair-plus", edge="7..7.5", limit=1)
    >>> [(table.pays, str(table.house_edge)) for table in found.tables]
    [('40-30-6-3-1', '402/5525')]
    """
    rule = _find_rule(game, wager or game.main.name)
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
            for figures in _search(rule, pinned, least, (-float(high), -float(low))):
                progress("Pricing pay tables", len(tables) / most)
                found = _priced(rule, figures)
                if low <= found.house_edge <= high:
                    tables.append(found)
                if len(tables) == most:
                    break
        except GaveUpError:
            gave_up = True
        if tables or gave_up:
            break
    return Design(rule.wager, rule.name, rule.table, (low, high), tuple(tables), gave_up, game)


def _search(
    rule: PayRule, pinned: Mapping[int, int], least: int, wanted: tuple[float, float]
) -> Iterator[Figures]:
    rows = range(len(rule.table))
    lowest, highest = (tuple(pinned.get(n, end) for n in rows) for end in (least, MOST_ODDS))
    centre = [float(figure) for figure in rule.table.odds]
    return nearest(centre, (lowest, highest), *value_function(rule), wanted)


def _priced(rule: PayRule, figures: Figures) -> Candidate:
    game = rule.paying(figures)
    question = odds(game)
    table = question.returns(rule.wager)
    strategy = question.sentence if rule.wager == game.main.name else None
    measures = (table.house_edge, table.hit_frequency, table.standard_deviation)
    return Candidate(
        str(game.rules.get(rule.name) or rule.spelled(figures)), *measures, strategy, game
    )


def _find_rule(game: Game, name: str) -> PayRule:
    """The pay table that a wager or a house rule names. If it is `none`, its usual one."""
    known: dict[str, tuple[Wager, str]] = {}
    for wager in game.spots():
        if wager.rules and wager.settle is not None and not isinstance(wager, Pot):
            known |= dict.fromkeys((wager.title, *wager.aliases), (wager, wager.rules[0]))
            known |= {wager.name: (wager, wager.rules[0])} | {r: (wager, r) for r in wager.rules}
    for word, (wager, rule) in known.items():
        if slug(word) == slug(str(name)):
            if wager.custom:
                (own,) = pay_rules(game, wager.name)
                if not own.table:
                    raise IllegalError(f"No row of {wager.title} pays odds.", field="wager")
                return own
            if getattr(game, rule) is None:
                usual = type(game).model_json_schema()["properties"][rule]["examples"][0]
                game = game.with_rules(**{rule: usual})
            return PayRule(game, wager.name, rule)
    hint = suggestion(str(name), (wager.name for wager, _ in known.values()))
    raise MalformedError(f"{quote(name)} is not a wager with a pay table. {hint}", field="wager")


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


class GaveUpError(Exception):
    """The search has opened as many boxes as it may."""


def nearest(
    centre: Sequence[float],
    corners: tuple[Figures, Figures],
    value: Callable[[Sequence[float]], float],
    slopes: Sequence[float],
    wanted: tuple[float, float],
) -> Iterator[Figures]:
    """Rows between two `corners`, by the sum of their figures' distances from the `centre`.

    `slopes` are the most that 1 more on each figure can add to the value.
    """
    least, most = wanted[0] - _SLACK, wanted[1] + _SLACK
    steepest = sorted(range(len(centre)), key=lambda n: -slopes[n])
    boxes: list[tuple[float, int, Figures, Figures]] = []

    def offer(low: Figures, high: Figures) -> None:
        low, high = tuple(accumulate(low[::-1], max))[::-1], tuple(accumulate(high, min))
        if any(map(int.__gt__, low, high)) or value(low) > most or value(high) < least:
            return
        closest = tuple(min(max(c, a), b) for c, a, b in zip(centre, low, high, strict=True))
        distance, now = (
            sum(abs(a - b) for a, b in zip(closest, centre, strict=True)),
            value(closest),
        )
        # Whatever value is still lacking is made up soonest by the steepest figures.
        gap, limits = (least - now, high) if now < least else (now - most, low)
        for n in steepest:
            if gap > 0 and slopes[n]:
                move = min(gap / slopes[n], abs(limits[n] - closest[n]))
                distance, gap = distance + move, gap - move * slopes[n]
        open_figures = sum(map(int.__ne__, low, high))
        heappush(boxes, (distance, open_figures, low, high))

    offer(*corners)
    for opened in range(MOST_BOXES):
        if not boxes:
            return
        if opened % 1000 == 0:
            progress("Searching pay tables", opened / MOST_BOXES)
        *_, low, high = heappop(boxes)
        if low == high:
            yield low
            continue
        n = next(n for n in steepest if low[n] < high[n])
        cut = _cut(low[n], high[n], centre[n])
        offer(low, (*high[:n], cut, *high[n + 1 :]))
        offer((*low[:n], cut + 1, *low[n + 1 :]), high)
    raise GaveUpError


def _cut(low: int, high: int, centre: float) -> int:
    """Where to split a figure's range: finely near the centre, and ever more coarsely beyond."""
    if high <= centre:
        return max(low, high - 1 - floor(centre - high))
    return min(high - 1, max(floor(centre), low + floor(low - centre)))


def value_function(rule: PayRule) -> tuple[Callable[[Sequence[float]], float], list[float]]:
    """The wager's value under any figures, with best play for them, and its steepest slopes."""
    question = odds(rule.game)
    bets, played = question.bets_with(rule.wager), question.played(rule.wager)
    if rule.game.layout.face_up:
        # There are too many pairs of hand and card to choose for afresh, so play is held fixed.
        # Each table that is found is then priced exactly.
        each = [[*slopes, base] for base, slopes in map(rule.terms, played.cells)]
        shares = np.array([*played.cells.values()]) / played.total
        *rates, fixed = (shares @ np.array(each, float)).tolist()
        return lambda figures: fixed + sum(map(mul, rates, figures)), rates
    count, facets = played.count, played.deals.facets
    outcomes = [played.deals.outcomes[number] for number in count.outcomes]
    kinds = rows_by_kind(rule.game, count)
    most = max(len(options(rule.game, kind, bets)) for kind in kinds)
    # For each hand and option: what each figure adds, and then the value that needs no figure.
    terms = np.zeros((len(count.hands), most, len(rule.table) + 1))
    for kind, rows in kinds.items():
        choices = islice(cycle(options(rule.game, kind, bets)), most)
        cells = [[rule.terms(Cell(kind, c, facets, o)) for o in outcomes] for c in choices]
        table = np.array([[[*slopes, base] for base, slopes in row] for row in cells], float)
        chances = count.ways[rows] * (count.dealt[rows, None] / played.total)
        terms[rows] = np.einsum("ho,cot->hct", chances, table)

    # Only hands on which the figures can change the choice need be kept apart.
    open_to_change = np.ptp(terms[:, :, :-1], axis=1).any(axis=1)
    *steady, base = terms[~open_to_change].max(axis=1).sum(axis=0).tolist()
    slopes, bases = terms[open_to_change, :, :-1], terms[open_to_change, :, -1]

    def value(figures: Sequence[float]) -> float:
        chosen = (slopes @ figures + bases).max(axis=1).sum() if len(slopes) else 0
        return float(base + sum(map(mul, steady, figures)) + chosen)

    return value, terms.max(axis=1).sum(axis=0)[:-1].tolist()
