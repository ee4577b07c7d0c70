"""All that a table knows between moves. It is stored as JSON, and holds secrets."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from cardpit.core.cards import CARDS_BY_CODE, DECK, Card, codes
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import NotInstalledError, StaleError
from cardpit.core.shuffle import commitment_to, shuffled
from cardpit.games.bets import cover
from cardpit.games.game import Game
from cardpit.games.house_rules import Spelled
from cardpit.games.parts import MOST_SEATS
from cardpit.games.registry import make_game
from cardpit.games.round import Round
from cardpit.table.books import STARTING_CHIPS, Account
from cardpit.table.events import StoredEvent, with_event
from cardpit.table.meters import Meters, meters_of_round
from cardpit.table.nights import Entrant, Night, PendingClaim, Standing
from cardpit.table.records import (
    Decision,
    LineRecord,
    RoundRecord,
    SeatRecord,
    ShoeRecord,
    replay,
)

Phase = Literal["betting", "choosing", "closed"]
MIDDLE_FIRST = (3, 2, 4, 1, 5, 0, 6)


class Shoe(BaseModel):
    secret: str = Field(default_factory=lambda: secrets.token_hex(32), repr=False)
    seeds: list[str] | None = None
    """None until the first deal fixes them, and with them the order of the cards."""
    gone: list[int] = []
    """How many of each card earlier rounds have shown."""

    @property
    def commitment(self) -> str:
        return commitment_to(bytes.fromhex(self.secret))

    @property
    def position(self) -> int:
        return sum(self.gone)

    def remaining(self, decks: int) -> Iterator[Card]:
        cards = shuffled(bytes.fromhex(self.secret), self.seeds or (), decks)
        return islice(cards, self.position, None)

    def discard(self, cards: tuple[Card, ...]) -> None:
        self.gone = self.gone or [0] * len(DECK)
        for card in cards:
            self.gone[card] += 1


class Seat(BaseModel):
    player: int | None
    """None for a computer player."""
    account: int
    name: str
    seed: str = ""
    play: Decision = Field(default_factory=Decision)
    """Its part in the present round. It has no bets if it takes none."""
    could_win: Chips = NOTHING
    """The room that its account keeps for this round, under the ceiling of a balance."""
    last_bets: dict[str, Chips] = {}
    away: bool = False
    """Sitting out: the deal does not wait for it."""
    leaving: bool = False
    """It is gone once its last round is settled."""
    known_rules: Spelled | None = None
    """The rules that its player last knew, if they have changed since."""
    claimant: int | None = Field(default=None, exclude=True)
    """Where store format 0001 kept a claim. It goes to the seat's stack as the table is read."""


class Table(BaseModel):
    game_name: str
    rules: Spelled
    next_rules: Spelled | None = None
    """Rules that wait for the present round to end."""
    shared: bool
    opener: int | None
    challenged: float | None = None
    """When a player asked to take over, if the opener has made no move since."""
    former_opener: int | None = None
    """The opener whose silence let another take over. They may have the table back."""
    clock: int
    night: Night | None = None
    removed: list[int] = []
    removed_seats: list[Seat] = []
    """The latest of their seats, kept so that a removal can be undone."""
    chairs: list[Seat | None] = [None] * MOST_SEATS

    phase: Phase = "betting"
    paused: bool = False
    closing: bool = False
    """It closes once the present round has ended."""
    shoe_ending: bool = False
    """The shoe is replaced once the present round has ended."""
    round: int = 1
    deadline: float | None = None
    shoe: Shoe = Field(default_factory=Shoe)
    cards: list[str] = Field(default=[], repr=False)
    """The present round's, hidden ones included."""
    last: RoundRecord | None = None
    last_accounts: list[int] = []
    """Whose each seat in `last` was."""
    events: list[StoredEvent] = []
    meters: Meters = {}
    """As the last round left them. A meter that is not here stands at its seed."""

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        """So that damage is found as a table is read, and is not taken for a player's mistake."""
        with suppress(NotInstalledError):  # that is no damage, and `game` says it when asked
            self.game_at_meters()
        if not CARDS_BY_CODE.keys() >= set(self.cards):
            raise ValueError("no such card")
        return self

    @model_validator(mode="after")
    def _move_claims_to_stacks(self) -> Self:
        for seat in self.seats if self.night else ():
            if seat.claimant and self.night and (entrant := self.night.entrant_of(seat.player)):
                entrant.claim = PendingClaim(player=seat.claimant)
        return self

    @property
    def game(self) -> Game:
        return make_game(self.game_name, self.rules)

    def game_at_meters(self) -> Game:
        """The game that the next cards are dealt in, with its meters before their shares."""
        return self.game.at_meter({name: meter.after for name, meter in self.meters.items()})

    @property
    def seats(self) -> list[Seat]:
        """In dealing order."""
        return [seat for seat in self.chairs if seat]

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player is not None and not seat.leaving]

    @property
    def bettors(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.play.bets]

    @property
    def accounts(self) -> set[int]:
        entrants = self.night.entrants if self.night else []
        seats = [*self.seats, *self.removed_seats]
        return {seat.account for seat in seats} | {entrant.account for entrant in entrants}

    @property
    def players(self) -> set[int]:
        """The opener, and everyone who has a seat."""
        return {each for each in (self.opener, *(seat.player for seat in self.seats)) if each}

    @property
    def claims(self) -> list[tuple[Entrant, PendingClaim]]:
        entrants = self.night.entrants if self.night and self.phase != "closed" else []
        return [(entrant, entrant.claim) for entrant in entrants if entrant.claim]

    @property
    def due(self) -> float | None:
        """When the house must next act by itself, for the clock or for a claim."""
        deadlines = [self.deadline, *(claim.deadline for _, claim in self.claims)]
        return min((each for each in deadlines if each is not None), default=None)

    def seat_in(self, chair: int) -> Seat:
        if seat := self.chairs[chair]:
            return seat
        raise StaleError("That chair is empty.")

    def seat_of(self, player: int | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def seat_with(self, account: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.account == account), None)

    def awaited_bets(self, accounts: Mapping[int, Account]) -> list[Seat]:
        """The people whose bets the deal waits for."""
        return [
            seat
            for seat in (self.humans if self.phase == "betting" else ())
            if not (seat.play.bets or seat.away or self.is_out(accounts[seat.account]))
        ]

    def standings(self, accounts: Mapping[int, Account]) -> list[Standing]:
        final = self.phase == "closed"
        return self.night.standings(accounts, self.removed, final=final) if self.night else []

    def tell(
        self,
        kind: str,
        text: str,
        about: int | None = None,
        to_them: str | None = None,
        rules: Spelled | None = None,
    ) -> None:
        """Say what has happened. The player that it is `about` reads `to_them` instead.

        >>> table = Table(game_name="red-dog", rules={}, shared=True, opener=1, clock=30)
        >>> table.tell("opener", "East is now the opener.", 2, "You are now the opener.")
        >>> [table.events[-1].seen_by(player).text for player in (1, 2)]
        ['East is now the opener.', 'You are now the opener.']
        """
        self.events = with_event(
            self.events, about, to_them, round=self.round, kind=kind, text=text, rules=rules
        )

    def dealt(self) -> Round:
        """The round in progress. Its seats are the `bettors`."""
        return replay(self.game_at_meters(), self.cards, [seat.play for seat in self.bettors])

    @property
    def full_stack(self) -> Chips:
        return self.night.stack if self.night else STARTING_CHIPS

    def spare_chips(self, seat: Seat, account: Account) -> Chips:
        """What a seat can put behind its choice: its free chips, and those held for the purpose."""
        return account.available + cover(self.game, seat.play.bets)

    def is_out(self, account: Account) -> bool:
        """With no bet that it can afford and no rebuy, a seat can only watch."""
        if self.night is None or self.night.rebuys or account.staked:
            return False
        game = self.game
        alone = [wager for wager in game.wagers.values() if not wager.needs]
        return all(account.balance < game.limits_of(w.name)[0] * (1 + w.cover) for w in alone)

    def top_up_refusal(self, account: Account) -> str | None:
        """Why this account may not be topped up here, if it may not."""
        least, full = self.game.least_round, self.full_stack
        if self.night and not self.night.rebuys:
            return "This games night has no rebuys."
        if account.staked:
            return f"You have {account.staked} staked. Finish that round first."
        if account.balance >= least:
            return f"A top-up is for a player who cannot afford the least round, which is {least}."
        if account.balance >= full:
            return f"A top-up goes to {full}, and this table needs {least}. Choose lower limits."
        return None

    def record(self, round: Round, table_id: int, now: float) -> RoundRecord:
        """The record of the round that has just ended, with its secret still withheld."""
        seats = [
            SeatRecord(
                **vars(seat.play),
                chair=self.chairs.index(seat),
                name=seat.name,
                computer=seat.player is None,
                hand=codes(round.hand(place)),
                lines=[LineRecord(**line._asdict()) for line in paid.lines],
                net=paid.net,
            )
            for place, (seat, paid) in enumerate(
                zip(self.bettors, round.settlements(), strict=True)
            )
        ]
        return RoundRecord(
            format=1,
            game=self.game_name,
            rules=self.rules,
            table=table_id,
            round=self.round,
            time=datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds"),
            night=self.night is not None,
            shoe=ShoeRecord(
                commitment=self.shoe.commitment,
                seeds=self.shoe.seeds or [],
                secret=None,
                position=self.shoe.position,
                gone=self.shoe.gone,
            ),
            cards=self.cards,
            seats=seats,
            dealer=codes(round.dealer),
            meters=meters_of_round(round, self.round, self.meters),
        )
