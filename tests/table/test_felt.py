"""What the felt prints."""

import re

import pytest

from cardpit import Chips, RedDog, ThreeCardPoker
from cardpit.table.felt import felt, rule_changes
from tests.table.playing import DEALERS, NOTHING_MUCH, PROGRESSIVE, ROYAL, dealing


def test_a_pair_is_a_push_that_three_of_a_kind_improves():
    pair, consecutive, *spreads = felt(RedDog(trips_pays=12)).track
    assert (pair.pays, pair.improves_to) == (None, ("three of a kind", "12 to 1"))
    assert (consecutive.pays, consecutive.improves_to) == (None, None)
    assert [(stop.pays, stop.improves_to) for stop in spreads] == [
        (f"{odds} to 1", None) for odds in (5, 4, 2, *[1] * 8)
    ]


def test_the_felt_says_side_bets_in_words():
    printed = felt(PROGRESSIVE)
    assert printed.pay_tables[-1].rows[0] == ("Mini royal in spades", "100% of meter")
    assert printed.pay_tables[-1].rows[-1] == ("Envy: mini royal", "25 chips")
    said = [*printed.house_rules, *map(str, rule_changes(ThreeCardPoker(), PROGRESSIVE))]
    assert all("Progressive (mini royal in spades pays 100% of meter" in each for each in said)


def test_a_pay_table_says_what_its_words_mean():
    *_, progressive = felt(PROGRESSIVE).pay_tables
    *_, million = felt(ThreeCardPoker.load("million-dollar")).pay_tables
    pair_plus, _ = felt(ThreeCardPoker.load("mini-royal")).pay_tables
    for table, facts in [
        (progressive, ("A-K-Q", "in place of the stake", "for 1", "another player")),
        (million, ("best five", "9-10-J-Q-K-A", "in place of the stake")),
        (pair_plus, ("A-K-Q",)),
    ]:
        assert all(map(str.__contains__, table.notes, facts))
        assert len(table.notes) == len(facts)


def test_envy_is_printed_only_for_company(company):
    north, _ = company.together(PROGRESSIVE)
    south = company.alone(PROGRESSIVE, "South")
    for person, shown in [(north, True), (south, False)]:
        printed = person.view.felt.model_dump_json(include={"pay_tables", "how_to_play"})
        assert ("envy" in printed.lower()) == shown


def test_a_jackpot_row_is_worth_what_it_then_pays(company):
    north = company.alone(PROGRESSIVE)
    with dealing(ROYAL, DEALERS):
        north.bet(10, progressive=1)
    worth = {"progressive": {"Mini royal in spades": Chips("1000.23")}}
    assert north.view.jackpots == worth
    north.choose("play")
    (own,) = north.view.last.seats
    assert (north.view.last.jackpots, own.lines[-1].net) == (worth, Chips("999.23"))
    assert "mini royal" in own.description


def test_a_detail_gives_away_no_folded_hand(company):
    north, east = company.together(ThreeCardPoker.load("six-card-bonus"))
    with dealing(NOTHING_MUCH, "Js Jd 5c", DEALERS):
        for person in (north, east):
            person.bet(10, **{"six-card-bonus": 5})
    for person in (north, east):
        person.choose("fold")
    assert "9♦" in north.view.last.seats[0].lines[-1].detail
    hidden, own = east.view.last.seats
    assert (hidden.cards, hidden.counted, hidden.lines[-1].detail) == ([], [], "")
    assert sorted(own.counted) == ["5c", "8c", "Jd", "Jh", "Js"]


@pytest.mark.parametrize(("third", "caption"), [("2d", "three twos"), ("9d", "pair of twos")])
def test_a_shared_hand_is_captioned_as_it_ended(company, stack, third, caption):
    stack(f"2c 2h {third}")
    north = company.alone(RedDog())
    north.bet(10)
    assert north.view.last.seats[0].description == caption


@pytest.mark.parametrize(
    ("rule", "value", "was", "now"),
    [
        ("unqualified", "must-beat", "Ante wins", "better hand"),
        ("ties", "dealer", "a push", "the dealer wins"),
        ("face_up", 1, "none", "one"),
        ("qualifier", "none", "queen high", "any hand"),
        ("ante_required", True, "no", "yes"),
        ("limits", "pair-plus=2..1000", "none", "Pair Plus 2 to 1,000"),
        ("max_payout", 25000, "none", "25,000"),
        ("raise_size", "up-to-bet", "same as the bet", "any amount"),
        ("penetration", "0.75", "every round", "75%"),
        ("trips_pays", 0, "11 to 1", "push"),
    ],
)
def test_news_says_a_rule_in_words(rule, value, was, now):
    game_class = RedDog if rule in RedDog.model_fields.keys() - {"limits"} else ThreeCardPoker
    after = game_class(**{rule: value})
    (change,) = rule_changes(game_class(), after)
    assert (was in change.before, now in change.after) == (True, True)
    assert change.after in felt(after).house_rules[0]
    assert not re.search(r"[a-z]-[a-z]|=|_", str(change))


def test_the_lobbys_tables_know_their_names():
    presets = ("progressive", "face-up", "million-dollar", "prime")
    named = [felt(ThreeCardPoker.load(name)).featured for name in presets]
    assert named == ["Progressive", "Face Up", "Million Dollar", None]
