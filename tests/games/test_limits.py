"""Limits on one spot, and the cap on what a round pays."""

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, advise
from tests.games.dealing import nets


def test_a_cap_cuts_the_winning_lines_before_the_losses_are_counted():
    game = ThreeCardPoker.load("progressive").with_rules(max_payout=100)
    paid = game.settle(
        {"progressive": 1, "ante": 10, "pair-plus": 10}, "7c 7d 7h", "9c 9d 9h", "play"
    )
    assert nets(paid) == [
        *[("ante", -10), ("play", -10), ("ante-bonus", 40), ("pair-plus", 300)],
        *[("progressive", 89), ("cap", -240)],
    ]
    assert paid.net == 169


def test_a_cap_can_make_a_raise_pointless():
    assert advise(RedDog(max_payout=10), "2 A", 10).best == "call"


@pytest.mark.parametrize(
    "limits", ["pair-plus=1..100", {"Pair Plus": "1 to 100"}, {"pp": [1, 100]}]
)
def test_one_spot_has_limits_of_its_own(limits):
    game = ThreeCardPoker(min_bet=5, limits=limits)
    game.deal({"ante": 500, "pair-plus": 1}, seed=0)
    with pytest.raises(CardpitError, match="its limits are 1 to 100"):
        game.deal({"pair-plus": 101}, seed=0)


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ("play=1..5", "no wager 'play'"),
        ("ante=5..1", "backwards"),
        ("progressive=1..5", "exactly 1"),
    ],
)
def test_bad_limits(limits, cause):
    with pytest.raises(CardpitError, match=cause):
        ThreeCardPoker.load("progressive").with_rules(limits=limits)
