"""The base of all widgets that have a script: it receives the browser's events, and reports exceptions."""

import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from upstairs.hosting import under_voila
from upstairs.i18n import _
from upstairs.ui.toolkit import background

UI = Path(__file__).parents[1]

log = logging.getLogger("upstairs")
# A kernel sends sys.stderr to the cell, which Voila hides. The process's own stream is the server's log.
log.addHandler(logging.StreamHandler(sys.__stderr__))


def source(*paths: str) -> str:
    """The joined text of these scripts or style sheets. The paths are relative to `ui/`."""
    return "\n".join((UI / path).read_text(encoding="utf-8") for path in paths)


def script(*paths: str) -> str:
    """A widget's whole script: the files that all widgets share, followed by these."""
    return source("toolkit/widget.js", "toolkit/focus.js", *paths)


# One sheet for all widgets, since the browser would put several in the order of the widgets' arrival.
STYLE = source(
    "toolkit/tokens.css",
    "board/access.css",
    "toolkit/base.css",
    "toolkit/choosing.css",
    "pages/play/coach/coach.css",
    "pages/editor/editor.css",
    "pages/editor/own_cards/own_cards.css",
    "pages/home/home.css",
    "pages/editor/testing/testing.css",
    "shell/page.css",
    "pages/puzzles/puzzles.css",
    "pages/coding/coding.css",
    "../analysis/simulation/report.css",
    "pages/editor/guide.css",
    "pages/referee/rules_page.css",
    "pages/referee/referee.css",
    "board/board.css",
    "tasks/tasks.css",
    "board/moments.css",
    "pages/play/play.css",
    "pages/play/setup/setup.css",
    "pages/play/room/room.css",
    "pages/learn/lesson.css",
    "pages/learn/lesson_list.css",
    "pages/learn/final_check/final_check.css",
    "pages/classroom/classroom.css",
)


_styles_due = iter([STYLE])


def style_to_send() -> str:
    """The style sheet that a new widget should bring along.

    Under Voila, only the first widget sends it. In a notebook every widget does, because the outputs of all
    others may be cleared.
    """
    return next(_styles_due, "") if under_voila() else STYLE


class BrowserEvent(NamedTuple):
    """A message from a widget's script. The widget turns it into a command at once."""

    action: str
    value: str
    form: Mapping[str, str]
    data: bytes
    stale: bool
    """Whether the user acted on a view that Python had already replaced."""


class ScriptedWidget(anywidget.AnyWidget):
    stamp = traitlets.Int(0).tag(sync=True)
    """Goes up whenever the same click would mean something else.

    Scripts send it back with each event, which shows whether the event is stale.
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def banner(self, text: str, topic: str = "") -> None:
        """Show a message at the top of the page, in place of the last one on that topic."""
        self.send({"banner": {"text": text, "close": _("Close")}, "topic": topic})

    def dismiss_banner(self, topic: str) -> None:
        self.send({"dismiss": topic})

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an exception from this block on the page, and log it. ipywidgets would hide it from both."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        log.error("A callback failed.", exc_info=error)
        # The callback may have changed something without saving it, and we cannot find out whether it did.
        message = _("Something went wrong, so your last step may not have been saved. The cause: {cause}")
        self.banner(message.format(cause=f"{type(error).__name__}: {error}"))

    def _on_event(self, event: BrowserEvent) -> None:
        raise NotImplementedError

    def _show_loading(self, share: float | None) -> None:
        self.send({"loading": None if share is None else {"text": _("Loading…"), "share": share}})

    def _receive(self, _widget: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        with self.reporting(), background.loading_shown_by(self._show_loading):
            stale = message.get("stamp", self.stamp) != self.stamp
            value, form = message.get("value", ""), message.get("form", {})
            self._on_event(BrowserEvent(message["action"], value, form, b"".join(buffers), stale))
        self.send({"done": message.get("ticket")})


def set_and_notify(widget: traitlets.HasTraits, name: str, value: object) -> None:
    """Set a trait. Its observers hear of it even if it had that value already."""
    old = getattr(widget, name)
    setattr(widget, name, value)
    if old == value:
        widget.notify_change(traitlets.Bunch(name=name, old=old, new=value, owner=widget, type="change"))
