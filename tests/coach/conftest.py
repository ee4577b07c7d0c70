from tests.house.conftest import clock, company, database, house  # noqa: F401
