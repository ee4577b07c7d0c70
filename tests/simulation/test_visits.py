"""Visits against the exact `risk`, and against a slow player at the library's table."""

import json
from fractions import Fraction

import pytest

from cardpit import (
    CardpitError,
    Chips,
    RedDog,
    ThreeCardPoker,
    risk,
    simulate,
    simulate_visits,
)
from cardpit.analysis.advice import weigh_choices
from cardpit.simulation import visits
from cardpit.simulation.staking import SYSTEMS
from cardpit_top_card import TopCard
from tests.other_games import ThreeWays
from tests.simulation.replay import FACE_UP, POST, deals_of, ordered_deals_of, play, settle

LOST_ON_A_FOLD = {"x": {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 3}}}


@pytest.mark.parametrize(
    ("game", "bets", "terms"),
    [
        (ThreeCardPoker(), 10, {"bankroll": 200, "rounds": 100}),
        (ThreeCardPoker(), {"ante": 5, "pair-plus": 2}, {"bankroll": 50, "rounds": 40, "goal": 90}),
        (RedDog(), 10, {"bankroll": 15, "rounds": 20, "strategy": "always"}),
        (RedDog(raise_size="up-to-bet"), 10, {"bankroll": 15, "rounds": 20, "strategy": "always"}),
        (RedDog(spread_pays="5.5-4-2.5-1"), "1.01", {"bankroll": 6, "rounds": 30, "goal": 12}),
        (RedDog(raise_size="up-to-bet"), 10, {"bankroll": 15, "rounds": 20}),
        (ThreeWays(double_pays=1), 10, {"bankroll": 25, "rounds": 5}),
        (ThreeWays(double_pays=1), 10, {"bankroll": 25, "rounds": 5, "strategy": "always"}),
        (ThreeWays(double_pays=1, any_triple=True), 10, {"bankroll": 25, "rounds": 5}),
        (TopCard(), 2, {"bankroll": 11, "rounds": 60}),
    ],
)
def test_flat_staking_agrees_with_risk(game, bets, terms):
    found, exact = (
        simulate_visits(game, bets, visits=1e5, seed=1, **terms),
        risk(game, bets, **terms),
    )
    assert ("goal" in found.estimates) == ("goal" in terms)
    for name, estimate in found.estimates.items():
        assert abs(getattr(found, name) - getattr(exact, name)) < 4 * estimate.standard_error
    for share in (25, 50, 75):
        assert abs(found.percentiles[share] - exact.percentiles[share]) <= max(found.bets.values())


@pytest.mark.parametrize("strategy", ["best", "always", lambda hand: "raise=8"])
def test_a_short_stack_raises_what_it_has(strategy):
    game, terms = RedDog(raise_size="up-to-bet"), {"bankroll": 15, "rounds": 1}
    found = simulate_visits(game, 10, visits=1e5, seed=1, strategy=strategy, **terms)
    exact = risk(game, 10, strategy="always" if callable(strategy) else strategy, **terms)
    assert found.percentiles[0] == exact.percentiles[1] == 0  # only by raising the last 5
    assert abs(found.mean - exact.mean) < 4 * found.estimates["mean"].standard_error


def wanted_units(staking, nets):
    """Each system as a gambler would say it, from the results so far."""
    step = 0
    for net in filter(None, nets):
        step = {
            "flat": 0,
            "martingale": 0 if net > 0 else step + 1,
            "paroli": step + 1 if net > 0 and step < 2 else 0,
            "dalembert": max(step - 1, 0) if net > 0 else min(step + 1, 7),
            "fibonacci": max(step - 2, 0) if net > 0 else min(step + 1, 5),
        }[staking]
    return {"dalembert": step + 1, "fibonacci": [1, 1, 2, 3, 5, 8][min(step, 5)]}.get(
        staking, 2**step
    )


def visit_slowly(game, bets, staking, deals, *, bankroll, rounds, goal, stop_loss):
    (first, base), *others = [(name, Chips(bet)) for name, bet in bets.items()]
    sides, held = sum((bet for _, bet in others), Chips(0)), 1 + game.main.cover
    least = game.min_bet if staking == "proportional" else base
    chips, nets = Chips(bankroll), []
    while (
        len(nets) < rounds and least * held + sides <= chips and bankroll - stop_loss < chips < goal
    ):
        hand, later, depth = next(deals)
        if depth and not nets:
            continue
        if staking == "proportional":
            wanted = max(chips * (base.exact / bankroll), least)
        else:
            wanted = base * wanted_units(staking, nets)
        stake = min(wanted, game.max_bet, (chips - sides) * Fraction(1, held))

        def choose(hand, spare=chips - sides - stake, stake=stake):
            return weigh_choices(game, hand, {first: stake, **dict(others)}, spare=spare).best

        nets.append(play(game, {first: stake, **dict(others)}, (hand, later), choose).net)
        chips += nets[-1]
    return chips, len(nets)


@pytest.mark.parametrize("staking", SYSTEMS)
@pytest.mark.parametrize(
    ("game", "bets"),
    [
        (RedDog(spread_pays="16:3-4-5:2-1", max_bet=25, decks=1, penetration=0.5), {"bet": "3.33"}),
        (
            ThreeCardPoker(ante_bonus="5-4-1.5", pair_plus="40-30-6-3.5-1", max_bet=25),
            {"ante": "3.33", "pair-plus": "1.01"},
        ),
        (TopCard(max_bet=25), {"bet": "3.33", "tie": 1}),
        (RedDog(raise_size="up-to-bet", spread_pays="5-4-2-3:2", max_bet=25), {"bet": "3.33"}),
        (ThreeWays(any_triple=True, triple_pays="6:5", max_bet=25), {"bet": "3.33"}),
    ],
    ids=["running shoe", "side bet", "third game", "partial raise", "three choices"],
)
@pytest.mark.slow
def test_each_system_ends_on_the_same_hundredth_as_at_the_table(game, bets, staking):
    terms = {"bankroll": 60, "rounds": 50, "goal": 130, "stop_loss": 58}
    deals = deals_of(game, seed=8)
    ends, played = zip(
        *(visit_slowly(game, bets, staking, deals, **terms) for _ in range(25)), strict=True
    )
    found = simulate_visits(game, bets, staking=staking, visits=25, seed=8, **terms)
    assert found.rounds == sum(played)
    assert found.mean == pytest.approx(float(sum(ends)) / 25, abs=1e-9)
    assert [found.percentiles[share] for share in (0, 50, 100)] == sorted(ends)[::12]
    assert found.goal == sum(end >= 130 for end in ends) / 25
    assert found.ahead == sum(end > 60 for end in ends) / 25


def test_a_visit_longer_than_a_chunk_of_deals_loses_nothing_between_them():
    found = simulate_visits(RedDog(), bankroll=10**6, rounds=200_000, visits=1, seed=1)
    assert found.mean - 10**6 == pytest.approx(
        2000 * simulate(RedDog(), 200_000, seed=1).win_rate.value
    )


def test_a_stop_loss_ends_a_visit_short_of_ruin():
    found = simulate_visits(
        RedDog(), bankroll=100, rounds=10**5, stop_loss=10, goal=110, visits=200
    )
    assert (found.ruin, found.stopped + found.goal) == (0, pytest.approx(1))
    assert 89 <= found.percentiles[0] <= 90
    assert found.estimates["ruin"].high > 0.01  # 200 visits cannot rule it out


def test_a_visit_that_cannot_start_is_an_answer():
    broke = simulate_visits(ThreeCardPoker(), 10, bankroll=19, rounds=10)
    assert (broke.ruin, broke.rounds, broke.mean) == (1, 0, 19)
    assert json.loads(json.dumps(broke.as_json(), allow_nan=False))["house_edge"] is None
    assert simulate_visits(RedDog(), bankroll=0, rounds=10, staking="proportional").ruin == 1
    assert simulate_visits(RedDog(), bankroll=50, goal=50, rounds=10).goal == 1


def test_the_fan_runs_from_the_bankroll_to_the_endings_of_a_bounded_sample(monkeypatch):
    monkeypatch.setattr(visits, "SAMPLE", 10_000)
    few, many = (
        simulate_visits(RedDog(), bankroll=20, rounds=90, visits=n, seed=1) for n in (1e4, 3e4)
    )
    assert few.fan == many.fan
    assert few.ruin != many.ruin
    rounds, paths = many.fan
    assert (rounds[0], rounds[-1]) == (0, 90)
    assert all((path[0], path[-1]) == (20, many.percentiles[n]) for n, path in paths.items())
    assert all(list(at) == sorted(at) for at in zip(*paths.values(), strict=True))


def test_precision_is_that_of_ruin():
    found = simulate_visits(RedDog(), bankroll=5, rounds=20, precision="0.5%", seed=1)
    assert 0.004 < found.estimates["ruin"].margin <= 0.005


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"bankroll": -1}, "bankroll", "negative"),
        ({"bankroll": "lots"}, "bankroll", "not a number"),
        ({"bankroll": 10**18}, "bankroll", "too large"),
        ({"rounds": 10**9}, "rounds", "100,000,000"),
        ({"visits": 0}, "visits", "whole number"),
        ({"goal": "1.001"}, "goal", "hundredth"),
        ({"stop_loss": 0}, "stop_loss", "more than zero"),
        ({"staking": "martingail"}, "staking", "Did you mean martingale"),
        ({"bets": 501}, "bet", "above the maximum"),
    ],
)
def test_a_refusal_names_its_field_and_cause(given, field, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        simulate_visits(RedDog(), **{"bankroll": 100, "rounds": 10} | given)
    assert refusal.value.field == field


@pytest.mark.parametrize("staking", ["martingale", "proportional"])
@pytest.mark.parametrize(
    ("game", "bets"),
    [
        (RedDog(max_payout=12, side_bets=POST, limits="bet=2..20"), {"bet": "3.33", "post": 2}),
        (ThreeCardPoker(max_payout=8, limits="ante=2..20"), {"ante": "3.33", "pair-plus": 1}),
        (ThreeCardPoker(side_bets=LOST_ON_A_FOLD, max_bet=20), {"ante": "3.33", "x": 1}),
        pytest.param(
            FACE_UP.with_rules(max_payout=8, max_bet=20), {"ante": "3.33"}, marks=pytest.mark.slow
        ),
    ],
    ids=["set stake", "cap", "lost on a fold", "face up"],
)
def test_a_staking_system_chooses_for_each_stake_as_the_coach_does(game, bets, staking):
    (first, base), *others = [(name, Chips(bet)) for name, bet in bets.items()]
    (lowest, limit), sides = game.limits_of(first), sum((bet for _, bet in others), Chips(0))
    held, deals, ends, changed = 1 + game.main.cover, ordered_deals_of(game, seed=7), [], 0
    least = lowest if staking == "proportional" else base
    for _ in range(12):
        chips, nets = Chips(60), []
        while len(nets) < 30 and least * held + sides <= chips:
            hand, later, _ = next(deals)
            wanted = max(chips * (base.exact / 60), least)
            wanted = base * wanted_units(staking, nets) if staking == "martingale" else wanted
            stake, up = min(wanted, limit, (chips - sides) * Fraction(1, held)), game.layout.face_up
            made = {first: stake, **dict(others)}
            choice = weigh_choices(game, hand, made, (), chips - sides - stake, later[:up]).best
            usual = weigh_choices(game, hand, made | {first: base}, glimpsed=later[:up]).best
            changed += choice != usual
            nets.append(settle(game, made, hand, later, choice))
            chips += nets[-1]
        ends.append(chips)
    found = simulate_visits(game, bets, bankroll=60, rounds=30, staking=staking, visits=12, seed=7)
    assert found.mean == pytest.approx(float(sum(ends)) / 12, abs=1e-9)
    assert changed or staking == "proportional"
