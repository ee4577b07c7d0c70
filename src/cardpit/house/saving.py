"""The rows that a move reads and writes, apart from its chips: table, request id and rounds."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from cardpit.core.errors import IllegalError
from cardpit.house.dealer import Dealer
from cardpit.house.errors import NotFoundError
from cardpit.house.moves import Move
from cardpit.house.notices import announce
from cardpit.house.prepared import Prepared
from cardpit.house.schema import moves, plays, reveals, rounds, tables
from cardpit.house.snapshot import Snapshot
from cardpit.house.table import Table
from cardpit.house.troubles import read_stored


class TableRow(NamedTuple):
    id: int
    link: str
    code: str | None
    version: int
    deadline: float | None
    state: str | bytes

    def table(self) -> Table:
        return read_stored(Table, self.state, f"table {self.id}")


_BY_LINK = select(*tables.c[TableRow._fields]).where(tables.c.link == bindparam("link"))
_READ, _LOCK = Prepared(_BY_LINK), Prepared(_BY_LINK.with_for_update(key_share=True))
_UPDATE = update(tables).where(tables.c.id == bindparam("table"))
_SAVE = Prepared(_UPDATE, "version", "deadline", "state")
_CLAIM = {
    name: Prepared(claim.returning(moves.c.version), *moves.c.keys())
    for name, claim in [
        ("sqlite", sqlite.insert(moves).on_conflict_do_nothing()),
        ("postgresql", postgresql.insert(moves).on_conflict_do_nothing()),
    ]
}
_SAVE_ROUND = Prepared(insert(rounds).returning(rounds.c.id), "table_id", "number", "record")
_SAVE_PLAY = Prepared(insert(plays), *plays.c.keys())


def find_table(connection: Connection, link: str, *, lock: bool = False) -> TableRow:
    query = _LOCK if lock else _READ
    rows = query.run(connection, {"link": link}) if link.isprintable() else ()
    if not rows:
        raise NotFoundError("There is no such table.")
    return TableRow(*rows[0])


def claim_request(
    connection: Connection, table: TableRow, player: int, request: str, move: Move
) -> int | None:
    """Take a request id for this move. If the move was made before, give the version that it made.

    The insert comes first, so that a twin at another table waits for it and does not collide.
    """
    # Without its defaults, a move reads the same after a release has added a field to it.
    fields = move.model_dump(exclude_defaults=True)
    in_order = {k: dict(sorted(v.items())) if type(v) is dict else v for k, v in fields.items()}
    digest = _digest(table, move, in_order)
    row = {
        "player_id": player,
        "request_id": request,
        "digest": digest,
        "version": table.version + 1,
    }
    if _CLAIM[connection.dialect.name].run(connection, row):
        return None
    earlier = connection.execute(
        select(moves).filter_by(player_id=player, request_id=request)
    ).one()
    if earlier.digest not in (digest, _digest(table, move, fields)):  # some are stored unsorted
        raise IllegalError("That id was used for a different move. Make a new one.")
    return int(earlier.version)


def _digest(table: TableRow, move: Move, fields: dict[str, object]) -> str:
    return hashlib.sha256(f"{table.link} {move.type} {fields!a}".encode()).hexdigest()[:32]


def save_table(connection: Connection, after: Snapshot, deadline: float | None) -> None:
    row = {"table": after.id, "version": after.version, "deadline": deadline}
    _SAVE.run(connection, row | {"state": after.table.model_dump_json()})
    if after.table.phase == "closed":  # its names are free for another
        connection.execute(_UPDATE, {"table": after.id, "code": None, "home": None})
    announce(connection, after.link, after.version)


def save_rounds(connection: Connection, dealer: Dealer) -> None:
    for record, seats in dealer.finished:
        row = {"table_id": record.table, "number": record.round, "record": record.model_dump_json()}
        ((round_id,),) = _SAVE_ROUND.run(connection, row)
        for place, (seat, paid) in enumerate(zip(seats, record.seats, strict=True)):
            play = {"round_id": round_id, "seat": place, "net": paid.net.hundredths}
            _SAVE_PLAY.run(
                connection, play | {"player_id": seat.player, "account_id": seat.account}
            )
    for shoe in dealer.revealed:
        connection.execute(insert(reveals).values(commitment=shoe.commitment, secret=shoe.secret))
