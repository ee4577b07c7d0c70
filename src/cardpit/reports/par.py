"""The PAR sheet, as the bytes of a file."""

from importlib import import_module

from cardpit.analysis.odds import Odds
from cardpit.core.errors import MalformedError
from cardpit.core.text import listed, printable
from cardpit.reports.sheet import Sheet

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
LONGEST_TITLE = 200


def par_sheet(odds: Odds, kind: str = "html", title: str | None = None) -> bytes:
    """The PAR sheet for these odds. `kind` is `html`, `xlsx` or `csv`."""
    if kind not in MEDIA_TYPES:
        endings = listed(f".{known}" for known in MEDIA_TYPES)
        raise MalformedError(f"A report's file name must end in {endings}.", field="output")
    if title and len(title) > LONGEST_TITLE:
        raise MalformedError(f"A title has at most {LONGEST_TITLE} characters.", field="title")
    sheet = Sheet(odds, printable(title or f"{odds.game.title} PAR sheet"))
    # Each format loads its own libraries, and only when it is asked for.
    return bytes(import_module(f"{__package__}.as_{kind}").write(sheet))
