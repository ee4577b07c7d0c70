"""Going back to a backup. A secret that has been shown must never deal again."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardpit import RedDog, ThreeCardPoker
from cardpit.store.audit import verify_store
from cardpit.store.house import House
from cardpit.table import moves
from tests.reliability.record_format import FORMATS
from tests.reliability.test_copies import query
from tests.store.company import Clock


@pytest.fixture
def backup(file, cardpit, tmp_path):
    """Made in mid-hand. The hand was then finished, which showed its secret."""
    cardpit("play", "3cp", typing="10\n")
    copy = cardpit("backup", tmp_path, "--json").json["file"]
    cardpit("play", "3cp", typing="f\n")
    return Path(copy)


def secret_of_next_round(cardpit):
    """An Ante is typed in case the hand was called off. In mid-hand that word is refused."""
    cardpit("play", "3cp", typing="10\nf\n")
    assert cardpit("verify").status == 0
    return cardpit("history", "--json").json["rounds"][-1]["shoe"]["secret"]


def test_a_restore_retires_the_secret_and_sets_the_store_aside(backup, file, cardpit):
    (shown,), saved = cardpit("history", "--json").json["rounds"], backup.read_bytes()
    secrets, asides = {shown["shoe"]["secret"]}, []
    for _ in range(2):
        done = cardpit("restore", backup, "--json").json
        assert (done["store"], done["rounds"], done["tables"]) == (str(file), 0, 1)
        assert cardpit("history", "--json").json["balance"] == "1000.00"
        secrets.add(secret_of_next_round(cardpit))
        asides.append(done["set_aside"])
    assert (len(secrets), backup.read_bytes()) == (3, saved)
    assert sorted(map(str, file.parent.iterdir())) == sorted([str(file), *asides])
    kept = cardpit("history", "--json", "--database", f"sqlite:///{asides[0]}").json
    assert kept["rounds"] == [shown]


def test_reading_a_backup_leaves_it_as_it_is(backup, cardpit):
    saved = backup.read_bytes()
    for command in ("verify", "history", "stats"):
        assert cardpit(command, "--database", f"sqlite:///{backup}").status == 0
    assert backup.read_bytes() == saved


@pytest.mark.parametrize("game", [["3cp"], ["red-dog", "--set", "penetration=75%"]])
def test_a_data_folder_that_is_put_back_deals_from_a_new_secret(home, cardpit, tmp_path, game):
    def play():
        said = cardpit("play", *game, typing="10\nf\nc\n").out  # each game refuses one word
        assert cardpit("verify").status == 0
        return said, cardpit("history", "--json").json["rounds"][1:]

    play()
    copy, commitments = shutil.copytree(home, tmp_path / "copy"), set()
    for _ in range(2):
        said, (second,) = play()
        commitments.add(second["shoe"]["commitment"])
        assert ("shoe has ended" in said) == ("red-dog" in game)
        shutil.rmtree(home)
        shutil.copytree(copy, home)
    assert len(commitments) == 2


@pytest.mark.slow
def test_a_backup_by_the_first_release_has_its_secrets_retired(file, cardpit, tmp_path):
    old = tmp_path / "old.db"
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript((FORMATS / "0001.sql").read_text("utf-8"))
        connection.execute("VACUUM INTO ?", [str(old)])  # as that release's `backup` does
    secrets = "SELECT json_extract(state, '$.shoe.secret') FROM tables"
    assert cardpit("restore", old, "--json").json["tables"] == 3
    with House(clock=Clock()) as house:
        verdict = verify_store(house.store)
    assert (verdict.rounds, verdict.pending, verdict.problems) == (7, 0, [])
    assert len({*query(old, secrets), *query(file, secrets)}) == 6
    assert query(file, "SELECT max(staked), max(held) FROM accounts") == [(0, 0)]


def test_every_kind_of_stake_in_play_goes_back(company, cardpit, tmp_path):
    north, east, south = company.together(ThreeCardPoker(table_pot=5), 3)
    north.move(moves.SeatComputer())
    north.bet(10, pot=5), east.bet(20, pp=5), south.bet(30)
    north.choose("play"), south.move(moves.Leave())
    company.together(RedDog())[0].bet(7)  # not yet dealt
    cardpit("backup", tmp_path / "copy.db")
    other = f"sqlite:///{tmp_path}/other.db"
    assert cardpit("restore", tmp_path / "copy.db", "--database", other).status == 0
    assert set(query(tmp_path / "other.db", "SELECT balance, staked, held FROM accounts")) == {
        (100_000, 0, 0)
    }
    with House(other) as house:
        view = house.look(north.link).view(north.player.id)
        assert [seat.name for seat in view.seats] == ["North", "East", "Computer 1"]
        assert (view.phase, view.round, view.seconds_left) == ("betting", 1, None)
        assert view.events[-1].kind == "restored"
        assert verify_store(house.store).problems == []


def test_a_plain_copy_is_restored_with_its_log_and_never_written_to(
    company, home, cardpit, tmp_path
):
    def folder():
        return copy.stat().st_mtime_ns, {each: each.read_bytes() for each in copy.iterdir()}

    company.alone(ThreeCardPoker()).play()  # and it is still open, so the round is in the log
    copy = shutil.copytree(home, tmp_path / "copy")
    copy.chmod(0o500)  # which stops no administrator, so the folder's time is checked too
    before, new = folder(), f"sqlite:///{tmp_path}/new.db"
    done = cardpit("restore", copy / "cardpit.db", "--database", new, "--json").json
    assert (done["rounds"], done["tables"], done["set_aside"]) == (1, 1, None)
    assert (folder(), (tmp_path / "new.db").stat().st_mode & 0o777) == (before, 0o600)


def test_a_copy_that_would_be_refused_is_not_called_saved(backup, file, cardpit, tmp_path):
    query(file, "UPDATE accounts SET balance = balance + 1")
    run = cardpit("backup", tmp_path / "unsound.db")
    assert (run.status, "Saved" in run.out, "ledger" in run.out) == (1, False, True)
    assert "ledger" in cardpit("restore", tmp_path / "unsound.db").refusal


def test_a_tilde_is_the_home_folder(backup, cardpit, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert cardpit("backup", "~/copy.db", "--json").json["file"] == str(tmp_path / "copy.db")
    assert cardpit("restore", "~/copy.db", "--json").json["rounds"] == 1
    cardpit("history", "--output", "~/rounds.json")
    assert cardpit("verify", "~/rounds.json", "--json").json["rounds"] == 1
    assert "No such file" in cardpit("verify", "~nobody-of-this-name/rounds.json").refusal


def test_a_refused_restore_changes_nothing(backup, file, cardpit, tmp_path):
    def spoilt(statement):
        copy = shutil.copy(backup, tmp_path / "spoilt.db")
        query(copy, statement)
        return cardpit("restore", copy).refusal

    before = file.read_bytes()
    assert "ledger" in spoilt("UPDATE accounts SET balance = balance + 1")
    assert "spoilt.db' was written by a newer" in spoilt(
        "UPDATE alembic_version SET version_num = '9999'"
    )
    assert "no Cardpit store" in spoilt("DROP TABLE ledger")
    (cut := tmp_path / "cut.db").write_bytes(backup.read_bytes()[:20_000])
    refusal = cardpit("restore", cut).refusal
    assert "damaged" in refusal
    assert "another backup" in refusal
    assert "SQLite" in cardpit("restore", __file__).refusal
    assert "No such file" in cardpit("restore", tmp_path / "absent.db").refusal
    assert "the store itself" in cardpit("restore", file).refusal
    with House():
        assert "in use" in cardpit("restore", backup).refusal
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


@pytest.mark.parametrize("files", [{"": b"Dear diary, " * 500}, {"-wal": b"the latest moves"}])
def test_a_damaged_store_is_set_aside_as_it_is(backup, file, cardpit, files):
    file.unlink()
    for end, data in files.items():
        Path(f"{file}{end}").write_bytes(data)
    aside = cardpit("restore", backup, "--json").json["set_aside"]
    assert {end: Path(aside + end).read_bytes() for end in files} == files
    assert cardpit("verify").status == 0


def test_verify_says_how_to_check_a_backup_that_it_is_given_as_an_export(backup, cardpit, tmp_path):
    (dump := tmp_path / "copy.dump").write_bytes(b"PGDMP\x01\x0e\x00")
    for copy in (backup, dump):
        assert "--database sqlite:///FILE" in cardpit("verify", copy).refusal
    assert cardpit("verify", "--database", f"sqlite:///{backup}", "--json").json["rounds"] == 0


def test_a_folder_whose_name_is_not_utf_8_takes_a_backup(backup, cardpit, tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    assert cardpit("backup", folder / "copy.db").status == 0
    assert cardpit("restore", folder / "copy.db", "--json").json["rounds"] == 1
