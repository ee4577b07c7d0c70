"""Where a database is, and the settings that make each kind durable and quick to refuse."""

import os
import re
import shutil
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from cardpit.core.text import printable
from cardpit.store.errors import (
    DAMAGED,
    FULL,
    LOCKED,
    REPLACED,
    StoreError,
    explained,
    name_of,
    trouble_of,
)

BUSY_SECONDS = 5
LEAST_FREE_BYTES = 1_000_000  # about what one shared commit can write
LEAST_SQLITE = (3, 35)  # the first with RETURNING
LOG_BYTES = 4_000_000  # a longer write-ahead log is copied into the file, and begun again

# libpq would wait for hours on a server that has vanished. The address may override these.
_CONNECTING = {
    "application_name": "cardpit",
    "client_encoding": "utf8",  # whatever the database's own
    "connect_timeout": str(BUSY_SECONDS),
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}


def data_folder() -> Path:
    home = os.environ.get("CARDPIT_HOME")
    return Path(home).expanduser() if home else user_data_path("cardpit", appauthor=False)


def open_engine(url: str | URL | None) -> Engine:
    """Nothing connects yet. `url` defaults to a SQLite file in the data folder."""
    address = _own_file() if url is None else _read_address(url)
    options: dict[str, Any] = {
        "hide_parameters": True,  # they hold secrets
        "pool_size": 10,
        "pool_timeout": BUSY_SECONDS,
        "pool_use_lifo": True,  # the connection used last has the warmest cache
    }
    if address.drivername == "sqlite":
        _check_sqlite_version()
        engine = create_engine(address, paramstyle="named", **options)
        event.listen(engine, "connect", _set_up_sqlite)
        return engine
    try:
        engine = create_engine(address, pool_pre_ping=True, **options)
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the psycopg library. Install Cardpit with its postgres extra, "
            'or run: pip install "psycopg[binary]"'
        ) from None
    except ArgumentError:
        raise StoreError("The database's address has a host or port that cannot be read.") from None
    event.listen(engine, "connect", _set_up_postgres)
    return engine


@contextmanager
def engine_at(url: str | URL | None) -> Iterator[Engine]:
    """An engine for one job. Unlike a `Store`, it neither makes nor migrates a database."""
    engine = open_engine(url)
    try:
        yield engine
    finally:
        engine.dispose()


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        found, needed = (".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, LEAST_SQLITE))
        raise StoreError(
            f"Keeping chips needs SQLite {needed} or newer, and this Python has {found}. "
            "Use a Python with a newer SQLite, or give --database a PostgreSQL address."
        )


def _own_file() -> URL:
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"Cannot make the data folder {printable(str(folder))}: {error.strerror}. "
            "Set CARDPIT_HOME to a folder that you can write to."
        ) from None
    return URL.create("sqlite", database=str(folder / "cardpit.db"))


def _read_address(url: str | URL) -> URL:
    try:
        address = url if isinstance(url, URL) else _with_several_hosts(url) or make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg", query={**_CONNECTING, **address.query})
    file = address.database
    if not file or file == ":memory:" or address != URL.create("sqlite", database=file):
        raise StoreError("A database is sqlite:///FILE or postgresql://USER@HOST/NAME.")
    return address.set(database=os.path.expanduser(file))  # noqa: PTH111  (it never raises)


def _with_several_hosts(url: str) -> URL | None:
    """libpq takes a list of hosts where SQLAlchemy takes one, but both take a list in the query.

    >>> dict(_with_several_hosts("postgresql://north@one:5433,[::1]/cardpit").query)
    {'host': 'one,::1', 'port': '5433,'}
    """
    found = re.fullmatch(r"(postgres[^:]*://(?:[^/]*@)?)([^/?@]*,[^/?@]*)([/?][^@]*)?", url)
    if found is None:
        return None
    each = [make_url(f"postgresql://{host}") for host in found[2].split(",")]
    hosts = ",".join(unquote(one.host or "") for one in each)
    ports = ",".join(str(one.port or "") for one in each)
    address = make_url(found[1] + (found[3] or ""))
    return address.update_query_dict(
        {"host": hosts} | ({"port": ports} if ports.strip(",") else {})
    )


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the store says BEGIN itself
    connection.executescript(
        f"""
        PRAGMA busy_timeout = {BUSY_SECONDS * 1000};
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;  -- on macOS, a plain fsync stops at the drive's cache
        PRAGMA foreign_keys = ON;
        PRAGMA wal_autocheckpoint = 0;  -- see SqliteFile._checkpoint
        PRAGMA journal_size_limit = {LOG_BYTES};
        """
    )


def _set_up_postgres(connection: Any, _record: object) -> None:
    connection.execute(
        f"""
        SET default_transaction_isolation = 'read committed';  -- a lock's waiter sees the new row
        SET lock_timeout = '{BUSY_SECONDS}s';
        SET idle_in_transaction_session_timeout = '30s';  -- a frozen server gives up its locks
        SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off';
        """
    )
    connection.commit()


def tables_in(engine: Engine) -> list[str]:
    """The names of a database's tables. Unlike opening a `Store`, it never makes a database."""
    if engine.name == "sqlite":
        check_not_emptied(engine)
        if not Path(str(engine.url.database)).exists():
            return []
    with explained(engine), engine.connect() as connection:
        return inspect(connection).get_table_names()


class SqliteFile:
    """What a SQLite file needs that a database server sees to by itself."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._name = engine, name_of(engine)
        self._path = Path(str(engine.url.database)).absolute()
        self._log = Path(f"{self._path.resolve()}-wal")
        self._turn = threading.Lock()
        self._inode: int | None = None
        # In a browser one worker has the file to itself, and stores it as one file with no log.
        self._needs_log = sys.platform != "emscripten"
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
            if _size(self._log) > LOG_BYTES:
                self._checkpoint()
            with self._engine.begin() as connection:
                if self._needs_log:
                    _start_logging(connection)
                    self._needs_log = False
                # A plain BEGIN that has read cannot wait for the write lock: it fails at once.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._turn.release()

    def _checkpoint(self) -> None:
        """Copy the log into the file, while holding the write lock so that nobody can commit.

        SQLite's own checkpoints run without that lock. Up to version 3.51.2, one that starts just
        as another process commits can lose that commit (https://sqlite.org/wal.html#walresetbug).
        """
        with self._engine.begin() as holder, self._engine.connect() as copier:
            holder.exec_driver_sql("BEGIN IMMEDIATE")
            copier.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()


def check_not_emptied(engine: Engine) -> None:
    """SQLite would take a file of one byte, or a log with no file, for a new database."""
    file = engine.url.database
    logged, size = _size(Path(f"{file}-wal")), _size(Path(f"{file}"))
    if size == 1 or (logged and not size):
        raise DAMAGED.error(name_of(engine))


def _start_logging(connection: Connection) -> None:
    """Switch to the write-ahead log, so that readers and the writer never wait for each other.

    Of two processes that switch together, SQLite refuses one without its usual wait.
    """
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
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
