"""A house renews a table's secret when it starts to serve it, in case the store went back."""

from contextlib import ExitStack

import pytest

from cardpit import RedDog, ThreeCardPoker
from cardpit.core.errors import StaleError
from cardpit.store.audit import verify_store
from cardpit.store.house import House, Order
from cardpit.table import moves

RUNNING = RedDog(decks=8, penetration="75%")


@pytest.fixture
def restart(database, clock):
    """`restart(*people)` gives them a new house on the same store, and checks the store after."""
    with ExitStack() as houses:

        def restart(*people):
            house = houses.enter_context(House(database, clock))
            houses.callback(check, house)
            for person in people:
                person.house = house
            return house

        yield restart


def check(house):
    assert verify_store(house.store).problems == []


@pytest.mark.parametrize("first", ["look", "own table", "move", "shared commit"])
def test_with_no_bet_down_the_secret_is_new_at_once_and_only_once(company, restart, first):
    north = company.alone(ThreeCardPoker())
    old, house = north.view.shoe.commitment, restart(north)
    order = Order(north.link, north.player, moves.Bet(round=1, bets={"ante": 1}), None)
    snapshot = {
        "look": lambda: house.look(north.link),
        "own table": lambda: house.own_table(north.player, ThreeCardPoker()),
        "move": lambda: house.move(*order).snapshot,
        "shared commit": lambda: house.move_together([order])[0].snapshot,
    }[first]()
    assert snapshot.table.shoe.commitment != old
    assert (north.view.version, north.view.events) == (snapshot.version, [])


def test_a_bet_on_the_old_commitment_is_refused_and_the_next_gets_a_new_one(company, restart):
    north = company.alone(ThreeCardPoker())
    old = north.view.shoe.commitment
    restart(north)
    with pytest.raises(StaleError):
        north.move(moves.Bet(round=1, bets={"ante": 1}, commitment=old))
    north.move(moves.Bet(round=1, bets={"ante": 1}))
    assert (north.view.shoe.commitment != old, north.balance) == (True, 999)


def test_a_running_shoe_ends_and_the_table_says_so(company, restart):
    north = company.alone(RUNNING)
    north.play(2)
    assert [each.shoe.secret for each in north.rounds] == [None, None]
    restart(north)
    assert ([event.kind for event in north.view.events], north.view.shoe.gone) == (["shoe"], [])
    assert all(each.shoe.secret for each in north.rounds)


def test_a_round_with_a_bet_down_is_its_shoes_last(company, restart):
    north, east = company.together(RUNNING)
    north.bet(1)
    old = north.view.shoe.commitment
    for _ in range(2):
        restart(north, east)
        assert (north.view.shoe.commitment, north.view.shoe_ending) == (old, True)
    east.bet(1)
    for person in (north, east):
        if person.view.you.choices:
            person.choose("call")
    assert [event.kind for event in north.view.events] == ["shoe-pending", "shoe"]
    assert (north.rounds[0].shoe.commitment, north.view.shoe.gone) == (old, [])
    assert north.view.shoe.commitment != old


def test_the_secret_goes_even_if_that_bet_is_taken_back(company, restart):
    north, east = company.together(ThreeCardPoker())
    east.bet(1)
    old = north.view.shoe.commitment
    restart(north, east)
    east.move(moves.Leave())
    assert north.view.shoe.commitment != old


def test_a_hand_in_play_goes_on_as_it_was(company, restart):
    north = company.alone(ThreeCardPoker())
    north.bet(10)
    before = north.view
    restart(north)
    assert north.view.model_copy(update={"version": before.version}) == before
    north.choose("play")
    assert north.rounds[0].shoe.commitment == before.shoe.commitment


def test_a_lost_connection_to_the_database_counts_as_a_new_start(company):
    north = company.alone(ThreeCardPoker())
    old = north.view.shoe.commitment
    with company.house.store.engine.connect() as connection:
        connection.invalidate()
    assert north.view.shoe.commitment != old


def test_a_closed_table_is_left_alone(company, restart):
    north, _ = company.together(RedDog())
    version = north.move(moves.Close()).version
    restart(north)
    assert north.view.version == version
