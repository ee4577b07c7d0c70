"""A games night: everybody's stack, who asks for which, and the standings."""

from collections.abc import Container, Mapping

from pydantic import BaseModel, Field

from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.table.books import Account, Books

MOST_ENTRANTS = 100
CLAIM_SECONDS = 30


class PendingClaim(BaseModel):
    """A player says that a stack is theirs, and that it was begun on another phone."""

    player: int
    approved: bool = False
    """Somebody who may speak for a silent holder has said yes."""
    seconds: float = CLAIM_SECONDS
    """What the holder had left to answer in, when their time last started or stopped."""
    deadline: float | None = None
    """When that time ends. None during a pause, and once it has ended."""

    def seconds_left(self, now: float) -> float:
        return self.seconds if self.deadline is None else max(0, self.deadline - now)


class Entrant(BaseModel):
    """Somebody's stack at a games night. It waits for them if they leave their seat."""

    player: int | None
    account: int
    name: str
    bought: Chips
    rebuys: int = 0
    played: bool = True
    """It has been in a finished round. Stacks that were stored without this are taken to have."""
    claim: PendingClaim | None = None
    taken_from: list[int] = []
    """The players that it left without their word, earliest first. Each may take it back."""

    @property
    def returning(self) -> bool:
        """It is being taken back, which nobody can refuse."""
        return self.claim is not None and self.claim.player in self.taken_from


class Standing(BaseModel):
    place: int | None = Field(description="None for a guest who has been removed.")
    name: str
    chips: Chips
    bought: Chips
    net: Chips
    rebuys: int
    stack: int = Field(description="The stack's number, by which it is claimed.")
    removed: bool


class Night(BaseModel):
    stack: Chips
    rebuys: bool
    rounds: int | None
    entrants: list[Entrant] = []
    next: str | None = None
    """The link of the night that the same group went on to."""

    def entrant_of(self, player: int | None) -> Entrant | None:
        """The stack that a player plays from, which is the first that they hold."""
        return next((each for each in self.entrants if player and each.player == player), None)

    def enter(self, books: Books, player: int | None, name: str) -> int:
        """The account to play from. Whoever comes back gets the stack that they left."""
        for entrant in self.entrants:
            if entrant.player == player and (player or entrant.name == name):
                entrant.name = name
                return entrant.account
        if len(self.entrants) >= MOST_ENTRANTS:
            raise IllegalError(f"A games night takes at most {MOST_ENTRANTS} players in all.")
        account = books.open("buy-in", self.stack)
        self.entrants.append(
            Entrant(player=player, account=account, name=name, bought=self.stack, played=False)
        )
        return account

    def give(self, entrant: Entrant, player: int) -> None:
        """Make this the stack that a player plays from.

        If they began another meanwhile it is dropped, unless it has a result for the standings
        or an earlier holder who may want it back.
        """
        for other in [each for each in self.entrants if each.player == player]:
            other.claim = None
            self.entrants.remove(other)
            if other.played or other.taken_from:
                self.entrants.append(other)
        entrant.player, entrant.claim = player, None

    def standings(
        self, accounts: Mapping[int, Account], removed: Container[int | None] = (), *, final: bool
    ) -> list[Standing]:
        """By chips held less chips bought. The final ones leave out anyone who never bet.

        A guest who has been `removed` comes last, and has no place.

        >>> night, numbers = Night(stack=100, rebuys=True, rounds=None), iter([1, 2])
        >>> books = Books({}, lambda player: next(numbers))
        >>> north, east = night.enter(books, 1, "North"), night.enter(books, 2, "East")
        >>> books.stake(north, 1, Chips(10)); books.pay(north, 1, Chips(10), net=Chips(-10))
        >>> night.entrant_of(1).played = True
        >>> [[row.name for row in night.standings(books.accounts, final=final)]
        ...  for final in (False, True)]
        [['East', 'North'], ['North']]
        """
        nets = [
            (each, accounts[each.account].balance + accounts[each.account].staked - each.bought)
            for each in self.entrants
            if each.played or not final
        ]
        nets.sort(key=lambda pair: (pair[0].player in removed, -pair[1]))
        placed = [net for each, net in nets if each.player not in removed]
        return [
            Standing(
                place=None if entrant.player in removed else 1 + placed.index(net),
                removed=entrant.player in removed,
                name=entrant.name,
                chips=entrant.bought + net,
                bought=entrant.bought,
                net=net,
                # A stack that was stored without a count shows at least that it was bought again.
                rebuys=entrant.rebuys or int(entrant.bought > self.stack),
                stack=entrant.account,
            )
            for entrant, net in nets
        ]
