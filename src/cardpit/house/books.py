"""Every movement of chips: the accounts that one transaction touches, and its ledger entries."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import IllegalError
from cardpit.house.prepared import Prepared
from cardpit.house.schema import accounts, ledger
from cardpit.house.troubles import DAMAGED

STARTING_CHIPS = Chips(1000)
# Far enough below the 64-bit limit that no run of open rounds can carry a balance over it.
MOST_CHIPS = Chips(10**15)

Grant = Literal["welcome", "top-up", "buy-in"]

_AMOUNTS = ("balance", "staked", "held")
_UPDATE = Prepared(update(accounts).where(accounts.c.id == bindparam("account")), *_AMOUNTS)
_ENTER = Prepared(
    insert(ledger).inline(), "account_id", "kind", "amount", "table_id", "round", "time"
)


@dataclass
class Account:
    balance: Chips = NOTHING
    staked: Chips = NOTHING
    held: Chips = NOTHING

    @property
    def available(self) -> Chips:
        return self.balance - self.held


def read_accounts(
    connection: Connection, ids: Collection[int], *, lock: bool = False
) -> dict[int, Account]:
    if not ids:
        return {}
    rows = _reading(len(ids), lock).run(connection, {f"id{n}": id for n, id in enumerate(ids)})
    if len(rows) < len(ids):
        raise DAMAGED.error("an account")
    return {account: Account(*map(Chips.from_hundredths, amounts)) for account, *amounts in rows}


@cache
def _reading(count: int, lock: bool) -> Prepared:
    query = (
        select(accounts.c.id, *accounts.c[_AMOUNTS])
        .where(accounts.c.id.in_([bindparam(f"id{n}") for n in range(count)]))
        .order_by(accounts.c.id)  # every transaction locks in one order, so that none deadlocks
    )
    return Prepared(query.with_for_update(key_share=True) if lock else query)


class Books:
    """Locks some accounts, changes them in memory, and writes them with their entries at `save`."""

    def __init__(
        self, connection: Connection, now: float, table: int | None, ids: Collection[int]
    ) -> None:
        self.accounts = read_accounts(connection, ids, lock=True)
        self._connection, self._now, self._table = connection, now, table
        self._entries: list[dict[str, object]] = []
        self._changed: set[int] = set()

    def open(self, kind: Grant, amount: Chips, player: int | None = None) -> int:
        """Open a player's own account or, without one, an account that belongs to the table."""
        row = insert(accounts).values(
            player_id=player, table_id=self._table, balance=0, staked=0, held=0
        )
        account: int = self._connection.execute(row.returning(accounts.c.id)).scalar_one()
        self.accounts[account] = Account()
        self.grant(account, kind, amount)
        return account

    def grant(self, account: int, kind: Grant, amount: Chips) -> None:
        self._enter(account, kind, amount, None)

    def stake(self, account: int, round: int, amount: Chips, hold: Chips = NOTHING) -> None:
        """Take a stake, and keep `hold` more from being bet elsewhere."""
        purse = self.accounts[account]
        if amount + hold > purse.available:
            kept = f" ({amount} to bet and {hold} to cover playing on)" if hold else ""
            raise IllegalError(
                f"That needs {amount + hold} chips{kept}, and you have {purse.available}.",
                field="bets",
            )
        if purse.balance > MOST_CHIPS and not purse.staked:
            raise IllegalError(f"You have broken the bank: it takes no bet from over {MOST_CHIPS}.")
        purse.staked += amount
        purse.held += hold
        self._enter(account, "stake", -amount, round)

    def release(self, account: int, hold: Chips) -> None:
        self.accounts[account].held -= hold
        self._changed.add(account)

    def pay(self, account: int, round: int, staked: Chips, net: Chips) -> None:
        """End a stake: it comes back with its winnings, or without its losses."""
        self.accounts[account].staked -= staked
        self._enter(account, "payout", staked + net, round)

    def refund(self, account: int, round: int, staked: Chips) -> None:
        """Give back a stake on which no card was dealt."""
        self.accounts[account].staked -= staked
        self._enter(account, "refund", staked, round)

    def save(self) -> None:
        for entry in self._entries:
            _ENTER.run(self._connection, entry)
        for account in sorted(self._changed):
            row = {name: chips.hundredths for name, chips in vars(self.accounts[account]).items()}
            _UPDATE.run(self._connection, row | {"account": account})

    def _enter(self, account: int, kind: str, amount: Chips, round: int | None) -> None:
        self._changed.add(account)
        if amount:
            self.accounts[account].balance += amount
            self._entries.append(
                {
                    "account_id": account,
                    "kind": kind,
                    "amount": amount.hundredths,
                    "table_id": self._table,
                    "round": round,
                    "time": self._now,
                }
            )
