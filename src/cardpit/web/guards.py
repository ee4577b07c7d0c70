"""What every request passes first: the Host and Origin checks, and the security headers."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cardpit.web.refusals import refusal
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
        if problem := self._problem(Headers(scope=scope)):
            app = WebSocketClose() if scope["type"] == "websocket" else refusal(*problem)
        return await app(scope, receive, send_guarded)

    def _problem(self, headers: Headers) -> tuple[int, str] | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.answers_to(host):
            return 400, "This server does not answer to that name. Start it with --lan or --url."
        if origin not in (None, f"http://{host}", f"https://{host}", self._site.public_url):
            return 403, "Requests from other sites are refused."
        return None
