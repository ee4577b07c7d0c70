"""The PAR sheet as a workbook whose figures are formulas over the counts and the pay tables."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain, count
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from cardpit.analysis.returns import Returns
from cardpit.answers.figures import Figure, FigureTable, amount, percent
from cardpit.core.text import capital
from cardpit.reports.formulas import linked_envy, linked_rows
from cardpit.reports.sheet import BAND_CONFIDENCE, RETURN_TO_PLAYER, ParSheet, one_in
from cardpit.wording import odds as said
from cardpit.wording import returns as tables

HELD_FIXED = (
    "Change a shaded payout on a wager's sheet, and its figures follow. The strategy is held "
    "fixed, so if new payouts would change the best play, make a new report."
)
AS_ISSUED = "Sentences, and the figures below this line, stay as they were when it was made."
WIDTHS = (50, 26, 24, 18, 24, 22)  # of the columns, in characters


def as_xlsx(sheet: ParSheet) -> bytes:
    file, odds = io.BytesIO(), sheet.odds
    with Workbook(file, {"in_memory": True}) as book:
        front, rules = Worksheet(book, "Summary"), Worksheet(book, "Rules")
        front.heading(sheet.title, size=16)
        front.prose([sheet.stamp, *sheet.findings])
        front.heading(sheet.summary.title)
        front.headings(sheet.summary.headings)
        for wager, table in sheet.returns.items():
            page = Worksheet(book, table.title)
            rows = _write_wager(page, sheet, wager, table)
            links = (f"'{page.name}'!B{row}" for row in rows)
            figures = [*tables.measures(table), percent(table.return_to_player)]
            front.line([table.title, *map(Formula, links, figures)])
        front.prose([sheet.summary.note, HELD_FIXED, AS_ISSUED])
        for part in filter(None, [*sheet.whole_table, sheet.check]):
            front.table(part)
        front.heading("Strategy")
        front.prose(sheet.strategy)
        for card in sheet.strategy_tables:
            front.table(card)
        front.table(sheet.volatility)
        if odds.removal:
            front.table(said.removal(odds))
        front.heading("Method")
        front.prose(sheet.method)

        rules.heading("How the game is played")
        rules.prose(odds.game.how_to_play())
        for posted in sheet.rules:
            rules.table(posted)
    return file.getvalue()


def _write_wager(page: Worksheet, sheet: ParSheet, wager: str, table: Returns) -> list[int]:
    """Write one return table and all that follows from it. Gives the rows of its measures."""
    page.heading(table.title, size=16)
    if wager:
        page.prose([HELD_FIXED])
        rows = linked_rows(sheet.odds, wager, page.inputs)
        envy = linked_envy(sheet.odds, wager, page.inputs)
    else:
        page.prose(["These nets are for all the bets together. They do not follow the payouts."])
        rows, envy = [(row, "") for row in table.rows], ""

    page.heading("Return table")
    page.headings(sheet.return_table(table).headings)
    first, last = page.row, page.row + len(rows) - 1
    has_envy = bool(envy or table.envy)
    total = last + 1 + has_envy
    ways, chance, pays, share = (f"{column}{first}:{column}{last}" for column in "BCDE")
    for row, formula in rows:
        n, net = page.row, amount(row.pays, signed=True)
        page.line(
            [
                row.outcome,
                Figure(row.ways),
                Formula(f"B{n}/B${total}", percent(row.chance, 5)),
                Formula(formula, net) if formula else net,
                Formula(f"C{n}*D{n}", Figure(row.contribution, 6)),
                Formula(f"B${total}/B{n}", one_in(row)),
            ]
        )
    if has_envy:
        paid = Figure(table.envy, 6)
        page.line([tables.ENVY_ROW, "", "", "", Formula(envy, paid) if envy else paid])
    mean = Formula(f"SUM(E{first}:E{total - 1})", Figure(table.mean, 6))
    sums = [Formula(f"SUM({ways})", Figure(table.ways)), Formula(f"SUM({chance})", percent(1, 5))]
    page.line(["Total", *sums, "", mean, ""], bold=True, top=1)
    page.prose([tables.ENVY_NOTE] * has_envy)

    page.heading("Results")
    bet = page.line(["First bet", Figure(table.bet, 2)])
    staked = page.line(["Average staked in all", Figure(table.staked, 4)])
    formulas = (
        f"-E{total}/B{bet}",
        f"-E{total}/B{staked}",
        f'SUMIF({pays},">0",{chance})',
        f"SQRT(MAX(0,SUMPRODUCT({share},{pays})-SUM({share})^2))",
    )
    measures = map(Formula, formulas, tables.measures(table))
    places = [page.line(line) for line in zip(tables.MEASURES, measures, strict=True)]
    back = Formula(f"1-B{places[1]}", percent(table.return_to_player))
    last_row = page.line([RETURN_TO_PLAYER, back])
    _write_bands(page, sheet, table, edge=f"B{places[0]}", spread=f"B{places[-1]}/B{bet}")
    _draw_contributions(page, first, total - 1)
    return [*places, last_row]


def _write_bands(page: Worksheet, sheet: ParSheet, table: Returns, edge: str, spread: str) -> None:
    bands = sheet.bands(table)
    page.heading("Confidence bands")
    page.headings(bands.headings)
    for rounds, *ends in bands.rows:
        half = f"NORMSINV({(1 + BAND_CONFIDENCE) / 2})*{spread}/SQRT(A{page.row})"
        figures = [end for end in ends if isinstance(end, Figure)]
        page.line([rounds, *map(Formula, (f"{edge}-{half}", f"{edge}+{half}"), figures)])
    page.prose([bands.note])


def _draw_contributions(page: Worksheet, first: int, last: int) -> None:
    names, shares = (f"='{page.name}'!${column}${first}:${column}${last}" for column in "AE")
    chart = page.book.add_chart({"type": "bar"})
    chart.add_series({"categories": names, "values": shares, "fill": {"color": "#1d6b4a"}})
    chart.set_title({"name": "Contribution of each outcome", "name_font": {"size": 12}})
    chart.set_y_axis({"reverse": True, "label_position": "low", "interval_unit": 1})
    chart.set_x_axis({"num_format": "0.00"})
    chart.set_legend({"none": True})
    chart.set_size({"width": 840, "height": 120 + 20 * (last - first + 1)})
    page.page.insert_chart(page.row, 0, chart)


class Formula(NamedTuple):
    """A formula, and its value for the readers that do not calculate."""

    text: str
    figure: Figure


class EditableFigure(NamedTuple):
    """A number that is there to be changed."""

    figure: Figure


Entry = str | Figure | Formula | EditableFigure


class Worksheet:
    """Writes one sheet of a workbook, row after row. Text is always written as text."""

    def __init__(self, book: Any, name: str) -> None:
        name = _sheet_name(name, [sheet.name for sheet in book.worksheets()])
        self.book, self.page, self.name = book, book.add_worksheet(name), name
        self.row = 1
        """The next row to be written, numbered as formulas do."""
        for column, width in enumerate(WIDTHS):
            self.page.set_column(column, column, width)
        self.page.hide_gridlines(2)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 0)

    def heading(self, text: str, size: int = 12) -> None:
        self.row += self.row > 1
        self.page.set_row(self.row - 1, 1.5 * size)
        self.line([text], bold=True, font_size=size, font_color="#1d6b4a")

    def prose(self, lines: Iterable[str]) -> None:
        wrapped = self.book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        for text in filter(None, lines):
            self.page.merge_range(self.row - 1, 0, self.row - 1, len(WIDTHS) - 1, "", wrapped)
            self.page.write_string(self.row - 1, 0, text, wrapped)
            self.page.set_row(self.row - 1, 15 * (1 + len(text) // sum(WIDTHS)))
            self.row += 1

    def headings(self, headings: Sequence[str]) -> None:
        self.line(headings, bold=True, bottom=1)

    def table(self, table: FigureTable) -> None:
        self.heading(table.title)
        self.headings(table.headings)
        for row in table.rows:
            self.line(row)
        self.prose([table.note])

    def inputs(self, title: str, figures: Mapping[str, Fraction]) -> dict[str, str]:
        """Write figures that are there to be changed, and give each one's cell by its name."""
        if figures:
            self.heading(title)
        return {
            name: f"B{self.line([capital(name), EditableFigure(Figure(figure))])}"
            for name, figure in figures.items()
        }

    def line(self, entries: Iterable[Entry], **style: object) -> int:
        """Write one row, and give its number."""
        for column, entry in enumerate(entries):
            place, look = (self.row - 1, column), {"align": "right" if column else "left", **style}
            if isinstance(entry, str):
                text = self.book.add_format({"num_format": "@", **look})
                self.page.write_string(*place, entry, text)
                continue
            figure = entry if isinstance(entry, Figure) else entry.figure
            look["num_format"] = _number_format(figure)
            if isinstance(entry, EditableFigure):
                look |= {"font_color": "#0000ff", "bg_color": "#fff6d6", "num_format": "General"}
            number = self.book.add_format(look)
            if isinstance(entry, Formula):
                self.page.write_formula(*place, f"={entry.text}", number, float(figure.value))
            else:
                self.page.write_number(*place, float(figure.value), number)
        self.row += 1
        return self.row - 1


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
