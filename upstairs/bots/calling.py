"""Running any player, ours or a user's: making it, asking it for a move, and reporting how it failed."""

from __future__ import annotations

import inspect
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from random import Random
from sysconfig import get_path
from threading import RLock
from traceback import extract_tb, format_exception_only
from typing import Any, cast

from upstairs.bots.players import Bot, create
from upstairs.engine import turns, wording
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import Player, is_player, names, player_name
from upstairs.i18n import _

Entrant = str | Callable[..., Player] | Player
"""Who plays a series: a bot's name, a class or function that takes `seed=`, or a player that is copied for
each game.
"""
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
"""Environment variables for every process of ours in which the evaluation may run.

Without them numpy keeps every core busy, and the evaluation's small sums get no faster. They must be set
before numpy is imported, so this module and `players` import numpy only inside functions.
"""
_LIBRARIES = (f"{Path(__file__).parents[1]}{os.sep}", get_path("stdlib"), get_path("purelib"), "<frozen")


_RANDOM_MODULES = ("random", "numpy.random")
_IN_USE = RLock()
"""A process has only one of each generator, so games in different threads take turns."""


class PlayerError(RuntimeError):
    """A player has raised an error, or chosen an illegal move. `game` is the game just before that.

    The error may come from a worker process, so it holds plain data, and is put into words only where it is
    shown.
    """

    def __init__(self, game: Game, seat: int, answer: str, refusal: Refusal | None = None) -> None:
        """`answer` is the move that was refused or, without a refusal, the error that was raised."""
        super().__init__(game, seat, answer, refusal)
        self.game, self.seat, self._answer, self._refusal = game, seat, answer, refusal
        self.index: int | None = None
        """The game's number, if it is part of a series."""

    @classmethod
    def raised(cls, game: Game, seat: int, error: BaseException) -> PlayerError:
        """Wrap an error that a player raised, naming the last line of the user's code that it passed."""
        own = [
            frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_LIBRARIES)
        ]
        place = f" ({Path(own[-1].filename).name}:{own[-1].lineno}, {own[-1].name})" if own else ""
        return cls(game, seat, "".join(format_exception_only(error)).strip() + place)

    def __str__(self) -> str:
        game, seat = self.game, self.game.seats[self.seat]
        name, bot = names(game.seats)[self.seat], seat.bot_name or ""
        if self._refusal:
            text = _("{name} chose {move} in round {round}, which is illegal. {cause}")
        else:
            text = _("{name} raised an error in round {round}: {cause}")
        text = text.format(
            name=name if seat.name.endswith(bot) else f"{name} ({bot})",
            move=quoted(self._answer),
            round=max(game.round, 1),
            cause=wording.explain(self._refusal) if self._refusal else self._answer,
        )
        if self.index is None:
            return text
        where = _("That was in game {index}, on {tower}, whose dice have the seed {seed}.")
        return f"{text}\n{where.format(index=self.index, tower=quoted(game.layout.name), seed=game.seed)}"


def check_entrant(entrant: Entrant) -> None:
    """Raise an error that says why, if no player can be made of this entrant. No user's code is run."""
    if isinstance(entrant, str):
        create(entrant)
    elif not is_player(entrant):
        try:
            inspect.signature(cast(Callable[..., Player], entrant)).bind(seed=0)
        except TypeError:
            message = _("{name} is no player. Give a name, or a class or function that takes seed=.")
            name = player_name(entrant) if callable(entrant) else entrant
            raise TypeError(message.format(name=quoted(name))) from None


def make_player(entrant: Entrant, seed: int, game: Game, seat: int) -> Player:
    """A fresh player for a seat of this game. Raises PlayerError."""
    try:
        if isinstance(entrant, str):
            return create(entrant, seed)
        if not is_player(entrant):
            return cast(Callable[..., Player], entrant)(seed=seed)
        twin = deepcopy(entrant)
        if isinstance(twin, Bot) and isinstance(getattr(twin, "random", None), Random):
            Bot.__init__(twin, seed)
        return twin
    except (Exception, SystemExit) as error:
        raise PlayerError.raised(game, seat, error) from error


def ask(player: Player, game: Game) -> Decision:
    """The legal move that a player chooses. Raises PlayerError if it fails to give one.

    The player gets a copy of the game with another seed, so that it cannot look up the dice to come. That
    seed is derived from the game's own, so a series of games can still be repeated.
    """
    seat, moves = game.player or 0, game.legal_moves()
    other_dice = Chance(game.seed, f"shown {game.round} {seat} {game.phase}").below(SEEDS)
    try:
        answer = player.choose(game.copy(other_dice))
        for move in moves:
            if move is answer:
                return move
        checked = turns.check(game.position, answer)
    except (Exception, SystemExit) as error:
        raise PlayerError.raised(game, seat, error) from error
    if isinstance(checked, Refusal):
        raise PlayerError(game, seat, str(answer), checked)
    return cast(Decision, checked)


@contextmanager
def seeded_generators(seed: int) -> Iterator[None]:
    """Seed the modules `random` and `numpy.random`, which a user's player may draw from.

    After the `with` block, both go on from where they were before it.
    """
    import numpy.random

    chance = Chance(seed, "global generators")
    with _IN_USE:
        state, numpy_state = random.getstate(), numpy.random.get_state(legacy=False)
        random.seed(chance.below(2**32))
        numpy.random.seed(chance.below(2**32))
        try:
            yield
        finally:
            random.setstate(state)
            numpy.random.set_state(numpy_state)


def generator_reducers() -> dict[type, Callable[[Any], object]]:
    """Tell pickle to send the generators of `random` and `numpy.random` by name, and not as copies.

    After ``from random import choice`` in a notebook, a player would otherwise take a copy of the generator
    to its worker process, where `seeded_generators` could not seed it.
    """
    return {type(_generator(module)): _reduce for module in _RANDOM_MODULES if module in sys.modules}


def _generator(module: str) -> object:
    return import_module(module).random.__self__


def _reduce(generator: object) -> object:
    for module in _RANDOM_MODULES:
        if module in sys.modules and generator is _generator(module):
            return _generator, (module,)
    return generator.__reduce__()
