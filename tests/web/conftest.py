import pytest

from tests.web.serving import serving


@pytest.fixture
def server():
    with serving() as server:
        yield server
