"""The home page. It leads to the other pages, opens links, and exports and imports the user's work."""

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import game_svg
from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.i18n import N_, _
from upstairs.lessons import course
from upstairs.storage import backup
from upstairs.storage.progress import Progress
from upstairs.storage.saved_files import SavedFiles
from upstairs.ui.pages.home.session import ImportBackup, import_backup
from upstairs.ui.shell.invitation import FRIENDS, read_link
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.course_links import meter, path_tile, tile
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.choosing import link_form, storage_warning, upload
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import export_button, folded, icon, link, note, row
from upstairs.ui.toolkit.opening import OF_THE_DAY, OpenLink
from upstairs.ui.toolkit.panel import Panel

_DOORS = (
    ("flag", N_("Try the puzzle of the day"), "puzzles", OF_THE_DAY),
    ("pencil", N_("Build your own tower"), "build", ""),
    ("scales", N_("Settle a rule at the table"), "rules", ""),
)


class Home(Panel[ImportBackup | OpenLink]):
    def __init__(self, page: Page) -> None:
        super().__init__(self._apply)
        self._store = page.store
        self._message: Note | None = None
        game = Game.from_position(
            Layout.load("headquarters"), ["c9", "k11", "f13"], ["l13", "g19", "d16", "b12"]
        )
        self._picture = Markup(game_svg(game))
        self.show(self._view)
        page.on_open(lambda _fragment: self.show(self._view))

    def _apply(self, command: ImportBackup | OpenLink) -> None:
        if isinstance(command, ImportBackup):
            import_backup(self._store, command, self._tell)
        elif room := read_link(command.link):
            self.visit("play", room.fragment)
        elif isinstance(opened := opening.read(command), Note):
            self._tell(opened)
        elif isinstance(opened, Game) and links.is_turn(command.link):
            self.visit("play", links.turn_fragment(opened))
        else:
            self.visit("play" if isinstance(opened, Game) else "build", links.fragment(opened))

    def _tell(self, message: Note) -> None:
        self._message = message
        self.show(self._view)

    def _view(self, ui: Controls[ImportBackup | OpenLink]) -> h.Node:
        progress, games = Progress(self._store), SavedFiles(self._store, "game").all()
        tasks = [task for lesson in course.lessons() for task in lesson.tasks]
        pitch = _("Secret agents race to the helicopter on a villain’s roof, and everyone moves the guards.")
        has_work = any(key.startswith(("game:", "draft:", "task:", "check:")) for key in self._store.entries)
        soon = _("This browser deletes your work after seven days without a visit. An export keeps it safe.")
        tiles = h.div(".up-tiles")[
            h.h1["Upstairs"],
            h.p(".up-pitch")[pitch],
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
            h.div(".up-cleared-soon")[note(Note("info", soon), export_button())] if has_work else None,
            folded(
                _("Open a link, or move your work"),
                link_form(ui),
                h.p[storage_warning()],
                row(export_button(), upload(_("Import my work"), ui.on_file(ImportBackup), backup.MAX_BYTES)),
                note(self._message),
                key="carry",
            ),
        ]
        return h.div(".up-home")[tiles, h.div(".up-picture", aria_hidden="true")[self._picture]]
