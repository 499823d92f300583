"""Players that are given as a file or a module. Only the processes that play the games import them."""

import sys
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import cast

from upstairs.bots.calling import Entrant, check_entrant, make_player, seeded_generators
from upstairs.bots.players import Bot
from upstairs.engine.files import MAX_NAME
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.seats import Player
from upstairs.i18n import _


@dataclass(frozen=True)
class PlayerFile:
    """An entrant that is written as ``file.py``, ``file.py:Class`` or ``module:Class``."""

    folder: Path
    """Where it is, and where its own imports are looked for first."""
    source: str
    """The name of the file or the module."""
    attribute: str = ""

    @property
    def __name__(self) -> str:
        return (f"{self.source}:{self.attribute}" if self.attribute else self.source)[-MAX_NAME:]

    def load(self) -> Entrant:
        """Import it, once in each process."""
        return _load(self)

    def __call__(self, seed: int) -> Player:
        entrant = self.load()
        _IMPORTS.turn_to(self.folder)
        return _InFolder(self.folder, make_player(entrant, seed))


@dataclass(frozen=True)
class _InFolder:
    folder: Path
    player: Player

    def choose(self, game: Game, /) -> Decision | str:
        _IMPORTS.turn_to(self.folder)
        return self.player.choose(game)


@cache
def _load(file: PlayerFile) -> Entrant:
    _IMPORTS.turn_to(file.folder)
    # What a file draws or seeds as it is imported must not change the game that happens to load it.
    with seeded_generators(0):
        name = _run(file.folder / file.source) if file.source.endswith(".py") else file.source
        entrant = cast(
            Entrant, resolve_name(f"{name}:{file.attribute}") if file.attribute else _only_bot(name)
        )
    check_entrant(entrant)
    return entrant


def _run(path: Path) -> str:
    """Run a file as a new module, and return its name. The file's own might be taken, as `random` is."""
    module = ModuleType(f"player_{len(sys.modules)}")
    while module.__name__ in sys.modules:
        module.__name__ += "_"
    module.__file__, sys.modules[module.__name__] = str(path), module
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module.__name__


def _only_bot(module: str) -> type[Bot]:
    classes = {one for one in vars(sys.modules[module]).values() if isinstance(one, type)}
    found = [one for one in classes if issubclass(one, Bot) and one.__module__ == module]
    if not found:
        raise ValueError(_("The file defines no subclass of bots.Bot."))
    if len(found) > 1:
        message = _("The file defines several players: {names}. Keep one, or name it as in file.py:Class.")
        raise ValueError(message.format(names=", ".join(sorted(one.__name__ for one in found))))
    return found[0]


class _Imports:
    """Lets the players of each folder import the files beside them, even if two folders have a helper.py."""

    def __init__(self) -> None:
        self._folder = ""
        self._shared: set[str] = set()
        self._put_away: dict[str, dict[str, ModuleType]] = {}

    def turn_to(self, folder: Path) -> None:
        if str(folder) == self._folder:
            return
        if self._folder:
            if self._folder in sys.path:
                sys.path.remove(self._folder)
            own = filter(self._lies_in_folder, sys.modules.keys() - self._shared)
            self._put_away[self._folder] = {name: sys.modules.pop(name) for name in list(own)}
        self._folder, self._shared = str(folder), set(sys.modules)
        sys.path.insert(0, self._folder)
        sys.modules.update(self._put_away.get(self._folder, {}))

    def _lies_in_folder(self, module: str) -> bool:
        package = module.partition(".")[0]
        return package not in self._shared and PathFinder.find_spec(package, [self._folder]) is not None


_IMPORTS = _Imports()
