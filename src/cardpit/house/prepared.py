"""The few statements that every move runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection


class Prepared:
    """A Core statement, compiled once for each kind of database and run on the driver's cursor.

    `Connection.execute` spends several times as long on such a statement as SQLite does. Here
    nothing is converted: values are plain numbers and strings, and rows are tuples.
    """

    def __init__(self, statement: ClauseElement, *columns: str) -> None:
        """`columns` are those that an INSERT or an UPDATE sets."""
        self._statement, self._columns = statement, list(columns)
        self._texts: dict[str, str] = {}

    def run(self, connection: Connection, values: Mapping[str, object]) -> Sequence[Any]:
        dialect = connection.dialect
        if dialect.name not in self._texts:
            compiled = self._statement.compile(dialect=dialect, column_keys=self._columns)
            self._texts[dialect.name] = str(compiled)
        cursor = connection.connection.cursor()
        try:
            cursor.execute(self._texts[dialect.name], values)
            return cursor.fetchall() if cursor.description else ()
        finally:
            cursor.close()  # one that failed half read would hold its connection to an old snapshot
