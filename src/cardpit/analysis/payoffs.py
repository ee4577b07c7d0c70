"""What each outcome pays: the one place where the analysis asks the game's own settlement."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.core.chips import Chips
from cardpit.games.bets import open_choices
from cardpit.games.game import Game
from cardpit.games.parts import Choice, Facet, Wager
from cardpit.games.settlement import Seat, wager_lines


class Cell(NamedTuple):
    """All that settlement needs to know of a round."""

    kind: int
    choice: Choice | None
    facets: tuple[Facet, ...]
    outcomes: tuple[int, ...]

    def seen_by(self, wager: Wager) -> tuple[int, ...]:
        return tuple([self.outcomes[self.facets.index(facet)] for facet in wager.facets])


class Payoff(NamedTuple):
    """A wager's result for each chip first bet on it, before rounding."""

    net: Fraction
    staked: int
    outcome: str


def facets_of(game: Game, wagers: Iterable[str]) -> tuple[Facet, ...]:
    return tuple(dict.fromkeys(facet for name in wagers for facet in game.wagers[name].facets))


def options(game: Game, kind: int, bets: Mapping[str, Chips]) -> Sequence[Choice | None]:
    """The open choices, or else None. The meekest is first, so that it wins a tie in value."""
    return open_choices(game, kind, bets)[::-1] or (None,)


def payoff(wager: Wager, cell: Cell) -> Payoff:
    return _payoff(wager, cell.kind, cell.choice, cell.seen_by(wager))


@lru_cache(maxsize=16_384)
def _payoff(wager: Wager, kind: int, choice: Choice | None, outcomes: tuple[int, ...]) -> Payoff:
    assert wager.settle is not None
    net, staked, words = Fraction(0), 0, []
    for payment in wager.settle(kind, choice and choice.name, *outcomes):
        further = choice and (payment.on or payment.wager) == choice.name
        stake = choice.extra if choice and further else 1
        net += stake * payment.odds
        staked += 0 if payment.on else stake
        words.append(payment.outcome)
    first, *others = dict.fromkeys(reversed(words))  # a bonus names the hand, so it leads
    return Payoff(net, staked, ": ".join([first, *map(str.lower, others)]))


def exact_net(game: Game, bets: Mapping[str, Chips], cell: Cell) -> Fraction:
    """The net of all the bets in chips, before rounding."""
    nets = [bet.hundredths * payoff(game.wagers[name], cell).net for name, bet in bets.items()]
    return sum(nets[1:], nets[0]) / 100


def paid_net(game: Game, bets: Mapping[str, Chips], cell: Cell) -> Chips:
    """The net of all the bets as the table pays it, with each payment rounded."""
    extra = bets[game.main.name] * cell.choice.extra if cell.choice else Chips(0)
    seat = Seat(bets, (), cell.kind, cell.choice, extra)
    wagers = [game.wagers[name] for name in bets]
    lines = [line for wager in wagers for line in wager_lines(wager, seat, cell.seen_by(wager))]
    return sum((line.net for line in lines), Chips(0))


def whole(nets: Sequence[Sequence[Fraction]]) -> tuple[Array, int]:
    """A table of fractions as Python integers, which cannot overflow, and their denominator."""
    scale = lcm(*(net.denominator for row in nets for net in row))
    numerators = [[net.numerator * (scale // net.denominator) for net in row] for row in nets]
    return np.array(numerators, object), scale
