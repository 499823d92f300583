"""For every test: a callback's exception fails the test, and in CI so does a skip."""

import os

import pytest
from ipywidgets import CallbackDispatcher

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

    def deliver(widget, action, value="", data=None, **details):
        message = {"action": action, "value": str(value), **details}
        widget._handle_custom_msg(message, [] if data is None else [data])

    return deliver


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
    return report
