"""A copy of the whole store as it was at one moment, taken while play goes on."""

import errno
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from cardpit.core.text import printable, quote
from cardpit.store.engines import tables_in
from cardpit.store.errors import StoreError, explained, name_of

# The store is only read, so these are the fault of the copy's disk.
_WRITE_ERRORS = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_IOERR_WRITE: errno.EIO}


def stamped(name: str, suffix: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}{suffix}"


def back_up(engine: Engine, target: Path) -> None:
    """The copy gets its name only once it is whole and on disk, and never takes another's."""
    if "ledger" not in tables_in(engine):
        raise StoreError(f"There is nothing to copy: no Cardpit store is at {name_of(engine)}.")
    where = quote(target, 200)
    try:
        if target.exists():
            raise StoreError(f"{where} already exists, and is left as it is. Name another file.")
        with tempfile.TemporaryDirectory(prefix=".cardpit-", dir=target.parent) as folder:
            partial = Path(folder, "copy")
            partial.touch(mode=0o600)  # it holds the secrets of shoes that are still in play
            (_copy_sqlite if engine.name == "sqlite" else _dump_postgres)(engine, partial)
            flush(partial)
            partial.rename(target)
        flush(target.parent)
    except OSError as error:
        raise StoreError(f"Cannot save a copy as {where}: {error.strerror}.") from None


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, would survive a power cut."""
    if path.is_dir():
        with suppress(OSError):  # Windows cannot open a folder, and some disks cannot flush one
            _flush(os.open(path, os.O_RDONLY))
    else:
        _flush(os.open(path, os.O_RDWR))


def _flush(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where that stops at the drive's cache
            import fcntl

            with suppress(OSError):  # a network drive has no such command
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _copy_sqlite(engine: Engine, file: Path) -> None:
    with explained(engine), engine.connect() as connection:
        try:
            # As bytes, since a folder's name need not be UTF-8.
            name = {"file": os.fsencode(file)}
            connection.exec_driver_sql("VACUUM INTO CAST(:file AS TEXT)", name)
        except DBAPIError as error:
            if cause := _WRITE_ERRORS.get(getattr(error.orig, "sqlite_errorcode", 0)):
                raise OSError(cause, os.strerror(cause)) from None
            raise


def _dump_postgres(engine: Engine, file: Path) -> None:
    run_client(engine, "pg_dump", "--format=custom", f"--file={file}")


def run_client(engine: Engine, program: str, *arguments: str, connect: bool = True) -> None:
    """Run one of PostgreSQL's own programs, connected just as the engine would be."""
    from psycopg.conninfo import make_conninfo

    _, given = engine.dialect.create_connect_args(engine.url)
    settings = {name: value for name, value in given.items() if name != "context"}
    # Anybody on the machine can read a command's arguments, so the password goes beside them.
    password = settings.pop("password", None)
    address = ["--no-password", f"--dbname={make_conninfo(**settings)}"] if connect else []
    try:
        run = subprocess.run(
            [program, *address, *arguments],
            env=os.environ | ({"PGPASSWORD": str(password)} if password else {}),
            capture_output=True,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise StoreError(f"This needs {program}. Install PostgreSQL's client tools.") from None
    if run.returncode:
        cause = printable(run.stderr.partition("\n")[0])
        raise StoreError(f"Cannot copy {name_of(engine)}. {cause}")
