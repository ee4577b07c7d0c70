"""Every movement of chips: the accounts that one transaction touches, and its ledger entries."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import IllegalError
from cardpit.house.schema import accounts, ledger

STARTING_CHIPS = Chips(1000)
# Far enough below the 64-bit limit that no run of open rounds can carry a balance over it.
MOST_CHIPS = Chips(10**15)

Grant = Literal["welcome", "top-up", "buy-in"]

_READ = (
    select(accounts.c.id, accounts.c.balance, accounts.c.staked, accounts.c.held)
    .where(accounts.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(accounts.c.id)  # every transaction locks in one order, so that none deadlocks
)
_LOCK = _READ.with_for_update(key_share=True)
_UPDATE = update(accounts).where(accounts.c.id == bindparam("account"))
_ENTER = insert(ledger)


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
    rows = connection.execute(_LOCK if lock else _READ, {"ids": list(ids)})
    return {account: Account(*map(Chips.from_hundredths, amounts)) for account, *amounts in rows}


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
        if self._entries:
            self._connection.execute(_ENTER, self._entries)
        if self._changed:
            rows = [
                {"account": account}
                | {name: chips.hundredths for name, chips in vars(self.accounts[account]).items()}
                for account in sorted(self._changed)
            ]
            self._connection.execute(_UPDATE, rows)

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
