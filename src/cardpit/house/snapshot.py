"""A table as one viewer may see it. Views are built from what is allowed, never by deleting."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardpit.core.cards import Cards, codes
from cardpit.games.game import Game
from cardpit.games.round import Round
from cardpit.house.books import Account
from cardpit.house.errors import ForbiddenError, NotFoundError
from cardpit.house.felt import felt
from cardpit.house.records import Decision, RoundRecord
from cardpit.house.table import Seat, Table
from cardpit.house.views import (
    ChoiceView,
    LineView,
    NightView,
    ResultView,
    SeatView,
    ShoeView,
    Showdown,
    Standing,
    TableView,
    You,
)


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

    def check_viewer(self, player: int | None) -> None:
        if not self.table.shared and player != self.table.opener:
            raise NotFoundError("There is no such table.")
        if player in self.table.removed:
            raise ForbiddenError("The opener has removed you from this table.")

    def view(self, player: int | None) -> TableView:
        self.check_viewer(player)
        table, layout = self.table, self.table.game.layout
        own = table.seat_of(player)
        last = None
        if table.last:
            mine = own and own.account in table.last_accounts
            last = showdown(
                table.last, table.last_accounts.index(own.account) if own and mine else None
            )
        return TableView(
            id=self.link,
            code=self.code,
            version=self.version,
            shared=table.shared,
            phase=table.phase,
            paused=table.paused,
            round=table.round,
            clock=table.clock,
            seconds_left=None if table.deadline is None else max(0, table.deadline - self.now),
            full_stack=table.full_stack,
            felt=felt(table.game),
            rules_pending=table.next_rules is not None,
            shoe=ShoeView(
                commitment=table.shoe.commitment,
                size=layout.size,
                cut=layout.cut,
                gone=table.shoe.gone,
            ),
            seats=self._seats(own),
            you=self._you(player, own),
            last=last,
            night=self._night,
        )

    @cached_property
    def _round(self) -> Round | None:
        return self.table.dealt() if self.table.phase == "choosing" else None

    @cached_property
    def _places(self) -> dict[int, int]:
        """Each dealt seat's place in the round, by its account."""
        return {seat.account: n for n, seat in enumerate(self.table.bettors)} if self._round else {}

    def _seats(self, own: Seat | None) -> list[SeatView]:
        table, round, places = self.table, self._round, self._places
        hands = round.view(places.get(own.account) if own else None).hands if round else ()
        waiting = round.waiting if round else ()
        return [
            SeatView(
                **_hand(
                    table.game,
                    seat.play,
                    hands[places[seat.account]] if seat.account in places else (),
                ),
                chair=chair,
                name=seat.name,
                yours=seat is own,
                balance=self.accounts[seat.account].balance,
                computer=seat.player is None,
                opener=seat.player is not None and seat.player == table.opener,
                away=seat.away or seat.leaving,
                deciding=places.get(seat.account) in waiting,
                claimed=seat.claimant is not None,
            )
            for chair, seat in enumerate(table.chairs)
            if seat
        ]

    def _you(self, player: int | None, own: Seat | None) -> You:
        table = self.table
        opener = player is not None and player == table.opener
        if own is None or own.leaving:
            claiming = player is not None and any(seat.claimant == player for seat in table.seats)
            return You(opener=opener, claiming=claiming)
        account = self.accounts[own.account]
        return You(
            chair=table.chairs.index(own),
            opener=opener,
            balance=account.balance,
            available=account.available,
            may_top_up=table.phase != "closed" and table.top_up_refusal(account) is None,
            last_bets=own.last_bets,
            choices=self._choices(own),
        )

    def _choices(self, own: Seat) -> list[ChoiceView]:
        game, round, place = self.table.game, self._round, self._places.get(own.account)
        if round is None or place is None or not round.choices(place):
            return []
        spare = self.table.spare_chips(own, self.accounts[own.account])
        main = own.play.bets[game.main.name]
        return [
            ChoiceView(
                name=choice.name,
                title=choice.title,
                extra=choice.most(main, spare) or main * choice.extra,
                partial=choice.partial,
                affordable=choice.most(main, spare) is not None,
            )
            for choice in game.choices(game.kind(round.hand(place)))
        ]

    @cached_property
    def _night(self) -> NightView | None:
        night = self.table.night
        if night is None:
            return None
        stacks = [(e, self.accounts[e.account]) for e in night.entrants]
        nets = [(e, account.balance + account.staked - e.bought) for e, account in stacks]
        standings = [
            Standing(
                place=1 + sum(other > net for _, other in nets),
                name=entrant.name,
                chips=entrant.bought + net,
                bought=entrant.bought,
                net=net,
            )
            for entrant, net in sorted(nets, key=lambda pair: -pair[1])
        ]
        return NightView(
            stack=night.stack, rebuys=night.rebuys, rounds=night.rounds, standings=standings
        )


def showdown(record: RoundRecord, own: int | None) -> Showdown:
    """A finished round, as the seat at `own` in its record saw it end."""
    round = record.replay()
    game, hands, places = round.game, round.view(own).hands, round.places()
    seats = [
        ResultView(
            **_hand(game, seat, hands[n]),
            chair=seat.chair,
            name=seat.name,
            yours=n == own,
            lines=[LineView(**vars(line), title=game.title_of(line.wager)) for line in seat.lines],
            net=seat.net,
            place=places.get(n) if len(record.seats) > 1 else None,
        )
        for n, seat in enumerate(record.seats)
    ]
    description = game.describe_later(round.hand(), round.dealer)
    return Showdown(
        round=record.round,
        dealer=record.dealer,
        description=description,
        seats=seats,
        shoe=record.shoe,
    )


def _hand(game: Game, play: Decision, cards: Cards) -> dict[str, Any]:
    return {
        "bets": play.bets,
        "cards": codes(cards),
        "description": game.describe(cards) if cards else None,
        "kind": game.kind(cards) if cards else None,
        "choice": play.choice,
        "extra": play.extra,
        "house_chose": play.house_chose,
    }
