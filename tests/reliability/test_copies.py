"""Backups, migrations, and stores that are not this version's to touch."""

import os
import shutil
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from cardpit import RedDog
from cardpit.store import upgrade
from cardpit.store.errors import StoreError
from cardpit.store.house import House
from tests.reliability.processes import Process, file_limit

NEXT = """
from alembic import op

revision, down_revision = "9000", "{latest}"

def upgrade():
    op.execute("CREATE TABLE notes (words TEXT)")
    op.execute("{then}")
"""


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def played(file, cardpit):
    cardpit("play", "3cp", typing="10\nf\n")
    return file


@pytest.fixture
def next_release(tmp_path):
    """Gives a function that makes the process which calls it a release with one more migration."""

    def release(then="SELECT 1"):
        folder = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
        latest = max(folder.glob("versions/*.py")).name[:4]
        (folder / "versions" / "9000_notes.py").write_text(NEXT.format(latest=latest, then=then))
        return folder

    return release


def use_migrations(folder):
    upgrade.MIGRATIONS = folder


def start_together(file, log, prepare=None):
    starts = [
        Process(["history", "--database", f"sqlite:///{file}"], log, prepare) for _ in range(3)
    ]
    assert [start.finish()[0] for start in starts] == [0] * 3, log.read_text()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Cardpit"),
        ("DROP TABLE alembic_version", "not a Cardpit database"),
    ],
)
def test_a_store_that_is_newer_or_anothers_is_refused_untouched(played, cardpit, change, words):
    query(played, change)
    before = played.read_bytes()
    for command in (["play", "3cp"], ["verify"], ["serve", "--port=0", "--no-browser"]):
        assert words in cardpit(*command).refusal
    assert (played.read_bytes(), list(played.parent.iterdir())) == (before, [played])


@pytest.mark.slow
def test_processes_that_start_together_migrate_once_after_one_copy(played, log, next_release):
    start_together(played, log, partial(use_migrations, next_release()))
    assert query(played, "SELECT * FROM alembic_version") == [("9000",)]
    (copy,) = played.parent.glob("cardpit-format-*.db")
    with House(f"sqlite:///{copy}") as house:  # this release still opens it
        assert house.players.chips(house.players.find()).balance == 990


def test_a_migration_that_fails_changes_nothing(played, next_release, monkeypatch):
    before = query(played, "SELECT * FROM sqlite_master")
    monkeypatch.setattr(upgrade, "MIGRATIONS", next_release(then="DELETE FROM ledger"))
    with pytest.raises(StoreError, match="append-only"):
        House()
    assert query(played, "SELECT * FROM sqlite_master") == before


def test_a_store_is_not_migrated_if_its_copy_cannot_be_saved(played, next_release, monkeypatch):
    monkeypatch.setattr(upgrade, "MIGRATIONS", next_release())
    monkeypatch.setattr(upgrade, "stamped", lambda *name: played.name)
    with pytest.raises(StoreError, match="already exists"):
        House()
    assert query(played, "SELECT * FROM alembic_version") != [("9000",)]


def test_first_starts_together_make_one_store(file, log):
    start_together(file, log)
    assert list(file.parent.glob("*.db")) == [file]


def test_a_first_start_waits_for_one_that_is_switching_to_the_log(file):
    with closing(sqlite3.connect(file, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")  # SQLite refuses the switch at once, without waiting
        threading.Timer(0.3, other.rollback).start()
        House().store.close()
    assert query(file, "PRAGMA journal_mode") == [("wal",)]


def test_backups_taken_during_play_are_consistent(company, cardpit, tmp_path):
    north = company.alone(RedDog())
    with ThreadPoolExecutor(1) as pool:
        copies = []
        for number in range(3):
            playing = pool.submit(north.play, 10)
            copies.append(cardpit("backup", tmp_path / f"{number}.db", "--json").json["file"])
            playing.result()
    for number, copy in enumerate(copies):
        verdict = cardpit("verify", "--database", f"sqlite:///{copy}", "--json").json
        assert verdict["ok"]
        assert 10 * number <= verdict["rounds"] <= 10 * number + 10


def test_a_backup_is_flushed_and_then_its_folder(played, cardpit, tmp_path, monkeypatch):
    flushed, copy = [], tmp_path / "copy.db"
    fcntl = SimpleNamespace(
        F_FULLFSYNC=51, fcntl=lambda file, command: flushed.append((os.fstat(file).st_ino, command))
    )
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr("cardpit.store.backup.sys", SimpleNamespace(platform="darwin"))
    assert cardpit("backup", copy).status == 0
    assert flushed == [(copy.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]


def test_a_backup_replaces_nothing_and_invents_nothing(file, cardpit, tmp_path):
    assert "nothing to copy" in cardpit("backup", tmp_path).refusal
    assert not file.exists()
    cardpit("play", "3cp")
    assert "already exists" in cardpit("backup", file).refusal
    assert "No such file" in cardpit("backup", tmp_path / "absent" / "copy.db").refusal
    assert "No such file" in cardpit("backup", f"{tmp_path}/absent/").refusal
    assert not (tmp_path / "absent").exists()


def test_a_restore_that_never_happened_does_not_pass_for_one(file, cardpit, tmp_path):
    said = cardpit("verify").out
    assert ("no Cardpit store" in said, str(file) in said) == (True, True)
    assert cardpit("verify", "--json").json["rounds"] == 0
    assert "no Cardpit store" in cardpit("verify", "--database", f"sqlite:///{file}").refusal
    assert not file.exists()
    file.touch()
    assert "no Cardpit store" in cardpit("verify").out
    assert "no Cardpit store" in cardpit("backup", tmp_path).refusal
    assert file.read_bytes() == b""


def test_a_copy_that_cannot_be_written_is_not_blamed_on_the_store(played, log, tmp_path):
    copy = tmp_path / "copy.db"
    arguments = ["backup", str(copy), "--database", f"sqlite:///{played}"]
    backup = Process(arguments, log, file_limit(40_000))
    assert backup.finish()[0] == 2
    assert ("Cannot save a copy" in log.read_text(), copy.exists()) == (True, False)
