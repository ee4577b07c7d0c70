"""A well-formed move goes straight to its route, which spares it an eighth of its cost.

Anything else goes through FastAPI, which describes the route and words the refusals of bad bodies.
"""

from pydantic_core import from_json
from starlette.requests import Request
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from cardpit.core.errors import CardpitError
from cardpit.web.bodies import again
from cardpit.web.refusals import refusal_for
from cardpit.web.routes import moves

_PATH = compile_path(moves.PATH)[0]
_JSON = (b"content-type", b"application/json")


class Shortcut:
    """It stands behind the `Guards`, which have checked the body and put it in one message."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not (path and _JSON in scope["headers"]):
            return await self._app(scope, receive, send)
        body = (await receive())["body"]
        try:
            asked = moves.MoveRequest.model_validate(from_json(body))
        except ValueError:
            asked = None
        if asked is None:
            return await self._app(scope, again(body, receive), send)
        try:
            reply = await moves.move(Request(scope), path["table"], asked)
        except CardpitError as error:
            reply = refusal_for(error)
        return await reply(scope, receive, send)
