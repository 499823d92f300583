"""Opening a file that may be either a layout or a saved game."""

from upstairs.engine import files, game_file
from upstairs.engine.file_kinds import is_game
from upstairs.engine.files import PathLike
from upstairs.engine.game import Game
from upstairs.engine.game_file import OnProgress
from upstairs.engine.layout import FORMAT as LAYOUT_FORMAT
from upstairs.engine.layout import Layout, locate


def loads(text: str, *, progress: OnProgress | None = None) -> Layout | Game:
    return Game.loads(text, progress=progress) if is_game(files.parse(text)) else Layout.loads(text)


def is_of_later_format(text: str) -> bool:
    """Whether a text that cannot be read says that a later version has written it."""
    try:
        table = files.parse(text)
    except ValueError:
        return False
    version, newest = table.get("format"), game_file.FORMAT if is_game(table) else LAYOUT_FORMAT
    return isinstance(version, int) and version > newest


def load(path: PathLike) -> Layout | Game:
    """Read a file, or a bundled layout by its name."""
    return loads(files.read_text(locate(path)))
