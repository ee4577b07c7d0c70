from contextlib import nullcontext

import pytest

from cardpit.core.notation import read_cards
from cardpit.house.house import House
from tests.house.company import Clock, Company
from tests.house.databases import CLUSTER, new_postgres


@pytest.fixture
def database():
    """The store's address. None is the SQLite file in the test's own data folder."""
    with new_postgres() if CLUSTER else nullcontext() as address:
        yield address


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def house(database, clock):
    with House(database, clock) as house:
        yield house


@pytest.fixture
def company(house):
    return Company(house)


@pytest.fixture
def stack(monkeypatch):
    """Put chosen cards on top of the shoe. `verify` would rightly object to such a round."""

    def stack(cards):
        (top,), _ = read_cards(cards, decks=8)
        monkeypatch.setattr("cardpit.house.table.Shoe.remaining", lambda shoe, decks: iter(top))

    return stack
