"""For every test: chance is seeded, and a callback's exception fails it. On request: an empty database."""

import random
import secrets

import pytest
from ipywidgets import CallbackDispatcher

from upstairs.hosting import DATABASE_VARIABLE
from upstairs.ui.toolkit.scripted import ScriptedWidget


@pytest.fixture(autouse=True)
def callbacks_raise(monkeypatch):
    """ipywidgets swallows exceptions in callbacks, and ours turn them into a banner."""

    def dispatch(self, *args, **kwargs):
        for callback in self.callbacks:
            callback(*args, **kwargs)

    def report(self, error):
        raise error

    monkeypatch.setattr(CallbackDispatcher, "__call__", dispatch)
    monkeypatch.setattr(ScriptedWidget, "report", report)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Games and shuffles without a seed draw one, which would send a random walk elsewhere in each run."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)


@pytest.fixture
def sqlite_url(tmp_path, monkeypatch):
    """Pages use it too."""
    monkeypatch.setenv(DATABASE_VARIABLE, url := f"sqlite:///{tmp_path / 'rooms.sqlite'}")
    return url
