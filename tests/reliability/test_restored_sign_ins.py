"""A restore takes chips back in time, but not the keys that sign browsers in."""

from contextlib import contextmanager

import pytest

from cardpit.store.house import House
from tests.reliability.test_copies import query


@contextmanager
def everyone(database=None):
    with House(database) as house:
        yield house.players


@pytest.fixture
def story(file, cardpit, tmp_path):
    """A backup, after which North replaces a leaked link and East signs a lost phone out."""
    with everyone() as players:
        (north, north_cookie), (east, east_cookie) = players.guest(), players.guest()
        leaked = players.recovery_key_for(north, north_cookie)
        thief, lost = players.recover(leaked), players.use_link(players.link_for(east))
        used = players.link_for(north)
        assert cardpit("backup", tmp_path / "early.db").status == 0
        players.use_link(used)
        new_key = players.recovery_key_for(north, north_cookie)
        players.sign_out_others(east, east_cookie)
        new_phone = players.use_link(players.link_for(east))

    def check(database=None):
        with everyone(database) as players:
            cookies = (north_cookie, east_cookie, new_phone, thief, lost)
            assert [players.with_token(each) for each in cookies] == [north, east, east, None, None]
            assert [players.owner_of(key) for key in (new_key, leaked, used)] == [north, None, None]

    return check


def test_replacements_and_sign_outs_outlast_any_number_of_restores(story, cardpit, tmp_path):
    for _ in range(2):
        assert cardpit("restore", tmp_path / "early.db", "--json").json["sign_ins_carried"]
        story()
    assert cardpit("verify").status == 0


def test_an_older_store_that_is_set_aside_revives_nothing(story, cardpit, tmp_path):
    cardpit("backup", tmp_path / "late.db")
    stale = f"sqlite:///{tmp_path}/early.db"
    assert cardpit("restore", tmp_path / "late.db", "--database", stale).status == 0
    story(stale)


def test_the_store_that_was_in_use_may_be_elsewhere(story, file, cardpit, tmp_path):
    def restore(*more):
        return cardpit("restore", tmp_path / "early.db", "--database", new, *more)

    new = f"sqlite:///{tmp_path}/new.db"
    assert "absent.db" in restore("--replacing", f"sqlite:///{tmp_path}/absent.db").refusal
    assert "--replacing" in restore().out
    assert "--replacing" not in restore("--replacing", f"sqlite:///{file}").out
    story(new)


def test_a_key_is_never_given_to_another_player_of_the_same_number(file, cardpit, tmp_path):
    with everyone(other := f"sqlite:///{tmp_path}/other.db") as players:
        theirs, their_cookie = players.guest()
    cardpit("backup", tmp_path / "copy.db", "--database", other)
    with everyone() as players:
        ours, cookie = players.guest()
        key = players.recovery_key_for(ours)
    assert (ours.id, cardpit("restore", tmp_path / "copy.db").status) == (theirs.id, 0)
    with everyone() as players:
        assert (players.with_token(cookie), players.owner_of(key)) == (None, None)
        assert players.with_token(their_cookie) == theirs


def test_a_link_that_an_earlier_release_replaced_stays_replaced(file, cardpit, tmp_path):
    with everyone() as players:
        north = players.named("North")
        old = players.recovery_key_for(north)
        cardpit("backup", tmp_path / "copy.db")
        new = players.recovery_key_for(north)
    query(file, "DROP TABLE revoked")
    query(file, "UPDATE alembic_version SET version_num = '0002'")
    assert cardpit("restore", tmp_path / "copy.db").status == 0
    with everyone() as players:
        assert [players.owner_of(key) for key in (old, new)] == [None, north]
