"""Being the same player in another browser: a one-time link, a recovery link, and signing out.

A link's key follows its `#`. Browsers send that part to no server and put it in no Referer, so it
reaches no proxy's log, and a chat app that fetches the link for a preview cannot use it up.
"""

from collections.abc import Callable
from typing import Annotated, TypeVar
from urllib.parse import urlencode

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from cardpit.core.chips import Chips
from cardpit.core.errors import NotFoundError
from cardpit.store.players import LINK_SECONDS
from cardpit.table import moves
from cardpit.table.seating import Player
from cardpit.web.site import Site, ThisSite

T = TypeVar("T")

_DEAD_LINK = "That link has been used, has expired or was replaced. Make a new one where you play."

router = APIRouter(prefix="/api", tags=["players"])


class PlayerSummary(BaseModel):
    """Enough to tell one player from another. Every browser's player is called Guest."""

    id: int
    name: str
    """The name at the table where they last played."""
    balance: Chips
    rounds: int


class ThisBrowser(BaseModel):
    player: PlayerSummary
    has_recovery_link: bool
    others: list[PlayerSummary]
    """The players that this browser was before it followed a link, latest first."""


class DeviceLinkRequest(moves.Request):
    table: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")] | None = Field(
        default=None, description="The `id` of the table that the link should lead to."
    )


class SignInLink(BaseModel):
    url: str
    qr: list[str]
    """The link's QR code, a row at a time, with 1 for a dark square."""
    seconds: int | None
    """How long it lasts. None: until it is replaced."""
    this_machine_only: bool


class LinkKey(moves.Request):
    key: str = Field(max_length=200, description="What follows `#key=` in the link.")


class LinkPreview(BaseModel):
    player: PlayerSummary
    already: bool
    """This browser is that player now."""
    displaced: PlayerSummary | None
    """This browser's present player, if they are another and have anything to lose."""


class PlayerId(moves.Request):
    id: int


@router.get("/me/browser")
def this_browser(site: ThisSite, request: Request) -> ThisBrowser:
    """The cookie's player, and any others that this browser can go back to."""
    player = site.player(request)
    return ThisBrowser(
        player=_summary(site, player),
        has_recovery_link=site.house.players.has_recovery_key(player),
        others=[_summary(site, each) for each in site.cookies.set_aside(request) if each != player],
    )


@router.post("/me/device-link")
def make_device_link(site: ThisSite, request: Request, body: DeviceLinkRequest) -> SignInLink:
    """A link that makes another browser this player too. It works once, within ten minutes."""
    key = site.house.players.link_for(site.player(request), site.token(request))
    return _link(site, request, LINK_SECONDS, key=key, **body.model_dump(exclude_none=True))


@router.post("/me/recovery-link")
async def make_recovery_link(site: ThisSite, request: Request) -> SignInLink:
    """A link to keep. Only its hash is stored, so it is shown once.
    If it replaces an earlier one, the player's other browsers are signed out."""
    key = await _revoking(site, request, site.house.players.recovery_key_for)
    return await run_in_threadpool(_link, site, request, None, key=key)


@router.post("/me/sign-out-others")
async def sign_out_others(site: ThisSite, request: Request) -> ThisBrowser:
    """Sign out the player's other browsers, close their sockets, and cancel any one-time link."""
    await _revoking(site, request, site.house.players.sign_out_others)
    return await run_in_threadpool(this_browser, site, request)


@router.post("/links/preview")
def preview_link(site: ThisSite, request: Request, body: LinkKey) -> LinkPreview:
    """What using either kind of link would do. This does not use it up."""
    owner, present = site.house.players.owner_of(body.key), site.viewer(request)
    if owner is None:
        raise NotFoundError(_DEAD_LINK, field="key")
    displaced = None
    if present and present != owner and site.house.attendance.has_anything(present):
        displaced = _summary(site, present)
    return LinkPreview(player=_summary(site, owner), already=present == owner, displaced=displaced)


@router.post("/links/use")
def use_link(site: ThisSite, request: Request, response: Response, body: LinkKey) -> PlayerSummary:
    """Become the link's player. A second cookie keeps the present one, for going back."""
    token = site.house.players.use_link(body.key) or site.house.players.recover(body.key)
    if token is None or (player := site.house.players.with_token(token)) is None:
        raise NotFoundError(_DEAD_LINK, field="key")
    site.change_player(request, response, token)
    return _summary(site, player)


@router.post("/me/switch")
def switch(site: ThisSite, request: Request, response: Response, body: PlayerId) -> PlayerSummary:
    """Go back to one of this browser's other players."""
    held = site.cookies.set_aside(request) | {site.player(request): site.token(request)}
    for player, token in held.items():
        if player.id == body.id:
            site.change_player(request, response, token)
            return _summary(site, player)
    raise NotFoundError("This browser has not been that player.", field="id")


async def _revoking(site: Site, request: Request, change: Callable[[Player, str], T]) -> T:
    """Make a change that may sign browsers out. Their sockets here send nothing after it."""
    outcome = await run_in_threadpool(lambda: change(site.player(request), site.token(request)))
    await site.broadcaster.drop_signed_out()
    return outcome


def _summary(site: Site, player: Player) -> PlayerSummary:
    house = site.house
    last = [played.seats[played.seat].name for played in house.history.latest(player, 1)]
    return PlayerSummary(
        id=player.id,
        name=last[0] if last else player.name,
        balance=house.players.chips(player).balance,
        rounds=house.history.count(player),
    )


def _link(site: Site, request: Request, seconds: int | None, **fragment: str) -> SignInLink:
    url = f"{site.address(request)}/continue#{urlencode(fragment)}"
    return SignInLink(
        url=url,
        qr=["".join(map(str, row)) for row in segno.make_qr(url).matrix_iter()],
        seconds=seconds,
        this_machine_only=not site.public_url,
    )
