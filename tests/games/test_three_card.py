import pickle
import re
from unittest.mock import ANY

import pytest

from cardpit import CardpitError, Chips, IllegalError, MalformedError, ThreeCardPoker
from cardpit.games.registry import make_game
from tests.games.dealing import deal

SIDE_BETS = ThreeCardPoker(six_card_bonus="1000-200-50-25-20-10-5", prime="4-3")


def nets(settlement):
    return {line.wager: line.net for line in settlement.lines}


def test_a_settlement_is_itemised_in_a_dealers_words():
    paid = ThreeCardPoker().settle({"Pair Plus": 5, "ante": 10}, "4s 5h 6d", "Js 9h 2d", "play")
    assert [line[:3] for line in paid.lines] == [
        *[("ante", 10, 10), ("play", 10, 0)],
        *[("ante-bonus", 0, 10), ("pair-plus", 5, 30)],
    ]
    facts = ["not qualify.*Ante wins", "Play is returned", "Straight.*1 to 1", "Straight.*6 to 1"]
    assert all(map(re.search, facts, (line.reason for line in paid.lines)))
    assert (paid.staked, paid.net) == (25, 50)


@pytest.mark.parametrize(
    ("rules", "hand", "dealer", "net"),
    [
        ({"ties": "player"}, "Kh 9d 5c", "Ks 9h 5d", 20),
        ({"ties": "dealer"}, "Kh 9d 5c", "Ks 9h 5d", -20),
        ({"ties": "dealer"}, "Jh 9d 5c", "Js 9h 5d", 10),
        ({"qualifier": "K"}, "5h 3d 2c", "Qs Jh 9d", 10),
        ({"qualifier": "king"}, "5h 3d 2c", "Ks 3h 2d", -20),
        ({"qualifier": "A"}, "5h 3d 2c", "2s 2h 3c", -20),
        ({"qualifier": "none"}, "5h 3d 2c", "6s 3h 2d", -20),
        ({"qualifier": None}, "7h 3d 2c", "5s 3h 2d", 20),
        ({"ante_bonus": "none"}, "Jh Qh Kh", "Qs 3h 2d", 20),
        ({"ante_bonus": "4-3-1"}, "Ah Qh Kh", "Qs 3h 2d", 60),
    ],
)
def test_house_rules_of_the_showdown(rules, hand, dealer, net):
    assert ThreeCardPoker(**rules).settle(10, hand, dealer, "play").net == net


def test_the_dealers_first_card_is_face_up_and_the_others_are_not():
    round = ThreeCardPoker.load("face-up").deal(1, cards="2c Kd 5d 8s 9h 3c")
    assert [str(view.dealer) for view in (round.view(), round.view(0))] == ["(Kd,)"] * 2
    assert len(round.choose("fold").dealer) == 3


@pytest.mark.parametrize(("hand", "net"), [("Jc 9d 3h", 10), ("Jc 8d 2h", 0), ("9c 8d 2h", 0)])
def test_a_dealer_who_does_not_qualify_must_be_beaten(hand, net):
    assert ThreeCardPoker.load("face-up").settle(10, hand, "Js 8h 2d", "play").net == net


def test_rows_of_the_built_in_tables_can_lose_or_push_and_the_bonus_has_a_mini_royal():
    game = ThreeCardPoker(pair_plus="40-30-6-push-loses", ante_bonus="50-5-4-1")
    assert [game.settle({"pp": 1}, hand).net for hand in ("2h 7h 9h", "2h 2c 9h")] == [0, -1]
    assert nets(game.settle(1, "As Ks Qs", "2c 5d 9h", "play"))["ante-bonus"] == 50
    assert make_game(game.name, game.rules) == game
    with pytest.raises(CardpitError, match="could mean 40-30-6-4-1"):
        ThreeCardPoker(pair_plus="40-30-6-4-1-loses")


def test_a_fold_forfeits_pair_plus():
    paid = ThreeCardPoker().settle({"ante": 10, "pair-plus": 5}, "4s 5h 6d", choice="fold")
    assert nets(paid) == {"ante": -10, "pair-plus": -5}


def test_a_fold_may_keep_pair_plus_but_never_the_ante_bonus():
    game = ThreeCardPoker(fold_forfeits_pair_plus=False)
    paid = game.settle({"ante": 10, "pair-plus": 5}, "4s 5h 6d", choice="fold")
    assert nets(paid) == {"ante": -10, "pair-plus": 30}


def test_the_mini_royal_pays_only_where_the_table_names_it():
    game, bet = ThreeCardPoker(pair_plus="50-40-30-6-3-1"), {"pair-plus": 1}
    hands = ["Ad Kd Qd", "Kd Qd Jd", "Ad 2d 3d", "Ad Kd Qs"]
    assert [game.settle(bet, hand).net for hand in hands] == [50, 40, 40, 6]
    assert ThreeCardPoker().settle(bet, "Ad Kd Qd").net == 40


@pytest.mark.parametrize(
    ("hand", "dealer", "six", "prime"),
    [
        ("Ah Kh 2d", "Qh Jh Th", 1000, 4),
        ("9c 5s 2c", "9d 9h 2d", 25, 3),
        ("9c 5d 2c", "Ks 8s 3s", -1, -1),
        ("Ac 2s 3s", "4c 5s Kc", 10, 4),
    ],
)
def test_side_bets_stay_in_action_after_a_fold(hand, dealer, six, prime):
    paid = SIDE_BETS.settle({"ante": 1, "six-card-bonus": 1, "prime": 1}, hand, dealer, "fold")
    assert nets(paid) == {"ante": -1, "six-card-bonus": six, "prime": prime}


def test_the_dealers_cards_are_needed_only_where_they_matter():
    bets = {"pair-plus": 1, "prime": 1}
    assert SIDE_BETS.settle(bets, "9c 9d 2c").net == 0
    with pytest.raises(IllegalError, match="depends on what the dealer shows"):
        SIDE_BETS.settle(bets, "9c 9s 2c")


@pytest.mark.parametrize(
    ("game", "bets", "cause"),
    [
        (SIDE_BETS, {"prime": 1}, "Prime needs a bet on Ante or Pair Plus"),
        (ThreeCardPoker(), {"ante": 1, "prime": 1}, "not offered .* house rule prime"),
        (ThreeCardPoker(ante_required=True), {"pair-plus": 1}, "needs a bet on Ante"),
        (ThreeCardPoker(table_pot=5), {"ante": 1, "pot": 4}, "exactly 5"),
        (ThreeCardPoker(table_pot=5), {"pot": 5}, "needs a bet on"),
        (ThreeCardPoker(), {"ante": 0}, "more than zero"),
        (ThreeCardPoker(), {"ante": "0.99"}, "below the minimum"),
        (ThreeCardPoker(), {"ante": 1, "pair-plus": 501}, "above the maximum"),
        (ThreeCardPoker(), {"pair-plus": 1, "Pair_Plus": 1}, "twice"),
        (ThreeCardPoker(), {}, "no bet"),
    ],
)
def test_illegal_bets(game, bets, cause):
    with pytest.raises(IllegalError, match=cause):
        game.deal(bets, seed=0)


def test_cards_go_round_the_table_and_to_the_dealer_last():
    round = ThreeCardPoker().deal(1, 1, cards="2c 3c 4c 5d 6d 7d 8h 9h Th As")
    assert (str(round.hand(0)), str(round.hand(1))) == ("(2c, 5d, 8h)", "(3c, 6d, 9h)")
    assert round.dealer == ()
    assert str(round.choose("fold", 1).choose("fold", 0).dealer) == "(4c, 7d, Th)"


def test_the_best_hand_in_the_pot_takes_it_even_if_it_folds():
    entered, outside = {"ante": 1, "pot": 5}, {"ante": 1}
    hands = ["Kh 9d 2c", "Ah 9c 2d", "As Ac Ad", "3h 4h 9s", "Qs 7h 3d"]
    round = deal(ThreeCardPoker(table_pot=5), [entered, entered, outside, outside], *hands)
    for seat, choice in enumerate(["play", "fold", "play", "fold"]):
        round = round.choose(choice, seat)
    assert [nets(paid).get("pot") for paid in round.settlements()] == [-5, 5, None, None]
    assert round.settlement(1).lines[0].wager == "pot"
    assert [bool(hand) for hand in round.view().hands] == [True, True, True, False]
    assert round.places() == {0: 3, 1: 2, 2: 1}


def test_a_split_pot_gives_odd_hundredths_to_the_earliest_seats():
    bets = [{"pair-plus": 1, "pot": "0.01"}] * 5
    hands = ["8h 4d 2c", "Kh 9d 5c", "Ks 9h 5d", "7h 4c 2d", "Kd 9c 5h", "Qs 7d 3d"]
    round = deal(ThreeCardPoker(table_pot="0.01"), bets, *hands)
    assert [nets(paid)["pot"].hundredths for paid in round.settlements()] == [-1, 1, 1, -1, 0]
    assert round.places() == {0: 4, 1: 1, 2: 1, 3: 5, 4: 1}


def test_a_lone_entrant_gets_the_stake_back():
    paid = ThreeCardPoker(table_pot=5).settle({"ante": 1, "pot": 5}, "9 5 2", choice="fold")
    assert nets(paid) == {"pot": 0, "ante": -1}


def test_the_house_never_folds_a_pair_or_better():
    game = ThreeCardPoker()
    hands = [game.read_deal(text).groups[0] for text in ("A K J", "2 2 3", "2h 5h 9h", "Ah Kh Qh")]
    choices = [game.timeout_choice(game.kind(hand)).name for hand in hands]
    assert choices == ["fold", "play", "play", "play"]


def test_zero_is_a_seed():
    game = ThreeCardPoker()
    assert game.deal(1, seed=0).cards == game.deal(1, seed=0).cards != game.deal(1, seed=1).cards
    with pytest.raises(MalformedError, match="either cards or a seed"):
        game.deal(1)


@pytest.mark.parametrize(
    ("seats", "cards", "cause"),
    [
        (1, "2c 3c 4c", "needs 6 cards"),
        (1, "2c 2c 4c 5c 6c 7c", "2 times"),
        (8, "", "1 to 7 seats"),
    ],
)
def test_impossible_deals(seats, cards, cause):
    with pytest.raises(IllegalError, match=cause):
        ThreeCardPoker().deal(*[1] * seats, cards=cards)


def test_a_game_is_a_value():
    game = ThreeCardPoker(pair_plus="1-3-6-30-40", table_pot="2,50")
    game.deal(1, seed=0)
    assert repr(game) == "ThreeCardPoker(pair_plus='40-30-6-3-1', table_pot='2.50')"
    assert {pickle.loads(pickle.dumps(game)), ThreeCardPoker(**game.rules)} == {game}
    assert game.with_rules(table_pot=3).table_pot == Chips(3)


def test_settlements_are_values_that_are_equal_if_their_lines_are():
    def paid(choice):
        return ThreeCardPoker().deal(10, seed=0).choose(choice).settlement()

    assert len({paid("play"), paid("play"), paid("fold")}) == 2
    assert paid("play") != paid("play").lines
    assert paid("play") == ANY
    assert isinstance(paid("play").payments, tuple)
