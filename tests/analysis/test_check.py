"""Check a table: what to avoid and the best common table, under every kind of rule."""

from fractions import Fraction

import pytest

from cardpit import Chips, RedDog, ThreeCardPoker, odds, risk, wording
from cardpit.analysis.check import Check
from cardpit.analysis.question import Question
from cardpit_top_card import TopCard

ANTE_EDGE = Fraction(686689, 20358520)
USUAL = ThreeCardPoker(pair_plus="40-30-6-3-1")
BOTH = {"ante": 10, "pair-plus": 5}


def check(game, bets=10, bankroll=200, rounds=100):
    return Check(Question.read(game, bets), Chips(bankroll), rounds, pace=60)


def costs(found):
    return {cost.wager.name: cost.each_chip for cost in found.costs}


def avoided(found):
    return found.as_json()["avoid"]


def said(found):
    return " ".join(wording.answer(found).said("headline", "finding", "warning", "assumption"))


def test_costs_are_the_published_edges_cheapest_first():
    found = check(USUAL.with_rules(prime="4-3", six_card_bonus="1000-200-50-25-20-10-5"), BOTH)
    assert [(name, round(float(100 * cost), 2)) for name, cost in costs(found).items()] == [
        ("ante", 3.37),
        ("prime", 3.62),
        ("pair-plus", 7.28),
        ("six-card-bonus", 10.22),
    ]
    assert avoided(found) == ["pair-plus", "six-card-bonus"]
    assert found.without_dear_bets.together.mean == -10 * ANTE_EDGE
    assert found.best_common.together.mean == -10 * ANTE_EDGE - 5 * Fraction(128, 5525)
    assert found.best_common.game.rules["six_card_bonus"] == "1000-200-100-20-15-10-7"


def test_the_answer_has_the_hour_the_play_the_better_table_and_the_tables_assumed():
    words = said(check(USUAL, BOTH))
    for fact in ("42.07", "20.24", "27.19", "Q-6-4", "flush pays 4 to 1", "flush pays 3 to 1"):
        assert fact in words


def test_under_a_cap_the_best_pay_table_is_one_to_avoid_and_is_compared_with_no_cap():
    found = check(ThreeCardPoker(max_payout=100), {"pair-plus": 100}, bankroll=1000)
    assert costs(found)["pair-plus"] == Fraction(539, 1105)
    assert "pair-plus" in avoided(found)
    assert found.best_common.house_edge == Fraction(128, 5525)
    assert "nothing to choose" in said(found)


def test_a_side_bet_is_charged_for_the_part_of_a_cap_that_it_takes_from_the_ante():
    found = check(ThreeCardPoker(max_payout=60), BOTH)
    assert sum(cost.each_round for cost in found.costs) == -found.odds.together.mean
    assert costs(found)["pair-plus"] > odds(found.game, {"pair-plus": 5}).house_edge


def test_a_bet_that_a_fold_loses_is_charged_for_the_hands_that_it_keeps_in():
    low = {"fold": "loses", "pays": {"high card": "0.33"}}
    found = check(ThreeCardPoker(side_bets={"low": low}))
    assert found.odds.wagers["low"].house_edge < Fraction(5, 100) < costs(found)["low"]
    assert avoided(found) == ["low"]
    assert "changes how to play" in said(found)


@pytest.mark.parametrize(("meter", "avoid"), [(1000, ["progressive"]), (11_520, []), (20_000, [])])
def test_a_progressive_is_judged_at_its_meter(meter, avoid):
    found = check(ThreeCardPoker.load("progressive").at_meter(meter))
    assert costs(found)["progressive"] == Fraction(11_520 - meter, 22_100)
    assert avoided(found) == avoid
    assert "11,520" in said(found)


def test_face_up_is_compared_with_a_real_table_and_not_with_itself_plus_a_bonus():
    found = check(ThreeCardPoker.load("face-up"))
    assert costs(found)["ante"] == Fraction(4373389, 101792600)
    assert found.best_common.house_edge == ANTE_EDGE
    assert "face-up card" in said(found)


def test_a_cheap_bet_that_needs_a_dear_one_is_not_offered_alone():
    found = check(USUAL.with_rules(ante_bonus="none", prime="4-3"), {"ante": 10, "prime": 5})
    assert avoided(found) == ["pair-plus", "ante"]
    assert found.without_dear_bets is None
    assert "only beside Ante or Pair Plus" in said(found)


def test_red_dog_is_compared_with_eight_decks():
    found = check(RedDog(decks=1))
    assert costs(found) == {"bet": Fraction(523, 16575)}
    assert found.best_common.house_edge == Fraction(30721, 1116765)


def test_a_rule_that_differs_is_given_for_both_tables():
    assert "6 here, and 8 at" in said(check(RedDog(decks=6)))


def test_a_game_with_no_common_tables_is_not_compared():
    found = check(TopCard())
    assert costs(found)["bet"] == odds(TopCard()).house_edge
    assert "common" not in said(found)


def test_the_evening_is_the_one_that_risk_gives():
    evening, exact = check(USUAL, BOTH, 60, 100).evening, risk(USUAL, BOTH, bankroll=60, rounds=100)
    assert (evening.ruin, evening.ahead) == pytest.approx((exact.ruin, exact.ahead), abs=1e-10)
    assert evening[2:5] == tuple(exact.percentiles[share] for share in (5, 50, 95))


def test_too_few_chips_are_said_to_be_too_few():
    assert "one round needs 25" in said(check(USUAL, BOTH, bankroll=24))


@pytest.mark.parametrize("game_class", [RedDog, ThreeCardPoker])
def test_common_tables_are_spelled_as_the_rules_are_and_favour_the_house(game_class):
    for rule, tables in game_class.common_tables.items():
        for table in tables:
            game = game_class(**{rule: table})
            assert str(game.rules[rule]) == table
            assert odds(game).notes == []
