import pytest

from tests.ui.play.friends import Time, host, join
from upstairs.storage.database import sqlite
from upstairs.storage.rooms import room
from upstairs.ui.pages.play.room import session


@pytest.fixture
def rooms(sqlite_url, monkeypatch):
    """An empty database, in whose rooms the host starts."""
    monkeypatch.setattr(room.secrets, "randbelow", lambda _count: 0)


@pytest.fixture
def time(monkeypatch):
    """The time of rooms. Ask for it before anyone enters one."""
    monkeypatch.setattr(sqlite, "time", time := Time())
    monkeypatch.setattr(session, "time", time)
    return time


@pytest.fixture
def pair(rooms):
    return (ada := host("human")), join(ada, "Ben")
