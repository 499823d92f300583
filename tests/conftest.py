"""For every test: a callback's exception fails the test."""

import pytest
from ipywidgets import CallbackDispatcher

from tests.ui.user import deliver
from upstairs.ui.bridge import Bridge


@pytest.fixture(autouse=True)
def callbacks_raise(monkeypatch):
    """ipywidgets swallows exceptions in callbacks, and our own guard turns them into a banner."""

    def dispatch(self, *args, **kwargs):
        for callback in self.callbacks:
            callback(*args, **kwargs)

    def report(self, error):
        raise error

    monkeypatch.setattr(CallbackDispatcher, "__call__", dispatch)
    monkeypatch.setattr(Bridge, "report", report)


@pytest.fixture
def send():
    """send(widget, action, value, form=..., data=...) delivers a message as the widget's script would."""

    return deliver
