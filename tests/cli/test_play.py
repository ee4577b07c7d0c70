"""`play`, `history` and `verify`, as a person or a pipe uses them."""

import csv
import json
import os
import re
import subprocess
import sys

import pytest

from cardpit import Chips

COMMAND = [sys.executable, "-m", "cardpit"]


def history(cardpit, *arguments):
    return cardpit("history", "--json", *arguments).json


@pytest.mark.parametrize(("game", "round"), [("red-dog", "10\nr\n"), ("three-card", "10 5\np\n")])
def test_twenty_rounds_add_up_and_verify(cardpit, tmp_path, game, round):
    run = cardpit("play", game, typing=round * 20 + "q\n")
    past = history(cardpit)
    assert (run.status, len(past["rounds"])) == (0, 20)
    assert Chips(past["balance"]) == sum((Chips(r["net"]) for r in past["rounds"]), Chips(1000))
    assert run.says("leave", Chips(past["balance"]))
    assert cardpit("verify").says("Verified", 20)

    saved = tmp_path / "rounds.json"
    saved.write_text(json.dumps(past))
    assert cardpit("verify", saved, "--json").json["rounds"] == 20
    past["rounds"][7]["net"] = "999.00"
    saved.write_text(json.dumps(past))
    failed = cardpit("verify", saved)
    assert (failed.status, "round 8" in failed.out) == (1, True)


def test_a_killed_game_resumes_with_the_same_cards_and_rules(cardpit):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        [*COMMAND, "play", "3cp"], env=os.environ | {"PYTHONUTF8": "1"}, **pipes
    ) as game:
        game.stdin.write("10\n")
        game.stdin.flush()
        next(line for line in game.stdout if line.startswith("Your hand"))
        drawn = "".join(game.stdout.readline() for _ in range(5))
        game.kill()
    assert history(cardpit)["balance"] == "990.00"
    resumed = cardpit("play", "3cp", "--set", "ties=dealer", typing="f\n")
    assert drawn in resumed.out
    (round,) = history(cardpit)["rounds"]
    assert (round["choice"], round["net"], round["rules"]["ties"]) == ("fold", "-10.00", "push")


def test_the_prompt_takes_every_form_of_bet_and_hints_at_the_rest(cardpit):
    typing = "\nlots\n0\n501\n1 2 3 4\n2,50 1\n?\nx\n\nFOLD\n\nf\npair-plus = 5\n1 pot\nf\n"
    run = cardpit("play", "3cp", "--rules", "table-pot", typing=typing)
    for hint in (
        "to repeat",
        "not a number",
        "more than zero",
        "1 to 500",
        "Too many",
        "play or fold",
    ):
        assert hint in " ".join(run.out.split())
    assert [(r["bets"], r["choice"]) for r in history(cardpit)["rounds"]] == [
        ({"ante": "2.50", "pair-plus": "1.00"}, "fold"),
        ({"ante": "2.50", "pair-plus": "1.00"}, "fold"),
        ({"pair-plus": "5.00"}, None),
        ({"ante": "1.00", "pot": "5.00"}, "fold"),
    ]


@pytest.mark.parametrize(
    ("typed", "bets"),
    [
        ("ALL", {"ante": "495.00"}),
        ("max 20", {"ante": "485.00", "pair-plus": "20.00"}),
        ("all all", {"ante": "494.50", "pair-plus": "1.00"}),
        ("1 max", {"ante": "1.00", "pair-plus": "500.00"}),
        ("1 pair-plus=half", {"ante": "1.00", "pair-plus": "495.00"}),
        ("x2", {"ante": "14.00", "pair-plus": "6.00"}),
        ("1 x2", {"ante": "1.00", "pair-plus": "6.00"}),
    ],
)
def test_words_stand_for_amounts_within_the_chips_and_the_limits(cardpit, typed, bets):
    run = cardpit("play", "3cp", typing=f"x2\n7 3\nf\n{typed}\nf\n")
    assert run.says("no last bet", "Ante")
    assert run.says("That is", "Ante", Chips(bets["ante"]))
    assert history(cardpit)["rounds"][-1]["bets"] == bets


def test_with_no_game_it_asks_which(cardpit):
    listing = cardpit("play", typing="q\n")
    number = listing.out.split("  Red Dog")[0][-1]
    for answer, title in [(number, "Red Dog"), ("whist\n\n3CP", "Three Card Poker")]:
        run = cardpit("play", typing=f"{answer}\nq\n")
        assert (run.status, run.says(title, "play money")) == (0, True)
    assert "game's name" in run.out
    assert (listing.status, cardpit("play", typing="").status) == (0, 2)


def test_a_player_who_has_lost_it_all_is_offered_a_top_up(cardpit):
    run = cardpit("play", "3cp", typing="250 500\nf\n1 248\nf\nt\n")
    assert run.says("Topped up", "1,000")
    assert history(cardpit)["balance"] == "1000.00"


@pytest.mark.parametrize("name", ["[bold red]x[/]", "[/]", '=HYPERLINK("x"), y', ":smile:", "李"])
def test_names_stay_text(cardpit, name):
    assert cardpit("play", "3cp", "--player", name, typing="pp=1\n").says("Welcome", name)
    assert name in cardpit("history", "--player", name.upper()).out
    (row,) = csv.DictReader(cardpit("history", "--player", name, "--csv").out.splitlines())
    assert row["player"] == (name if name == "李" else f"'{name}")
    assert history(cardpit)["rounds"] == []


@pytest.mark.parametrize(
    ("name", "written"),
    [("A;=1+1;", "'A;'=1+1;"), ("May 1", "'May 1"), ("True", "'True"), ("May", "May"), ("É", "É")],
)
def test_csv_is_saved_as_it_is_printed_but_with_excels_mark(cardpit, tmp_path, name, written):
    cardpit("play", "3cp", "--player", name, typing="10\nf\n")
    printed = cardpit("history", "--player", name, "--csv").out
    (row,) = csv.DictReader(printed.splitlines())
    assert (row["player"], row["net"], row["time"][:2]) == (written, "-10.00", "20")
    saving = cardpit("history", "--player", name, "--csv", "--output", tmp_path / "rounds")
    assert saving == (0, "", "")
    assert (tmp_path / "rounds").read_bytes() == printed.encode("utf-8-sig")


def test_an_output_that_is_unclear_or_cannot_be_written(cardpit, tmp_path):
    assert "--csv or --json" in cardpit("history", "--output", tmp_path / "rounds").refusal
    assert "Cannot write" in cardpit("history", "--output", tmp_path / "no/rounds.csv").refusal


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[2Jb", "x" * 61])
def test_a_name_that_cannot_be_shown_is_refused(cardpit, name):
    refusal = cardpit("play", "3cp", "--player", name).refusal
    assert "name" in refusal
    assert "\x1b" not in refusal


@pytest.mark.parametrize("game", ["red-dog", "three-card"])
@pytest.mark.slow
def test_it_is_readable_at_40_columns_in_ascii_without_colour(game):
    plain = {"COLUMNS": "40", "NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    typing = b"?\n\xff\n" + b"10\nc\nf\n" * 4
    for arguments in (["play", game], ["history"], ["verify"]):
        run = subprocess.run(
            [*COMMAND, *arguments], input=typing, env=os.environ | plain, capture_output=True
        )
        assert (run.returncode, run.stderr) == (0, b"")
        assert max(map(len, run.stdout.decode("ascii").splitlines())) <= 40
        assert b"\x1b" not in run.stdout
        assert b"??" not in run.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("keys", [b"f", b"\x1b[C\x1bOPf"], ids=["alone", "after Right and F1"])
def test_a_terminal_takes_a_choice_with_one_key(cardpit, keys):
    ours, theirs = os.openpty()

    def read_to(prompt, seen=b""):
        return seen if prompt in seen else read_to(prompt, seen + os.read(ours, 4096))

    with subprocess.Popen([*COMMAND, "play", "3cp"], stdin=theirs, stdout=theirs) as game:
        os.close(theirs)
        for prompt, typed in [(b"Bet: ", b"10\n"), (b"[f]old? ", keys), (b"Bet [10]: ", b"q\n")]:
            read_to(prompt)
            os.write(ours, typed)
        read_to(b"with 990")
    os.close(ours)
    assert (game.returncode, history(cardpit)["rounds"][0]["choice"]) == (0, "fold")


def test_the_welcome_says_a_rule_in_words(cardpit):
    run = cardpit("play", "3cp", "--set", "ante_required=yes", typing="q\n")
    assert "Ante required: yes" in run.out


def test_a_visit_under_other_rules_says_what_has_changed_and_the_new_edge(cardpit):
    assert "have changed" not in cardpit("play", "red-dog", "--set", "decks=1", typing="q\n").out
    run = cardpit("play", "red-dog", typing="1\nc\nq\n")
    assert (run.says("Decks", 1, 8), run.out.count("Decks")) == (True, 1)
    assert run.says("edge", "Bet", "2.75%")
    capped = ["--set", "max_payout=100", "--set", "max_bet=25"]
    out = " ".join(cardpit("play", "red-dog", *capped, typing="q\n").out.split())
    assert re.search(r"2.75% for a bet of 1 and [\d.]+% for a bet of 25", out)


def test_history_gives_the_size_of_a_raise(cardpit, stack):
    stack("2c Ad 8h")
    cardpit("play", "red-dog", typing="4\nr\n")
    assert "raise 4" in cardpit("history").out
    head, row = cardpit("history", "--csv").out.splitlines()
    assert (head.split(",")[-3:], row.split(",")[-3:]) == (
        ["choice", "net", "extra"],
        ["raise", "8.00", "4.00"],
    )


def test_a_reshuffle_at_the_cut_card_is_told_once(cardpit, stack):
    stack("7c 8d")
    rules = ["--set", "decks=1", "--set", "penetration=3%"]
    assert cardpit("play", "red-dog", *rules, typing="1\n?\nq\n").out.count("cut card came") == 1


def test_limits_that_the_player_cannot_meet_are_refused(cardpit):
    run = cardpit("play", "3cp", "--set", "min_bet=600", "--set", "max_bet=900", typing="q\n")
    assert (run.status, "1,200" in run.err) == (2, True)
