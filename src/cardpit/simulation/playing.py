"""Playing one block of rounds, for one player or for several on the same deals."""

from dataclasses import dataclass
from operator import add
from typing import NamedTuple

import numpy as np
from numpy import uint8, uint32

from cardpit.analysis.draws import Array
from cardpit.simulation.cells import Lookup, count_cells, find_cells
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealer import Dealer, Deals
from cardpit.simulation.estimates import Moments
from cardpit.simulation.perfect import Scales, weigh
from cardpit.simulation.tags import Tags, true_counts

SAMPLE = 2**14
"""Weighing a shoe is slow. A player who does not need it has about this much of a block weighed."""

# What is measured in each round or shoe. After these come each player's `lost` and `bet`.
TRIALS, ROUNDS = range(2)
# And in each shoe that is weighed: the rounds that favoured the player, and their summed edge.
AHEAD, GAIN = range(2, 4)
_UNWEIGHED = Moments.none(GAIN + 1)


def lost(player: int) -> int:
    return 2 + 2 * player


def bet(player: int) -> int:
    return 3 + 2 * player


class Kit(NamedTuple):
    """All that a worker needs to play for one player: arrays, and no rules."""

    lookup: Lookup
    """Where the shoe decides the choice, it gives only the outcome: add the first cell to it."""
    nets: Array
    """For each cell, the net in chips."""
    first_bet: float
    units: Array
    """For each level, how many times the bets are staked. Without a count there is one level."""
    firsts: Array | None
    """By level and hand, the first cell, if choices follow the count."""
    tags: Tags | None
    scales: Scales | None
    perfect: bool


@dataclass(frozen=True)
class Sums:
    counts: list[Array]
    """For each player, the rounds at each level that ended in each cell."""
    moments: Moments
    weighed: list[Moments]
    """For each player, of the shoes that were weighed."""

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            list(map(add, self.counts, other.counts)),
            self.moments + other.moments,
            list(map(add, self.weighed, other.weighed)),
        )


@dataclass(frozen=True)
class Play:
    dealer: Dealer
    kits: list[Kit]

    def __call__(self, stream: Array, rounds: range) -> Sums:
        alone = len(self.kits) == 1 and not self.dealer.cut
        return (self._only_count if alone else self._follow)(stream, len(rounds))

    def _only_count(self, stream: Array, rounds: int) -> Sums:
        """Where each round stands alone, the count of each cell says everything."""
        (kit,) = self.kits
        places = np.zeros(4 * len(kit.nets), np.int64)
        count_cells(stream, self.dealer.shape, kit.lookup, rounds, places)
        counts = places.reshape(1, -1, 4).sum(axis=2)
        return Sums([counts], Moments.of([1, -kit.nets, kit.first_bet], counts[0]), [])

    def _follow(self, stream: Array, rounds: int) -> Sums:
        """Keep each shoe's results together, and every player's beside the others'."""
        counts = [np.zeros((len(kit.units), len(kit.nets)), np.int64) for kit in self.kits]
        moments, weighed = Moments.none(lost(len(self.kits))), [_UNWEIGHED] * len(self.kits)
        for number, chunk in enumerate(self.dealer.chunks(stream)):
            deals = chunk.first(rounds)
            starts = np.append(np.flatnonzero(deals.depths == 0), len(deals.depths))
            measures = [np.diff(starts)]
            for player, kit in enumerate(self.kits):
                levels, cells, sample = self._look(kit, deals, starts, weighing=number == 0)
                weighed[player] += sample
                chips, units = _add_up(kit.nets, kit.units, starts, levels, cells, counts[player])
                measures += [chips, units * kit.first_bet]
            moments += Moments.of(measures)
            rounds -= len(deals.hands)
            if not rounds:
                break
        return Sums(counts, moments, weighed)

    def _look(
        self, kit: Kit, deals: Deals, starts: Array, weighing: bool
    ) -> tuple[Array, Array, Moments]:
        """Each round's level and cell for one player, and what any weighing of shoes found."""
        levels, cells = np.zeros(len(deals.hands), uint8), np.empty_like(deals.hands)
        find_cells(kit.lookup, deals.hands, deals.laters, cells)
        if kit.scales and kit.perfect:
            edges, levels, firsts = weigh(kit.scales, self.dealer, deals)
            return levels, cells + firsts, _advantage(edges, starts)
        if kit.tags:
            true_counts(kit.tags, self.dealer, deals, levels)
        if kit.firsts is not None:
            cells += kit.firsts[levels, deals.hands]
        if kit.scales and weighing:
            sample = starts[: starts.searchsorted(SAMPLE) + 1]
            edges, _, _ = weigh(kit.scales, self.dealer, deals.first(sample[-1]))
            return levels, cells, _advantage(edges, sample)
        return levels, cells, _UNWEIGHED


def _advantage(edges: Array, starts: Array) -> Moments:
    ahead, gain = (np.add.reduceat(each, starts[:-1]) for each in (1 * (edges > 0), edges.clip(0)))
    return Moments.of([np.diff(starts), ahead, gain])


@kernel
def _add_up(
    nets: Array, units: Array, starts: Array, levels: Array, cells: Array, counts: Array
) -> Array:
    """Count each round, and give the chips lost and the units bet in each shoe."""
    sums = np.empty((2, len(starts) - 1))
    for shoe in range(len(starts) - 1):
        chips = staked = 0.0
        for i in range(uint32(starts[shoe]), uint32(starts[shoe + 1])):
            level, cell = levels[i], cells[i]
            counts[level, cell] += 1
            chips -= units[level] * nets[cell]
            staked += units[level]
        sums[0, shoe], sums[1, shoe] = chips, staked
    return sums
