"""Every cell that a seat's bets can end in, numbered, and what the rules pay for each."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from cardpit.analysis.counting import deals
from cardpit.analysis.draws import Array
from cardpit.analysis.payoffs import Cell, facets_of, options, payoff
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.simulation.cells import MOST_CELLS
from cardpit.simulation.choosing import Seat


class Payouts:
    """Each seat has a run of cells, one for each outcome. Any open choice has a seat."""

    def __init__(self, game: Game, bets: Bets, chosen: Iterable[Seat]) -> None:
        self.game, self.bets = game, bets
        self.first_bet = next(iter(bets.values()))
        self.deals = deals(game.layout, facets_of(game, bets))
        used = list(dict.fromkeys(chosen))
        offered = [(kind, choice) for kind, _ in used for choice in options(game, kind, bets)]
        seats, outcomes = dict.fromkeys(offered + used), self.deals.outcomes
        if len(seats) * len(outcomes) > MOST_CELLS:
            message = "The strategy stakes too many different amounts to tabulate. Round them."
            raise IllegalError(message, field="strategy")
        self.firsts = {seat: n * len(outcomes) for n, seat in enumerate(seats)}
        self.cells = [Cell(*seat, self.deals.facets, met) for seat in seats for met in outcomes]

    def firsts_for(self, kind: int) -> list[int]:
        """The first cell of each open choice, meekest first."""
        return [self.firsts[kind, choice] for choice in options(self.game, kind, self.bets)]

    @cached_property
    def by_wager(self) -> dict[str, Array]:
        """Each wager's net in each cell, for one chip and before rounding."""
        wagers = [self.game.wagers[name] for name in self.bets]
        return {w.name: np.array([float(payoff(w, c).net) for c in self.cells]) for w in wagers}

    @cached_property
    def nets(self) -> Array:
        """The net of all the bets in each cell, in chips."""
        nets = [float(bet) * self.by_wager[name] for name, bet in self.bets.items()]
        return sum(nets[1:], nets[0])
