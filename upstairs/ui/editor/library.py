"""Where layouts come from and go to: bundled towers, files, links, drafts and paths."""

import os
import secrets
from functools import cache
from pathlib import Path

from upstairs import resources
from upstairs.analysis.generator import surprise
from upstairs.engine import documents, files, links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.i18n import _, shown_name
from upstairs.ui.bridge import Action
from upstairs.ui.editor import edits
from upstairs.ui.editor.bench import Bench
from upstairs.ui.editor.drafts import Drafts
from upstairs.ui.editor.history import History
from upstairs.ui.markup import Note

_SEEDS = 1_000_000


def under_voila() -> bool:
    """Whether this kernel serves a visitor. Voila sets these in fresh and in preheated kernels."""
    return "VOILA_KERNEL_ID" in os.environ or "VOILA_PREHEAT" in os.environ


@cache
def bundled() -> dict[str, Layout]:
    """A name from the browser is looked up here, since `Layout.load` would also take a path."""
    return {name: Layout.load(name) for name in resources.bundled_layouts()}


def read_seed(typed: str) -> int:
    """The seed in a text box, or any if the box is empty."""
    typed = typed.strip()
    if typed and not (typed.isdecimal() and len(typed) <= 9):
        raise ValueError(_("A seed is a whole number of up to nine digits. Leave it empty for any."))
    return int(typed) if typed else secrets.randbelow(_SEEDS)


class Library:
    """Whatever cannot be opened or saved gives a message, and leaves the bench as it was."""

    def __init__(self, bench: Bench, drafts: Drafts) -> None:
        self.lender = ""
        """The bundled layout whose cards are on show."""
        self.taken_path = ""
        """A path that was not saved to, because it has a file already."""
        self._bench = bench
        self._drafts = drafts
        self._saved: tuple[Path, bytes] | None = None

    def arrive(self, fragment: str) -> None:
        """The page has opened: go back to this tab's draft, then open the link in the address."""
        bench = self._bench
        with bench.attempt(_("A stored draft is damaged, and has been set aside.")):
            if not bench.history.can_undo and (step := self._drafts.resume()):
                bench.history = History(step)
        if links.is_link(fragment):
            self.act(Action("link", form={"link": fragment}))

    def act(self, action: Action) -> None:
        bench, shelf = self._bench, self._drafts.shelf
        self.taken_path = ""
        with bench.attempt(_failure(action)):
            match action.name:
                case "blank":
                    bench.history.open(edits.blank(), stock=True)
                    bench.command("tool", "stairs")
                    bench.message = Note("good", _("Draw the first card, and go on to the next with ›."))
                case "bundled" if action.value in bundled():
                    self._open(bundled()[action.value], stock=True)
                case "surprise":
                    self._surprise(action.form.get("seed", ""))
                case "upload":
                    self._open(documents.loads(files.decode(action.data)))
                case "link":
                    self._open(links.read(action.form["link"]))
                case "shelf-open" if entry := shelf.find(action.value):
                    self._open(self._drafts.read(entry), stock=entry.options.get("stock") is True)
                case "shelf-remove":
                    shelf.remove(action.value)
                case "lender":
                    self.lender = action.value if action.value in bundled() else ""
                case "take" if self.lender and action.value in bundled()[self.lender].cards:
                    bench.add_spare(action.value, bundled()[self.lender].cards[action.value])
                case "save":
                    self._save(action.form["path"].strip(), replace=False)
                case "replace":
                    self._save(action.value, replace=True)

    def _open(self, opened: Layout | Game, stock: bool = False) -> None:
        layout = opened.layout if isinstance(opened, Game) else opened
        self._bench.history.open(layout, stock)
        message = _("{tower} is open. Undo takes you back.")
        self._bench.message = Note("good", message.format(tower=files.quoted(shown_name(layout.name))))

    def _surprise(self, typed: str) -> None:
        seed = read_seed(typed)
        self._open(surprise(seed), stock=True)
        self._bench.message = Note("good", _("The seed {seed} always gives this tower.").format(seed=seed))

    def _save(self, typed: str, replace: bool) -> None:
        if under_voila():
            raise ValueError(_("The app does not write files on its server. Download the layout instead."))
        if not typed.lower().endswith(".toml"):
            raise ValueError(_('Give a path that ends in ".toml", such as "my-tower.toml".'))
        path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (pathlib fails on an unknown user)
        try:
            if not replace and path.is_file() and self._saved != (path, path.read_bytes()):
                self.taken_path = typed
                raise ValueError(_("There is a file at {path} already.").format(path=path))
            self._bench.layout.save(path)
        except OSError as error:
            raise ValueError(f"{path}: {error.strerror}.") from None
        self._saved = path, self._bench.layout.dumps().encode()
        self._bench.message = Note("good", _("The layout is saved at {path}.").format(path=path))


def _failure(action: Action) -> str:
    return {
        "upload": _("{file} could not be opened.").format(file=files.quoted(action.value)),
        "link": _("The link could not be opened."),
        "shelf-open": _("A stored draft is damaged, and has been set aside."),
        "save": _("The layout was not saved."),
        "replace": _("The layout was not saved."),
    }.get(action.name, "")
