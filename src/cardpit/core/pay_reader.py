"""The one reader of pay tables, however they are laid out. A bet gives it only its rows' names.

A row is a name and some figures. The column heads, or else the figures' own form, pick the column
of pays. Any other line is a title or small print, and is refused if it might change the table.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse, groupby, takewhile
from typing import NamedTuple, TypeVar

from cardpit.core.errors import CardpitError, ChoiceError, MalformedError
from cardpit.core.hand_names import CATCH_ALL, LOSING, any_hand
from cardpit.core.numbers import read_number
from cardpit.core.odds import read_prize, spell_odds
from cardpit.core.pay_text import (
    AS_ODDS,
    BETS,
    BLANK,
    FIGURE,
    FILLER,
    NAME,
    SCHEDULE,
    WORD,
    Find,
    Line,
    name_numbers,
    scan,
    tidy,
)
from cardpit.core.small_print import (
    HEAD,
    NAME_HEAD,
    NOT_PAYS,
    PAYS,
    Remarks,
    check_prose,
    counts_stake,
    take_edges,
)
from cardpit.core.text import listed, plain, quote, slug, suggestion, two_readings

T = TypeVar("T")

MOST_CHARACTERS = 4000

_CHANCE = r"%$| in |[.,][0-9]{4}|^[-+]?0?[.,][0-9]{3}|e-"


class RowNames(NamedTuple):
    """All that the reader knows of a bet."""

    title: str
    find: Find
    usual: Sequence[str]
    """Its usual rows, the rarest first."""
    needed: Sequence[str] = ()
    """The rows that a whole table has. A user's bet needs none, and may copy any bet's table."""

    def row(self, label: str) -> str | None:
        """Hands that it lacks have names too, since a table may list them as losing."""
        return self.find(label) or any_hand(label)

    def no_row(self, label: str, line: str = "") -> MalformedError:
        rows = f"Its rows are {listed(self.usual, 'and')}."
        hint = rows if any_hand(label) else suggestion(label, self.usual)
        where = f", as in {quote(plain(line))}" if 0 < len(line) < 60 else ""
        return MalformedError(f"This pay table has no row {quote(label)}{where}. {hint}")

    def is_named_in(self, words: str) -> bool:
        own, said = (
            slug(w).replace("six", "6").replace("pairs", "pair") for w in (self.title, words)
        )
        return bool(own) and own in said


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


class _Typed(NamedTuple):
    """A row with all its figures."""

    label: str
    name: str
    figures: list[str]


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
    schedules, made, refusals = [*_schedules(value, bet)], {}, []
    for head, schedule in schedules:
        as_typed = re.search(re.escape(head), value, re.IGNORECASE)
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
    lines, heads = _upright([part for ln in scan(text, bet.row) for part in _parts(ln)], bet)
    numbered = _joined(name_numbers(lines, bet.find))
    has_names = any(map(_has_rows, _joined(lines))) or _starts_with_row(numbered)
    lines, in_table = (numbered, _has_rows) if has_names else (lines, _has_only_figures)
    body = _own_section(lines, bet, in_table)
    start = lines.index(body[0]) if body else 0
    above, below = ([*filterfalse(in_table, part)] for part in (lines[:start], lines[start:]))
    for line in above + below:
        if re.fullmatch("W+F+", line.shape) and re.search("[0-9]$", line.text):
            _rows(line, bet)  # it is laid out as a row, so the refusal can suggest a name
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

    rows = _aligned([row for line in body for row in _rows(line, bet)])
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


def _has_rows(line: Line) -> bool:
    return NAME in line.shape and FIGURE in line.shape


def _has_only_figures(line: Line) -> bool:
    return bool(re.fullmatch("F+", line.shape))


def _starts_with_row(lines: list[Line]) -> bool:
    """Whether bare numbers name rows, and are not a list of odds. `2 evens` could be either."""
    first, *rest = [line for line in lines if re.fullmatch("[NF]*F", line.shape)] or [Line("", [])]
    if first.shape == "NF" and not rest and "=" not in first.text:
        name, pays = (entry.text for entry in first.of(NAME, FIGURE))
        raise two_readings(first.text, f"{name}={pays}", f"{name}, {pays}")
    return first.shape.startswith(NAME)


def _parts(line: Line) -> list[Line]:
    """A line, with any title or lead-in that comes before its rows as a line of its own."""
    lead = [*takewhile(lambda entry: entry.kind not in (NAME, FIGURE), line.entries)]
    words, rest = "".join(e.marks + e.text for e in lead), line.entries[len(lead) :]
    if re.fullmatch(r"totals?\b[^a-z]*", line.text):
        return []
    if re.fullmatch(r"(?:hand|outcome)s?(?:\s[a-z -]*[0-9]{1,2}){2,}", line.text):
        return [Line(line.text, [])]  # schedules that go by number
    if re.match("NF|F$", Line("", rest).shape) and FIGURE in line.shape:
        ends = rf"(?:{HEAD}|table|follow)" + (".*" if ":" in rest[0].marks else "$")
        if re.search(ends, words) and (rest[0].kind == NAME or ":" in rest[0].marks):
            return [Line(words, lead), Line(line.text[len(words) :], rest)]
    return [line]


def _upright(lines: list[Line], bet: RowNames) -> tuple[list[Line], list[str]]:
    """Turn a line of names, over lines of figures, into a row to a line. Also give their heads."""
    for at, line in enumerate(lines):
        names = [e._replace(kind=NAME, row=bet.row(e.text) or "") for e in line.of(NAME, FIGURE)]
        counts_up = [re.sub(r"\D", "", e.text)[:1] for e in names[:3]] == [*"123"]
        under = [*takewhile(lambda ln: re.fullmatch("W*FF+", ln.shape), lines[at + 1 :])]
        if under and all(e.row for e in names) and (counts_up or re.fullmatch("W*NN+", line.shape)):
            if odd := [ln for ln in under if ln.shape.count(FIGURE) != len(names)]:
                figures = odd[0].shape.count(FIGURE)
                raise MalformedError(f"There are {len(names)} names over {figures} figures.")
            columns = zip(names, *(ln.of(FIGURE) for ln in under), strict=True)
            turned = [Line("\t".join(e.text for e in each), [*each]) for each in columns]
            heads = [re.split(r"\t|:? (?=[0-9]+ ?(?:[0-9:]|to))", ln.text)[0] for ln in under]
            heads = [head if head[0].isalpha() else "" for head in heads]
            return [*lines[:at], *turned, *lines[at + 1 + len(under) :]], heads
    return lines, []


def _joined(lines: list[Line]) -> list[Line]:
    """Where each cell has a line to itself, as a copied web page often does, join them."""
    joined = []
    for _, group in groupby(lines, lambda line: bool(re.fullmatch("[NF]+", line.shape))):
        run = [*group]
        whole = Line("\t".join(ln.text for ln in run), [e for ln in run for e in ln.entries])
        is_split = WORD not in whole.shape and any(map(_has_only_figures, run))
        joined += [whole] if is_split and _has_rows(whole) else run
    return joined


def _own_section(lines: list[Line], bet: RowNames, wanted: Callable[[Line], bool]) -> list[Line]:
    """The `wanted` lines, but for any under the title of another bet."""
    own: list[Line] = []
    other = skipped = ""
    for line in lines:
        if bet.needed and (titles := re.findall(BETS, line.text)):
            other = "" if bet.is_named_in(line.text) else titles[0]
        if wanted(line):
            own += [] if other else [line]
            skipped = other or skipped
    if skipped and not own:
        raise MalformedError(
            f"This table is titled {skipped.title()}, not {bet.title}. "
            "Give it as that bet's rule, or leave out its title."
        )
    return own


def _rows(line: Line, bet: RowNames) -> list[_Typed]:
    """The rows of a line. Figures go with the name before them, unless the line starts with one."""
    entries, shape = line.of(NAME, FIGURE, WORD), line.shape
    if unknown := re.search("[NW]*W[NW]*", shape):
        first, *rest = entries[unknown.start() : unknown.end()]
        words = line.entries[line.entries.index(first) : line.entries.index([first, *rest][-1]) + 1]
        raise bet.no_row("".join(e.marks + e.text for e in words).strip("-:=,;(\t "), line.text)
    if re.fullmatch(rf"N{{{len(shape) // 2}}}F{{{len(shape) // 2}}}", shape):  # a column of each
        groups = [[*pair] for pair in zip(line.of(NAME), line.of(FIGURE), strict=True)]
    else:
        row = "F*NF*" if shape.count(NAME) == 1 else "NF*" if shape[0] == NAME else "F*N|F+"
        groups = [entries[each.start() : each.end()] for each in re.finditer(row, shape)]
    rows: list[_Typed] = []
    for group in (Line("", each) for each in groups):
        if not _has_rows(group):
            raise MalformedError(f"{quote(group.entries[0].text)} needs both a name and odds.")
        (name,), figures = group.of(NAME), [entry.text for entry in group.of(FIGURE)]
        figures = [BLANK if re.fullmatch("-+|n/?a|none", each) else each for each in figures]
        if rows and name.row == rows[-1].name and "=" not in line.text:  # two tables side by side
            rows[-1].figures.extend(figures)
        else:
            rows.append(_Typed(name.text, name.row, figures))
    return rows


def _aligned(rows: list[_Typed]) -> list[_Typed]:
    """Drop the empty cells, if they only line the figures up."""
    filled = [row._replace(figures=[f for f in row.figures if f != BLANK]) for row in rows]
    widths = {len(row.figures) for row in filled if row.name != CATCH_ALL} - {0}
    return (
        [r if r.figures else r._replace(figures=[BLANK]) for r in filled]
        if len(widths) < 2
        else rows
    )


def _heads(above: list[Line], width: int, name_at: int) -> list[str]:
    """The head of each column of figures, from the lines above them. They may all be empty."""
    last = above[-1].text if above else ""
    cells = re.split("[\t;]|,(?! )", last)
    if len(cells) == 1:  # each head has a line to itself, or only a space divides them
        cells = [line.text for line in above[-width - 1 :]]
        if len(cells) <= name_at or not re.fullmatch(NAME_HEAD, cells[name_at]):
            if width == 1:
                is_heads = re.match(rf"{NAME_HEAD} (?!is|are|that|with)", last)
                return [re.sub(NAME_HEAD, "", last).strip() if is_heads else ""]
            return found if len(found := re.findall(HEAD, last)) == width else [""] * width
    cells = [cell for cell in cells if not re.match("description|example|definition", cell)]
    if len(cells) == width + 1:
        del cells[name_at]
    return cells if len(cells) == width else [last if width == 1 else ""] * width


def _columns_of_pays(
    rows: list[_Typed], heads: list[str], bet: RowNames, trusted: bool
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


def _figure(row: _Typed, column: int, heads: list[str], bet: RowNames) -> str:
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
