import pytest

from tests.rooms.postgres import Postgres, find_programs
from upstairs.session.server import DATABASE_VARIABLE


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed: its initdb is not on PATH.")
    with Postgres() as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path, monkeypatch):
    """Pages use it too."""
    monkeypatch.setenv(DATABASE_VARIABLE, url := f"sqlite:///{tmp_path / 'rooms.sqlite'}")
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return request.getfixturevalue("sqlite_url")
    return request.getfixturevalue("postgres").new_database()
