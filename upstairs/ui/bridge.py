"""The link between the browser and Python: actions come in, and no exception gets lost."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from upstairs.i18n import _

STATIC = Path(__file__).parent / "static"

log = logging.getLogger("upstairs")
# A kernel sends sys.stderr to the cell, which Voila hides. The process's own stream is the server's log.
log.addHandler(logging.StreamHandler(sys.__stderr__))


def script(*names: str) -> str:
    """A widget's scripts, after the parts that all of them share."""
    files = ("bridge.js", "focus.js", *names)
    return "\n".join((STATIC / file).read_text(encoding="utf-8") for file in files)


class Action(NamedTuple):
    """Something that the user did."""

    name: str
    value: str = ""
    form: Mapping[str, str] = {}
    data: bytes = b""
    stale: bool = False
    """Whether it was done to a picture that had already been replaced."""


class Bridge(anywidget.AnyWidget):
    """A widget whose script sends actions to a handler."""

    stamp = traitlets.Int(0).tag(sync=True)

    def __init__(self, handler: Callable[[Action], None]) -> None:
        super().__init__()
        self._handler = handler
        self.on_msg(self._receive)

    def banner(self, text: str) -> None:
        """Show a message at the top of the page."""
        self.send({"banner": {"text": text, "close": _("Close")}})

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Run a callback. ipywidgets would hide its exception from both the page and the log."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        log.error("A callback failed.", exc_info=error)
        message = _("Something went wrong, but nothing is lost and you can carry on. The cause: {cause}")
        self.banner(message.format(cause=f"{type(error).__name__}: {error}"))

    def _receive(self, _widget: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        with self.guard():
            stale = message.get("stamp", self.stamp) != self.stamp
            value, form = message.get("value", ""), message.get("form", {})
            self._handler(Action(message["action"], value, form, b"".join(buffers), stale))
        self.send({"done": message.get("ticket")})
