"""Turning a game's payments into chips: the rounding, and the pot that the seats play for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardpit.core.cards import Cards
from cardpit.core.chips import NOTHING, Chips
from cardpit.games.parts import Choice, Wager

if TYPE_CHECKING:
    from cardpit.games.game import Game


class Line(NamedTuple):
    """What happened to one wager. A bonus has no stake of its own."""

    wager: str
    stake: Chips
    net: Chips
    reason: str


class Settlement(NamedTuple):
    """One seat's result, wager by wager."""

    lines: tuple[Line, ...]

    @property
    def net(self) -> Chips:
        return Chips.from_hundredths(sum([line.net.hundredths for line in self.lines]))

    @property
    def staked(self) -> Chips:
        return sum((line.stake for line in self.lines), NOTHING)

    def __str__(self) -> str:
        return "\n".join(f"{line.wager} {line.net.signed}: {line.reason}" for line in self.lines)


class Seat(NamedTuple):
    """One seat's part in a round."""

    bets: Mapping[str, Chips]
    hand: Cards
    kind: int
    choice: Choice | None = None
    extra: Chips = NOTHING
    """The further stake that the choice made."""


def settle_seats(game: Game, seats: Sequence[Seat], later: Cards) -> tuple[Settlement, ...]:
    """Settle every seat. A pot is settled first, as it is at the table."""
    settlements = []
    for place, seat in enumerate(seats):
        lines: list[Line] = []
        for name in seat.bets:
            wager = game.wagers[name]
            if wager.settle is None:
                lines.insert(0, _pot_line(game, wager, seats, place))
            else:
                outcomes = [
                    f.outcome(f.of_hand(seat.hand), f.of_later(later)) for f in wager.facets
                ]
                lines += wager_lines(wager, seat, outcomes)
        settlements.append(Settlement(tuple(lines)))
    return tuple(settlements)


def wager_lines(wager: Wager, seat: Seat, outcomes: Sequence[int]) -> list[Line]:
    """Pay one wager against the house, with the further stake and any bonus that ride on it."""
    assert wager.settle is not None
    lines = []
    for payment in wager.settle(seat.kind, seat.choice and seat.choice.name, *outcomes):
        stake = seat.bets.get(payment.on or payment.wager, seat.extra)
        at_risk = NOTHING if payment.on else stake
        lines.append(Line(payment.wager, at_risk, stake * payment.odds, payment.reason))
    return lines


def _pot_line(game: Game, pot: Wager, seats: Sequence[Seat], place: int) -> Line:
    entrants = {
        n: game.standing(seat.hand) for n, seat in enumerate(seats) if pot.name in seat.bets
    }
    winners = [n for n, standing in entrants.items() if standing == max(entrants.values())]
    stake = seats[place].bets[pot.name]
    if len(entrants) == 1:
        return Line(pot.name, stake, NOTHING, "No other seat is in the pot: the stake is returned")
    if place not in winners:
        return Line(pot.name, stake, -stake, "A better hand takes the pot")
    share, odd = divmod(stake.hundredths * len(entrants), len(winners))
    won = Chips.from_hundredths(share + (winners.index(place) < odd))
    reason = "Equal best hands split the pot" if len(winners) > 1 else "The best hand takes the pot"
    return Line(pot.name, stake, won - stake, reason)
