"""From what some rounds add up to, to each plan's figures and the differences between plans."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import nan, sqrt
from operator import add
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import return_per_chip
from cardpit.analysis.draws import Array
from cardpit.analysis.prospects import (
    USUAL_RISK,
    Prospects,
    exact_prospects,
    prospects,
    round_needs,
)
from cardpit.analysis.returns import Returns, joint_returns, wager_returns
from cardpit.simulation.blocks import RunRecord
from cardpit.simulation.estimates import UNMET, Estimate, Forecast, Moments, mean_of
from cardpit.simulation.plans import PreparedPlan
from cardpit.simulation.results import (
    AllBets,
    Comparison,
    LevelResult,
    OutcomeResult,
    ShoeResult,
    Simulation,
    WagerResult,
)

CLEAR_EDGE, FEWEST_SHOES = 3, 100
"""A measured win is an edge only if it is so many standard errors, over at least so many shoes."""

# The measures of each trial (a round, or a whole running shoe). Then come two for each plan: the
# chips that it lost, and those that it put on its first wager.
TRIALS, ROUNDS = range(2)
# And, where exact edges are found: the rounds that favoured the player, and their summed edge.
AHEAD, GAIN = range(2, 4)


@dataclass(frozen=True)
class RoundTotals:
    """What some blocks of rounds add up to."""

    counts: list[Array]  # for each plan, (levels, cells): how many rounds ended there
    moments: Moments
    edges: list[Moments]  # for each plan, the moments of the shoes whose exact edges were found

    def __add__(self, other: RoundTotals) -> RoundTotals:
        return RoundTotals(
            list(map(add, self.counts, other.counts)),
            self.moments + other.moments,
            list(map(add, self.edges, other.edges)),
        )


def summarise(players: Sequence[PreparedPlan], totals: RoundTotals, run: RunRecord) -> Comparison:
    first, *others = PlanSummary.of_each(players, totals)
    return Comparison(
        tuple(each.result(run) for each in (first, *others)),
        tuple(each.edge.less(first.edge).estimate for each in others),
        tuple(each.loss_rate.less(first.loss_rate).estimate.times(-100) for each in others),
    )


class Ratio(NamedTuple):
    """One measure for each unit of another, or the difference between two such ratios."""

    moments: Moments
    signs: Mapping[tuple[int, int], int]
    forecast: Forecast

    def less(self, other: Ratio) -> Ratio:
        signs = {**self.signs, **{measures: -sign for measures, sign in other.signs.items()}}
        return Ratio(self.moments, signs, self.forecast.less(other.forecast))

    @property
    def estimate(self) -> Estimate:
        return self.forecast.widen(self.moments.ratios(self.signs))


class PlanSummary:
    """The figures of the plan in one `place` among those that were played."""

    def __init__(self, player: PreparedPlan, place: int, totals: RoundTotals) -> None:
        self.player, self.tables, self.moments = player, player.tables, totals.moments
        self.counts, self.sampled = totals.counts[place], totals.edges[place]
        self.is_fresh = not player.game.layout.cut
        self.by_level = self.counts.sum(axis=1)
        lost, bet, forecast = 2 + 2 * place, 3 + 2 * place, self._forecast()
        self.edge, self.loss_rate = (
            Ratio(self.moments, {(lost, under): 1}, forecast.over(self.moments.total(under)))
            for under in (bet, ROUNDS)
        )

    @staticmethod
    def of_each(players: Sequence[PreparedPlan], totals: RoundTotals) -> list[PlanSummary]:
        return [PlanSummary(player, place, totals) for place, player in enumerate(players)]

    def _forecast(self) -> Forecast:
        """The chips to expect from the stakes that were made, were each round from a fresh shoe."""
        units, rounds = self.tables.units, self.by_level.astype(float)
        if not self.is_fresh:
            rounds[units.argmax()] += UNMET  # a ramp's largest bet may be as rare as a prize
        _, levels, stake_of = np.unique(units, return_index=True, return_inverse=True)
        nets = self.tables.nets[levels] * units[levels, None]
        due = np.outer(np.bincount(stake_of, rounds), self.player.chances)
        return Forecast(nets[due > 0], due[due > 0], exact=self.is_fresh)

    def result(self, run: RunRecord) -> Simulation:
        player, edge = self.player, self.edge.estimate
        return Simulation(
            **player.result_fields(run),
            rounds=int(self.counts.sum()),
            edge=edge,
            win_rate=self.win_rate,
            wagers={name: self._wager(name) for name in player.bets},
            together=AllBets(edge.times(self._first_share()), self.exact.house_edge),
            shoe=self._shoe() if self.tables.shoe_values else None,
            deviation=self.deviation,
            prospects=self._prospects(),
            accepted_risk=player.accepted_risk,
        )

    @cached_property
    def exact(self) -> Returns:
        return joint_returns(self.player.game, self.player.bets, self.player.exact)

    @cached_property
    def win_rate(self) -> Estimate:
        return self.loss_rate.estimate.times(-100)

    @property
    def deviation(self) -> float:
        """That of 100 rounds. In a running shoe it comes, as the win rate's error does, from
        whole shoes."""
        if self.is_fresh:
            return 10 * self.exact.standard_deviation
        return self.win_rate.standard_error * sqrt(self.counts.sum() / 100)

    def _first_share(self) -> float:
        """The first wager's share of all the chips that were bet."""
        chips: Counter[str] = Counter()
        for units, rounds in zip(self.player.units, self.by_level.tolist(), strict=True):
            bets = self.player.ramped(units) if units else {}
            chips.update({name: rounds * bet.hundredths for name, bet in bets.items()})
        return chips[next(iter(self.player.bets))] / (chips.total() or nan)

    def _prospects(self) -> Prospects | None:
        player, tables, win_rate = self.player, self.tables, self.win_rate
        risk = player.accepted_risk or USUAL_RISK
        if self.is_fresh:
            return exact_prospects(player.game, player.bets, self.exact, risk)
        is_clear = win_rate.value > CLEAR_EDGE * win_rate.standard_error
        if not is_clear or self.moments.total(TRIALS) < FEWEST_SHOES:
            return None
        nets, chances = tables.nets * tables.units[:, None], self.counts / self.counts.sum()
        needs = round_needs(player.game, player.ramped(max(player.units)))
        measured = self.deviation, win_rate.margin
        return prospects(nets.ravel(), chances.ravel(), tables.first_bet, needs, risk, *measured)

    def _wager(self, name: str) -> WagerResult:
        player, game = self.player, self.player.game
        exact = wager_returns(game, name, player.bets[name], player.exact, game.layout.size)
        chances = {(row.outcome, row.pays): row.chance for row in exact.rows}
        # The rounds that were bet on, for each stake that is priced by itself.
        stakes, were_bet = dict.fromkeys(player.priced_at), self.tables.units > 0
        counts = np.array(
            [self.counts[were_bet & np.equal(player.priced_at, n)].sum(axis=0) for n in stakes]
        )
        per_chip = [
            return_per_chip(game, name, player.ramped(n)[name], cell)
            for n in stakes
            for cell in player.cell_table.cells
        ]
        seen = Counter(dict.fromkeys(chances, 0))
        for paid, rounds in zip(per_chip, counts.ravel().tolist(), strict=True):
            if rounds:
                seen[paid.label, paid.net] += rounds
        rows = (OutcomeResult(*key, n, chances.get(key, Fraction(0))) for key, n in seen.items())
        return WagerResult(
            self._mean(-np.array([float(paid.net) for paid in per_chip]), counts),
            exact.house_edge,
            tuple(sorted(rows, key=lambda row: -row.pays)),
        )

    def _mean(self, nets: Array, counts: Array) -> Estimate:
        """The mean of some rounds' `nets`. `counts` is (cells,) or (stakes, cells)."""
        due = np.outer(counts.sum(axis=-1), self.player.chances)
        return mean_of(nets, counts.ravel(), due.ravel(), exact=self.is_fresh)

    def _shoe(self) -> ShoeResult:
        player, nets = self.player, self.tables.nets / self.tables.first_bet
        by_level = zip(player.levels, player.units, self.counts, nets, strict=True)
        levels = tuple(
            LevelResult(level, units, int(counts.sum()), self._mean(its_nets, counts))
            for level, units, counts, its_nets in by_level
            if counts.any() and player.counting.counts
        )
        shoes, weighed = round(self.moments.total(TRIALS)), round(self.sampled.total(ROUNDS))
        return ShoeResult(shoes, weighed, *_advantage(self.sampled), levels)


def _advantage(sampled: Moments) -> tuple[Estimate, Estimate]:
    """The share of rounds that favour the player, and the edge in those.

    Such rounds come in streaks, in a few good shoes. Those shoes are the rare prizes here.
    """
    share, edge = sampled.ratio(AHEAD, ROUNDS), sampled.ratio(GAIN, AHEAD)
    if not share.value:  # never seen is not impossible: allow for what so many shoes could hide
        return Estimate.of_chance(0, round(sampled.total(TRIALS))), edge
    # A streak's usual length. One whole good shoe is counted in, as the long ones are the rarest.
    ahead, whole = sampled.total(AHEAD), sampled.total(ROUNDS) / sampled.total(TRIALS)
    streak = (sampled.products[AHEAD, AHEAD] + whole**2) / (ahead + whole)
    if ahead < FEWEST_SHOES * streak:
        edge = Estimate.around(edge.value, nan)
    return share.allowing(sqrt(UNMET) * streak / sampled.total(ROUNDS)).within(0, 1), edge
