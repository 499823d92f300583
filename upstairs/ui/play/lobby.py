"""Getting a game onto the table: the set-up, uploads, links, and the games that the browser keeps."""

from collections.abc import Callable

from markupsafe import Markup

from upstairs.engine import documents, files, links, wording
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.position import Phase
from upstairs.engine.seats import names
from upstairs.i18n import _, shown_name
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Note, button, folded, link_form, note, row, tag, upload
from upstairs.ui.page import Page
from upstairs.ui.play.setup import OWN_TOWER, QUICK_START, GameSetup
from upstairs.ui.play.table import Table
from upstairs.ui.shelf import Entry, Shelf

FIRST_GAME = "first"


class Lobby:
    """Holds the table. Whatever cannot be opened gives a message, and leaves the table as it was."""

    def __init__(self, game: Game | None, page: Page | None) -> None:
        self.table = None if game is None else Table(game)
        self.setup = GameSetup()
        self.is_shown = game is None
        self.message: Note | None = None
        self._page = page
        self._shelf = Shelf(page, "game")

    @property
    def _is_first_game(self) -> bool:
        return self._page is not None and self.table is None and not self._shelf.entries()

    def arrive(self, fragment: str) -> None:
        """The page has opened: go back to this tab's game, then do what the address asks."""
        if self.table is None and (entry := self._shelf.resume()):
            self._resume(entry)
        if fragment == FIRST_GAME:
            self._seat(self.setup.new_game(QUICK_START)).coached = True
        elif links.is_link(fragment):
            self._open_link(fragment)

    def act(self, action: Action) -> None:
        if action.name in ("choose", "start"):
            self.setup.choices = action.form
        match action.name:
            case "upload":
                heading = _("{file} could not be opened.").format(file=files.quoted(action.value))
                self._open(lambda: documents.loads(files.decode(action.data)), heading)
            case "link":
                self._open_link(action.form["link"])
            case "quick" | "start":
                coached = "coach" in action.form if action.form else self._is_first_game
                if table := self._open(lambda: self.setup.new_game(action.form or QUICK_START), ""):
                    table.coached = coached
            case "shelf-open" if entry := self._shelf.find(action.value):
                self._resume(entry)
            case "shelf-remove":
                self._shelf.remove(action.value)
            case "resume":
                self.is_shown = self.table is None
            case "click" | "tap":
                self.message = Note("info", _("Start a game first."))

    def keep(self) -> None:
        """Store the game on the table."""
        if self.table and self._page:
            game, options = self.table.game, {"auto": self.table.auto, "real_dice": self.table.real_dice}
            options["coach"] = self.table.coached
            running = _("{players}: round {round} on {tower}")
            title = (_("{players}: finished on {tower}") if game.phase is Phase.OVER else running).format(
                players=wording.listed(names(game.seats)),
                round=max(game.round, 1),
                tower=shown_name(game.layout.name) or "?",
            )
            self._shelf.save(title, game.dumps(), options)

    def screen(self) -> Markup:
        if self._page and not self._page.is_open:
            return tag("section.up-start", tag("h2", _("Loading…")), data_key="loading")
        kept = _("The game that you were playing stays under Earlier games.")
        return tag(
            "section.up-start",
            tag("h2", _("Play Upstairs")),
            tag("p", _("Race a computer to the roof of the Headquarters, or set up a game of your own.")),
            row(
                button(_("Quick start"), "quick", style="up-primary"),
                button(_("Back to the game"), "resume") if self.table else None,
            ),
            tag("p", tag("small", kept)) if self.table and self._page else None,
            note(self.message),
            folded(
                _("Set up a game"),
                self.setup.form("coach" in self.setup.choices or self._is_first_game),
                key=f"setup{hash(self.setup.towers.get(OWN_TOWER))}",
                opened=self.setup.choices != QUICK_START,
            ),
            folded(
                _("Open a game or tower"),
                row(upload(_("Upload a file"), "upload")),
                link_form("link"),
                key="open",
            ),
            self._shelf.listing(_("Earlier games")),
            data_key="start",
        )

    def _open_link(self, link: str) -> None:
        def read() -> Game:
            opened = links.read(link)
            if isinstance(opened, Game):
                return opened
            self.setup.offer(opened)
            return self.setup.new_game(self.setup.choices)

        first = self._is_first_game
        if table := self._open(read, _("The link could not be opened.")):
            table.coached = first and not table.game.plies

    def _open(self, read: Callable[[], Game | Layout], heading: str) -> Table | None:
        try:
            opened = read()
        except ValueError as error:
            self.message = Note("bad", str(error), heading)
            return None
        if isinstance(opened, Game):
            return self._seat(opened)
        self.setup.offer(opened)
        self.is_shown = True
        return None

    def _resume(self, entry: Entry) -> None:
        try:
            table = self._seat(Game.loads(entry.text), entry)
        except ValueError as error:
            self._shelf.set_aside(entry.key)
            self.message = Note("bad", str(error), _("A stored game is damaged, and has been set aside."))
        else:
            table.auto = entry.options.get("auto") is not False
            table.real_dice, table.coached = (bool(entry.options.get(key)) for key in ("real_dice", "coach"))

    def _seat(self, game: Game, entry: Entry | None = None) -> Table:
        self._shelf.work_on(entry)
        self.table, self.is_shown = Table(game), False
        return self.table
