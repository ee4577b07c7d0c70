"""Reading a PAR sheet as its readers do."""

import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from cardpit import report


def written(subject, format, **options):
    with TemporaryDirectory() as folder:
        report(subject, file := Path(folder, f"par.{format}"), **options)
        return file.read_bytes()


def rows_of(subject, **options):
    return list(csv.reader(io.StringIO(written(subject, "csv", **options).decode("utf-8-sig"))))


def table_under(title, rows):
    """A table of the CSV, as a dict of headings and entries for each row's label."""
    headings, *rest = rows[rows.index([title]) + 1 :]
    body = rest[: next(n for n, row in enumerate(rest) if len(row) < 2)]
    return {row[0]: dict(zip(headings, row, strict=True)) for row in body}
