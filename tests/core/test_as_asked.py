"""Text is read whole or refused with both readings, and what was read is shown."""

import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

from cardpit import Card, CardpitError, Chips, RedDog, ThreeCardPoker, advise, design, odds, risk
from cardpit.core.cards import codes
from cardpit.core.notation import read_cards
from cardpit.games.registry import make_game
from cardpit.games.rules_file import load_rules
from cardpit.table.felt import felt, rule_changes
from cardpit.wording.notes import table_notes

CASINO_PAGE = """Three Card Poker\u00ae
Pair Plus Payouts

Hand\tPays
Mini Royal (A-K-Q suited)\t200 to 1
Straight Flush ..... 40 to 1
3 of a Kind: 30:1
Straight \u2013 6-1
Flush pays 3 to 1
Pair  Even money
High card  Loses
Malfunction voids all pays.
"""
RED_DOG_PAGE = """Red Dog
Spread | Payout
1 card | 6 to 1
2 cards | 4 to 1
3 cards | 2 to 1
4 or more cards | 1 to 1
Consecutive | Push
Pair | Push
Three of a Kind | 12 to 1
"""


@pytest.mark.parametrize(
    "text",
    [
        "5-1, 4-1, 2-1, 1-1",
        "5/1 4/1 2/1 1/1",
        "5-1, 4-1, 2-1, evens",
        "1 5:1\n2 4:1\n3 2:1\n4 1:1",
        "1 5:1 2 4:1 3 2:1 4-11 1:1",
        "1,5\n2,4\n3,2\n4,1",
        "Spread\t1\t2\t3\t4 to 11\nPays\t5\t4\t2\t1",
        "Spread 1\u20145 to 1 Spread 2\u20144:1 Spread 3\u20142:1 Spread 4\u201311\u20141 to 1",
        "One card pays five to one, two cards 4-1, three cards 2-1, four or more even money",
    ],
)
def test_the_standard_red_dog_table(text):
    assert f"{float(odds(RedDog(spread_pays=text)).house_edge):.2%}" == "2.75%"


@pytest.mark.parametrize(
    ("rule", "value", "table"),
    [
        ("pair_plus", CASINO_PAGE, "200-40-30-6-3-1"),
        ("pair_plus", "royal flush=50", "50-40-30-6-4-1"),
        ("pair_plus", "40/1 30/1 6/1 3/1 1/1", "40-30-6-3-1"),
        ("pair_plus", "Pair Plus: 40-30-6-3-1", "40-30-6-3-1"),
        ("ante_bonus", "6 to 1 Straight Flush\n3 to 1 Trips\nEvens Straight", "6-3-1"),
        ("ante_bonus", "Straight Flush6 to 1Trips3 to 1Straight1 to 1", "6-3-1"),
        ("pair_plus", "Pays (for one)\nFlush 4", "40-30-6-3-1"),
        ("pair_plus", "40-30-6-4-1-push", "40-30-6-4-1-0"),
        ("pair_plus", "flush: 4,5\n*Must be 21 or older", "40-30-6-9:2-1"),
        ("pair_plus", "40-30-6-4-0", "40-30-6-4-0"),
        ("six_card_bonus", "1,000-1,200-1,50-1,25-1,20-1,10-1,5-1", "1000-200-50-25-20-10-5"),
        ("prime", "All 6 cards same color 5 to 1\n3 cards of the same color 3 to 1", "5-3"),
        ("spread_pays", "5-1", "5-1"),
        ("spread_pays", "2 2 1 1", "2-2-1-1"),
        ("spread_pays", "Spread 4-11: 2:1", "5-4-2"),
        ("trips_pays", "12-1", "12"),
        ("qualifier", "King high or better", "13"),
        ("qualifier", "J-high", "11"),
        ("qualifier", "Queen high or better", "12"),
    ],
)
def test_what_a_rule_is_read_as(rule, value, table):
    game_class = RedDog if rule in RedDog.model_fields else ThreeCardPoker
    assert str(getattr(game_class(**{rule: value}), rule)) == table


@pytest.mark.parametrize(
    ("rule", "value", "cause"),
    [
        ("pair_plus", [0, 1, 4, 6, 30, 40], "40-30-6-4-1 .*losing hand.* or 40-30-6-4-1-push"),
        ("pair_plus", "40-30-6-4-1-0", "40-30-6-4-1 .*losing hand.* or 40-30-6-4-1-push"),
        ("pair_plus", "Flush 3 4", "2 columns of pays.* 40-30-6-3-1; .* 40-30-6-4-1"),
        ("pair_plus", "strait flush=50", "Did you mean straight flush"),
        ("pair_plus", "Spade royal flush 200\nFlush 3", "no row 'spade royal flush'"),
        ("pair_plus", "Five of a kind 200\nFlush 3", "no row 'five of a kind'"),
        ("pair_plus", "Flush 3\nFull house 9", "no row 'full house'"),
        ("pair_plus", "Ante Bonus\nStraight flush 5", "titled Ante Bonus, not Pair Plus"),
        ("pair_plus", "Pair -1", "pair cannot lose"),
        ("pair_plus", "High card 1 to 1", "always loses"),
        ("spread_pays", "6-4-two", "'two'"),
        ("spread_pays", "five, 4", "'five'"),
        ("pair_plus", "40-30-flush", "no list of odds"),
        ("spread_pays", "5-2, 4-1", "could mean 5:2-4 or 5-2-4-1"),
        ("spread_pays", "5-1, 4-1, 2-1, 1", "could mean 5-1-4-1-2-1-1 or 5-4-2-1"),
        ("spread_pays", "1 5 2 4 3 2", "could mean 1=5, 2=4, 3=2 or 1-5-2-4-3-2"),
        ("spread_pays", "Spread 4-11:1", "'spread 4-11:1'"),
        ("spread_pays", "1 5:1\n2 4:1\n2 2:1", "given twice"),
        ("spread_pays", "Red Dog (6 decks)\n1 5:1\n2 4:1", "6 decks.* cannot be read"),
        ("spread_pays", "Spread 1 5:1\nPair 11:1", "'pair' is a push"),
    ],
)
def test_a_table_is_never_read_in_part_or_by_a_guess(rule, value, cause):
    game_class = RedDog if rule in RedDog.model_fields else ThreeCardPoker
    with pytest.raises(CardpitError, match=cause) as refusal:
        game_class(**{rule: value})
    assert refusal.value.field == rule


def test_a_pasted_three_of_a_kind_row_sets_its_rule():
    assert RedDog(spread_pays=RED_DOG_PAGE) == RedDog(spread_pays="6-4-2-1", trips_pays=12)
    assert RedDog(trips_pays=9).with_rules(spread_pays=RED_DOG_PAGE).trips_pays == 12
    with pytest.raises(CardpitError, match=r"trips_pays: .* '9', but a row .* 12 to 1"):
        RedDog(spread_pays=RED_DOG_PAGE, trips_pays=9)


def test_rows_left_out_keep_the_odds_in_force_and_say_so():
    before = ThreeCardPoker(pair_plus="50-35-25-6-4-1")
    game = before.with_rules(pair_plus="flush=3, pair=1, straight=6")
    assert str(game.pair_plus) == "50-35-25-6-3-1"
    (note,) = pickle.loads(pickle.dumps(game.with_rules(ties="player"))).notes
    assert re.search("left out.*mini royal.* 50 .*straight flush.* 35 .*of a kind.* 25 ", note)
    whole = before.with_rules(pair_plus=dict(ThreeCardPoker().pair_plus))
    assert (whole, whole.notes) == (ThreeCardPoker(), [])


@pytest.mark.parametrize("saved", ['"40-30-6-4-1-0"', "[0, 1, 4, 6, 30, 40]"])
def test_a_saved_table_with_a_low_zero_opens_as_it_did(tmp_path, saved):
    (tmp_path / "house.toml").write_text(f"pair_plus = {saved}")
    game = ThreeCardPoker.load(tmp_path / "house.toml")
    assert list(game.pair_plus.values()) == [40, 30, 6, 4, 1, 0]
    assert make_game("three-card", {"pair_plus": "40-30-6-4-1-0"}) == game
    assert ThreeCardPoker(**game.rules) == game.with_rules() == pickle.loads(pickle.dumps(game))
    assert "pair is a push" in game.notes[0]
    assert design(game, "pair-plus", edge="40..60", limit=1).tables


def test_a_stored_table_that_was_once_misread_stays_as_it_was_dealt():
    game = make_game("red-dog", {"spread_pays": "5-1-4-1-2-1-1-1"})
    assert game.rules["spread_pays"] == "5-1-4-1-2-1-1-1"
    assert re.search("spread 3.* 4 to 1.*spread 2.* 1 to 1", game.notes[0])


@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        (ThreeCardPoker(pair_plus="40-30-3-4-1"), "pair_plus", "flush pays 4 to 1, more than str"),
        (ThreeCardPoker(pair_plus="40-30-6-5-1"), "pair_plus", "favours the player.* flush pays 5"),
        (ThreeCardPoker(pair_plus="4-3-2-1-1"), "pair_plus", r"edge of 4\d\..* straight pays 2"),
        (RedDog(trips_pays=100), "trips_pays", "favours the player.* three of a kind pays 100"),
    ],
)
def test_an_unlikely_table_has_a_note_that_names_the_row(game, rule, words):
    (note,) = table_notes(game)
    assert note.rule == rule
    assert re.search(words, note)
    assert odds(game).notes == risk(game, bankroll=5, rounds=1).as_json()["notes"] == [note]


@pytest.mark.parametrize(
    "text",
    [
        'ties = "dealer"\n[Pair Plus]\nStraight Flush = 50 to 1\nflush = 3',
        "[pair_plus]\nstraight-flush = 50\nflush = 3\n\nties = dealer",
        "ties = dealer\n\n[Pair Plus]  # from the felt\nStraight Flush ... 50 to 1\nFlush\t3:1\n",
        'ties = dealer\npair_plus = """\nStraight Flush 50 to 1\nFlush 3 to 1\n"""',
        "[Three Card Poker]\nTies = dealer\nPair Plus = [50 to 1, 30 to 1, 6 to 1, 3 to 1, evens]",
        '{"ties": "dealer", "pair_plus": [50, 30, 6, 3, 1], "prime": null}',
        '// ours\n{"Ties": "dealer", "Pair Plus": {"straight flush": 50.0, "flush": "3:1",},}',
        '{"game": "three-card", "rules": {"ties": "dealer", "pair_plus": "50-30-6-3-1"}}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_rules_file(tmp_path, text, encoding):
    (tmp_path / "house").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    game = ThreeCardPoker.load(tmp_path / "house")
    assert game == ThreeCardPoker(ties="dealer", pair_plus="50-30-6-3-1")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_a_short_rules_file_that_is_not_ascii(tmp_path, encoding):
    (tmp_path / "house.toml").write_bytes('min_bet = "€25"\n'.encode(encoding))
    assert RedDog.load(tmp_path / "house.toml").min_bet == 25


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"ties": "push", "ties": "dealer"}', "given twice"),
        ('{"ties": push}', "not JSON: .* line 1"),
        ('{"game": "red-dog", "rules": {}}', "for 'red-dog', not for Three Card Poker"),
        ("ties = push\n[Pair Plus]\nflush = 3\nties = dealer", "given twice"),
    ],
)
def test_a_doubtful_rules_file_is_refused(tmp_path, text, cause):
    (tmp_path / "house").write_text(text)
    with pytest.raises(CardpitError, match=cause):
        ThreeCardPoker.load(tmp_path / "house")


def test_a_change_can_mend_a_rules_file(tmp_path):
    (tmp_path / "house.toml").write_text("min_bet = 600")
    assert load_rules(RedDog, [tmp_path / "house.toml"], {"max_bet": 900}).min_bet == 600


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("J-8-5 of hearts", "Jh 8h 5h"),
        ("♥J85", "Jh 8h 5h"),
        ("♥A K♦", "Ah Kd"),
        ("AKQs", "As Ks Qs"),
        ("Q 6 4s", "Qc 6d 4s"),
        ("A K 10h", "Ac Kd Th"),
        ("KKs", "Kc Ks"),
        ("four kings", "Kc Kd Kh Ks"),
        ("4 sevens", "7c 7d 7h 7s"),
        ("4 7s", "4c 7s"),
        ("2 kings, 5", "Kc Kd 5h"),
        ("pair of kings and a 5", "Kc Kd 5h"),
        ("a k 5", "Ac Kd 5h"),
        ("K and A 5", "Kc Ad 5h"),
        ("0H", "Th"),
        ("🂡🂽🃚", "As Qh Tc"),
        ("ace_of_spades", "As"),
        ("Ah Qx", "Ah Qc"),
    ],
)
def test_what_cards_are_read_as(text, cards):
    assert " ".join(codes(read_cards(text).groups[0])) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kings", "does not say how many"),
        ("four 7s", "could mean '4 sevens' or the two cards '4 7s'"),
        ("5 kings", "one deck holds only 4"),
        ("999 aces " * 9999, "more cards than any shoe holds"),
        ("AKQs, ace of spades, Ah, Ad, Ac", "5 aces"),
    ],
    ids=lambda text: text[:20],
)
def test_doubtful_cards_are_refused(text, cause):
    with pytest.raises(CardpitError, match=cause):
        read_cards(text)


def test_a_suited_hand_takes_a_suit_that_is_left():
    assert codes(read_cards("AKQs", "As Kh").groups[0]) == ["Ad", "Kd", "Qd"]


def test_advice_is_for_the_cards_that_were_meant():
    assert advise(ThreeCardPoker(), "J-8-5 of hearts").best == "play"
    advice = advise(RedDog(decks=1), "3 10", seen="four kings")
    assert (advice.best, advice.win_chance) == ("raise", Fraction(24, 46))
    assert advice.as_json()["seen_count"] == 4


def test_a_card_is_made_from_its_name():
    assert pickle.loads(pickle.dumps(Card("10♥"))).name == "ten of hearts"
    assert (Card("Ah").rank, Card("Ah").suit, Card(Card("Ah"))) == (14, 2, Card("ace of hearts"))
    for name in ("10", "Ah Kd", 5):
        with pytest.raises(CardpitError, match="not one card with its suit"):
            Card(name)


def test_numpy_numbers_are_read_as_plain_ones():
    def answers(whole, real, array):
        game = RedDog(decks=whole(6), spread_pays=array([6, 4, 2, 1]), penetration=real(0.7))
        other = ThreeCardPoker(pair_plus={"flush": whole(3)}, qualifier=whole(13))
        dealt = other.deal(whole(10), real(2.5), seed=whole(3))
        visit = risk(game, whole(5), bankroll=whole(100), rounds=whole(9), goal=real(120))
        return [
            *(game, other, dealt.choose("fold", whole(1)).hand(whole(1)), visit.as_json()),
            game.settle(whole(10), array([real(5), real(10)]), whole(7), "raise").net,
            advise(game, array([3, 10]), seen=array([13, 13])).as_json(),
            odds(game, strategy=whole(8)).house_edge,
            design(other, "pair-plus", edge=array([2, 4]), limit=whole(1)).as_json(),
            (Chips(whole(100)) * whole(100), Chips(10) < whole(120)),
        ]

    assert answers(np.int8, np.float32, np.array) == answers(int, float, list)


UNLIKELY = ["red-dog", "--set", "spread_pays=5-1-2-1"]
(NOTE,) = RedDog(spread_pays="5-1-2-1").notes
QUESTIONS = [
    ["rules"],
    ["odds"],
    ["advise", "--hand", "3 10"],
    ["settle", "--hand", "7 8"],
    ["risk", "--bankroll", "10", "--rounds", "5"],
    ["design", "--edge", "2..9", "--limit", "1"],
    ["simulate", "--rounds", "10", "--workers", "1"],
]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[0])
def test_every_answer_carries_the_note(cardpit, question):
    command, *flags = question
    assert NOTE in cardpit(command, *UNLIKELY, *flags).out
    assert cardpit(command, *UNLIKELY, *flags, "--json").json["notes"] == [NOTE]


def test_a_table_a_drill_and_a_report_open_with_the_note(cardpit, tmp_path):
    assert NOTE in cardpit("play", *UNLIKELY).out
    assert NOTE in cardpit("drill", *UNLIKELY).out
    assert NOTE in cardpit("report", *UNLIKELY, "--output", tmp_path / "par.csv").out
    assert NOTE in (tmp_path / "par.csv").read_text("utf-8-sig")


def test_a_casinos_page_given_to_set_is_priced_and_echoed(cardpit):
    pasted = ["odds", "three-card", "--bet", "pair-plus=1", "--set", f"pair_plus={CASINO_PAGE}"]
    assert cardpit(*pasted, "--json").json["wagers"]["pair-plus"]["house_edge"] == "242/5525"
    assert re.search("mini royal.* 200 .*straight flush.* 40", cardpit(*pasted).out)


@pytest.mark.parametrize("question", [["odds"], ["advise", "--hand", "3 10"]])
def test_cards_seen_are_echoed_with_their_count(cardpit, question):
    out = cardpit(question[0], "red-dog", *question[1:], "--seen", "four kings, 5").out
    assert re.search("5 cards.*4 kings.*1 five", out)


def test_a_row_that_pushes_is_printed_as_a_push(cardpit):
    before = ThreeCardPoker(side_bets={"mine": {"pays": {"flush": 9, "pair": 1}}})
    game = before.with_rules(**{"pair_plus": "40-30-6-4-push", "side_bets.mine.pays.pair": "push"})
    printed = {table.title: table.rows[-1] for table in felt(game).pay_tables}
    assert printed["Pair Plus"] == printed["Mine"] == ("Pair", "push")
    assert [change.after for change in rule_changes(before, game)] == ["push", "push"]
    assert re.search(r"Pair +push", cardpit("rules", "3cp", "--set", "pair_plus=pair=push").out)


@pytest.mark.parametrize(
    ("game", "rule", "page", "line"),
    [
        (ThreeCardPoker, "pair_plus", CASINO_PAGE, "dealer qualifies with king high"),
        (ThreeCardPoker, "pair_plus", CASINO_PAGE, "ties go to the house"),
        (RedDog, "spread_pays", RED_DOG_PAGE, "dealt from a single deck"),
    ],
)
def test_small_print_that_states_a_rule_is_quoted_in_a_note(game, rule, page, line):
    plain, noted = game(**{rule: page}), game(**{rule: f"{page}*{line.capitalize()}."})
    assert noted == plain
    (note,) = set(noted.notes) - set(plain.notes)
    assert f"'{line}'" in note


@pytest.mark.parametrize("line", ["Payouts include your original stake", "All pays are for one"])
def test_small_print_may_say_that_the_figures_count_the_stake(line):
    assert str(ThreeCardPoker(pair_plus=f"41-31-7-4-2\n{line}").pair_plus) == "40-30-6-3-1"
    with pytest.raises(CardpitError, match="stake is included, but pays '4 to 1'"):
        ThreeCardPoker(pair_plus=f"Flush 4 to 1\n{line}")
    apart = ThreeCardPoker(pair_plus="Flush 3\nPayouts do not include the stake")
    assert apart.pair_plus["flush"] == 3


@pytest.mark.parametrize(
    "across",
    [
        "1\t2\t3\t4\n6\t4\t2\t1",
        "1 2 3 4+\n6 to 1 4 to 1 2 to 1 even money",
        "Spread,1,2,3,4-11\nPayout,6,4,2,1",
        "| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n| 6:1 | 4:1 | 2:1 | 1:1 |",
    ],
)
def test_a_line_of_spreads_over_a_line_of_odds_is_read_by_column(across):
    assert RedDog(spread_pays=across) == RedDog(spread_pays="6-4-2-1")
    with pytest.raises(CardpitError, match="4 names over 5 figures"):
        RedDog(spread_pays=f"{across} 1")


def test_odds_with_a_point_for_thousands_are_refused_with_both_readings():
    with pytest.raises(CardpitError, match=r"could mean 2\.5 or 2,500"):
        ThreeCardPoker(side_bets={"mine": {"pays": {"mini royal": "2.500 to 1"}}})
    assert RedDog(trips_pays="12.5 to 1").trips_pays == Fraction(25, 2)


def test_a_side_bet_takes_a_pasted_table_title_and_all():
    page = "Lucky Bonus\n\nHand Pays\nTrips 30:1\nStraight pays 6 to 1\nFlush 3-1\nPair Push\n"
    pays = {"three of a kind": 30, "straight": 6, "flush": 3, "pair": "push"}
    pasted = ThreeCardPoker(side_bets={"mine": {"pays": page + "All others lose"}})
    assert pasted == ThreeCardPoker(side_bets={"mine": {"pays": pays}})
    for unread in ("Mini royal pays double\n" + page, page + "All others 1 to 1"):
        with pytest.raises(CardpitError, match=r"cannot be read|always loses"):
            ThreeCardPoker(side_bets={"mine": {"pays": unread}})


def test_a_side_bets_design_gives_no_figures_out_of_their_order(cardpit):
    rows = "side_bets.mine.pays=post=7, three of a kind=20"
    said = cardpit("design", "red-dog", "--set", rows, "--wager", "mine", "--edge", "0..9").out
    assert re.search(r"post=\d+, three of a kind=\d+", " ".join(said.split()))
    assert "20-7" not in said
    assert "The figures are for" not in said


def test_under_a_cap_the_antes_figure_says_which_play_it_is_for(cardpit):
    capped = ["odds", "3cp", "--set", "max_payout=300", "--bet", "10", "--bet"]
    mine = ["--set", "side_bets.mine.pays.high card=1", "--set", "side_bets.mine.fold=loses"]
    said = " ".join(cardpit(*capped, "mine=10", *mine).out.split())
    assert re.search(r"Always play.*best play of it.*Q-6-4.*3\.37", said)
    assert "best play of it" not in " ".join(cardpit(*capped, "pair-plus=1").out.split())


@pytest.mark.parametrize(
    "ask",
    [
        odds,
        lambda game, bets, **seen: risk(game, bets, bankroll=200, rounds=2, **seen),
        lambda game, bets, **seen: design(game, "pair-plus", edge="2..4", bets=bets, **seen),
    ],
)
def test_a_note_on_an_edge_says_what_it_holds_for_where_the_answer_has_another(ask):
    game, bets = ThreeCardPoker(pair_plus="40-30-6-5-1", max_payout=100), {"pair-plus": 25}
    assert odds(game, bets).wagers["pair-plus"].house_edge > 0
    (note,) = ask(game, bets).notes
    assert re.search("bet of 1,.*favours the player.*2.6425%", note)
    (note,) = ask(game, bets, sees=1).notes
    assert "no glimpse" in note
