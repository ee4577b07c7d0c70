"""The database: where it is, its transactions, and bringing its schema up to date."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from cardpit.core.text import printable
from cardpit.house.errors import StoreError

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 10


def data_folder() -> Path:
    home = os.environ.get("CARDPIT_HOME")
    return Path(home).expanduser() if home else user_data_path("cardpit", appauthor=False)


class Store:
    """A database at the latest schema. `url` defaults to a SQLite file in the data folder."""

    def __init__(self, url: str | None = None) -> None:
        address = _address(url)
        self.sqlite = address.get_backend_name() == "sqlite"
        self.name = printable(str(address.database if self.sqlite else address))
        self.engine = create_engine(address, hide_parameters=True)  # they hold secrets
        # SQLite makes a waiting writer sleep and try again. Threads queue here instead.
        self._turn: AbstractContextManager[Any] = threading.Lock() if self.sqlite else nullcontext()
        if self.sqlite:
            event.listen(self.engine, "connect", _set_up_sqlite)
        self._migrate()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is durable once the block ends, and undone if the block raises."""
        with self._turn, self._connect() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction that sees the database as it was at one moment."""
        with self._connect() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            cause = printable(str(error.orig).partition("\n")[0])
            raise StoreError(f"The database {self.name} cannot be used: {cause}.") from error

    def _migrate(self) -> None:
        with self.reading() as connection:
            if self._is_current(connection):
                return
        from alembic import command
        from alembic.config import Config

        if self.sqlite:
            with self._connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        with self.writing() as connection:
            if not self.sqlite:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('cardpit'))")
            if not self._is_current(connection):  # another process may have got here first
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
                command.upgrade(config, "head")

    def _is_current(self, connection: Connection) -> bool:
        """Read without Alembic, which takes longer to import than the rest of a start."""
        names = inspect(connection).get_table_names()
        if "alembic_version" not in names:
            if names:
                raise StoreError(f"{self.name} is not a Cardpit database, and is left as it is.")
            return False
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        known = sorted(file.name[:4] for file in MIGRATIONS.glob("versions/*.py"))
        if revision not in known:
            raise StoreError(
                f"{self.name} was written by a newer Cardpit, and is left as it is. "
                "Upgrade Cardpit to open it."
            )
        return bool(revision == known[-1])


def _address(url: str | None) -> URL:
    if url is None:
        folder = data_folder()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"Cannot make the data folder {printable(str(folder))}: {error.strerror}. "
                "Set CARDPIT_HOME to a folder that you can write to."
            ) from None
        return URL.create("sqlite", database=str(folder / "cardpit.db"))
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.drivername != "sqlite":
        raise StoreError("A database is sqlite:///FILE or postgresql://USER@HOST/NAME.")
    return address


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the store says BEGIN itself
    connection.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
