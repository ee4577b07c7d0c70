"""Which tables a player has been at, so that they can find their hands and their nights again."""

from collections.abc import Collection, Iterator
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, Select, select
from sqlalchemy.dialects import postgresql, sqlite

from cardpit.core.chips import NOTHING, Chips
from cardpit.games.registry import game_title, games
from cardpit.store.database import Store
from cardpit.store.errors import DAMAGED
from cardpit.store.ledger import read_accounts
from cardpit.store.schema import attendance, drills, plays, rounds, tables
from cardpit.store.tables import TableRow
from cardpit.table.nights import Standing
from cardpit.table.seating import Player
from cardpit.table.state import Table

_TABLES = select(*tables.c[TableRow._fields]).order_by(tables.c.id.desc())


class OpenTable(BaseModel):
    id: str
    title: str
    """The game's."""
    code: str | None
    """None for the player's own table."""
    night: bool
    staked: Chips
    """What the player has on its felt, in a round that is not finished."""


class FinishedNight(BaseModel):
    id: str
    number: int
    """For the next page, give the last night's as `before`."""
    title: str
    """The game's."""
    time: str
    """When its last round ended."""
    rounds: int
    standings: list[Standing]
    your_stack: int | None


def record_attendance(
    connection: Connection, table_id: int, players: Collection[int], *, night: bool
) -> None:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    rows = [{"player_id": player, "table_id": table_id, "night": night} for player in players]
    connection.execute(dialect.insert(attendance).on_conflict_do_nothing(), rows)


class Attendance:
    """
    >>> from tempfile import TemporaryDirectory
    >>> from cardpit import ThreeCardPoker
    >>> from cardpit.store.house import House
    >>> from cardpit.table.moves import Bet
    >>> with TemporaryDirectory() as folder, House(f"sqlite:///{folder}/cardpit.db") as house:
    ...     player = house.players.named("North")
    ...     link = house.own_table(player, ThreeCardPoker()).link
    ...     _ = house.move(link, player, Bet(round=1, bets={"ante": 10}))
    ...     [(each.title, str(each.staked)) for each in house.attendance.open_tables(player)]
    [('Three Card Poker', '10')]
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def has_anything(self, player: Player) -> bool:
        """False for a guest who has only looked, and has no bet, round, seat or drill to lose."""
        with self._store.reading() as connection:
            staked = read_accounts(connection, [player.account])[player.account].staked
            return bool(staked) or any(
                connection.execute(select(kept).filter_by(player_id=player.id).limit(1)).first()
                for kept in (plays, attendance, drills)
            )

    def open_tables(self, player: Player) -> list[OpenTable]:
        """The player's own tables that have a hand unfinished, then their open shared ones."""
        homes = [f"{player.id}:{name}" for name in games()]
        own = _TABLES.where(tables.c.home.in_(homes))
        shared = _attended(player).where(tables.c.code.is_not(None))
        found = []
        with self._store.reading() as connection:
            for row, table in (*_read(connection, own), *_read(connection, shared)):
                seat = table.seat_of(player.id)
                staked = seat.play.staked if seat else NOTHING
                if staked or (table.shared and player.id not in table.removed):
                    found.append(
                        OpenTable(
                            id=row.link,
                            title=game_title(table.game_name),
                            code=row.code,
                            night=table.night is not None,
                            staked=staked,
                        )
                    )
        return found

    def nights(self, player: Player, count: int, before: int) -> list[FinishedNight]:
        """Newest first. A night in which no round was played has no standings, and is left out."""
        ended = _attended(player).where(attendance.c.night, tables.c.code.is_(None))
        played = select(rounds.c.id).where(rounds.c.table_id == tables.c.id).exists()
        query = ended.where(played, tables.c.id < before).limit(count)
        with self._store.reading() as connection:
            return [_night(connection, *each, player) for each in _read(connection, query)]


def _attended(player: Player) -> Select[*tuple[Any, ...]]:
    return _TABLES.join_from(attendance, tables).where(attendance.c.player_id == player.id)


def _read(
    connection: Connection, query: Select[*tuple[Any, ...]]
) -> Iterator[tuple[TableRow, Table]]:
    for values in connection.execute(query).all():
        row = TableRow(*values)
        yield row, row.table()


def _night(connection: Connection, row: TableRow, table: Table, player: Player) -> FinishedNight:
    if table.night is None or table.last is None:
        raise DAMAGED.error(f"table {row.id}")
    own = table.night.entrant_of(player.id)
    return FinishedNight(
        id=row.link,
        number=row.id,
        title=game_title(table.game_name),
        time=table.last.time,
        rounds=table.last.round,
        standings=table.standings(read_accounts(connection, table.accounts)),
        your_stack=own.account if own else None,
    )
