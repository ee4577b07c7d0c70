"""From payments to chips. `pay` is the only function in Cardpit that takes that step.

The table calls it for one deal, and the analysis and the simulator for each cell.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import floor, gcd
from typing import Any, NamedTuple

from cardpit.answers.json_values import plain_numbers
from cardpit.core.cards import Cards
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.result import Result
from cardpit.games.parts import CAP, ENVY, PUSHES, Choice, Facet, Payment, Pot
from cardpit.games.rulebook import Rulebook


class Line(NamedTuple):
    """What happened to one wager. A bonus has no stake of its own."""

    wager: str
    stake: Chips
    net: Chips
    reason: str


class Deal(NamedTuple):
    game: Rulebook
    hand: Cards
    later: Cards
    payments: Sequence["StakedPayment"]
    """What the house paid, kept so that it can be explained."""
    suits_assumed: bool = False


@dataclass(slots=True, unsafe_hash=True)  # not frozen, which would slow every round
class Settlement(Result):
    """One seat's result, wager by wager.

    >>> from cardpit import RedDog
    >>> paid = RedDog().settle(10, "5 K", dealer="9", choice="raise")
    >>> [line.wager for line in paid.lines], paid.staked, paid.net
    (['bet', 'raise'], Chips('20'), Chips('20'))
    """

    lines: tuple[Line, ...]
    deal: Deal = field(compare=False, repr=False)

    @property
    def net(self) -> Chips:
        return Chips.from_hundredths(sum([line.net.hundredths for line in self.lines]))

    @property
    def staked(self) -> Chips:
        return sum((line.stake for line in self.lines), NOTHING)

    def __str__(self) -> str:
        return "\n".join(f"{line.wager} {line.net.signed}: {line.reason}" for line in self.lines)

    def as_records(self) -> list[dict[str, Any]]:
        """A dict for each line, with plain numbers."""
        return [plain_numbers(line._asdict()) for line in self.lines]


class StakedPayment(NamedTuple):
    """One payment, made on a seat's actual stakes. Amounts are in hundredths of a chip."""

    wager: str
    """The wager that it belongs to. Play and the Ante Bonus both belong to the Ante."""
    payment: Payment
    rides_on: str | None
    """The wager whose bet it is reckoned on, or None for the choice's further stake."""
    stake: int | Fraction
    """What was at risk, which for a bonus is nothing."""
    net: int | Fraction


def pay(
    game: Rulebook,
    bets: Mapping[str, Chips],
    kind: int,
    choice: Choice | None,
    outcome: Callable[[Facet], int],
    *,
    exact: bool = False,
    meters: Mapping[str, Chips] | None = None,
) -> list[StakedPayment]:
    """What the house pays on one seat's bets, given the `outcome` of each facet.

    Each payment is rounded down to a hundredth, unless it is wanted `exact`, as edges are. A
    progressive pays from these `meters`, or else the game's. The last line may be the `CAP`'s.

    >>> from cardpit import RedDog
    >>> from cardpit.games.red_dog.spread import BETWEEN
    >>> game, bets = RedDog(spread_pays="3:2"), {"bet": Chips("0.05")}
    >>> raised = game.choices(4)[0]
    >>> [paid.net for paid in pay(game, bets, 4, raised, lambda facet: BETWEEN)]
    [7, 7]
    >>> [str(paid.net) for paid in pay(game, bets, 4, raised, lambda facet: BETWEEN, exact=True)]
    ['15/2', '15/2']
    """
    paid, chosen = [], choice.name if choice else None
    for name, bet in bets.items():
        wager = game.wagers[name]
        for payment in wager.settle(kind, chosen, *map(outcome, wager.facets)):
            on = None if payment.further else payment.on or name
            stake: int | Fraction = bets.get(on or game.main.name, bet).hundredths
            if payment.further:
                stake *= choice.extra if choice else 0
            won, staked = payment.odds.as_integer_ratio()
            net = stake * payment.odds if exact else stake * won // staked
            if wager.amount and (payment.chips or payment.share):
                prize = (
                    (meters or game.meters)[name].hundredths * payment.share if payment.share else 0
                )
                net += payment.chips.hundredths + (prize if exact else floor(prize))
            paid.append(StakedPayment(name, payment, on, 0 if payment.on else stake, net))
    if game.max_payout:
        capped = (line.net for line in paid if line.net > 0 and not game.wagers[line.wager].amount)
        if (cut := sum(capped) - game.max_payout.hundredths) > 0:
            reason = f"The table pays at most {game.max_payout} in a round"
            paid.append(StakedPayment(CAP, Payment(CAP, PUSHES, "Capped", reason), None, 0, -cut))
    return paid


def grows_with_bets(game: Rulebook, bets: Mapping[str, Chips]) -> bool:
    """Whether exact payments grow in step with the bets: not under a cap, or with a set stake."""
    return not (game.max_payout or any(game.wagers[name].amount for name in bets))


def in_lowest_terms(game: Rulebook, bets: Mapping[str, Chips]) -> tuple[dict[str, Chips], int]:
    """The smallest bets that are paid in the same proportions, and how many times smaller.

    Where payments grow with the bets, one calculation serves for 10 and 5 as for 2 and 1.
    """
    if not grows_with_bets(game, bets):
        return dict(bets), 1
    unit = gcd(*(bet.hundredths for bet in bets.values()))
    return {name: Chips.from_hundredths(bet.hundredths // unit) for name, bet in bets.items()}, unit


class DealtSeat(NamedTuple):
    """One seat's part in a round."""

    bets: Mapping[str, Chips]
    hand: Cards
    kind: int
    choice: Choice | None = None


class TableSettlement(NamedTuple):
    """All that the showdown does at a table."""

    settlements: list[Settlement]
    meters: dict[str, Chips]
    """Where each meter stands afterwards."""
    winning_hands: set[int]
    """The seats whose cards won a side bet or envy, and so are shown even if they folded."""


def meters_at_deal(game: Rulebook, seats: Sequence[Mapping[str, Chips]]) -> dict[str, Chips]:
    """The game's meters, once each has gained its share of every seat's bet."""
    meters = game.meters
    for name in meters:
        meter = game.wagers[name].meter
        assert meter is not None
        meters[name] += sum((bets[name] * meter.share for bets in seats if name in bets), NOTHING)
    return meters


def settle_seats(
    game: Rulebook, seats: Sequence[DealtSeat], later: Cards, meters: Mapping[str, Chips]
) -> TableSettlement:
    """Pay each seat in dealing order, and do what takes several seats: pots, meters and envy."""
    settled, envied, chips = TableSettlement([], dict(meters), set()), [], Chips.from_hundredths
    for place, (bets, hand, kind, choice) in enumerate(seats):
        lines = [_pot_line(game, pot, seats, place) for pot in pots_entered(game, bets)]
        outcome = partial(facet_outcome, hand, later)
        payments = pay(game, bets, kind, choice, outcome, meters=settled.meters)
        for name, payment, _, stake, net in payments:
            lines.append(Line(payment.wager, chips(int(stake)), chips(int(net)), payment.reason))
            if name not in bets:  # the cap's line
                continue
            wager = game.wagers[name]
            if net > 0 and wager.shows_hand:
                settled.winning_hands.add(place)
            if wager.meter:
                left = settled.meters[name] - settled.meters[name] * payment.share
                settled.meters[name] = max(wager.meter.seed, left) if payment.share else left
            if wager.amount and payment.envy:
                envied.append((place, wager, payment.envy))
        settled.settlements.append(Settlement((*lines,), Deal(game, hand, later, payments)))
    for holder, wager, envy in envied:
        settled.winning_hands.update([holder] * wager.shows_hand)
        line = Line(ENVY, NOTHING, envy, f"Another player's hand earns you this on {wager.title}")
        for place, seat in enumerate(seats):
            if place != holder and wager.name in seat.bets:
                paid = settled.settlements[place]
                settled.settlements[place] = Settlement((*paid.lines, line), paid.deal)
    return settled


def pots_entered(game: Rulebook, bets: Mapping[str, Chips]) -> list[Pot]:
    return [wager for name in bets if isinstance(wager := game.wagers[name], Pot)]


def facet_outcome(hand: Cards, later: Cards, facet: Facet) -> int:
    return int(facet.outcome(facet.of_hand(hand), facet.of_later(later)))


def _pot_line(game: Rulebook, pot: Pot, seats: Sequence[DealtSeat], place: int) -> Line:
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
