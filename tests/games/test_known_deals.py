"""Deals whose payment was worked out from the rules alone, each a mistake that is easy to make."""

import pytest

from cardpit import RedDog, ThreeCardPoker

# fmt: off
RED_DOG = [
    ("5h Td", "7c", "call", 10),  # even money on a wide spread
    ("5h Td", "7c", "raise", 20),  # both stakes win
    ("Td 5h", "Ts", "raise", -20),  # hitting a post
    ("5h 7d", "6c", "call", 50),  # narrowest spread
    ("9s Qs", "Jh", "raise", 80),  # 4 to 1, twice
    ("3c 7c", "4d", "call", 20),  # 2 to 1
    ("2c Ad", "Kh", "raise", 20),  # widest spread
    ("Ac 3d", "2h", "call", -10),  # no low ace
    ("7c 8d", "", None, 0),  # no gap
    ("Kc Ad", "", None, 0),  # no gap below the ace
    ("9c 9d", "4h", None, 0),  # an unmatched pair
    ("9c 9c", "9c", None, 110),  # one card, three times
]
THREE_CARD = [
    (10, 0, "Kh 9d 2c", "Qs 7h 3d", "play", 20),  # player ahead
    (10, 0, "Qh 8d 2c", "As 7h 3d", "play", -20),  # dealer ahead
    (10, 0, "4h 3d 7c", "Js Th 8d", "play", 10),  # behind, but no qualifier
    (10, 0, "Qh 4d 2c", "Qs 3h 2d", "play", 20),  # the least qualifying hand
    (10, 0, "Kh 9d 5c", "Ks 9h 5d", "play", 0),  # level hands
    (10, 0, "Kh 9d 5c", "Ks 9h 6d", "play", -20),  # settled by the lowest card
    (10, 5, "8h 8d Kc", "8s 8c Qd", "play", 25),  # settled by the kicker
    (10, 5, "2h 2d 3c", "As Kh Jd", "play", 25),  # twos over ace high
    (10, 5, "Ah Kd Qc", "2s 2h 5d", "play", 60),  # both bonuses
    (10, 5, "4s 5h 6d", "9c 9d 9h", "play", 20),  # bonuses on a beaten hand
    (10, 0, "4s 5h 6d", "Ac Kc Jc", "play", 30),  # straight over flush
    (10, 0, "Ah 2d 3c", "2s 3h 4d", "play", -10),  # the bottom straight
    (10, 5, "Kh Ad 2c", "As Kd 3h", "play", -25),  # no wrapping round
    (10, 5, "7h 7d 7c", "Js 5h 2d", "play", 200),  # bonuses with no qualifier
    (10, 5, "Jh Qh Kh", "As Ac Ad", "play", 270),  # top category
    (10, 0, "Ah Kd Jc", "2s 2h 5d", "play", -20),  # twos qualify
    (10, 5, "9h 5d 2c", "Js 6h 3d", "fold", -15),  # a fold costs both
    (10, 5, "9h 9d 2c", "Js 6h 3d", "fold", -15),  # so does folding a pair
    (0, 5, "2h 8h Jh", "As Ac Ad", None, 20),  # no Ante, so no choice
]
# fmt: on


@pytest.mark.parametrize(("hand", "third", "choice", "net"), RED_DOG)
def test_red_dog(hand, third, choice, net):
    assert RedDog().settle(10, hand, third, choice).net == net


@pytest.mark.parametrize(("ante", "pair_plus", "hand", "dealer", "choice", "net"), THREE_CARD)
def test_three_card_poker(ante, pair_plus, hand, dealer, choice, net):
    bets = {wager: stake for wager, stake in (("ante", ante), ("pair-plus", pair_plus)) if stake}
    assert ThreeCardPoker().settle(bets, hand, dealer, choice).net == net
