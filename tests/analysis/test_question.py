"""Every calculation takes its question whole: its amounts, its seats and its strategy."""

from fractions import Fraction

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, odds, risk, wording
from cardpit.analysis.exposure import exposure

DEALERS_PAIR = {"x": {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 2.75}}}


def test_a_cap_is_for_the_amounts_bet():
    game = ThreeCardPoker(max_payout=100)
    assert odds(game, {"pair-plus": 100}).house_edge == Fraction(539, 1105)
    assert odds(game, {"pair-plus": 1}).house_edge == Fraction(128, 5525)
    both = odds(game, {"ante": 100, "pair-plus": 100})
    assert both.wagers["pair-plus"].house_edge == Fraction(539, 1105)
    assert both.house_edge == odds(game, 100).house_edge
    assert both.together.mean < sum(100 * table.mean for table in both.wagers.values())
    visit = risk(game, {"pair-plus": 100}, bankroll=100, rounds=1)
    assert visit.mean == pytest.approx(100 - 100 * 539 / 1105)
    assert exposure(odds(game).question).one_seat == 100


def test_the_most_won_keeps_to_each_spots_limits():
    game = ThreeCardPoker.load("progressive").with_rules(limits="pair-plus=1..100")
    assert exposure(odds(game).question).one_seat == 7 * 500 + 40 * 100 + 999


def test_a_bet_that_a_fold_loses_is_priced_beside_each_strategy():
    found = odds(ThreeCardPoker(side_bets=DEALERS_PAIR))
    table = found.as_json()["wagers"]["x"]
    own = table["strategy"]
    assert "Q-6-4" in found.sentence
    assert own["sentence"] == "Always play."
    assert Fraction(own["main_house_edge"]) == Fraction(1947749, 25448150)
    edges = [table["house_edge"], own["house_edge_without_it"]]
    assert [f"{float(Fraction(edge)):.2%}" for edge in edges] == ["3.96%", "35.16%"]
    assert "3.37" in wording.answer(found).headline
    said = " ".join(wording.answer(found).short().said("finding"))
    assert all(each in said for each in ("3.9593%", "Always play", "7.6538%", "35.1591%"))


def test_once_it_is_bet_the_answer_has_one_strategy():
    found = odds(ThreeCardPoker(side_bets=DEALERS_PAIR), {"ante": 1, "x": 1})
    assert (found.sentence, found.house_edge) == ("Always play.", Fraction(1947749, 25448150))
    assert not any("strategy" in table for table in found.as_json()["wagers"].values())


@pytest.mark.parametrize(("players", "envy"), [(1, "0.79"), (5, "3.17")])
def test_a_visit_says_how_much_envy_it_leaves_out(cardpit, players, envy):
    """Each other seat pays 175 in 22,100 rounds."""
    bets = ("--rules", "progressive", "--bet", 10, "--bet", "progressive=1", "--players", players)
    found = cardpit("risk", "3cp", *bets, "--bankroll", 100, "--rounds", 5, "--json").json
    (said,) = [each for each in found["assumed"] if "left out" in each]
    assert (envy in said, found["players"]) == (True, players)


def test_an_assumption_is_refused_where_it_would_be_ignored():
    with pytest.raises(CardpitError) as refusal:
        risk(RedDog(), bankroll=10, rounds=1, seen="A K")
    assert refusal.value.field == "seen"
    with pytest.raises(TypeError, match="plyers"):
        odds(RedDog(), plyers=2)
