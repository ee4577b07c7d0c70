"""Telling watchers that a table has changed. It holds no truth: the store does."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cardpit.house.errors import StoreError
from cardpit.house.house import House
from cardpit.house.snapshot import Snapshot

TICK_SECONDS = 0.25

log = logging.getLogger("cardpit")


class Watcher:
    """Keeps only the newest snapshot, so a slow reader delays nobody and piles up nothing."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.changed = asyncio.Event()


class Hub:
    def __init__(self, house: House) -> None:
        self._house = house
        self._watchers: dict[str, set[Watcher]] = {}

    @contextmanager
    def watching(self, snapshot: Snapshot) -> Iterator[Watcher]:
        watcher, watchers = Watcher(snapshot), self._watchers.setdefault(snapshot.link, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[snapshot.link]

    def publish(self, snapshot: Snapshot) -> None:
        """Call on the event loop, after the snapshot's transaction has committed."""
        for watcher in self._watchers.get(snapshot.link, ()):
            if snapshot.version > watcher.snapshot.version:
                watcher.snapshot = snapshot
                watcher.changed.set()

    async def run(self) -> None:
        """Run the tables' clocks, and notice what other processes have written."""
        while True:
            oldest = {
                link: min(watcher.snapshot.version for watcher in watchers)
                for link, watchers in self._watchers.items()
            }
            try:
                for snapshot in await asyncio.to_thread(self._tick, oldest):
                    self.publish(snapshot)
            except StoreError as error:
                log.warning("%s", error)
                await asyncio.sleep(1)
            await asyncio.sleep(TICK_SECONDS)

    def _tick(self, seen: dict[str, int]) -> list[Snapshot]:
        self._house.run_clocks()
        versions = self._house.versions(seen) if seen else {}
        return [
            self._house.look(link) for link, version in versions.items() if version > seen[link]
        ]
