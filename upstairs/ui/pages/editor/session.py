"""The editor's state, and what each command does to it."""

from functools import lru_cache
from typing import assert_never

from upstairs.analysis import survey
from upstairs.engine import links
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Cause, Problem, start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _, language, shown_name
from upstairs.storage.saved_files import SavedFiles, stored_layout
from upstairs.storage.store import Store
from upstairs.ui.pages.editor.commands import ChooseTool, DraftCommand, Enlarge, NewCard
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.file_menu.session import DownloadCommand, DraftFiles, FileCommand
from upstairs.ui.pages.editor.history import opened
from upstairs.ui.pages.editor.own_cards.session import CardCopy, CopyCards, CopyCommand
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.opening import COPY_CARDS, bundled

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


class ShowOverlay(Command):
    overlay: str
    on: bool


class EnlargeTower(Command):
    """A phone has room for only one of the two boards to be large."""

    on: bool


class PlayTower(Command): ...


class BackToEditor(Command): ...


SourceCommand = ShowCardsOf | ShowCardsOfFile | TakeCard
EditingCommand = DraftCommand | FileCommand | SourceCommand | CopyCommand | ShowOverlay | EnlargeTower
"""The commands that the session handles. The others need the widget."""
EditorCommand = EditingCommand | DownloadCommand | PlayTower | BackToEditor


class EditorSession:
    def __init__(self, store: Store, given: Layout | None) -> None:
        """`given` is the notebook's tower. Without one, the editor opens the standard tower."""
        self.draft = Draft(opened(given or bundled()["headquarters"], stock=given is None))
        self.drafts = DraftStore(store, given)
        self.files = DraftFiles(self.draft, self.drafts)
        self.sources = CardSources(self.draft, self.drafts.saved)
        self.copy = CardCopy(self.draft, self.files)
        self.overlays: set[str] = set()
        self.large_tower = False
        """Whether a phone shows the tower large, and not the enlarged card."""

    def resume(self, fragment: str) -> None:
        """The page has opened: go back to this tab's work, and then do what the address asks for."""
        self.files.resume(fragment)
        if self.drafts.given:  # Such an editor is about its notebook's tower, and copies no cards.
            return
        if links.is_link(fragment):
            self.copy.stop()
        self.copy.resume()
        if fragment == COPY_CARDS and not self.copy.is_on:
            self.copy.apply(CopyCards())

    def keep(self) -> None:
        with self.drafts.store.batch():
            self.files.keep()
            self.copy.keep()

    def apply(self, command: EditingCommand) -> None:
        if isinstance(command, DraftCommand):
            self.draft.apply(command)
            if isinstance(command, ChooseTool):
                self.large_tower = command.tool.arranges
            elif isinstance(command, Enlarge | NewCard):
                self.large_tower = False
        elif isinstance(command, FileCommand):
            self.files.apply(command)
        elif isinstance(command, SourceCommand):
            self.sources.apply(command)
            self.large_tower &= not isinstance(command, TakeCard)
        elif isinstance(command, CopyCommand):
            self.copy.apply(command)
        elif isinstance(command, ShowOverlay):
            (self.overlays.add if command.on else self.overlays.discard)(command.overlay)
            self.large_tower |= command.on
        elif isinstance(command, EnlargeTower):
            self.large_tower = command.on
        else:
            assert_never(command)

    def check_playable(self) -> bool:
        """Whether a game can start on the tower. If not, enlarge the card that is at fault, and say why."""
        layout = self.draft.layout
        self.draft.let_go()
        if start_problem(layout.tower, Rules(), max(PLAYER_COUNTS)) and (cause := first_cause(layout)):
            self.draft.apply(Enlarge(cause.slot))
            self.draft.message = Note("bad", str(cause), _("This tower cannot be played yet."))
            return False
        return True


class CardSources:
    """The other towers that the tray offers cards of: the bundled ones, the drafts, and an uploaded file."""

    def __init__(self, draft: Draft, drafts: SavedFiles) -> None:
        self._draft, self._drafts = draft, drafts
        self._chosen = _FIRST
        self._uploaded: tuple[str, Layout] | None = None

    def titles(self) -> dict[str, str]:
        """The towers' titles, by key. If several have the same name, the older ones get a number."""
        named = [(key, shown_name(layout.name)) for key, layout in bundled().items()]
        named += [(file.key, file.title) for file in self._drafts.others()]
        named += [(_UPLOADED, self._uploaded[0])] if self._uploaded else []
        names = [name for _key, name in named]
        return {
            key: f"{name} ({twins + 1})" if (twins := names[:index].count(name)) else name
            for index, (key, name) in enumerate(named)
        }

    def on_offer(self) -> tuple[str, Layout]:
        """The chosen tower's key and layout, or the default tower's if the chosen one is gone."""
        layout = self._tower(self._chosen)
        return (self._chosen, layout) if layout else (_FIRST, bundled()[_FIRST])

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
        return stored_layout(file.text) if file else bundled().get(key)

    def _upload(self, command: ShowCardsOfFile) -> None:
        opened = opening.read(opening.OpenFile(command.name, command.data))
        if isinstance(opened, Note):
            self._draft.message = opened
            return
        layout = opened.layout if isinstance(opened, Game) else opened
        self._chosen, self._uploaded = _UPLOADED, (shown_name(command.name), layout)
        message = _("The tray offers the cards of {file}.").format(file=quoted(command.name))
        self._draft.message = Note("good", message)


def problems(layout: Layout) -> list[Problem]:
    """The layout's problems. If one of them has a known cause, it comes first."""
    return _problems(layout, language())


@lru_cache(maxsize=4)
def _problems(layout: Layout, _language: str) -> list[Problem]:
    return sorted(survey.problems(layout), key=lambda problem: problem.cause is None)


def first_cause(layout: Layout) -> Cause | None:
    return next((problem.cause for problem in problems(layout)), None)
