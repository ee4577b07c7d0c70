"""A request's body is read and checked whole before any route sees it."""

import re

from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

MOST_BODY = 64 * 1024

_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")  # PostgreSQL cannot hold one as text


async def read_body(request: Request) -> Receive:
    """Gives what the application should receive from, since the body can be read only once."""
    too_large = HTTPException(413, f"A request's body is at most {MOST_BODY // 1024} kB")
    if int(request.headers.get("content-length", 0)) > MOST_BODY:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MOST_BODY:
            raise too_large
    if body:
        _check_json(body)
    return again(bytes(body), request.receive)


def again(body: bytes, then: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await then()

    return receive


def _check_json(body: bytearray) -> None:
    """Python's own reader lets in NaN, half a surrogate pair, and nesting as deep as its stack."""
    try:
        from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "it is nested too deeply")
        raise HTTPException(422, f"The body cannot be read as JSON: {cause}") from None
    if _NUL.search(body):
        raise HTTPException(422, "Text cannot hold a NUL character")
