"""Counting a running shoe, against a slow replay of the same cards."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from math import ceil, floor

import numpy as np
import pytest

from cardpit import (
    CardpitError,
    Chips,
    Plan,
    RedDog,
    ThreeCardPoker,
    compare,
    simulate,
    simulate_visits,
)
from cardpit.analysis.advice import advise, weigh_choices
from cardpit.analysis.expectation import expectation
from cardpit.simulation.card_counting import LEVELS, read_ramp, read_tags
from tests.simulation.replay import POST, deals_of, ordered_deals_of, settle

SHOE = RedDog(decks=1, penetration="75%")
TAGS = "2=-1,7=1,8=1,9=1,A=-1"


def down_the_shoe(game, seed, count):
    """Each round's cards, after the cards that were gone before it."""
    gone = ()
    for hand, later, depth in islice(deals_of(game, seed), count):
        gone = gone if depth else ()
        yield gone, hand, later
        gone += hand + later[: game.later_count(game.kind(hand))]


def won(game, hand, later, choice):
    return game.settle(1, hand, later, choice if game.choices(game.kind(hand)) else None).net.exact


@pytest.mark.parametrize(
    "game", [SHOE, RedDog(decks=2, penetration="100%", spread_pays="6-4-2.5-1", trips_pays=20)]
)
def test_perfect_knowledge_bets_and_chooses_as_the_exact_analysis_would(game):
    net, edges = 0, []
    for gone, hand, later in down_the_shoe(game, seed=4, count=400):
        edges.append(expectation(game, seen=gone).mean)
        choice = advise(game, hand, seen=gone).best
        net += (20 if edges[-1] > 0 else 1) * won(game, hand, later, choice)
    result = simulate(game, 400, perfect=True, ramp="0:20", seed=4)
    ahead = [edge for edge in edges if edge > 0]
    assert result.win_rate.value == pytest.approx(net / 4)
    assert result.shoe.advantage.value == len(ahead) / 400
    assert result.shoe.edge_when_ahead.value == pytest.approx(sum(ahead) / len(ahead))
    levels = Counter(min(max(ceil(100 * edge) - 1, -99), 99) for edge in edges)
    assert {level.level: level.rounds for level in result.shoe.levels} == levels


@pytest.mark.parametrize(
    "tags", [TAGS, pytest.param("-2,-1,0,0.5,1,1,1,1,1,0.5,0,-1,-2", marks=pytest.mark.slow)]
)
def test_tags_give_the_true_count_to_the_ramp_and_to_a_strategy(tags):
    def by_count(hand, count):
        return "raise" if SHOE.kind(hand) >= (6 if count < 0 else 8) else "call"

    tag = Counter(read_tags(tags))
    mean = Fraction(sum(tag.values()), 13)
    net = staked = 0
    counts = Counter()
    for gone, hand, later in down_the_shoe(SHOE, seed=6, count=2000):
        count = floor(sum(tag[card.rank] - mean for card in gone) * 52 / (52 - len(gone)))
        units = 10 if count >= 3 else 2 if count >= -1 else 0
        counts[count] += 1
        staked += units
        net += units * won(SHOE, hand, later, by_count(hand, count))
    result = simulate(SHOE, 2000, strategy=by_count, tags=tags, ramp="0, -1:2, 3:10", seed=6)
    assert {level.level: level.rounds for level in result.shoe.levels} == counts
    assert result.win_rate.value == pytest.approx(net / 20)
    assert result.house_edge == pytest.approx(-net / staked)
    bet_on = sum(rounds for count, rounds in counts.items() if count >= -1)
    assert sum(outcome.rounds for outcome in result.wagers["bet"].outcomes) == bet_on


def test_a_shoe_cut_after_one_round_has_the_edge_of_a_fresh_shuffle():
    result = simulate(RedDog(decks=1, penetration="1%"), 4e6, seed=1)
    assert result.shoe.shoes == result.rounds
    assert abs(result.house_edge - Fraction(523, 16575)) < 4 * result.standard_error
    assert result.shoe.advantage.value == 0 < result.shoe.advantage.high


@pytest.mark.slow
def test_error_bars_match_the_scatter_of_many_runs():
    runs = [simulate(SHOE, 5000, perfect=True, ramp="0:20", seed=seed) for seed in range(60)]
    for figures in ([run.win_rate for run in runs], [run.shoe.advantage for run in runs]):
        values, errors = np.array(figures).T[:2]
        assert values.std(ddof=1) == pytest.approx(errors.mean(), rel=0.25)


def test_one_deck_can_be_beaten_with_perfect_knowledge_and_not_without():
    plans = [Plan(SHOE), Plan(SHOE, perfect=True, ramp="0:50")]
    plain, perfect = compare(plans, 1e6, seed=1).results
    assert plain.win_rate.high < 0 < perfect.win_rate.low
    assert plain.shoe.weighed < perfect.shoe.weighed == 10**6
    assert plain.shoe.advantage.value == pytest.approx(perfect.shoe.advantage.value, abs=0.02)


def test_tags_and_ramps_are_read_as_people_write_them():
    assert read_tags("2 = +1; ten:-0.5 ace=\u22121") == {2: 1, 10: -0.5, 14: -1}
    assert read_tags({"A": 1, 8: -1}) == {14: 1, 8: -1}
    assert read_tags(range(13)) == read_tags("0 1 2 3 4 5 6 7 8 9 10 11 12")
    ramp = dict(zip(LEVELS, read_ramp("+4:10, 2=5"), strict=True))
    assert [ramp[count] for count in (-99, 1, 2, 3, 4, 99)] == [1, 1, 5, 5, 10, 10]
    assert read_ramp({2: 5, 4: 10}) == read_ramp("1 2%:5 4%:10") == list(ramp.values())


@pytest.mark.parametrize(
    ("game", "given", "field", "words"),
    [
        (RedDog(), {"tags": TAGS}, "tags", "penetration=75%"),
        (ThreeCardPoker(), {"perfect": True}, "perfect", "nothing to count.$"),
        (SHOE, {"tags": TAGS, "perfect": True}, "tags", "not with both"),
        (SHOE, {"perfect": True, "strategy": 8}, "strategy", "its own choices"),
        (SHOE, {"strategy": lambda hand, count: "call"}, "strategy", "needs tags"),
        (SHOE, {"sees": 1}, "sees", "running shoe"),
        (SHOE, {"ramp": "2:5"}, "ramp", "needs tags"),
        (SHOE, {"tags": "1,2,3"}, "tags", "13 figures"),
        (SHOE, {"tags": ""}, "tags", "13 figures"),
        (SHOE, {"tags": "A=1,ace=2"}, "tags", "twice"),
        (SHOE, {"tags": "Ah=1"}, "tags", "not a rank"),
        (SHOE, {"tags": "A=0.001"}, "tags", "two decimals"),
        (SHOE, {"tags": TAGS, "ramp": "5"}, "ramp", "LEVEL:UNITS"),
        (SHOE, {"tags": TAGS, "ramp": "0,2:0"}, "ramp", "never bets"),
        (SHOE, {"tags": TAGS, "ramp": "2:501"}, "ramp", "above the maximum"),
    ],
)
def test_a_refusal_names_its_field_and_cause(game, given, field, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        simulate(game, 10, **given)
    assert refusal.value.field == field


@pytest.mark.parametrize("perfect", [False, True])
def test_a_ramp_is_paid_and_played_for_the_amounts_that_it_stakes(perfect):
    game = RedDog(decks=1, penetration="75%", max_payout=30, side_bets=POST)
    counting = {"perfect": True} if perfect else {"tags": "A=1"}
    # A ramp that is always at its one step, where a raise could win no more than a call.
    found = simulate(game, 300, {"bet": 1, "post": 2}, ramp={LEVELS[0]: 30}, seed=6, **counting)
    bets, net, gone = {"bet": Chips(30), "post": Chips(2)}, Chips(0), ()
    for hand, later, depth in islice(ordered_deals_of(game, seed=6), 300):
        gone = gone if depth and perfect else ()
        net += settle(game, bets, hand, later, weigh_choices(game, hand, bets, gone).best)
        gone += hand + later[: game.later_count(game.kind(hand))]
    assert found.win_rate.value == pytest.approx(float(net) / 3)
    assert not any(each.rounds for each in found.wagers["bet"].outcomes if "raise" in each.name)


def test_a_spots_own_limits_give_the_first_bet_and_bound_a_ramp():
    game = RedDog(limits="bet=5..20", penetration="50%")
    assert simulate_visits(game, bankroll=50, rounds=1, visits=1).bets == {"bet": 5}
    assert simulate(game, 1, perfect=True, ramp="0:4").bets == {"bet": 5}
    with pytest.raises(CardpitError, match="its limits are 5 to 20"):
        simulate(game, 1, perfect=True, ramp="0:5")


def test_all_bets_counts_a_set_stake_once_at_every_step_of_a_ramp():
    game = SHOE.with_rules(side_bets=POST)
    run = simulate(game, 1000, {"bet": 1, "post": 2}, tags=TAGS, ramp={LEVELS[0]: 8}, seed=1)
    assert run.together.house_edge.value == pytest.approx(-run.win_rate.value / 100 / (8 + 2))
