"""Looking for a store without making one, as opening a `Store` would."""

from pathlib import Path

from sqlalchemy import Engine, inspect

from cardpit.house.sqlite_file import check_not_emptied
from cardpit.house.troubles import explained


def tables_in(engine: Engine) -> list[str]:
    """The names of a database's tables. A SQLite file that does not exist has none."""
    if engine.name == "sqlite":
        check_not_emptied(engine)
        if not Path(str(engine.url.database)).exists():
            return []
    with explained(engine), engine.connect() as connection:
        return inspect(connection).get_table_names()
