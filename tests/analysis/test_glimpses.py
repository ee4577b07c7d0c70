"""Cards known by their group or only now and then, and strategies that are functions."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, advise, odds, risk
from cardpit.analysis.glimpses import read_ranks
from cardpit.core.cards import codes
from tests.analysis import plain
from tests.other_games import ThreeWays

POKER = ThreeCardPoker()
DECK = ["As", "Ks", "Qs", "Qh", "Jd", "9c", "9h", "4d", "2c"]
GONE = [card for card in plain.DECK if card not in DECK]


def test_a_card_known_as_ace_picture_or_neither():
    found = odds(POKER, sees=1, tells="A/JQK")
    assert found.house_edge == Fraction(-2450599, 101792600)
    assert found.sentence == (
        "Against 2 to 10: Always play. Against J to K: Play Q-J-5 or better. "
        "Against A: Play A-9-2 or better."
    )
    assert [advise(POKER, hand, among="JQK").best for hand in ("QJ4", "QJ5")] == ["fold", "play"]


def test_a_card_known_as_queen_to_ace_and_how_often_it_must_be():
    found = odds(POKER, sees=1, tells="QKA")
    assert found.house_edge == Fraction(-467689, 25448150)
    even = odds(POKER, sees=1, tells="QKA", how_often=found.break_even_how_often)
    assert even.house_edge == 0
    assert even.sentence.endswith("With no glimpse: Play Q-6-4 or better.")
    assert odds(POKER, sees=1, how_often=0).house_edge == odds(POKER).house_edge
    assert odds(POKER).break_even_how_often is None
    assert odds(RedDog(), sees=1, tells="2..A").break_even_how_often is None


def plain_chances(face_up, tell, choose=None):
    """Each net's chance. The dealer's cards are in order: one face up if any, then one glimpsed."""
    nets = Counter()
    for hand in combinations(DECK, 3):
        by_view = defaultdict(list)
        for dealer in permutations([card for card in DECK if card not in hand], 3):
            both = [plain.ante(plain.STANDARD, hand, dealer, plays) for plays in (False, True)]
            by_view[dealer[:face_up], tell(dealer[face_up])].append(both)
        for view, deals in by_view.items():
            options = [*zip(*deals, strict=True)]
            nets.update(options[choose(hand, *view)] if choose else max(options, key=sum))
    return plain.shares(nets)


def chances(found):
    return {row.pays: row.chance for row in found.together.rows}


def group_of(card):
    return (card[0] == "A", card[0] in "JQK")


@pytest.mark.parametrize("face_up", [0, 1])
@pytest.mark.parametrize(("tells", "tell"), [("A/JQK", group_of), (None, str)])
def test_groups_and_shares_against_a_plain_enumerator(face_up, tells, tell):
    game = ThreeCardPoker(face_up=face_up)
    seen, unseen = plain_chances(face_up, tell), plain_chances(face_up, lambda card: None)
    assert seen != unseen
    assert chances(odds(game, sees=1, tells=tells, seen=GONE)) == seen
    mixed = {net: (4 * seen.get(net, 0) + unseen.get(net, 0)) / 5 for net in seen | unseen}
    assert chances(odds(game, sees=1, tells=tells, how_often="80%", seen=GONE)) == mixed


@pytest.mark.parametrize("shown", [(), ("Jd",)])
def test_advice_among_ranks_against_a_plain_enumerator(shown):
    hand = ("Qs", "9c", "4d")
    rest = [card for card in DECK if card not in hand + shown]
    dealers = [shown + d for d in permutations(rest, 3 - len(shown)) if d[0][0] in "QKA"]
    nets = plain.three_card_nets(plain.STANDARD, {"ante": 1}, hand, dealers, True)
    found = advise(POKER, hand, dealer=shown, seen=GONE, among="QKA")
    assert found.values["play"] == Fraction(sum(nets), len(nets))


def test_advice_among_ranks_counts_every_copy_in_a_shoe():
    found = advise(RedDog(decks=2), "5 9", among="5, 6, 7")
    assert found.win_chance == Fraction(16, 23)


def test_risk_follows_a_glimpse():
    glimpse = {"sees": 1, "tells": "QKA", "how_often": "3/4"}
    found = risk(POKER, bankroll=100, rounds=5, **glimpse)
    assert found.mean == pytest.approx(100 - 5 * float(odds(POKER, **glimpse).house_edge))


def test_a_function_that_is_a_threshold_has_its_odds_and_its_sentence():
    game, terms = RedDog(raise_size="up-to-bet"), {"bankroll": 35, "rounds": 20}

    def own(hand):
        return "raise" if hand[1].rank - hand[0].rank > 4 else "call"

    for seen in ("", "5 5 5 K"):
        found, named = (odds(game, 10, strategy=each, seen=seen) for each in (own, 4))
        assert (chances(found), found.sentence) == (chances(named), named.sentence)
    found, named = (risk(game, 10, strategy=each, **terms) for each in (own, 4))
    assert (found.ruin, found.mean) == pytest.approx((named.ruin, named.mean))


def test_a_function_that_cannot_afford_its_choice_takes_the_best_that_it_can():
    game, terms = ThreeWays(double_pays=1), {"bankroll": 25, "rounds": 5}
    found, named = (risk(game, 10, strategy=s, **terms) for s in (lambda hand: "triple", "always"))
    assert (found.ruin, found.mean) == pytest.approx((named.ruin, named.mean))


def test_a_function_may_look_at_suits_where_the_rules_do_not():
    for seen in ("", "5 5 5 K"):
        never, always = (odds(RedDog(), strategy=s, seen=seen) for s in ("never", "always"))
        on_red = odds(RedDog(), strategy=lambda hand: "r" if hand[0].red else "c", seen=seen)
        assert on_red.house_edge == (never.house_edge + always.house_edge) / 2


@pytest.mark.slow
def test_a_function_sees_the_card_that_is_face_up_and_the_group_of_another():
    def own(hand, dealer, among):
        matched = any(card.suit == dealer[0].suit for card in hand)
        return "play" if matched != (14 in among) else "fold"

    def plainly(hand, up, is_ace):
        return any(card[1] == up[0][1] for card in hand) != is_ace

    found = odds(ThreeCardPoker(face_up=1), strategy=own, sees=1, tells="A", seen=GONE)
    assert chances(found) == plain_chances(1, lambda card: card[0] == "A", plainly)


@pytest.mark.slow
def test_a_function_sees_the_group_of_a_card():
    def own(hand, among):
        return "play" if ("Ks" in codes(hand)) == (14 in among) else "fold"

    expected = plain_chances(0, lambda c: c[0] == "A", lambda hand, _, ace: ("Ks" in hand) == ace)
    assert chances(odds(POKER, strategy=own, sees=1, tells="A", seen=GONE)) == expected


@pytest.mark.parametrize(
    "typed",
    ["JQK", "kqj", "J Q K", "J-Q-K", "J..K", "jacks, queens, kings", "face cards", [11, "Q", 13]],
)
def test_ranks_as_people_type_them(typed):
    assert read_ranks(typed) == (11, 12, 13)


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"tells": "A"}, "tells", "set sees to 1"),
        ({"sees": 2, "tells": "A"}, "tells", "set sees to 1"),
        ({"sees": 1, "tells": "QKA/A"}, "tells", "A is in two groups"),
        ({"sees": 1, "tells": "A//K"}, "tells", "at least one rank"),
        ({"sees": 1, "tells": "Ah"}, "tells", "names a suit"),
        ({"sees": 1, "tells": "red/black"}, "tells", "'red' is not a group of ranks"),
        ({"sees": 1, "tells": "2-10"}, "tells", r"2,10 or 2\.\.10"),
        ({"sees": 1, "tells": "A..3"}, "tells", r"ace high or low. Write 3\.\.A or A23"),
        ({"sees": 1, "tells": "ace to ten/K"}, "tells", "ace high or low"),
        ({"sees": 1, "tells": "A,JQK"}, "tells", "Write JQKA for one, or put / between"),
        ({"sees": 1, "tells": "ace paint"}, "tells", "one group or several"),
        ({"sees": 1, "tells": "A, 2..10"}, "tells", "one group or several"),
        ({"sees": 1, "tells": ""}, "tells", "at least one rank"),
        (
            {"sees": 1, "tells": "A", "strategy": lambda h, dealer: "play"},
            "strategy",
            "named among",
        ),
        ({"sees": 1, "strategy": lambda h, among: "play"}, "strategy", "named dealer"),
        ({"accept": 5}, "accept", "0.05 or 5%"),
        ({"how_often": "80%"}, "how_often", "set sees"),
        ({"sees": 1, "how_often": 80}, "how_often", "75%"),
        ({"strategy": lambda hand, up: "play"}, "strategy", "name that argument dealer"),
        ({"sees": 2, "strategy": lambda hand, dealer: "play"}, "strategy", "Glimpse fewer"),
    ],
)
def test_a_refusal_names_its_field_and_cause(given, field, words):
    with pytest.raises(CardpitError, match=words) as refusal:
        odds(POKER, **given).house_edge  # noqa: B018
    assert refusal.value.field == field


def test_advice_refuses_a_group_that_cannot_be():
    with pytest.raises(CardpitError, match="already out"):
        advise(POKER, "As Ah Ad", seen="Ac", among="A")
    with pytest.raises(CardpitError, match="not 4"):
        advise(POKER, "As Ah Ad", dealer="2c 3c 4c", among="K")
    for among, words in [("A/JQK", "several groups"), ("A..3", "high or low"), ("", "one rank")]:
        with pytest.raises(CardpitError, match=words):
            advise(POKER, "Qs Jh 5d", among=among)


@pytest.mark.parametrize("typed", ["A..J", "J, Q, K or A", "jack to ace", "JQKA", "A, JQK / 2..10"])
def test_one_group_that_can_be_read_only_one_way(typed):
    assert odds(POKER, sees=1, tells=typed).question.glimpse.tells == (
        (11, 12, 13, 14),
        tuple(range(2, 11)),
    )


def test_what_cannot_help_is_said_and_not_left_out(cardpit):
    def said(*words):
        return " ".join(cardpit(*words).out.split())

    bets = ("--bet", 10, "--bet", "pair-plus=20", "--sees", 1, "--tells", "A/JQK")
    assert "No share of rounds with that glimpse is enough" in said("odds", "three-card", *bets)
    assert "No bet here pays envy" in said("odds", "red-dog", "--players", 6)
    assert "no bankroll lasts" in said("odds", "red-dog", "--accept", "1%")
    assert "no bankroll lasts" in said("simulate", "red-dog", "--rounds", 99, "--accept", "1%")
    assert "no bankroll lasts" not in said("odds", "red-dog")
    assert "against an ace" in said("advise", "three-card", "--hand", "Q-J-5", "--among", "A")


def test_the_commands(cardpit, tmp_path):
    glimpse = ("--sees", 1, "--tells", "QKA", "--how-often", "80%")
    found = cardpit("odds", "3cp", *glimpse, "--json").json
    assert (found["tells"], found["how_often"]) == (["QKA", "23456789TJ"], "4/5")
    assert found["wagers"]["ante"]["house_edge"] == "-4049579/508963000"
    assert float(Fraction(found["break_even_how_often"])) == pytest.approx(0.6473, abs=1e-4)
    visit = cardpit("risk", "3cp", *glimpse, "--bankroll", 9, "--rounds", 1, "--json").json
    assert visit["mean"] == pytest.approx(9 + 4049579 / 508963000)
    advice = cardpit("advise", "3cp", "--hand", "Q64", "--among", "JQK", "--json").json
    assert (advice["best"], advice["among"]) == ("fold", "JQK")
    (own := tmp_path / "own.py").write_text("def timid(hand):\n print(hand)\n return 'call'")
    found, named = (cardpit("odds", "reddog", "--strategy", s, "--json") for s in (own, "never"))
    assert found.json["wagers"] == named.json["wagers"]
