"""The one reader of pay tables, however they are laid out. A bet gives it only its rows' names.

`pay_text` divides the text into entries, `pay_rows` gathers them into rows, and `pay_columns`
picks the column of pays. `small_print` judges the other lines.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse, islice
from typing import NamedTuple, TypeVar

from cardpit.core.errors import CardpitError, ChoiceError, MalformedError
from cardpit.core.hand_names import CATCH_ALL, LOSING, any_hand
from cardpit.core.odds import read_prize, spell_odds
from cardpit.core.pay_columns import columns_of_pays, figure_in, read_heads
from cardpit.core.pay_rows import (
    RowNames,
    aligned,
    has_only_figures,
    has_rows,
    joined,
    own_section,
    rows_in,
    split_lead_in,
    starts_with_row,
    upright,
)
from cardpit.core.pay_text import BLANK, FIGURE, FILLER, NAME, TextLine, name_numbers, scan, tidy
from cardpit.core.small_print import HOUSE_RULE, Remarks, check_prose, counts_stake, take_edges
from cardpit.core.text import quote, slug

T = TypeVar("T")

MOST_CHARACTERS, MOST_SCHEDULES = 4000, 16

_USUALLY_LOSE = (CATCH_ALL, LOSING, "high card")


class Row(NamedTuple):
    label: str
    name: str
    pays: object


class Schedule(NamedTuple):
    """One column of pays: `rows` in their order, or else bare `figures`."""

    rows: Sequence[Row] = ()
    figures: object = None
    is_edit: bool = True
    """The rows that it leaves out keep their odds."""
    for_one: bool = False
    """Its `figures` count the stake."""
    remarks: Remarks = Remarks()


class _Page(NamedTuple):
    """A pasted text, as the lines of the table itself and those round it."""

    above: list[TextLine]
    body: list[TextLine]
    below: list[TextLine]
    has_names: bool
    heads: list[str]
    """Known already for a table that was printed on its side."""
    remarks: Remarks


def read_pay_table(
    value: object,
    bet: RowNames,
    make: Callable[[Schedule], T],
    spell: Callable[[T], str],
    *,
    saved: bool = False,
) -> T:
    """What `make` makes of the one schedule in a text, a mapping or a list.

    Several are refused, each in the words that `spell` gives it, so that the user can choose.
    """
    if isinstance(value, str) and len(value) > MOST_CHARACTERS:
        raise MalformedError(f"{quote(value)} is too long for a pay table.")
    pairs = value.items() if isinstance(value, Mapping) else _assignments(value, bet)
    if pairs is not None:
        rows = [Row(str(key), bet.row(str(key)) or "", pays) for key, pays in pairs]
        return make(Schedule(_own_rows(rows, bet)))
    if not isinstance(value, str) or re.fullmatch("[-:0-9]+", value):  # as Cardpit stores a table
        return make(Schedule(figures=value))
    page, made, refusals = _divide(value, bet, saved), {}, []
    found = _columns(page, bet) if page.has_names else _lists(page, value)
    schedules = [*islice(found, MOST_SCHEDULES + 1)]
    if len(schedules) > MOST_SCHEDULES:
        raise MalformedError(f"A pay table has at most {MOST_SCHEDULES} columns of pays.")
    for head, schedule in schedules:
        as_typed = re.search(rf"\b{re.escape(head)}(?!\w)", value, re.IGNORECASE)
        try:
            made[as_typed[0] if as_typed else head] = make(
                schedule._replace(rows=_own_rows(schedule.rows, bet))
            )
        except CardpitError as refusal:
            refusals.append(refusal)
    if not made:
        raise refusals[0]
    if len(schedules) == 1 or (not refusals and len({*map(spell, made.values())}) == 1):
        return next(iter(made.values()))
    choices = {head: spell(table) for head, table in made.items()}
    each = "; ".join(f"{quote(head)} is {table}" for head, table in choices.items())
    raise ChoiceError(f"This has {len(schedules)} columns of pays. Give one: {each}.", choices)


def _assignments(value: object, bet: RowNames) -> list[tuple[str, str]] | None:
    """The rows of a text that is nothing but `name = pays`, and so has no layout to judge."""
    items = re.split(r"\n|;|,(?![0-9]{3}\b)", value) if isinstance(value, str) else []
    pairs = [(name.strip(), pays.strip()) for name, _, pays in (i.partition("=") for i in items)]
    with suppress(CardpitError):
        if pairs and all(pays and bet.find(name) and read_prize(pays) for name, pays in pairs):
            return pairs
    return None


def _own_rows(rows: Sequence[Row], bet: RowNames) -> list[Row]:
    """The bet's rows and any catch-all. Other hands may be listed only as losing."""
    own: dict[str, Row] = {}
    for label, name, pays in rows:
        if name in own:
            raise MalformedError(f"The odds for {name} are given twice. Keep one.")
        if bet.find(label) or name == CATCH_ALL:
            own[name] = Row(label, name, as_meant(name, pays))
        elif not name or read_prize(as_meant(LOSING, pays)).spelled != "loses":
            raise always_loses(label, pays) if name in _USUALLY_LOSE else bet.no_row(label)
    return [*own.values()]


def as_meant(label: str, pays: object) -> object:
    """What a row pays. On a hand that usually loses, a `0` or a `-1` loses."""
    nothing = re.fullmatch(r"'(0|-1)(\.0+|( to |:)1)?'", quote(pays))
    return "loses" if nothing and (any_hand(label) or label) in _USUALLY_LOSE else pays


def always_loses(label: str, pays: object) -> MalformedError:
    return MalformedError(f"{quote(label)} always loses, so it cannot pay {quote(pays)}.")


def _divide(typed: str, bet: RowNames, saved: bool) -> _Page:
    text, edges = take_edges(tidy(typed))
    lines, heads = upright([part for ln in scan(text, bet.row) for part in split_lead_in(ln)], bet)
    numbered = joined(name_numbers(lines, bet.find))
    has_names = any(map(has_rows, joined(lines))) or starts_with_row(numbered, saved)
    lines, in_table = (numbered, has_rows) if has_names else (lines, has_only_figures)
    body = own_section(lines, bet, in_table)
    start = lines.index(body[0]) if body else 0
    above, below = ([*filterfalse(in_table, part)] for part in (lines[:start], lines[start:]))
    above = [line for line in above if slug(line.text) != slug(f"{bet.title} pays")]
    for line in above + below:
        if re.fullmatch("W+F+", line.shape) and not re.search(rf"{HOUSE_RULE}|\D$", line.text):
            rows_in(line, bet)  # it is laid out as a row, so the refusal can suggest a name
    return _Page(above, body, below, has_names, heads, Remarks(check_prose(above, below), edges))


def _lists(page: _Page, typed: str) -> Iterator[tuple[str, Schedule]]:
    """Each list of bare figures, with its place."""
    for_one = any(counts_stake(line.text) for line in page.above + page.below)
    lists = ["".join(e.marks + e.text for e in ln.of(FIGURE)).lstrip(": \t=") for ln in page.body]
    # One list may have a figure to a line, but a line that is a list by itself is a schedule.
    if not any(ln.of(FILLER) or re.search("[-/].+[-/]", ln.text) for ln in page.body):
        lists = ["\n".join(lists) or typed]
    for place, figures in enumerate(lists, 1):
        yield f"line {place}", Schedule(figures=figures, for_one=for_one, remarks=page.remarks)


def _columns(page: _Page, bet: RowNames) -> Iterator[tuple[str, Schedule]]:
    """Each column that may be the bet's pays, with its head."""
    above, body, below, _, heads, remarks = page
    rows = aligned([row for line in body for row in rows_in(line, bet)])
    if len(rows) == 1 and body[0].shape == "FN" and not re.search("[a-z:]", rows[0].figures[0]):
        # `40-30-flush` is more likely a damaged list than a flush that pays 40 to 30.
        raise MalformedError(
            f"{quote(body[0].text)} is no list of odds. For a row, write name = odds."
        )
    width = max(len(row.figures) for row in rows if row.name != CATCH_ALL or len(rows) == 1)
    heads = heads or read_heads(above, width, min(body[0].shape.index(NAME), width))
    prose = [line.text for line in above[: -1 if any(heads) else None] + below]
    is_edit = len(rows) == 1 or all("=" in line.text for line in body)
    for column in columns_of_pays(rows, heads, bet, trusted=is_edit and width == 1):
        head = heads[column]
        for_one = any(map(counts_stake, [head, *(said for said in prose if said not in heads)]))
        paying = [
            Row(row.label, row.name, to_one(pays) if for_one else pays)
            for row in rows
            if (pays := figure_in(row, column, heads, bet)) != BLANK
        ]
        # With an edge under each column, a column is checked against its own.
        edges = remarks.edges[column : column + 1] if len(remarks.edges) == width else remarks.edges
        named = head if head and heads.count(head) == 1 else f"column {column + 1}"
        yield named, Schedule(paying, is_edit=is_edit, remarks=remarks._replace(edges=edges))


def to_one(figure: str) -> str:
    """A figure that counts the stake, without it."""
    if re.search("[0-9] ?to ?[0-9]|even", figure):
        raise MalformedError(
            f"The table says that the stake is included, but pays {quote(figure)}."
        )
    number = re.fullmatch(r"\+?([0-9][0-9.,' k]*?)(?: ?[-:/] ?1|x)?", figure)
    return spell_odds(Fraction(read_prize(f"{number[1]} for 1").odds)) if number else figure
