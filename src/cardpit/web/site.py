"""What one server is: its house, its watchers, its limits, and the addresses that it answers to."""

import ipaddress
import socket
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from cardpit.store.house import House
from cardpit.store.players import SignInError
from cardpit.table.seating import Player
from cardpit.table.views import Snapshot
from cardpit.web.broadcast import Broadcaster
from cardpit.web.cookies import Cookies
from cardpit.web.limits import Limits
from cardpit.web.move_queue import MoveQueue


@dataclass
class Site:
    house: House
    lan: bool = False
    public_url: str | None = None
    """Where others reach this server, if that is not where its own machine does."""
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        self.broadcaster, self.moves = Broadcaster(self.house), MoveQueue(self.house)
        self.cookies = Cookies(self.house.players)

    def answers_to(self, host: str) -> bool:
        """Whether a Host header is ours. Another site's name could be pointed at this machine."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name == "localhost" or name == urlsplit(self.public_url or "").hostname:
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan
        except ValueError:
            machine = socket.gethostname().lower().removesuffix(".local")
            return self.lan and name in (machine, f"{machine}.local")

    def address(self, connection: HTTPConnection) -> str:
        """Where another device should look for this server."""
        return self.public_url or str(connection.base_url).rstrip("/")

    def change_player(self, connection: HTTPConnection, response: Response, token: str) -> None:
        """Sign a browser in as another player. If its present one has anything, it keeps them."""
        others, present = self.cookies.set_aside(connection), self.viewer(connection)
        if present and self.house.attendance.has_anything(present):
            others = {present: self.token(connection)} | others
        new = self.house.players.with_token(token)
        self.cookies.keep_aside(connection, response, [t for p, t in others.items() if p != new])
        self.cookies.keep(connection, response, token)

    def viewer(self, connection: HTTPConnection) -> Player | None:
        return self.cookies.sign_in(connection).player

    def token(self, connection: HTTPConnection) -> str:
        """The token that signs the connection in, or "" if it has none."""
        return self.cookies.sign_in(connection).token

    def player(self, connection: HTTPConnection) -> Player:
        player = self.viewer(connection)
        if player is None:
            raise SignInError
        return player

    def look(self, connection: HTTPConnection, link: str) -> tuple[Snapshot, int | None]:
        """A table that the connection may see, and the id of its player, if it has one."""
        viewer, snapshot = self.viewer(connection), self.house.look(link)
        snapshot.check_viewer(viewer and viewer.id)
        return snapshot, viewer and viewer.id


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
