import io
import shlex

import pytest

from cardpit.analysis.progress import progress
from cardpit.cli import screen

COMMANDS = [
    "odds three-card --bet 10 --bet pair-plus=5 --strategy Q-6-2",
    "odds red-dog --seen '5 5 6' --set spread_pays=13-4-2-1",
    "odds top-card --sees 1",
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


@pytest.mark.parametrize(
    ("flags", "facts"),
    [
        ("", ["3.37", "Ante"]),
        ("--set pair_plus=40-30-6-3-1", ["7.28", "Pair Plus"]),
        ("--set pair_plus=40-30-6-4-1", ["2.32", "Pair Plus"]),
        ("--rules flush-pays-3 --bet 1", ["3.37", "Ante"]),
        ("--bet pp=5", ["2.32", "Pair Plus"]),
        ("--bet 10 --bet pp=5", ["0.45", "Ante", "Pair Plus"]),
    ],
)
def test_the_headline_is_about_what_was_asked(cardpit, flags, facts):
    headline = cardpit("odds", "3cp", *flags.split()).out.splitlines()[0]
    assert all(fact in headline for fact in facts)
    assert ("Ante" in headline) == ("Ante" in facts)


@pytest.mark.parametrize("command", ["odds", "simulate --rounds 1000 --workers 1"])
@pytest.mark.parametrize(
    "flags",
    [
        "red-dog",
        "3cp --rules progressive --bet 10 --bet pp=5 --bet progressive --players 5",
        "3cp --rules million-dollar --rules flush-pays-3 --bet 5 --bet pp=5 --bet million-dollar "
        "--set ante_bonus=4-3-1 --strategy Q-6-2",
    ],
)
def test_the_short_answer_fits_a_screen_and_full_adds_the_return_tables(
    cardpit, monkeypatch, command, flags
):
    monkeypatch.setenv("COLUMNS", "80")
    short, full = (cardpit(*f"{command} {flags} {more}".split()).out for more in ("", "--full"))
    assert 4 < len(short.splitlines()) <= 24
    assert ("Outcome" in short, "Outcome" in full) == (False, True)


def test_a_visit_in_hours_names_its_pay_tables_and_what_the_usual_one_would_cost(cardpit):
    visit = [
        "risk",
        "3cp",
        "--bet",
        "15",
        "--bet",
        "pp=5",
        "--bankroll",
        "300",
        "--hours",
        "3",
        "--pace",
        "40",
    ]
    assert cardpit(*visit, "--json").json["rounds"] == 120
    said = cardpit(*visit).out
    assert all(fact in said for fact in ("5-4-1", "40-30-6-4-1", "24.87", "40-30-6-3-1", "34.79"))
    assert "Avoid Pair Plus there" in " ".join(said.split())
    assert "34.79" not in cardpit(*visit, "--set", "pair_plus=40-30-6-4-1").out


def test_a_visit_says_how_to_play_what_each_bet_costs_and_which_to_avoid(cardpit):
    table = "--rules flush-pays-3 --bet 15 --bet pp=5 --bankroll 300 --hours 3"
    said = cardpit("risk", "3cp", *table.split()).out
    assert all(fact in said for fact in ("Q-6-4", "Avoid Pair Plus", "30.36", "21.83", "2.32"))


def test_martingale_says_why_it_loses_more_than_the_edge(cardpit):
    visits = [
        "simulate",
        "red-dog",
        "--bankroll",
        "200",
        "--bet",
        "5",
        "--rounds",
        "100",
        "--seed",
        "1",
        "--workers",
        "1",
    ]
    assert "afford" in cardpit(*visits, "--staking", "martingale").out
    assert "afford" not in cardpit(*visits).out


def test_rules_add_up_and_the_later_wins(cardpit, tmp_path):
    (file := tmp_path / "house.toml").write_text("[pair_plus]\nflush = 2\n")
    sources = ["progressive", "flush-pays-3", "mini-royal", "million-dollar", file]
    found = cardpit("rules", "3cp", *(w for s in sources for w in ("--rules", s)), "--json").json
    assert found["wagers"] == ["ante", "pair-plus", "progressive", "million-dollar"]
    assert found["rules"]["pair_plus"] == "50-40-30-6-2-1"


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
        ("risk rd --bankroll 100", "--hours: Give the visit's length"),
        ("risk rd --bankroll 100 --hours 0", "--hours: That is 0 rounds"),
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
