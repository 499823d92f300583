"""Where drafts come from and go to: bundled towers, uploads, links, the browser's store and files."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, assert_never

from upstairs.analysis.decks import surprise
from upstairs.art import export
from upstairs.art.pictures import layout_svg
from upstairs.engine import files, links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.hosting import under_voila
from upstairs.i18n import _, shown_name
from upstairs.ui.pages.editor import layout_edits
from upstairs.ui.pages.editor.commands import EditorTool
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_store import DraftStore
from upstairs.ui.pages.editor.history import History
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, Note, ticked_rules
from upstairs.ui.toolkit.opening import DeleteSaved, OpenFile, OpenLink, OpenSaved

_SEEDS = 1_000_000


class OpenBlank(Command): ...


class StartOver(Command):
    """Open the layout that the editor was given."""


class OpenBundled(Command):
    name: str


class OpenSurprise(Command):
    seed: str


class SaveAs(Command):
    path: str


class ReplaceFile(Command):
    path: str


class DownloadTower(Command):
    kind: Literal["toml", "svg", "png"]


class PrintTower(Command):
    form: Mapping[str, str]


_OpenCommand = OpenBlank | StartOver | OpenBundled | OpenSurprise | OpenFile | OpenLink | OpenSaved
FileCommand = _OpenCommand | DeleteSaved | SaveAs | ReplaceFile
DownloadCommand = DownloadTower | PrintTower


class DraftFiles:
    """Whatever cannot be opened or saved gives a message, and leaves the draft as it was."""

    def __init__(self, draft: Draft, drafts: DraftStore) -> None:
        self.drafts = drafts
        self._draft = draft
        self._saved: tuple[Path, bytes] | None = None
        self._taken: tuple[str, Note] | None = None

    @property
    def taken_path(self) -> str:
        """If the draft's message says that a file exists already, the path of that file."""
        return self._taken[0] if self._taken and self._taken[1] is self._draft.message else ""

    def resume(self, fragment: str) -> None:
        """The page has opened: go back to this tab's draft, then open the link in the address."""
        draft = self._draft
        match None if draft.history.can_undo else self.drafts.resume():
            case History() as stored:
                draft.history = stored
            case Note() as failure:
                draft.message = failure
        if links.is_link(fragment):
            self.apply(OpenLink(fragment))

    def keep(self) -> None:
        """Store the draft in the browser, once it has been touched."""
        history = self._draft.history
        if self.drafts.store.is_open and (history.can_undo or history.can_redo):
            self.drafts.keep(history)

    def apply(self, command: FileCommand) -> None:
        draft = self._draft
        draft.let_go()
        match command:
            case OpenBlank():
                draft.history.open(layout_edits.blank(), stock=True)
                draft.tool = EditorTool.STAIRS
                draft.message = Note("good", _("Draw the first card, and go on to the next with ›."))
            case OpenBundled(name):
                self._open(opening.bundled()[name], stock=True)
            case OpenSurprise(typed):
                with draft.changing():
                    self._open(surprise(seed := read_seed(typed)), stock=True)
                    draft.message = Note(
                        "good", _("The seed {seed} always gives this tower.").format(seed=seed)
                    )
            case OpenFile() | OpenLink():
                self._open(opening.read(command))
            case OpenSaved(key):
                if file := self.drafts.saved.find(key):
                    stored = self.drafts.read(file)
                    if isinstance(stored, Note):
                        draft.message = stored
                    else:
                        self._open(stored.layout, stored.stock)
            case StartOver():
                self._open(self.drafts.given or draft.layout, stock=True)
            case DeleteSaved(key):
                self.drafts.delete(key, draft.layout)
            case SaveAs(path) | ReplaceFile(path):
                with draft.changing(_("The layout was not saved.")):
                    self._save(path.strip(), replace=isinstance(command, ReplaceFile))
            case _:
                assert_never(command)

    def _open(self, opened: Layout | Game | Note, stock: bool = False) -> None:
        if isinstance(opened, Note):
            self._draft.message = opened
            return
        layout = opened.layout if isinstance(opened, Game) else opened
        self._draft.history.open(layout, stock)
        message = _("{tower} is open. Undo takes you back.")
        self._draft.message = Note("good", message.format(tower=files.quoted(shown_name(layout.name))))

    def _save(self, typed: str, replace: bool) -> None:
        if under_voila():
            raise ValueError(_("The app does not write files on its server. Download the layout instead."))
        if not typed.lower().endswith(".toml"):
            raise ValueError(_('Give a path that ends in ".toml", such as "my-tower.toml".'))
        path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (pathlib fails on an unknown user)
        try:
            if not replace and path.is_file() and self._saved != (path, path.read_bytes()):
                taken = _("There is a file at {path} already.").format(path=path)
                self._draft.message = Note("bad", taken, _("The layout was not saved."))
                self._taken = typed, self._draft.message
                return
            self._draft.layout.save(path)
        except OSError as error:
            raise ValueError(f"{path}: {error.strerror}.") from None
        self._saved = path, self._draft.layout.dumps().encode()
        self._draft.message = Note("good", _("The layout is saved at {path}.").format(path=path))


def read_seed(typed: str) -> int:
    """The seed that was typed into a text box, or a random one if the box is empty."""
    typed = typed.strip()
    if typed and not (typed.isdecimal() and len(typed) <= 9):
        raise ValueError(_("A seed is a whole number of up to nine digits. Leave it empty for any."))
    return int(typed) if typed else secrets.randbelow(_SEEDS)


def tower_file(layout: Layout, command: DownloadCommand) -> tuple[str, str, bytes, str]:
    """The name, suffix, contents and media type of the file to download."""
    if isinstance(command, PrintTower):
        return _printed_file(layout, command.form)
    match command.kind:
        case "toml":
            return layout.name, ".toml", layout.dumps().encode(), "application/toml"
        case "svg":
            return layout.name, ".svg", layout_svg(layout).encode(), "image/svg+xml"
        case "png":
            return layout.name, ".png", export.png(layout), "image/png"


def _printed_file(layout: Layout, form: Mapping[str, str]) -> tuple[str, str, bytes, str]:
    paper, code, save_ink = form.get("paper", "a4"), form.get("language"), "save_ink" in form
    if form.get("contents") == "cards":
        name, data = layout.name, export.cards_pdf(layout, paper, language=code, save_ink=save_ink)
    else:
        name = _("{tower} kit").format(tower=layout.name)
        data = export.kit_pdf(layout, paper, rules=ticked_rules(form), language=code, save_ink=save_ink)
    return f"{name} {paper}", ".pdf", data, "application/pdf"
