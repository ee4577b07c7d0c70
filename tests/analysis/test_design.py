from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, odds
from cardpit.analysis.design import design
from tests.analysis import plain, plain_extras


def figures(table):
    return tuple(map(int, table.pays.split("-")))


def rank(pays, start):
    """Round figures first, then the fewest changes, then the smallest."""
    changes = [abs(a - b) for a, b in zip(pays, start, strict=True)]
    return any(n > 12 and n % 5 for n in pays), sum(map(bool, changes)), sum(changes)


def test_the_search_finds_every_table_that_trying_them_all_does():
    def edge(pays):
        won = sum(n * odds for n, odds in zip((48, 52, 720, 1096, 3744), pays, strict=True))
        return Fraction(16_440 - won, 22_100)

    every = [(40, *rest) for rest in combinations_with_replacement(range(40, 0, -1), 4)]
    expected = {pays for pays in every if pays[-1] < 4 and 0.03 <= edge(pays) <= 0.035}
    pins = {"Straight Flush": "40 to 1"}
    found = design(ThreeCardPoker(), "pair-plus", edge="3..3.5", pins=pins, limit=1000)
    assert {figures(table) for table in found.tables} == expected
    assert all(table.house_edge == edge(figures(table)) for table in found.tables)
    ranks = [rank(figures(table), (40, 30, 6, 4, 1)) for table in found.tables]
    assert ranks == sorted(ranks)
    assert not found.gave_up


def test_strategy_is_solved_again_for_each_table():
    shoe = dict.fromkeys(range(2, 15), 32)
    edges = {
        (a, b, 1): -plain.mean(plain.red_dog_chances([a, b, 1], 11, shoe))
        for a, b in combinations_with_replacement(range(16, 0, -1), 2)
    }
    found = design(RedDog(spread_pays="5-4-1"), edge=(-2, 2), pins={"spread 3 to 11": 1}, limit=99)
    expected = {pays: edge for pays, edge in edges.items() if abs(edge) <= Fraction(2, 100)}
    assert {figures(table): table.house_edge for table in found.tables} == expected
    assert len({table.strategy for table in found.tables}) == 3


@pytest.mark.parametrize(
    ("game", "wager", "edge", "rule", "first"),
    [
        (ThreeCardPoker(), "pair-plus", "7..7.5", "pair_plus", "40-30-6-3-1"),
        (ThreeCardPoker(), "pair-plus", "3..4", "pair_plus", "40-25-6-4-1"),
        (ThreeCardPoker(), "pp", "2% .. 3%", "pair_plus", "40-30-6-4-1"),
        (ThreeCardPoker(), "ante", "3.8..3.83", "ante_bonus", "4-3-1"),
        (ThreeCardPoker(), "ante-bonus", "6.6..6.7", "ante_bonus", "5-4-0"),
        (ThreeCardPoker(), "prime", "5..6", "prime", "3-3"),
        (RedDog(), "trips_pays", "1.5..2", "trips_pays", "13"),
    ],
)
def test_the_closest_table(game, wager, edge, rule, first):
    found = design(game, wager, edge=edge, limit=1)
    assert (found.rule, [table.pays for table in found.tables]) == (rule, [first])


def test_an_edge_that_no_table_has():
    found = design(ThreeCardPoker(), "pair-plus", edge="90..99")
    assert (found.tables, found.gave_up) == ((), False)


def test_a_search_that_meets_its_limit_says_so(monkeypatch):
    monkeypatch.setattr("cardpit.analysis.nearest_tables.MOST_BOXES", 100)
    assert design(ThreeCardPoker(), "pair-plus", edge="5..5").gave_up


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"edge": "3"}, "edge"),
        ({"edge": "3..2"}, "edge"),
        ({"edge": "1...2"}, "edge"),
        ({"edge": 3}, "edge"),
        ({"wager": "pot"}, "wager"),
        ({"limit": 0}, "limit"),
        ({"pins": {"flsh": 4}}, "pins"),
        ({"pins": {"flush": "3:2"}}, "pins"),
        ({"pins": {"flush": 4, "straight": 3}}, "pins"),
        ({"pins": {"trips": 30, "three of a kind": 25}}, "pins"),
    ],
)
def test_refusals(change, field):
    with pytest.raises(CardpitError) as refusal:
        design(ThreeCardPoker(), **{"wager": "pair-plus", "edge": "2..3", **change})
    assert refusal.value.field == field


def test_a_side_bet_is_designed_in_the_order_of_its_odds():
    game = ThreeCardPoker(side_bets={"hearts": plain_extras.HEARTS})
    found = design(game, "hearts", edge="2..3", limit=5)
    assert len(found.tables) == 5
    for table in found.tables:
        again = game.with_rules(**{found.rule: table.pays})
        assert 0.02 <= odds(again).wagers["hearts"].house_edge == table.house_edge <= 0.03
        assert [*again.pay_tables()[-1].rows] == [*plain_extras.HEARTS["pays"]]


@pytest.mark.slow
@pytest.mark.parametrize("bet", [5, 25])
def test_under_a_cap_the_search_finds_every_table_for_the_amount_bet(bet):
    def edge(pays):
        ways = zip((48, 52, 720, 1096, 3744), pays, strict=True)
        return Fraction(16_440 - sum(n * min(odds, Fraction(100, bet)) for n, odds in ways), 22_100)

    every = [(40, 30, *rest) for rest in combinations_with_replacement(range(30, 0, -1), 3)]
    pins, game = {"straight flush": 40, "trips": 30}, ThreeCardPoker(max_payout=100)
    found = design(game, "pp", edge="2..6", pins=pins, limit=1000, bets={"pair-plus": bet})
    expected = {pays: edge(pays) for pays in every if 0.02 <= edge(pays) <= 0.06}
    assert expected
    assert {figures(table): table.house_edge for table in found.tables} == expected


@pytest.mark.parametrize(
    ("game", "wager", "assumed"),
    [
        (ThreeCardPoker.load("progressive").at_meter(8000), "progressive", {"players": 5}),
        (ThreeCardPoker(), "ante", {"strategy": "always"}),
        (ThreeCardPoker(), "ante", {"sees": 1, "tells": "QKA", "how_often": "10%"}),
        (RedDog(decks=1), "bet", {"seen": "8 8 8 8"}),
    ],
)
def test_each_table_has_its_edge_under_the_question_that_was_asked(game, wager, assumed):
    found = design(game, wager, edge="3..5", limit=2, **assumed)
    assert len(found.tables) == 2
    for table in found.tables:
        again = game.with_rules(**{found.rule: table.pays}).at_meter(game.meters)
        assert 0.03 <= odds(again, **assumed).wagers[wager].house_edge == table.house_edge <= 0.05


@pytest.mark.parametrize("wager", ["prime", "six-card-bonus"])
def test_a_bet_that_is_not_offered_is_designed_from_its_usual_table(cardpit, wager):
    command = ("design", "three-card", "--wager", wager, "--edge", "2..8", "--limit", 2)
    pays = [table["pays"] for table in cardpit(*command, "--json").json["tables"]]
    assert len(pays) == 2
    assert all(each in cardpit(*command).out for each in pays)
