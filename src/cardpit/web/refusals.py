"""Every refusal is one JSON shape, with a status that says whose fault it is."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from cardpit.core.errors import CardpitError
from cardpit.core.text import printable
from cardpit.house.errors import ForbiddenError, NotFoundError, StaleError, StoreError
from cardpit.web.hub import log
from cardpit.web.site import SignInError

_STATUSES = {SignInError: 401, ForbiddenError: 403, NotFoundError: 404, StaleError: 409}


class Refusal(BaseModel):
    error: str
    """The cause and the mend, fit to show to a player."""
    field: str | None
    """The input at fault, if one is."""


def refusal(status: int, error: str, field: str | None = None) -> JSONResponse:
    body = Refusal(error=printable(error), field=field and printable(field[:100]))
    return JSONResponse(body.model_dump(), status)


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(CardpitError)
    async def refused(request: Request, error: CardpitError) -> JSONResponse:
        return refusal(_STATUSES.get(type(error), 422), str(error), error.field)

    @app.exception_handler(StoreError)
    async def unavailable(request: Request, error: StoreError) -> JSONResponse:
        log.warning("%s", error)  # it names the database, which is not a guest's business
        return refusal(503, "The house cannot reach its records just now. Try again in a moment.")

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        problem = error.errors()[0]
        field = str(problem["loc"][-1])[:100]
        cause = problem.get("ctx", {}).get("error")
        if isinstance(cause, CardpitError):
            return refusal(422, str(cause), field)
        return refusal(
            422, f"{'.'.join(map(str, problem['loc']))[:100]}: {problem['msg'][:300]}.", field
        )

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        response = refusal(error.status_code, f"{error.detail}.")
        response.headers.update(error.headers or {})
        return response
