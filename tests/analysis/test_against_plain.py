"""The analysis against an enumerator that shares no code with it, under made-up rules."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardpit import CardpitError, Chips, RedDog, ThreeCardPoker
from cardpit.analysis.advice import advise
from cardpit.analysis.expectation import expectation
from cardpit.analysis.odds import odds
from cardpit.core.cards import CARDS_BY_CODE
from tests.analysis import plain, plain_extras

figures = st.integers(0, 60) | st.fractions(0, 20, max_denominator=7)


def pay_table(*sizes):
    lists = st.lists(figures, min_size=min(sizes), max_size=max(sizes))
    return lists.map(lambda odds: sorted(odds, reverse=True))


three_card_rules = st.fixed_dictionaries(
    {
        "pair_plus": pay_table(5, 6),
        "ante_bonus": st.none() | pay_table(3),
        "qualifier": st.sampled_from(["Q", None, "K", "9"]),
        "ties": st.sampled_from(["push", "player", "dealer"]),
        "fold_forfeits_pair_plus": st.booleans(),
        "six_card_bonus": pay_table(7),
        "prime": pay_table(2),
    }
)
stakes = st.integers(1, 5000).map(lambda hundredths: Fraction(hundredths, 100))
three_card_bets = st.fixed_dictionaries(
    {"ante": stakes}, optional=dict.fromkeys(["pair-plus", "six-card-bonus", "prime"], stakes)
)
# Few ranks, so that a small deck still holds ties, straights and full houses.
small_decks = st.sampled_from(["TJQKA", "A2345", "369Q", "QK"]).flatmap(
    lambda ranks: st.permutations([card for card in plain.DECK if card[0] in ranks]).map(
        lambda cards: cards[:8]
    )
)
shoes = st.lists(st.integers(0, 4), min_size=13, max_size=13).filter(lambda left: sum(left) > 3)


def three_card(rules):
    """Among six figures a 0 could be the losing hand, so it is spelled as a push."""
    return ThreeCardPoker(**rules | {"pair_plus": [odds or "push" for odds in rules["pair_plus"]]})


def chances(found):
    return {row.pays: row.chance for row in found.together.rows}


def red_dog(pays, trips, decks, left):
    """A game, its shoe with `left` of each value in the last deck, and the cards gone."""
    shoe = {value: 4 * (decks - 1) + n for value, n in enumerate(left, 2)}
    gone = [rank for rank, n in zip(plain.RANKS, left, strict=True) for _ in range(4 - n)]
    return RedDog(decks=decks, spread_pays=pays, trips_pays=trips), shoe, gone


@pytest.mark.parametrize("seed", range(12))
def test_sampled_hands_from_a_whole_deck(seed):
    draw = random.Random(seed)
    cards = tuple(draw.sample(plain.DECK, 6))
    hand, glimpsed = cards[:3], cards[3 : 3 + seed % 4]
    rules = plain.STANDARD | {"ties": draw.choice(["push", "player", "dealer"])}
    bets = {"ante": 3, "pair-plus": 2, "prime": 1} | ({"six-card-bonus": 5} if seed < 4 else {})
    advice = advise(three_card(rules), hand, bets, glimpsed)
    assert advice.values == plain.three_card_values(rules, bets, hand, glimpsed)


@pytest.mark.parametrize(
    ("rules", "sentence", "played", "folded"),
    [
        (
            {"ties": "player"},
            "Play Q-6-4 or better, and also Q-6-3 in three suits.",
            ["Qs 6h 3d", "Qs 6s 4d"],
            ["Qs 6s 3d", "Qs 6h 3s", "Qs 6h 3h", "Qs 6h 2d"],
        ),
        (
            {"ties": "player", "qualifier": None},
            "Play J-8-5 or better, and also J-8-4 with the J-8 suited or in three suits.",
            ["Js 8s 4d", "Js 8h 4d"],
            ["Js 8h 4s", "Js 8h 4h"],
        ),
        ({"qualifier": "K"}, "Always play.", ["5s 3h 2d"], []),
    ],
)
def test_the_sentence_names_the_suits_where_they_matter(rules, sentence, played, folded):
    assert odds(ThreeCardPoker(**rules)).sentence == sentence
    for hand in played + folded:
        values = plain.three_card_values(plain.STANDARD | rules, {"ante": 1}, tuple(hand.split()))
        assert (values["play"] > values["fold"]) == (hand in played)


@settings(max_examples=25)
@given(three_card_rules, three_card_bets, small_decks, st.integers(0, 3))
def test_three_card_poker_from_a_small_deck(rules, bets, deck, sees):
    game = three_card(rules)
    seen = [card for code, card in CARDS_BY_CODE.items() if code not in deck]
    found = odds(game, bets, seen=seen, sees=sees)
    assert chances(found) == plain.three_card_chances(rules, bets, deck, sees)
    assert all(sum(row.chance for row in table.rows) == 1 for table in found.wagers.values())
    assert found.together.mean == sum(bets[name] * found.wagers[name].mean for name in bets)
    assert found.together.mean >= odds(game, bets, seen=seen, sees=max(0, sees - 1)).together.mean
    for strategy in ("always", "never", "Q-6-4"):
        assert odds(game, bets, seen=seen, sees=sees, strategy=strategy).cost >= 0

    hand, glimpsed = tuple(deck[:3]), tuple(deck[3 : 3 + sees])
    expected = plain.three_card_values(rules, bets, hand, glimpsed, deck)
    assert advise(game, hand, bets, glimpsed, seen).values == expected


def test_odds_and_stakes_too_large_for_machine_integers():
    rules = plain.STANDARD | {"pair_plus": [10**6, 30, 6, Fraction(7, 999_983), 0]}
    bets = {"ante": Fraction("9999999.99"), "pair-plus": Fraction("7777777.01")}
    deck = ["Ah", "Kh", "Qh", "Qs", "Qd", "2h", "2c", "9d"]
    seen = [card for card in plain.DECK if card not in deck]
    found = odds(three_card(rules), bets, seen=seen, sees=2)
    assert chances(found) == plain.three_card_chances(rules, bets, deck, 2)


@given(
    st.lists(figures, min_size=1, max_size=11),
    figures | st.just(Fraction(999_999, 999_983)),
    st.sampled_from([1, 1, 2, 8, 100]),
    shoes,
    st.integers(1, 11),
)
def test_red_dog_from_any_shoe(pays, trips, decks, left, least):
    game, shoe, gone = red_dog(pays, trips, decks, left)
    best, other = odds(game, seen=gone), odds(game, seen=gone, strategy=least)
    assert chances(best) == plain.red_dog_chances(pays, trips, shoe)
    assert chances(other) == plain.red_dog_chances(pays, trips, shoe, least)
    assert sum(row.chance for row in best.first.rows) == 1
    assert odds(game, seen=gone, sees=1).house_edge <= best.house_edge <= other.house_edge
    assert expectation(game, 5, gone) == (5 * best.first.mean, 25 * best.first.variance)


@settings(max_examples=10)
@given(shoes)
def test_effects_of_removal(left):
    game, shoe, gone = red_dog([5, 4, 2, 1], 11, 1, left)

    def value(cards):
        return plain.mean(plain.red_dog_chances([5, 4, 2, 1], 11, cards))

    expected = [value(Counter(shoe) - Counter([n])) - value(shoe) for n in shoe if shoe[n]]
    assert list(odds(game, seen=gone).removal.values()) == expected


odds_or_words = st.integers(1, 60) | st.sampled_from([Fraction(3, 2), "push", "loses"])
caps = st.none() | st.integers(1, 200)


def rows_from(known, prizes):
    chosen = st.sets(st.sampled_from([*known]), min_size=1, max_size=5)
    return chosen.flatmap(
        lambda rows: st.fixed_dictionaries({row: prizes for row in known if row in rows}).map(
            lambda pays: {row: pays[row] for row in known if row in pays}
        )
    )


@st.composite
def side_bets(draw):
    cards, fixed = draw(st.sampled_from(["hand", "dealer", "six", "beaten"])), draw(st.booleans())
    known = plain_extras.SIX_CARD_ROWS if cards == "six" else plain_extras.THREE_CARD_ROWS
    sums = st.sampled_from(["500 chips", "1 chips", "100% of meter", "10% of meter"])
    pays = draw(rows_from(known, odds_or_words | sums if fixed else odds_or_words))
    bet = {"cards": cards, "fold": draw(st.sampled_from(["stays", "loses"])), "pays": pays}
    if any("meter" in str(prize) for prize in pays.values()):
        bet["meter"] = {"seed": 777, "share": "20%"}
    return bet | ({"stake": 2} if fixed else {})


DECKS = [
    "9d Td Jd Qd Kd Ad Qs Qh",
    "As Ks Qs Qh Qd Qc Kh 2h",
    "Th Jh Qh Kh Ah 3h Js Jc",
    "2c 5c 9s 9c Jd 4h 3d 7h",
]


def legal(game_class, **rules):
    """Rows that are drawn at random may leave a later one nothing to pay on."""
    try:
        return game_class(**rules)
    except CardpitError as error:
        assume("can never be paid" not in str(error))
        raise


@pytest.mark.slow
@settings(max_examples=30)
@given(
    st.fixed_dictionaries(
        {
            "side_bets": st.dictionaries(st.sampled_from("xy"), side_bets(), min_size=1),
            "max_payout": caps,
            "face_up": st.integers(0, 1),
            "unqualified": st.sampled_from(["ante-wins", "must-beat"]),
        }
    ),
    st.integers(1, 20),
    st.sampled_from(DECKS),
)
def test_three_card_poker_with_any_side_bets_and_cap(rules, ante, deck):
    game, deck = legal(ThreeCardPoker, **rules, ante_bonus="50-5-4-1"), deck.split()
    bets = {"ante": ante} | {name: bet.get("stake", 3) for name, bet in rules["side_bets"].items()}
    gone = [card for card in plain.DECK if card not in deck]
    assert chances(odds(game, bets, seen=gone)) == plain_extras.three_card_chances(
        rules, bets, deck
    )
    for hand, dealer in ((deck[:3], deck[3:6]), (deck[5:], deck[:3])):
        for plays, choice in enumerate(("fold", "play")):
            net = plain_extras.three_card_net(rules, bets, tuple(hand), tuple(dealer), plays)
            assert game.settle(bets, hand, dealer, choice).net == Chips(net)


@settings(max_examples=25)
@given(rows_from(plain_extras.RED_DOG_ROWS, odds_or_words), st.integers(1, 20), caps)
def test_red_dog_with_any_side_bet_and_cap(rows, bet, cap):
    game = legal(RedDog, decks=1, max_payout=cap, side_bets={"x": {"pays": rows}})
    found = odds(game, {"bet": bet, "x": 3})
    assert chances(found) == plain_extras.red_dog_chances(rows, 3, bet, cap)
