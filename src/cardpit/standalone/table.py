"""The first worker's Python: the store, and the routes that need no calculation.

It imports neither NumPy nor Alembic, so the first hand waits for neither.
"""

from collections.abc import Callable

from cardpit.standalone.hosting import STORE_URL, Host, Reply, in_browser_words, refused
from cardpit.store import notes
from cardpit.store.engines import engine_at, tables_in
from cardpit.store.errors import StoreError, explained
from cardpit.store.house import House
from cardpit.store.upgrade import is_current
from cardpit.web.routes import games, players, tables

_SLOW = (
    games.price_rules,
    games.check_printed_edges,
    players.export_as_json,
    players.export_as_csv,
)
ROUTES = [
    route
    for module in (tables, players, games)
    for route in module.router.routes
    if getattr(route, "endpoint", None) not in _SLOW
]


def needs_upgrade() -> bool:
    """Whether the store has an earlier format. One that cannot be read is for `Table` to refuse."""
    try:
        with engine_at(STORE_URL) as engine, explained(engine), engine.connect() as connection:
            return bool(tables_in(engine)) and not is_current(connection)
    except StoreError:
        return False


class Table:
    """A store that cannot be opened refuses every request, but can still give way to a backup."""

    def __init__(self, trouble: str | None = None) -> None:
        """`trouble` is why the store cannot be opened, if a failed upgrade has already shown it."""
        self._host: Host | None = None
        self._trouble = trouble or ""
        try:
            self._host = None if trouble else Host(House(STORE_URL), ROUTES)
        except StoreError as error:
            self._trouble = in_browser_words(error)

    async def answer(self, method: str, target: str, body: str) -> Reply | None:
        """None leaves the request to the calculator."""
        if self._host is None:
            return refused(500, self._trouble)
        if self._host.has_route(method, target):
            return await self._host.answer(method, target, body)
        return None

    def open_socket(
        self, target: str, on_text: Callable[[str], None], on_close: Callable[[int, str], None]
    ) -> Callable[[], None]:
        assert self._host
        return self._host.open_socket(target, on_text, on_close)

    def keep_notes(self, changed: str) -> None:
        """Save what the coach wrote in the calculator's copy of the store."""
        assert self._host
        notes.write_notes(self._host.house.store, changed)

    def let_go(self) -> None:
        """Close the store's file, so that it can be rewritten. The next request opens it again."""
        if self._host:
            self._host.house.store.close()
