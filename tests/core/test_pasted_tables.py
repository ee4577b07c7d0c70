"""A pasted table is read exactly or refused, as a built-in bet and as a user's."""

import json
import pickle
import random
import re
from fractions import Fraction

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, design, odds
from cardpit.games.pay_rule import pay_rows
from cardpit.games.registry import make_game
from cardpit.games.rules_file import load_rules, write_rules
from cardpit.reports.house import fingerprint
from cardpit.table.felt import felt

TRIALS = 100
PAIR_PLUS = {"straight flush": 48, "three of a kind": 52, "straight": 720, "flush": 1096}
PAIR_PLUS["pair"] = 3744
SIX_CARDS = {"royal flush": 188, "straight flush": 1656, "four of a kind": 14664}
SIX_CARDS |= {"full house": 165984, "flush": 205792, "straight": 361620, "three of a kind": 732160}
SPREADS = {"spread 1": 704, "spread 2": 1280, "spread 3": 1728, "spread 4 to 11": 14592}
BETS = {
    "pair_plus": (ThreeCardPoker, "pair-plus", PAIR_PLUS, {}),
    "six_card_bonus": (ThreeCardPoker, "six-card-bonus", SIX_CARDS, {"cards": "six"}),
    "spread_pays": (RedDog, "bet", SPREADS, {}),
}
OTHER_NAMES = {
    "three of a kind": ["Trips", "3 of a Kind", "Three-of-a-kind (same rank)"],
    "four of a kind": ["Quads"],
    "pair": ["One Pair"],
    "spread 1": ["1 card spread"],
    "spread 4 to 11": ["Spread 4+", "4 or more cards", "Spread 4-11"],
}
TITLES = ["", "Golden Reef Casino", "## Pay Table 2", "Winning hands are paid as follows:"]
FOOTERS = ["", "Good luck!", "House edge: 4.5%", "All other hands lose", "Total 22,100 100%"]
# Each may change what the table means.
TRAPS = ["All pays are halved on Sundays", "Mystery hand 500 to 1", "A 5% commission is taken"]
SEPARATORS = ["\t", " | ", "   ", " ", ",", ";", " ..... ", " - ", " / ", ": ", "\n"]


def layout(rng, table, ways):
    """Print a table somehow. Also say whether a reader has no excuse to refuse it."""
    style = rng.choice(["{}", "+{}", "{} to 1", "{}:1", "{}/1", "{}-1"])
    stake = rng.choice([""] * 4 + ["head", "print", "for"])
    style = {"head": "{}", "print": "{}", "for": "{} for 1"}.get(stake, style)
    total, gap = 2 * sum(ways.values()), rng.choice(SEPARATORS)
    grouped = "{}" if gap == "," else "{:,}"
    columns = {
        "Hand": lambda row: rng.choice([row, *OTHER_NAMES.get(row, [])]),
        "Total return" if stake == "head" else rng.choice(["Pays", "Payout"]): lambda row: (
            style.format(table[row] + bool(stake))
        ),
    }
    others = {
        "Combinations": lambda row: grouped.format(ways[row]),
        "Probability": lambda row: f"{ways[row] / total:.6f}",
        "Chance": lambda row: f"{ways[row] / total:.2%}",
        "Contribution": lambda row: f"{ways[row] / total * table[row]:+.6f}",
    }
    columns |= dict(rng.sample([*others.items()], rng.choice([0, 0, 1, 2, 3])))
    heads = rng.sample([*columns], len(columns)) if rng.random() < 0.3 else [*columns]
    rows = rng.sample([*table], len(table)) if rng.random() < 0.3 else table
    cells = [heads] * (stake == "head" or rng.random() < 0.7)
    cells += [[columns[head](row) for head in heads] for row in rows]
    lines = [rng.choice(TITLES), *map(gap.join, cells), rng.choice(FOOTERS)]
    lines += ["Payouts include the original stake."] * (stake == "print")
    text = rng.choice(["\n", "\r\n", "\n\n", "\r"]).join(lines)
    is_plain = gap in ("\t", " | ", "   ") or (gap == " " and heads[0] == "Hand")
    return rng.choice([str, str.upper, str.title])(text), is_plain


@pytest.mark.parametrize(
    "own", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["built in", "a user's"]
)
@pytest.mark.parametrize("rule", BETS)
def test_generated_layouts_are_read_exactly_or_refused(rule, own):
    game, wager, ways, cards = BETS[rule]
    rng, read = random.Random(rule), 0

    def pays(text):
        rules = {"side_bets": {"mine": {"pays": text, **cards}}} if own else {rule: text}
        rows = pay_rows(game(**rules), "mine" if own else wager)
        return {row.replace("or more", "to 11"): prize.odds for row, prize in rows.items()}

    for _ in range(TRIALS):
        figures = rng.sample([*range(1, 60), 100, 222, 250, 777, 1000], len(ways))
        table = dict(zip(ways, sorted(figures, reverse=True), strict=True))
        text, is_plain = layout(rng, table, ways)
        with pytest.raises(CardpitError):
            pays(f"{text}\n{rng.choice(TRAPS)}")
        try:
            found = pays(text)
        except CardpitError:
            assert not is_plain, text
            continue
        assert found == table | ({"three of a kind": 11} if wager == "bet" and not own else {}), (
            text
        )
        read += 1
    assert read > 0.8 * TRIALS


def rows(figures, head="", foot=""):
    lines = (f"{hand}\t{figure}" for hand, figure in zip(PAIR_PLUS, figures.split(), strict=False))
    return "\n".join([head, *lines, foot]).replace("|", "\t")


def mine(pays, **keys):
    return ThreeCardPoker(side_bets={"mine": {"pays": pays, **keys}})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rows("48 52 720 1096 3744", "Hand|Ways"), "column head 'ways'"),
        (rows("41 31 7 4 2", "Hand|Multiplier"), "column head 'multiplier'"),
        (rows("41 31 7 4 2", "Returns"), "column head 'returns'"),
        (rows("41 31 7 4 2", foot="The house keeps the wager"), "cannot be read.*'keeps'"),
        (rows("48 52 720 1096 3744"), "counts or chances"),
        (rows(".0022 .0024 .0326 .0496 .1694"), "counts or chances"),
        (rows("1.000 30 6 3 1"), "could mean 1 or 1,000"),
        (rows("40 30 6 3 1", "Mini royal|A car"), "needs odds"),
        (rows("40 30 6 3 1", foot="A pair of twos does not pay"), "cannot be read.*'not'"),
        (rows("40 30 6 3 1", foot="All other hands push"), "always loses"),
        (rows("40|35 30|33 6|6 3 1|1"), "'flush' has fewer figures"),
        ("Running flush 40\nRun 6", "no row 'run"),
    ],
)
def test_what_is_refused_for_every_bet(text, cause):
    for read in mine, lambda text: ThreeCardPoker(pair_plus=text):
        with pytest.raises(CardpitError, match=cause):
            read(text)


def test_a_table_is_whole_unless_it_is_an_edit(tmp_path):
    partial = rows("50 30 6 3")
    with pytest.raises(CardpitError, match="leaves out the pair"):
        ThreeCardPoker(pair_plus=partial)
    with pytest.raises(CardpitError, match="leaves out the spread 4 to 11"):
        RedDog(spread_pays="1 5:1\n2 4:1\n3 2:1")
    (file := tmp_path / "house.toml").write_text(f"[Pair Plus]\n{partial}")
    for game in ThreeCardPoker.load(file), ThreeCardPoker(pair_plus=partial.replace("\t", "=")):
        assert str(game.pair_plus) == "50-30-6-3-1"


@pytest.mark.parametrize(
    "line", ["All other hands lose", "Anything less 0", "Loser -1", "No other hand wins"]
)
def test_a_catch_all_covers_the_rows_left_out(line):
    game = ThreeCardPoker(pair_plus=rows("40 30 6 4", foot=line), ante_bonus=f"trips=4\n{line}")
    assert [*game.pair_plus.values(), *game.ante_bonus.values()] == [40, 30, 6, 4, -1, 0, 4, 0]
    assert [*mine(rows("40 30 6 4", foot=line)).wagers["mine"].pays] == [*PAIR_PLUS][:4]


def test_a_high_card_row_of_zero_loses_unless_cardpit_wrote_it(tmp_path):
    def high_card(game):
        return game.wagers["mine"].pays["high card"].odds

    assert high_card(mine("Pair 1\nHigh card 0")) == high_card(mine({"high card": 0})) == -1
    stored = make_game("three-card", {"side_bets": '{"mine":{"pays":{"high card":"0"}}}'})
    (file := tmp_path / "house.toml").write_text('[side_bets.mine.pays]\n"high card" = "0"')
    assert high_card(stored) == 0
    assert ThreeCardPoker(**stored.rules) == ThreeCardPoker.load(file) == stored


@pytest.mark.parametrize(
    "text",
    [
        rows("5|40 4|30 1|6 -|3 |1", "Hand|Ante Bonus|Pair Plus"),
        rows("5|40 4|30 1|6 3 1", "Hand|Ante Bonus|Pair Plus").replace("\t", " "),
        rows("5 4 1", "Ante Bonus") + rows("40 30 6 3 1", "Pair Plus"),
    ],
)
def test_of_two_bets_each_takes_its_own(text):
    game = ThreeCardPoker(pair_plus=text, ante_bonus=text)
    assert (str(game.pair_plus), str(game.ante_bonus)) == ("40-30-6-3-1", "5-4-1")


@pytest.mark.parametrize(
    ("game", "rule", "text", "choices"),
    [
        (ThreeCardPoker, "ante_bonus", rows("5|4 4|3 1|1", "Hand|A|B"), ["5-4-1", "4-3-1"]),
        (RedDog, "spread_pays", "Table A: 5-4-2-1\nTable B: 6-3-1", ["5-4-2-1", "6-3-1"]),
        (RedDog, "side_bets.x.pays", "Hand\tA\tB\nPost\t7\t8", ["post=7", "post=8"]),
    ],
)
def test_several_schedules_are_offered(game, rule, text, choices):
    with pytest.raises(CardpitError, match=".*".join(choices)) as refusal:
        game(**{rule: text})
    assert [*refusal.value.choices.values()] == choices


@pytest.mark.parametrize("rule", ["pair_plus", "side_bets.mine.pays"])
def test_a_printed_edge_checks_the_reading(cardpit, rule):
    def pasted(foot):
        return ThreeCardPoker(**{rule: rows("40 30 6 3 1", foot=foot)})

    for right in "House edge: 7.28%", "A 7.3% house edge", "RTP 92.724%", "Total -0.072760":
        assert odds(pasted(right)).notes == []
    (note,) = odds(pickle.loads(pickle.dumps(pasted("House edge 7.27%")))).notes
    assert "7.27%" in note
    assert "7.2760%" in note
    setting = f"{rule}={rows('40 30 6 3 1', 'House edge 2.32%')}"
    for command in ["odds"], ["settle", "--hand", "Q64", "--choice", "fold"]:
        assert "2.32%" in cardpit(*command, "3cp", "--set", setting).out.splitlines()[0]


def test_a_pasted_side_bet_can_have_one_row_changed(tmp_path):
    (file := tmp_path / "house.toml").write_text(f"[side_bets.mine.pays]\n{rows('9 8 7')}")
    changes = {"side_bets.mine.pays.trips": "5", "side_bets.mine.pays.straight": "none"}
    assert load_rules(ThreeCardPoker, [file], changes) == mine(rows("9 5"))


def test_odds_for_one_are_printed_as_they_were_written(tmp_path):
    rules = {"side_bets": {"mine": {"pays": {"trips": "1,000 for 1"}}}}
    game = ThreeCardPoker(pair_plus="41 for 1, 30, 6, 4, 1", **rules)
    (file := tmp_path / "house.toml").write_text(write_rules(game))
    stored = make_game(game.name, json.loads(json.dumps(game.rules)))
    for same in stored, ThreeCardPoker.load(file), pickle.loads(pickle.dumps(game)):
        printed = {table.title: table.rows[0][1] for table in felt(same).pay_tables}
        assert (printed["Pair Plus"], printed["Mine"]) == ("41 for 1", "1,000 for 1")
    to_one = mine({"trips": 999})
    assert fingerprint(game) == fingerprint(to_one)
    assert game.terms_of("mine") == to_one.terms_of("mine")


@pytest.mark.parametrize(
    ("row", "hands"),
    [
        ("any ace", 22100 - 17296),  # all but the three-card hands from 48 cards
        ("three face cards", 220),
        ("at least two sevens", 6 * 48 + 4),
        ("jack high or worse", 6720),  # the hands with which the dealer does not qualify
        ("AKQ clubs/hearts", 2),
    ],
)
def test_how_many_hands_a_row_takes(row, hands):
    game = mine(f"{row} 1 to 1")
    assert odds(game).wagers["mine"].house_edge == 1 - Fraction(2 * hands, 22100)
    assert make_game(game.name, game.rules) == game


def progressive(pays, part="pays"):
    return load_rules(ThreeCardPoker, ["progressive"], {f"side_bets.progressive.{part}": pays})


@pytest.mark.parametrize("edit", ["straight flush=80", "Straight Flush 80 to 1", {"str flush": 80}])
def test_an_edit_of_a_side_bet_keeps_the_other_rows(edit):
    game = progressive(edit)
    assert game == progressive(80, "pays.straight flush")
    assert game == ThreeCardPoker.load("progressive").with_rules(
        **{"side_bets.progressive.pays": edit}
    )
    assert len(game.wagers["progressive"].pays) == 4
    assert "three of a kind pays 90 for 1" in game.notes[0]


def test_envy_is_edited_in_the_same_way():
    assert [*progressive("mini royal=30", "envy").wagers["progressive"].envy.values()] == [100, 30]


@pytest.mark.parametrize(
    "whole", ["Trips jackpot\nFlush 3 to 1", "trips=jackpot\nflush=3\nAll other hands=lose"]
)
def test_a_whole_table_replaces_a_side_bets_rows(whole):
    assert [*progressive(whole).wagers["progressive"].pays] == ["three of a kind", "flush"]


def test_a_designed_table_can_be_given_back_to_its_bet():
    game = mine("trips=30, any ace=2, pair=1")
    (found,) = design(game, "mine", edge="2..9", limit=1).tables
    again = game.with_rules(**{"side_bets.mine.pays": found.pays})
    assert odds(again).wagers["mine"].house_edge == found.house_edge
    assert again.notes == []


def test_an_edit_of_every_row_gives_their_order():
    game = mine("any ace=2, pair=1").with_rules(**{"side_bets.mine.pays": "pair=3, any ace=1"})
    assert [*game.wagers["mine"].pays] == ["pair", "any ace"]
    assert game.notes == []


@pytest.mark.parametrize(
    "text",
    ["[side_bets.progressive.pays]\nflush = 3", '"side_bets.progressive.pays" = "trips=jackpot"'],
)
def test_a_later_rules_file_gives_a_side_bets_rows_whole(tmp_path, text):
    (file := tmp_path / "house.toml").write_text(text)
    assert len(load_rules(ThreeCardPoker, ["progressive", file]).wagers["progressive"].pays) == 1


def test_a_sign_may_rise_and_may_have_envy_beside_its_top_rows():
    rising = "Straight 6 for 1\nStraight flush 70 for 1\nAKQ suited $500\nAKQ of spades jackpot"
    best_first = ["A-K-Q in spades", "mini royal", "straight flush", "straight"]
    sign = "Hand|Pays|Envy\nAKQ Spades|100%|$100\nMini Royal (other suits)|$500|$25\n"
    for text in rising, f"{sign}Straight Flush|$70|\nStraight|$6".replace("|", "\t"):
        assert [*progressive(text).wagers["progressive"].pays] == best_first
    with pytest.raises(CardpitError, match="can never be paid"):
        mine("Any ace 5\nPair 2\nPair of kings 10")


def test_american_odds_are_refused_with_both_readings():
    both = r"4 to 1.* \(American odds\) or .*400 to 1"
    for text in rows("+4000 +3000 +600 +400 +100"), "flush=+400", {"flush": "+400"}:
        for read in mine, lambda text: ThreeCardPoker(pair_plus=text):
            with pytest.raises(CardpitError, match=both):
                read(text)
    for rules in {"pair_plus": "+4000, +3000, +600, +400, +100"}, {"spread_pays": "+400 +100"}:
        with pytest.raises(CardpitError, match=both):
            (RedDog if "spread_pays" in rules else ThreeCardPoker)(**rules)
    assert mine(rows("+400 +100 +6")) == mine(rows("400 100 6"))


def test_short_tables_in_a_rules_file_open_as_they_always_have(tmp_path):
    (file := tmp_path / "house.toml").write_text('pair_plus = "flush 0.125"')
    for game in ThreeCardPoker.load(file), ThreeCardPoker(pair_plus="flush 0.125"):
        assert str(game.pair_plus) == "40-30-6-1:8-1"
    for text, table in {"1 6:1": "1-6", "2 evens": "2-1", "5 4 to 1": "5-4"}.items():
        file.write_text(f'spread_pays = "{text}"')
        assert str(RedDog.load(file).spread_pays) == table
        with pytest.raises(CardpitError, match="could mean"):
            RedDog(spread_pays=text)


def printed_tables(cardpit, *args):
    """The pay tables that `cardpit rules` prints, and all that it prints."""
    page = cardpit("rules", *args).out
    return "\n".join(re.findall(r"(?m)^\S.* pays *\n(?:  .*\n)+", page)), page


def test_what_cardpit_prints_is_read_back_or_refused(cardpit):
    tables, page = printed_tables(cardpit, "red-dog", "--set", "spread_pays=6-3-2-1")
    assert RedDog(spread_pays=tables) == RedDog(spread_pays="6-3-2-1")
    with pytest.raises(CardpitError):
        RedDog(spread_pays=page)
    returns = re.search(r"(?s)Outcome .*?Total.*?\n", cardpit("odds", "red-dog", "--full").out)[0]
    with pytest.raises(CardpitError, match="count the raise"):
        RedDog(spread_pays=returns)

    tables, page = printed_tables(cardpit, "3cp", "--set", "pair_plus=35-25-6-3-1")
    game = ThreeCardPoker(pair_plus=tables, ante_bonus=tables)
    assert game == ThreeCardPoker(pair_plus="35-25-6-3-1")
    with pytest.raises(CardpitError, match="titled Pair Plus and Ante Bonus, not Mine"):
        mine(tables)
    settings = "--set=ante_bonus=none", "--set=side_bets.bonus.pays=mini royal=900"
    tables, _ = printed_tables(cardpit, "3cp", *settings)
    assert ThreeCardPoker(pair_plus=tables) == ThreeCardPoker()
    assert mine(rows("9 8", "Mine pays")) == mine(rows("9 8"))
    with pytest.raises(CardpitError):
        ThreeCardPoker(pair_plus=page)


@pytest.mark.parametrize(
    "text",
    [
        "Hand,Straight Flush,Three of a Kind,Straight,Flush,Pair\nPays,40,30,6,3,1",
        rows("40 30 6 3 1", "(b) A wager shall be paid at no less than the following odds:"),
        rows("40 30 6 3 1", foot="Table limits $5 - $100. Must be 21 or older."),
        rows("forty-to-one thirty-to-one six-to-one three-to-one evens"),
        rows("40,00|0,22% 30,00|0,24% 6,00|3,26% 3,00|4,96% 1,00|16,94%").replace("\t", ";"),
    ],
)
def test_ordinary_layouts(text):
    assert str(ThreeCardPoker(pair_plus=text).pair_plus) == "40-30-6-3-1"
    assert mine(text) == mine(rows("40 30 6 3 1"))


def test_a_title_a_losing_row_and_empty_cells_are_passed_over():
    figures = [1000, 200, 50, 25, 15, 10, 5]
    lines = [f"{hand},{pays}" for hand, pays in zip(SIX_CARDS, figures, strict=True)]
    lines[1] = f"5-Card {lines[1]}"
    text = "\n".join(["6 CARD BONUS (best 5 of 6 cards)", *lines, "Two pair or less,Loss"])
    assert [*ThreeCardPoker(six_card_bonus=text).six_card_bonus.values()] == figures
    text = rows("40|5 30|4 6|1 3|N/A 1|N/A", "Hand|Pair Plus|Ante Bonus").replace("\t", " ")
    assert str(ThreeCardPoker(ante_bonus=text).ante_bonus) == "5-4-1"


def test_a_multiplier_is_refused_unless_the_table_says_that_it_counts_the_stake():
    with pytest.raises(CardpitError, match="40 to 1 or 40 for 1"):
        mine(rows("40x 30x 6x"))
    assert mine(rows("41x 31x 7x", "Hand|Total return")) == mine(rows("40 30 6"))
