"""The SQLite that comes with somebody's Python, and the folders that it is asked to write in."""

import os
import re
import sqlite3
import sys
from contextlib import closing

import pytest
from sqlalchemy import event

from cardpit.store import engines
from cardpit.store.house import House
from tests.web.guests import Guest
from tests.web.serving import serving


def test_an_old_sqlite_is_named_with_the_one_that_is_needed(cardpit, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert re.search(r"SQLite 3\.35\b.*3\.34\.1", cardpit("play", "3cp").refusal)
    assert cardpit("rank", "Q64").status == 0


def test_nobody_can_commit_while_the_log_is_copied_and_it_stays_short(home, monkeypatch):
    monkeypatch.setattr(engines, "LOG_BYTES", 300_000)
    file, refusals, sizes = home / "cardpit.db", [], []

    def try_to_write(_connection, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            with pytest.raises(sqlite3.OperationalError, match="locked") as refusal:
                rival.execute("BEGIN IMMEDIATE")
            refusals.append(refusal)

    with House() as house, closing(sqlite3.connect(file, timeout=0)) as rival:
        event.listen(house.store.engine, "before_cursor_execute", try_to_write)
        for _ in range(40):
            house.players.guest()
            sizes.append(file.with_name("cardpit.db-wal").stat().st_size)
        with house.store.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
    assert 2 <= len(refusals) <= 6
    assert max(sizes) < 400_000


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such name")
def test_a_data_folder_whose_name_is_not_utf_8(tmp_path, cardpit, monkeypatch):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    monkeypatch.setitem(os.environ, "CARDPIT_HOME", str(folder))
    cardpit("play", "3cp", typing="10\nf\n")
    assert cardpit("history", "--output", folder / "rounds.json").status == 0
    assert cardpit("verify", folder / "rounds.json", "--json").json["rounds"] == 1
    with serving() as server, Guest(server.url) as guest:
        assert guest.get("/api/stats").status_code == 200
