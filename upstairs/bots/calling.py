"""Making any player, ours or a user's, and asking it for a move."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import cast

from upstairs import bots
from upstairs.bots.base import Bot
from upstairs.bots.errors import PlayerError
from upstairs.engine import turns
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import Player, is_player, player_name
from upstairs.i18n import _

Entrant = str | Callable[..., Player] | Player
"""Who plays a series: a name, a class or function that takes `seed=`, or a player to copy for each game."""


def check_entrant(entrant: Entrant) -> None:
    """Raises an error that says why no player can be made of it. A user's code is not run."""
    if isinstance(entrant, str):
        bots.create(entrant)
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
            return bots.create(entrant, seed)
        if not is_player(entrant):
            return cast(Callable[..., Player], entrant)(seed=seed)
        twin = deepcopy(entrant)
        if isinstance(twin, Bot) and isinstance(getattr(twin, "random", None), Random):
            Bot.__init__(twin, seed)
        return twin
    except (Exception, SystemExit) as error:
        raise PlayerError.raised(game, seat, error) from error


def ask(player: Player, game: Game) -> Decision:
    """The legal move that a player chooses. Raises PlayerError.

    It gets a copy with other dice to come. The copy's seed is a hash of the game's, so a series repeats.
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
