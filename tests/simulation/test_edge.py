"""A player with an edge: visits that count, their own progression, and what the edge is worth."""

from collections import Counter
from fractions import Fraction
from math import floor, log

import numpy as np
import pytest

from cardpit import CardpitError, Chips, Plan, RedDog, ThreeCardPoker, compare, odds, risk
from cardpit.analysis.advice import weigh_choices
from cardpit.analysis.expectation import expectation
from cardpit.analysis.prospects import prospects
from cardpit.simulation.card_counting import read_tags
from cardpit.simulation.rounds import simulate
from cardpit.simulation.staking import find_system
from cardpit.simulation.visits import simulate_visits
from cardpit.wording import answer
from cardpit.wording.prospects import NO_EDGE
from tests.simulation.replay import play
from tests.simulation.test_shoe import SHOE, down_the_shoe

TAGS = "5,1,0,-1,-2,-2,-2,-2,-2,-1,0,1,5"
ON_SHOE = ("red-dog", "--set", "decks=1", "--set", "penetration=75%", "--seed", 1)
STEPS = {"flat": [1], "1-3-2-6": [1, 3, 2, 6], "2-1-4 on losses": [2, 1, 4]}


def count_slowly(game, deals, staking, perfect):
    """One visit of 60 chips and 40 rounds, with a unit of 1.11, at the library's table."""
    tag, steps, chips, step, stakes = Counter(read_tags(TAGS)), STEPS[staking], Chips(60), 0, []
    mean = Fraction(sum(tag.values()), 13)
    while len(stakes) < 40 and chips >= Chips("1.11"):
        gone, hand, later = next(deals)
        if gone and not stakes:
            continue
        if perfect:
            edge = 100 * expectation(game, seen=gone).mean
            units = 20 if edge > 1 else 1 if edge > -5 else 0
        else:
            count = floor(sum(tag[card.rank] - mean for card in gone) * 52 / (52 - len(gone)))
            units = 20 if count >= 1 else 1 if count >= -5 else 0
        stakes.append(stake := min(Chips("1.11") * steps[step] * units, game.max_bet, chips))
        if not stake:
            continue

        def choose(hand, stake=stake, spare=chips - stake, gone=gone):
            known = gone if perfect else ()
            return weigh_choices(game, hand, {"bet": stake}, known, spare).best

        chips += (net := play(game, {"bet": stake}, (hand, later), choose).net)
        if net:
            step = (step + 1) % len(steps) if (net < 0) == ("loss" in staking) else 0
    return chips, stakes


@pytest.mark.parametrize(
    ("rules", "staking", "perfect"),
    [
        *(({}, staking, False) for staking in STEPS),
        ({"max_payout": 26}, "flat", False),
        ({}, "flat", True),
    ],
)
def test_a_counter_ends_on_the_same_hundredth_as_at_the_table(rules, staking, perfect):
    game = SHOE.with_rules(max_bet=25, spread_pays="16:3-4-5:2-1", **rules)
    deals = down_the_shoe(game, seed=8, count=None)
    ends, stakes = zip(
        *(count_slowly(game, deals, staking, perfect) for _ in range(25)), strict=True
    )
    counting = {"perfect": True} if perfect else {"tags": TAGS}
    terms = {"bankroll": 60, "rounds": 40, "visits": 25, "seed": 8, "ramp": "0,-5:1,1:20"}
    found = simulate_visits(game, "1.11", staking=staking, **terms, **counting)
    every = [stake for visit in stakes for stake in visit]
    assert 0 in every
    assert 0 < found.ruin == sum(end < Chips("1.11") for end in ends) / 25
    assert found.rounds == len(every)
    assert [found.percentiles[share] for share in (0, 50, 100)] == sorted(ends)[::12]
    assert found.house_edge == pytest.approx((1500 - sum(ends).exact) / sum(every).exact)


def test_a_visit_with_ample_chips_wins_what_simulate_does():
    def by_count(hand, count):
        return "raise" if SHOE.kind(hand) >= (6 if count < 0 else 8) else "call"

    terms = {
        "rounds": 100_000,
        "tags": TAGS,
        "ramp": "0,-3:1,9:50",
        "strategy": by_count,
        "seed": 2,
    }
    found = simulate_visits(SHOE, bankroll=10**6, visits=1, **terms)
    assert found.mean - 10**6 == pytest.approx(1000 * simulate(SHOE, **terms).win_rate.value)


@pytest.mark.parametrize(
    "typed", ["1-3-2-6", "1, 3, 2, 6", "1\u20133\u20132\u20136 on wins", [1, 3, 2, 6]]
)
def test_a_progression_is_read_as_people_write_it(typed):
    assert find_system(typed).name == "1-3-2-6"


@pytest.mark.parametrize("typed", ["3", "1-0-2", "1-1.5", "1-2 on pushes", "1-" * 101, "1-1e99"])
def test_a_progression_that_is_none_is_refused(typed):
    with pytest.raises(CardpitError) as refusal:
        find_system(typed)
    assert refusal.value.field == "staking"


def test_the_figures_for_a_long_shot_are_the_textbook_ones():
    """At 10 to 1 and a chance of 10%, Kelly's share is the edge over the odds."""
    found = prospects(np.array([10, -1]), np.array([0.1, 0.9]), 1, 1, Fraction(1, 20))
    assert found[:5] == pytest.approx((10, 33, 1089, 0.01, 100))
    # The chance z of ever falling one chip solves z = 0.9 + 0.1 z^11.
    falls = 0.05 ** (1 / (found.bankroll_needed - 1))
    assert falls == pytest.approx(0.9 + 0.1 * falls**11, abs=1e-12)
    assert falls < 0.99


@pytest.mark.slow
def test_the_bankroll_keeps_the_exact_risk_of_a_long_visit_just_within_what_is_accepted():
    game = RedDog(spread_pays="9-6-4-1")
    found = odds(game, 2, accept="10%")
    needed = round(found.prospects.bankroll_needed)
    assert 0.08 < risk(game, 2, bankroll=needed, rounds=8000).ruin <= 0.1

    def growth(chips):
        return sum(row.chance * log(1 + row.pays / chips) for row in found.together.rows)

    kelly = found.prospects.kelly_bankroll
    assert growth(0.99 * kelly) < growth(kelly) > growth(1.01 * kelly)
    assert simulate(game, 10, 2, accept="10%").prospects == found.prospects


def test_a_player_who_cannot_lose_needs_only_a_round():
    found = prospects(np.array([1, 0]), np.array([0.5, 0.5]), 1, 2, Fraction(1, 20))
    assert (found.kelly_bet, found.bankroll_needed) == (0.5, 2)


def test_luck_is_never_taken_for_an_edge():
    assert odds(ThreeCardPoker()).prospects is None
    for game in (RedDog(), SHOE):
        runs = [simulate(game, rounds, seed=seed) for seed in range(8) for rounds in (20, 2000)]
        assert any(run.win_rate.value > 0 for run in runs)
        assert not any(run.prospects for run in runs)


@pytest.mark.slow
def test_a_counters_figures_hold_in_visits():
    counting = {"tags": TAGS, "ramp": "20:100", "seed": 1}
    game = SHOE.with_rules(penetration="90%")
    run = simulate(game, 2e7, accept="20%", **counting)
    found = run.prospects
    assert (found.win_rate, found.deviation) == pytest.approx((run.win_rate.value, run.deviation))
    terms = {"bankroll": round(found.bankroll_needed), "rounds": 400_000, "visits": 400}
    assert simulate_visits(game, **terms, **counting).ruin == pytest.approx(0.2, abs=0.05)
    ample = simulate_visits(game, bankroll=10**6, rounds=900, visits=4000, **counting)
    scatter = ample.estimates["mean"].standard_error * 4000**0.5
    assert scatter == pytest.approx(3 * run.deviation, rel=0.05)


def test_gathered_counts_lose_no_round_and_keep_to_the_ramp():
    run = simulate(SHOE, 1e5, tags=TAGS, ramp="22:50", seed=1)
    bands = run.shoe.gathered()
    assert len(bands) <= 27 < 100 < len(run.shoe.levels)
    assert sum(band.rounds for band, _ in bands) == 10**5
    assert all((band.units == 50) == (band.level >= 22) == (last >= 22) for band, last in bands)
    won = sum(band.units * band.rounds * band.player_edge.value for band, _ in bands)
    assert won == pytest.approx(1000 * run.win_rate.value)
    levels = tuple(level._replace(units=1) for level in run.shoe.levels)
    many = run.shoe._replace(levels=(*levels, levels[0]._replace(units=2, rounds=10**9)))
    (whole, _), _ = many.gathered()
    flat = simulate(SHOE, 1e5, seed=1)
    assert whole.player_edge.value == pytest.approx(-flat.house_edge)
    assert whole.player_edge.margin == pytest.approx(flat.wagers["bet"].house_edge.margin, rel=0.1)


def test_the_commands_say_what_an_edge_needs(cardpit):
    glimpse = ("odds", "three-card", "--sees", 1, "--accept", "1%")
    assert cardpit(*glimpse).says("within", "1%")
    assert cardpit(*glimpse, "--json").json["prospects"]["accepted_risk"] == "1/100"
    assert "--accept:" in cardpit("odds", "red-dog", "--accept", 0).refusal
    counter = ("simulate", *ON_SHOE, "--perfect", "--ramp", "0:100", "--rounds")
    assert "Kelly" in cardpit(*counter, "500k", "--full").out
    visit = cardpit(*counter, 50, "--bankroll", 500, "--visits", 20, "--staking", "1-3-2-6").out
    assert "after a win" in visit
    assert "1 to 100" in visit
    assert "--accept:" in cardpit(*counter, 50, "--bankroll", 500, "--accept", "1%").refusal


def test_a_bankroll_that_is_asked_for_without_an_edge_is_answered():
    plans = [Plan(RedDog(), accept="1%"), Plan(RedDog(), strategy=8, accept="1%")]
    for asked in (simulate(RedDog(), 10, accept="1%"), compare(plans, 10)):
        assert NO_EDGE in answer(asked).said("finding")
    for other in (simulate(RedDog(), 10), simulate(RedDog(spread_pays="9-6-4-1"), 10, accept="1%")):
        assert NO_EDGE not in answer(other).said("finding")
