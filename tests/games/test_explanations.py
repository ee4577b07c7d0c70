"""What is said of each payment, beyond its reason."""

import random
from itertools import combinations
from unittest.mock import patch

import pytest
from pokerkit import StandardHighHand

from cardpit import RedDog, ThreeCardPoker
from cardpit.core.cards import DECK, codes
from cardpit.core.odds import read_prize, show_odds
from cardpit.games.explanations import explain_lines
from cardpit.games.three_card.six_cards import best_five

MILLION, PROGRESSIVE = map(ThreeCardPoker.load, ("million-dollar", "progressive"))


def explained(game, wager, stake, hand, dealer, choice="play"):
    paid = game.settle({"ante": 10, wager: stake}, hand, dealer, choice)
    return next(each for each in explain_lines(paid) if each.line.wager == wager)


@pytest.mark.parametrize(
    ("hand", "dealer", "facts", "cards"),
    [
        ("Kh 9d 4c", "Ks 7d 5c", ("king high", "player's 9", "dealer's 7"), "9d 7d"),
        ("Kh 9d 4c", "Ks 9c 5c", ("K-9", "dealer's 5 beats"), "5c 4c"),
        ("8h 8d Ac", "8s 8c Kd", ("pair of eights", "player's ace", "king"), "Ac Kd"),
        ("Kh 9h 4h", "Ks Js 2s", ("dealer's jack beats",), "Js 9h"),
        ("Kh 9d 4c", "Ks 9c 4d", ("K-9-4", "suits"), ""),
        ("Ah 2d 3c", "2s 3d 4c", ("ace is low",), ""),
        ("Ah 9h 3h", "2s 3d 4c", ("straight beats a flush",), ""),
        ("5h 3d 2c", "Js 9d 4c", ("needs queen high",), ""),
    ],
)
def test_the_card_that_decides_is_named(hand, dealer, facts, cards):
    ante = explained(ThreeCardPoker(), "ante", 10, hand, dealer)
    assert all(fact in ante.detail for fact in facts)
    assert codes(ante.cards) == cards.split()


def test_a_fold_and_a_plain_win_need_no_detail():
    game = ThreeCardPoker()
    assert not explained(game, "ante", 10, "Kh 9d 4c", "Ks 7d 5c", "fold").detail
    assert not explained(game, "ante", 10, "Kh Kd 4c", "Ks 7d 5c").detail


def test_a_hand_that_must_beat_an_unqualified_dealer_is_compared():
    ante = explained(ThreeCardPoker.load("face-up"), "ante", 10, "Jh 7d 4c", "Js 9d 2c")
    assert (ante.line.net, codes(ante.cards)) == (0, ["9d", "7d"])


def test_the_best_five_are_those_that_pokerkit_finds():
    draw = random.Random(1)
    few_ranks, few_suits = [*DECK[:24], *DECK[-4:]], [c for c in DECK if c.suit < 2]
    for deck in [DECK, few_ranks, few_suits, [c for c in few_ranks if c.suit < 2]] * 50:
        six = tuple(draw.sample(deck, 6))
        hands = {five: StandardHighHand("".join(codes(five))) for five in combinations(six, 5)}
        name, five = best_five(six)
        found = StandardHighHand("".join(codes(five)))
        assert found == max(hands.values())
        assert name.replace("royal", "straight") == found.entry.label.value.lower()


@pytest.mark.parametrize(
    ("hand", "dealer", "fact", "cards"),
    [
        ("Ah 2d 3c", "4s 5s Kd", "5♠ 4♠ 3♣ 2♦ A♥", "5s 4s 3c 2d Ah"),
        ("9h 9d 2c", "9s 2d 2h", "best five", "9h 9d 9s 2c 2d"),
        ("9d Td Jd", "Qd Kd Ad", "9-10-J-Q-K-A of one suit", "9d Td Jd Qd Kd Ad"),
        ("9h 9d 2c", "Ks Kd 2h", "two pair", ""),
    ],
)
def test_a_bet_on_six_cards_says_which_count(hand, dealer, fact, cards):
    bonus = explained(MILLION, "million-dollar", 5, hand, dealer, "fold")
    assert fact in bonus.detail
    assert codes(bonus.cards) == cards.split()


def test_the_built_in_six_card_bonus_says_so_too():
    game = ThreeCardPoker.load("six-card-bonus")
    assert len(explained(game, "six-card-bonus", 5, "9h 9d 2c", "9s Kd 4h").cards) == 5


@pytest.mark.parametrize(
    ("hand", "figures"),
    [
        ("Ah Kh Qh", ("500", "+499")),
        ("As Ks Qs", ("2,500", "+2,499")),
        ("7h 8h 9h", ("prize of 100", "+99")),
    ],
)
def test_a_prize_is_reconciled_with_the_net(hand, figures):
    won = explained(PROGRESSIVE.at_meter(2500), "progressive", 1, hand, "2c 5d Jd")
    assert all(figure in won.detail for figure in figures)
    assert ("A-K-Q of one suit" in won.detail) == hand.startswith("A")


@pytest.mark.parametrize(("cards", "fact"), [("dealer", "pair of twos"), ("beaten", "king high")])
def test_a_bet_on_another_hand_names_it(cards, fact):
    game = ThreeCardPoker(side_bets={"mine": {"cards": cards, "pays": {"pair": 3}}})
    assert fact in explained(game, "mine", 5, "Kh 9d 4c", "2s 2d 5c").detail


def test_a_round_works_out_no_detail_until_it_is_asked_for():
    with patch("cardpit.games.three_card.game.compared") as compared:
        paid = ThreeCardPoker().deal(10, cards="Kh Ks 9d 7d 4c 5c").choose("play").settlement()
        assert (paid.net, compared.call_count) == (20, 0)


def test_a_push_is_never_written_as_odds():
    game = RedDog(spread_pays="5-4-2-push", trips_pays=0)
    paid = [game.settle(10, "2 K", "7", "raise"), game.settle(10, "2 2", "2")]
    said = [*map(str, paid), *game.how_to_play()[2:3], show_odds(game.trips_pays)]
    assert all("push" in each and "0 to" not in each for each in [*said, str(read_prize("push"))])


def test_settle_explains_and_leaves_out_envy(cardpit):
    deal = ["--hand", "Ah Kh Qh", "--dealer", "2c 5d Jd", "--choice", "play"]
    bets = ["--rules", "progressive", "--bet", 10, "--bet", "progressive=1"]
    run = cardpit("settle", "3cp", *bets, *deal)
    assert all(fact in " ".join(run.out.split()) for fact in ("A-K-Q of one suit", "prize of 500"))
    assert "Envy" not in run.out
    assert "three twos" in cardpit("settle", "rd", "--hand", "2 2", "--dealer", "2").out
