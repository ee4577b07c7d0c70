"""From payments to chips. `pay` is the only function in Cardpit that takes that step.

The table calls it for one deal, and the analysis and the simulator for each cell.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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


# Each round makes several of the records below. With slots, one is made in half the time of a named
# tuple or a frozen dataclass.
@dataclass(slots=True, eq=False, repr=False)
class Settlement(Result):
    """One seat's result, wager by wager.

    >>> from cardpit import RedDog
    >>> paid = RedDog().settle(10, "5 K", dealer="9", choice="raise")
    >>> [line.wager for line in paid.lines], paid.staked, paid.net
    (['bet', 'raise'], Chips('20'), Chips('20'))
    """

    game: Rulebook
    hand: Cards
    later: Cards
    payments: tuple["StakedPayment", ...]
    """One for each of the `lines`, with all that is needed to explain it."""
    suits_assumed: bool = False

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple([paid.line for paid in self.payments])

    @property
    def net(self) -> Chips:
        return _chips(sum([paid.net for paid in self.payments]))

    @property
    def staked(self) -> Chips:
        return _chips(sum(paid.stake for paid in self.payments))

    def __eq__(self, other: object) -> bool:
        return self.lines == other.lines if isinstance(other, Settlement) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.lines)

    def __repr__(self) -> str:
        return f"Settlement(lines={self.lines})"

    def __str__(self) -> str:
        return "\n".join(f"{line.wager} {line.net.signed}: {line.reason}" for line in self.lines)

    def as_records(self) -> list[dict[str, Any]]:
        """A dict for each line, with plain numbers."""
        return [plain_numbers(line._asdict()) for line in self.lines]


@dataclass(slots=True)
class StakedPayment:
    """One payment, made on a seat's actual stakes. Amounts are in hundredths of a chip."""

    wager: str
    """The wager that it belongs to. Play and the Ante Bonus both belong to the Ante."""
    payment: Payment
    rides_on: str | None
    """The wager whose bet it is reckoned on, or None for the choice's further stake."""
    stake: int | Fraction
    """What was at risk, which for a bonus is nothing."""
    net: int | Fraction

    @property
    def line(self) -> Line:
        return Line(self.payment.wager, _chips(self.stake), _chips(self.net), self.payment.reason)


def _chips(hundredths: int | Fraction) -> Chips:
    return Chips.from_hundredths(int(hundredths))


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
            paid.append(_adjustment(CAP, "Capped", reason, -cut))
    return paid


def _adjustment(
    name: str, label: str, reason: str, net: int | Fraction, stake: int = 0
) -> StakedPayment:
    """A payment that no odds decide: a cap's, a pot's or envy."""
    return StakedPayment(name, Payment(name, PUSHES, label, reason), None, stake, net)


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


@dataclass(slots=True)
class DealtSeat:
    """One seat's part in a round."""

    bets: Mapping[str, Chips]
    hand: Cards
    kind: int
    choice: Choice | None = None


def meters_at_deal(game: Rulebook, seats: Sequence[Mapping[str, Chips]]) -> dict[str, Chips]:
    """The game's meters, once each has gained its share of every seat's bet."""
    meters = game.meters
    for name in meters:
        meter = game.wagers[name].meter
        assert meter is not None
        meters[name] += sum((bets[name] * meter.share for bets in seats if name in bets), NOTHING)
    return meters


def settle_seats(
    game: Rulebook, seats: Sequence[DealtSeat], later: Cards, meters: dict[str, Chips]
) -> list[Settlement]:
    """Pay each seat in dealing order, and do what takes several seats: pots, meters and envy.

    Prizes are taken out of `meters`, which is left as the meters stand afterwards.
    """
    settlements, envied = [], []
    for place, seat in enumerate(seats):
        outcome = partial(facet_outcome, seat.hand, later)
        payments = pay(game, seat.bets, seat.kind, seat.choice, outcome, meters=meters)
        for paid in payments:
            name, payment = paid.wager, paid.payment
            if name in meters and payment.share:
                meters[name] = max(game.seeds[name], meters[name] - meters[name] * payment.share)
            if payment.envy:
                envied.append((place, game.wagers[name], payment.envy))
        for pot in reversed(pots_entered(game, seat.bets)):
            payments.insert(0, _from_pot(game, pot, seats, place))
        settlements.append(Settlement(game, seat.hand, later, (*payments,)))
    for holder, wager, envy in envied:
        reason = f"Another player's hand earns you this on {wager.title}"
        earned = _adjustment(ENVY, "Envy", reason, envy.hundredths)
        for place, (seat, settlement) in enumerate(zip(seats, settlements, strict=True)):
            if place != holder and wager.name in seat.bets:
                settlement.payments += (earned,)
    return settlements


def wins_on_its_cards(settlement: Settlement) -> bool:
    """Whether a seat's cards won a side bet or envy, and so are shown even if it folded."""
    wagers = settlement.game.wagers
    winning = (paid for paid in settlement.payments if paid.net > 0 or paid.payment.envy)
    return any(wagers[paid.wager].shows_hand for paid in winning if paid.wager in wagers)


def pots_entered(game: Rulebook, bets: Mapping[str, Chips]) -> list[Pot]:
    return [wager for name in bets if isinstance(wager := game.wagers[name], Pot)]


def facet_outcome(hand: Cards, later: Cards, facet: Facet) -> int:
    return int(facet.outcome(facet.of_hand(hand), facet.of_later(later)))


def _from_pot(game: Rulebook, pot: Pot, seats: Sequence[DealtSeat], place: int) -> StakedPayment:
    entrants = {
        n: game.standing(seat.hand) for n, seat in enumerate(seats) if pot.name in seat.bets
    }
    winners = [n for n, standing in entrants.items() if standing == max(entrants.values())]
    stake = seats[place].bets[pot.name].hundredths
    share, odd = divmod(stake * len(entrants), len(winners))
    won = share + (winners.index(place) < odd) if place in winners else 0
    if len(entrants) == 1:
        reason = "No other seat is in the pot: the stake is returned"
    elif place not in winners:
        reason = "A better hand takes the pot"
    elif len(winners) > 1:
        reason = "Equal best hands split the pot"
    else:
        reason = "The best hand takes the pot"
    return _adjustment(pot.name, pot.title, reason, won - stake, stake)
