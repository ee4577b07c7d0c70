"""`test_numba.py` runs these in a process that cannot import Numba."""

import pytest

import cardpit as library
from tests.web.guests import Guest
from tests.web.serving import serving

WHY = "Numba library"


def test_every_name_of_the_library_loads():
    assert all(getattr(library, name) for name in library.__all__)
    with pytest.raises(library.CardpitError, match=WHY):
        library.simulate(library.RedDog(), 100)


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "rules red-dog",
        "odds three-card",
        "advise three-card --hand Q64",
        "risk red-dog --bet 5 --bankroll 50 --rounds 10",
        "design three-card --wager pair-plus --edge 3..4 --limit 2",
        "report red-dog --output par.html",
        "drill red-dog",
        "stats",
        "history",
        "verify",
        "backup",
    ],
)
def test_a_command_works(cardpit, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cardpit("play", "3cp", "--coach", typing="10\nf\n").says("leave", 990)
    assert cardpit(*command.split()).status == 0


@pytest.mark.parametrize(
    "options",
    ["", "--versus always", "--rules running-shoe --perfect", "--bankroll 50 --plot fan.png"],
)
def test_simulate_says_why_not(cardpit, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert WHY in cardpit("simulate", "red-dog", "--rounds", 100, *options.split()).refusal


def test_the_lab_has_its_exact_evening_and_says_why_it_has_no_fan_chart():
    about = {"bets": {"bet": "5"}, "bankroll": "200", "hours": "1"}
    with serving() as server, Guest(server.url) as guest:
        assert guest.post("/api/lab/red-dog/visit", json=about).json()["rounds"] == 60
        assert guest.get("/api/lab/systems").status_code == 200
        staking = guest.post("/api/lab/red-dog/staking", json=about)
    assert (staking.is_client_error, WHY in staking.text) == (True, True)
