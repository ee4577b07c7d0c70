"""How one process learns that another has changed a table."""

import threading
import time
from typing import Any

from sqlalchemy import Connection, bindparam, func, literal_column, select

from cardpit.house.prepared import Prepared
from cardpit.house.store import Store
from cardpit.house.troubles import explained

CHANNEL = "cardpit_tables"

_NOTIFY = Prepared(select(func.pg_notify(literal_column(f"'{CHANNEL}'"), bindparam("notice"))))


def announce(connection: Connection, link: str, version: int) -> None:
    """PostgreSQL delivers this only if, and when, the transaction commits."""
    if connection.dialect.name != "sqlite":
        _NOTIFY.run(connection, {"notice": f"{link} {version}"})


class Listener:
    """After an error, close it and make another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._connection: Any = None
        self._in_use = threading.Lock()

    def wait(self, seconds: float) -> dict[str, int] | None:
        """The new version of each table heard of, or None if any table may have changed unheard.

        That is always so with SQLite, which has no notices, and on first listening to PostgreSQL,
        which keeps none for a listener that was away.
        """
        if self._store.sqlite:
            time.sleep(seconds)
            return None
        with self._in_use, explained(self._store.engine):
            if self._connection is None:
                self._listen()
                return None
            notices = self._connection.notifies(timeout=seconds, stop_after=1)
            words = [notice.payload.partition(" ") for notice in notices]
        return {link: int(version) for link, _, version in words}

    def close(self) -> None:
        with self._in_use:  # another thread may still be waiting
            if self._connection is not None:
                self._connection.close()

    def _listen(self) -> None:
        pooled = self._store.engine.raw_connection()
        self._connection = pooled.driver_connection
        pooled.detach()
        self._connection.autocommit = True  # notices arrive only between transactions
        self._connection.execute(f"LISTEN {CHANNEL}")
