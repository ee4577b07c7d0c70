"""What is kept for the coach: progress in drills, and totals over rounds. No chips move here."""

from collections.abc import Callable
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple
from zlib import crc32

from pydantic import TypeAdapter
from pydantic_core import from_json
from sqlalchemy import Connection, delete, func, insert, select

from cardpit.analysis.progress import progress
from cardpit.coach.drills import Progress
from cardpit.coach.stats import Stats, stats_of
from cardpit.coach.totals import RoundToGrade, RulesAndBets, Totals
from cardpit.core.version import VERSION
from cardpit.store.database import Store
from cardpit.store.errors import DAMAGED, StoreError, read_stored
from cardpit.store.house import House
from cardpit.store.schema import drills, players, plays, rounds, totals
from cardpit.table.records import cards_of
from cardpit.table.seating import Player

SAVE_EVERY = 2000
_TOTALS = TypeAdapter(Totals)


class SavedProgress(NamedTuple):
    """A player's progress in each drill."""

    store: Store
    player: Player

    def read(self, drill: str) -> Progress:
        with self.store.reading() as connection:
            return self._read(connection, drill)

    def change(self, drill: str, change: Callable[[Progress], None]) -> Progress:
        """It is one transaction, so that two windows lose nothing."""
        key = {"player_id": self.player.id, "drill": drill}
        with self.store.writing() as connection:
            _lock(connection, self.player)
            change(kept := self._read(connection, drill))
            connection.execute(delete(drills).filter_by(**key))
            connection.execute(insert(drills).values(**key, progress=kept.model_dump_json()))
        return kept

    def _read(self, connection: Connection, drill: str) -> Progress:
        query = select(drills.c.progress).filter_by(player_id=self.player.id, drill=drill)
        return read_stored(Progress, connection.scalar(query) or "{}", "a drill's progress")


def player_stats(house: House, player: Player) -> Stats:
    """Grade the rounds since the saved totals. Saving as it goes, it can be cut short safely."""
    store = house.store
    so_far, every = _saved_totals(store, player), _count_rounds(store, player)
    while page := _page_after(store, player, so_far.last):
        try:
            so_far.add(page)
        except Exception:
            # Reading the page's records in full says so if the cause is a damaged one.
            house.history.latest(player, len(page), before=page[-1].id + 1)
            raise
        if len(page) < SAVE_EVERY:
            break
        _save_totals(store, player, _TOTALS.dump_json(so_far).decode())
        progress("Grading your rounds", so_far.rounds_read / max(every, 1))
    worst_first = sorted(so_far.costliest, reverse=True)
    return stats_of(player.name, so_far, (house.history.one(player, id) for _, id in worst_first))


def _lock(connection: Connection, player: Player) -> None:
    """The player's row is the lock, since the row to change may not exist yet."""
    connection.execute(select(players.c.id).filter_by(id=player.id).with_for_update(key_share=True))


def _save_totals(store: Store, player: Player, text: str) -> None:
    # A database that is read-only or full can still be read.
    with suppress(StoreError), store.writing() as connection:
        _lock(connection, player)
        connection.execute(delete(totals).filter_by(player_id=player.id))
        connection.execute(insert(totals).values(player_id=player.id, totals=_sealed(text)))


def _sealed(text: str) -> str:
    """With a checksum, so that damaged totals are counted afresh and never shown."""
    return f"{crc32(text.encode())} {text}"


def _saved_totals(store: Store, player: Player) -> Totals:
    with store.reading() as connection:
        text = connection.scalar(select(totals.c.totals).filter_by(player_id=player.id))
    with suppress(ValueError):
        text = text.decode() if isinstance(text, bytes) else text or ""
        body = text.partition(" ")[2]
        kept = _TOTALS.validate_json(body if text == _sealed(body) else "{}")
        # Where two tables commit at once, a round can appear behind one already counted.
        whole = kept.rounds_read == _count_rounds(store, player, kept.last)
        if kept.version == VERSION and whole and kept.fits_the_installed_games:
            return kept
    return Totals()


def _count_rounds(store: Store, player: Player, through: int | None = None) -> int:
    query = select(func.count()).select_from(plays).where(plays.c.player_id == player.id)
    with store.reading() as connection:
        return connection.execute(
            query if through is None else query.where(plays.c.round_id <= through)
        ).scalar_one()


def _page_after(store: Store, player: Player, after: int) -> list[RoundToGrade]:
    """Oldest first, and as many as are graded between one save and the next."""
    query = (
        select(rounds.c.id, plays.c.seat, plays.c.net, rounds.c.record)
        .join_from(plays, rounds)
        .where(plays.c.player_id == player.id, plays.c.round_id > after)
        .order_by(plays.c.round_id)
        .limit(SAVE_EVERY)
    )
    with store.reading() as connection:
        rows = connection.execute(query).all()
    try:
        return [*starmap(_to_grade, rows)]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise DAMAGED.error("a round's record") from None


def _to_grade(id: int, place: int, net: int, text: str | bytes) -> RoundToGrade:
    record = from_json(text)
    seat = record["seats"].pop(place)
    return RoundToGrade(
        id,
        RulesAndBets(record["game"], tuple(record["rules"].items()), tuple(seat["bets"].items())),
        bytes(iter(record["shoe"]["gone"])),  # without `iter`, a number would pass for zeros
        cards_of(seat["hand"]),
        None if seat["house_chose"] else seat["choice"],
        seat["extra"],
        seat["spare"],
        net,
        record["night"],
        [other["bets"] for other in record["seats"]],
        record["dealer"],
        {name: meter["at_deal"] for name, meter in record.get("meters", {}).items()},
    )
