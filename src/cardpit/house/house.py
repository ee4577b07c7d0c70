"""The house: every change to a table is one transaction against the stored table."""

import hashlib
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from cardpit.core.errors import IllegalError
from cardpit.core.text import slug
from cardpit.games.game import Game
from cardpit.games.house_rules import MOST_BET
from cardpit.house import schema, seating
from cardpit.house.books import Books, read_accounts
from cardpit.house.dealer import Dealer
from cardpit.house.errors import NotFoundError
from cardpit.house.history import History
from cardpit.house.moves import STANDARD_CLOCK, Move, NightPlan, Sit
from cardpit.house.players import Player, Players
from cardpit.house.schema import moves, tables
from cardpit.house.snapshot import Snapshot
from cardpit.house.store import Store
from cardpit.house.table import Night, Table

IDLE_SECONDS = 6 * 60 * 60
CHANNEL = "cardpit_tables"
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels, and none that look alike
_CODE_LENGTH = 6

_BY_LINK = select(tables).where(tables.c.link == bindparam("link"))
_LOCK_BY_LINK = _BY_LINK.with_for_update(key_share=True)
_SAVE_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_EARLIER_MOVE = select(moves.c.digest, moves.c.version).where(
    moves.c.player_id == bindparam("player"), moves.c.request_id == bindparam("request")
)
_SAVE_MOVE = insert(moves)
_SAVE_ROUND = insert(schema.rounds).returning(schema.rounds.c.id)
_SAVE_PLAYS = insert(schema.plays)


class Receipt(NamedTuple):
    version: int
    """The table's version just after the move."""
    repeated: bool
    """The request had been made before, and did nothing this time."""
    snapshot: Snapshot


class House:
    """Any number of these, in any processes, may share one database."""

    def __init__(self, url: str | None = None, clock: Callable[[], float] = time.time) -> None:
        self.store = Store(url)
        self.players = Players(self.store)
        self.history = History(self.store)
        self._clock = clock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.store.close()

    def own_table(self, player: Player, game: Game) -> Snapshot:
        """The player's private table for a game, the same in terminal and browser.

        `game`'s rules are used only if the table has to be opened.
        """
        home = f"{player.id}:{game.name}"
        with self.store.writing() as connection:
            read_accounts(connection, [player.account], lock=True)  # so that two tabs open one
            row = connection.execute(select(tables).where(tables.c.home == home)).first()
            if row:
                return self._snapshot(connection, row)
            table = _new_table(player, game, STANDARD_CLOCK, shared=False)
            return self._open(connection, table, player, Sit(), home=home)

    def open_table(
        self,
        player: Player,
        game: Game,
        clock: int = STANDARD_CLOCK,
        night: NightPlan | None = None,
        sit: Sit | None = None,
    ) -> Snapshot:
        """Open a table for friends. Without `sit`, the opener only watches."""
        table = _new_table(player, game, clock, shared=True)
        if night:
            if not game.least_round <= night.stack <= MOST_BET:
                raise IllegalError(
                    f"The stack must be from {game.least_round}, the least round, to {MOST_BET}.",
                    field="stack",
                )
            table.night = Night(**vars(night))
        with self.store.writing() as connection:
            return self._open(connection, table, player, sit, code=_unused_code(connection))

    def link_for_code(self, code: str) -> str:
        with self.store.reading() as connection:
            link = connection.scalar(
                select(tables.c.link).where(tables.c.code == slug(code).upper())
            )
        if link is None:
            raise NotFoundError("No open table has that code.", field="code")
        return str(link)

    def look(self, link: str) -> Snapshot:
        with self.store.reading() as connection:
            return self._snapshot(connection, _find(connection, link, lock=False))

    def versions(self, links: Collection[str]) -> dict[str, int]:
        """Cheap to ask often: it tells which tables another process has changed."""
        query = select(tables.c.link, tables.c.version).where(tables.c.link.in_(links))
        with self.store.reading() as connection:
            return dict(connection.execute(query).all())

    def move(self, link: str, player: Player, move: Move, request_id: str | None = None) -> Receipt:
        """Make a move durably. One `request_id` acts once, however often it is sent."""
        digest = hashlib.sha256(f"{link} {move!r}".encode(errors="replace")).hexdigest()[:32]
        key = {"player": player.id, "request": request_id}
        with self.store.writing() as connection:
            row = _find(connection, link, lock=True)
            if request_id and (earlier := connection.execute(_EARLIER_MOVE, key).first()):
                if earlier.digest != digest:
                    raise IllegalError("That id was used for a different move. Make a new one.")
                return Receipt(earlier.version, True, self._snapshot(connection, row))
            with self._changing(connection, row, player) as (dealer, after):
                after.check_viewer(player.id)
                seating.apply(dealer, player, move)
            if request_id:
                made = {"player_id": player.id, "request_id": request_id, "digest": digest}
                connection.execute(_SAVE_MOVE, made | {"version": after.version})
        return Receipt(after.version, False, after)

    def run_clocks(self) -> list[Snapshot]:
        """Act for every table whose clock has run out, and close those left idle."""
        with self.store.reading() as connection:
            due = connection.scalars(
                select(tables.c.link).where(tables.c.deadline <= self._clock())
            ).all()
        changed = []
        for link in due:
            with self.store.writing() as connection:
                row = _find(connection, link, lock=True)
                if row.deadline is None or row.deadline > self._clock():
                    continue  # another process, or a move, got here first
                with self._changing(connection, row) as (dealer, after):
                    if dealer.table.deadline is None:
                        dealer.close()
                    else:
                        dealer.clock_runs_out()
            changed.append(after)
        return changed

    def _open(
        self, connection: Connection, table: Table, player: Player, sit: Sit | None, **names: str
    ) -> Snapshot:
        values = {"link": secrets.token_urlsafe(16), "version": 0, "state": table.model_dump_json()}
        row = connection.execute(insert(tables).values(**values, **names).returning(tables)).one()
        with self._changing(connection, row, player) as (dealer, after):
            if sit:
                seating.apply(dealer, player, sit)
        return after

    def _snapshot(self, connection: Connection, row: Row[Any]) -> Snapshot:
        table = Table.model_validate_json(row.state)
        accounts = read_accounts(connection, table.accounts)
        return Snapshot(row.id, row.link, row.code, row.version, table, accounts, self._clock())

    @contextmanager
    def _changing(
        self, connection: Connection, row: Row[Any], player: Player | None = None
    ) -> Iterator[tuple[Dealer, Snapshot]]:
        """Lend out a locked table's dealer, then save all that it did."""
        now, table = self._clock(), Table.model_validate_json(row.state)
        books = Books(
            connection, now, row.id, table.accounts | ({player.account} if player else set())
        )
        dealer = Dealer(table, row.id, books, now)
        after = Snapshot(row.id, row.link, row.code, row.version + 1, table, books.accounts, now)
        yield dealer, after
        dealer.carry_on()
        books.save()
        _save_rounds(connection, dealer, row.id)
        values = {"table": row.id, "version": after.version, "state": table.model_dump_json()}
        if table.phase == "closed":
            after.code = None
            values |= {"deadline": None, "code": None, "home": None}
        elif table.shared:
            values["deadline"] = table.deadline or now + IDLE_SECONDS
        connection.execute(_SAVE_TABLE, values)
        if not self.store.sqlite:  # delivered only if the transaction commits
            connection.execute(select(func.pg_notify(CHANNEL, f"{row.link} {after.version}")))


def _new_table(player: Player, game: Game, clock: int, *, shared: bool) -> Table:
    return Table(
        game_name=game.name, rules=game.rules, shared=shared, opener=player.id, clock=clock
    )


def _find(connection: Connection, link: str, *, lock: bool) -> Row[Any]:
    query = _LOCK_BY_LINK if lock else _BY_LINK
    row = connection.execute(query, {"link": link}).first() if link.isprintable() else None
    if row is None:
        raise NotFoundError("There is no such table.")
    return row


def _unused_code(connection: Connection) -> str:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if connection.scalar(select(tables.c.id).where(tables.c.code == code)) is None:
            return code


def _save_rounds(connection: Connection, dealer: Dealer, table: int) -> None:
    for record, seats in dealer.finished:
        row = {"table_id": table, "number": record.round, "record": record.model_dump_json()}
        round_id = connection.execute(_SAVE_ROUND, row).scalar_one()
        plays = [
            {
                "round_id": round_id,
                "seat": place,
                "player_id": seat.player,
                "account_id": seat.account,
                "net": record.seats[place].net.hundredths,
            }
            for place, seat in enumerate(seats)
        ]
        connection.execute(_SAVE_PLAYS, plays)
    for shoe in dealer.revealed:
        reveal = insert(schema.reveals).values(commitment=shoe.commitment, secret=shoe.secret)
        connection.execute(reveal)
