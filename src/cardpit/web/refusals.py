"""Every refusal is one JSON shape, with a status that says whose fault it is."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from cardpit.core.errors import (
    CardpitError,
    ForbiddenError,
    NotFoundError,
    NotInstalledError,
    StaleError,
)
from cardpit.core.text import printable
from cardpit.games.nested_rules import PartError
from cardpit.store.errors import StoreError
from cardpit.store.players import SignInError
from cardpit.web.limits import TooManyError
from cardpit.web.page import render

_STATUSES: dict[type[Exception], int] = {
    SignInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    NotInstalledError: 404,
    StaleError: 409,
}

log = logging.getLogger(__name__)


class RefusedPart(BaseModel):
    path: list[str | int]
    """Such as `["side_bets", 0, "pays", 2]`: the third row of the first side bet."""
    cause: str
    """The message, without the names of the parts."""


class Refusal(BaseModel):
    error: str
    """The cause and the mend, fit to show to a player."""
    field: str | None
    """The input at fault, if one is."""
    part: RefusedPart | None = None
    """Given only where the fault lies inside a house rule that has parts."""
    choices: dict[str, str] = {}
    """Where a pasted table holds several schedules: each by its head, as the rule would take it."""


def refusal(
    status: int, error: str, field: str | None = None, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    body = Refusal(error=printable(error), field=field and printable(field[:100]))
    return JSONResponse(body.model_dump(exclude_unset=True), status, headers)


def refusal_for(error: Exception) -> JSONResponse:
    match error:
        case StoreError():
            log.warning("%s", error)  # it names the database, which is not a guest's business
            return refusal(503, error.for_guests)
        case TooManyError():
            return refusal(429, str(error), headers={"retry-after": str(error.seconds)})
        case PartError() if len(error.path) > 1 or error.choices:
            part = RefusedPart(path=[*error.path], cause=printable(error.cause))
            body = Refusal(error=printable(str(error)), field=error.field, part=part)
            body.choices = {printable(head): table for head, table in error.choices.items()}
            return JSONResponse(body.model_dump(exclude_defaults=True), 422)
        case CardpitError():
            return refusal(_STATUSES.get(type(error), 422), str(error), error.field)
        case RequestValidationError():
            return _invalid(error.errors()[0])
        case HTTPException():
            return refusal(error.status_code, f"{error.detail}.", headers=error.headers)
    return refusal(500, "The house has made a mistake. Its log says what.")


def handle_refusals(app: FastAPI) -> None:
    async def refuse(request: Request, error: Exception) -> Response:
        unknown = isinstance(error, HTTPException) and error.status_code == 404
        if unknown and "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(render(), 404)  # a person has typed an address: JSON is no answer
        return refusal_for(error)

    for kind in (CardpitError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, refuse)


def _invalid(problem: dict[str, Any]) -> JSONResponse:
    field, cause = str(problem["loc"][-1]), problem.get("ctx", {}).get("error")
    if isinstance(cause, CardpitError):
        return refusal(422, str(cause), field)
    where = ".".join(map(str, problem["loc"]))
    return refusal(422, f"{where[:100]}: {problem['msg'][:300]}.", field)
