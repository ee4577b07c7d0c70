"""Carrying the coach's notes, which are drills' progress and totals, from one store to another.

They are all that a calculation writes. So it can run on a copy of a store, while play goes on.
"""

import json

from sqlalchemy import Text, cast, delete, insert, select

from cardpit.store.database import Store
from cardpit.store.schema import drills, totals

_QUERIES = {
    drills: select(drills),
    totals: select(totals.c.player_id, cast(totals.c.totals, Text).label("totals")),
}


def read_notes(store: Store) -> str:
    """Every player's, as JSON."""
    with store.reading() as connection:
        return json.dumps(
            [[row._asdict() for row in connection.execute(query)] for query in _QUERIES.values()]
        )


def write_notes(store: Store, notes: str) -> None:
    """Put what `read_notes` gave in place of the store's own."""
    with store.writing() as connection:
        for table, rows in zip(_QUERIES, json.loads(notes), strict=True):
            connection.execute(delete(table))
            if rows:
                connection.execute(insert(table), rows)
