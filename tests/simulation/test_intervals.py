"""A 95% interval holds the true figure 95 times in 100, however rare the top prizes are."""

from math import isnan

import numpy as np
import pytest

from cardpit import Plan, RedDog, ThreeCardPoker, odds, risk, simulate, simulate_visits
from cardpit.simulation.dealing import DealSource, open_stream
from cardpit.simulation.estimates import Z, mean_of
from cardpit.simulation.rounds import RoundsJob
from cardpit.simulation.summary import PlanSummary

MILLION = ThreeCardPoker.load("million-dollar"), {"ante": 5, "million-dollar": 5}
# Three of a kind comes once in 425 rounds, and is nearly all of this bet's worth.
LONG_SHOT = RedDog(decks=1, side_bets={"x": {"pays": {"three of a kind": 400}}})
BOTH = {"bet": 1, "x": 1}


def held(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates])


def many_runs(plans, rounds, seeds=300):
    """For each seed, each plan's summary. The tables are made only once."""
    players = [plan.prepared() for plan in plans]
    job = RoundsJob(DealSource.of(players[0].game), [player.tables for player in players])
    totals = (job(open_stream(seed, 0), range(rounds)) for seed in range(seeds))
    return [PlanSummary.of_each(players, each) for each in totals]


@pytest.mark.slow
def test_a_run_that_has_not_met_the_million_is_not_trusted():
    game, bets = MILLION
    run, exact = simulate(game, bets=bets, seed=43), odds(game, bets)
    side_bet = run.wagers["million-dollar"]
    assert side_bet.outcomes[0].rounds == 0
    for found, truth in (
        (run.edge, run.exact_house_edge),
        (run.together.house_edge, exact.together.house_edge),
        (run.win_rate, 100 * exact.together.mean),
        (side_bet.house_edge, side_bet.exact_house_edge),
    ):
        assert held([found], truth)
    assert run.standard_error == pytest.approx(exact.together.standard_deviation / 5 / 10**3.5)
    assert run.deviation == pytest.approx(10 * exact.together.standard_deviation)


@pytest.mark.slow
def test_precision_waits_for_the_top_prizes():
    game, bets = MILLION
    run = simulate(game, bets=bets, precision="2%", seed=43)
    assert run.rounds >= (Z * odds(game, bets).together.standard_deviation / 5 / 0.02) ** 2


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("due", [0.02, 0.17, 1, 3, 3.9, 10, 100])
def test_one_enormous_prize_however_often_it_is_due(due, exact):
    """At 0.17, an interval from the exact variance alone would hold only 84 times in 100."""
    nets, expected = np.array([1e6, -1]), np.array([due, 1e6 - due])
    wins = np.random.default_rng(1).poisson(due, 1000)
    found = [mean_of(nets, np.array([n, 1e6 - n]), expected, exact=exact) for n in wins]
    assert held(found, nets @ expected / 1e6) >= 0.94


@pytest.mark.slow
def test_ordinary_intervals_are_no_wider_than_they_need_be():
    runs = many_runs([Plan(RedDog()), Plan(RedDog(), strategy=9)], 20_000)
    best, late = (odds(RedDog(), strategy=each).house_edge for each in ("best", 9))
    assert 0.91 <= held([a.edge.estimate for a, _ in runs], best) <= 0.985
    assert 0.91 <= held([b.edge.less(a.edge).estimate for a, b in runs], late - best) <= 0.985


def test_a_difference_allows_for_a_prize_that_only_one_plan_wins():
    plans = [Plan(LONG_SHOT, BOTH), Plan(LONG_SHOT), Plan(LONG_SHOT, BOTH, strategy=9)]
    runs, gap = many_runs(plans, 300), -odds(LONG_SHOT, BOTH).wagers["x"].house_edge
    assert held([b.edge.less(a.edge).estimate for a, b, _ in runs], gap) >= 0.94
    assert held([b.loss_rate.less(a.loss_rate).estimate for a, b, _ in runs], gap) >= 0.94
    shared, _, other = runs[0]
    assert other.edge.less(shared.edge).estimate.margin < shared.edge.estimate.margin / 10


@pytest.mark.slow
def test_a_running_shoe_allows_for_prizes_and_for_large_bets():
    game = LONG_SHOT.with_rules(penetration="75%")
    for plan in ({"bets": BOTH}, {"perfect": True, "ramp": "15:500"}):
        truth = simulate(game, 2e6, seed=1000, **plan).win_rate.value
        assert (
            held([run.win_rate for (run,) in many_runs([Plan(game, **plan)], 200)], truth) >= 0.94
        )


def test_a_few_good_shoes_give_no_interval_for_their_edge():
    shoe = simulate(RedDog(decks=1, penetration="75%"), 300, perfect=True, seed=1).shoe
    assert shoe.edge_when_ahead.value > 0
    assert isnan(shoe.edge_when_ahead.margin)


@pytest.mark.slow
def test_visits_allow_for_a_prize_that_none_has_won():
    terms = {"bankroll": 8, "rounds": 20}
    exact = risk(LONG_SHOT, BOTH, **terms)
    runs = [simulate_visits(LONG_SHOT, BOTH, visits=40, seed=n, **terms) for n in range(60)]
    for name in ("mean", "expected_rounds"):
        assert held([run.estimates[name] for run in runs], getattr(exact, name)) >= 0.93
    assert held([run.edge for run in runs], runs[0].exact_house_edge) >= 0.93


def test_visits_that_all_went_the_distance_do_not_prove_that_all_do():
    played = simulate_visits(RedDog(), bankroll=60, rounds=100, visits=50, seed=1)
    assert played.estimates["expected_rounds"].low < played.expected_rounds == 100
