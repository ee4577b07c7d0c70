"""What a SQLite file needs that a database server sees to by itself."""

import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from cardpit.house.engines import BUSY_SECONDS, name_of
from cardpit.house.troubles import DAMAGED, FULL, LOCKED, REPLACED, trouble_of

LEAST_FREE_BYTES = 1_000_000  # about what one shared commit can write


class SqliteFile:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._name = engine, name_of(engine)
        self._path = Path(str(engine.url.database)).absolute()
        self._turn = threading.Lock()
        self._inode: int | None = None
        self._logging = False
        check_not_emptied(engine)

    def check_in_place(self) -> None:
        """SQLite goes on writing to a file that has been deleted, where nobody would find it."""
        found = _stat(self._path)
        if self._inode is None:
            self._inode = found and found.st_ino
        elif not found or found.st_ino != self._inode:
            raise REPLACED.error(self._name)

    def check_room(self) -> None:
        if shutil.disk_usage(self._path.resolve().parent).free < LEAST_FREE_BYTES:
            raise FULL.error(self._name)

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        # SQLite makes a waiting writer sleep and try again. Threads queue here instead.
        if not self._turn.acquire(timeout=BUSY_SECONDS):
            raise LOCKED.error(self._name)
        try:
            self.check_in_place()
            with self._engine.begin() as connection:
                self._logging = self._logging or _start_logging(connection)
                # A plain BEGIN that has read cannot wait for the write lock: it fails at once.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._turn.release()


def check_not_emptied(engine: Engine) -> None:
    """SQLite would take a file of one byte, or a log with no file, for a new database."""
    file = engine.url.database
    logged, size = _size(Path(f"{file}-wal")), _size(Path(f"{file}"))
    if size == 1 or (logged and not size):
        raise DAMAGED.error(name_of(engine))


def _start_logging(connection: Connection) -> bool:
    """Switch to the write-ahead log, so that readers and the writer never wait for each other.

    Of two processes that switch together, SQLite refuses one without its usual wait.
    """
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return True
        except OperationalError as error:
            if trouble_of(error.orig) is not LOCKED or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def _size(path: Path) -> int:
    found = _stat(path)
    return found.st_size if found else 0
