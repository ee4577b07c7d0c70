"""Cards, amounts, odds and pay tables, as people write them."""

from fractions import Fraction

import pytest

from cardpit import CardpitError, Chips, IllegalError, MalformedError, RedDog, ThreeCardPoker
from cardpit.core.cards import codes
from cardpit.core.notation import read_cards
from cardpit.core.odds import read_odds


def cards(text, **options):
    return " ".join(codes(read_cards(text, **options).groups[0]))


@pytest.mark.parametrize(
    "text",
    [
        "Th",
        "10h",
        "TH",
        "th",
        "T♥",
        "♥10",
        "10♡",
        "10♥\ufe0f",
        "♥\ufe0f10",
        "Ten of Hearts",
        "10 ♥",
    ],
)
def test_one_card(text):
    assert cards(text) == "Th"


@pytest.mark.parametrize(
    "text",
    [
        "Ah Kd 2c",
        "AhKd2c",
        "Ah,Kd,2c",
        "[Ah Kd 2c]",
        '["Ah", "Kd", "2c"]',
        "♥A♦K♣2",
        "♥A ♦K ♣2",
        "A♥ ♦K 2c",
        "A ♥ K ♦ 2 ♣",
        "ace of hearts, king of diamonds and two of clubs",
        ["Ah", "Kd", "2c"],
        iter(["Ah", "Kd", "2c"]),
    ],
)
def test_several_cards(text):
    assert cards(text) == "Ah Kd 2c"


@pytest.mark.parametrize("text", ["Q-6-4", "Q64", "q 6 4", "queen-6-4", "Q/6/4", "Q\u20136\u20134"])
def test_cards_without_suits_get_three_different_ones(text):
    (hand,), assumed = read_cards(text)
    assert [card.rank for card in hand] == [12, 6, 4]
    assert len({card.suit for card in hand}) == 3
    assert assumed


def test_supplied_suits_avoid_cards_that_are_already_out():
    hand, dealer = read_cards("Q Q 4", "Q Qc 4c").groups
    assert len({*hand, *dealer}) == 6
    assert len({card.suit for card in hand}) == 3


@pytest.mark.parametrize(
    ("text", "ranks"),
    [("5 10", [5, 10]), ([5, 10], [5, 10]), ("5-10", [5, 10]), ("11 14", [11, 14])],
)
def test_red_dog_takes_bare_values(text, ranks):
    assert [card.rank for card in RedDog().read_deal(text).groups[0]] == ranks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ah Xx 2c", "'xx' is not a card"),
        ("1h", "'1h' is not a card"),
        ("Ah 11h", "'11h' is not a card"),
        ("Ah ♥", "has no rank"),
        ("Ah ah", "ace of hearts .* 2 times, but one deck holds it once"),
        ("Q Q Q Q Q", "5 queens, but one deck holds only 4"),
    ],
)
def test_bad_cards_are_refused_with_the_cause(text, cause):
    with pytest.raises(CardpitError, match=cause):
        read_cards(text)


def test_no_flush_is_made_up_for_cards_without_suits():
    with pytest.raises(IllegalError, match="cannot give A-K-2 different suits"):
        read_cards("A K 2", "As Ah Ad Ks Kh Kd")


def test_a_shoe_holds_a_card_once_for_each_deck():
    assert cards("9c 9c", decks=2) == "9c 9c"
    with pytest.raises(IllegalError, match="2 decks hold only 2"):
        read_cards("9c 9c", "9c", decks=2)


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        ("10", 1000),
        ("2.50", 250),
        ("$25", 2500),
        ("1,000", 100_000),
        ("1k", 100_000),
        ("1.5K", 150_000),
        ("2,50", 250),
        ("2,5", 250),
        (".5", 50),
        ("1,234.50", 123_450),
        ("1.234,50", 123_450),
        ("-12.50", -1250),
        ("-0.05", -5),
        (0.1, 10),
    ],
)
def test_amounts(text, hundredths):
    assert Chips(text).hundredths == hundredths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ten", "not a number"),
        ("nan", "not a number"),
        (float("inf"), "too large"),
        (True, "not a number"),
        ("", "not a number"),
        ("1,0000", "not a number"),
        ("2²", "not a number"),
        ("0.001", "finer than a hundredth"),
        ("1.005", "finer than a hundredth"),
        ("1.000", "could mean 1 or 1000"),
        ("1e999999999", "too large"),
        ("1e-999999999", "too small"),
        ("9" * 5000, "too long"),
    ],
)
def test_bad_amounts_are_refused_with_the_cause(text, cause):
    with pytest.raises(MalformedError, match=cause):
        Chips(text)


def test_chips_print_and_compare_as_chips():
    assert (str(Chips("1234.5")), Chips("-12.5").decimal, Chips(3).signed) == (
        "1,234.50",
        "-12.50",
        "+3",
    )
    assert repr(Chips(-10)) == "Chips('-10')"
    assert Chips("2.50") == Fraction(5, 2)
    assert {Chips("2.50"), Chips(-3)} == {Fraction(5, 2), -3}
    assert sum([Chips(1), Chips("0.5")]) > 1
    assert Chips("0.03") * Fraction(3, 2) == Chips("0.04")


@pytest.mark.parametrize(
    ("text", "odds"),
    [
        *[(text, 40) for text in ("40", "40:1", "40 to 1", "40/1", "41 for 1", "40-to-1", 40)],
        ("1,000 to 1", 1000),
        ("3:2", Fraction(3, 2)),
        ("12.5", Fraction(25, 2)),
        ("even", 1),
        ("Evens", 1),
    ],
)
def test_odds(text, odds):
    assert read_odds(text) == odds


@pytest.mark.parametrize("text", ["-1", "1:0", "0 for 1", "lots", "1e7", "3:"])
def test_bad_odds(text):
    with pytest.raises(MalformedError):
        read_odds(text)


@pytest.mark.parametrize(
    "text",
    [
        "40-30-6-3-1",
        "40/30/6/3/1",
        "40, 30, 6, 3, 1",
        "40,30,6,3,1",
        "40 - 30 - 6 - 3 - 1",
        "40\u201330\u20136\u20133\u20131",
        "1-3-6-30-40",
        "[40, 30, 6, 3, 1,]",
        "40 to 1, 30:1, 7 for 1, 3 to 1, evens",
        "flush=3",
        [40, "30 to 1", 6, 3, 1],
        {"flush": 3, "Three of a Kind": "30 to 1"},
        {"trips": 30, "FLUSH": "3/1"},
    ],
)
def test_pay_tables(text):
    assert dict(ThreeCardPoker(pair_plus=text).pair_plus) == {
        "straight flush": 40,
        "three of a kind": 30,
        "straight": 6,
        "flush": 3,
        "pair": 1,
    }


@pytest.mark.parametrize(
    "text",
    [
        "1,000-200-100-20-15-10-7",
        "1000,200,100,20,15,10,7",
        "1,000,200,100,20,15,10,7",
        "7,10,15,20,100,200,1,000",
    ],
)
def test_a_comma_groups_thousands_only_where_it_must(text):
    assert str(ThreeCardPoker(six_card_bonus=text).six_card_bonus) == "1000-200-100-20-15-10-7"


def test_commas_alone_separate_where_that_gives_a_legal_count():
    assert str(ThreeCardPoker(pair_plus="200,100,30,6,3,1").pair_plus) == "200-100-30-6-3-1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,500-40-30-6-4", "could mean 1-500-40-30-6-4 or 1500-40-30-6-4"),
        ("40-30-6", "has 3 figures, but this pay table needs 5 or 6"),
        ("1,500 to 1, 40:1, 30, 6, 4", "could mean 1-500-40-30-6-4 or 1500-40-30-6-4"),
        ("40-30-6-", "has 3 figures"),
        ("40-30--6-4-1", "negative figure"),
        ("-40-30-6-4-1", "negative figure"),
        ("40-30-six-4-1", "because of .*'six'"),
        ({"flsuh": 3}, "Did you mean flush"),
        ({"trips": 30, "three of a kind": 25}, "given twice"),
        ("flush=3, flush=4", "given twice"),
    ],
)
def test_bad_pay_tables_are_refused_with_the_cause(text, cause):
    with pytest.raises(MalformedError, match=f"pair_plus: .*{cause}"):
        ThreeCardPoker(pair_plus=text)


def test_spread_pays_is_never_reversed():
    assert list(RedDog(spread_pays="1-2-4-5").spread_pays.values()) == [1, 2, 4, 5]
    assert str(RedDog(spread_pays={"1": 6, "spread 5+": 0}).spread_pays) == "6-4-2-1-0"


def test_a_rising_table_given_by_name_survives_being_stored():
    game = ThreeCardPoker(ante_bonus={"straight flush": 1, "trips": 2, "straight": "7:2"})
    assert ThreeCardPoker(**game.rules).ante_bonus["straight"] == Fraction(7, 2)
