"""Several servers on PostgreSQL. `make test` needs only SQLite, so pytest must be given this file:

.ci/with-postgres .venv/bin/python -m pytest tests/reliability/on_postgres.py
"""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from cardpit import ThreeCardPoker
from cardpit.store.errors import StoreError
from cardpit.store.house import House
from cardpit.store.tables import Listener
from cardpit.table import moves
from tests.reliability import faults
from tests.reliability.processes import Process, Server
from tests.store.company import Company
from tests.store.databases import new_postgres
from tests.web.guests import Guest, until

ANTE = {"type": "bet", "round": 1, "bets": {"ante": "10"}}
PLAY = {"type": "choose", "round": 1, "choice": "play"}
NEWER_RESTORE = """#!/bin/sh -e
"{real}" "$@"
for word; do case $word in --file=*) script=${{word#--file=}};; esac; done
sed -i '/^SET lock_timeout/a SET later_timeout = 0;' "$script"
"""


@pytest.fixture
def database():
    with new_postgres() as address:
        yield address


@pytest.fixture
def company(database):
    with House(database) as house:
        yield Company(house)


@pytest.fixture
def table(database, log):
    """One table, with North on one server and East on another, and both Antes down."""
    with (
        Server(database, log) as first,
        Server(database, log) as second,
        Guest(first.url) as north,
        Guest(second.url, north.open(clock=600), "East") as east,
    ):
        for guest in (north, east):
            guest.move(**ANTE).raise_for_status()
        yield north, east, first, second
    assert "Traceback" not in log.read_text()
    assert urlsplit(database).password not in log.read_text()


def test_the_fault_harness_finds_nothing_on_two_servers_while_postgres_crashes(tmp_path, database):
    restart = os.environ["CARDPIT_TEST_RESTART"]
    report = faults.run(tmp_path, kills=24, database=database, servers=2, restart=restart)
    assert report.problems == []
    assert min(report.repeats, report.terminal_moves, report.hands) > 0


def test_a_round_goes_on_when_one_of_its_servers_dies(table):
    north, east, first, _ = table
    with east.watch() as updates:
        until(updates, bool)
        north.move("last", **PLAY).raise_for_status()
        first.kill()
        until(updates, lambda view: any(seat["choice"] for seat in view["seats"]))
    north.base_url = east.base_url
    assert north.move("last", **PLAY).json()["repeated"]
    assert len(east.move(**PLAY).json()["table"]["last"]["seats"]) == 2


def test_a_socket_hears_of_a_move_made_while_its_server_was_not_listening(table):
    north, east, _, second = table
    with east.watch() as updates:
        until(updates, bool)
        os.kill(second.process.pid, signal.SIGSTOP)
        subprocess.run(os.environ["CARDPIT_TEST_RESTART"], shell=True, check=True)
        north.move(**PLAY).raise_for_status()
        os.kill(second.process.pid, signal.SIGCONT)
        until(updates, lambda view: any(seat["choice"] for seat in view["seats"]))
        assert east.move(**PLAY).json()["table"]["round"] == 2


def test_a_server_that_outlives_its_database_renews_its_secrets(company):
    north = company.alone(ThreeCardPoker())
    old = north.view.shoe.commitment
    subprocess.run(os.environ["CARDPIT_TEST_RESTART"], shell=True, check=True)
    north.move(moves.Bet(**ANTE))
    assert north.view.shoe.commitment != old


def test_only_a_committed_move_is_announced(company):
    north, listener = company.alone(ThreeCardPoker()), Listener(company.house.store)
    assert listener.wait(0) is None
    with pytest.raises(ValueError, match="no hand"):
        north.choose("play")
    assert listener.wait(0.2) == {}
    version = north.bet(10).version
    assert listener.wait(10) == {north.link: version}
    listener.close()


def test_servers_that_start_together_on_an_empty_database_all_start(database, log):
    starts = [Process(["history", "--database", database], log) for _ in range(4)]
    assert [start.finish()[0] for start in starts] == [0] * 4, log.read_text()


def test_a_table_that_a_frozen_server_has_locked_takes_no_stake_and_stops_no_other(
    company, database, monkeypatch
):
    monkeypatch.setattr("cardpit.store.engines.BUSY_SECONDS", 1)
    north, east = (company.alone(ThreeCardPoker(), name) for name in ("North", "East"))
    with psycopg.connect(database) as frozen, House(database) as house:
        frozen.execute("SELECT * FROM tables WHERE link = %s FOR UPDATE", [north.link])
        east.bet(10)
        with pytest.raises(StoreError, match="locked"):
            house.move(north.link, north.player, moves.Bet(**ANTE))
    assert (north.balance, east.balance) == (1000, 990)


def test_commits_are_durable_whatever_the_default_and_read_only_is_named(company, database):
    north = company.alone(ThreeCardPoker())
    lax = "-csynchronous_commit%3Doff%20-cdefault_transaction_read_only%3Don"
    with House(f"{database}?options={lax}") as house:
        with house.store.reading() as connection:
            assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
        with pytest.raises(StoreError, match="read-only"):
            house.move(north.link, north.player, moves.Bet(**ANTE))


def test_a_wrong_password_is_refused_and_not_repeated(database, cardpit):
    wrong = database.replace(urlsplit(database).password, "hunter2")
    for address in (wrong, f"{wrong}?password=hunter2"):
        for command in ("verify", "backup"):
            refusal = cardpit(command, "--database", address).refusal
            assert "authentication failed" in refusal
            assert "hunter2" not in refusal


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_backup_is_restored_as_the_docs_say(company, database, cardpit, tmp_path, by_hand):
    north = company.alone(ThreeCardPoker())
    north.play(3)
    balance = north.balance
    if not by_hand:
        north.bet(10)
    dump = cardpit("backup", tmp_path, "--database", database, "--json").json["file"]
    north.play() if by_hand else north.choose("fold")
    assert "not empty" in cardpit("restore", dump, "--database", database).refusal
    assert "saves from SQLite" in cardpit("restore", dump).refusal
    with new_postgres() as restored:
        for command in ("verify", "backup"):  # and they leave it empty
            assert "no Cardpit store" in cardpit(command, "--database", restored).refusal
        if by_hand:
            subprocess.run(["pg_restore", "--no-owner", "--dbname", restored, dump], check=True)
        else:
            (cut := tmp_path / "cut.dump").write_bytes(Path(dump).read_bytes()[:-500])
            assert "pg_restore" in cardpit("restore", cut, "--database", restored).refusal
            assert cardpit("restore", dump, "--database", restored, "--json").json["tables"] == 1
        with House(restored) as house:
            again = Company(house).alone(ThreeCardPoker())
            assert (again.balance, again.view.phase) == (balance, "betting")
            assert again.view.shoe.commitment != north.rounds[-1].shoe.commitment
        assert cardpit("verify", "--database", restored, "--json").json["rounds"] == 3


def test_client_tools_newer_than_the_server_restore(
    company, database, cardpit, tmp_path, monkeypatch
):
    """Version 17 began to write a setting that earlier servers lack. This one lacks the next."""
    newer = tmp_path / "bin" / "pg_restore"
    newer.parent.mkdir()
    newer.write_text(NEWER_RESTORE.format(real=shutil.which("pg_restore")))
    newer.chmod(0o700)
    monkeypatch.setenv("PATH", str(newer.parent), prepend=os.pathsep)
    company.alone(ThreeCardPoker(), "SET x = y").play(2)
    dump = cardpit("backup", tmp_path, "--database", database, "--json").json["file"]
    with new_postgres() as restored:
        assert cardpit("restore", dump, "--database", restored, "--json").json["rounds"] == 2


def test_sign_outs_carry_over_from_the_database_that_was_in_use(
    company, database, cardpit, tmp_path
):
    players = company.house.players
    north, cookie = players.guest()
    old = players.recovery_key_for(north, cookie)
    thief = players.recover(old)
    dump = cardpit("backup", tmp_path, "--database", database, "--json").json["file"]
    new = players.recovery_key_for(north, cookie)
    with new_postgres() as restored:
        assert cardpit("restore", dump, "--database", restored, "--replacing", database).status == 0
        with House(restored) as house:
            assert [house.players.with_token(each) for each in (cookie, thief)] == [north, None]
            assert [house.players.owner_of(each) for each in (new, old)] == [north, None]


def test_a_backup_takes_any_address_that_libpq_does(company, database, cardpit, tmp_path):
    company.alone(ThreeCardPoker()).play()
    host = f"127.0.0.1:{urlsplit(database).port}"
    with socket.socket() as down:  # bound and not listening, as a server that is down
        down.bind(("127.0.0.1", 0))
        several = database.replace(host, f"127.0.0.1:{down.getsockname()[1]},{host}")
        spaced = "?options=-c%20search_path%3Dpublic%20-c%20work_mem%3D8MB"
        for number, address in enumerate([database + spaced, several, several + spaced]):
            assert cardpit("verify", "--database", address, "--json").json["rounds"] == 1
            assert cardpit("backup", tmp_path / f"{number}", "--database", address).status == 0
            assert (tmp_path / f"{number}").read_bytes().startswith(b"PGDMP")


def test_a_database_in_another_encoding_plays_or_names_the_cause(cardpit):
    with new_postgres("SQL_ASCII") as database:
        own = ("--player", "Ω", "--database", database)
        cardpit("play", "3cp", *own, typing="10\nf\n")
        assert cardpit("history", "--json", *own).json["rounds"][0]["seats"][0]["name"] == "Ω"
    with new_postgres("LATIN1") as database:
        assert cardpit("play", "3cp", "--player", "é", "--database", database).status == 0
        assert "encoding" in cardpit("play", "3cp", "--player", "Ω", "--database", database).refusal
