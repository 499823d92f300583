"""A board with a panel beside it: the frame of the play page, the tasks and the demonstrations."""

from ipywidgets import Box

from upstairs.ui.board import Board
from upstairs.ui.bridge import Action
from upstairs.ui.panel import Panel


class Stage(Box):  # type: ignore[misc]
    """Subclasses say what an action does and what to show. Everything is shown anew after each action."""

    def __init__(self, style: str) -> None:
        self._board = Board(self._handle)
        self._panel = Panel(self._handle)
        super().__init__([self._board, self._panel])
        self._moment: object = None
        self.add_class("up-stage").add_class(style)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _act(self, action: Action) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _stamp(self, moment: object) -> int:
        """A number that changes with the moment, so that a click on an older picture can be told."""
        self._panel.stamp += moment != self._moment
        self._moment = moment
        return self._panel.stamp

    def _handle(self, action: Action) -> None:
        try:
            self._act(action)
        finally:
            self._update()

    def _update(self) -> None:
        # Pixels go out at once, then the panel, then the pointer, which scrolls by the panel's new height.
        with self._board.pointer.hold_sync(), self._panel.hold_sync():
            self._show()
