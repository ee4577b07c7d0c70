"""Putting a backup in the store's place, so that no secret which it holds is dealt from again."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Engine

from cardpit.core.errors import MalformedError
from cardpit.core.text import quote
from cardpit.store.audit import verify_store
from cardpit.store.backup import back_up, flush, run_client, stamped
from cardpit.store.engines import check_not_emptied, open_engine, tables_in
from cardpit.store.errors import (
    DAMAGED,
    LOCKED,
    DamagedError,
    StoreError,
    explained,
    name_of,
    trouble_of,
)
from cardpit.store.house import House

_STARTS = {"sqlite": b"SQLite format 3\0", "postgresql": b"PGDMP"}
_SIDE_FILES = ("-wal", "-shm", "-journal")


class Restored(NamedTuple):
    store: str
    rounds: int
    tables: int
    """The open tables, each of which has a new secret."""
    set_aside: str | None = None
    """Where the store that was there before is now."""


def is_backup(file: Path) -> bool:
    """Whether it begins as a backup or a SQLite store does. A pipe is left unread."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(16).startswith(tuple(_STARTS.values()))


def restore(engine: Engine, backup: Path) -> Restored:
    """The backup is only read. In SQLite, a refusal leaves the present store in its place."""
    where = quote(backup, 200)
    try:
        with backup.open("rb") as file:
            if not file.read(16).startswith(_STARTS[engine.name]):
                kind = "SQLite" if engine.name == "sqlite" else "PostgreSQL"
                raise MalformedError(f"{where} is not what `cardpit backup` saves from {kind}.")
        return (_restore_sqlite if engine.name == "sqlite" else _restore_postgres)(engine, backup)
    except OSError as error:
        raise StoreError(f"Cannot restore {where}: {error.strerror}.") from None


def _restore_sqlite(engine: Engine, backup: Path) -> Restored:
    target = Path(str(engine.url.database)).resolve()
    if target.exists() and target.samefile(backup):
        raise MalformedError(f"{quote(backup, 200)} is the store itself. Name a backup of it.")
    with tempfile.TemporaryDirectory(prefix=".cardpit-", dir=target.parent) as folder:
        copy = Path(folder, "copy.db")
        with _opened(backup) as source:
            back_up(source, copy)
        try:
            rounds, tables = _check_and_retire(_address(copy))
        except StoreError as error:  # which should name the user's file, and not the copy
            words = str(error).replace(str(copy), quote(backup, 200))
            raise StoreError(f"{words} Nothing was restored.") from None
        flush(copy)
        aside = _set_aside(engine, target)
        copy.rename(target)
    flush(target.parent)
    return Restored(name_of(engine), rounds, tables, aside)


def _restore_postgres(engine: Engine, backup: Path) -> Restored:
    if tables_in(engine):
        raise StoreError(
            f"{name_of(engine)} is not empty, and is left as it is. "
            "Make a new database with createdb, and give its address to --database."
        )
    options = ("--no-owner", "--no-privileges", "--single-transaction", "--clean", "--if-exists")
    run_client(engine, "pg_restore", *options, str(backup.absolute()))
    return Restored(name_of(engine), *_check_and_retire(engine.url))


def _check_and_retire(address: URL) -> tuple[int, int]:
    """Gives the numbers of rounds and of open tables."""
    with House(address) as house:
        verdict = verify_store(house.store)
        if verdict.mismatches:
            raise StoreError(f"The backup fails `cardpit verify`. {verdict.problems[0]}")
        return verdict.rounds, house.call_off_rounds()


def _set_aside(engine: Engine, file: Path) -> str | None:
    """Move a SQLite store out of the way with its log, even if it is damaged."""
    present = [end for end in ("", *_SIDE_FILES) if Path(f"{file}{end}").exists()]
    if not present:
        return None
    _mark_if_unused(engine, file)
    name = stamped(f"{file.stem}-before-restore", "")
    aside, number = file.with_name(f"{name}.db"), 1
    while any(Path(f"{aside}{end}").exists() for end in ("", *_SIDE_FILES)):
        number += 1
        aside = file.with_name(f"{name}-{number}.db")
    for end in present:
        if (part := Path(f"{file}{end}")).exists():  # closing it may have removed its log
            part.rename(f"{aside}{end}")
    return str(aside)


def _mark_if_unused(engine: Engine, file: Path) -> None:
    """It may share secrets with the backup, and retiring a running shoe reveals its secret."""
    try:
        check_not_emptied(engine)
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            # Unlike a write lock, this one is refused while anybody has the file open.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except DamagedError:
        return
    except sqlite3.Error as error:
        if trouble_of(error) is LOCKED:
            raise StoreError(
                f"{name_of(engine)} is in use. Stop every Cardpit, and try again."
            ) from None
        if trouble_of(error) is not DAMAGED:
            with explained(engine):
                raise


def _address(file: Path) -> URL:
    return URL.create("sqlite", database=str(file.absolute()))


@contextmanager
def _opened(file: Path) -> Iterator[Engine]:
    engine = open_engine(_address(file))
    try:
        yield engine
    finally:
        engine.dispose()
