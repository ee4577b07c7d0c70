"""Putting a backup in the store's place, with no shown secret and no revoked sign-in revived."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Engine

from cardpit.core.errors import MalformedError
from cardpit.core.text import quote
from cardpit.store.audit import verify_store
from cardpit.store.backup import back_up, flush, run_client, stamped
from cardpit.store.database import Store
from cardpit.store.engines import check_not_emptied, engine_at, tables_in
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
from cardpit.store.sign_ins import SignIns, carry_over, read_sign_ins
from cardpit.store.upgrade import is_current

_STARTS = {"sqlite": b"SQLite format 3\0", "postgresql": b"PGDMP"}
_SIDE_FILES = ("-wal", "-shm", "-journal")
_SETTING = re.compile(rb"^SET (\w+) = ", re.MULTILINE)
_PREAMBLE_BYTES = 4096


class Restored(NamedTuple):
    store: str
    rounds: int
    tables: int
    """The open tables, each of which has a new secret."""
    set_aside: str | None = None
    """Where the store that was there before is now."""
    sign_ins_carried: bool = False
    """Whether the store that it replaces could be asked who has been signed in and out since."""


def is_backup(file: Path) -> bool:
    """Whether it begins as a backup or a SQLite store does. A pipe is left unread."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(16).startswith(tuple(_STARTS.values()))


def obstacle_to_restoring(engine: Engine) -> str | None:
    """Why `restore` would refuse a backup of this store, if it would.

    A store of an older format is not checked, since that would migrate it.
    """
    try:
        with explained(engine), engine.connect() as connection:
            if not is_current(connection):
                return None
        with closing(Store(engine.url)) as store:
            return next(iter(verify_store(store).problems), None)
    except StoreError as error:
        return str(error)


def restore(engine: Engine, backup: Path, replacing: Engine | None = None) -> Restored:
    """The backup is only read. In SQLite, a refusal leaves the present store in its place.

    Sign-ins are carried over from `replacing`, or else from the store that is set aside.
    """
    where = quote(backup, 200)
    try:
        with backup.open("rb") as file:
            if not file.read(16).startswith(_STARTS[engine.name]):
                kind = "SQLite" if engine.name == "sqlite" else "PostgreSQL"
                raise MalformedError(f"{where} is not what `cardpit backup` saves from {kind}.")
        sign_ins = _sign_ins_at(replacing) if replacing else None
        if replacing and not sign_ins:
            raise StoreError(f"No Cardpit store is at {name_of(replacing)}. Nothing was restored.")
        into = _restore_sqlite if engine.name == "sqlite" else _restore_postgres
        return into(engine, backup, sign_ins)
    except OSError as error:
        raise StoreError(f"Cannot restore {where}: {error.strerror}.") from None


def _restore_sqlite(engine: Engine, backup: Path, sign_ins: SignIns | None) -> Restored:
    target = Path(str(engine.url.database)).resolve()
    if target.exists() and target.samefile(backup):
        raise MalformedError(f"{quote(backup, 200)} is the store itself. Name a backup of it.")
    if target.exists():  # now too, or somebody could be signed out after the sign-ins are read
        _refuse_if_in_use(engine, target)
    with tempfile.TemporaryDirectory(prefix=".cardpit-", dir=target.parent) as folder:
        copy, ready = Path(folder, "copy.db"), Path(folder, "ready.db")
        # SQLite never opens the backup itself, for it would fold the log into the file.
        for end in ("", "-wal", "-journal"):
            if (part := Path(f"{backup.resolve()}{end}")).exists():
                shutil.copyfile(part, f"{copy}{end}")
        with suppress(DamagedError):  # which is the commonest reason for a restore
            sign_ins = sign_ins or _sign_ins_at(engine)
        engine.dispose()
        with engine_at(URL.create("sqlite", database=str(copy))) as scratch:
            try:
                rounds, tables = _make_ready(scratch, sign_ins)
                back_up(scratch, ready)
            except StoreError as error:  # which should name the user's file, and not the copy
                words = str(error).replace(str(copy), quote(backup, 200))
                words = words.replace(DAMAGED.mend, "Try another backup.")
                raise StoreError(f"{words} Nothing was restored.") from None
        aside = _set_aside(engine, target)
        ready.rename(target)
    flush(target.parent)
    return Restored(name_of(engine), rounds, tables, aside, sign_ins is not None)


def _restore_postgres(engine: Engine, backup: Path, sign_ins: SignIns | None) -> Restored:
    if tables_in(engine):
        raise StoreError(
            f"{name_of(engine)} is not empty, and is left as it is. "
            "Make a new database with createdb, and give its address to --database."
        )
    with tempfile.TemporaryDirectory(prefix="cardpit-") as folder:
        script = Path(folder, "backup.sql")
        options = ("--no-owner", "--no-privileges", "--clean", "--if-exists", f"--file={script}")
        run_client(engine, "pg_restore", *options, str(backup.absolute()), connect=False)
        _drop_unknown_settings(engine, script)
        all_or_nothing = ("--single-transaction", "--set=ON_ERROR_STOP=1")
        run_client(engine, "psql", "--no-psqlrc", "--quiet", *all_or_nothing, f"--file={script}")
    return Restored(name_of(engine), *_make_ready(engine, sign_ins), None, sign_ins is not None)


def _drop_unknown_settings(engine: Engine, script: Path) -> None:
    """Comment out the opening settings that this server does not have.

    `pg_restore` writes those of its own version. From 17 they include `transaction_timeout`, which
    an older server refuses.
    """
    with explained(engine), engine.connect() as connection:
        known = set(connection.exec_driver_sql("SELECT name FROM pg_settings").scalars())
    with script.open("r+b") as file:
        for setting in _SETTING.finditer(file.read(_PREAMBLE_BYTES)):
            if setting[1].decode() not in known:
                file.seek(setting.start())
                file.write(b"--")


def _sign_ins_at(engine: Engine) -> SignIns | None:
    if "ledger" not in tables_in(engine):
        return None
    with explained(engine), engine.connect() as connection:
        return read_sign_ins(connection)


def _make_ready(engine: Engine, sign_ins: SignIns | None) -> tuple[int, int]:
    """Check a loaded backup and make it safe to play on. Gives its rounds and its open tables."""
    if "ledger" not in tables_in(engine):
        raise StoreError(f"There is no Cardpit store in {name_of(engine)}.")
    with House(engine.url) as house:
        verdict = verify_store(house.store)
        if verdict.mismatches:
            raise StoreError(f"The backup fails `cardpit verify`. {verdict.problems[0]}")
        with house.store.writing() as connection:
            carry_over(connection, sign_ins or SignIns(set(), set(), set(), set()))
        return verdict.rounds, house.call_off_rounds()


def _set_aside(engine: Engine, file: Path) -> str | None:
    """Move a SQLite store out of the way with its log, even if it is damaged."""
    present = [end for end in ("", *_SIDE_FILES) if Path(f"{file}{end}").exists()]
    if not present:
        return None
    _refuse_if_in_use(engine, file)
    name = stamped(f"{file.stem}-before-restore", "")
    aside, number = file.with_name(f"{name}.db"), 1
    while any(Path(f"{aside}{end}").exists() for end in ("", *_SIDE_FILES)):
        number += 1
        aside = file.with_name(f"{name}-{number}.db")
    for end in present:
        if (part := Path(f"{file}{end}")).exists():  # closing it may have removed its log
            part.rename(f"{aside}{end}")
    return str(aside)


def _refuse_if_in_use(engine: Engine, file: Path) -> None:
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
