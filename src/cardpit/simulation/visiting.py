"""Playing one block of visits, and adding up how they ended."""

from dataclasses import dataclass

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.simulation.cells import Lookup, find_cells
from cardpit.simulation.dealer import Dealer
from cardpit.simulation.estimates import Moments
from cardpit.simulation.purse import CHIPS, MARK, PLAYED, STAKED, Pays, Terms, play_visits

SAMPLE = 50_000
"""Percentiles are those of this many visits, the first, so that memory does not grow."""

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
            int(chips.min(initial=2**63 - 1)),
            int(chips.max(initial=0)),
            (paths[: SAMPLE - numbers.start],) if numbers.start < SAMPLE else (),
        )
