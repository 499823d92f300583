"""Text and controls: one widget whose HTML is updated in place, however many buttons it has."""

import re

import traitlets
from markupsafe import Markup

from upstairs.ui.bridge import STATIC, Bridge, script


class Panel(Bridge):
    """Elements with a ``data-action`` attribute report to the handler."""

    _esm = script("panel.js")
    _css = "\n".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    html = traitlets.Unicode().tag(sync=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def show(self, *parts: Markup | str) -> None:
        """Plain strings are escaped."""
        self.html = str(Markup().join(parts))

    def repeat_note(self) -> None:
        """Have screen readers read the message again. Its live region is silent while it stays the same."""
        self.send({"repeat": True})

    def scroll_here(self) -> None:
        self.send({"scroll": True})

    def visit(self, page: str, fragment: str) -> None:
        """Send the browser to another notebook."""
        self.send({"visit": f"{page}.ipynb#{fragment}"})

    def download(self, stem: str, suffix: str, data: bytes, media_type: str) -> None:
        """Hand the user a file. The stem may be anyone's text."""
        name = re.sub(r"[\W_]+", "-", stem.lower()).strip("-")[:60] or "upstairs"
        self.send({"download": name + suffix, "type": media_type}, [data])
