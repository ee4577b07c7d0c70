"""Games from other packages: found, broken, and removed again."""

import ast
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from cardpit import authoring, odds
from cardpit.games import registry
from cardpit.store import coaching
from cardpit.store.house import House
from tests.web.guests import Guest
from tests.web.serving import serving

EXAMPLE = Path(__file__).parents[2] / "examples" / "top-card"
SOURCE = (EXAMPLE / "cardpit_top_card" / "__init__.py").read_text("utf-8")
MISSING = "The game 'top-card' is not installed"


class Packages:
    """A folder of installed packages. After each change, Cardpit knows what a new process would."""

    def __init__(self, folder):
        self.folder = folder

    def install(self, name, source, target=":TopCard"):
        module = f"outside_{name.replace('-', '_')}"
        shutil.copytree(EXAMPLE / "cardpit_top_card", self.folder / module)
        (self.folder / module / "__init__.py").write_text(source, "utf-8")
        (about := self.folder / f"{module}-1.0.dist-info").mkdir()
        (about / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text(f"[cardpit.games]\n{name} = {module}{target}\n")
        self.restart()

    def remove_all(self):
        for each in self.folder.iterdir():
            shutil.rmtree(each)
        self.restart()

    def restart(self):
        for name in [name for name in sys.modules if name.startswith("outside_")]:
            del sys.modules[name]
        for name in registry._GAMES.keys() - {"red-dog", "three-card"}:
            del registry._GAMES[name]
        registry._BROKEN.clear()
        registry._untried.cache_clear()
        importlib.invalidate_caches()


@pytest.fixture
def packages(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", registry.games())
    monkeypatch.setattr(registry, "_BROKEN", {})
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    packages = Packages(folder)
    packages.restart()
    yield packages
    packages.remove_all()


def test_the_example_uses_only_the_authors_names():
    imports = [n for n in ast.walk(ast.parse(SOURCE)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert {each.module for each in imports} == {"fractions", "functools", "cardpit.authoring"}
    assert {name.name for name in imports[-1].names} <= set(authoring.__all__)


def test_a_game_is_loaded_only_when_it_is_wanted(packages, cardpit):
    packages.install("top-card", SOURCE)
    assert cardpit("rules", "3cp").status == 0
    assert registry._untried.cache_info().misses == 0
    assert "top-card, red-dog or three-card" in cardpit("rules", "--help").out
    # Of the 311 other cards in six decks, 23 tie.
    assert odds(registry.find_game("top")()).wagers["tie"].house_edge == Fraction(311 - 253, 311)


def test_an_entry_point_may_name_a_module_that_registers_its_game(packages, cardpit):
    module = SOURCE + "from cardpit.authoring import register; register(TopCard)"
    packages.install("top-card", module, target="")
    (packages.folder / "outside_top_card" / "presets.toml").unlink()
    assert "You leave with 992.50" in cardpit("play", "top-card", typing="10\ny\n").out
    assert cardpit("rules", "top-card", "--rules", "standard").status == 0


FARO = SOURCE.replace('"top-card"', '"faro"').replace('"Top Card"', '"Faro"')


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("import nothing_of_the_kind", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("TopCard = 7", "is not a subclass of Game"),
        (FARO.replace("def describe", "def describes"), "abstract"),
        (FARO.replace("decks: int", "packs: int"), "AttributeError"),
        (FARO.replace("return 0 ", "return hand[0].suit "), "favours a suit"),
        (FARO.replace('"faro"', '"Faro/2"'), "must be written like"),
        (FARO.replace('"faro"', '"red-dog"'), "Another game is called 'red-dog'"),
        (FARO + "from cardpit.authoring import register; register(TopCard); 1 / 0", "by zero"),
    ],
    ids=range(9),
)
def test_a_broken_game_says_why_and_stops_no_other(packages, cardpit, source, why):
    packages.install("faro", source)
    packages.install("top-card", SOURCE)
    refusal = cardpit("play", "faro").refusal
    assert re.search("'faro'.*outside_faro", refusal)
    assert why in refusal
    titles = [game.title for game in registry.games().values()]
    assert titles == ["Top Card", "Red Dog", "Three Card Poker"]


def test_the_order_of_the_games_is_not_that_of_their_imports(monkeypatch):
    listed = registry.games()
    monkeypatch.setattr(registry, "_GAMES", dict(reversed(listed.items())))
    assert [*registry.games()] == [*listed]
    assert [*listed][-2:] == ["red-dog", "three-card"]


@pytest.mark.slow
def test_the_lobby_links_a_game_and_its_style_sheet(packages):
    packages.install("top-card", SOURCE)
    packages.install("faro", "1 / 0")
    with serving() as server, Guest(server.url) as guest:
        lobby = guest.get("/").text
        assert ('href="/play/top-card"' in lobby, "faro" in lobby) == (True, False)
        assert lobby.count("/style.css") == lobby.count('"/games/top-card/style.css"') == 1
        sheet = guest.get("/games/top-card/style.css")
        assert (sheet.headers["content-type"][:8], "--felt" in sheet.text) == ("text/css", True)
        assert guest.get("/games/red-dog/style.css").status_code == 404
        assert guest.post("/api/games/top-card/rules", json={}).json()["edges"]


def test_rounds_of_a_removed_game_are_named_and_the_rest_still_open(packages, cardpit, monkeypatch):
    monkeypatch.setattr(coaching, "SAVE_EVERY", 1)  # saved totals must not outlive the change
    packages.install("top-card", SOURCE)
    cardpit("play", "top", typing="10\ny\n10\ny\n")
    cardpit("play", "3cp", typing="10\nf\n")
    whole = cardpit("stats", "--json").json
    assert (whole["rounds"], whole["left_out"]) == (3, {})

    packages.remove_all()
    assert cardpit("history").out.count("(not") == 2
    assert len(cardpit("history", "--json").json["rounds"]) == 3
    for _ in range(2):
        stats = cardpit("stats", "--json").json
        assert (stats["rounds"], stats["net"], stats["left_out"]) == (
            1,
            "-10.00",
            {"top-card": 2},
        )
    assert re.search("2 rounds of 'top-card'.*not installed", stats["headline"])

    packages.install("top-card", SOURCE)
    assert cardpit("stats", "--json").json == whole


def test_a_table_of_a_removed_game_waits_for_it(packages, caplog):
    packages.install("top-card", SOURCE)
    with serving() as server, Guest(server.url) as north:
        table = north.open(game="top-card")
        north.move(type="sit", name="North")
        for number in (1, 2):
            north.move(type="bet", round=number, bets={"bet": "10"}).raise_for_status()
            if number == 1:
                north.move(type="choose", round=1, choice="yield").raise_for_status()

        packages.remove_all()
        replies = (
            north.get(f"/api/tables/{table}"),
            north.get("/api/rounds/1"),
            north.move(type="pause"),
        )
        for reply in replies:
            assert (reply.status_code, MISSING in reply.text) == (404, True)
        assert len(north.get("/api/rounds").json()) == 1
        player = server.house.players.with_token(north.cookies["cardpit"])
        (listed,) = server.house.attendance.open_tables(player)
        assert (listed.title, listed.staked) == ("top-card (not installed)", 10)
        with House(clock=lambda: 1e11) as much_later:
            assert much_later.run_clocks() == much_later.run_clocks() == []
        assert [(MISSING in each.message, each.exc_info) for each in caplog.records] == [
            (True, None)
        ]

        packages.install("top-card", SOURCE)
        north.move(type="choose", round=2, choice="yield").raise_for_status()
        assert north.get("/api/me").json()["balance"] == "985.00"


@pytest.mark.slow
def test_the_example_installs_and_plays(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", EXAMPLE], check=True)
    path = os.pathsep.join(filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")]))

    def run(*arguments, **options):
        command = [sys.executable, "-m", "cardpit", *arguments]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, **options)

    assert b"with 992.50" in run("play", "top-card", "--rules", "single-deck", input=b"10\ny\n")
    assert json.loads(run("verify", "--json"))["rounds"] == 1
    assert (tmp_path / "site" / "cardpit_top_card" / "style.css").exists()


@pytest.mark.parametrize("bet_down", [False, True])
def test_verify_and_restore_name_a_removed_game(packages, cardpit, tmp_path, bet_down):
    packages.install("top-card", SOURCE)
    cardpit("play", "top", typing="10\ny\n" + "10\n" * bet_down)
    cardpit("play", "3cp", typing="10\nf\n")
    packages.remove_all()
    cardpit("history", "--output", export := tmp_path / "rounds.json")
    for file in ([], [export]):
        run = cardpit("verify", *file, "--json")
        found = [json.loads(run.out)[key] for key in ("ok", "rounds", "problems", "unchecked")]
        assert (run.status, found) == (1, [False, 1, [], {"top-card": 1}])
    assert re.search("NOT CHECKED.*1 round of 'top-card'", cardpit("verify").out)

    cardpit("backup", backup := tmp_path / "backup.db")
    restoring = cardpit("restore", backup)
    assert (restoring.status, MISSING in restoring.err) == (2 * bet_down, bet_down)
