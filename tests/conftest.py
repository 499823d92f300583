"""For every test: a callback's exception fails the test."""

import pytest
from ipywidgets import CallbackDispatcher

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
