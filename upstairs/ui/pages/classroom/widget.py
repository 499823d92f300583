"""The widget of the class page."""

from upstairs.ui.pages.classroom.session import ClassCommand, ClassSession
from upstairs.ui.pages.classroom.view import class_page
from upstairs.ui.shell.page import Page
from upstairs.ui.toolkit.panel import Panel


class Classroom(Panel[ClassCommand]):
    """Pupils join a class here or hand in their work, and their teacher sees the table."""

    def __init__(self, page: Page) -> None:
        super().__init__(self._apply)
        self.session = ClassSession(page.store, self.download, self._update)
        self._update()
        page.on_open(self._open)

    def _open(self, fragment: str) -> None:
        self.session.open(fragment)
        self._update()

    def _apply(self, command: ClassCommand) -> None:
        self.session.apply(command)
        self._update()

    def _update(self) -> None:
        with self.reporting():
            self.show(lambda ui: class_page(ui, self.session))
