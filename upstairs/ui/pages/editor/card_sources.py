"""The other towers that the tray offers cards of: the bundled ones, the drafts, and any file."""

from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.storage.saved_files import SavedFiles, stored_layout
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, Note

_FIRST, _UPLOADED = "citadel", "file"


class ShowCardsOf(Command):
    tower: str


class ShowCardsOfFile(Command):
    name: str
    data: bytes


class TakeCard(Command):
    """Put a copy of another tower's card into the tray."""

    tower: str
    name: str


SourceCommand = ShowCardsOf | ShowCardsOfFile | TakeCard


class CardSources:
    def __init__(self, draft: Draft, drafts: SavedFiles) -> None:
        self._draft, self._drafts = draft, drafts
        self._chosen = _FIRST
        self._uploaded: tuple[str, Layout] | None = None

    def titles(self) -> dict[str, str]:
        """By key. Of drafts with one name, the older ones get a number."""
        named = [(key, shown_name(layout.name)) for key, layout in opening.bundled().items()]
        named += [(file.key, file.title) for file in self._drafts.others()]
        named += [(_UPLOADED, self._uploaded[0])] if self._uploaded else []
        names = [name for _key, name in named]
        return {
            key: f"{name} ({twins + 1})" if (twins := names[:index].count(name)) else name
            for index, (key, name) in enumerate(named)
        }

    def on_offer(self) -> tuple[str, Layout]:
        """The chosen tower and its key, or the first if it is gone."""
        layout = self._tower(self._chosen)
        return (self._chosen, layout) if layout else (_FIRST, opening.bundled()[_FIRST])

    def apply(self, command: SourceCommand) -> None:
        with self._draft.changing():
            if isinstance(command, ShowCardsOfFile):
                self._upload(command)
            elif (layout := self._tower(command.tower)) is None:
                raise ValueError(_("That draft is damaged, or is no longer stored."))
            elif isinstance(command, ShowCardsOf):
                self._chosen = command.tower
            elif command.name in layout.cards:
                self._draft.add_spare(command.name, layout.cards[command.name])

    def _tower(self, key: str) -> Layout | None:
        if key == _UPLOADED:
            return self._uploaded and self._uploaded[1]
        file = next((file for file in self._drafts.others() if file.key == key), None)
        return stored_layout(file.text) if file else opening.bundled().get(key)

    def _upload(self, command: ShowCardsOfFile) -> None:
        opened = opening.read(opening.OpenFile(command.name, command.data))
        if isinstance(opened, Note):
            self._draft.message = opened
            return
        layout = opened.layout if isinstance(opened, Game) else opened
        self._chosen, self._uploaded = _UPLOADED, (shown_name(command.name), layout)
        message = _("The tray offers the cards of {file}.").format(file=quoted(command.name))
        self._draft.message = Note("good", message)
