"""Who is playing: a terminal's named players, a browser's guests, and the tokens that prove it."""

import hashlib
import secrets
import time
import unicodedata
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from cardpit.core.errors import MalformedError
from cardpit.core.text import quote
from cardpit.house.books import STARTING_CHIPS, Account, Books, read_accounts
from cardpit.house.schema import accounts, players, tokens
from cardpit.house.store import Store

DEFAULT_NAME = "Player"
GUEST_NAME = "Guest"
MOST_NAME = 60
LINK_SECONDS = 600
TOKENS_KEPT = 10_000

_PLAYERS = select(players.c.id, players.c.name, accounts.c.id).join_from(players, accounts)
_BY_TOKEN = _PLAYERS.join(tokens).where(
    tokens.c.digest == bindparam("digest"), tokens.c.expires.is_(None)
)
# Control characters, and those that turn the text after them round.
_UNSAFE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class Player(NamedTuple):
    id: int
    name: str
    account: int


def read_name(typed: str) -> str:
    """Any visible text will do for a name, in any script."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MOST_NAME:
        raise MalformedError(f"A name is at most {MOST_NAME} characters.", field="name")
    if any(unicodedata.category(c) in _UNSAFE or c in _REORDERING for c in name):
        raise MalformedError(f"The name {quote(name)} has a control character.", field="name")
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise MalformedError("A name needs at least one visible character.", field="name")
    return name


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._holders: dict[str, Player] = {}  # a token names one player for good

    def find(self, name: str | None = None) -> Player | None:
        """The terminal's player of this name, in any case."""
        with self._store.reading() as connection:
            return _by_handle(connection, name)

    def named(self, name: str | None = None) -> Player:
        """Like `find`, but a name not seen before is a new player."""
        with self._store.writing() as connection:
            if not self._store.sqlite:  # two first visits at once must make one player
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('players'))")
            return _by_handle(connection, name) or _welcome(
                connection, read_name(name or DEFAULT_NAME), _handle(name)
            )

    def names(self) -> list[str]:
        """What `--player` may be given."""
        with self._store.reading() as connection:
            named = select(players.c.handle).where(players.c.handle.is_not(None))
            return sorted(connection.scalars(named))

    def guest(self) -> tuple[Player, str]:
        """A new player, and the token that signs them in."""
        with self._store.writing() as connection:
            player = _welcome(connection, GUEST_NAME, None)
            return player, _issue(connection, player.id, None)

    def with_token(self, token: str) -> Player | None:
        if player := self.remembered(token):
            return player
        with self._store.reading() as connection:
            row = connection.execute(_BY_TOKEN, {"digest": _digest(token)}).first()
        if row is None:
            return None
        if len(self._holders) >= TOKENS_KEPT:
            self._holders.clear()
        player = self._holders[token] = Player(*row)
        return player

    def remembered(self, token: str) -> Player | None:
        """The token's player, if this process has met them. It never waits for the database."""
        return self._holders.get(token)

    def link_for(self, player: Player) -> str:
        """A key that can be exchanged once, and soon, for a token."""
        with self._store.writing() as connection:
            connection.execute(delete(tokens).where(tokens.c.expires < time.time()))
            return _issue(connection, player.id, time.time() + LINK_SECONDS)

    def use_link(self, key: str) -> str | None:
        spend = delete(tokens).where(
            tokens.c.digest == _digest(key), tokens.c.expires > time.time()
        )
        with self._store.writing() as connection:
            player = connection.scalar(spend.returning(tokens.c.player_id))
            return None if player is None else _issue(connection, player, None)

    def chips(self, player: Player) -> Account:
        with self._store.reading() as connection:
            return read_accounts(connection, [player.account])[player.account]


def _handle(name: str | None) -> str:
    return read_name(DEFAULT_NAME if name is None else name).casefold()


def _by_handle(connection: Connection, name: str | None) -> Player | None:
    row = connection.execute(_PLAYERS.where(players.c.handle == _handle(name))).first()
    return Player(*row) if row else None


def _welcome(connection: Connection, name: str, handle: str | None) -> Player:
    row = insert(players).values(name=name, handle=handle).returning(players.c.id)
    player = connection.execute(row).scalar_one()
    books = Books(connection, time.time(), None, ())
    account = books.open("welcome", STARTING_CHIPS, player)
    books.save()
    return Player(player, name, account)


def _issue(connection: Connection, player: int, expires: float | None) -> str:
    token = secrets.token_urlsafe(24)
    connection.execute(
        insert(tokens).values(digest=_digest(token), player_id=player, expires=expires)
    )
    return token


def _digest(token: str) -> str:
    """Only this is stored, so that a copy of the database signs nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
