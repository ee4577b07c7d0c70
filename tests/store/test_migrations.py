"""Migrations on whichever database is under test. `tests/reliability` opens whole old stores."""

import re
import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import insert, select

from cardpit import RedDog
from cardpit.coach.drills import Drill
from cardpit.store import upgrade
from cardpit.store.coaching import SavedProgress, player_stats
from cardpit.store.house import House
from cardpit.store.schema import drills, totals
from tests.store.company import Company


def test_cached_totals_leave_the_drills_table_and_nothing_else_does(
    database, tmp_path, monkeypatch
):
    released = shutil.copytree(
        upgrade.MIGRATIONS,
        tmp_path / "migrations",
        ignore=lambda _, names: [n for n in names if n[:4].isdigit() and n[:4] != "0001"],
    )
    with monkeypatch.context() as patch:
        patch.setattr(upgrade, "MIGRATIONS", released)
        patch.setattr(upgrade, "create", upgrade.migrate)
        with House(database) as house:
            with house.store.writing() as connection:  # today's code fills the old store
                connection.exec_driver_sql("ALTER TABLE accounts ADD could_win BIGINT DEFAULT 0")
            north = Company(house).alone(RedDog())
            north.play(3)
            player, played, balance = north.player, north.rounds, north.balance
            kept = {"totals": '{"rounds": 2000}', "red-dog decisions {}": '{"asked": 9}'}
            rows = [{"player_id": player.id, "drill": k, "progress": v} for k, v in kept.items()]
            with house.store.writing() as connection:
                assert not connection.dialect.has_table(connection, "totals")
                connection.execute(insert(drills), rows)
                connection.exec_driver_sql("ALTER TABLE accounts DROP could_win")

    with House(database) as house:
        with house.store.reading() as connection:
            assert connection.scalars(select(drills.c.drill)).all() == ["red-dog decisions {}"]
            assert not connection.execute(select(totals)).all()
        north = Company(house).alone(RedDog())
        assert (north.player, north.rounds, north.balance) == (player, played, balance)
        assert player_stats(house, player).rounds == 3
        assert Drill(SavedProgress(house.store, player), RedDog(), "decisions").ask().number == 10


def test_a_new_sqlite_store_is_what_the_migrations_make(tmp_path, monkeypatch):
    def made(file):
        House(f"sqlite:///{file}").store.close()
        with closing(sqlite3.connect(file)) as connection:
            version = connection.execute("SELECT * FROM alembic_version").fetchall()
            parts = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
            # A column that a migration added comes after the constraints, and not before them.
            return version, {name: sorted(re.split(r"\s*[,()]\s*", sql)) for name, sql in parts}

    created = made(tmp_path / "created.db")
    monkeypatch.setattr(upgrade, "create", upgrade.migrate)
    assert created == made(tmp_path / "migrated.db")
