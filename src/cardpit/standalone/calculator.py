"""The second worker's Python: whatever may take long, done on a copy of the store.

Before each job, the worker puts the store's present contents at `STORE`.
"""

import pkgutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from cardpit.core.errors import CardpitError
from cardpit.core.text import counted, quote
from cardpit.standalone.hosting import STORE, STORE_URL, Host, Reply, in_browser_words
from cardpit.store import notes
from cardpit.store.backup import back_up, stamped
from cardpit.store.engines import engine_at
from cardpit.store.house import House
from cardpit.store.restore import is_backup, obstacle_to_restoring, restore
from cardpit.store.tables import find_table
from cardpit.table.views import Snapshot
from cardpit.web import routes

T = TypeVar("T")

_NOT_CALCULATED = ("devices", "health", "pages", "tables")


class _CopiedHouse(House):
    def look(self, link: str) -> Snapshot:
        """A copy deals no cards, so it must leave the shoe as the table has it."""
        with self.store.reading() as connection:
            return self._snapshot(connection, find_table(connection, link))


class _ThisWorker:
    """The pool. The table is in another worker, so nothing here has to make way for it."""

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return work(*arguments)

    def in_house(self, house: House, work: Callable[..., T]) -> Callable[..., T]:
        return partial(work, house)


class CalculatingApp:
    def __init__(self) -> None:
        names = {module.name for module in pkgutil.iter_modules(routes.__path__)}
        wanted = sorted(names.difference(_NOT_CALCULATED))
        routers = [import_module(f"{routes.__name__}.{name}").router for name in wanted]
        every_route = [route for router in routers for route in router.routes]
        self._host = Host(_CopiedHouse(STORE_URL), every_route, _ThisWorker())

    async def answer(self, method: str, target: str, body: str) -> tuple[Reply, str | None]:
        """The reply, and the coach's notes if it changed them."""
        store = self._host.house.store
        before = notes.read_notes(store)
        reply = await self._host.answer(method, target, body)
        after = notes.read_notes(store)
        return reply, None if after == before else after

    def let_go(self) -> None:
        """Close the store's file, so that it can be rewritten. The next request opens it again."""
        self._host.house.store.close()


class Outcome(NamedTuple):
    """What came of a job on the whole store."""

    words: str = ""
    """What to tell the player."""
    file: bytes | None = None
    """None if the job was refused."""
    name: str = ""


def upgraded() -> Outcome:
    """The store, migrated to the latest format."""
    try:
        with House(STORE_URL):
            pass
    except CardpitError as error:
        return Outcome(in_browser_words(error))
    return Outcome(file=STORE.read_bytes())


def backup() -> Outcome:
    """What `cardpit backup` saves, and a warning if it fails the same check."""
    name = stamped("cardpit", ".db")
    with TemporaryDirectory() as folder, engine_at(STORE_URL) as engine:
        try:
            back_up(engine, Path(folder, name))
        except CardpitError as error:
            return Outcome(in_browser_words(error))
        words = f"Saved {name}."
        if problem := obstacle_to_restoring(engine):
            words += f" It cannot be loaded, so keep your earlier backups too. {problem}"
        return Outcome(words, Path(folder, name).read_bytes(), name)


def restored(file: str, name: str) -> Outcome:
    """The store that `cardpit restore` makes of a backup, which the player knows by this name."""
    if not is_backup(Path(file)):
        return Outcome(f"{quote(name, 200)} is not a Cardpit backup. Nothing was restored.")
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/cardpit.db"
        try:
            with engine_at(url) as engine:
                restore(engine, Path(file))
        except CardpitError as error:
            return Outcome(str(error).replace(file, name))
        with House(url) as house:
            player = house.players.owner()
            rounds = counted(house.history.count(player), "round")
            chips = house.players.chips(player).balance
        words = f"{name} has passed its checks. It holds {rounds} and {chips} chips."
        return Outcome(words, Path(folder, "cardpit.db").read_bytes())
