"""The coach, stats and drills with meters, envy, a cap and a face-up card."""

from fractions import Fraction
from random import Random

import pytest

from cardpit import Chips, IllegalError, RedDog, ThreeCardPoker, advise, odds
from cardpit.analysis import expectation as expectations
from cardpit.analysis.expectation import Setting, expectation
from cardpit.analysis.question import read_shoe
from cardpit.coach import hints
from cardpit.coach.dealing import Dealing
from cardpit.coach.decisions import Decisions
from cardpit.coach.drills import modes, own_case
from cardpit.coach.pitfalls import SIDE_BET
from cardpit.coach.questions import Case
from cardpit.core.cards import DECK
from cardpit.store.coaching import player_stats
from cardpit.table.records import cards_of
from tests.table.test_extra_rules import PROGRESSIVE, dealing

METER = {"stake": 2, "meter": {"seed": 10, "share": "50%"}}
ON_THE_DEALER = METER | {"cards": "dealer", "fold": "loses", "pays": {"flush": "100% of meter"}}
ON_A_PAIR = METER | {"envy": {"three of a kind": 7}, "pays": {"pair": "10% of meter"}}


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
        settings.append(Setting(read_shoe(game, seen) if seen else None, at_meter.meters, others))
        alone.append(expectation(at_meter, bets, seen, others))
    assert [*expectations.expectations(game, bets, settings, quick=False)] == alone


def test_a_moving_meter_needs_no_new_count_each_round():
    games = PROGRESSIVE, ThreeCardPoker(side_bets={"progressive": ON_THE_DEALER | {"stake": 1}})
    expectations._from_tally.cache_clear()
    for game in games:
        for meter in range(1200, 1300):
            expectation(game.at_meter(meter), {"ante": 1, "progressive": 1}, quick=True)
    assert expectations._from_tally.cache_info().misses == 2


def test_the_coach_and_stats_grade_by_the_face_up_card(company):
    game = ThreeCardPoker(face_up=1)
    north = company.alone(game)
    with dealing("9d 4c 2h", "5h 8c 3d"):
        north.bet(10)
    advice, graded = advise(game, "9d 4c 2h", 10, "5h"), hints.hint(north.view, "fold")
    cost = advice.values["play"] - advice.values["fold"]
    assert (graded.best, Fraction(graded.grade.cost)) == ("play", cost)
    north.choose("fold")
    (played,) = north.rounds
    assert hints.review(played, 0) == graded
    stats = player_stats(company.house, north.player)
    assert (stats.cost, stats.costliest[0].cost) == (cost, cost)
    assert stats.expected == 10 * Fraction(443162, 12724075)
    assert own_case(played).dealer == ["5h"]


def test_the_live_meter_can_make_a_fold_a_mistake(company):
    game = ThreeCardPoker(side_bets={"j": ON_THE_DEALER | {"meter": {"seed": 10, "share": 1}}})
    north = company.alone(game)
    for _ in range(3):
        with dealing("9d 4c 2h", "Jh 8c 3d"):
            north.bet(1, j=2)
        graded = hints.hint(north.view, "fold")
        north.choose("fold")
    bets = {"ante": 1, "j": 2}
    advices = [advise(game.at_meter(meter), "9d 4c 2h", bets) for meter in (12, 14, 16)]
    costs = [each.value - each.values["fold"] for each in advices]
    assert Fraction(graded.grade.cost) == costs[2] > costs[1]
    assert player_stats(company.house, north.player).cost == sum(costs)
    case = own_case(north.rounds[-1])
    assert Decisions(game, 0).mark(case, 0, "fold").reason == advices[2].reason


def test_what_is_expected_counts_the_meter_and_the_other_seats_envy(company):
    north, east = company.together(PROGRESSIVE)
    bets = {"pair-plus": 1, "progressive": 1}
    due = odds(PROGRESSIVE.at_meter("1000.46"), bets, players=2).together.mean
    east.bet(**bets)
    assert Fraction(hints.cost_of_bets(north.view, bets).mean) == due
    north.bet(**bets)
    assert player_stats(company.house, north.player).expected == due


def test_the_face_up_drill_asks_only_what_its_table_answers():
    game = ThreeCardPoker.load("face-up")
    subject, random = Decisions(game, 0), Random(1)
    assert modes(game) == ["decisions", "dealing"]
    least = odds(game, 10).strategy_card.least
    for case in (subject.invent(random) for _ in range(60)):
        (up,) = cards_of(case.dealer)
        by_table = "play" if game.standing(cards_of(case.hand)) >= least[(), up.rank] else "fold"
        assert subject.mark(case, 0, by_table).right
    assert "face up" in subject.situation(case)
    assert subject.rule(case).startswith("Against 2")


def test_the_dealing_drill_pays_sums_meters_envy_and_a_cap():
    subject = Dealing(PROGRESSIVE.with_rules(max_payout=1000))
    case = Case(
        topic=SIDE_BET,
        bets={"ante": Chips(10), "pair-plus": Chips(50), "progressive": Chips(1)},
        hand=["As", "Ks", "Qs"],
        dealer=["Kh", "8c", "3d"],
        choice="play",
        meters={"progressive": Chips(2500)},
    )
    said = ["yes", "player", "10", "evens", "40 to 1", "2500", "5 to 1", "100", "cuts 1070"]
    marks = [subject.mark(case, place, answer) for place, answer in enumerate(said)]
    assert len(subject.steps(case)) == len(said)
    assert [mark for mark in marks if not mark.right] == []
    assert (subject.mark(case, 5, "2499").right, subject.mark(case, 5, "1000").right) == (
        True,
        False,
    )
    assert not subject.mark(case, 8, "nothing").right
    assert "2,500" in subject.situation(case)
    with pytest.raises(IllegalError, match="dealer's cards"):
        subject.steps(case.model_copy(update={"dealer": [], "choice": "fold"}))


@pytest.mark.parametrize("game", [PROGRESSIVE, RedDog(side_bets={"progressive": ON_A_PAIR})])
def test_the_dealing_drill_deals_every_row_of_a_side_bet(game):
    subject, random, rows = Dealing(game), Random(1), set()
    subject.topics = [SIDE_BET]
    for case in (subject.invent(random) for _ in range(30)):
        paid = game.at_meter(case.meters).settle(case.bets, case.hand, case.dealer, case.choice)
        rows.add(paid.lines[-1].reason.partition(":")[0].lower())
    assert rows == set(game.wagers["progressive"].pays)
