"""Where a database is, and the settings that make each kind durable and quick to refuse."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from cardpit.core.text import printable
from cardpit.house.errors import StoreError

BUSY_SECONDS = 5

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


def open_engine(url: str | None) -> Engine:
    """Nothing connects yet. `url` defaults to a SQLite file in the data folder."""
    address = _own_file() if url is None else _read_address(url)
    options: dict[str, Any] = {
        "hide_parameters": True,  # they hold secrets
        "pool_size": 10,
        "pool_timeout": BUSY_SECONDS,
        "pool_use_lifo": True,  # the connection used last has the warmest cache
    }
    if address.drivername == "sqlite":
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


def name_of(engine: Engine) -> str:
    """What to call a database in a message. A password may be in the address or in its query."""
    address = engine.url.set(drivername="postgresql", query={})
    return printable(str(address.database if engine.name == "sqlite" else address))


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


def _read_address(url: str) -> URL:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg", query={**_CONNECTING, **address.query})
    file = address.database
    if not file or file == ":memory:" or address != URL.create("sqlite", database=file):
        raise StoreError("A database is sqlite:///FILE or postgresql://USER@HOST/NAME.")
    return address.set(database=os.path.expanduser(file))  # noqa: PTH111  (it never raises)


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the store says BEGIN itself
    connection.executescript(
        f"""
        PRAGMA busy_timeout = {BUSY_SECONDS * 1000};
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;  -- on macOS, a plain fsync stops at the drive's cache
        PRAGMA foreign_keys = ON;
        PRAGMA journal_size_limit = 16000000;  -- the log grows while a long read is open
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
