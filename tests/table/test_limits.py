"""A table's limits: on each spot, on a round's payment, and on the limits themselves."""

import pytest

from cardpit import IllegalError, RedDog, ThreeCardPoker
from cardpit.table import moves
from tests.table.playing import DEALERS, ROYAL, dealing


def test_a_spot_has_its_own_limits_and_a_cap_says_what_it_cut(company):
    north = company.alone(ThreeCardPoker(limits="pair-plus=5..100", max_payout=1000))
    assert [(s.min_bet, s.max_bet) for s in north.view.felt.spots] == [(1, 500), (5, 100)]
    with pytest.raises(IllegalError, match="its limits are 5 to 100"):
        north.bet(pp=101)
    with dealing(ROYAL, DEALERS):
        north.bet(pp=100)
    assert [(line.title, line.net) for line in north.view.last.seats[0].lines] == [
        ("Pair Plus", 4000),
        ("Cap", -3000),
    ]
    assert north.balance == 2000


@pytest.mark.parametrize("rules", [{"min_bet": 600, "max_bet": 900}, {"limits": "ante=600..900"}])
def test_limits_that_no_full_stack_can_meet_are_refused_when_set(company, rules):
    for opening in (company.alone, company.together):
        with pytest.raises(IllegalError, match=r"1,200 .* 1,000"):
            opening(ThreeCardPoker(**rules))
    for north in (company.alone(ThreeCardPoker()), *company.together(ThreeCardPoker(), 1)):
        with pytest.raises(IllegalError, match=r"1,200 .* 1,000"):
            north.move(moves.Configure(rules=rules))
    assert company.alone(RedDog(min_bet=600, max_bet=900)).view.least_round == 600


def test_a_player_may_set_limits_that_their_winnings_meet_but_not_at_a_games_night(company):
    north = company.alone(ThreeCardPoker())
    with dealing(ROYAL, DEALERS):
        north.bet(pp=100)
    north.move(moves.Configure(rules={"min_bet": 600, "max_bet": 900}))
    assert north.view.least_round == 1200
    (north,) = company.together(ThreeCardPoker(), 1, night=moves.NightPlan(stack=100))
    north.move(moves.Configure(rules={"min_bet": 50}))
    with pytest.raises(IllegalError, match=r"102 .* 100"):
        north.move(moves.Configure(rules={"min_bet": 51}))
