"""What a round can expect, at any meter, from any shoe and in any company."""

from random import Random

import pytest

from cardpit import RedDog, ThreeCardPoker, odds
from cardpit.analysis import expectation as expectations
from cardpit.analysis.expectation import Setting, expectation
from cardpit.core.cards import DECK
from tests.coach.side_bets import ON_A_PAIR, ON_THE_DEALER
from tests.table.playing import PROGRESSIVE


@pytest.mark.parametrize(
    ("game", "seen"),
    [
        (ThreeCardPoker(side_bets={"j": ON_THE_DEALER}), ""),
        (ThreeCardPoker(side_bets={"j": ON_A_PAIR}, max_payout=12), ""),
        (RedDog(side_bets={"j": ON_A_PAIR}, decks=1, max_payout=12), "5 5 K"),
    ],
)
def test_an_expectation_at_any_meter_is_that_of_the_full_analysis(game, seen):
    game, bets = game.at_meter("123.45"), {game.main.name: 5, "j": 2}
    alone = odds(game, bets, seen=seen).together
    assert expectation(game, bets, seen) == (alone.mean, alone.variance)
    in_company = odds(game, bets, seen=seen, players=3).together
    assert expectation(game, bets, seen, [bets, {game.main.name: 1}, bets]).mean == in_company.mean


@pytest.mark.parametrize(
    "game",
    [
        RedDog(side_bets={"j": ON_A_PAIR}, decks=1, max_payout=12),
        RedDog(side_bets={"j": ON_A_PAIR}, trips_pays="999999:999983"),  # beyond machine integers
        ThreeCardPoker(side_bets={"j": ON_THE_DEALER}),
    ],
)
def test_many_expectations_at_once_are_those_of_each_round_alone(game):
    bets, draw, settings, alone = {game.main.name: 5, "j": 2}, Random(1), [], []
    for round in range(4 if game.layout.suits_matter else 30):
        seen = draw.sample(DECK, round % 3 * 15)
        at_meter, others = game.at_meter(10 + round // 2 * 500), [bets] * (round % 2)
        settings.append(
            Setting(odds(game, seen=seen).question.shoe if seen else None, at_meter.meters, others)
        )
        alone.append(expectation(at_meter, bets, seen, others))
    assert [*expectations.expectations(game, bets, settings, quick=False)] == alone


def test_a_moving_meter_needs_no_new_count_each_round():
    games = PROGRESSIVE, ThreeCardPoker(side_bets={"progressive": ON_THE_DEALER | {"stake": 1}})
    expectations._from_tally.cache_clear()
    for game in games:
        for meter in range(1200, 1300):
            expectation(game.at_meter(meter), {"ante": 1, "progressive": 1}, quick=True)
    assert expectations._from_tally.cache_info().misses == 2
