"""The second step in reading a pay table: lines become rows, each a name and some figures."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from cardpit.core.errors import MalformedError
from cardpit.core.hand_names import CATCH_ALL, any_hand
from cardpit.core.pay_text import BETS, BLANK, FIGURE, NAME, WORD, Find, TextLine
from cardpit.core.small_print import HEAD, NAME_HEAD
from cardpit.core.text import listed, plain, quote, slug, suggestion, two_readings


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


class TypedRow(NamedTuple):
    """A row with all its figures."""

    label: str
    name: str
    figures: list[str]


def has_rows(line: TextLine) -> bool:
    return NAME in line.shape and FIGURE in line.shape


def has_only_figures(line: TextLine) -> bool:
    return bool(re.fullmatch("F+", line.shape))


def starts_with_row(lines: list[TextLine], saved: bool) -> bool:
    """Whether bare numbers name rows, and are not a list of odds.

    A lone `2 evens` could be either. In a `saved` table it has always been a list.
    """
    first, *rest = [line for line in lines if re.fullmatch("[NF]*F", line.shape)] or [
        TextLine("", [])
    ]
    if first.shape == "NF" and not rest and "=" not in first.text:
        if saved:
            return False
        name, pays = (entry.text for entry in first.of(NAME, FIGURE))
        raise two_readings(first.text, f"{name}={pays}", f"{name}, {pays}")
    return first.shape.startswith(NAME)


def split_lead_in(line: TextLine) -> list[TextLine]:
    """A line, with any title or lead-in that comes before its rows as a line of its own."""
    lead = [*takewhile(lambda entry: entry.kind not in (NAME, FIGURE), line.entries)]
    words, rest = "".join(e.marks + e.text for e in lead), line.entries[len(lead) :]
    if re.fullmatch(r"totals?\b[^a-z]*", line.text):
        return []
    if re.fullmatch(r"(?:hand|outcome)s?(?:\s[a-z -]*[0-9]{1,2}){2,}", line.text):
        return [TextLine(line.text, [])]  # schedules that go by number
    if re.match("NF|F$", TextLine("", rest).shape) and FIGURE in line.shape:
        ends = rf"(?:{HEAD}|table|follow)" + (".*" if ":" in rest[0].marks else "$")
        if re.search(ends, words) and (rest[0].kind == NAME or ":" in rest[0].marks):
            return [TextLine(words, lead), TextLine(line.text[len(words) :], rest)]
    return [line]


def upright(lines: list[TextLine], bet: RowNames) -> tuple[list[TextLine], list[str]]:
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
            turned = [TextLine("\t".join(e.text for e in each), [*each]) for each in columns]
            heads = [re.split(r"\t|:? (?=[0-9]+ ?(?:[0-9:]|to))", ln.text)[0] for ln in under]
            heads = [head if head[0].isalpha() else "" for head in heads]
            return [*lines[:at], *turned, *lines[at + 1 + len(under) :]], heads
    return lines, []


def joined(lines: list[TextLine]) -> list[TextLine]:
    """Where each cell has a line to itself, as a copied web page often does, join them."""
    result = []
    for _, group in groupby(lines, lambda line: bool(re.fullmatch("[NF]+", line.shape))):
        run = [*group]
        whole = TextLine("\t".join(ln.text for ln in run), [e for ln in run for e in ln.entries])
        is_split = WORD not in whole.shape and any(map(has_only_figures, run))
        result += [whole] if is_split and has_rows(whole) else run
    return result


def own_section(
    lines: list[TextLine], bet: RowNames, wanted: Callable[[TextLine], bool]
) -> list[TextLine]:
    """The `wanted` lines, but for any under the title of another bet."""
    sections: dict[str, list[TextLine]] = {}
    title = ""
    for line in lines:
        # Cardpit heads each of its own tables like `Lucky Seven pays`.
        printed = re.findall(rf"^(?!.*(?:\t|{NAME_HEAD} pays))(.+) pays$", line.text)
        if bets := re.findall(BETS, line.text):
            title = " and ".join(bets)
        elif printed and (title in sections or not title):
            title = printed[0]
        if wanted(line):
            sections.setdefault(title, []).append(line)
    titles = [title for title in sections if title]
    own = [title for title in titles if bet.is_named_in(title)]
    own = own or [title for title in titles if not (bet.needed and re.search(BETS, title))]
    body = [line for title in ("", *own) for line in sections.get(title, ())]
    if (titles and not body) or (len(own) > 1 and not bet.is_named_in(own[0])):
        raise MalformedError(
            f"This is titled {listed(map(str.title, titles), 'and')}, not {bet.title}. "
            "Give one table, as its own bet's rule or without its title."
        )
    return body


def rows_in(line: TextLine, bet: RowNames) -> list[TypedRow]:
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
    rows: list[TypedRow] = []
    for group in (TextLine("", each) for each in groups):
        if not has_rows(group):
            raise MalformedError(f"{quote(group.entries[0].text)} needs both a name and odds.")
        (name,), figures = group.of(NAME), [entry.text for entry in group.of(FIGURE)]
        figures = [BLANK if re.fullmatch("-+|n/?a|none", each) else each for each in figures]
        if rows and name.row == rows[-1].name and "=" not in line.text:  # two tables side by side
            rows[-1].figures.extend(figures)
        else:
            rows.append(TypedRow(name.text, name.row, figures))
    return rows


def aligned(rows: list[TypedRow]) -> list[TypedRow]:
    """Drop the empty cells, if they only line the figures up."""
    filled = [row._replace(figures=[f for f in row.figures if f != BLANK]) for row in rows]
    widths = {len(row.figures) for row in filled if row.name != CATCH_ALL} - {0}
    return (
        [r if r.figures else r._replace(figures=[BLANK]) for r in filled]
        if len(widths) < 2
        else rows
    )
