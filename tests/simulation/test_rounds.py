"""Flat play against the exact analysis, and against the library's own rounds."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from cardpit import (
    CardpitError,
    Chips,
    Plan,
    RedDog,
    ThreeCardPoker,
    compare,
    odds,
    risk,
    simulate,
    simulate_visits,
)
from cardpit.analysis.advice import weigh_choices
from cardpit.analysis.assumptions import OF_MANY_ROUNDS
from cardpit.core.cards import codes
from cardpit.simulation.blocks import BLOCK, RunRecord
from cardpit.simulation.dealing import DealShape, DealSource, open_stream
from cardpit.simulation.rounds import RoundsJob, simulate_question
from cardpit.simulation.summary import summarise
from cardpit.wording import answer
from cardpit_top_card import TopCard
from tests.analysis import plain_extras
from tests.analysis.test_against_plain import caps, legal, odds_or_words, rows_from, side_bets
from tests.choosing import chooser
from tests.simulation.replay import FACE_UP, ordered_deals_of, play, rounds_of, settle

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
    "top card": (TopCard(), {"bet": 2, "tie": 1}, "best"),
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
    monkeypatch.setattr(DealShape, "of", lambda layout, seen: wrong)
    (wager,) = simulate(game, "60M", seed=1).wagers.values()
    assert fit(wager, odds(game).first) < 1e-6


@pytest.mark.parametrize("name", sorted(set(TABLES) - {"every side bet"}))
def test_counting_deals_by_pattern_gives_the_counts_of_looking_up_each_round(name):
    game, bets, strategy = TABLES[name]
    plan = Plan(game, bets, strategy=strategy).prepared().tables
    (by_pattern,), (by_round,) = (
        RoundsJob(DealSource.of(game), [each])(open_stream(3, 0), range(BLOCK)).counts
        for each in (plan, plan._replace(by_pattern=None))
    )
    assert plan.by_pattern is not None
    assert by_pattern.tolist() == by_round.tolist()
    assert by_pattern.sum() == BLOCK


def test_a_bet_on_colours_is_not_counted_by_pattern():
    assert Plan(SIDE_BETS, {"ante": 1, "prime": 1}).prepared().tables.by_pattern is None


def test_plans_that_see_different_cards_play_as_each_does_alone():
    game, glimpses = RedDog(), [{}, {"sees": 1, "how_often": "1/3"}, {"sees": 1, "tells": "2..7"}]
    together = compare([Plan(game, **each) for each in glimpses], 200_000, seed=4).results
    alone = [simulate(game, 200_000, seed=4, **each).house_edge for each in glimpses]
    assert [each.house_edge for each in together] == pytest.approx(alone)


@pytest.mark.slow
def test_a_face_up_card_is_the_same_beside_a_plan_that_sees_more():
    plans = [Plan(FACE_UP), Plan(FACE_UP, sees=1, tells="A")]
    beside, _ = compare(plans, 200_000, seed=4).results
    assert beside.house_edge == pytest.approx(simulate(FACE_UP, 200_000, seed=4).house_edge)


def test_a_strategy_that_looks_at_suits_is_shown_them_in_a_game_without_suits():
    def on_hearts(hand):
        return "raise" if "h" in str(hand) else "call"

    result = simulate(RedDog(), "1M", strategy=on_hearts, seed=1)
    assert result.exact_house_edge > 0.1
    assert abs(result.house_edge - result.exact_house_edge) < 4 * result.standard_error


@every_table
@pytest.mark.slow
def test_kernels_and_the_round_settle_the_same_cards_alike(game, bets, strategy):
    choose, nets = chooser(game, bets, strategy=strategy), []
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
        alone = simulate_question(plan.question, 300_000, seed=2)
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
        ({"seen": "5 5"}, "seen", "cannot take"),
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


def agrees(found, mean):
    """Whether a run's edge is within four standard errors of that of an exact mean net."""
    edge = -mean / next(iter(found.bets.values())).exact
    return (
        found.exact_house_edge == edge and abs(found.house_edge - edge) <= 4 * found.standard_error
    )


@settings(max_examples=8)
@given(rows_from(plain_extras.RED_DOG_ROWS, odds_or_words), st.integers(1, 20), caps)
def test_red_dog_with_any_side_bet_and_cap(rows, bet, cap):
    game = legal(RedDog, decks=1, max_payout=cap, side_bets={"x": {"pays": rows}})
    found = simulate(game, "1M", {"bet": bet, "x": 3}, seed=1)
    chances = plain_extras.red_dog_chances(rows, 3, bet, cap)
    assert agrees(found, sum(net * chance for net, chance in chances.items()))


@pytest.mark.slow
@settings(max_examples=5)
@given(side_bets(), caps, st.integers(0, 1), st.integers(1, 20))
def test_three_card_poker_with_any_side_bet_and_cap(bet, cap, face_up, ante):
    rules = {"side_bets": {"x": bet}, "max_payout": cap, "unqualified": "must-beat"}
    game = legal(ThreeCardPoker, **rules, face_up=face_up, ante_bonus="50-5-4-1")
    bets, net = {"ante": ante, "x": bet.get("stake", 3)}, 0
    for hand, later, _ in islice(ordered_deals_of(game, seed=2), 300):
        plays = weigh_choices(
            game, hand, odds(game, bets).bets, glimpsed=later[:face_up]
        ).best.extra
        net += plain_extras.three_card_net(
            rules, bets, *(tuple(codes(c)) for c in (hand, later)), plays
        )
    assert simulate(game, 300, bets, seed=2).win_rate.value == pytest.approx(net / 3)
    assert agrees(simulate(game, "4M", bets, seed=2), odds(game, bets).together.mean)


def test_the_face_up_game_is_played_by_the_suit_of_its_card():
    choose, bets, net = chooser(FACE_UP), {"ante": Chips(1)}, Chips(0)
    for hand, later, _ in islice(ordered_deals_of(FACE_UP, seed=3), 1500):
        assert (
            choose(hand, later[:1]) == weigh_choices(FACE_UP, hand, bets, glimpsed=later[:1]).best
        )
        net += settle(FACE_UP, bets, hand, later, choose(hand, later[:1]))
    assert simulate(FACE_UP, 1500, seed=3).win_rate.value == pytest.approx(float(net) / 15)
    assert agrees(simulate(FACE_UP, "4M", seed=3), Fraction(-4373389, 101792600))


@pytest.mark.parametrize(
    ("game", "play"),
    [
        (ThreeCardPoker(), {"sees": 1, "tells": "QKA", "how_often": "3/4"}),
        (RedDog(), {"sees": 1, "how_often": 0.1}),
        (RedDog(), {"sees": 1, "tells": "6..9", "strategy": lambda hand, among: "rc"[2 in among]}),
        pytest.param(ThreeCardPoker(), {"sees": 2}, marks=pytest.mark.slow),
        pytest.param(FACE_UP, {"sees": 1, "tells": "A", "how_often": 0.5}, marks=pytest.mark.slow),
    ],
)
def test_a_glimpse_agrees_with_the_odds_and_the_risk(game, play):
    assert agrees(simulate(game, "2M", seed=4, **play), odds(game, **play).together.mean)
    terms = {"bankroll": 25, "rounds": 12} | play
    found, exact = simulate_visits(game, 10, visits=5e4, seed=4, **terms), risk(game, 10, **terms)
    for name, estimate in found.estimates.items():
        assert abs(estimate.value - getattr(exact, name)) < 4 * estimate.standard_error


def test_plans_that_see_different_things_share_their_deals():
    poker = ThreeCardPoker()
    plans = [Plan(poker), Plan(FACE_UP), Plan(poker, sees=1, tells="QKA", how_often="3/4")]
    found = compare(plans, 200_000, seed=5).results
    assert found[0].wagers == simulate(poker, 200_000, seed=5).wagers
    assert found[1].wagers == simulate(FACE_UP, 200_000, seed=5).wagers


def test_a_meter_is_held_still():
    game = ThreeCardPoker.load("progressive").at_meter(11_520)
    bet = simulate(game, "1M", {"ante": 1, "progressive": 1}, seed=1).wagers["progressive"]
    assert (bet.exact_house_edge, bet.outcomes[0].pays) == (0, 11_519)
    assert bet.outcomes[0].rounds > 0


def test_every_assumption_reaches_the_run_by_every_way_in():
    given = {"strategy": 8, "sees": 1, "tells": "6..9", "how_often": "80%", "players": 3}
    assert set(given) == set(OF_MANY_ROUNDS)
    game, asked = RedDog(), odds(RedDog(), 1, **given).question
    runs = [
        simulate(game, 10, 1, **given),
        simulate_question(asked, 10),
        compare([Plan(game), Plan(game, 1, **given)], 10).results[1],
        simulate_visits(game, 1, bankroll=9, rounds=2, visits=2, **given),
    ]
    assert [run.question for run in runs] == [asked] * 4


def test_a_question_with_cards_seen_is_refused():
    with pytest.raises(CardpitError) as refusal:
        simulate_question(odds(RedDog(), seen="5 5").question)
    assert refusal.value.field == "seen"


def test_all_bets_is_the_figure_that_odds_gives():
    game, bets = ThreeCardPoker(), {"ante": 10, "pair-plus": 10}
    run = simulate(game, "1M", bets, seed=1)
    assert run.together.exact_house_edge == odds(game, bets).together.house_edge
    (table,) = [block for block in answer(run).short().blocks if hasattr(block, "rows")]
    label, measured, _, _, exact = table.rows[0]
    assert (label, str(exact)) == ("All bets", "2.8449%")
    assert f"{100 * measured.value:.2f}" in answer(run).headline
    found = run.as_json()  # these two keys are for each chip of the Ante
    assert found["house_edge"] == pytest.approx(2 * measured.value)
    assert Fraction(found["exact_house_edge"]) == 2 * exact.value
