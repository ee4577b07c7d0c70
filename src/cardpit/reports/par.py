"""The PAR sheet and the pocket card as files."""

from pathlib import Path
from typing import Any, NamedTuple

from cardpit.analysis.odds import Odds, odds
from cardpit.answers.csv_file import as_csv
from cardpit.answers.document import as_document
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.text import listed
from cardpit.games.game import Game
from cardpit.reports.sheet import ParSheet, answer
from cardpit.wording import pocket_card

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}


class File(NamedTuple):
    content: bytes
    media_type: str


def report(
    subject: Game | Odds,
    output: str | Path,
    *,
    title: str | None = None,
    pace: int | str | None = None,
    wager: str | None = None,
    simulate: int | float | str | None = None,
    seed: int | str | None = None,
    pocket: bool = False,
) -> None:
    """Write the PAR sheet of a game, or of some `odds`, to a `.html`, `.xlsx` or `.csv` file.

    `pace` is rounds an hour, by default 60. The sheet may be for one `wager` alone. With
    `simulate`, so many rounds are dealt as a check, from the `seed`. With `pocket`, the file is the
    pocket card instead.

    >>> from tempfile import TemporaryDirectory
    >>> from cardpit import RedDog
    >>> with TemporaryDirectory() as folder:
    ...     report(odds(RedDog(), 10, players=5), file := Path(folder, "par.csv"))
    ...     file.read_text("utf-8").splitlines()[1]
    'The house wins 2.75 chips for every 100 of Bet.'
    """
    if not isinstance(subject, Game | Odds):
        raise MalformedError(
            "A report is of a game, such as RedDog(), or of odds(game, ...), "
            f"and not of {_described(subject)}.",
            field="subject",
        )
    found = subject if isinstance(subject, Odds) else odds(subject)
    options = {"title": title, "pace": pace, "wager": wager, "simulate": simulate, "seed": seed}
    file, _ = make_report(found, format_of(output), pocket=pocket, **options)
    Path(output).expanduser().write_bytes(file.content)


def _described(subject: object) -> str:
    if isinstance(subject, type):
        return f"the class {subject.__name__}"
    return f"a value of type {type(subject).__name__}"


def format_of(output: str | Path) -> str:
    ending = Path(output).suffix.lower().removeprefix(".")
    return "html" if ending == "htm" else ending


def par_file(odds: Odds, format: str = "html", *, pocket: bool = False) -> File:
    """The PAR sheet as `html`, `xlsx` or `csv` or, with `pocket`, the pocket card as `html`.

    >>> from cardpit import RedDog, odds
    >>> content, media_type = par_file(odds(RedDog()), "csv")
    >>> content.decode("utf-8-sig").splitlines()[0], media_type
    ('Red Dog PAR sheet', 'text/csv; charset=utf-8')
    """
    return make_report(odds, format, pocket=pocket)[0]


def make_report(
    odds: Odds, format: str, *, pocket: bool, **options: Any
) -> tuple[File, ParSheet | None]:
    """The file, and the sheet unless it is a pocket card. `options` are as for `ParSheet.read`."""
    formats = ["html"] if pocket else MEDIA_TYPES
    if format not in formats:
        what, endings = "pocket card" if pocket else "report", listed(f".{f}" for f in formats)
        raise MalformedError(f"A {what}'s file name must end in {endings}.", field="output")
    if pocket:
        if given := [name for name, value in options.items() if value is not None]:
            problem = f"A pocket card takes no {given[0]}: that is for a PAR sheet."
            raise IllegalError(problem, field=given[0])
        return File(as_document(pocket_card.answer(odds), "wallet"), MEDIA_TYPES[format]), None
    sheet = ParSheet.read(odds, **options)
    if format == "xlsx":
        from cardpit.answers.workbook import as_xlsx  # only this format waits for XlsxWriter

        content = as_xlsx(answer(sheet, live=True))
    else:
        content = (as_document if format == "html" else as_csv)(answer(sheet))
    return File(content, MEDIA_TYPES[format]), sheet
