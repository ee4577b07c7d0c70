"""Measured figures, with 95% intervals that can be trusted.

The scatter of a sample is not enough for that. A sample that has not met the top prizes looks
both worse and steadier than the game is. So an error is first measured, from `Moments`, and then
checked against a `Forecast`, which is what the exact odds say that the run should have held.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum, hypot, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.answers.json_values import keeps_field_names

Z = NormalDist().inv_cdf(0.975)
"""Every interval is a 95% one."""
UNMET = Z**2
"""How many times a thing may be due, and still not come up without that being a surprise."""
FEWEST_TRIALS = 4
"""Fewer give no interval."""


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

    def allowing(self, error: float) -> "Estimate":
        """With a further `error`, which is independent of its own."""
        return Estimate.around(self.value, hypot(self.standard_error, error))

    def within(self, least: float, most: float) -> "Estimate":
        """With its interval cut to what is possible."""
        low, high = np.clip([self.low, self.high], least, most).tolist()
        return self._replace(low=low, high=high)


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
        # A few trials tell their own scatter poorly. Student's t has this much more variance.
        doubt = trials / (trials - FEWEST_TRIALS + 1) if trials >= FEWEST_TRIALS else nan
        variance = max(fsum(terms), 0) * doubt
        return Estimate.around(value, sqrt(variance))


class Forecast(NamedTuple):
    """How many of a run's rounds should end with each net, by the exact odds."""

    nets: Array
    rounds: Array
    exact: bool
    """The rounds are alike and independent, so these figures give the run's variance exactly."""

    def over(self, total: float) -> "Forecast":
        """For a figure that is the run's net divided by `total`."""
        return self._replace(nets=self.nets / (total or nan))

    def less(self, other: "Forecast") -> "Forecast":
        """For the difference from another plan, over the same rounds.

        The odds do not say which nets come together, so best is paired with best, and so on down.
        No pairing differs less. A prize that both plans win cancels, and any other stands out.
        """
        both = [each._largest_first(each.nets) for each in (self, other)]
        ends = np.union1d(both[0][1], both[1][1])
        mine, theirs = (nets.take(upto.searchsorted(ends), mode="clip") for nets, upto in both)
        return Forecast(mine - theirs, np.diff(ends, prepend=0), exact=False)

    def widen(self, measured: Estimate) -> Estimate:
        """The `measured` figure, with an error that allows for what the run has not met.

        If the exact error is known, that is the least. A run that was lucky with a rare prize
        measures more, and needs it. Otherwise the few largest results that are due are added.

        Here a prize of 1,000 was due once, and the measured error shows that it never came:

        >>> due = Forecast(np.array([1000, 0]), np.array([1, 10**6]), exact=True)
        >>> round(due.widen(Estimate.around(0, 0)).high)
        1960
        """
        if not self.rounds.any():
            return measured
        squares = (self.nets - np.average(self.nets, weights=self.rounds)) ** 2
        if self.exact:
            error = np.maximum(measured.standard_error, sqrt((squares * self.rounds).sum()))
            return Estimate.around(measured.value, float(error))
        squares, upto = self._largest_first(squares)
        return measured.allowing(sqrt((squares * np.diff(upto.clip(0, UNMET), prepend=0)).sum()))

    def _largest_first(self, sizes: Array) -> tuple[Array, Array]:
        """Some `sizes`, one for each net, in order. And the rounds with that size or a larger."""
        order = np.argsort(-sizes, kind="stable")
        return sizes[order], self.rounds[order].cumsum()


def mean_of(nets: Array, counts: Array, due: Array, *, exact: bool) -> Estimate:
    """The mean of independent `nets`, which came up `counts` times and were `due` so many."""
    measured = Moments.of([nets], counts).ratio(1, 0)
    return Forecast(nets, due, exact).over(counts.sum()).widen(measured)
