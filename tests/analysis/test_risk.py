from fractions import Fraction

import pytest

from cardpit import CardpitError, Chips, RedDog, ThreeCardPoker
from cardpit.analysis.question import Question
from cardpit.analysis.risk import risk
from cardpit.analysis.tally import net_chances
from tests.analysis import plain

SHOE = dict.fromkeys(range(2, 15), 32)


def red_dog_rounds(pays, bet):
    """The chances of each net in hundredths, by the bankroll: a short one only calls."""
    full, short = (
        {int(net * bet): float(chance) for net, chance in chances.items()}
        for chances in (plain.red_dog_chances(pays, 11, SHOE, least) for least in (None, 99))
    )
    return lambda chips: full if chips >= 2 * bet else short


@pytest.mark.parametrize(
    ("pays", "bankroll", "rounds", "goal"),
    [
        ([5, 4, 2, 1], 1500, 1, None),
        ([5, 4, 2, 1], 1000, 40, 1500),
        ([5, 4, 2, 1], 3550, 70, 9000),
        ([5, 4, 2, 1], 60_000, 130, None),
        ([5, 4, 2, 1], 150_000, 100, 350_000),
        ([13, 4, Fraction(3, 2), 1], 40_000, 50, None),
        ([5, 4, Fraction(7, 3), 1], 3000, 20, None),
        ([5, 4, Fraction(7, 3), 1], 4567, 70, 9001),
        ([5, 4, Fraction(7, 3), 1], 45_001, 33, 130_500),
        ([Fraction(17, 3), Fraction(10, 3), Fraction(7, 3), 1], 30_500, 20, None),
        ([5, Fraction(22, 7), Fraction(7, 3), 1], 3000, 12, 6000),
    ],
)
def test_a_visit_agrees_with_following_it_round_by_round(pays, bankroll, rounds, goal):
    endings, played = plain.visit(red_dog_rounds(pays, 1000), bankroll, rounds, 1000, goal)
    found = risk(
        RedDog(spread_pays=pays),
        10,
        bankroll=Chips.from_hundredths(bankroll),
        rounds=rounds,
        goal=goal and Chips.from_hundredths(goal),
    )

    def chance(test):
        return pytest.approx(sum(p for chips, p in endings.items() if test(chips)), abs=1e-12)

    assert found.ruin == chance(lambda chips: chips < 1000)
    assert found.ahead == chance(lambda chips: chips > bankroll)
    assert found.goal == (goal and chance(lambda chips: chips >= goal))
    assert found.mean == pytest.approx(plain.mean(endings) / 100)
    assert found.expected_rounds == pytest.approx(played)
    by_hundredths = {end.hundredths: p for end, p in found.endings.items()}
    assert all(abs(by_hundredths.get(end, 0) - p) < 1e-13 for end, p in endings.items())
    for share, end in found.percentiles.items():
        below = sum(p for chips, p in endings.items() if chips < end.hundredths)
        assert below < share / 100 <= below + endings[end.hundredths]


def test_a_long_visit_on_a_fine_grid_keeps_its_mean():
    """Wald's identity: what is lost is the edge times the rounds played."""
    game = ThreeCardPoker(ante_bonus="5.33-4-1.01")
    found = risk(game, bankroll=100, rounds=2000, goal=400, pace=1)
    assert 0.1 < found.ruin < 0.9
    lost = found.expected_rounds * float(found.cost_per_hour)
    assert found.mean == pytest.approx(100 - lost, abs=1e-7)


def test_each_payment_is_rounded_down_by_itself():
    nets = net_chances(Question.read(RedDog(spread_pays="3:2"), "0.01", {"strategy": "always"}))
    assert [net.hundredths for net in nets] == [-2, 0, 2, 11]


@pytest.mark.parametrize(
    ("game", "bankroll"), [(RedDog(), "9.99"), (RedDog(), 0), (ThreeCardPoker(), "19.99")]
)
def test_a_bankroll_below_one_round_is_ruined_already(game, bankroll):
    found = risk(game, 10, bankroll=bankroll, rounds="1e12")
    assert (found.ruin, found.ahead, found.expected_rounds) == (1, 0, 0)
    assert found.mean == float(bankroll)


def test_pair_plus_alone_needs_no_cover():
    found = risk(ThreeCardPoker(), {"pair-plus": 10}, bankroll=10, rounds=1)
    assert found.ruin == pytest.approx(16_440 / 22_100)


def test_a_goal_already_reached_ends_the_visit():
    found = risk(RedDog(), bankroll=100, rounds=50, goal=100)
    assert (found.goal, found.ruin, found.mean, found.expected_rounds) == (1, 0, 100, 0)


@pytest.mark.parametrize("game", [RedDog(), ThreeCardPoker()], ids=repr)
def test_the_bankroll_needed_is_the_least_that_will_do(game):
    needed = risk(game, 10, bankroll=0, rounds=100, accept="5%").bankroll_needed
    ruin = [risk(game, 10, bankroll=b, rounds=100).ruin for b in (needed, needed - Chips("0.01"))]
    assert ruin[0] <= 0.05 < ruin[1]


def test_cost_per_hour():
    found = risk(ThreeCardPoker(), 10, bankroll=200, rounds=1, pace=40)
    assert found.cost_per_hour == 400 * Fraction(686689, 20358520)


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"rounds": "1e9"}, "rounds", "limit is 1,000,000 rounds"),
        ({"bets": "10000.01", "game": RedDog(spread_pays="5.33-1")}, "rounds", "rounder bets"),
        ({"rounds": 0}, "rounds", "whole number"),
        ({"bankroll": -1}, "bankroll", "negative"),
        ({"goal": "lots"}, "goal", "not a number"),
        ({"accept": 0}, "accept", "5%"),
        ({"pace": 0}, "pace", "whole number"),
        ({"strategy": "12"}, "strategy", "always"),
    ],
)
def test_refusals(change, field, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        risk(**{"game": RedDog(), "bankroll": 10**6, "rounds": 10_000, **change})
    assert refusal.value.field == field


@pytest.mark.parametrize("goal", [None, 60])
@pytest.mark.parametrize(
    "game", [RedDog(trips_pays=5000), RedDog(spread_pays="3000-4-2-1", raise_size="up-to-bet")]
)
def test_a_huge_prize_is_counted_in_full_though_it_is_followed_only_so_far(game, goal):
    """`endings` follows every prize in full. The second is won often enough to move percentiles."""
    found = risk(game, 2, bankroll=15, rounds=12, goal=goal)
    ends = found.endings
    assert found.mean == pytest.approx(sum(float(end) * p for end, p in ends.items()), rel=1e-9)
    assert found.ruin == pytest.approx(sum(p for end, p in ends.items() if end < 2))
    assert found.ahead == pytest.approx(sum(p for end, p in ends.items() if end > 15))
    for share, chips in found.percentiles.items():
        below = sum(p for end, p in ends.items() if end < chips)
        assert below < share / 100 <= below + ends[chips] + 1e-9


def test_a_large_bet_at_odd_odds_is_not_refused_for_amounts_that_cannot_occur():
    """A win of 233.33 is as far short of 233⅓ as one of 23.33 is of 23⅓, so ruin is alike."""
    game = RedDog(spread_pays="5-4-7:3-1")
    small, large = (risk(game, bet, bankroll=20 * bet, hours=4) for bet in (10, 100))
    assert (large.ruin, large.ahead) == pytest.approx((small.ruin, small.ahead), abs=1e-12)
