"""The home page. It leads to the other pages, opens links, and exports, imports and removes a user's work."""

from collections.abc import Callable
from datetime import date

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import scene_svg
from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.i18n import N_, _
from upstairs.lessons import course
from upstairs.lessons.puzzles import utc_today
from upstairs.storage import backup
from upstairs.storage.copy_file import UnusableCopy
from upstairs.storage.learners import OwnEntries
from upstairs.storage.practice import Practice
from upstairs.storage.progress import Progress
from upstairs.storage.saved_files import SavedFiles
from upstairs.ui.board.view import still_board
from upstairs.ui.pages.home.session import ImportBackup, RemoveWork, import_backup
from upstairs.ui.pages.home.welcome import title_scene
from upstairs.ui.shell.invitation import FRIENDS, read_link
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.course_links import due_sentence, meter, path_tile, tile
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.choosing import link_form, storage_warning, upload
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import export_button, folded, icon, link, note, row
from upstairs.ui.toolkit.opening import COPY_CARDS, OF_THE_DAY, TO_PRACTISE, OpenLink
from upstairs.ui.toolkit.panel import Panel

_DOORS = (
    ("flag", N_("Try the puzzle of the day"), "puzzles", OF_THE_DAY),
    ("camera", N_("Copy my cards"), "build", COPY_CARDS),
    ("pencil", N_("Build your own tower"), "build", ""),
    ("scales", N_("Settle a rule at the table"), "rules", ""),
)
_WORK = ("game:", "draft:", "task:", "check:", "practice", "tonight", "as:")
HomeCommand = ImportBackup | RemoveWork | OpenLink


class Home(Panel[HomeCommand]):
    def __init__(self, page: Page, today: Callable[[], date] = utc_today) -> None:
        super().__init__(self._apply)
        self._page, self._store, self._today = page, page.store, today
        self._message: Note | None = None
        self._picture = Markup(scene_svg(title_scene(), "Upstairs"))
        self.show(self._view)
        page.on_open(lambda _fragment: self.show(self._view))

    def still(self) -> h.Node:
        return still_board(title_scene(), super().still())

    def _apply(self, command: HomeCommand) -> None:
        if isinstance(command, ImportBackup):
            import_backup(self._store, command, self._tell)
        elif isinstance(command, RemoveWork):
            self._remove_work()
        elif room := read_link(command.link):
            self.visit("play", room.fragment)
        elif isinstance(opened := opening.read(command), Note):
            self._tell(opened)
        elif isinstance(opened, Game) and links.is_turn(command.link):
            self.visit("play", links.turn_fragment(opened))
        else:
            self.visit("play" if isinstance(opened, Game) else "build", links.fragment(opened))

    def _remove_work(self) -> None:
        try:
            self._page.remove_work(lambda: self._tell(Note("good", _("All your work has been removed."))))
        except UnusableCopy as error:
            text = _("Nothing was removed, because the server cannot change its copy. The cause: {cause}")
            self._tell(Note("bad", text.format(cause=error)))

    def _tell(self, message: Note) -> None:
        self._message = message
        self.show(self._view)

    def _view(self, ui: Controls[HomeCommand]) -> h.Node:
        progress, games = Progress(self._store), SavedFiles(self._store, "game").all()
        tasks = [task for lesson in course.lessons() for task in lesson.tasks]
        pitch = _("Secret agents race to the helicopter on a villain’s roof, and everyone moves the guards.")
        has_work = any(key.startswith(_WORK) for key in self._store.entries)
        is_at_risk = has_work and not self._store.is_copied
        soon = _("This browser deletes your work after seven days without a visit. An export keeps it safe.")
        due = Practice(OwnEntries(self._store)).due(self._today())
        tiles = h.div(".up-tiles")[
            h.h1["Upstairs"],
            h.p(".up-pitch")[pitch],
            link(due_sentence(due), "puzzles", "up-card up-due", TO_PRACTISE) if due else None,
            path_tile(progress),
            tile(
                _("Play"),
                games[0].title if games else _("Against the computer, or with up to three friends."),
                link(_("Back to your game") if games else _("Play a game"), "play", "up-button"),
                link(_("Play with friends"), "play", "up-button", FRIENDS),
            ),
            tile(
                _("The whole course"),
                _("Ten lessons teach every rule, variant and house rule."),
                link(
                    _("Continue the course") if progress.solved(tasks) else _("See the lessons"),
                    "learn",
                    "up-button",
                ),
                meter(progress, tasks),
            ),
            h.div(".up-doors")[
                [
                    link([icon(name), _(label)], page, "up-card", fragment)
                    for name, label, page, fragment in _DOORS
                ]
            ],
            h.div(".up-cleared-soon")[note(Note("info", soon), export_button())] if is_at_risk else None,
            folded(
                _("Open a link, or move your work"),
                link_form(ui),
                h.p[_where_work_is() if self._store.is_copied else storage_warning()],
                row(export_button(), upload(_("Import my work"), ui.on_file(ImportBackup), backup.MAX_BYTES)),
                _removal(ui),
                note(self._message),
                key="carry",
            ),
        ]
        return h.div(".up-home")[tiles, h.div(".up-picture", aria_hidden="true")[self._picture]]


def _where_work_is() -> str:
    return _(
        "Your stars, games and towers are kept in this browser, and the server keeps a copy. "
        "Export them to take them somewhere else."
    )


def _removal(ui: Controls[HomeCommand]) -> h.Node:
    warning = _(
        "This removes all your stars, games and towers, and any copy that the server keeps. You lose "
        "your seats in rooms. It cannot be undone."
    )
    others = _("That goes for everyone who learns in this browser, and for the keys to your classes.")
    confirm = ui.button(_("Remove it all for good"), RemoveWork(), "up-danger")
    return folded(_("Remove my work"), h.p[warning, " ", others], row(confirm), key="remove")
