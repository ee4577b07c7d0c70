"""A table as one viewer may see it: first the shapes, which are also the HTTP API's replies, and
then the `Snapshot` that fills them. Views are built from what is allowed, never by deleting.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import BaseModel

from cardpit.core.cards import Cards, codes
from cardpit.core.chips import Chips
from cardpit.core.errors import ForbiddenError, NotFoundError
from cardpit.games.explanations import explain_lines
from cardpit.games.game import Game
from cardpit.games.registry import make_game
from cardpit.games.round import Round
from cardpit.table import claims
from cardpit.table.books import Account
from cardpit.table.events import TableEvent
from cardpit.table.felt import Felt, RuleChange, felt, jackpots, rule_changes
from cardpit.table.nights import Standing
from cardpit.table.records import Decision, LineRecord, RoundRecord, ShoeRecord
from cardpit.table.state import Phase, Seat, Table


class HandView(BaseModel):
    """A seat's part in a round. `cards` is empty while they are face down."""

    chair: int
    name: str
    yours: bool
    bets: dict[str, Chips]
    cards: list[str]
    description: str | None
    kind: int | None
    choice: str | None
    extra: Chips
    house_chose: bool


class LineView(LineRecord):
    """A settlement line, with its wager's title for a page to print."""

    title: str
    detail: str = ""
    """Sentences to follow the reason, such as which card decided. Only the viewer's own have it."""


class ResultView(HandView):
    lines: list[LineView]
    net: Chips
    place: int | None
    """Against the other shown hands, from 1."""
    counted: list[str] = []
    """For the viewer's own seat, cards to point out: those that made a win, or that decided."""


class Showdown(BaseModel):
    round: int
    dealer: list[str]
    description: str
    seats: list[ResultView]
    shoe: ShoeRecord
    meters: dict[str, Chips] = {}
    """What each progressive's meter stood at when the round was paid."""
    jackpots: dict[str, dict[str, Chips]] = {}
    """What each row that is a share of a meter was then worth, by wager and row."""


class SeatView(HandView):
    balance: Chips
    computer: bool
    opener: bool
    away: bool
    out: bool
    """It has too few chips to bet, at a games night with no rebuys."""
    deciding: bool
    awaited: bool
    """The round waits for its bet or its choice."""
    claimed: bool


class ChoiceView(BaseModel):
    name: str
    title: str
    extra: Chips
    """The further stake. Where any smaller one will do, the most that the seat can make."""
    partial: bool
    affordable: bool
    by_default: bool = False
    """The house makes this choice if the clock runs out, or the player goes."""


class RemovedGuest(BaseModel):
    guest: int
    name: str


class You(BaseModel):
    chair: int | None = None
    opener: bool = False
    former_opener: bool = False
    """Somebody took over during the viewer's silence, and `take-over` undoes that."""
    removed: bool = False
    """A removed guest may see a games night only once it is over."""
    claiming: bool = False
    claiming_stack: int | None = None
    stack: int | None = None
    """The number of the viewer's stack at a games night."""
    may_answer: list[int] = []
    """The stacks whose claims the viewer may agree to or refuse."""
    may_take_back: list[int] = []
    """The stacks that left the viewer without their word. A `claim` brings one back."""
    balance: Chips | None = None
    available: Chips | None = None
    """The balance, less any chips held to cover a choice."""
    staked_elsewhere: Chips | None = None
    """Chips in unfinished rounds at other tables. There is no top-up until those end."""
    may_top_up: bool = False
    last_bets: dict[str, Chips] = {}
    choices: list[ChoiceView] = []
    rule_changes: list[RuleChange] = []
    """What has changed since the player last bet, or sent `acknowledge`."""


class ShoeView(BaseModel):
    commitment: str
    size: int
    cut: int
    gone: list[int]
    """How many of each card earlier rounds have shown, in the order 2c 2d 2h 2s 3c ... As."""


class StackView(BaseModel):
    """A person's stack at a games night, which can be claimed."""

    stack: int
    name: str
    seated: bool
    played: bool
    claimed: bool
    approved: bool
    """Somebody has said yes to the claim on behalf of a silent holder."""
    returning: bool
    """The claim is an earlier holder's, and only waits for the round to end."""
    seconds_left: float | None
    """Of a claimed stack's holder's time to answer. It stands still during a pause."""


class NightView(BaseModel):
    stack: Chips
    rebuys: bool
    rounds: int | None
    standings: list[Standing]
    """Once the night is over, they leave out anyone who never bet."""
    stacks: list[StackView]
    next: str | None
    """The `id` of the night that this one's company went on to."""


class TableView(BaseModel):
    id: str
    """The unguessable part of the table's link."""
    code: str | None
    version: int
    shared: bool
    phase: Phase
    paused: bool
    opener_challenged: bool
    """Somebody has asked to take over. Any move by the opener refuses them."""
    round: int
    clock: int
    seconds_left: float | None
    full_stack: Chips
    least_round: Chips
    """The fewest chips with which a round can be played."""
    felt: Felt
    rules_pending: bool
    next_felt: Felt | None = None
    """The felt under the pending rules, which start with the next round."""
    shoe: ShoeView
    dealer: list[str] = []
    """The dealer's cards that lie face up while the seats choose."""
    meters: dict[str, Chips] = {}
    """What each progressive's meter stands at. It gains the seats' shares at the deal."""
    jackpots: dict[str, dict[str, Chips]] = {}
    """What each row that is a share of a meter is worth, by wager and row."""
    seats: list[SeatView]
    you: You
    last: Showdown | None
    night: NightView | None
    events: list[TableEvent] = []
    """The latest things that have happened here, oldest first."""
    removed: list[RemovedGuest] = []
    """For the opener: those who can be let back."""
    closing: bool = False
    shoe_ending: bool = False
    """Like `closing`, it waits for the present round to end."""

    def the_game(self) -> Game:
        """The table's game, with its meters as they stand."""
        return self.felt.the_game().at_meter(self.meters)


class MoveReply(BaseModel):
    version: int
    """The table's version just after the move."""
    repeated: bool
    table: TableView


@dataclass
class Snapshot:
    """A stored table at one version, with its accounts. It holds secrets: only views leave."""

    id: int
    link: str
    code: str | None
    version: int
    table: Table
    accounts: dict[int, Account]
    now: float
    _made: dict[tuple[int, bool], SeatView] = field(default_factory=dict, init=False, repr=False)
    """A seat looks one way to its player and one to everybody else, however many they are."""

    def check_viewer(self, player: int | None) -> None:
        if not self.table.shared and player != self.table.opener:
            raise NotFoundError("There is no such table.")
        # A night that is over is how its removed guests find the next, where they may be let back.
        if player in self.table.removed and not (self.table.night and self.table.phase == "closed"):
            raise ForbiddenError("The opener has removed you from this table.")

    def view(self, player: int | None, watching: bool = False) -> TableView:
        """A player who is `watching` is shown nothing of their own seat: others see the screen."""
        self.check_viewer(player)
        own = None if watching else self.table.seat_of(player)
        removed = self.table.removed_seats if player and player == self.table.opener else []
        seats = [self._seat(n, s, s is own) for n, s in enumerate(self.table.chairs) if s]
        return TableView(
            **self._common,
            seats=seats,
            you=self._you(player, own),
            last=self._last(own),
            events=[each.seen_by(None if watching else player) for each in self.table.events],
            removed=[RemovedGuest(guest=seat.player or 0, name=seat.name) for seat in removed],
        )

    @cached_property
    def _common(self) -> dict[str, Any]:
        """What every viewer sees alike."""
        table, layout = self.table, self.table.game.layout
        meters = (self._round or table.game_at_meters()).meters
        alone = sum(seat is not None for seat in table.chairs) == 1
        return {
            "id": self.link,
            "code": self.code,
            "version": self.version,
            "shared": table.shared,
            "phase": table.phase,
            "paused": table.paused,
            "closing": table.closing,
            "shoe_ending": table.shoe_ending and table.game.layout.cut > 0,
            "opener_challenged": table.challenged is not None,
            "round": table.round,
            "clock": table.clock,
            "seconds_left": None if table.deadline is None else max(0, table.deadline - self.now),
            "full_stack": table.full_stack,
            "least_round": table.game.least_round,
            "felt": felt(table.game, alone=alone),
            "rules_pending": table.next_rules is not None,
            "next_felt": table.next_rules and felt(make_game(table.game_name, table.next_rules)),
            "shoe": ShoeView(
                commitment=table.shoe.commitment,
                size=layout.size,
                cut=layout.cut,
                gone=table.shoe.gone,
            ),
            "dealer": codes(self._round.view().dealer) if self._round else [],
            "meters": meters,
            "jackpots": jackpots(table.game, meters),
            "night": self._night,
        }

    @cached_property
    def _round(self) -> Round | None:
        return self.table.dealt() if self.table.phase == "choosing" else None

    @cached_property
    def _places(self) -> dict[int, int]:
        """Each dealt seat's place in the round, by its account."""
        return {seat.account: n for n, seat in enumerate(self.table.bettors)} if self._round else {}

    def _seat(self, chair: int, seat: Seat, yours: bool) -> SeatView:
        if (chair, yours) in self._made:
            return self._made[chair, yours]
        table, round, place = self.table, self._round, self._places.get(seat.account)
        cards: Cards = ()
        deciding = False
        if round and place is not None:
            cards = round.view(place if yours else None).hands[place]
            deciding = bool(round.choices(place))
        made = self._made[chair, yours] = SeatView(
            **_hand_fields(table.game, seat.play, cards),
            chair=chair,
            name=seat.name,
            yours=yours,
            balance=self.accounts[seat.account].balance,
            computer=seat.player is None,
            opener=seat.player is not None and seat.player == table.opener,
            away=seat.away or seat.leaving,
            out=table.is_out(self.accounts[seat.account]),
            deciding=deciding,
            awaited=deciding or seat.account in self._awaited_bets,
            claimed=seat.account in self._claimed,
        )
        return made

    @cached_property
    def _awaited_bets(self) -> set[int]:
        return {seat.account for seat in self.table.awaited_bets(self.accounts)}

    @cached_property
    def _showdowns(self) -> Callable[[int | None], Showdown] | None:
        return showdowns(self.table.last) if self.table.last else None

    def _last(self, own: Seat | None) -> Showdown | None:
        accounts = self.table.last_accounts
        place = accounts.index(own.account) if own and own.account in accounts else None
        return self._showdowns(place) if self._showdowns else None

    def _you(self, player: int | None, own: Seat | None) -> You:
        table = self.table
        entrant = table.night.entrant_of(player) if table.night else None
        stacks = table.night.entrants if table.night and table.phase != "closed" else []
        asked_for = next((stack for stack, by in self._claimed.items() if by == player), None)
        seated_or_not: dict[str, Any] = {
            "opener": player is not None and player == table.opener,
            "former_opener": player is not None and player == table.former_opener,
            "removed": player in table.removed,
            "stack": entrant.account if entrant else None,
            "may_answer": [e.account for e in stacks if claims.may_answer(table, e, player)],
            "may_take_back": [e.account for e in stacks if player in e.taken_from],
            "claiming": asked_for is not None,
            "claiming_stack": asked_for,
        }
        if own is None or own.leaving:
            return You(**seated_or_not)
        account = self.accounts[own.account]
        known = make_game(table.game_name, own.known_rules) if own.known_rules else None
        return You(
            **seated_or_not,
            chair=table.chairs.index(own),
            balance=account.balance,
            available=account.available,
            staked_elsewhere=account.staked - own.play.staked,
            may_top_up=table.phase != "closed" and table.top_up_refusal(account) is None,
            last_bets=own.last_bets,
            choices=self._choices(own),
            rule_changes=rule_changes(known, table.game) if known else [],
        )

    def _choices(self, own: Seat) -> list[ChoiceView]:
        game, round, place = self.table.game, self._round, self._places.get(own.account)
        if round is None or place is None or not round.choices(place):
            return []
        spare = self.table.spare_chips(own, self.accounts[own.account])
        main, kind = own.play.bets[game.main.name], game.kind(round.hand(place))
        return [
            ChoiceView(
                name=choice.name,
                title=choice.title,
                extra=main * (choice.afforded(main, spare) or choice).extra,
                partial=choice.partial,
                affordable=choice.afforded(main, spare) is not None,
                by_default=choice.name == game.timeout_choice(kind).name,
            )
            for choice in game.choices(kind)
        ]

    @property
    def _night(self) -> NightView | None:
        night = self.table.night
        if night is None:
            return None
        table = self.table
        left = {each.account: claim.seconds_left(self.now) for each, claim in table.claims}
        stacks = [
            StackView(
                stack=entrant.account,
                name=entrant.name,
                seated=table.seat_with(entrant.account) is not None,
                played=entrant.played,
                claimed=entrant.account in self._claimed,
                approved=entrant.claim is not None and entrant.claim.approved,
                returning=entrant.returning,
                seconds_left=left.get(entrant.account),
            )
            for entrant in night.entrants
            if entrant.player
        ]
        return NightView(
            stack=night.stack,
            rebuys=night.rebuys,
            rounds=night.rounds,
            standings=table.standings(self.accounts),
            stacks=stacks,
            next=night.next,
        )

    @cached_property
    def _claimed(self) -> dict[int, int]:
        """Who asks for each stack that is asked for."""
        return {entrant.account: claim.player for entrant, claim in self.table.claims}


# A finished round never changes, and is shown to the whole table with every move of the next.
@lru_cache(maxsize=512)
def showdowns(record: RoundRecord) -> Callable[[int | None], Showdown]:
    """Gives the round as the seat at a place in its record saw it end, or as a watcher did."""
    round = record.replay()
    game, places = record.the_game(), round.places() if len(record.seats) > 1 else {}

    @cache
    def result(n: int, yours: bool) -> ResultView:
        seat = record.seats[n]
        # A detail may speak of a folded hand, so nobody else is given it.
        explained = explain_lines(round.settlement(n)) if yours else []
        details = {each.line.wager: each.detail for each in explained}
        pointing = [each for each in explained if each.cards]
        best = max(pointing, key=lambda each: each.line.net, default=None)
        return ResultView(
            **_hand_fields(game, seat, round.view(n if yours else None).hands[n], round.dealer),
            chair=seat.chair,
            name=seat.name,
            yours=yours,
            lines=[
                LineView(
                    **vars(line),
                    title=game.title_of(line.wager),
                    detail=details.get(line.wager, ""),
                )
                for line in seat.lines
            ],
            counted=codes(best.cards) if best else [],
            net=seat.net,
            place=places.get(n),
        )

    @cache
    def seen_by(own: int | None) -> Showdown:
        return Showdown(
            round=record.round,
            dealer=record.dealer,
            description=game.describe_later(round.hand(), round.dealer),
            seats=[result(n, n == own) for n in range(len(record.seats))],
            shoe=record.shoe,
            meters=round.meters_at_deal,
            jackpots=jackpots(game, round.meters_at_deal),
        )

    return seen_by


def _hand_fields(game: Game, play: Decision, cards: Cards, later: Cards = ()) -> dict[str, Any]:
    """Give the `later` cards once the round has ended."""
    described = cards and (game.describe_ended(cards, later) if later else game.describe(cards))
    return {
        "bets": play.bets,
        "cards": codes(cards),
        "description": described or None,
        "kind": game.kind(cards) if cards else None,
        "choice": play.choice,
        "extra": play.extra,
        "house_chose": play.house_chose,
    }
