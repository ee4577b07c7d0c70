import io
import shlex

import pytest

from cardpit.analysis.progress import progress
from cardpit.cli import screen

COMMANDS = [
    "odds three-card --bet 10 --bet pair-plus=5 --strategy Q-6-2",
    "odds red-dog --seen '5 5 6' --set spread_pays=13-4-2-1",
    "odds casino-war --sees 1",
    "advise three-card --hand Q64 --bet 10 --bet pair-plus=5 --dealer Ah",
    "advise red-dog --hand '7 8'",
    "risk red-dog --bankroll 20 --rounds 30 --goal 30 --accept 5%",
    "design red-dog --wager bet --edge 1..2",
    "design three-card --wager pair-plus --edge 90..99",
]


def test_odds_has_every_wager_offered_whatever_is_bet(cardpit):
    found = cardpit("odds", "3cp", "--rules", "every-side-bet", "--bet", "pp=5", "--json").json
    assert list(found["wagers"]) == ["ante", "pair-plus", "six-card-bonus", "prime"]
    assert found["wagers"]["ante"]["house_edge"] == "686689/20358520"
    assert found["wagers"]["pair-plus"]["element_of_risk"] == "128/5525"
    assert round(found["wagers"]["pair-plus"]["standard_deviation"], 4) == 2.9106
    assert (found["bets"], found["together"]["mean"]) == ({"pair-plus": "5.00"}, "-128/1105")


def test_a_fold_forfeits_only_a_pair_plus_that_is_beside_an_ante(cardpit):
    def edge(*more):
        found = cardpit("odds", "3cp", "--strategy", "never", "--json", *more).json
        return found["wagers"]["pair-plus"]["house_edge"]

    assert edge() == "128/5525"
    assert edge("--bet", 1, "--bet", "pp=1") == edge("--set", "ante_required=true") == "1"


def test_the_headline_comes_first(cardpit):
    assert "lose 3.37" in cardpit("odds", "3cp").out.splitlines()[0]


def test_an_edge_for_the_player_is_flagged(cardpit):
    generous = ("odds", "3cp", "--set", "pair_plus=40-30-6-5-1")
    assert "favours the player, by 2.6425%" in cardpit(*generous).out
    assert cardpit(*generous, "--json").json["wagers"]["pair-plus"]["favours_player"]
    assert "favours" not in cardpit("odds", "3cp").out


def test_advise(cardpit):
    found = cardpit("advise", "3cp", "--hand", "Q-6-4", "--json").json
    assert (found["best"], found["values"]) == ("play", {"play": "-9151/9212", "fold": "-1"})
    assert "different suits" in cardpit("advise", "3cp", "--hand", "Q-6-4").out


def test_risk(cardpit):
    found = cardpit("risk", "3cp", "--bet", 10, "--bankroll", 200, "--rounds", 100, "--json").json
    assert (round(found["ruin"], 6), found["goal"]) == (0.300999, None)
    assert found["percentiles"]["50"] == "160.00"


def test_a_designed_table_can_be_set(cardpit):
    found = cardpit("design", "rd", "--edge", "-1..1", "--pin", "spread 1=7", "--json").json
    assert found["tables"]
    for table in found["tables"]:
        again = cardpit("odds", "rd", "--set", f"spread_pays={table['pays']}", "--json").json
        assert again["wagers"]["bet"]["house_edge"] == table["house_edge"]
        assert table["pays"].startswith("7-")


@pytest.mark.parametrize("command", COMMANDS)
def test_output_fits_a_narrow_screen_and_loses_no_figure(cardpit, monkeypatch, command, home):
    def printed(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return cardpit(*shlex.split(command)).out

    narrow = printed(40)
    assert 0 < max(map(len, narrow.splitlines())) <= 40
    assert sorted(narrow.split()) == sorted(printed(100).split())
    assert not home.exists()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("odds 3cp --sees 4", "--sees: '4' is not a whole number from 0 to 3"),
        ("odds 3cp --strategy 8", "not a strategy"),
        ("odds 3cp --seen 'Ah Ah'", "--seen: The ace of hearts"),
        ("odds 3cp --bet prime=1", "not offered"),
        ("advise rd --hand 5", "--hand: A Red Dog hand has 2 cards"),
        ("risk rd --bankroll 100 --rounds 1e15", "limit is 1,000,000 rounds"),
        ("design rd --edge 2", "--edge: '2' is not a range"),
        ("design rd --edge 1..2 --pin 5", "--pin: Cannot pin '5'"),
    ],
)
def test_refusals(cardpit, command, words):
    assert words in cardpit(*shlex.split(command), "--json").refusal


@pytest.mark.parametrize(("patience", "shown"), [(-1, True), (60, False)])
def test_only_long_work_shows_progress(monkeypatch, patience, shown):
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda self: True})()
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(screen, "PATIENCE", patience)
    with screen.showing_progress():
        progress("Counting deals", 0.5)
    assert ("Counting deals" in terminal.getvalue()) == shown
