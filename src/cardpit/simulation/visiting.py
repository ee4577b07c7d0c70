"""Playing one block of visits, and adding up how they ended."""

from dataclasses import dataclass

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.core.chips import NOTHING, Chips
from cardpit.games.bets import check_limits
from cardpit.simulation.cells import Lookup, find_cells
from cardpit.simulation.dealer import Dealer
from cardpit.simulation.estimates import Moments
from cardpit.simulation.plans import Player
from cardpit.simulation.purse import CHIPS, MARK, PLAYED, STAKED, Pays, Terms, play_visits
from cardpit.simulation.staking import System

SAMPLE = 50_000
"""Percentiles are those of this many visits, the first, so that memory does not grow."""

EVEN_MARKS, EARLY_MARKS = 40, 30
_MOST_HUNDREDTHS = 2**63 - 1

# What is measured in each visit.
VISITS, ROUNDS, LOST, BET, RUINED, REACHED, STOPPED, AHEAD = range(8)


@dataclass(frozen=True)
class Endings:
    rounds: int
    moments: Moments
    lowest: int
    highest: int
    paths: tuple[Array, ...]
    """The bankroll of each visit in the sample, at each mark."""

    def __add__(self, other: "Endings") -> "Endings":
        return Endings(
            self.rounds + other.rounds,
            self.moments + other.moments,
            min(self.lowest, other.lowest),
            max(self.highest, other.highest),
            self.paths + other.paths,
        )


@dataclass(frozen=True)
class Visiting:
    dealer: Dealer
    lookup: Lookup
    pays: Pays
    terms: Terms
    bankroll: int
    needs: int
    """Less than this is ruin."""

    def __call__(self, stream: Array, numbers: range) -> Endings:
        visits = np.zeros((len(numbers), MARK + 1), np.int64)
        visits[:, CHIPS] = self.bankroll
        paths, ended = np.empty((len(numbers), len(self.terms.marks)), np.int64), 0
        for hands, laters, depths in self.dealer.chunks(stream):
            cells = np.empty_like(hands)
            find_cells(self.lookup, hands, laters, cells)
            ended += play_visits(
                self.terms, self.pays, cells, depths, visits[ended:], paths[ended:]
            )
            if ended == len(numbers):
                break

        chips, played = visits[:, CHIPS], visits[:, PLAYED]
        reached = chips >= self.terms.goal
        ruined = (chips < self.needs) & ~reached
        stopped = (chips < self.terms.floor) & ~reached & ~ruined
        sums = [played, self.bankroll - chips, visits[:, STAKED]]
        return Endings(
            int(played.sum()),
            Moments.of([*sums, ruined, reached, stopped, chips > self.bankroll]),
            int(chips.min(initial=_MOST_HUNDREDTHS)),
            int(chips.max(initial=0)),
            (paths[: SAMPLE - numbers.start],) if numbers.start < SAMPLE else (),
        )


def prepare(
    player: Player,
    system: System,
    start: Chips,
    length: int,
    goal: Chips | None,
    loss: Chips | None,
) -> Visiting:
    game, ((first, bet), *others) = player.game, player.bets.items()
    check_limits(game, player.bets)
    sides = sum((stake for _, stake in others), NOTHING).hundredths
    held, limit = 1 + game.wagers[first].cover, game.max_bet.hundredths
    # A ladder's visit is ruined where a flat one would be, so that the systems can be compared.
    least = (game.min_bet if system.proportional else bet).hundredths
    needs = least * held + sides
    # A hair over, so that a product that should be whole is never rounded down past it.
    share = (
        bet.hundredths / start.hundredths * (1 + 2**-50) if system.proportional and start else 0.0
    )
    stakes, moves = system.ladder(bet.hundredths, limit, length)
    terms = Terms(
        floor=max(needs, 0 if loss is None else (start - loss).hundredths + 1),
        goal=_MOST_HUNDREDTHS if goal is None else min(goal.hundredths, _MOST_HUNDREDTHS),
        marks=_marks(length),
        stakes=stakes,
        moves=moves,
        share=share,
        least=least,
        limit=limit,
        sides=sides,
        held=held,
    )
    room = (_MOST_HUNDREDTHS - start.hundredths) // length - 1
    pays = Pays.of(player.payouts, limit if share else int(stakes.max()), room)
    return Visiting(Dealer.of(game), player.kit.lookup, pays, terms, start.hundredths, needs)


def _marks(length: int) -> Array:
    """Evenly spaced, and closer early on, in case the visits end long before their last round."""
    even = [-(-n * length // EVEN_MARKS) for n in range(1, EVEN_MARKS + 1)]
    early = [-(-length * 2**n // 3**n) for n in range(EARLY_MARKS)]
    return np.unique(even + early)
