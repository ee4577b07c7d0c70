"""The cookies that sign a browser in.

A browser sends a host's cookies to all of its ports, so two Cardpits on one machine see each
other's. Each therefore keeps its token under a name of its own. The plain name `cardpit` is
honoured too, as programs read it and browsers that came to an earlier version hold only that.

A copy of a store has its original's name. So that name holds a list, in which each store keeps the
tokens that it does not know.
"""

import hashlib
import re
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from cardpit.store.players import Players
from cardpit.table.seating import Player

PLAIN_NAME = "cardpit"
MOST_SET_ASIDE = 20
MOST_FOREIGN = 10
MOST_REMEMBERED = 10_000
SECONDS = 400 * 24 * 60 * 60  # the longest that browsers keep one; each visit renews it
_TOKEN = re.compile(r"[^.]{1,100}")  # a cookie's tokens are joined by full stops


class SignIn(NamedTuple):
    player: Player | None = None
    token: str = ""


class Cookies:
    def __init__(self, players: Players) -> None:
        self._players = players
        self._own_name: str | None = None
        self._last_seen: dict[bytes, SignIn] = {}

    def sign_in(self, connection: HTTPConnection) -> SignIn:
        """Whom the connection's cookies name in this store, if anybody.

        The store is asked once for each request, since any process may sign a browser out.
        """
        if not hasattr(connection.state, "sign_in"):
            tokens = _tokens(connection, PLAIN_NAME) + _tokens(connection, self._name())
            found = (SignIn(self._players.with_token(token), token) for token in tokens)
            connection.state.sign_in = next((each for each in found if each.player), SignIn())
            if len(self._last_seen) >= MOST_REMEMBERED:
                self._last_seen.clear()
            self._last_seen[_fingerprint(connection)] = connection.state.sign_in
        sign_in: SignIn = connection.state.sign_in
        return sign_in

    def last_seen(self, connection: HTTPConnection) -> SignIn:
        """Whom these cookies named when they last came. They may have been signed out since.

        A move checks the token in its own transaction, and so need not wait for the store twice.
        """
        return self._last_seen.get(_fingerprint(connection), SignIn())

    def keep(self, connection: HTTPConnection, response: Response, token: str) -> None:
        """Have the browser send `token` from now on."""
        if not self._foreign(connection, PLAIN_NAME):
            _set(connection, response, PLAIN_NAME, [token])
        _set(connection, response, self._name(), [token, *self._foreign(connection, self._name())])

    def set_aside(self, connection: HTTPConnection) -> dict[Player, str]:
        """The players that this browser has been before, latest first, with their tokens."""
        tokens = _tokens(connection, f"{self._name()}-earlier")
        found = ((self._players.with_token(token), token) for token in tokens)
        return {player: token for player, token in found if player}

    def keep_aside(self, connection: HTTPConnection, response: Response, tokens: list[str]) -> None:
        """Have the browser remember these other players, so that it can go back to them."""
        name = f"{self._name()}-earlier"
        _set(connection, response, name, tokens[:MOST_SET_ASIDE] + self._foreign(connection, name))

    def _foreign(self, connection: HTTPConnection, name: str) -> list[str]:
        """A cookie's tokens that this store never made. Each may be the only key to another."""
        unknown = [t for t in _tokens(connection, name) if not self._players.with_token(t)]
        ours = self._players.signed_out(unknown)
        return [token for token in unknown if token not in ours][:MOST_FOREIGN]

    def _name(self) -> str:
        if self._own_name is None and (mark := self._players.store_mark()):
            self._own_name = f"{PLAIN_NAME}-{mark}"
        return self._own_name or PLAIN_NAME


def _fingerprint(connection: HTTPConnection) -> bytes:
    return hashlib.sha256(connection.headers.get("cookie", "").encode()).digest()


def _tokens(connection: HTTPConnection, name: str) -> list[str]:
    return _TOKEN.findall(connection.cookies.get(name, ""))[: MOST_SET_ASIDE + MOST_FOREIGN]


def _set(connection: HTTPConnection, response: Response, name: str, tokens: list[str]) -> None:
    seconds, secure = SECONDS if tokens else 0, connection.url.scheme == "https"
    response.set_cookie(
        name, ".".join(tokens), seconds, httponly=True, secure=secure, samesite="lax"
    )
