"""What every request passes first: Host and Origin checks, limits, and the security headers."""

from functools import lru_cache

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cardpit.web.bodies import read_body
from cardpit.web.limits import TooManyError
from cardpit.web.refusals import refusal_for
from cardpit.web.site import Site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # a table's link is its key
]


class Guards:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._answers_to = lru_cache(maxsize=16)(site.answers_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        # Pages are checked again on each visit, so that an upgrade never runs old scripts.
        cache = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", cache)]
            await send(message)

        app = self._app
        try:
            self._check(HTTPConnection(scope))
            if scope["type"] == "http":
                receive = await read_body(Request(scope, receive))
        except (HTTPException, TooManyError) as error:
            app = WebSocketClose() if scope["type"] == "websocket" else refusal_for(error)
        except ClientDisconnect:
            return None
        return await app(scope, receive, send_guarded)

    def _check(self, connection: HTTPConnection) -> None:
        self._site.limits.requests.take(connection)
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._answers_to(host):
            raise HTTPException(
                400, "This server does not answer to that name. Start it with --lan or --url"
            )
        if origin not in (None, f"http://{host}", f"https://{host}", self._site.public_url):
            raise HTTPException(403, "Requests from other sites are refused")
        if "\0" in connection["path"] or b"%00" in connection["query_string"]:
            raise HTTPException(422, "An address cannot hold a NUL character")
