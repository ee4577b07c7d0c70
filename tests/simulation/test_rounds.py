"""Flat play against the exact analysis, and against the library's own rounds."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare

from cardpit import CardpitError, Chips, RedDog, ThreeCardPoker
from cardpit.analysis.odds import odds
from cardpit.simulation.blocks import BLOCK, RunRecord
from cardpit.simulation.dealing import DealShape, DealSource, open_stream
from cardpit.simulation.fresh_counts import count_cells
from cardpit.simulation.plans import Plan
from cardpit.simulation.rounds import RoundsJob, compare, simulate, summarise
from tests.casino_war import CasinoWar
from tests.choosing import chooser
from tests.simulation.replay import play, rounds_of

SIDE_BETS = ThreeCardPoker(six_card_bonus="1000-200-50-25-20-10-5", prime="4-3")
ODD_POKER = ThreeCardPoker(
    qualifier="K", ties="player", pair_plus="50-40-30-6-3-1", fold_forfeits_pair_plus=False
)
TABLES = {
    "red dog": (RedDog(), 1, "best"),
    "one deck": (RedDog(decks=1, spread_pays="13-4.5-2-1.5-1", trips_pays=20), 2, "best"),
    "100 decks": (RedDog(decks=100), 1, "5"),
    "three card": (ThreeCardPoker(), 1, "best"),
    "odd poker": (ODD_POKER, {"ante": 2, "pair-plus": 3}, "J-8-2"),
    "pair plus alone": (ThreeCardPoker(), {"pair-plus": 5}, "best"),
    "every side bet": (SIDE_BETS, dict.fromkeys(SIDE_BETS.wagers, 1), "best"),
    "casino war": (CasinoWar(), {"bet": 2, "tie": 1}, "best"),
}
every_table = pytest.mark.parametrize(("game", "bets", "strategy"), TABLES.values(), ids=TABLES)


def fit(wager, exact):
    """The chi-square p-value. Outcomes too rare for the test are counted with the commonest."""
    counts = {(outcome.name, outcome.pays): outcome.rounds for outcome in wager.outcomes}
    total = sum(counts.values())
    rows = [(counts.pop((r.outcome, r.pays)), float(r.chance * total)) for r in exact.rows]
    assert not counts, "the analysis says that these cannot happen"
    table = np.array(sorted(rows, key=lambda row: row[1]))
    rare = table[:, 1] < 10
    table[-1] += table[rare].sum(axis=0)
    return chisquare(*table[~rare].T).pvalue


@every_table
def test_outcomes_agree_with_the_exact_distribution(game, bets, strategy):
    result = simulate(game, "20M", bets, strategy=strategy, seed=1)
    exact = odds(game, bets, strategy=strategy)
    assert result.rounds == 20_000_000
    for name, wager in result.wagers.items():
        assert fit(wager, exact.returns(name)) > 0.001
        assert wager.exact_house_edge == exact.returns(name).house_edge
    first = next(iter(result.bets.values())).exact
    assert result.exact_house_edge == -exact.together.mean / first
    assert abs(result.house_edge - result.exact_house_edge) < 4 * result.standard_error
    error = exact.together.standard_deviation / first / result.rounds**0.5
    assert result.standard_error == pytest.approx(error, rel=0.05)


@pytest.mark.parametrize(
    ("game", "cards"),
    [(RedDog(), 52 * 7), (RedDog(), 52 * 8 - 1), (ThreeCardPoker(), 51)],
    ids=["a deck short", "one card in 416 short", "no ace of spades"],
)
def test_that_test_fails_for_a_slightly_wrong_deal(game, cards, monkeypatch):
    lefts = range(cards, cards - game.layout.most_cards(1), -1)
    draws = tuple((np.uint16(left), np.uint16(2**16 % left)) for left in lefts)
    wrong = DealShape.of(game.layout)._replace(draws=draws)
    monkeypatch.setattr(DealShape, "of", lambda layout: wrong)
    (wager,) = simulate(game, "60M", seed=1).wagers.values()
    assert fit(wager, odds(game).first) < 1e-6


@pytest.mark.parametrize("name", ["red dog", "one deck", "100 decks", "casino war"])
def test_counting_deals_by_rank_gives_the_counts_of_looking_up_each_round(name):
    game, bets, strategy = TABLES[name]
    plan = Plan(game, bets, strategy=strategy).prepared().tables
    asked = (DealShape.of(game.layout), plan.lookup, 100_001, plan.nets.size)
    by_rank, by_round = (count_cells(open_stream(3, 0), *asked, suits) for suits in (False, True))
    assert not plan.suits_matter
    assert by_rank.tolist() == by_round.tolist()
    assert by_rank.sum() == 100_001


def test_a_strategy_that_looks_at_suits_is_shown_them_in_a_game_without_suits():
    def on_hearts(hand):
        return "raise" if "h" in str(hand) else "call"

    result = simulate(RedDog(), "1M", strategy=on_hearts, seed=1)
    assert result.exact_house_edge > 0.1
    assert abs(result.house_edge - result.exact_house_edge) < 4 * result.standard_error


@every_table
@pytest.mark.slow
def test_kernels_and_the_round_settle_the_same_cards_alike(game, bets, strategy):
    choose, nets = chooser(game, bets, strategy), []
    for cards in rounds_of(game, seed=5, count=1500):
        nets.append(play(game, bets, cards, choose).net)
    for rounds in (1, 2, 700, 1500):
        result = simulate(game, rounds, bets, strategy=strategy, seed=5)
        won = sum(
            result.bets[name].exact * outcome.pays * outcome.rounds
            for name, wager in result.wagers.items()
            for outcome in wager.outcomes
        )
        assert won == sum(nets[:rounds])
        assert result.win_rate.value == pytest.approx(100 * won / rounds)


@pytest.mark.slow
def test_intervals_hold_the_exact_edge_95_times_in_100():
    players = [Plan(RedDog()).prepared(), Plan(RedDog(), strategy=9).prepared()]
    job = RoundsJob(DealSource.of(RedDog()), [player.tables for player in players])
    gap = odds(RedDog(), strategy=9).house_edge - odds(RedDog()).house_edge
    edges = gaps = 0
    for seed in range(300):
        found = summarise(
            players, job(open_stream(seed, 0), range(20_000)), RunRecord(seed, 1, False)
        )
        edges += found.results[0].edge.low < Fraction(30721, 1116765) < found.results[0].edge.high
        gaps += found.differences[0].low < gap < found.differences[0].high
    assert 273 <= edges <= 295
    assert 273 <= gaps <= 295


def test_tallies_hold_more_than_ten_trillion_rounds():
    player = Plan(RedDog(trips_pays=10**6), 500).prepared()
    sums = RoundsJob(DealSource.of(player.game), [player.tables])(open_stream(1, 0), range(10**5))
    (small,) = summarise([player], sums, RunRecord(1, 1, False)).results
    for _ in range(30):
        sums += sums
    (large,) = summarise([player], sums, RunRecord(1, 1, False)).results
    assert large.rounds == 10**5 * 2**30
    assert sum(outcome.rounds for outcome in large.wagers["bet"].outcomes) == large.rounds
    assert large.house_edge == small.house_edge
    assert large.standard_error == pytest.approx(small.standard_error / 2**15, rel=1e-4)


def test_precision_deals_until_the_interval_is_that_narrow_and_no_longer():
    result = simulate(RedDog(), precision="0.06%", seed=1)
    assert (
        result.edge.margin <= 0.0006 < simulate(RedDog(), result.rounds - BLOCK, seed=1).edge.margin
    )
    assert simulate(RedDog(), 1000, precision="0.06%").rounds == 1000


def test_a_comparison_gives_each_plan_the_deals_that_it_would_have_had_alone():
    poker = ThreeCardPoker()
    plans = [Plan(poker), Plan(poker, strategy="Q-6-2"), Plan(ODD_POKER), Plan(poker)]
    found = compare(plans, 300_000, seed=2)
    for plan, result in zip(plans, found.results, strict=True):
        alone = simulate(plan.game, 300_000, strategy=plan.strategy, seed=2)
        assert result.wagers == alone.wagers
        assert result.edge == pytest.approx(alone.edge)
    close, _, same = found.differences
    assert close.standard_error < found.results[0].standard_error / 10
    assert same == (0, 0, 0, 0)
    assert found.win_rate_differences[0].value == pytest.approx(-100 * close.value)


def test_a_comparisons_precision_is_that_of_its_difference():
    found = compare([Plan(RedDog()), Plan(RedDog(), strategy=8)], precision="0.03%", seed=1)
    assert found.differences[0].margin <= 0.0003 < found.results[0].edge.margin


def test_a_function_is_asked_once_for_each_hand_and_plays_as_its_threshold_does():
    asked = []

    def queen_six_four(hand):
        asked.append(hand)
        return "play" if game.standing(hand) >= least else "fold"

    game = ThreeCardPoker()
    least = game.read_threshold("Q-6-4")
    own, best = simulate(game, 1e6, strategy=queen_six_four, seed=3), simulate(game, 1e6, seed=3)
    assert len(asked) == len(set(asked)) == 22_100
    assert (own.strategy, own.edge) == ("queen_six_four", best.edge)
    assert set(own.wagers["ante"].outcomes) == set(best.wagers["ante"].outcomes)
    assert own.exact_house_edge == Fraction(686689, 20358520)


def test_a_function_may_look_at_suits_and_raise_in_part():
    game = RedDog(raise_size="up-to-bet")
    never, always = (odds(game, strategy=name).house_edge for name in ("never", "always"))
    half = simulate(game, 1e6, 10, strategy=lambda hand: "raise=5", seed=1)
    on_red = simulate(game, 1e6, strategy=lambda hand: "r" if hand[0].red else "c", seed=1)
    for result in (half, on_red):
        assert result.exact_house_edge == (never + always) / 2
        assert abs(result.house_edge - result.exact_house_edge) < 4 * result.standard_error


def test_a_pot_is_left_out():
    result = simulate(ThreeCardPoker(table_pot=5), 10, {"ante": 2, "pot": 5})
    assert result.bets == {"ante": Chips(2)}


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"rounds": 0}, "rounds", "whole number from 1"),
        ({"rounds": 2.5}, "rounds", "whole number"),
        ({"seed": -1}, "seed", "not a seed"),
        ({"seed": 10**400}, "seed", "not a seed"),
        ({"workers": 0}, "workers", "whole number"),
        ({"workers": 2, "scheduler": "x"}, "workers", "one or the other"),
        ({"precision": 0}, "precision", "more than 0"),
        ({"precision": 1e-12}, "precision", "out of reach"),
        ({"strategy": "sometimes"}, "strategy", "not a strategy"),
        ({"strategy": lambda hand: "fold"}, "strategy", "failed on 2c 4c: 'fold' is not an open"),
        ({"strategy": lambda hand: "raise=0.5"}, "strategy", "exactly 1"),
        ({"strategy": lambda hand: 1 / 0}, "strategy", "ZeroDivisionError"),
    ],
)
def test_a_refusal_names_its_field_and_cause(given, field, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        simulate(RedDog(), **given)
    assert refusal.value.field == field


@pytest.mark.parametrize("others", [[], [RedDog(decks=6)], [ThreeCardPoker()], [RedDog()] * 8])
def test_plans_that_cannot_be_compared_are_refused(others):
    with pytest.raises(CardpitError) as refusal:
        compare([Plan(game) for game in (RedDog(), *others)])
    assert refusal.value.field == "plans"
