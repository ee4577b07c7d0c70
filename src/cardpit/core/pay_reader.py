"""The one reader of pay tables, however they are laid out. A bet gives it only its rows' names.

`pay_text` divides the text into entries, and `pay_rows` gathers them into rows. Here the column
heads, or else the figures' own form, pick the column of pays. `small_print` judges the other lines.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse, islice
from typing import NamedTuple, TypeVar

from cardpit.core.errors import CardpitError, ChoiceError, MalformedError
from cardpit.core.hand_names import CATCH_ALL, LOSING
from cardpit.core.numbers import read_number
from cardpit.core.odds import read_prize, spell_odds
from cardpit.core.pay_rows import (
    RowNames,
    TypedRow,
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
from cardpit.core.pay_text import (
    AS_ODDS,
    BETS,
    BLANK,
    FIGURE,
    FILLER,
    NAME,
    SCHEDULE,
    Line,
    name_numbers,
    scan,
    tidy,
)
from cardpit.core.small_print import (
    HEAD,
    HOUSE_RULE,
    NAME_HEAD,
    NOT_PAYS,
    PAYS,
    Remarks,
    check_prose,
    counts_stake,
    take_edges,
)
from cardpit.core.text import quote

T = TypeVar("T")

MOST_CHARACTERS, MOST_SCHEDULES = 4000, 16

_CHANCE = r"%$| in |[.,][0-9]{4}|^[-+]?0?[.,][0-9]{3}|e-"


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


def read_pay_table(
    value: object, bet: RowNames, make: Callable[[Schedule], T], spell: Callable[[T], str]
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
    schedules, made, refusals = [*islice(_schedules(value, bet), MOST_SCHEDULES + 1)], {}, []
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
    """The bet's rows and any catch-all. On a hand that usually loses, a `0` or a `-1` loses."""
    own: dict[str, Row] = {}
    for label, name, typed in rows:
        known, nothing = bet.find(label), re.fullmatch(r"'(0|-1)(\.0+|( to |:)1)?'", quote(typed))
        pays = "loses" if nothing and known in (None, "high card") else typed
        if name in own:
            raise MalformedError(f"The odds for {name} are given twice. Keep one.")
        if known or name == CATCH_ALL:
            own[name] = Row(label, name, pays)
        elif not name or read_prize(pays).spelled != "loses":
            always = f"{quote(label)} always loses, so it cannot pay {quote(pays)}."
            raise MalformedError(always) if name in (LOSING, "high card") else bet.no_row(label)
    return [*own.values()]


def _schedules(typed: str, bet: RowNames) -> Iterator[tuple[str, Schedule]]:
    """Each column that may be the bet's pays, with its head."""
    text, edges = take_edges(tidy(typed))
    lines, heads = upright([part for ln in scan(text, bet.row) for part in split_lead_in(ln)], bet)
    numbered = joined(name_numbers(lines, bet.find))
    has_names = any(map(has_rows, joined(lines))) or starts_with_row(numbered)
    lines, in_table = (numbered, has_rows) if has_names else (lines, has_only_figures)
    body = own_section(lines, bet, in_table)
    start = lines.index(body[0]) if body else 0
    above, below = ([*filterfalse(in_table, part)] for part in (lines[:start], lines[start:]))
    for line in above + below:
        if re.fullmatch("W+F+", line.shape) and not re.search(rf"{HOUSE_RULE}|\D$", line.text):
            rows_in(line, bet)  # it is laid out as a row, so the refusal can suggest a name
    remarks = Remarks(check_prose(above, below), edges)
    if not has_names:
        for_one = any(counts_stake(line.text) for line in above + below)
        lists = ["".join(e.marks + e.text for e in ln.of(FIGURE)).lstrip(": \t=") for ln in body]
        # One list may have a figure to a line, but a line that is a list by itself is a schedule.
        if not any(ln.of(FILLER) or re.search("[-/].+[-/]", ln.text) for ln in body):
            lists = ["\n".join(lists) or typed]
        for place, figures in enumerate(lists, 1):
            yield f"line {place}", Schedule((), figures, False, for_one, remarks)
        return

    rows = aligned([row for line in body for row in rows_in(line, bet)])
    if len(rows) == 1 and body[0].shape == "FN" and not re.search("[a-z:]", rows[0].figures[0]):
        # `40-30-flush` is more likely a damaged list than a flush that pays 40 to 30.
        raise MalformedError(
            f"{quote(body[0].text)} is no list of odds. For a row, write name = odds."
        )
    width = max(len(row.figures) for row in rows if row.name != CATCH_ALL or len(rows) == 1)
    heads = heads or _heads(above, width, min(body[0].shape.index(NAME), width))
    prose = [line.text for line in above[: -1 if any(heads) else None] + below]
    with_equals = all("=" in line.text for line in body)
    for column in _columns_of_pays(rows, heads, bet, trusted=with_equals and width == 1):
        head = heads[column]
        for_one = any(map(counts_stake, [head, *(said for said in prose if said not in heads)]))
        paying = [
            Row(row.label, row.name, to_one(pays) if for_one else pays)
            for row in rows
            if (pays := _figure(row, column, heads, bet)) != BLANK
        ]
        own = remarks._replace(edges=edges[column : column + 1]) if len(edges) == width else remarks
        named = head if head and heads.count(head) == 1 else f"column {column + 1}"
        yield named, Schedule(paying, None, with_equals or len(rows) == 1, False, own)


def to_one(figure: str) -> str:
    """A figure that counts the stake, without it."""
    if re.search("[0-9] ?to ?[0-9]|even", figure):
        raise MalformedError(
            f"The table says that the stake is included, but pays {quote(figure)}."
        )
    number = re.fullmatch(r"\+?([0-9][0-9.,' k]*?)(?: ?[-:/] ?1)?", figure)
    return spell_odds(Fraction(read_prize(f"{number[1]} for 1").odds)) if number else figure


def _heads(above: list[Line], width: int, name_at: int) -> list[str]:
    """The head of each column of figures, from the lines above them. They may all be empty."""
    last = above[-1].text if above else ""
    cells = re.split("[\t;]|,(?! )", last)
    if len(cells) == 1:  # each head has a line to itself, or only a space divides them
        cells = [line.text for line in above[-width - 1 :]]
        if len(cells) <= name_at or not re.fullmatch(NAME_HEAD, cells[name_at]):
            if width == 1:
                is_heads = re.match(
                    rf"{NAME_HEAD} (?!is|are|that|with)|(?:{NOT_PAYS}|returns?)$", last
                )
                return [re.sub(NAME_HEAD, "", last).strip() if is_heads else ""]
            return found if len(found := re.findall(HEAD, last)) == width else [""] * width
    cells = [cell for cell in cells if not re.match("description|example|definition", cell)]
    if len(cells) == width + 1:
        del cells[name_at]
    return cells if len(cells) == width else [last if width == 1 else ""] * width


def _columns_of_pays(
    rows: list[TypedRow], heads: list[str], bet: RowNames, trusted: bool
) -> list[int]:
    """The columns that could be the bet's pays. A `trusted` one may be in any order."""
    full = [row for row in rows if len(row.figures) == len(heads) and row.name != CATCH_ALL]
    known = sorted((r for r in full if r.name in bet.usual), key=lambda r: bet.usual.index(r.name))
    pays, sure, refusal = [], [], None
    for column, head in enumerate(heads):
        figures = [row.figures[column] for row in full if row.figures[column] != BLANK]
        as_odds = any(re.search(AS_ODDS, figure) for figure in figures)
        headed = (
            re.search(rf"{PAYS}|{BETS}|{SCHEDULE}", head)
            or counts_stake(head)
            or bet.is_named_in(head)
        )
        ends = [f for row in known if re.fullmatch("[0-9.,]+", f := row.figures[column])]
        # A count or a chance is larger for a commoner hand, and a prize is smaller.
        rises = len(ends) > 2 and read_number(ends[0]) < read_number(ends[-1]) and not headed
        chances = sum(bool(re.search(_CHANCE, figure)) for figure in figures)
        # `Return` or `Multiplier` may or may not count the stake.
        unclear = "return" in head or (len(heads) == 1 and head and "odds" not in head)
        if re.search(NOT_PAYS, head) or (unclear and not (headed or as_odds)):
            refusal = f"The column head {quote(head)} does not say what each row pays."
        elif (rises or 2 * chances > len(figures)) and not (as_odds or trusted):
            refusal = f"Figures such as {quote(figures[-1])} look like counts or chances."
        else:
            pays.append(column)
            sure += [column] * bool(headed or (head != "odds" and (head or as_odds)))
    if not pays:
        raise MalformedError(f"{refusal} Give the pays, like 40 to 1.")
    return [column for column in pays if bet.is_named_in(heads[column])] or sure or pays


def _figure(row: TypedRow, column: int, heads: list[str], bet: RowNames) -> str:
    """What a row has in one column."""
    if len(row.figures) == len(heads):
        # Alone, a -1 is more likely a stray dash.
        return "loses" if row.figures[column] == "-1" and len(heads) > 1 else row.figures[column]
    filled = [figure for figure in row.figures if figure != BLANK]
    beside_another = bet.is_named_in(heads[column]) and len(heads) == 2
    # A lone figure is for every column if it does not win, and is this bet's if it needs the row.
    if len(filled) == 1 and (
        re.match("los|no |push|tie", filled[0])
        or row.name == CATCH_ALL
        or (beside_another and row.name in bet.needed)
    ):
        return filled[0]
    if row.name in (CATCH_ALL, LOSING) or (beside_another and not bet.find(row.label)):
        return "loses"
    raise MalformedError(
        f"The row {quote(row.label)} has fewer figures than others. Put a dash in each empty cell."
    )
