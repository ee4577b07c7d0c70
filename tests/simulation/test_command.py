import json
import os
import signal
import subprocess
import sys

import pytest

from cardpit.analysis.progress import COMPILING
from cardpit.cli.commands import simulation
from cardpit.simulation import blocks

pytestmark = pytest.mark.slow

SHOE = ("--set", "decks=1", "--set", "penetration=75%")
VISIT = ("--bankroll", 200, "--bet", 10, "--rounds", 100)


def test_json_has_the_promised_keys(cardpit):
    found = cardpit("simulate", "3cp", "--rounds", "1M", "--seed", 7, "--workers", 2, "--json").json
    assert (found["rounds"], found["seed"]) == (10**6, 7)
    assert found["exact_house_edge"] == "686689/20358520"
    assert abs(found["house_edge"] - 0.03373) < 4 * found["standard_error"] < 0.007
    assert found["rounds_per_second"] > 0
    assert sum(outcome["rounds"] for outcome in found["wagers"]["ante"]["outcomes"]) == 10**6


def test_the_seed_that_is_printed_repeats_the_run(cardpit):
    figures, _, last = cardpit("simulate", "red-dog", "--rounds", "1e5").out.partition("Seed ")
    again = cardpit("simulate", "red-dog", "--rounds", "1e5", "--seed", last.partition(".")[0])
    assert again.out.partition("Seed ")[0] == figures
    assert "2.7509%" in again.out


@pytest.mark.parametrize(
    "arguments",
    [
        ("red-dog", "--rounds", 1),
        ("red-dog", "--rounds", 1, *SHOE, "--perfect", "--ramp", "0,50:1"),
        ("red-dog", "--rounds", 3000, *SHOE, "--tags", "8=1", "--versus", "perfect"),
        ("red-dog", "--rounds", 3000, *SHOE, "--perfect"),
        ("red-dog", "--rounds", 1, "--versus", "never"),
        ("red-dog", *VISIT, "--visits", 1, "--goal", 300, "--stop-loss", 50),
        ("red-dog", "--bankroll", 0, "--rounds", 5),
        ("top-card", "--rounds", 100, "--bet", 2, "--bet", "tie=1"),
    ],
)
def test_every_run_fits_40_columns_and_strict_json(cardpit, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "40")
    run = cardpit("simulate", *arguments, "--seed", 1)
    assert (run.status, run.err.replace(f"{COMPILING}\n", "")) == (0, "")
    assert run.out.isascii()
    assert "nan" not in run.out.lower()
    assert max(map(len, run.out.splitlines())) <= 40
    json.dumps(cardpit("simulate", *arguments, "--json").json, allow_nan=False)


def test_versus_takes_strategies_presets_and_rules(cardpit):
    changes = ["always", "flush-pays-3", "ties=dealer; strategy=never", "bet=1 pair-plus=2"]
    versus = [word for change in changes for word in ("--versus", change)]
    found = cardpit("simulate", "three-card", "--rounds", 1000, *versus, "--json").json
    always, preset, both, bets = found["versus"]
    assert always["exact_house_edge"] == "1947749/25448150"
    assert always["difference"]["value"] == pytest.approx(
        always["house_edge"] - found["house_edge"]
    )
    assert preset["rules"]["pair_plus"] == "40-30-6-3-1"
    assert (both["rules"]["ties"], both["house_edge"]) == ("dealer", 1)
    assert bets["bets"] == {"ante": "1.00", "pair-plus": "2.00"}


def test_a_strategy_comes_from_a_file_and_its_prints_stay_out_of_the_json(cardpit, tmp_path):
    file = tmp_path / "my play.py"
    file.write_text(
        "from os.path import join\n"
        "print('loading')\n"
        "def wide(hand):\n"
        "    print(hand)\n"
        "    return 'raise' if hand[1].rank - hand[0].rank > 7 else 'call'\n"
    )
    for named in (file, f"{file}:wide"):
        found = cardpit("simulate", "red-dog", "--rounds", 10, "--strategy", named, "--json").json
        assert (found["strategy"], found["exact_house_edge"]) == ("wide", "30721/1116765")
    assert "It has wide" in cardpit("simulate", "red-dog", "--strategy", f"{file}:other").refusal
    file.write_text("def broken(:")
    assert "SyntaxError" in cardpit("simulate", "red-dog", "--strategy", file).refusal


@pytest.mark.parametrize(("name", "mark"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml")])
def test_visits_draw_their_fan_chart(cardpit, tmp_path, name, mark):
    terms = (*VISIT, "--staking", "D'Alembert", "--goal", 400, "--stop-loss", 100)
    found = cardpit("simulate", "three-card", *terms, "--plot", tmp_path / name, "--json").json
    assert (found["staking"], found["visits"]) == ("dalembert", 10_000)
    assert found["fan"]["percentiles"]["50"][0] == "200.00"
    assert (tmp_path / name).read_bytes().startswith(mark)


@pytest.mark.parametrize(
    ("arguments", "flag", "cause"),
    [
        (("--rounds", "many"), "--rounds", "'many'"),
        (("--rounds", "1e30"), "--rounds", "too large"),
        (("--seed", "1.5"), "--seed", "'1.5'"),
        (("--workers", -1), "--workers", "-1"),
        (("--players", 0), "--players", "'0'"),
        (("--staking", "paroli"), "--staking", "--bankroll"),
        (("--stop-loss", 5), "--stop-loss", "--bankroll"),
        (("--bankroll", 100), "--rounds", "visit"),
        ((*VISIT, "--versus", "never"), "--versus", "--bankroll"),
        ((*VISIT, "--plot", "chart.doc"), "--plot", ".png"),
        ((*VISIT, "--plot", "no/such/folder.png"), "--plot", "written"),
        (("--versus", "decks=6"), "--versus", "decks"),
        (("--versus", "deks=6"), "--versus", "decks?"),
        (("--versus", "sometimes"), "--versus", "'sometimes'"),
        (("--versus", "seen=5"), "--versus", "seen"),
        (("--sees", 9, "--versus", "never"), "--sees", "9"),
        (("--scheduler", ""), "--scheduler", "Dask"),
        (("--strategy", "missing.py"), "--strategy", "'missing.py'"),
    ],
)
def test_bad_input_is_refused_with_its_flag(cardpit, arguments, flag, cause):
    _, named, said = cardpit("simulate", "red-dog", *arguments).refusal.partition(f"{flag}: ")
    assert named
    assert cause in said


def test_a_log_gets_lines_of_progress(cardpit, monkeypatch):
    monkeypatch.setattr(simulation, "LOG_EVERY", -1)
    assert "4,194,304 rounds (42%)" in cardpit("simulate", "red-dog").err
    assert cardpit("simulate", "red-dog", "--json").err == ""


def test_a_log_is_told_once_of_compiling_and_only_on_the_first_run(tmp_path):
    command = [sys.executable, "-m", "cardpit", "simulate", "red-dog", "--rounds", "10"]
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    logs = [subprocess.run(command, env=cold, capture_output=True, text=True) for _ in range(2)]
    assert [log.stderr for log in logs] == [f"{COMPILING}\n", ""]


def test_ctrl_c_prints_what_is_known(cardpit, monkeypatch):
    def press(task, share):
        if share:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(blocks, "progress", press)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a runner may ignore it
    try:
        run = cardpit("simulate", "red-dog", "--rounds", "1e13")
    finally:
        signal.signal(signal.SIGINT, before)
    assert (run.status, run.err.replace(f"{COMPILING}\n", "")) == (130, "")
    assert "Stopped early" in run.out
    assert "4,194,304 rounds" in run.out


def test_listing_the_commands_loads_no_heavy_library():
    heavy = "bool({'numba', 'numpy', 'sqlalchemy', 'matplotlib'} & {*sys.modules})"
    script = f"import sys, cardpit.cli.main as m; m.build_app(); print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_meter_and_a_glimpse_can_be_given_and_changed(cardpit):
    bets = ("--rules", "progressive", "--bet", "pair-plus=1", "--bet", "progressive")
    changes = ("--versus", "meter=1000", "--versus", "progressive")
    found = cardpit("simulate", "3cp", *bets, "--meter", 11520, *changes, "--rounds", 9, "--json")
    plans = [found.json, *found.json["versus"]]
    assert [p["wagers"]["progressive"]["exact_house_edge"] for p in plans] == ["0", "526/1105", "0"]

    glimpse = ("--sees", 1, "--tells", "6..9", "--versus", "how-often=0", "--versus", "sees=0")
    found = cardpit("simulate", "reddog", *glimpse, "--rounds", 9, "--json").json
    assert found["tells"] == ["6789", "2345TJQKA"]
    assert [plan["exact_house_edge"] for plan in found["versus"]] == ["30721/1116765"] * 2


def test_a_progression_is_said_in_chips_and_a_ramp_is_not_called_flat(cardpit):
    visits = ("simulate", "red-dog", "--bankroll", 900, "--rounds", 2, "--visits", 9, "--bet", 10)
    said = " ".join(cardpit(*visits, "--staking", "10-30-20-60").out.split())
    assert "100, 300, 200 and 500" in said
    count = ("--set", "penetration=75%", "--tags", "5,1,0,-1,-2,-2,-2,-2,-2,-1,0,1,5")
    said = cardpit(*visits, *count, "--ramp", "2:5").out
    assert "Your ramp" in said
    assert "Flat staking" not in said


def test_envy_is_said_to_be_left_out_with_what_it_is_worth(cardpit):
    asked = ("simulate", "3cp", "--rules", "progressive", "--bet", 1, "--bet", "progressive")
    for more in ((), ("--bankroll", 50, "--visits", 5)):
        said = " ".join(cardpit(*asked, "--players", 5, "--rounds", 9, *more).out.split())
        assert all(fact in said for fact in ("Envy", "5 players", "3.17"))
    compared = (*asked, "--rounds", 9, "--versus", "players=5")
    assert "3.17" in cardpit(*compared).out
    found = cardpit(*compared, "--json").json
    assert (found["players"], found["versus"][0]["players"]) == (1, 5)
