"""Revoking cookies and links, and keeping them revoked when a store gives way to its backup.

A revoked key's hash is kept for good. Whichever of two stores is the newer, their sign-ins can then
be merged: a key works if either store has it and neither has revoked it.
"""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, inspect, select

from cardpit.store.schema import accounts, ledger, recovery_keys, revoked, tokens

# A number alone does not tell a player: after a restore, it is given out again to somebody else.
_WELCOMED = (
    select(accounts.c.player_id, ledger.c.time)
    .join_from(ledger, accounts)
    .where(ledger.c.kind == "welcome", accounts.c.player_id.is_not(None))
)


class SignIns(NamedTuple):
    """All that a store knows of who may sign in. Cookies and keys are (player, hash)."""

    players: set[tuple[int, float]]
    """Each player's number, and when they first came."""
    cookies: set[tuple[int, str]]
    recovery_keys: set[tuple[int, str]]
    revoked: set[str]


def revoke(connection: Connection, table: Table, *which: ColumnElement[bool]) -> int:
    """Stop some `tokens` or `recovery_keys` from working, and say how many they were."""
    digests = select(table.c.digest).where(*which)
    connection.execute(insert(revoked).from_select(["digest"], digests))
    return connection.execute(delete(table).where(*which)).rowcount


def read_sign_ins(connection: Connection) -> SignIns:
    """It reads a store of any format without migrating it. The older ones lack some tables."""
    present = inspect(connection).get_table_names()

    def rows(table: Table, query: Any) -> set[Any]:
        return {tuple(row) for row in connection.execute(query)} if table.name in present else set()

    cookies = select(tokens.c.player_id, tokens.c.digest).where(tokens.c.expires.is_(None))
    return SignIns(
        rows(ledger, _WELCOMED),
        rows(tokens, cookies),
        rows(recovery_keys, select(recovery_keys)),
        {digest for (digest,) in rows(revoked, select(revoked))},
    )


def carry_over(connection: Connection, replaced: SignIns) -> None:
    """Merge into a restored store the sign-ins of the store that it replaces."""
    own = read_sign_ins(connection)
    in_both = {player for player, _ in own.players & replaced.players}
    dead = own.revoked | replaced.revoked

    def working(backups: set[tuple[int, str]], later: set[tuple[int, str]]) -> list[Any]:
        both = [*backups, *(each for each in later - backups if each[0] in in_both)]
        return [(player, digest) for player, digest in both if digest not in dead]

    cookies = working(own.cookies, replaced.cookies)
    keys = dict(working(own.recovery_keys, replaced.recovery_keys))  # one each: the later one
    dead |= {digest for _, digest in own.recovery_keys} - set(keys.values())

    # One-time links go too, since they may have been used.
    for table, pairs in ((tokens, cookies), (recovery_keys, keys.items())):
        connection.execute(delete(table))
        if pairs:
            connection.execute(insert(table), [{"player_id": p, "digest": d} for p, d in pairs])
    if news := dead - own.revoked:
        connection.execute(insert(revoked), [{"digest": digest} for digest in news])
