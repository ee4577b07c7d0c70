"""The house's view: the whole table's win, its exposure, and the strategy's line."""

from fractions import Fraction
from itertools import combinations
from math import sqrt

import numpy as np
import pytest

from cardpit import Card, RedDog, ThreeCardPoker, advise, odds
from cardpit.analysis.close_hands import close_hands
from cardpit.analysis.exposure import exposure
from cardpit.analysis.seats import all_seats
from cardpit.core.cards import DECK
from cardpit_top_card import TopCard
from tests.reports.sheets import rows_of

LEFT = [*map(Card, ["Qh", "Qd", "Kh", "Kd", "Ah", "Ad", "4c", "6s", "2c"])]
GONE = [card for card in DECK if card not in LEFT]
ENVIED = {"x": {"stake": 1, "pays": {"flush": 9}, "envy": {"flush": 3}}}
ENVIED_DOG = {"x": {"stake": 1, "pays": {"pair": 9}, "envy": {"pair": 3}}}


def totals_at_the_table(game, bets, sees):
    """Deal two seats every round that nine cards allow, and play each by the advice."""
    choices = {}
    for dealer in combinations(LEFT, 3):
        rest = [card for card in LEFT if card not in dealer]
        for first in combinations(rest, 3):
            hands = first, tuple(card for card in rest if card not in first)
            cards = [card for cards in zip(*hands, dealer, strict=True) for card in cards]
            for seen in combinations(dealer, sees):
                round = game.deal(bets, bets, cards=cards)
                for seat, hand in enumerate(hands):
                    if (hand, seen) not in choices:
                        choices[hand, seen] = advise(game, hand, bets, seen, GONE).best
                    round = round.choose(choices[hand, seen], seat)
                yield float(sum(paid.net for paid in round.settlements()))


@pytest.mark.parametrize("sees", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_two_seats_vary_as_they_do_over_every_deal_at_the_table(sees):
    game, bets = ThreeCardPoker(side_bets=ENVIED), {"ante": 10, "pair-plus": 2, "x": 1}
    totals = np.fromiter(totals_at_the_table(game, bets, sees), float)
    found = all_seats(odds(game, bets, seen=GONE, sees=sees, players=2))
    assert found[:2] == pytest.approx((totals.mean(), totals.std()))


@pytest.mark.slow
@pytest.mark.parametrize("game", [ThreeCardPoker(), TopCard()], ids=repr)
def test_a_full_table_varies_as_a_sample_of_dealt_rounds_does(game):
    totals = []
    for seed in range(10_000):
        round = game.deal(*[1] * 7, seed=seed)
        for seat in round.waiting:
            round = round.choose(round.choices(seat)[0], seat)
        totals.append(float(sum(paid.net for paid in round.settlements())))
    found = odds(game, strategy="always", players=7)
    assert all_seats(found).standard_deviation == pytest.approx(np.std(totals), rel=0.02)
    assert np.std(totals) > 1.3 * sqrt(7) * found.standard_deviation


def test_red_dog_seats_win_and_lose_as_one():
    rows, one = rows_of(odds(RedDog(), 10, players=5)), odds(RedDog())
    _, win, deviation = next(row for row in rows if row[:1] == ["One hour, at 60 rounds"])
    assert float(win) == pytest.approx(60 * 5 * 10 * one.house_edge)
    assert float(deviation) == pytest.approx(sqrt(60) * 5 * 10 * one.standard_deviation)
    assert ["One round of 5 seats", "27500"] in rows


@pytest.mark.parametrize(
    ("game", "net"),
    [
        (RedDog(), 500 * 11),
        (RedDog(spread_pays="6-4-2-1", max_bet=100), 2 * 100 * 6),  # a raise that is not best play
        (ThreeCardPoker(), 500 * (2 + 5 + 40)),
        (TopCard(), 500 * 10 - 0.75),  # the least bet beside the Tie, and yielded
    ],
    ids=repr,
)
def test_the_most_that_one_seat_can_win(game, net):
    assert exposure(odds(game).question).one_seat == net


def test_bets_too_many_to_count_together_get_a_bound_on_the_exposure(monkeypatch):
    game = ThreeCardPoker.load("progressive").with_rules(max_payout=5000)
    counted = exposure(odds(game, players=2).question)
    assert (counted.one_seat, counted.exact) == (5999, True)
    # One seat has the mini royal in spades and the other a plain one, and each pays the other envy.
    assert counted.all_seats == (5999 + 100) + (5499 + 25)
    monkeypatch.setattr("cardpit.analysis.exposure.MOST_JOINT_OUTCOMES", 1)
    bound = exposure(odds(game).question)
    assert (bound.one_seat, bound.exact) == (5999, False)
    assert ["One round, at most", "5999"] in rows_of(game)


def test_exposure_is_for_the_cards_that_are_left():
    no_trips = odds(RedDog(decks=1), seen=[c for c in DECK if c.suit > 1])
    assert exposure(no_trips.question).one_seat == 2 * 500 * 5


def test_exposure_says_whether_a_deal_reaches_it():
    rows = rows_of(odds(ThreeCardPoker(max_payout=1000), seen=GONE, players=2))
    assert ["One round of 2 seats", "2000"] in rows
    rows = rows_of(odds(RedDog(side_bets=ENVIED_DOG), players=2))
    assert "One round of 2 seats, at most" in [row[0] for row in rows if row]


def test_the_exposure_of_a_table_allows_for_the_cards_that_other_seats_hold():
    """One seat at most can hold the side bet's hand. The others' best is a straight flush."""
    game = ThreeCardPoker(side_bets={"x": {"pays": {"mini royal in spades": 1000}}}, max_bet=10)
    bets = {"ante": 10, "pair-plus": 10}
    seats = {"As Ks Qs": bets | {"x": 10}, "5c 6c 7c": bets, "5d 6d 7d": bets}
    paid = [game.settle(bets, hand, "Qh 3s 2c", "play").net for hand, bets in seats.items()]
    found = exposure(odds(game, players=3).question)
    assert (found.one_seat, found.all_seats, found.all_exact) == (paid[0], sum(paid), True)


@pytest.mark.slow
def test_a_jackpot_on_particular_cards_is_counted_once():
    found = exposure(odds(ThreeCardPoker.load("million-dollar"), players=6).question)
    assert found.one_seat < found.all_seats < found.one_seat * Fraction(6, 5)


def test_the_hands_either_side_of_the_line():
    hands = close_hands(odds(ThreeCardPoker()))
    assert [(hand.name, hand.chosen) for hand in hands] == [
        *[("Q-6-2", "fold"), ("Q-6-3", "fold")],
        *[("Q-6-4", "play"), ("Q-6-5", "play")],
    ]
    suits = {"Qh 6d 4c": 24, "Qh 6h 4c": 12, "Qh 6c 4h": 12, "Qc 6h 4h": 12}
    play = sum(n * advise(ThreeCardPoker(), hand).values["play"] for hand, n in suits.items())
    assert hands[2].values == {"play": play / 60, "fold": -1}
    assert hands[2].chance == Fraction(60, 22100)
    assert close_hands(odds(RedDog(), strategy="never")) == []
