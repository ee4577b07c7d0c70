import pytest

from tests.store.conftest import clock, company, database, house  # noqa: F401


@pytest.fixture
def wait(house, clock):  # noqa: F811
    """Lets time pass, and gives the tables that the house then acted for."""

    def wait(seconds=30):
        clock.now += seconds
        return house.run_clocks()

    return wait
