from contextlib import ExitStack

import pytest

from tests.web.guests import Guest
from tests.web.serving import serving


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def guest(server):
    """`guest()` is a new player, and `guest(table, name)` one who has sat down."""
    with ExitStack() as clients:
        yield lambda *seat: clients.enter_context(Guest(server.url, *seat))
