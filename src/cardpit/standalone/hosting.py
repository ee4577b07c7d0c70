"""Running the API inside a web worker, which has one player, no threads and no network."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import anyio.to_thread
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.routing import BaseRoute, Match
from starlette.types import Message

from cardpit.core.text import capital
from cardpit.store.house import House
from cardpit.web.api import create_api
from cardpit.web.calculator import Pool
from cardpit.web.cookies import Cookies, SignIn
from cardpit.web.refusals import refusal
from cardpit.web.site import Site

STORE = Path("/store/cardpit.db")
"""In the worker's memory. `python.js` knows this path too."""
STORE_URL = f"sqlite:///{STORE}"
CLOSED = 1000  # a WebSocket's usual close code

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class _OnePlayer(Cookies):
    """Whoever holds the device is the store's own player, so there is no cookie to keep."""

    def __init__(self, house: House) -> None:
        super().__init__(house.players)
        self._sign_in = SignIn(house.players.owner())

    def sign_in(self, connection: HTTPConnection) -> SignIn:
        return self._sign_in

    def keep(self, connection: HTTPConnection, response: Response, token: str) -> None:
        pass


class Host:
    """Passes a page's requests and sockets to some of the API's routes."""

    def __init__(self, house: House, routes: Iterable[BaseRoute], pool: Pool | None = None) -> None:
        # Starlette hands every plain function to a thread, and Pyodide cannot start one.
        anyio.to_thread.run_sync = _run_here  # type: ignore[assignment]
        self.house, site = house, Site(house)
        site.cookies = _OnePlayer(house)
        self._app = create_api(site, pool)
        self._app.router.routes[:] = routes  # `include_router` would build each a second time

    def has_route(self, method: str, target: str) -> bool:
        scope = _scope("http", target) | {"method": method}
        return any(route.matches(scope)[0] is Match.FULL for route in self._app.routes)

    async def answer(self, method: str, target: str, body: str) -> Reply:
        incoming, sent = asyncio.Queue[Message](), list[Message]()
        incoming.put_nowait({"type": "http.request", "body": body.encode()})

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            await self._app(_scope("http", target) | {"method": method}, incoming.get, send)
        except Exception:  # it has been answered with a refusal, and is raised again for the log
            log.exception("A request failed.")
        start, *pieces = sent
        if pieces[-1].get("more_body"):
            return refused(500, "Some of your records cannot be read. Load a backup.")
        headers = [(name.decode(), value.decode()) for name, value in start["headers"]]
        return Reply(start["status"], headers, b"".join(piece["body"] for piece in pieces))

    def open_socket(
        self, target: str, on_text: Callable[[str], None], on_close: Callable[[int, str], None]
    ) -> Callable[[], None]:
        """Gives the function that closes it."""
        incoming = asyncio.Queue[Message]()
        incoming.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            if message["type"] == "websocket.send":
                on_text(message["text"])
            elif message["type"] == "websocket.close":
                on_close(message["code"], message.get("reason", ""))

        running = asyncio.ensure_future(self._app(_scope("websocket", target), incoming.get, send))

        def close() -> None:
            if not running.done():
                incoming.put_nowait({"type": "websocket.disconnect", "code": CLOSED})

        return close


def refused(status: int, words: str) -> Reply:
    return Reply(status, [("content-type", "application/json")], bytes(refusal(status, words).body))


def _scope(kind: str, target: str) -> dict[str, Any]:
    path, _, query = target.partition("?")
    return {
        "type": kind,
        "asgi": {"spec_version": "2.4"},
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(b"host", b"localhost"), (b"content-type", b"application/json")],
    }


async def _run_here(work: Callable[..., Any], *arguments: object, **_: object) -> Any:
    return work(*arguments)


def in_browser_words(error: Exception) -> str:
    """A message without the store's path, which means nothing to somebody with a phone."""
    return capital(str(error).replace(str(STORE), "what this browser has stored"))
