from fractions import Fraction
from itertools import product

import pytest

from cardpit import Chips, IllegalError, MalformedError, RedDog
from cardpit.core.cards import card_of


def plainly(first, second, third, raised):
    """The standard rules, stated again without the product's code."""
    if abs(first - second) == 1:
        return 0
    if first == second:
        return 11 if third == first else 0
    between = range(min(first, second) + 1, max(first, second))
    stake = 2 if raised else 1
    if third not in between:
        return -stake
    return stake * {1: 5, 2: 4, 3: 2}.get(len(between), 1)


@pytest.mark.parametrize("choice", ["raise", "call"])
def test_every_three_values(choice):
    game, triples = RedDog(), list(product(range(2, 15), repeat=3))
    assert len(triples) == 2197
    for values in triples:
        round = game.deal(1, cards=[card_of(value, 0) for value in values])
        assert bool(round.choices()) == (abs(values[0] - values[1]) > 1)
        assert len(round.cards) == (2 if abs(values[0] - values[1]) == 1 else 3)
        if round.choices():
            round = round.choose(choice)
        assert round.settlement().net == plainly(*values, choice == "raise"), values


def test_the_last_figure_covers_wider_spreads():
    game = RedDog(spread_pays="6-3:2", trips_pays="12.5")
    assert [game.settle(2, hand, "3", "call").net for hand in ("2 4", "2 5", "2 A")] == [12, 3, 3]
    assert game.settle(2, "9 9", "9").net == 25


def test_each_payment_is_rounded_down():
    paid = RedDog(spread_pays="3:2").settle("0.05", "5 10", "7", "raise")
    assert [line.net for line in paid.lines] == [Chips("0.07"), Chips("0.07")]


def test_a_partial_raise():
    game = RedDog(raise_size="up-to-bet")
    assert game.settle(10, "5 7", "6", "raise=2.50").net == Chips("62.50")
    assert game.settle(10, "5 7", "9", "r 5").net == -15
    assert game.settle(10, "5 7", "9", "raise").net == -20


@pytest.mark.parametrize(
    ("rules", "choice", "cause"),
    [
        ({}, "raise=5", "exactly 10"),
        ({}, "call=5", "takes no amount"),
        ({}, "play", "Choose raise or call"),
        ({"raise_size": "up-to-bet"}, "raise=10.01", "at most 10"),
        ({"raise_size": "up-to-bet"}, "raise=0", "more than zero"),
    ],
)
def test_choices_that_are_not_open(rules, choice, cause):
    with pytest.raises(IllegalError, match=cause):
        RedDog(**rules).settle(10, "5 10", "7", choice)


@pytest.mark.parametrize("hand", ["9 9", "7 8"])
def test_no_raise_on_a_pair_or_consecutive_cards(hand):
    with pytest.raises(IllegalError, match="No choice is open"):
        RedDog().settle(10, hand, "9", "raise")


def test_the_third_card_is_needed_only_where_it_matters():
    assert RedDog().settle(10, "7 8").net == 0
    with pytest.raises(IllegalError, match="depends on what the dealer shows"):
        RedDog().settle(10, "9 9")


def test_the_cut_card_leaves_enough_for_a_round():
    cuts = [RedDog(decks=1, penetration=share).layout.cut for share in (0, "75%", 0.5, 1)]
    assert cuts == [0, 39, 26, 50]
    assert RedDog(**RedDog(penetration="2/3").rules).penetration == Fraction(2, 3)


@pytest.mark.parametrize(
    "rules",
    [
        {"decks": 0},
        {"decks": 101},
        {"decks": "2.5"},
        {"decks": True},
        {"penetration": 75},
        {"penetration": "-1%"},
        {"spread_pays": "1-" * 11 + "1"},
        {"spread_pays": ""},
        {"raise_size": "triple"},
        {"min_bet": 0},
        {"min_bet": 501},
    ],
)
def test_bad_house_rules_name_the_rule(rules):
    with pytest.raises(MalformedError, match=next(iter(rules))) as refusal:
        RedDog(**rules)
    assert refusal.value.field in rules
