"""Where games and towers come from: an upload, a link, the browser's store, or the package."""

from collections.abc import Mapping
from functools import cache

from upstairs import resources
from upstairs.engine import files, links
from upstairs.engine.game import Game, layout_or_game
from upstairs.engine.game_file import is_of_later_format
from upstairs.engine.layout import Layout
from upstairs.i18n import _
from upstairs.storage.saved_files import SavedFile
from upstairs.storage.store import Store
from upstairs.ui.toolkit import background
from upstairs.ui.toolkit.commands import Command, Note

COPY_CARDS = "copy-my-cards"
"""The fragment of the address that has the editor lead through copying one's own cards."""
FIRST_GAME = "first"
"""The fragment of the address that starts a newcomer's game."""
OF_THE_DAY = "of-the-day"
"""The fragment of the address that opens the puzzle of the day."""
TO_PRACTISE = "to-practise"
"""The fragment of the address that opens what is due for practice."""


class OpenFile(Command):
    name: str
    data: bytes


class OpenLink(Command):
    link: str


class OpenSaved(Command):
    key: str


class DeleteSaved(Command):
    key: str


def read(command: OpenFile | OpenLink) -> Game | Layout | Note:
    """What an upload or a link holds, or why it cannot be opened."""
    try:
        if isinstance(command, OpenLink):
            return links.read(command.link, progress=background.loading_progress())
        return layout_or_game(files.decode(command.data), progress=background.loading_progress())
    except ValueError as error:
        return failure(error, command.name if isinstance(command, OpenFile) else None)


def failure(error: ValueError, file: str | None) -> Note:
    """Why a file, or else a link, could not be opened."""
    if file is None:
        return Note("bad", str(error), _("The link could not be opened."))
    return Note("bad", str(error), _("{file} could not be opened.").format(file=files.quoted(file)))


def unreadable(store: Store, file: SavedFile, error: ValueError, heading: str) -> Note:
    """Set a stored file aside whose text cannot be read, unless a later version of Upstairs wrote it."""
    if is_of_later_format(file.text):
        return Note("bad", str(error), _("This was stored by a later version, and is left as it is."))
    store.set_aside(file.key)
    return Note("bad", str(error), heading)


@cache
def bundled() -> Mapping[str, Layout]:
    """A name from the browser is looked up here, since `Layout.load` would also take a path."""
    return {name: Layout.load(name) for name in resources.bundled_layouts()}
