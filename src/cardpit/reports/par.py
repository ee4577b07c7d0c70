"""The PAR sheet as the bytes of a file: HTML, CSV or, from `workbook`, a spreadsheet."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from cardpit.analysis.odds import Odds, odds
from cardpit.answers.figures import Figure, FigureTable
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.numbers import LARGEST, read_whole
from cardpit.core.spreadsheets import BYTE_ORDER_MARK, Convertible, csv_line
from cardpit.core.text import listed, printable
from cardpit.games.game import Game
from cardpit.reports.house import simulated_check
from cardpit.reports.sheet import ParSheet
from cardpit.wording import odds as tables

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
LONGEST_TITLE = 200


def report(
    subject: Game | Odds,
    output: str | Path,
    *,
    title: str | None = None,
    pace: int | str = 60,
    simulate: int | float | str | None = None,
    seed: int | str | None = None,
) -> None:
    """Write the PAR sheet of a game, or of some `odds`, to a `.html`, `.xlsx` or `.csv` file.

    `pace` is rounds an hour. With `simulate`, so many rounds are dealt as a check, from the `seed`.

    >>> from tempfile import TemporaryDirectory
    >>> from cardpit import RedDog
    >>> with TemporaryDirectory() as folder:
    ...     report(odds(RedDog(), 10, players=5), file := Path(folder, "par.csv"))
    ...     file.read_text("utf-8").splitlines()[1]
    'The house wins 2.75 chips for every 100 of Bet.'
    """
    found = subject if isinstance(subject, Odds) else odds(subject)
    sheet = par_sheet(found, kind_of(output), title, pace=pace, simulate=simulate, seed=seed)
    Path(output).expanduser().write_bytes(sheet)


def kind_of(output: str | Path) -> str:
    kind = Path(output).suffix.lower().removeprefix(".")
    return "html" if kind == "htm" else kind


def par_sheet(
    odds: Odds,
    kind: str = "html",
    title: str | None = None,
    *,
    pace: int | str = 60,
    simulate: int | float | str | None = None,
    seed: int | str | None = None,
) -> bytes:
    """The PAR sheet for these odds. `kind` is `html`, `xlsx` or `csv`.

    >>> from cardpit import RedDog, odds
    >>> par_sheet(odds(RedDog()), "csv").decode("utf-8-sig").splitlines()[0]
    'Red Dog PAR sheet'
    """
    check_kind(kind)
    return as_bytes(make_sheet(odds, title, pace=pace, simulate=simulate, seed=seed), kind)


def check_kind(kind: str) -> None:
    if kind not in MEDIA_TYPES:
        endings = listed(f".{known}" for known in MEDIA_TYPES)
        raise MalformedError(f"A report's file name must end in {endings}.", field="output")


def make_sheet(
    odds: Odds,
    title: str | None,
    *,
    pace: int | str,
    simulate: int | float | str | None,
    seed: int | str | None,
) -> ParSheet:
    if title and len(title) > LONGEST_TITLE:
        raise MalformedError(f"A title has at most {LONGEST_TITLE} characters.", field="title")
    with blaming("pace"):
        hourly = read_whole(pace, 1, 100_000)
    with blaming("simulate"):
        rounds = None if simulate is None else read_whole(simulate, 1, LARGEST)
    if seed is not None and not rounds:
        raise IllegalError("A seed is for the simulated check: give its rounds too.", field="seed")
    check = simulated_check(odds, rounds, seed) if rounds else None
    return ParSheet(odds, printable(title or f"{odds.game.title} PAR sheet"), hourly, check)


def as_bytes(sheet: ParSheet, kind: str) -> bytes:
    if kind == "xlsx":
        from cardpit.reports.workbook import as_xlsx  # each format loads only its own libraries

        return as_xlsx(sheet)
    return _as_html(sheet) if kind == "html" else _as_csv(sheet)


def _as_html(sheet: ParSheet) -> bytes:
    """One file that needs nothing else, and prints well."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from cardpit.reports import charts

    pages = Environment(
        loader=PackageLoader("cardpit.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["image"] = lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return pages.get_template("par.html").render(sheet=sheet, tables=tables, charts=charts).encode()


def _as_csv(sheet: ParSheet) -> bytes:
    """One table after another, with a blank line between them."""
    lines = (csv_line(map(_csv_cell, row), "\r\n") for row in _csv_rows(sheet))
    return (BYTE_ORDER_MARK + "".join(lines)).encode()


def _csv_rows(sheet: ParSheet) -> Iterator[Sequence[str | Figure]]:
    odds, returns = sheet.odds, sheet.returns.values()
    exact = [(t.title, str(t.house_edge), str(t.element_of_risk)) for t in returns]
    yield from ([line] for line in (sheet.title, *sheet.findings, sheet.stamp))
    for table in (
        sheet.summary,
        FigureTable("Exact ratios", ("Wager", "House edge", "Element of risk"), exact),
        *sheet.whole_table,
        *filter(None, [sheet.check]),
        _prose("Strategy", sheet.strategy),
        *sheet.strategy_tables,
        _prose("How the game is played", odds.game.how_to_play()),
        *sheet.rules,
        *map(sheet.return_table, returns),
        sheet.volatility,
        *map(sheet.bands, returns),
        *([tables.removal(odds)] if odds.removal else []),
        _prose("Method", sheet.method),
    ):
        yield []
        yield from filter(any, ([table.title], table.headings, *table.rows, [table.note]))


def _prose(title: str, lines: Sequence[str]) -> FigureTable:
    return FigureTable(title, (), [[line] for line in lines])


def _csv_cell(cell: str | Figure) -> str:
    if not isinstance(cell, Figure):
        return cell
    whole = isinstance(cell.value, int | Fraction) and cell.value.denominator == 1
    return Convertible(cell.value if whole else float(cell.value))
