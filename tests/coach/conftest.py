from tests.house.conftest import clock, company, database, house, stack  # noqa: F401
