"""Reading the results out of a run's sums."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from cardpit.analysis.draws import Array
from cardpit.analysis.payoffs import payoff
from cardpit.analysis.returns import outcome_name, wager_returns
from cardpit.simulation.blocks import Run
from cardpit.simulation.estimates import Estimate, mean_of
from cardpit.simulation.plans import Player
from cardpit.simulation.playing import AHEAD, GAIN, ROUNDS, TRIALS, Sums, bet, lost
from cardpit.simulation.results import (
    Comparison,
    Level,
    Outcome,
    ShoeResult,
    Simulation,
    WagerResult,
)


def edge(sums: Sums, place: int) -> Estimate:
    return sums.moments.ratio(lost(place), bet(place))


def edge_difference(sums: Sums, place: int) -> Estimate:
    return sums.moments.ratios({(lost(place), bet(place)): 1, (lost(0), bet(0)): -1})


def summarise(players: Sequence[Player], sums: Sums, run: Run) -> Comparison:
    others = range(1, len(players))
    losses = [{(lost(n), ROUNDS): 1, (lost(0), ROUNDS): -1} for n in others]
    return Comparison(
        tuple(_simulation(player, place, sums, run) for place, player in enumerate(players)),
        tuple(edge_difference(sums, place) for place in others),
        tuple(sums.moments.ratios(signs).times(-100) for signs in losses),
    )


def _simulation(player: Player, place: int, sums: Sums, run: Run) -> Simulation:
    counts = sums.counts[place]
    bet_on = counts[player.kit.units > 0].sum(axis=0)
    return Simulation(
        **player.heading(run),
        rounds=int(counts.sum()),
        edge=edge(sums, place),
        win_rate=sums.moments.ratio(lost(place), ROUNDS).times(-100),
        wagers={name: _wager(player, name, bet_on) for name in player.bets},
        shoe=_shoe(player, place, sums) if player.kit.scales else None,
    )


def _wager(player: Player, name: str, counts: Array) -> WagerResult:
    game, wager = player.game, player.game.wagers[name]
    exact = wager_returns(game, wager, player.exact, game.layout.size)
    chances = {(row.outcome, row.pays): row.chance for row in exact.rows}
    seen = Counter(dict.fromkeys(chances, 0))
    for cell, rounds in zip(player.payouts.cells, counts.tolist(), strict=True):
        if rounds:
            seen[outcome_name(game, wager, cell), payoff(wager, cell).net] += rounds
    outcomes = (Outcome(*key, n, chances.get(key, Fraction(0))) for key, n in seen.items())
    return WagerResult(
        mean_of(-player.payouts.by_wager[name], counts),
        exact.house_edge,
        tuple(sorted(outcomes, key=lambda outcome: -outcome.pays)),
    )


def _shoe(player: Player, place: int, sums: Sums) -> ShoeResult:
    weighed, kit = sums.weighed[place], player.kit
    levels = tuple(
        Level(level, units, int(counts.sum()), mean_of(kit.nets / kit.first_bet, counts))
        for level, units, counts in zip(
            player.levels, player.units, sums.counts[place], strict=True
        )
        if counts.any() and len(player.levels) > 1
    )
    advantage = weighed.ratio(AHEAD, ROUNDS)
    if not advantage.value:  # never seen is not impossible: allow for what so many shoes could hide
        advantage = Estimate.of_chance(0, round(weighed.total(TRIALS)))
    return ShoeResult(
        round(sums.moments.total(TRIALS)),
        round(weighed.total(ROUNDS)),
        advantage._replace(low=max(advantage.low, 0.0)),
        weighed.ratio(GAIN, AHEAD),
        levels,
    )
