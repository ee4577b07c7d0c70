"""The database's tables, as the latest migration leaves them."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    cast,
)

metadata = MetaData()

APPEND_ONLY = ("ledger", "rounds", "plays", "reveals")
"""Triggers refuse to change or delete a row of these."""

# SQLite numbers rows by itself only for a key of type INTEGER, which there has 64 bits.
Id = BigInteger().with_variant(Integer, "sqlite")


class _ReadAsBytes(TypeDecorator[Any]):
    """SQLite's driver would fail a whole query for one bad byte, and not say in which row."""

    impl, cache_ok = Text, True

    def column_expression(self, column: ColumnElement[Any]) -> ColumnElement[Any]:
        return cast(column, LargeBinary)


Json = Text().with_variant(_ReadAsBytes, "sqlite")


def _required(name: str, *parts: Any, **options: Any) -> Column[Any]:
    return Column(name, *parts, nullable=False, **options)


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    _required("name", Text),
    # What `--player` finds a player by. A browser's guest has none, so cannot take one over.
    Column("handle", Text, unique=True),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    _required("player_id", Id, ForeignKey("players.id")),
    Column("expires", Double),  # set for a one-time link, and not for a browser's cookie
)

# A player's one recovery link, as a hash. Kept apart from `tokens`, it can never be a cookie.
recovery_keys = Table(
    "recovery_keys",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    _required("digest", Text, unique=True),
)

# The hashes of cookies that were signed out and of links that were replaced.
revoked = Table("revoked", metadata, Column("digest", Text, primary_key=True))

tables = Table(
    "tables",
    metadata,
    Column("id", Id, primary_key=True),
    _required("link", Text, unique=True),
    Column("code", Text, unique=True),  # a shared table's, while it is open
    Column("home", Text, unique=True),  # "player:game" for a player's own table, while it is open
    _required("version", BigInteger),
    Column("deadline", Double, index=True),  # when the house must next act by itself
    _required("state", Json),
)

# Who has opened or sat at each shared table.
attendance = Table(
    "attendance",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("table_id", Id, ForeignKey("tables.id"), primary_key=True),
    _required("night", Boolean),
)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), index=True),  # set for a player's own chips
    Column("table_id", Id, ForeignKey("tables.id")),  # set for a games night's or a computer's
    # All amounts are hundredths of a chip.
    _required("balance", BigInteger),
    _required("staked", BigInteger),  # has left the balance, and lies on a felt
    _required("held", BigInteger),  # is still in the balance, but is kept for a choice
    _required("could_win", BigInteger, server_default="0"),  # the most, from all that is staked
    CheckConstraint("staked >= 0 AND held >= 0 AND balance >= held", name="never_overdrawn"),
)

ledger = Table(
    "ledger",
    metadata,
    Column("id", Id, primary_key=True),
    _required("account_id", Id, ForeignKey("accounts.id")),
    _required("kind", Text),
    _required("amount", BigInteger),  # from the house to the account; negative the other way
    Column("table_id", Id, ForeignKey("tables.id")),
    Column("round", BigInteger),
    _required("time", Double),
)

moves = Table(
    "moves",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("request_id", Text, primary_key=True),
    _required("digest", Text),  # tells a retry from an id used again for something else
    _required("version", BigInteger),
    sqlite_with_rowid=False,
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True),
    _required("table_id", Id, ForeignKey("tables.id")),
    _required("number", BigInteger),
    _required("record", Json),
    UniqueConstraint("table_id", "number", name="each_round_once"),
)

plays = Table(
    "plays",
    metadata,
    Column("round_id", Id, ForeignKey("rounds.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),  # the place in the record's list of seats
    Column("player_id", Id, ForeignKey("players.id")),
    _required("account_id", Id, ForeignKey("accounts.id")),
    _required("net", BigInteger),
    Index("plays_by_player", "player_id", "round_id"),
    sqlite_with_rowid=False,
)

# What a player has learnt in each drill, as JSON. Drills move no chips.
drills = Table(
    "drills",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("drill", Text, primary_key=True),
    _required("progress", Text),
)

# Each player's luck and skill so far, as JSON. It is only a cache of what their rounds add up to.
totals = Table(
    "totals",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    _required("totals", Json),
)

# A round's record never changes, so a running shoe's secret is kept apart until it is revealed.
reveals = Table(
    "reveals",
    metadata,
    Column("commitment", Text, primary_key=True),
    _required("secret", Text),
)
