from collections import Counter
from fractions import Fraction

import pytest

from cardpit import RedDog, ThreeCardPoker
from cardpit.analysis.advice import advise
from cardpit.analysis.odds import odds
from cardpit.analysis.risk import risk
from tests.analysis import plain_extras

SIX_CARD = "1000-200-50-25-20-10-5"


def percent(share, places):
    return f"{float(share):.{places}%}"


@pytest.mark.parametrize(
    ("decks", "edge", "element", "deviation"),
    [
        (1, "523/16575", "2.672%", 1.4986),
        (2, "2101/68289", "2.609%", 1.5536),
        (6, "17533/626665", "2.375%", 1.5953),
        (8, "30721/1116765", "2.335%", 1.6008),
    ],
)
def test_red_dog(decks, edge, element, deviation):
    found = odds(RedDog(decks=decks))
    assert found.house_edge == Fraction(edge)
    assert percent(found.element_of_risk, 3) == element
    assert round(found.standard_deviation, 4) == deviation
    assert found.sentence == "Raise on a spread of 7 or more."


@pytest.mark.parametrize(
    ("hand", "value"),
    [("2 4", -0.535484), ("2 9", -0.070968), ("2 10", 0.083871), ("2 A", 0.703226)],
)
def test_the_value_of_a_call_with_six_decks(hand, value):
    assert round(float(advise(RedDog(decks=6), hand).values["call"]), 6) == value


@pytest.mark.parametrize(("strategy", "edge"), [("never", "7.8800%"), ("always", "21.7142%")])
def test_other_red_dog_strategies(strategy, edge):
    found = odds(RedDog(), strategy=strategy)
    assert percent(found.house_edge, 4) == edge
    assert found.cost == found.house_edge - Fraction(30721, 1116765)


def test_the_ante():
    found = odds(ThreeCardPoker())
    assert found.house_edge == Fraction(686689, 20358520)
    assert percent(found.element_of_risk, 4) == "2.0147%"
    assert round(found.standard_deviation, 4) == 1.6393
    assert found.sentence == "Play Q-6-4 or better."
    assert found.first.staked == 1 + Fraction(14_900, 22_100)
    assert {row.pays: row.ways for row in found.together.rows} == {
        7: 617_044,
        6: 931_972,
        5: 289_104,
        3: 8_976_452,
        2: 91_100_696,
        1: 80_955_780,
        0: 249_216,
        -1: 132_923_304,
        -2: 91_126_832,
    }


def test_the_hands_of_three_cards():
    found = odds(ThreeCardPoker(), strategy="always")
    assert [row.ways for row in found.wagers["pair-plus"].rows] == [48, 52, 720, 1096, 3744, 16440]
    assert len(set(map(found.game.standing, found.played("ante").count.hands))) == 741
    unqualified = sum(row.chance for row in found.first.rows if "not qualify" in row.outcome)
    assert unqualified == 1 - Fraction(15_380, 22_100)


@pytest.mark.parametrize(("hand", "ways", "best"), [("Q64", 18302, "play"), ("Q63", 18471, "fold")])
def test_either_side_of_the_line(hand, ways, best):
    advice = advise(ThreeCardPoker(), hand)
    assert (advice.best, advice.values) == (best, {"play": Fraction(-ways, 18424), "fold": -1})


@pytest.mark.parametrize(
    ("rules", "strategy", "edge"),
    [
        ({"ante_bonus": "4-3-1"}, "best", "778809/20358520"),
        ({}, "Q-3-2", "70219/2035852"),
        ({}, "always", "1947749/25448150"),
    ],
)
def test_other_antes(rules, strategy, edge):
    assert odds(ThreeCardPoker(**rules), strategy=strategy).house_edge == Fraction(edge)


def test_one_dealer_card_seen():
    found = odds(ThreeCardPoker(), sees=1)
    assert found.house_edge == Fraction(-443162, 12724075)
    assert found.sentence == (
        "Against 2 to J: Always play. Against Q: Play Q-9-2 or better. "
        "Against K: Play K-9-2 or better. Against A: Play A-9-2 or better."
    )


def test_pair_plus():
    standard, mean = (
        odds(ThreeCardPoker(pair_plus=pays), {"pair-plus": 1})
        for pays in ("40-30-6-4-1", "40-30-6-3-1")
    )
    assert (standard.house_edge, mean.house_edge) == (Fraction(128, 5525), Fraction(402, 5525))
    assert round(standard.standard_deviation, 4) == 2.9106


@pytest.mark.parametrize(
    ("wager", "pays", "edge"),
    [
        ("pair-plus", "50-40-30-6-3-1", "7.10%"),
        ("six-card-bonus", SIX_CARD, "10.22%"),
        ("six-card-bonus", "1000-200-100-20-15-10-7", "8.56%"),
        ("prime", "4-3", "3.62%"),
    ],
)
def test_side_bets(wager, pays, edge):
    assert percent(odds(ThreeCardPoker(**{wager: pays})).wagers[wager].house_edge, 2) == edge


def test_the_hands_of_six_cards():
    table = odds(ThreeCardPoker(six_card_bonus=SIX_CARD)).wagers["six-card-bonus"]
    made = [188, 1_656, 14_664, 165_984, 205_792, 361_620, 732_160]
    assert ([row.ways for row in table.rows[:-1]], table.ways) == (made, 20_358_520)


def test_every_bet_together_keeps_each_wagers_own_table():
    game = ThreeCardPoker(six_card_bonus=SIX_CARD, prime="4-3")
    bets = {"ante": 10, "pair-plus": 5, "six-card-bonus": 1, "prime": 2}
    together, apart = odds(game, bets), odds(game)
    for name in bets:
        nets = [Counter(), Counter()]
        for chances, found in zip(nets, (together, apart), strict=True):
            for row in found.wagers[name].rows:
                chances[row.pays] += row.chance
        assert nets[0] == nets[1]
    assert together.together.mean == sum(n * apart.wagers[name].mean for name, n in bets.items())
    assert together.together.variance > sum(
        n * n * apart.wagers[w].variance for w, n in bets.items()
    )


def test_a_visit():
    visit = risk(ThreeCardPoker(), 10, bankroll=200, rounds=100)
    found = round(visit.ruin, 6), round(visit.ahead, 6), round(visit.mean, 3)
    assert found == (0.300999, 0.396257, 170.448)


def test_the_face_up_game():
    found = odds(ThreeCardPoker.load("face-up"))
    assert found.house_edge == Fraction(4373389, 101792600)
    assert float(found.first.variance) == pytest.approx(2.475215, abs=1e-6)
    rows = dict(found.strategy_card.rows)
    assert [rows[card] for card in "QKA"] == [f"Play {card}-9-2 or better" for card in "QKA"]
    assert "gives up 0.017% of the Ante" in found.strategy_card.note


@pytest.mark.parametrize(
    ("tells", "edge"), [("A/JQK", "-2450599/101792600"), ("QKA", "-467689/25448150")]
)
def test_a_card_known_by_its_group(tells, edge):
    assert odds(ThreeCardPoker(), sees=1, tells=tells).house_edge == Fraction(edge)


def test_pair_plus_under_a_cap():
    capped = odds(ThreeCardPoker(max_payout=100), {"pair-plus": 100})
    assert capped.house_edge == Fraction(539, 1105)


def test_jacks_or_hearts():
    assert odds(ThreeCardPoker(side_bets={"hearts": plain_extras.HEARTS})).wagers[
        "hearts"
    ].house_edge == Fraction(22, 425)


@pytest.mark.parametrize("players", [1, 2, 7])
def test_the_progressive(players):
    game = ThreeCardPoker.load("progressive")
    table, envy = odds(game, players=players).wagers["progressive"], 175 * (players - 1)
    assert table.house_edge == Fraction(526, 1105) - Fraction(envy, 22_100)
    assert table.progressive.break_even == 11_520 - envy
    # The jackpot comes once in 22,100 bets, by when it has gained 0.23 from each.
    assert table.progressive.long_run_meter == 6083
    assert table.progressive.long_run_edge == Fraction(11_520 - envy - 6083, 22_100)
    even = odds(game.at_meter(11_520 - envy), {"ante": 1, "progressive": 1}, players=players)
    assert even.wagers["progressive"].house_edge == 0
    assert even.together.mean == Fraction(-686689, 20358520)


def test_the_million_dollar_bonus():
    table = odds(ThreeCardPoker.load("million-dollar")).wagers["million-dollar"]
    assert f"{float(table.house_edge):.4%}" == "18.0981%"
    assert [(row.ways, row.pays) for row in table.rows[:3]] == [
        (1, 199_999),
        (3, 19_999),
        (184, 1000),
    ]


def test_deals_by_the_beaten_hand():
    rows = {"straight flush": 5, "three of a kind": 4, "straight": 3, "flush": 2, "pair": 1}
    game = ThreeCardPoker(side_bets={"bad-beat": {"cards": "beaten", "pays": rows}})
    chances = [row.chance * 407_170_400 for row in odds(game).wagers["bad-beat"].rows[:5]]
    assert chances == [1936, 6624, 541_008, 2_521_192, 23_747_040]
