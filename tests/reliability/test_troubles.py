"""A full disk, and a SQLite store that is locked, read-only, damaged or taken away."""

import os
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from unittest.mock import patch

import httpx
import pytest
from sqlalchemy import event

from cardpit import RedDog, ThreeCardPoker
from cardpit.store.audit import verify_store
from cardpit.store.errors import DamagedError, StoreError
from cardpit.store.house import House, Order
from cardpit.table import moves
from tests.reliability.processes import Process, file_limit
from tests.store.company import Company
from tests.web.guests import Guest
from tests.web.serving import serving

BET = {"type": "bet", "round": 1, "bets": {"pair-plus": "10"}, "seed": "s" * 100}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("cardpit.store.engines.BUSY_SECONDS", 0.2)


@contextmanager
def locked(engine):
    with closing(sqlite3.connect(engine.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def pragma(engine, setting):
    """Root may write to any file, so SQLite is told to refuse as it would be refused."""

    def apply(connection, *_):
        connection.execute(f"PRAGMA {setting}")

    event.listen(engine, "checkout", apply)
    yield
    event.remove(engine, "checkout", apply)
    engine.dispose()


@contextmanager
def full(engine):
    with pragma(engine, "max_page_count = 1"), patch("shutil.disk_usage") as usage:
        usage.return_value.free = 4096
        yield


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (locked, "locked by another program"),
        (lambda engine: pragma(engine, "query_only = ON"), "read-only"),
        (full, "the disk is full"),
    ],
    ids=["locked", "read-only", "full"],
)
def test_a_move_is_refused_with_the_cause_and_can_be_made_later(file, trouble, words):
    with serving() as server, Guest(server.url) as north:
        north.open()
        with trouble(server.house.store.engine):
            for number in range(1, 20):  # a full file may still have room in its last pages
                before = north.get("/api/me").json()
                reply = north.move(str(number), **BET | {"round": number})
                if reply.status_code != 200:
                    break
            assert (reply.status_code, words in reply.json()["error"]) == (503, True)
            assert str(file) not in reply.text
            assert north.get("/api/me").json() == before
            health = north.get("/api/health")
            assert (health.status_code, words in health.json()["error"]) == (503, True)
        assert north.move(str(number), **BET | {"round": number}).json()["repeated"] is False
        assert north.get("/api/health").json() == {"status": "ok"}
        verdict = verify_store(server.house.store)
        assert (verdict.rounds, verdict.problems) == (number, [])


def test_a_queue_for_a_locked_store_is_not_made_to_wait_in_turn(company):
    north = company.alone(RedDog())
    with locked(company.house.store.engine), ThreadPoolExecutor(30) as pool:
        bets = [pool.submit(north.bet, 1) for _ in range(30)]
    assert {type(bet.exception()) for bet in bets} == {StoreError}
    assert north.balance == 1000


def test_a_disk_that_fills_in_mid_write_ends_a_visit_and_loses_nothing(file, log, cardpit):
    database = ("--database", f"sqlite:///{file}")
    visit = Process(["play", "3cp", *database], log, file_limit(300_000))
    visit.type("10\nf\n" * 50)
    status, printed = visit.finish()
    assert (status, "the disk is full" in log.read_text()) == (2, True)
    history = cardpit("history", "--json").json
    assert 0 < len(history["rounds"]) == printed.count("Folded")
    assert cardpit("verify").status == 0


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"Dear diary, " * 500,
        lambda data: data[:1],
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + bytes(len(data) - 100),
        lambda data: data[:16384] + b"\xff" * (len(data) - 16384),
    ],
    ids=["text", "one byte", "cut short", "zeroed", "overwritten"],
)
def test_a_damaged_file_is_named_and_left_as_it_is(file, cardpit, tmp_path, spoil):
    cardpit("play", "3cp", typing="10\nf\n")
    file.write_bytes(spoiled := spoil(file.read_bytes()))
    for command in (["play", "3cp"], ["history"], ["backup", tmp_path]):
        assert f"{file}: the database is damaged" in cardpit(*command, typing="10\n").refusal
    assert cardpit("verify").status in (1, 2)
    assert (file.read_bytes(), list(tmp_path.glob("*cardpit-*"))) == (spoiled, [])


def test_a_log_whose_database_has_gone_is_not_thrown_away(file, cardpit):
    log = file.with_name("cardpit.db-wal")
    log.write_bytes(b"the latest moves")
    assert "damaged" in cardpit("play", "3cp").refusal
    assert (log.read_bytes(), file.exists()) == (b"the latest moves", False)


def test_text_that_is_not_utf_8_is_damage_and_is_not_quoted(company):
    north = company.alone(RedDog())
    with company.house.store.writing() as connection:
        connection.exec_driver_sql("UPDATE tables SET state = state || CAST(x'ff' AS TEXT)")
    with pytest.raises(StoreError, match=r"damaged.*backup\.$"):
        north.bet(1)


@pytest.mark.parametrize("column", ["state", "code"])
def test_one_bad_byte_in_a_table_stops_no_other(company, column):
    (broken,), east = company.together(RedDog(), 1), company.alone(RedDog(), "East")
    with company.house.store.writing() as connection:
        connection.exec_driver_sql(f"UPDATE tables SET {column} = CAST(x'ff' AS TEXT) WHERE id = 1")
    with pytest.raises(DamagedError) as kept:  # which keeps any cursor that was left open
        broken.move(moves.Pause())
    with House() as other:
        Company(other).alone(RedDog(), "South").play()
    east.play()
    assert (len(east.rounds), kept.type) == (1, DamagedError)


def test_a_bad_byte_fails_its_own_move_alone_and_verify_says_where(company):
    north, east = company.alone(RedDog()), company.alone(RedDog(), "East")
    east.play()
    with company.house.store.writing() as connection:
        connection.exec_driver_sql("UPDATE tables SET state = CAST(x'ff' AS TEXT) WHERE id = 1")
        spoil_rounds(connection)
    refused, made = company.house.move_together(
        Order(who.link, who.player, moves.SitOut(), None) for who in (north, east)
    )
    assert (type(refused), made.repeated) == (DamagedError, False)
    record, state = verify_store(company.house.store).problems
    assert re.match(r"Table 2, round 1\b.*record.*damaged", record)
    assert re.match(r"Table 1\b.*state.*damaged", state)


def spoil_rounds(connection, first=1):
    triggers = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'rounds'"
    for name in connection.exec_driver_sql(triggers).scalars().all():
        connection.exec_driver_sql(f"DROP TRIGGER {name}")
    connection.exec_driver_sql(
        f"UPDATE rounds SET record = CAST(x'ff' AS TEXT) WHERE id >= {first}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_export_with_a_damaged_round_is_refused_or_cut_off(kind, monkeypatch, capfd):
    monkeypatch.setattr("cardpit.store.history.PAGE", 55)
    with serving() as server, Guest(server.url) as north:
        north.open()
        for round in range(1, 57):
            north.move(**BET | {"round": round}).raise_for_status()
        with server.house.store.writing() as connection:
            spoil_rounds(connection, 56)
        with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
            north.get(f"/api/history.{kind}")
        with server.house.store.writing() as connection:
            spoil_rounds(connection)
        reply = north.get(f"/api/history.{kind}")
        assert (reply.status_code, "damaged" in reply.json()["error"]) == (503, True)
    logged = capfd.readouterr().err
    assert ("damaged" in logged, "Traceback" in logged) == (True, False)


def test_the_health_route_notices_a_table_that_cannot_be_read(file):
    with serving() as server, Guest(server.url) as north:
        north.open()
        assert north.head("/api/health").status_code == 200
    with closing(sqlite3.connect(file)) as other:
        (root,) = other.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'tables'"
        ).fetchone()
    with file.open("rb+") as spoiled:
        spoiled.seek(4096 * (root - 1))
        spoiled.write(b"\xff" * 4096)
    with serving() as server:
        reply = httpx.get(f"{server.url}/api/health", trust_env=False)
    assert (reply.status_code, "damaged" in reply.json()["error"]) == (503, True)


def test_no_move_is_acknowledged_into_a_file_that_has_been_taken_away(company, file):
    north = company.alone(ThreeCardPoker())
    file.rename(file.with_name("elsewhere.db"))
    with pytest.raises(StoreError, match="moved or replaced"):
        north.bet(10)
    assert not file.exists()


def test_every_connection_commits_durably(company):
    company.alone(RedDog())
    with company.house.store.reading() as one, company.house.store.reading() as two:
        for connection in (one, two):
            settings = [f"PRAGMA {name}" for name in ("synchronous", "journal_mode")]
            assert [connection.exec_driver_sql(each).scalar() for each in settings] == [2, "wal"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("sqlite://", "sqlite:///FILE"),
        ("sqlite:///:memory:", "sqlite:///FILE"),
        ("sqlite:///file:x?mode=memory&uri=true", "sqlite:///FILE"),
        ("cardpit.db", "sqlite:///FILE"),
        ("sqlite:///no/such/folder/cardpit.db", "cannot be opened"),
        ("postgresql://north@127.0.0.1/cardpit", "postgres extra"),
    ],
)
def test_an_address_that_could_keep_nothing_is_refused(monkeypatch, address, words):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=words):
        House(address)


def test_output_that_cannot_be_written_is_no_traceback(tmp_path):
    def rank(**output):
        command = [sys.executable, "-m", "cardpit", "rank", "Q64", "--json"]
        run = subprocess.run(command, stderr=subprocess.PIPE, text=True, **output)
        return run.returncode, run.stderr

    reader, writer = os.pipe()
    os.close(reader)
    assert rank(stdout=writer) == (1, "")
    os.close(writer)
    with (tmp_path / "full").open("ab") as full:
        full.truncate(300_000)
        status, said = rank(stdout=full, preexec_fn=file_limit(300_000))
    assert (status, "too large" in said, said.count("\n")) == (2, True, 1)
