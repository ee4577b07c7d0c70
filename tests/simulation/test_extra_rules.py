"""Side bets, caps, limits and cards that are seen: against the analysis, and round by round."""

from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
from cardpit.core.cards import codes
from cardpit.simulation.card_counting import LEVELS
from tests.analysis import plain_extras
from tests.analysis.test_extra_rules import caps, legal, odds_or_words, rows_from, side_bets
from tests.choosing import chooser
from tests.simulation.replay import ordered_deals_of
from tests.simulation.test_visits import wanted_units

FACE_UP = ThreeCardPoker.load("face-up")
POST = {"post": {"stake": 2, "pays": {"three of a kind": "90 chips", "post": 5}}}


def settle(game, bets, hand, later, choice):
    later = later[: game.later_count(game.kind(hand))]
    return game.settle(bets, hand, later, choice and choice.name).net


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
    with pytest.raises(CardpitError, match="dealer's cards"):
        choose(hand)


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


LOST_ON_A_FOLD = {"x": {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 3}}}


@pytest.mark.parametrize("staking", ["martingale", "proportional"])
@pytest.mark.parametrize(
    ("game", "bets"),
    [
        (RedDog(max_payout=12, side_bets=POST, limits="bet=2..20"), {"bet": "3.33", "post": 2}),
        (ThreeCardPoker(max_payout=8, limits="ante=2..20"), {"ante": "3.33", "pair-plus": 1}),
        (ThreeCardPoker(side_bets=LOST_ON_A_FOLD, max_bet=20), {"ante": "3.33", "x": 1}),
        pytest.param(
            FACE_UP.with_rules(max_payout=15, max_bet=20), {"ante": "3.33"}, marks=pytest.mark.slow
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


def test_a_spots_own_limits_give_the_first_bet_and_bound_a_ramp():
    game = RedDog(limits="bet=5..20", penetration="50%")
    assert simulate_visits(game, bankroll=50, rounds=1, visits=1).bets == {"bet": 5}
    assert simulate(game, 1, perfect=True, ramp="0:4").bets == {"bet": 5}
    with pytest.raises(CardpitError, match="its limits are 5 to 20"):
        simulate(game, 1, perfect=True, ramp="0:5")


def test_a_glimpse_in_a_running_shoe_is_refused():
    with pytest.raises(CardpitError, match="running shoe") as refusal:
        simulate(RedDog(penetration="50%"), sees=1)
    assert refusal.value.field == "sees"
