"""Several processes on one store, and stores that fail at the worst moment."""

import hashlib
import logging
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from cardpit import IllegalError, RedDog, ThreeCardPoker
from cardpit.core.errors import NotInstalledError, StaleError
from cardpit.store.audit import verify_store
from cardpit.store.errors import DamagedError, StoreError
from cardpit.store.house import House, Order
from cardpit.table import moves

ANTE = moves.Bet(round=1, bets={"ante": 10})


@pytest.fixture
def race(database, clock):
    """Run each step at once, in a house of its own. Gives each one's result or refusal."""
    with ExitStack() as stack:

        def race(*steps):
            houses = [stack.enter_context(House(database, clock)) for _ in steps]
            start = threading.Barrier(len(steps))
            with ThreadPoolExecutor(len(steps)) as pool:
                runs = [
                    pool.submit(lambda step, house: (start.wait(), step(house))[1], *pair)
                    for pair in zip(steps, houses, strict=True)
                ]
            return [run.exception() or run.result() for run in runs]

        yield race


def test_one_id_at_two_tables_at_once_acts_at_one(company, race):
    north = company.alone(ThreeCardPoker())
    links = [north.link, company.alone(RedDog()).link]
    for id in "abcde":
        steps = [
            lambda house, link=link, id=id: house.move(link, north.player, moves.SitOut(), id)
            for link in links
        ]
        assert {type(each).__name__ for each in race(*steps)} == {"Receipt", "IllegalError"}


def test_the_same_chips_cannot_be_bet_at_two_tables_at_once(company, race):
    north = company.alone(ThreeCardPoker())
    links = [north.link, *(company.together(ThreeCardPoker(), 1)[0].link for _ in range(2))]
    all_in = moves.Bet(round=1, bets={"ante": 500})
    outcomes = race(*(lambda h, link=link: h.move(link, north.player, all_in) for link in links))
    assert sum(isinstance(each, IllegalError) for each in outcomes) == 2
    assert north.balance == 500


def test_first_visits_at_once_make_one_player_and_one_table(race):
    def visit(house):
        return house.own_table(house.players.named("North"), RedDog()).link

    (link,) = set(race(*[visit] * 4))
    assert isinstance(link, str)


def test_a_clock_fires_once_however_many_servers_run_it(company, clock, race):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    east.bet(10)
    version = north.view.version
    clock.now += 30
    assert sorted(map(len, race(*[House.run_clocks] * 4))) == [0, 0, 0, 1]
    assert (north.view.version, len(north.rounds)) == (version + 1, 1)


def test_a_commit_whose_answer_is_lost_is_not_made_again(company, monkeypatch):
    north, dialect = company.alone(ThreeCardPoker()), company.house.store.engine.dialect

    def commit_and_fail(connection):
        connection.commit()
        raise dialect.loaded_dbapi.OperationalError("server closed the connection unexpectedly")

    with monkeypatch.context() as patch:
        patch.setattr(dialect, "do_commit", commit_and_fail)
        with pytest.raises(StoreError):
            north.move(ANTE, "once")
    assert north.move(ANTE, "once").repeated
    assert north.balance == 990


def test_a_retry_may_name_its_bets_in_another_order(company):
    north = company.alone(ThreeCardPoker())
    north.move(moves.Bet(round=1, bets={"pair-plus": 1, "ante": 2}), "once")
    assert north.move(moves.Bet(round=1, bets={"ante": 2, "pair-plus": 1}), "once").repeated
    with pytest.raises(IllegalError, match="different move"):
        north.move(moves.Bet(round=1, bets={"ante": 1, "pair-plus": 2}), "once")


def test_an_id_that_was_stored_with_its_bets_unsorted_is_still_known(company):
    north = company.alone(ThreeCardPoker())
    bet = moves.Bet(round=1, bets={"pair-plus": 1, "ante": 2})
    north.move(bet, "once")
    asked = (
        f"{north.link} bet {{'round': 1, 'bets': {{'pair-plus': Chips('1'), 'ante': Chips('2')}}}}"
    )
    with company.house.store.writing() as connection:
        digest = hashlib.sha256(asked.encode()).hexdigest()[:32]
        connection.exec_driver_sql(f"UPDATE moves SET digest = '{digest}'")
    assert north.move(bet, "once").repeated


def test_moves_that_share_a_commit_succeed_and_fail_alone(company):
    north, east = company.together(ThreeCardPoker())
    too_much = moves.Bet(round=1, bets={"ante": 500, "pair-plus": 1})
    asked = [(north, ANTE, "a"), (north, ANTE, "a"), (north, ANTE, "b"), (east, too_much, "c")]
    first, again, second, refused, last = company.house.move_together(
        Order(who.link, who.player, move, id) for who, move, id in [*asked, (east, ANTE, "c")]
    )
    assert (first.repeated, again.repeated, last.repeated) == (False, True, False)
    assert (type(second), type(refused)) == (StaleError, IllegalError)
    assert (north.balance, east.balance, north.view.phase) == (990, 990, "choosing")
    assert verify_store(company.house.store).problems == []


@pytest.mark.parametrize(
    "damage",
    [
        ('"clock":30', '"clock":'),
        ('"cards":["', '"cards":["?'),
        ('"qualifier":"Q"', '"qualifier":"?"'),
    ],
)
def test_a_damaged_table_stops_no_other_and_gives_away_no_secret(company, clock, caplog, damage):
    tables = [company.together(ThreeCardPoker()) for _ in range(2)]
    for people in tables:
        for person in people:
            person.bet(10)
    (broken, _), (whole, _) = tables
    secret = company.house.look(broken.link).table.shoe.secret
    with company.house.store.writing() as connection:
        connection.exec_driver_sql(
            f"UPDATE tables SET state = replace(state, '{damage[0]}', '{damage[1]}') WHERE id = 1"
        )
    with pytest.raises(DamagedError, match=r"table 1\b.*damaged"):
        broken.move(moves.Choose(round=1, choice="play"))
    assert whole.balance == 980

    clock.now += 30
    with caplog.at_level(logging.WARNING):
        assert [after.link for after in company.house.run_clocks()] == [whole.link]
    assert "table 1" in caplog.text
    assert secret not in caplog.text
    assert re.search(
        r"Table 1\b.*state.*damaged", "\n".join(verify_store(company.house.store).problems)
    )


def test_a_table_of_a_missing_game_stops_no_other(company, clock, caplog):
    (broken, _), (whole, _) = tables = [company.together(ThreeCardPoker()) for _ in range(2)]
    for person in (*tables[0], *tables[1]):
        person.bet(10)
    secret = company.house.look(broken.link).table.shoe.secret
    with company.house.store.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE tables SET state = replace(state, 'three-card', 'whist') WHERE id = 1"
        )
    with pytest.raises(NotInstalledError, match="'whist' is not installed"):
        broken.move(moves.Choose(round=1, choice="play"))
    clock.now += 30
    with caplog.at_level(logging.WARNING):
        assert [after.link for after in company.house.run_clocks()] == [whole.link]
    assert secret not in caplog.text
    assert not verify_store(company.house.store).ok
