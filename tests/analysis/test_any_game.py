"""What the analysis owes to every registered game, and what it asks of one."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from cardpit.analysis.advice import advise
from cardpit.analysis.cells import Cell, return_per_chip
from cardpit.analysis.deal_counts import SWAPS, deals, swapped
from cardpit.analysis.design import design
from cardpit.analysis.draws import draws
from cardpit.analysis.expectation import expectation
from cardpit.analysis.odds import odds
from cardpit.analysis.question import Question
from cardpit.analysis.risk import risk
from cardpit.analysis.tally import net_chances
from cardpit.core.cards import DECK
from cardpit.core.chips import Chips
from cardpit.games.bets import options
from cardpit.games.registry import games
from cardpit_top_card import TopCard
from tests.choosing import chooser

every_game = pytest.mark.parametrize("game", [kind() for kind in games().values()], ids=repr)


def test_the_third_game_gets_its_odds():
    found = odds(TopCard(decks=1))
    # Staying with the nth lowest rank is worth (8n - 59) / 51, which beats yielding from n = 3.
    value = sum(max(Fraction(8 * n - 59, 51), Fraction(-3, 4)) for n in range(1, 14)) / 13
    assert found.house_edge == -value
    assert found.wagers["tie"].house_edge == 1 - 11 * Fraction(3, 51)
    assert found.sentence == "Stay four or better."
    assert odds(TopCard(), sees=1).house_edge < 0
    assert advise(TopCard(), "3").best == "yield"


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_the_third_game_favours_the_house(decks):
    assert all(wager.house_edge > 0 for wager in odds(TopCard(decks=decks)).wagers.values())


def test_the_third_game_gets_its_risk_and_its_designs():
    game = TopCard(decks=1)
    assert risk(game, 2, bankroll=100, rounds=1).mean == pytest.approx(
        100 + expectation(game, 2).mean
    )
    assert [table.pays for table in design(game, "tie", edge="0..10").tables] == ["15", "16"]


@every_game
def test_the_strategy_and_the_advice_agree(game):
    choose, draw = chooser(game), random.Random(1)
    for _ in range(200):
        hand = tuple(draw.sample(DECK, game.layout.hand))
        choice = choose(hand)
        assert advise(game, hand).best == (choice and choice.name)


@every_game
def test_the_expectation_is_that_of_the_chances(game):
    chances = {net.exact: chance for net, chance in net_chances(Question.read(game, 6)).items()}
    mean = sum(net * chance for net, chance in chances.items())
    assert expectation(game, 6) == (mean, sum((net - mean) ** 2 * p for net, p in chances.items()))


def test_the_expectation_of_a_running_shoe_without_suits_uses_a_face_up_card():
    class FaceUp(TopCard):
        @property
        def layout(self):
            return replace(super().layout, face_up=1)

    game = FaceUp(decks=1)
    found = odds(game, 2, seen="5 5 K").together
    assert expectation(game, 2, "5 5 K") == (found.mean, found.variance)
    assert found.mean == Fraction(7, 48)  # 79 deals in 168 win 2, and the rest yield 1.50


@every_game
def test_kind_and_standing_favour_no_suit(game):
    """One hand is counted for all its suit swaps, unless a facet tells them apart."""
    hands = draws(game.layout, game.layout.hand)
    if game.layout.suits_matter:
        marks = [(game.kind(hand), game.standing(hand)) for hand in hands.cards]
        assert all([marks[n] for n in swapped(hands, s)] == marks for s in range(len(SWAPS)))
    else:
        for hand in hands.cards:
            mixed = tuple(DECK[card + place + 1] for place, card in enumerate(hand))
            assert (game.kind(mixed), game.standing(mixed)) == (
                game.kind(hand),
                game.standing(hand),
            )


@every_game
def test_cards_that_are_not_dealt_change_no_payment(game):
    """The analysis deals all the later cards after every hand."""
    kinds = set(map(game.kind, deals(game.layout, ()).hands.cards))
    for kind, wager in product(kinds, game.wagers.values()):
        for choice in options(game, kind, {game.main.name: Chips(1)}):
            every = product(*(range(facet.outcomes) for facet in wager.facets))
            cells = (Cell(kind, choice, wager.facets, outcomes) for outcomes in every)
            paid = {return_per_chip(game, wager.name, Chips(1), cell) for cell in cells}
            assert len(paid) == 1 or game.later_count(kind) == game.layout.later
