"""Telling which version a store is at, and bringing it up to date."""

from itertools import product
from pathlib import Path

from sqlalchemy import Connection, inspect

from cardpit.store.backup import back_up, stamped
from cardpit.store.errors import StoreError, name_of
from cardpit.store.schema import APPEND_ONLY, metadata

MIGRATIONS = Path(__file__).with_name("migrations")


def is_current(connection: Connection) -> bool:
    return _revision(connection) == _revisions()[-1]


def to_latest(connection: Connection) -> None:
    """Migrate inside the caller's write transaction, so that it happens whole or not at all."""
    engine = connection.engine
    if engine.name != "sqlite":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('cardpit'))")
    revision = _revision(connection)
    if revision == _revisions()[-1]:
        return  # another process got here first
    if engine.name == "sqlite":
        if revision is None:
            create(connection)
            return
        file = Path(str(engine.url.database))
        back_up(engine, file.with_name(stamped(f"{file.stem}-format-{revision}", ".db")))
    migrate(connection)


def create(connection: Connection) -> None:
    """Make in an empty SQLite file what the migrations would, without waiting for Alembic."""
    metadata.create_all(connection, checkfirst=False)
    for table, action in product(APPEND_ONLY, ("update", "delete")):
        connection.exec_driver_sql(
            f"CREATE TRIGGER {table}_no_{action} BEFORE {action} ON {table} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        )
    connection.exec_driver_sql(
        "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, "
        "CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))"
    )
    connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{_revisions()[-1]}')")


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _revisions() -> list[str]:
    """Read without Alembic, which takes longer to import than the rest of a start."""
    return sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def _revision(connection: Connection) -> str | None:
    """None for an empty database. One that this version cannot read is refused."""
    name, tables = name_of(connection.engine), inspect(connection).get_table_names()
    if not tables:
        return None
    query = "SELECT version_num FROM alembic_version"
    ours = {"alembic_version", "ledger"} <= set(tables)
    revision = connection.exec_driver_sql(query).scalar() if ours else None
    if revision is None:
        raise StoreError(f"{name} is not a Cardpit database, and is left as it is.")
    if revision not in _revisions():
        raise StoreError(
            f"{name} was written by a newer Cardpit, and is left as it is. "
            "Upgrade Cardpit to open it."
        )
    return str(revision)
