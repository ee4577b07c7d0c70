"""What a run found: figures with error bars, and the results that the library gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import fsum, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.analysis.prospects import Prospects
from cardpit.analysis.question import Calculation
from cardpit.answers.json_values import keeps_field_names
from cardpit.core.chips import Chips
from cardpit.core.result import Result
from cardpit.simulation.staking import System, find_system

Z = NormalDist().inv_cdf(0.975)
"""Every interval is a 95% one."""
PERFECT = "perfect knowledge"
SAMPLE = 50_000
"""Percentiles are those of this many visits, the first, so that memory does not grow."""
BAND_SHARE = 0.04
"""For reading, neighbouring levels are gathered until they hold this share of the rounds."""


@keeps_field_names
class Estimate(NamedTuple):
    """A measured figure and its 95% interval. What too few rounds cannot tell is NaN."""

    value: float
    standard_error: float
    low: float
    high: float

    @staticmethod
    def around(value: float, error: float) -> "Estimate":
        return Estimate(value, error, value - Z * error, value + Z * error)

    @staticmethod
    def of_chance(seen: int, trials: int) -> "Estimate":
        """With Wilson's interval, which stays honest about a thing that was never seen."""
        share, padded = seen / trials, trials + Z**2
        middle = (seen + Z**2 / 2) / padded
        margin = Z * sqrt(seen * (1 - share) + Z**2 / 4) / padded
        low, high = middle - margin if seen else 0.0, middle + margin if share < 1 else 1.0
        return Estimate(share, sqrt(share * (1 - share) / trials), low, high)

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    def times(self, factor: float) -> "Estimate":
        return Estimate.around(self.value * factor + 0.0, self.standard_error * abs(factor))


@dataclass(frozen=True)
class Moments:
    """Sums of products of some measures, over trials that are independent of each other.

    A trial is a round, a whole shoe or a whole visit: rounds within those are not independent.
    Measure 0 is always 1, so its products are the count of trials and the plain sums.
    """

    products: Array  # (measures, measures), filled from the diagonal up, however many the trials

    @staticmethod
    def of(measures: Sequence[Array | float] | Array, times: Array | None = None) -> "Moments":
        """From measure 1 on, each for every trial. A trial may have happened many `times`."""
        rows = np.array(np.broadcast_arrays(1, *measures), float)
        products = np.zeros((len(rows), len(rows)))
        # Not a matrix product, whose order of adding, and so last digits, vary with the machine.
        for i, row in enumerate(rows if times is None else rows * times):
            products[i, i:] = [(row * other).sum() for other in rows[i:]]
        return Moments(products)

    @staticmethod
    def none(measures: int) -> "Moments":
        return Moments(np.zeros((measures, measures)))

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.products + other.products)

    def total(self, measure: int) -> float:
        return float(self.products[0, measure])

    def ratio(self, over: int, under: int) -> Estimate:
        """One measure's total for each unit of another's."""
        return self.ratios({(over, under): 1})

    def ratios(self, signs: Mapping[tuple[int, int], int]) -> Estimate:
        """A sum or difference of ratios, with its error by the delta method."""
        if not all(self.total(under) for _, under in signs):
            return Estimate.around(nan, nan)
        value, slopes = 0.0, []
        for (over, under), sign in signs.items():
            ratio, slope = self.total(over) / self.total(under), sign / self.total(under)
            value += sign * ratio
            slopes += [(over, slope), (under, -ratio * slope)]
        terms = (a * b * self.products[min(i, j), max(i, j)] for i, a in slopes for j, b in slopes)
        trials = self.total(0)
        variance = max(fsum(terms), 0) * trials / (trials - 1) if trials > 1 else nan
        return Estimate.around(value, sqrt(variance))


def mean_of(values: Array, counts: Array) -> Estimate:
    """The mean of independent results, given how often each value came up."""
    return Moments.of([values], counts).ratio(1, 0)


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
        scatter = edge.standard_error**2 * n * (n - 1) if n > 1 else 0
        products += [[n, n * edge.value], [0, scatter + n * edge.value**2]]
    return band[0]._replace(rounds=round(products[0, 0]), player_edge=Moments(products).ratio(1, 0))


@dataclass(frozen=True, repr=False)
class Simulation(Run):
    win_rate: Estimate
    """Chips won for each 100 rounds dealt, bet on or not."""
    wagers: Mapping[str, WagerResult]
    shoe: ShoeResult | None
    """None if every round has a fresh shuffle."""
    deviation: float = field(default=nan, kw_only=True)
    """The standard deviation of the chips won in 100 rounds."""
    prospects: Prospects | None = field(default=None, kw_only=True)
    """None unless the player has the edge: exactly or, in a running shoe, clear of the noise."""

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
    """What each plan after the first is called, if not by its number."""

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
    units: tuple[int, int] = field(default=(1, 1), kw_only=True)
    """The least and the most times that a ramp asks for the bet."""

    @property
    def system(self) -> System:
        """The staking system that `staking` names."""
        return find_system(self.staking)

    @property
    def sampled(self) -> int:
        """How many of the visits the percentiles are taken from."""
        return min(self.visits, SAMPLE)
