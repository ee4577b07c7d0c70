"""Who is playing: a terminal's named players, a browser's guests, and the tokens that prove it."""

import hashlib
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Text, bindparam, cast, delete, func, insert, select

from cardpit.core.errors import CardpitError
from cardpit.store.database import Prepared, Store
from cardpit.store.ledger import changing_books, read_accounts
from cardpit.store.schema import accounts, ledger, players, plays, recovery_keys, revoked, tokens
from cardpit.store.sign_ins import revoke
from cardpit.table.books import STARTING_CHIPS, Account
from cardpit.table.seating import Player, read_name

DEFAULT_NAME = "Player"
GUEST_NAME = "Guest"
LINK_SECONDS = 600
_TOKENS_AT_ONCE = 500  # a statement takes only so many parameters

_PLAYERS = select(players.c.id, cast(players.c.name, Text), accounts.c.id).join_from(
    players, accounts
)
_BY_TOKEN = Prepared(
    _PLAYERS.join(tokens).where(tokens.c.digest == bindparam("digest"), tokens.c.expires.is_(None))
)
_REVOKED = select(revoked).where(revoked.c.digest.in_(bindparam("digests", expanding=True)))


class SignInError(CardpitError):
    """The request carries no cookie that names a player."""

    def __init__(self, message: str = "This browser is not signed in. Reload the page.") -> None:
        super().__init__(message)


class Players:
    """A method that takes `token` acts for that browser, and refuses if it has been signed out."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, name: str | None = None) -> Player | None:
        """The terminal's player of this name, in any case."""
        with self._store.reading() as connection:
            return _by_handle(connection, name)

    def named(self, name: str | None = None) -> Player:
        """Like `find`, but a name not seen before is a new player."""
        with self._in_turn() as connection:
            return _by_handle(connection, name) or _welcome(
                connection, read_name(name or DEFAULT_NAME), _handle(name)
            )

    def owner(self) -> Player:
        """Whom the standalone edition plays as: the terminal's usual player.

        If they have no rounds, the store may be a server's, so it is whoever has the most.
        """
        usual = self.find() or self.named()
        with self._store.reading() as connection:
            if not connection.execute(select(plays).filter_by(player_id=usual.id).limit(1)).all():
                played = select(func.count()).where(plays.c.player_id == players.c.id)
                rounds = played.scalar_subquery()
                query = _PLAYERS.where(rounds > 0).order_by(rounds.desc(), players.c.id)
                if busiest := connection.execute(query).first():
                    return Player(*busiest)
        return usual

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
        with self._store.reading() as connection:
            return _by_token(connection, token)

    def signed_out(self, among: Collection[str]) -> set[str]:
        """Those of these tokens that once signed a browser in here, and have been revoked."""
        by_digest, found = {_digest(token): token for token in among}, list[str]()
        digests = list(by_digest)
        with self._store.reading() as connection:
            for start in range(0, len(digests), _TOKENS_AT_ONCE):
                some = digests[start : start + _TOKENS_AT_ONCE]
                found += connection.scalars(_REVOKED, {"digests": some})
        return {by_digest[digest] for digest in found}

    def sign_out_others(self, player: Player, token: str) -> None:
        """Revoke the player's other cookies, and the one-time links that could make more."""
        with self._in_turn(token) as connection:
            _sign_out_others(connection, player, token)

    def store_mark(self) -> str | None:
        """Eight characters that tell this store from others. None until it has a player.

        They come from the time of the ledger's first entry, which nothing ever changes.
        """
        with self._store.reading() as connection:
            first = connection.scalar(select(ledger.c.time).order_by(ledger.c.id).limit(1))
        return None if first is None else _digest(repr(first))[:8]

    def link_for(self, player: Player, token: str = "") -> str:
        """A key that can be exchanged once, and soon, for a token."""
        with self._in_turn(token) as connection:
            connection.execute(delete(tokens).where(tokens.c.expires < time.time()))
            return _issue(connection, player.id, time.time() + LINK_SECONDS)

    def use_link(self, key: str) -> str | None:
        spend = delete(tokens).where(
            tokens.c.digest == _digest(key), tokens.c.expires > time.time()
        )
        with self._in_turn() as connection:
            player = connection.scalar(spend.returning(tokens.c.player_id))
            return None if player is None else _issue(connection, player, None)

    def recovery_key_for(self, player: Player, token: str = "") -> str:
        """A key that can be exchanged for a token at any time.

        The player's last one stops working. It may have leaked, so other browsers are signed out.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     everyone = Players(store := Store(f"sqlite:///{folder}/cardpit.db"))
        ...     keys = [everyone.recovery_key_for(everyone.named("North")) for _ in range(2)]
        ...     [everyone.owner_of(key) is not None for key in keys]
        ...     store.close()
        [False, True]
        """
        key = secrets.token_urlsafe(24)
        with self._in_turn(token) as connection:
            if revoke(connection, recovery_keys, recovery_keys.c.player_id == player.id):
                _sign_out_others(connection, player, token)
            connection.execute(
                insert(recovery_keys).values(player_id=player.id, digest=_digest(key))
            )
        return key

    def has_recovery_key(self, player: Player) -> bool:
        with self._store.reading() as connection:
            kept = select(recovery_keys).filter_by(player_id=player.id)
            return connection.execute(kept).first() is not None

    def owner_of(self, key: str) -> Player | None:
        """Whom a one-time key or a recovery key would sign in. Asking uses neither up."""
        unspent = (tokens.c.digest == _digest(key)) & (tokens.c.expires > time.time())
        with self._store.reading() as connection:
            row = connection.execute(_PLAYERS.join(tokens).where(unspent)).first()
            return Player(*row) if row else _by_recovery_key(connection, key)

    def recover(self, key: str) -> str | None:
        """A new token for a recovery key's player. The key goes on working."""
        with self._in_turn() as connection:
            player = _by_recovery_key(connection, key)
            return None if player is None else _issue(connection, player.id, None)

    def chips(self, player: Player) -> Account:
        with self._store.reading() as connection:
            return read_accounts(connection, [player.account])[player.account]

    @contextmanager
    def _in_turn(self, token: str = "") -> Iterator[Connection]:
        """A transaction that runs beside no other of its kind, as all do in SQLite.

        So two first visits make one player, and a sign-out misses no browser that is coming in.
        """
        with self._store.writing() as connection:
            if not self._store.sqlite:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('players'))")
            check_signed_in(connection, token)
            yield connection


def check_signed_in(connection: Connection, token: str) -> None:
    """For a transaction that acts for a browser. One that acts for the terminal has no token."""
    if token and not _by_token(connection, token):
        raise SignInError


def _sign_out_others(connection: Connection, player: Player, token: str) -> None:
    revoke(connection, tokens, tokens.c.player_id == player.id, tokens.c.digest != _digest(token))


def _by_token(connection: Connection, token: str) -> Player | None:
    rows = _BY_TOKEN.run(connection, {"digest": _digest(token)})
    return Player(*rows[0]) if rows else None


def _handle(name: str | None) -> str:
    return read_name(DEFAULT_NAME if name is None else name).casefold()


def _by_handle(connection: Connection, name: str | None) -> Player | None:
    row = connection.execute(_PLAYERS.where(players.c.handle == _handle(name))).first()
    return Player(*row) if row else None


def _by_recovery_key(connection: Connection, key: str) -> Player | None:
    query = _PLAYERS.join(recovery_keys).where(recovery_keys.c.digest == _digest(key))
    row = connection.execute(query).first()
    return Player(*row) if row else None


def _welcome(connection: Connection, name: str, handle: str | None) -> Player:
    row = insert(players).values(name=name, handle=handle).returning(players.c.id)
    player = connection.execute(row).scalar_one()
    with changing_books(connection, time.time(), None, ()) as books:
        return Player(player, name, books.open("welcome", STARTING_CHIPS, player))


def _issue(connection: Connection, player: int, expires: float | None) -> str:
    token = secrets.token_urlsafe(24)
    connection.execute(
        insert(tokens).values(digest=_digest(token), player_id=player, expires=expires)
    )
    return token


def _digest(token: str) -> str:
    """Only this is stored, so that a copy of the database signs nobody in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
