"""The house: every change to a table is one transaction against the stored table."""

import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Self

from sqlalchemy import URL, Connection, bindparam, event, insert, select

from cardpit.core.errors import ForbiddenError, IllegalError, NotFoundError, NotInstalledError
from cardpit.core.text import slug
from cardpit.games.game import Game
from cardpit.games.registry import make_game
from cardpit.games.rule_fields import MOST_BET
from cardpit.store.attendance import Attendance, record_attendance
from cardpit.store.database import Store, attempt
from cardpit.store.errors import StoreError
from cardpit.store.history import History
from cardpit.store.ledger import changing_books, read_accounts
from cardpit.store.players import Players, check_signed_in
from cardpit.store.schema import tables
from cardpit.store.tables import (
    TableRow,
    claim_request,
    find_table,
    free_request,
    save_rounds,
    save_table,
)
from cardpit.table import seating
from cardpit.table.dealer import Dealer
from cardpit.table.moves import MOST_CLOCK, STANDARD_CLOCK, Move, NightPlan, Sit
from cardpit.table.nights import Night
from cardpit.table.seating import Player
from cardpit.table.state import Table
from cardpit.table.views import Snapshot

IDLE_SECONDS = 6 * 60 * 60
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels, and none that look alike
_CODE_LENGTH = 6
_LINKS_AT_ONCE = 500  # a statement takes only so many parameters

_DUE = select(tables.c.link).where(tables.c.deadline <= bindparam("now"))
_DUE_OR_CHALLENGED = select(tables.c.link).where(
    tables.c.deadline.is_not(None),
    (tables.c.deadline <= bindparam("now")) | ~tables.c.state.contains('"challenged":null'),
)
_VERSIONS = select(tables.c.link, tables.c.version).where(
    tables.c.link.in_(bindparam("links", expanding=True))
)

log = logging.getLogger("cardpit")


class Order(NamedTuple):
    """The arguments of `House.move`."""

    link: str
    player: Player
    move: Move
    request_id: str | None
    token: str = ""


class Receipt(NamedTuple):
    version: int
    """The table's version just after the move."""
    repeated: bool
    """The request had been made before, and did nothing this time."""
    snapshot: Snapshot


class House:
    """Any number of these, in any processes, may share one database.

    >>> from tempfile import TemporaryDirectory
    >>> from cardpit import ThreeCardPoker
    >>> from cardpit.table.moves import Bet
    >>> with TemporaryDirectory() as folder, House(f"sqlite:///{folder}/cardpit.db") as house:
    ...     player = house.players.named("North")
    ...     link = house.own_table(player, ThreeCardPoker()).link
    ...     receipt = house.move(link, player, Bet(round=1, bets={"ante": 10}))
    >>> [choice.name for choice in receipt.snapshot.view(player.id).you.choices]
    ['play', 'fold']
    """

    def __init__(
        self, url: str | URL | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.store = Store(url)
        self.players = Players(self.store)
        self.history = History(self.store)
        self.attendance = Attendance(self.store)
        self._clock = clock
        self._served: set[str] = set()
        """Tables whose secrets this house has made or renewed. See `_serve`."""
        # A database server that drops its connections may come back in an earlier state.
        event.listen(self.store.engine, "invalidate", lambda *_: self._served.clear())
        self._unreachable: set[str] = set()
        """Tables that the store would not change. Their players' moves were failing too."""
        self._gameless: set[str] = set()
        """Tables whose clocks cannot run, as their game is not installed."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.store.close()

    def call_off_rounds(self) -> int:
        """After a restore, return every stake in play and shuffle afresh. Gives how many tables."""
        with self.store.writing() as connection:
            links = connection.scalars(select(tables.c.link)).all()
            return sum(self._call_off_round(connection, link) for link in links)

    def _call_off_round(self, connection: Connection, link: str) -> bool:
        row = find_table(connection, link, lock=True)
        if row.table().phase == "closed":
            return False
        with self._changing(connection, row) as (dealer, _):
            dealer.void_round()
        return True

    def own_table(
        self, player: Player, game: Game, opening: Callable[[], None] | None = None
    ) -> Snapshot:
        """The player's private table for a game, the same in terminal and browser.

        `game`'s rules, and `opening`, which may refuse, are used only if it has to be opened.
        """
        home = f"{player.id}:{game.name}"
        with self.store.writing() as connection:
            read_accounts(connection, [player.account], lock=True)  # so that two tabs open one
            link = connection.scalar(select(tables.c.link).where(tables.c.home == home))
            if link is None:
                if opening:
                    opening()
                table = _new_table(player, game, STANDARD_CLOCK, shared=False)
                return self._open(connection, table, player, Sit(), home=home)
        return self.look(link)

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
            table.night = _new_night(game, night)
        with self.store.writing() as connection:
            return self._open(connection, table, player, sit, code=_unused_code(connection))

    def another_night(self, link: str, player: Player) -> str:
        """The link of the one night that follows this, with the same company and settings."""
        with self.store.writing() as connection:
            row = find_table(connection, link, lock=True)
            with self._changing(connection, row, player) as (ended, after):
                after.check_viewer(player.id)
                old, night = ended.table, ended.table.night
                if night is None or old.phase != "closed":
                    raise IllegalError("Another night can follow only a games night that is over.")
                if night.next is None:
                    took_part = player.id == old.opener or night.entrant_of(player.id)
                    if not took_part or player.id in old.removed:
                        raise ForbiddenError("Only the opener or a player can start another night.")
                    game = make_game(old.game_name, old.next_rules or old.rules)
                    table = _new_table(player, game, old.clock, shared=True)
                    # A stored night may have limits from before they had to fit its stack.
                    stack = max(night.stack, game.least_round)
                    table.night = Night(stack=stack, rebuys=night.rebuys, rounds=night.rounds)
                    new = _insert(connection, table, code=_unused_code(connection))
                    with self._changing(connection, new) as (dealer, _):
                        seating.seat_again(dealer, old, old.standings(after.accounts))
                    night.next = new.link
        return night.next

    def link_for_code(self, code: str) -> str:
        with self.store.reading() as connection:
            link = connection.scalar(
                select(tables.c.link).where(tables.c.code == slug(code).upper())
            )
        if link is None:
            raise NotFoundError("No open table has that code.", field="code")
        return str(link)

    def look(self, link: str) -> Snapshot:
        """The table as it stands. A house's first look at it renews its secret."""
        with self.store.reading() as connection:
            snapshot = self._snapshot(connection, find_table(connection, link))
        if link not in self._served and snapshot.table.phase != "closed":
            with self.store.writing() as connection:
                snapshot = self._snapshot(connection, self._serve(connection, link))
            self._served.add(link)
        return snapshot

    def versions(self, links: Collection[str]) -> dict[str, int]:
        """Cheap to ask often: it tells which tables another process has changed."""
        every, found = list(links), dict[str, int]()
        with self.store.reading() as connection:
            for start in range(0, len(every), _LINKS_AT_ONCE):
                some = every[start : start + _LINKS_AT_ONCE]
                found.update(connection.execute(_VERSIONS, {"links": some}).all())
        return found

    def move(
        self, link: str, player: Player, move: Move, request_id: str | None = None, token: str = ""
    ) -> Receipt:
        """Make a move durably. One `request_id` acts once, however often it is sent.

        A browser's move comes with its `token`, and is refused if that has been signed out.
        """
        with self.store.writing() as connection:
            receipt = self._move(connection, Order(link, player, move, request_id, token))
        self._served.add(link)
        return receipt

    def move_together(self, orders: Iterable[Order]) -> list[Receipt | Exception]:
        """Make moves in order, with one commit. Each is whole, or gives its error and is undone.

        It is for SQLite. PostgreSQL would lock the tables in no fixed order, and could deadlock.
        """
        with self.store.writing() as connection:
            made = [attempt(connection, partial(self._move, connection, each)) for each in orders]
        self._served.update(each.snapshot.link for each in made if isinstance(each, Receipt))
        return made

    def run_clocks(self) -> list[Snapshot]:
        """Act for every table whose clock has run out, and close those left idle.

        A table that fails is logged and left for the next call, so that it stops no other's clock.
        """
        with self.store.reading() as connection:
            due = connection.scalars(_DUE, {"now": self._clock()}).all()
        return self._tend(due, restart=False)

    def restart_clocks(self) -> list[Snapshot]:
        """Call after any time in which no move could be taken, so that it counts against nobody."""
        with self.store.reading() as connection:
            soon = {"now": self._clock() + MOST_CLOCK}
            running = connection.scalars(_DUE_OR_CHALLENGED, soon).all()
        return self._tend(running, restart=True)

    def _tend(self, links: Iterable[str], *, restart: bool) -> list[Snapshot]:
        changed = []
        for link in (link for link in links if link not in self._gameless):
            try:
                changed.append(self._run_clock(link, restart or link in self._unreachable))
                self._unreachable.discard(link)
            except NotInstalledError as error:
                self._gameless.add(link)
                log.warning("A table's round must wait. %s", error)
            except Exception as error:
                self._unreachable.add(link)
                log.error("A clock failed. %s", error, exc_info=not isinstance(error, StoreError))
        return [after for after in changed if after]

    def _serve(self, connection: Connection, link: str) -> TableRow:
        """Lock a table, and renew its secret if this house has not served it before.

        The store may be a copy that was put back, and nothing in it could tell us so. Any secret
        that we find may therefore have been shown. Once the transaction has committed, the caller
        adds the link to `_served`.
        """
        row = find_table(connection, link, lock=True)
        if link in self._served or row.table().phase == "closed":
            return row
        with self._changing(connection, row) as (dealer, _):
            dealer.renew_secret()
        return find_table(connection, link)

    def _move(self, connection: Connection, order: Order) -> Receipt:
        link, player, move, request_id, token = order
        check_signed_in(connection, token)
        row = self._serve(connection, link)
        if request_id and (earlier := claim_request(connection, row, player.id, request_id, move)):
            return Receipt(earlier, True, self._snapshot(connection, row))
        with self._changing(connection, row, player) as (dealer, after):
            after.check_viewer(player.id)
            make_game(dealer.table.game_name, dealer.table.rules)  # it may have been uninstalled
            watching = player.id not in dealer.table.players
            seating.apply(dealer, player, move)
            if watching and dealer.table == row.table():  # anybody can send these, without end
                after.version = row.version
        if request_id and after.version == row.version:
            free_request(connection, player.id, request_id)
        return Receipt(after.version, False, after)

    def _run_clock(self, link: str, restart: bool) -> Snapshot | None:
        with self.store.writing() as connection:
            row = find_table(connection, link, lock=True)
            if row.deadline is None or (row.deadline > self._clock() and not restart):
                return None  # another process, or a move, got here first
            with self._changing(connection, row) as (dealer, after):
                if restart:
                    dealer.restart_clocks()
                elif dealer.table.due is None:
                    dealer.table.tell(
                        "closed", "The table closed itself, after hours with no move."
                    )
                    dealer.close()
                elif dealer.table.due == dealer.table.deadline:  # and not only a claim's
                    dealer.clock_runs_out()
        return after

    def _open(
        self, connection: Connection, table: Table, player: Player, sit: Sit | None, **names: str
    ) -> Snapshot:
        row = _insert(connection, table, **names)
        self._served.add(row.link)
        with self._changing(connection, row, player) as (dealer, after):
            seating.check_affordable(dealer, player, table.game)
            if sit:
                seating.apply(dealer, player, sit)
        return after

    def _snapshot(self, connection: Connection, row: TableRow) -> Snapshot:
        table = row.table()
        accounts = read_accounts(connection, table.accounts)
        return Snapshot(row.id, row.link, row.code, row.version, table, accounts, self._clock())

    @contextmanager
    def _changing(
        self, connection: Connection, row: TableRow, player: Player | None = None
    ) -> Iterator[tuple[Dealer, Snapshot]]:
        """Lend out a locked table's dealer, then save all that it did.

        If the borrower puts the snapshot's version back, nothing was done and nothing is saved.
        """
        now, table = self._clock(), row.table()
        known = table.players if row.version else set()
        accounts = table.accounts | ({player.account} if player else set())
        with changing_books(connection, now, row.id, accounts) as books:
            dealer, version = Dealer(table, row.id, books, now), row.version + 1
            after = Snapshot(row.id, row.link, row.code, version, table, books.accounts, now)
            yield dealer, after
            if after.version == row.version:
                return
            dealer.carry_on()
        save_rounds(connection, dealer)
        if table.shared and (newcomers := table.players - known):
            record_attendance(connection, row.id, newcomers, night=table.night is not None)
        if table.phase == "closed":
            after.code = None
        timed = table.shared and table.phase != "closed"
        save_table(connection, after, (table.due or now + IDLE_SECONDS) if timed else None)


def _new_table(player: Player, game: Game, clock: int, *, shared: bool) -> Table:
    return Table(
        game_name=game.name, rules=game.rules, shared=shared, opener=player.id, clock=clock
    )


def _new_night(game: Game, plan: NightPlan) -> Night:
    if not game.least_round <= plan.stack <= MOST_BET:
        raise IllegalError(
            f"The stack must be from {game.least_round}, the least round, to {MOST_BET}.",
            field="stack",
        )
    return Night(stack=plan.stack, rebuys=plan.rebuys, rounds=plan.rounds)


def _insert(connection: Connection, table: Table, **names: str) -> TableRow:
    link, state = secrets.token_urlsafe(16), table.model_dump_json()
    connection.execute(insert(tables).values(link=link, version=0, state=state, **names))
    return find_table(connection, link)


def _unused_code(connection: Connection) -> str:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if connection.scalar(select(tables.c.id).where(tables.c.code == code)) is None:
            return code
