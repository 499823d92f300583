"""Running any player, ours or a user's: making it, asking it for a move, and seeding its chance."""

from __future__ import annotations

import inspect
import random
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, cast

from upstairs.bots.faults import Fault, PlayerError
from upstairs.bots.players import Bot, create
from upstairs.engine import turns
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import Player, is_player, player_name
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
_RANDOM_MODULES = ("random", "numpy.random")
_IN_USE = threading.RLock()
"""A process has only one of each generator, so games in different threads take turns."""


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


def make_player(entrant: Entrant, seed: int) -> Player:
    """A fresh player for one game."""
    if isinstance(entrant, str):
        return create(entrant, seed)
    if not is_player(entrant):
        return cast(Callable[..., Player], entrant)(seed=seed)
    twin = deepcopy(entrant)
    if isinstance(twin, Bot) and isinstance(getattr(twin, "random", None), Random):
        Bot.__init__(twin, seed)
    return twin


def ask(player: Player, game: Game) -> Decision:
    """The legal move that a player chooses. Raises PlayerError if it fails to give one.

    The player gets a copy of the game with another seed, so that it cannot look up the dice to come. That
    seed is derived from the game's own, so a series of games can still be repeated.
    """
    seat, moves = game.player or 0, game.legal_moves()
    other_dice = Chance(game.seed, f"shown {game.round} {seat} {game.phase}").below(SEEDS)
    with Blame(game, seat):
        answer = player.choose(game.copy(other_dice))
        for move in moves:
            if move is answer:
                return move
        checked = turns.check(game.position, answer)
        if not isinstance(checked, Refusal):
            return cast(Decision, checked)
        fault = Fault("illegal", str(answer), refusal=checked)
    raise PlayerError(game, seat, fault)


@dataclass
class Blame:
    """Turns whatever a `with` block raises, except a real Ctrl-C, into a PlayerError for this seat.

    It is no `contextmanager`, because that would let a player's StopIteration through.
    """

    game: Game
    seat: int
    while_loading: bool = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error is not None and not (isinstance(error, KeyboardInterrupt) and _hears_ctrl_c()):
            fault = Fault.raised(error)._replace(while_loading=self.while_loading)
            raise PlayerError(self.game, self.seat, fault) from error


def _hears_ctrl_c() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN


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
