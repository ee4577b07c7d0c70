"""What a run found: the results that the library gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cardpit.analysis.prospects import Prospects
from cardpit.analysis.question import Calculation
from cardpit.answers.json_values import keeps_field_names
from cardpit.core.chips import Chips
from cardpit.core.result import Result
from cardpit.simulation.estimates import FEWEST_TRIALS, Estimate, Moments
from cardpit.simulation.staking import System, find_system

PERFECT = "perfect knowledge"
SAMPLE = 50_000
"""Percentiles are those of this many visits, the first, so that memory does not grow."""
BAND_SHARE = 0.04
"""For reading, neighbouring levels are gathered until they hold this share of the rounds."""


@dataclass(frozen=True, repr=False)
class Run(Calculation):
    """What every run reports."""

    strategy: str
    seed: int
    seconds: float
    interrupted: bool
    rounds: int
    edge: Estimate
    """All losses, for each chip on the first of the bets: the main wager, if that is bet."""
    exact_house_edge: Fraction
    """The same figure by exact analysis, for flat bets and a fresh shuffle."""

    @property
    def house_edge(self) -> float:
        return self.edge.value

    @property
    def standard_error(self) -> float:
        return self.edge.standard_error

    @property
    def rounds_per_second(self) -> float:
        return self.rounds / self.seconds

    def __repr__(self) -> str:
        edge = f"house edge {self.house_edge:.4%} +/- {self.edge.margin:.4%}"
        return f"<{type(self).__name__} of {self.game!r}: {self.rounds:,} rounds, {edge}>"


@keeps_field_names
class OutcomeResult(NamedTuple):
    name: str
    pays: Fraction
    rounds: int
    exact_chance: Fraction


@keeps_field_names
class WagerResult(NamedTuple):
    """One wager, for one chip, over the rounds that were bet on."""

    house_edge: Estimate
    exact_house_edge: Fraction
    outcomes: tuple[OutcomeResult, ...]


@keeps_field_names
class AllBets(NamedTuple):
    """The loss for each chip of all the bets, which is what `odds` gives as `together`."""

    house_edge: Estimate
    exact_house_edge: Fraction


@keeps_field_names
class LevelResult(NamedTuple):
    """The rounds dealt at one true count or, with perfect knowledge, one percent of edge."""

    level: int
    units: int
    rounds: int
    player_edge: Estimate


@keeps_field_names
class ShoeResult(NamedTuple):
    shoes: int
    weighed: int
    """The rounds before which the exact edge was worked out. The next two figures are of these."""
    advantage: Estimate
    """The share of rounds that favoured a player who makes the best choices."""
    edge_when_ahead: Estimate
    levels: tuple[LevelResult, ...]
    """Empty unless the player counts."""

    def gathered(self) -> list[tuple[LevelResult, int]]:
        """Fewer rows than `levels`, each with its last level. None crosses a step of the ramp."""
        enough = BAND_SHARE * sum(level.rounds for level in self.levels)
        bands: list[list[LevelResult]] = []
        for _, step in groupby(self.levels, lambda level: level.units):
            held = enough
            for level in step:
                if held >= enough:
                    bands.append([])
                    held = 0
                bands[-1].append(level)
                held += level.rounds
        return [(_pooled(band), band[-1].level) for band in bands]


def _pooled(band: Sequence[LevelResult]) -> LevelResult:
    """Some levels as one, by adding up the moments that their estimates came from."""
    products = np.zeros((2, 2))
    for _, _, n, edge in band:
        scatter = edge.standard_error**2 * n * (n - FEWEST_TRIALS + 1) if n >= FEWEST_TRIALS else 0
        products += [[n, n * edge.value], [0, scatter + n * edge.value**2]]
    return band[0]._replace(rounds=round(products[0, 0]), player_edge=Moments(products).ratio(1, 0))


@dataclass(frozen=True, repr=False)
class Simulation(Run):
    win_rate: Estimate
    """Chips won for each 100 rounds dealt, bet on or not."""
    wagers: Mapping[str, WagerResult]
    together: AllBets
    shoe: ShoeResult | None
    """None if every round has a fresh shuffle."""
    deviation: float
    """The standard deviation of the chips won in 100 rounds."""
    prospects: Prospects | None
    """None unless the player has the edge: exactly or, in a running shoe, clear of the noise."""
    accepted_risk: Fraction | None = field(repr=False)
    """The risk of ruin for which a bankroll was asked, if one was."""

    @property
    def knows_shoe(self) -> bool:
        """Whether the player had perfect knowledge of the cards left."""
        return self.strategy == PERFECT


@dataclass(frozen=True)
class Comparison(Result):
    """Several plans on the same deals."""

    results: tuple[Simulation, ...]
    differences: tuple[Estimate, ...]
    """For each plan after the first, its house edge less the first's."""
    win_rate_differences: tuple[Estimate, ...]
    names: tuple[str, ...] = ()
    """What each plan after the first is called."""

    @property
    def interrupted(self) -> bool:
        return self.results[0].interrupted


@keeps_field_names
class Fan(NamedTuple):
    """The bankroll over time. A visit that has ended keeps its last bankroll."""

    rounds: tuple[int, ...]
    percentiles: Mapping[int, tuple[Chips, ...]]
    """For each percentile, the bankroll after each of those rounds."""


@dataclass(frozen=True, repr=False)
class Visits(Run):
    """How the visits ended. `rounds` counts those played in all of them."""

    visits: int
    staking: str
    bankroll: Chips
    rounds_per_visit: int
    target: Chips | None
    stop_loss: Chips | None
    ruin: float
    """The share that fell below what the next round needs."""
    ahead: float
    goal: float | None
    """The share that reached the `target`."""
    stopped: float | None
    """The share that left at the `stop_loss`, without being ruined."""
    mean: float
    """The final bankroll, on average."""
    expected_rounds: float
    estimates: Mapping[str, Estimate]
    """Those six figures with their intervals."""
    percentiles: Mapping[int, Chips]
    """Of the final bankroll. 0 and 100 are the lowest and the highest."""
    fan: Fan
    endings: tuple[Chips, ...] = field(repr=False)
    """The final bankroll of each of the `sampled` visits. It is too long for the JSON."""
    units: tuple[int, int]
    """The least and the most times that a ramp asks for the bet."""

    @property
    def system(self) -> System:
        """The staking system that `staking` names."""
        return find_system(self.staking)

    @property
    def sampled(self) -> int:
        """How many of the visits the percentiles are taken from."""
        return min(self.visits, SAMPLE)
