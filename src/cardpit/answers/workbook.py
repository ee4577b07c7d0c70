"""An answer as a workbook, in which a figure's formula is live and text is always text."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from cardpit.answers.blocks import Answer, Chart, Heading, Sentence
from cardpit.answers.drawing import GREEN
from cardpit.answers.figures import Entry, Figure, FigureTable

WIDTHS = (50, 26, 24, 18, 24, 22)  # of the columns, in characters
_LINE = 140  # characters of prose, few enough for a reader whose font is wider
_INPUT = {"font_color": "#0000ff", "bg_color": "#fff6d6", "num_format": "General"}


class _Cell(NamedTuple):
    tab: str
    row: int
    column: int
    """Both count from 0."""

    @property
    def address(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


def as_xlsx(answer: Answer) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        named: dict[str, list[_Cell]] = defaultdict(list)
        tab = _Tab(book, "Summary", named)
        tabs = [tab]
        for block in answer.blocks:
            if isinstance(block, Heading):
                if block.tab:
                    tabs.append(_Tab(book, block.tab, named))
                tab = tabs[-1 if block.tab else 0]
                tab.heading(block.text)
            elif isinstance(block, Sentence):
                tab.prose(block.text)
            elif isinstance(block, FigureTable):
                tab.table(block)
            else:
                tab.chart(block)
        for tab in tabs:
            tab.write_formulas()
    return file.getvalue()


class _Tab:
    """Writes one worksheet, row after row."""

    def __init__(self, book: Any, title: str, named: dict[str, list[_Cell]]) -> None:
        self.name = _sheet_name(title, [sheet.name for sheet in book.worksheets()])
        self.book, self.page, self.row = book, book.add_worksheet(self.name), 0
        self.named = named
        """Where each named figure of the whole workbook stands."""
        self.formulas: list[tuple[_Cell, Figure, Any]] = []
        for column, width in enumerate(WIDTHS):
            self.page.set_column(column, column, width)
        self.page.hide_gridlines(2)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 0)

    def heading(self, text: str) -> None:
        size = 13 if self.row else 16
        self.row += bool(self.row)
        self.page.set_row(self.row, 1.5 * size)
        self.line([text], bold=True, font_size=size, font_color=GREEN)

    def prose(self, text: str) -> None:
        wrapped = self.book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        self.page.merge_range(self.row, 0, self.row, len(WIDTHS) - 1, "", wrapped)
        self.page.write_string(self.row, 0, text, wrapped)
        self.page.set_row(self.row, 15 * (1 + len(text) // _LINE))
        self.row += 1

    def table(self, table: FigureTable) -> None:
        self.row += 1
        if table.title:
            self.line([table.title], bold=True, font_color=GREEN)
        if any(table.headings):
            self.line(table.headings, bold=True, bottom=1)
        for place, row in enumerate(table.rows, 1):
            is_total = table.has_total and place == len(table.rows)
            self.line(row, bold=is_total, top=int(is_total))
        if table.note:
            self.prose(table.note)

    def chart(self, chart: Chart) -> None:
        """It is drawn from cells: those of its figures if they have names, or else new ones."""
        names = [e.name for row in chart.rows for e in row[1:] if isinstance(e, Figure)]
        if all(names):
            cells = [cell for name in names for cell in self.named[name]]
        else:
            self.table(FigureTable(chart.title, (chart.across, chart.up), chart.rows))
            rows, columns = (self.row - len(chart.rows), self.row - 1), range(1, len(chart.rows[0]))
            cells = [_Cell(self.name, row, column) for row in rows for column in columns]
        (tab, first, _), (_, last, _) = min(cells), max(cells)
        bars = chart.shape == "bars"
        drawn = self.book.add_chart({"type": "bar" if bars else "line"})
        for column in sorted({cell.column for cell in cells}):
            labels, values = ([tab, first, n, last, n] for n in (0, column))
            colour = {"fill" if bars else "line": {"color": GREEN}}
            drawn.add_series({"categories": labels, "values": values, **colour})
        drawn.set_title({"name": chart.title, "name_font": {"size": 12}})
        # The bars lie on their sides, which leaves room for their labels.
        of_labels, of_values = drawn.set_x_axis, drawn.set_y_axis
        if bars:
            of_labels, of_values = of_values, of_labels
        of_labels({"reverse": bars, "label_position": "low", "interval_unit": 1})
        of_values({"log_base": 10} if chart.logarithmic else {"num_format": "0.00"})
        drawn.set_legend({"none": True})
        height = 6 + (len(chart.rows) if bars else 10)  # in rows, of 20 pixels each
        drawn.set_size({"width": 840, "height": 20 * height})
        self.page.insert_chart(self.row + 1, 0, drawn)
        self.row += height + 1

    def line(self, entries: Sequence[Entry], **style: object) -> None:
        for column, entry in enumerate(entries):
            look = {"align": "right" if column else "left", "num_format": "@", **style}
            if isinstance(entry, str):
                self.page.write_string(self.row, column, entry, self.book.add_format(look))
                continue
            look |= _INPUT if entry.is_input else {"num_format": _number_format(entry)}
            cell, number = _Cell(self.name, self.row, column), self.book.add_format(look)
            self.page.write_number(self.row, column, float(entry.value), number)
            if entry.name:
                self.named[entry.name].append(cell)
            if entry.formula:
                self.formulas.append((cell, entry, number))
        self.row += 1

    def write_formulas(self) -> None:
        """They come last, since one may name a figure further on. Each keeps its value with it,
        for the readers that do not calculate."""
        for cell, figure, number in self.formulas:
            formula = self._with_addresses(figure.formula, cell)
            self.page.write_formula(cell.row, cell.column, formula, number, float(figure.value))

    def _with_addresses(self, formula: str, own: _Cell) -> str:
        def address(name: re.Match[str]) -> str:
            cells = self.named[name[1]]
            first, *rest = [c for c in cells if (c.tab, c.row) == (own.tab, own.row)] or cells
            span = ":".join(cell.address for cell in (first, *rest[-1:]))
            return span if first.tab == own.tab else f"'{first.tab}'!{span}"

        return "=" + re.sub(r"\{(.*?)\}", address, formula)


def _sheet_name(title: str, taken: Iterable[str]) -> str:
    """A user's title as Excel allows it: 31 characters, little punctuation, and no two alike.

    >>> _sheet_name("Jack's [Big] Bet: 1/2", []), _sheet_name("rules", ["Rules"])
    ('Jacks Big Bet 1 2', 'rules 2')
    """
    words = re.sub(r"[^\w&+-]|[^\0-\uffff]", " ", title.replace("'", "")).split()
    name = " ".join(words) or "Wager"
    used = {each.casefold() for each in (*taken, "History")}  # Excel keeps that one for itself
    names = chain([name[:31].strip()], (f"{name[:28].strip()} {n}" for n in count(2)))
    return next(each for each in names if each.casefold() not in used)


def _number_format(figure: Figure) -> str:
    if figure.signed and not figure.places:
        return "General"  # a payment, which a changed payout may make fractional
    return f"#,##0.{'0' * figure.places}".rstrip(".") + "%" * figure.percent
