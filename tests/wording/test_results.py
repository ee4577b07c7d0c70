import json
import shlex
from fractions import Fraction

import pytest

from cardpit import RedDog, ThreeCardPoker, advise, design, odds, risk, simulate, simulate_visits
from cardpit.answers.figures import enough_decimals
from cardpit.wording.visits import how_visits_ended


@pytest.mark.parametrize("hand", ["5 9", "2 A"])
@pytest.mark.parametrize("rules", [{}, {"decks": 1}])
def test_advice_names_no_choice_where_each_has_the_same_chance(hand, rules):
    assert " of the time, so on average " in advise(RedDog(**rules), hand).reason


def test_advice_names_the_choice_that_the_chance_depends_on():
    assert "32.9% of the time if you play, so" in advise(ThreeCardPoker(), "Q64").reason
    hopeless = advise(ThreeCardPoker(), "Qs 6h 3d", dealer="As")
    assert "wins the Ante 0% of the time, so" in hopeless.reason


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("odds red-dog", lambda: odds(RedDog())),
        ("advise red-dog --hand '5 9'", lambda: advise(RedDog(), "5 9")),
        ("risk red-dog --bankroll 9 --rounds 5", lambda: risk(RedDog(), bankroll=9, rounds=5)),
        ("design red-dog --edge 2..3 --limit 1", lambda: design(RedDog(), edge="2..3", limit=1)),
    ],
)
def test_a_result_as_json_is_what_its_command_prints(cardpit, command, result):
    assert cardpit(*shlex.split(command), "--json").json == result().as_json()


def test_nested_estimates_are_objects_and_what_is_unknown_is_null():
    found = simulate(RedDog(), rounds=1, seed=0, workers=1).as_json()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    wager = found["wagers"]["bet"]
    assert list(wager["house_edge"]) == ["value", "standard_error", "low", "high"]
    assert wager["house_edge"]["standard_error"] is None
    assert list(wager["outcomes"][0]) == ["name", "pays", "rounds", "exact_chance"]


def test_visits_that_play_are_counted_and_those_that_cannot_are_explained():
    def ended(bankroll):
        found = simulate_visits(RedDog(), bankroll=bankroll, rounds=1, visits=1, seed=0, workers=1)
        return how_visits_ended(found)

    assert "1 visit, 0.00% went broke" in ended(100)
    assert "0.50 cannot cover" in ended("0.50")


@pytest.mark.parametrize(
    ("size", "last_digits", "places"),
    [(0, 1, 2), (Fraction(1, 100), 1, 2), (Fraction(1, 100), 2, 3), (Fraction(-1, 10**6), 10, 7)],
)
def test_enough_decimals(size, last_digits, places):
    assert enough_decimals(size, last_digits) == places
