"""Telling watchers that a table has changed. Nothing here is lost if the server stops."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from cardpit.core.errors import CardpitError
from cardpit.store.errors import DamagedError, StoreError
from cardpit.store.house import House
from cardpit.store.players import SignInError
from cardpit.store.tables import Listener
from cardpit.table.views import Snapshot

TICK_SECONDS = 0.25
OUTAGE_SECONDS = 4
"""A longer gap between two ticks means that the machine slept, or the store was out of reach."""

log = logging.getLogger(__name__)


class Watcher:
    """Keeps only the newest snapshot, so a slow reader delays nobody and piles up nothing."""

    def __init__(self, television: bool = False) -> None:
        self.version = -1
        self.token = ""
        """What signed its viewer in, if anything did."""
        self._ended: CardpitError | None = None
        self._television = television
        self.changed = asyncio.Event()
        self._unsent: Snapshot | None = None

    def offer(self, snapshot: Snapshot) -> None:
        if snapshot.version > self.version:
            self.version, self._unsent = snapshot.version, snapshot
            self.changed.set()

    def end(self, why: CardpitError) -> None:
        """Have `message` raise this, which closes the socket."""
        self._ended = why
        self.changed.set()

    def message(self, viewer: int | None) -> str:
        """The viewer's newest view if it has not been sent, and otherwise a heartbeat."""
        if self._ended:
            raise self._ended
        snapshot, self._unsent = self._unsent, None
        self.changed.clear()
        return snapshot.view(viewer, self._television).model_dump_json() if snapshot else "{}"


class Broadcaster:
    def __init__(self, house: House) -> None:
        self._house = house
        self._watchers: dict[str, set[Watcher]] = {}

    @contextmanager
    def watching(self, link: str, television: bool = False) -> Iterator[Watcher]:
        watcher, watchers = Watcher(television), self._watchers.setdefault(link, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[link]

    def publish(self, snapshot: Snapshot) -> None:
        """Call on the event loop, after the snapshot's transaction has committed."""
        for watcher in self._watchers.get(snapshot.link, ()):
            watcher.offer(snapshot)

    async def drop_signed_out(self) -> None:
        """End the watching of every browser that has been signed out, by any process."""
        known = [each for table in self._watchers.values() for each in table if each.token]
        if tokens := {watcher.token for watcher in known}:
            signed_out = await asyncio.to_thread(self._house.players.signed_out, tokens)
            for watcher in known:
                if watcher.token in signed_out:
                    watcher.end(SignInError("This browser was signed out from another device."))

    async def _catch_up(self, links: Iterable[str]) -> None:
        """Publish whatever the store has for these tables that their watchers have not."""
        if seen := {link: self._oldest(link) for link in links if link in self._watchers}:
            newer, gone_back = await asyncio.to_thread(self._compare, seen)
            for snapshot in newer:
                self.publish(snapshot)
            for link in gone_back:  # a client starts afresh only on a new socket
                for watcher in self._watchers.get(link, ()):
                    watcher.end(StoreError("The database has gone back to an earlier state."))

    async def run(self) -> None:
        """Run the tables' clocks, and notice what other processes have written."""
        await asyncio.gather(self._run_clocks(), self._follow_others())

    async def _run_clocks(self) -> None:
        ticked = 0.0  # by the wall clock, since a monotonic one stops while a laptop sleeps
        while True:
            try:
                if time.time() - ticked > OUTAGE_SECONDS:
                    changed = await asyncio.to_thread(self._house.restart_clocks)
                    ticked = time.time()
                else:
                    started = time.time()
                    changed = await asyncio.to_thread(self._house.run_clocks)
                    ticked = started
                for snapshot in changed:
                    self.publish(snapshot)
                await self.drop_signed_out()
            except Exception as error:
                _report(error)
            await asyncio.sleep(TICK_SECONDS)

    async def _follow_others(self) -> None:
        while True:
            try:
                with closing(Listener(self._house.store)) as listener:
                    while True:
                        heard = await asyncio.to_thread(listener.wait, TICK_SECONDS)
                        await self._catch_up(
                            self._watchers if heard is None else self._behind(heard)
                        )
            except Exception as error:
                _report(error)
            await asyncio.sleep(TICK_SECONDS)

    def _behind(self, heard: dict[str, int]) -> list[str]:
        return [
            link for link in heard if link in self._watchers and heard[link] > self._oldest(link)
        ]

    def _oldest(self, link: str) -> int:
        return min(watcher.version for watcher in self._watchers[link])

    def _compare(self, seen: dict[str, int]) -> tuple[list[Snapshot], list[str]]:
        """The tables that are newer than was seen, and the links of any that are older."""
        snapshots, versions = [], self._house.versions(seen)
        for link, version in versions.items():
            if version > seen[link]:
                try:
                    snapshots.append(self._house.look(link))
                except DamagedError as error:  # which must not keep the other tables waiting
                    _report(error)
        return snapshots, [link for link, version in versions.items() if version < seen[link]]


def _report(error: Exception) -> None:
    log.warning("%s", error, exc_info=None if isinstance(error, StoreError) else error)
