"""Tables: opening, finding and looking at them, making moves, and watching for changes."""

import asyncio
import io
import logging
import re
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, field_validator

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.games.bets import find_wager, most_bet
from cardpit.games.registry import find_game
from cardpit.store.errors import StoreError
from cardpit.store.house import Order
from cardpit.table import moves
from cardpit.table.views import MoveReply, TableView
from cardpit.web.broadcast import Watcher
from cardpit.web.limits import TooManyError
from cardpit.web.site import ThisSite

HEARTBEAT_SECONDS = 5
TRY_AGAIN, REFUSED = 1013, 4403  # close codes
_ID = re.compile(r"^[!-~]{1,100}$")

router = APIRouter(prefix="/api", tags=["tables"])

log = logging.getLogger(__name__)


class OwnTable(moves.Request):
    game: str = Field(examples=["red-dog"])
    rules: moves.Rules | None = Field(default=None, description="None keeps the table's own.")


class SharedTable(moves.Request):
    game: str = Field(examples=["three-card"])
    rules: moves.Rules = Field(default={}, description="Any left out are standard.")
    clock: moves.Clock = moves.STANDARD_CLOCK
    night: moves.NightPlan | None = None
    sit: moves.Sit | None = Field(default=moves.Sit(), description="None: the opener only watches.")


class MostBet(moves.Request):
    wager: str = Field(max_length=100, examples=["ante"])
    bets: dict[str, Chips] = Field(default={}, max_length=20, examples=[{"pair-plus": "10"}])


class MoveRequest(moves.Request):
    id: str = Field(
        json_schema_extra={"pattern": _ID.pattern},
        description="Made by the client, new for each move. Send it again to retry safely.",
    )
    move: moves.Move = Field(discriminator="type")

    @field_validator("id")
    @classmethod
    def _read_id(cls, id: str) -> str:
        if not _ID.fullmatch(id):
            raise MalformedError(
                "A move's id is 1 to 100 printable ASCII characters, with no space."
            )
        return id


class Invitation(BaseModel):
    url: str
    code: str | None
    this_machine_only: bool
    """The server listens on loopback, so no other device can follow the link."""


class TableId(BaseModel):
    id: str


@router.post("/own-table")
def own_table(site: ThisSite, request: Request, plan: OwnTable) -> TableView:
    """The player's private table for a game: the one that the terminal uses."""
    player, game = site.player(request), find_game(plan.game)(**plan.rules or {})
    snapshot = site.house.own_table(player, game, lambda: site.limits.tables.take(request))
    if plan.rules is not None:
        snapshot = site.house.move(
            snapshot.link, player, moves.Configure(rules=plan.rules)
        ).snapshot
    return snapshot.view(player.id)


@router.post("/tables")
def open_table(site: ThisSite, request: Request, plan: SharedTable) -> TableView:
    """Open a table for friends, or a games night."""
    player, game = site.player(request), find_game(plan.game)(**plan.rules)
    site.limits.tables.take(request)
    return site.house.open_table(player, game, plan.clock, plan.night, plan.sit).view(player.id)


@router.post("/tables/{table}/most-bet")
def find_most_bet(site: ThisSite, request: Request, table: str, asked: MostBet) -> Chips:
    """The most that the player can put on one wager, beside their other bets. It places none."""
    view = site.house.look(table).view(site.player(request).id)
    game = view.the_game()
    bets = {find_wager(game, name).name: stake for name, stake in asked.bets.items()}
    return most_bet(game, find_wager(game, asked.wager), bets, view.you.available or NOTHING)


@router.post("/tables/{table}/another-night")
def another_night(site: ThisSite, request: Request, table: str) -> TableId:
    """The opener or any player starts the next games night, with the same company and settings
    and new stacks. Asked again, it gives the same one."""
    player = site.player(request)
    site.limits.tables.take(request)
    return TableId(id=site.house.another_night(table, player))


@router.get("/codes/{code}")
def find_table(site: ThisSite, request: Request, code: str) -> TableId:
    """The open table that has a short code."""
    # Taken first, or an address that had used up its guesses could still tell a right one.
    site.limits.wrong_codes.take(request)
    link = site.house.link_for_code(code)
    site.limits.wrong_codes.take(request, -1)
    return TableId(id=link)


@router.get("/tables/{table}")
def look(site: ThisSite, request: Request, table: str, watch: bool = False) -> TableView:
    """The table as this player may see it. Without a cookie, or with `watch`, as a watcher may."""
    snapshot, viewer = site.look(request, table)
    return snapshot.view(viewer, watch)


@router.get("/tables/{table}/invitation")
def invitation(site: ThisSite, request: Request, table: str) -> Invitation:
    """The link and the short code that friends join by."""
    snapshot, _ = site.look(request, table)
    return Invitation(
        url=f"{site.address(request)}/table/{snapshot.link}",
        code=snapshot.code,
        this_machine_only=not site.public_url,
    )


@router.get(
    "/tables/{table}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
def qr_code(site: ThisSite, request: Request, table: str) -> Response:
    """The invitation's link as a QR code."""
    import segno  # a player alone never needs it

    picture = io.BytesIO()
    code = segno.make_qr(invitation(site, request, table).url)
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/tables/{table}/moves", response_model=MoveReply)
async def move(site: ThisSite, request: Request, table: str, body: MoveRequest) -> Response:
    """Make a move. It is on disk before the reply is sent."""
    player, token = site.cookies.last_seen(request)
    if player is None:
        player, token = await run_in_threadpool(site.player, request), site.token(request)
    snapshot, reply = await site.moves.move(Order(table, player, body.move, body.id, token))
    site.broadcaster.publish(snapshot)
    return Response(reply, media_type="application/json")


@router.websocket("/tables/{table}/updates")
async def updates(site: ThisSite, socket: WebSocket, table: str, watch: bool = False) -> None:
    """Sends the viewer's `TableView` at once and after each change, and `{}` as a heartbeat."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            # Watching begins before the first look, so that no change can fall between the two.
            with site.limits.socket(socket), site.broadcaster.watching(table, watch) as watcher:
                snapshot, viewer = await run_in_threadpool(site.look, socket, table)
                watcher.token = site.token(socket)
                watcher.offer(snapshot)
                del snapshot  # a thousand sockets would each keep one for hours
                await _stream(socket, watcher, viewer)
        except StoreError as error:
            log.warning("%s", error)
            await socket.close(TRY_AGAIN, error.for_guests)
        except TooManyError as error:
            await socket.close(TRY_AGAIN, str(error))
        except CardpitError as error:
            await socket.close(REFUSED, str(error)[:100])  # the protocol allows 123 bytes


async def _stream(socket: WebSocket, watcher: Watcher, viewer: int | None) -> None:
    gone = asyncio.create_task(_until_closed(socket))
    gone.add_done_callback(lambda _: watcher.changed.set())
    try:
        while not gone.done():
            await socket.send_text(watcher.message(viewer))
            heartbeat = gone.get_loop().call_later(HEARTBEAT_SECONDS, watcher.changed.set)
            await watcher.changed.wait()
            heartbeat.cancel()
    finally:
        gone.cancel()


async def _until_closed(socket: WebSocket) -> None:
    """Moves come by HTTP, so whatever a client sends here is dropped."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
