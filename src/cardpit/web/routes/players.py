"""A player: signing in, which takes only a cookie, and their own rounds."""

import logging
from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse
from pydantic import BaseModel
from starlette.types import Send

from cardpit.core.chips import Chips
from cardpit.core.spreadsheets import BYTE_ORDER_MARK
from cardpit.store.attendance import FinishedNight, OpenTable
from cardpit.store.errors import StoreError
from cardpit.table.exports import export_csv, export_json
from cardpit.table.felt import Felt, felt
from cardpit.table.records import PlayedRound
from cardpit.table.seating import Player
from cardpit.table.views import Showdown, showdowns
from cardpit.web.site import Site, ThisSite

MOST_ID = 2**63 - 1

router = APIRouter()

log = logging.getLogger(__name__)


class Me(BaseModel):
    name: str
    balance: Chips


@router.post("/api/players", tags=["players"])
def sign_in(site: ThisSite, request: Request, response: Response) -> Me:
    """Become a new player with 1,000 chips, kept by a cookie. With a good cookie, stay that one."""
    player, token = site.cookies.sign_in(request)
    if player is None:
        site.limits.players.take(request)
        player, token = site.house.players.guest()
    site.cookies.keep(request, response, token)
    if others := site.cookies.set_aside(request):
        site.cookies.keep_aside(request, response, [*others.values()])
    return _me(site, player)


@router.get("/api/me", tags=["players"])
def me(site: ThisSite, request: Request) -> Me:
    """The cookie's player, and their own chips."""
    return _me(site, site.player(request))


@router.get("/api/me/tables", tags=["players"])
def list_open_tables(site: ThisSite, request: Request) -> list[OpenTable]:
    """The player's unfinished hands, and the open shared tables that they have been at."""
    return site.house.attendance.open_tables(site.player(request))


@router.get("/enter/{key}", include_in_schema=False)
def enter(site: ThisSite, request: Request, key: str) -> Response:
    """The one-time link that makes a browser the terminal's player."""
    token = site.house.players.use_link(key)
    response = RedirectResponse("/" if token or site.viewer(request) else "/?link=used", 303)
    if token:
        site.change_player(request, response, token)
    return response


def _me(site: Site, player: Player) -> Me:
    return Me(name=player.name, balance=site.house.players.chips(player).balance)


class Replay(BaseModel):
    played: PlayedRound
    felt: Felt
    showdown: Showdown


@router.get("/api/rounds", tags=["history"])
def list_rounds(
    site: ThisSite,
    request: Request,
    count: Annotated[int, Query(ge=1, le=200)] = 50,
    before: Annotated[int, Query(ge=1, le=MOST_ID, description="A round's `id`.")] = MOST_ID,
) -> list[PlayedRound]:
    """The player's rounds, newest first."""
    return site.house.history.latest(site.player(request), count, before)


@router.get("/api/nights", tags=["history"])
def list_nights(
    site: ThisSite,
    request: Request,
    count: Annotated[int, Query(ge=1, le=50)] = 10,
    before: Annotated[int, Query(ge=1, le=MOST_ID, description="A night's `number`.")] = MOST_ID,
) -> list[FinishedNight]:
    """The final standings of the player's games nights, newest first."""
    return site.house.attendance.nights(site.player(request), count, before)


@router.get("/api/rounds/{id}", tags=["history"])
def replay(site: ThisSite, request: Request, id: Annotated[int, Path(ge=1, le=MOST_ID)]) -> Replay:
    """One of the player's rounds, with all that a page needs to show it again."""
    played = site.house.history.one(site.player(request), id)
    printed = felt(played.the_game(), alone=len(played.seats) == 1)
    return Replay(played=played, felt=printed, showdown=showdowns(played)(played.seat))


@router.get("/api/history.json", tags=["history"])
def export_as_json(
    site: ThisSite,
    request: Request,
    round: Annotated[int | None, Query(ge=1, le=MOST_ID, description="Only this round.")] = None,
) -> StreamingResponse:
    """What `cardpit history --json` prints, and `cardpit verify` checks."""
    player, history = site.player(request), site.house.history
    played = history.every(player) if round is None else [history.one(player, round)]
    lines = export_json(player.name, site.house.players.chips(player).balance, played)
    return _Download(lines, f"round-{round}.json" if round else "history.json", "application/json")


@router.get(
    "/api/history.csv",
    tags=["history"],
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {}}}},
)
def export_as_csv(site: ThisSite, request: Request) -> StreamingResponse:
    """What `cardpit history --csv` prints, with the mark that tells a spreadsheet it is UTF-8."""
    lines = export_csv(site.house.history.every(site.player(request)))
    return _Download(chain([BYTE_ORDER_MARK], lines), "history.csv", "text/csv")


class _Download(StreamingResponse):
    def __init__(self, lines: Iterator[str], name: str, media_type: str) -> None:
        pages = iter(lambda: "".join(islice(lines, 50)), "")  # each piece costs a change of thread
        first = next(pages)  # read now, while a failure can still be a refusal
        headers = {"content-disposition": f'attachment; filename="cardpit-{name}"'}
        super().__init__(chain([first], pages), headers=headers, media_type=media_type)

    async def stream_response(self, send: Send) -> None:
        try:
            await super().stream_response(send)
        except StoreError as error:
            # The reply is left unfinished, so that nobody keeps it as whole.
            log.warning("%s", error)
