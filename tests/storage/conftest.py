import pytest

from tests.storage.postgres import Postgres, find_programs
from tests.storage.rooms import Clock, full_room
from upstairs.storage.database import trouble
from upstairs.storage.rooms.database import RoomDatabase


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed: its initdb is not on PATH.")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return request.getfixturevalue("sqlite_url")
    return request.getfixturevalue("postgres").new_schema()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(url, clock):
    yield (database := RoomDatabase(url, clock))
    database.sql.close()


@pytest.fixture
def room(database):
    return database.create(full_room(), "Ada's browser")


@pytest.fixture
def impatient(monkeypatch):
    """Ask for it before the database."""
    monkeypatch.setattr(trouble, "PATIENCE", 0.3)
