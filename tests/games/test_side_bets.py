"""Side bets, built in and a user's own: reading them, and what they do in one round."""

import json
import pickle

import pytest

from cardpit import CardpitError, Chips, RedDog, ThreeCardPoker, advise, odds
from cardpit.games.pay_rule import find_pay_rule, pay_rows
from cardpit.games.registry import make_game
from cardpit.games.rules_file import load_rules, write_rules
from tests.games.dealing import deal, nets

PROGRESSIVE = ThreeCardPoker.load("progressive")


BOTH = {"ante": 1, "progressive": 1}


def test_a_meter_grows_at_the_deal_and_pays_in_dealing_order():
    game = PROGRESSIVE.with_rules(**{"side_bets.progressive.pays.mini royal": "10% of meter"})
    game = game.at_meter("5000.01")
    assert game.deal(BOTH, 1, BOTH, seed=0).meters == {"progressive": Chips("5000.47")}
    hands = ("Ah Kh Qh", "2c 5d 9h", "As Ks Qs", "4c 6d 9c", "2d 3d 8s")
    round = deal(game, [BOTH, 1, BOTH, BOTH], *hands, choice="play")
    first, plain, jackpot, other = (nets(paid)[2:] for paid in round.settlements())
    bonus = ("ante-bonus", 5)
    assert first == [bonus, ("progressive", Chips("499.07")), ("envy", 100)]
    assert jackpot == [bonus, ("progressive", Chips("4499.63")), ("envy", 25)]
    assert (plain, other) == ([], [("progressive", -1), ("envy", 25), ("envy", 100)])
    assert round.meters == {"progressive": 1000}


def test_a_sum_comes_in_place_of_the_stake_and_leaves_the_meter():
    round = deal(PROGRESSIVE, [BOTH], "Ah Kh Qh", "2d 3d 8s", choice="play")
    assert nets(round.settlement())[-1] == ("progressive", 499)
    assert round.meters == {"progressive": Chips("1000.23")}


def test_a_folded_hand_is_shown_only_if_a_side_bet_pays_on_it():
    hands = ("7c 7d 7h", "2c 5d 9h", "Ad Kd 8s")
    view = deal(PROGRESSIVE, [BOTH, BOTH], *hands, choice="fold").view()
    assert [len(hand) for hand in view.hands] == [3, 0]
    game = ThreeCardPoker(side_bets={"x": {"cards": "dealer", "pays": {"ace high": 1}}})
    round = deal(game, [{"ante": 1, "x": 1}], *hands[1:], choice="fold")
    assert (round.view().hands, round.settlement().net) == (((),), 0)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Trips", "three of a kind"),
        ("Jacks or Better", "pair of jacks or better"),
        ("a pair of 10s or better", "pair of tens or better"),
        ("sixes+", "pair of sixes or better"),
        ("777", "7-7-7"),
        ("three 7s", "three sevens"),
        ("A K Q suited in Spades", "mini royal in spades"),
        ("KQJs", "K-Q-J suited"),
        ("royal flush of hearts", "mini royal in hearts"),
        ("K-high or better", "king high or better"),
        ("3-2-A offsuit", "A-2-3 offsuit"),
    ],
)
def test_rows_in_other_spellings(typed, name):
    game = ThreeCardPoker(side_bets={"x": {"pays": {typed: 1}}})
    assert [*game.pay_tables()[-1].rows] == [name]
    assert make_game(game.name, game.rules) == game


FILE = """
max_payout = 25k
limits.pair-plus = 1..100

[side_bets.lucky_7]
title = "Lucky ♥ 🎲 \\"7\\""
stake = $2
meter = { seed = 1000, share = "1/3" }

[side_bets.lucky_7.pays]
7-7-7 = 100% of meter
straight = 3:2
"flush in hearts" = "1,000 chips"
flush = 70 for 1
"""


def test_rules_survive_files_json_and_pickling_with_their_rows_in_order(tmp_path):
    (path := tmp_path / "rules.toml").write_text(FILE, "utf-8")
    game = ThreeCardPoker.load(path)
    rows = game.pay_tables()[-1].rows
    assert [(row, str(pays)) for row, pays in rows.items()] == [
        *[("7-7-7", "100% of meter"), ("straight", "3/2")],
        *[("flush in hearts", "1,000 chips"), ("flush", "69")],
    ]
    assert (game.limits_of("pair-plus"), game.max_payout) == ((1, 100), 25_000)
    path.write_text(write_rules(game), "utf-8")
    assert ThreeCardPoker.load(path) == game
    assert make_game(game.name, json.loads(json.dumps(game.rules, sort_keys=True))) == game
    moved = game.at_meter(2000)
    assert pickle.loads(pickle.dumps(moved)) == moved != game
    assert moved.with_rules(ties="dealer").meters == {"lucky-7": 2000}
    changed = load_rules(
        ThreeCardPoker, [path], {"limits.ante": "5..50", "side_bets.lucky-7": "none"}
    )
    assert (changed.rules["limits"], changed.side_bets) == ("ante=5..50, pair-plus=1..100", None)


@pytest.mark.parametrize(
    ("bet", "words"),
    [
        ({"pays": {"flsh": 1}}, "x: row 'flsh'.*Did you mean flush"),
        ({"pays": {"flush": 4, "flush in hearts": 8}}, "'flush in hearts' can never.*'flush'"),
        ({"pays": {"straight or better": 4, "trips": 8}}, "'trips' can never be paid"),
        ({"pays": {"7-7-7 in red": 4}}, "no deal fits it"),
        ({"cards": "beaten", "pays": {"mini royal": 4}}, "no deal fits it"),
        ({"cards": "six", "pays": {"royal flush": 4, "six-card royal": 8}}, "can never be paid"),
        ({"cards": "six", "pays": {"pair": 4}}, "row 'pair'"),
        ({"pays": {"pair": "500 chips"}}, "x: The row 'pair' pays a sum.*set stake"),
        ({"stake": 1, "pays": {"pair": "10% of meter"}}, "'pair' pays from a meter"),
        ({"stake": 1, "meter": "seed=1, share=1%", "pays": {"pair": 1}}, "No row pays from"),
        ({"envy": {"pair": 5}, "pays": {"pair": 1}}, "pays envy"),
        ({"pays": {"pair": "lots"}}, "row 'pair'.*not a number"),
        ({"pays": {"As Ks Qs": 1}}, "A-K-Q in spades"),
        ({"pay": {"pair": 1}}, "Did you mean pays"),
        ({}, "pays on nothing"),
        ({"cards": "five", "pays": {"pair": 1}}, "hand, dealer, six or beaten"),
        ({"title": "Pair+", "pays": {"pair": 1}}, "already taken"),
        ({"title": "a\x1b[2J", "pays": {"pair": 1}}, "can be printed"),
        ({"title": "a" * 61, "pays": {"pair": 1}}, "1 to 60"),
        ({"pays": {f"{n}": 1 for n in range(41)}}, "at most 40 rows"),
    ],
)
def test_a_bad_side_bet_is_refused_by_name(bet, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        ThreeCardPoker(side_bets={"x": bet})
    assert refusal.value.field == "side_bets"


@pytest.mark.parametrize("name", ["ante", "PP", "prime", "play", "cap", "envy", "ante_bonus"])
def test_a_name_that_is_taken(name):
    with pytest.raises(CardpitError, match="already taken"):
        ThreeCardPoker(side_bets={name: {"title": "Mine", "pays": {"pair": 1}}})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: RedDog(side_bets={"x": {"cards": "six", "pays": {"pair": 1}}}), "cards cannot"),
        (lambda: RedDog(side_bets={"x": {"pays": {"pair": 1, "trips": 9}}}), "never be paid"),
        (lambda: RedDog(side_bets={"x": {"pays": {"spread 12": 1}}}), "no such hand"),
        (lambda: RedDog(side_bets={"10": {"pays": {"pair": 1}}}), "cannot name a bet"),
        (lambda: RedDog(side_bets={f"x{n}": {} for n in range(13)}), "at most 12"),
        (lambda: RedDog().at_meter(5), "no progressive"),
        (lambda: PROGRESSIVE.settle({"progressive": 1}, "7c 7d 7h"), "needs a bet on Ante or"),
        (lambda: PROGRESSIVE.settle(BOTH, "A-K-Q suited", "2c 5d 9h", "play"), "on the suits"),
        (lambda: advise(PROGRESSIVE, "A-K-Q suited", BOTH), "on the suits"),
    ],
)
def test_other_refusals(make, words):
    with pytest.raises(CardpitError, match=words):
        make()


def test_suits_are_not_asked_for_where_they_change_nothing():
    assert PROGRESSIVE.settle(BOTH, "J-10-9 suited", "2-5-9", "play").net == 105
    assert PROGRESSIVE.settle(BOTH, "Q-6-4", choice="fold").net == -2


def test_bets_too_many_to_analyse_are_refused_at_once():
    pairs = {f"pair of {rank}s": 1 for rank in ("2", "3", "4", "5", "6", "7", "8", "9", "10")}
    bets = {cards: {"cards": cards, "pays": pairs} for cards in ("hand", "dealer", "beaten")}
    game = ThreeCardPoker.load("every-side-bet").with_rules(side_bets=bets)
    with pytest.raises(CardpitError, match="Leave out a side bet"):
        odds(game, dict.fromkeys(game.house_wagers, 1)).together  # noqa: B018


@pytest.mark.parametrize("wager", ["six-card-bonus", "prime"])
def test_a_built_in_side_bet_asks_for_suits_that_change_what_it_pays(wager):
    game, bets = ThreeCardPoker.load("every-side-bet"), {"pair-plus": 1, wager: 1}
    with pytest.raises(CardpitError, match="on the suits"):
        game.settle(bets, "A-K-Q suited", "9-5-2 suited")
    assert game.settle(bets, "Q-6-4", "9-5-2").net == -2


@pytest.mark.parametrize(("wager", "cards"), [("pair-plus", "hand"), ("six-card-bonus", "six")])
def test_a_built_in_side_bet_is_worth_what_its_rows_are_when_a_user_writes_them(wager, cards):
    game = ThreeCardPoker.load("six-card-bonus").with_rules(pair_plus="50-40-30-6-3-1")
    rows = {row: prize.spelled for row, prize in pay_rows(game, wager).items()}
    found = odds(game.with_rules(side_bets={"mine": {"cards": cards, "pays": rows}}))
    assert found.returns("mine").house_edge == found.returns(wager).house_edge


@pytest.mark.parametrize(
    ("game", "name", "figures", "rows"),
    [
        (ThreeCardPoker(), "prime", [5, 2], ["5", "2"]),
        (ThreeCardPoker(), "ante", [4, 3, 1], ["4", "3", "1"]),
        (RedDog(), "trips_pays", [12], ["5", "4", "2", "1", "12"]),
        (PROGRESSIVE, "progressive", [80, 70], ["100% of meter", "500 chips", "80", "70"]),
    ],
)
def test_any_wager_can_be_given_other_odds(game, name, figures, rows):
    rule = find_pay_rule(game, name)
    assert [pays.spelled for pays in pay_rows(rule.paying(figures), rule.wager).values()] == rows


def test_a_bets_terms_are_its_own_rules_and_the_order_of_its_rows():
    def terms(*rows, **others):
        bets = {"mine": {"pays": dict.fromkeys(rows, 1)}, **others}
        return ThreeCardPoker(side_bets=bets).terms_of("mine")

    assert terms("pair", "flush") == terms("pair", "flush", other={"pays": {"pair": 2}})
    assert terms("pair", "flush") != terms("flush", "pair")
