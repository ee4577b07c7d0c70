"""`settle`, `rank` and `rules`, and the rules files that they read."""

import pytest

FILE = """# The table by the bar
min_bet = 5
Ante-Bonus = "4\u20133\u20131"

[Pair_Plus]
flush = 3
"Three of a Kind" = "25 to 1"
"""
EXPECTED = {"min_bet": "5", "ante_bonus": "4-3-1", "pair_plus": "40-25-6-3-1"}


def test_settle_itemises_in_json(cardpit, home):
    bets = ["--bet", "10", "--bet", "Pair_Plus=$5"]
    deal = ["--hand", "4s5h6d", "--dealer", "9c,9d,9h", "--choice", "Play"]
    paid = cardpit("settle", "3cp", *bets, *deal, "--json").json
    assert paid["net"] == "20.00"
    assert [(line["wager"], line["stake"], line["net"]) for line in paid["lines"]] == [
        ("ante", "10.00", "-10.00"),
        ("play", "10.00", "-10.00"),
        ("ante-bonus", "0.00", "10.00"),
        ("pair-plus", "5.00", "30.00"),
    ]
    assert not home.exists()


def test_settle_ignores_the_tables_limits_and_says_when_it_assumes_suits(cardpit):
    run = cardpit("settle", "three-card", "--bet", "1k", "--hand", "Q-6-4", "--choice", "fold")
    assert "-1,000" in run.out
    assert "different suits" in run.out


def test_no_bet_is_above_ten_million(cardpit):
    folding = ["settle", "three-card", "--hand", "Q-6-4", "--choice", "fold", "--json", "--bet"]
    assert cardpit(*folding, "10000000").json["net"] == "-10000000.00"
    assert "10,000,000" in cardpit(*folding, "10000000.01").refusal
    assert "10,000,000" in cardpit("odds", "red-dog", "--bet", "10000001").refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("blackjack --hand 5-10", "no game 'blackjack'"),
        ("reddog --hand 5-10 --dealer 7", "--choice: A choice is open"),
        ("reddog --hand 5-10 --choice call", "--dealer: The payment depends"),
        ("reddog --hand 5-10-7", "has 2 cards, not 3"),
        ("reddog --hand 7-8 --choice call", "No choice is open"),
        ("reddog --hand 7-8 --bet -5", "more than zero"),
        ("reddog --hand 7-8 --bet ante=5", "no wager 'ante'"),
        ("reddog --hand 7-8 --bet 5 --bet 6", "twice"),
        ("reddog --hand 7-8 --set deks=6", "Did you mean decks?"),
        ("reddog --hand 7-8 --set decks", "KEY=VALUE"),
        ("reddog --hand 7-8 --rules sixdecks.toml", "neither a file nor a preset"),
        ("reddog --hand 7-8 --rules .", "Cannot read"),
        ("3cp --hand AhKdQc --dealer Ah2d5c --choice play", "ace of hearts"),
        ("3cp --hand AhKdQc --dealer 2d5c --choice play", "shows 3 cards, not 2"),
        ("3cp --hand AhKdQc --bet pp=1 --choice play", "no Ante"),
        ("reddog --hand 9-9 --dealer 9 --dealer 2", "--dealer is given twice"),
        ("3cp", "Missing option '--hand'"),
    ],
)
def test_settle_refuses_with_the_cause_even_in_json(cardpit, arguments, cause):
    assert cause in cardpit("settle", *arguments.split(), "--json").refusal


def test_rank_judges_each_hand_alone(cardpit):
    ranked = cardpit("rank", "Ah Kh 2h", "Ah 2d 3c", "3s 2s Ad", "Q64", "--json").json
    assert ranked["winners"] == [1, 2]
    assert [hand["category"] for hand in ranked["hands"]] == [
        "flush",
        "straight",
        "straight",
        "high card",
    ]
    assert "in quotes" in cardpit("rank", "Ah", "Kd", "2c").refusal


def test_rules_echoes_pay_tables_by_name_and_lists_the_presets(cardpit):
    out = cardpit("rules", "three-card", "--rules", "Mini Royal", "--set", "TIES=Dealer").out
    assert ["Mini", "royal", "50", "to", "1"] in [line.split() for line in out.splitlines()]
    assert "ties = dealer  (standard: push)" in out
    assert "flush-pays-3" in out


def test_the_printed_rules_file_lists_a_rules_options(cardpit):
    printed = cardpit("rules", "3cp", "--toml").out
    assert all(option in printed for option in ("must-beat", "player or dealer", "K, Q, J"))


def test_the_printed_rules_file_gives_the_same_rules_back(cardpit, tmp_path):
    chosen = ["red-dog", "--rules", "running-shoe", "--set", "spread_pays=6/4/3:2"]
    (tmp_path / "house.toml").write_text(cardpit("rules", *chosen, "--toml").out)
    again = cardpit("rules", "red-dog", "--rules", tmp_path / "house.toml", "--json").json
    assert again == cardpit("rules", *chosen, "--json").json
    assert again["rules"]["spread_pays"] == "6-4-3:2"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(FILE.encode(), id="clean"),
        pytest.param(FILE.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(FILE.replace("\n", "\r\n").encode("utf-16"), id="UTF-16 and CRLF"),
        pytest.param(FILE.encode("utf-16-le"), id="UTF-16 unmarked"),
        pytest.param(FILE.encode("utf-16-be"), id="UTF-16 big-endian"),
        pytest.param(f"```toml\n{FILE}```".encode(), id="fenced"),
        pytest.param(FILE.encode("cp1252"), id="Windows-1252"),
        pytest.param(FILE.replace("\n", "\r").encode(), id="old Mac"),
        pytest.param(FILE.replace('"', "").encode(), id="no quotes"),
        pytest.param(FILE.replace('"', "\u201c", 1).replace('1"', "1\u201d").encode(), id="curly"),
        pytest.param(FILE.replace(" = ", "\u00a0=\u00a0").encode(), id="no-break spaces"),
    ],
)
def test_a_rules_file_as_people_save_it(cardpit, tmp_path, data):
    (tmp_path / "house.toml").write_bytes(data)
    rules = cardpit("rules", "3cp", "--rules", tmp_path / "house.toml", "--json").json["rules"]
    assert rules == cardpit("rules", "3cp", "--json").json["rules"] | EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pair_pluss = '40-30-6-3-1'", "Did you mean pair_plus?"),
        ("ties = 'push'\nTIES = 'dealer'", "given twice"),
        ("ties = 'push'\nties = 'dealer'", "line 2"),
        ("ties: dealer", "not TOML"),
        ("min_bet = 1e999999999", "too large"),
        ("min_bet = 1979-05-27", "not a number"),
        ("prime = " + "[" * 5000, "at most 200 brackets"),
        ("prime" + ".a" * 5000 + " = 1", "far too long"),
        ("min_bet = " + "9" * 5000, "far too long"),
        ("#" * 70_000, "at most 64 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_rules_file_is_refused_with_the_cause(cardpit, tmp_path, text, cause):
    (tmp_path / "house.toml").write_text(text)
    assert cause in cardpit("rules", "3cp", "--rules", tmp_path / "house.toml").refusal


def test_a_cap_is_named_in_odds_and_in_advice(cardpit):
    capped = ["three-card", "--set", "max_payout=100", "--bet", "10", "--bet", "pp=100"]
    said = " ".join(cardpit("odds", *capped).out.split())
    assert "10 on Ante and 100 on Pair Plus" in said
    assert "at most 100" in said
    said = " ".join(cardpit("advise", *capped, "--hand", "7h 7d 7c").out.split())
    assert "Pair Plus Cap Value" in said
    assert "forfeits Cap" not in said


def test_the_face_up_strategy_is_a_table(cardpit):
    said = " ".join(cardpit("odds", "three-card", "--set", "face_up=1").out.split())
    assert "2 to J Always play Q Play Q-9-2" in said
