"""Computer players: ``game.play(bots.create("runner", seed=1).choose(game))``."""

from upstairs.bots.base import Bot
from upstairs.bots.club import Club
from upstairs.bots.simple import RandomBot, Runner
from upstairs.engine.files import quoted
from upstairs.i18n import _

__all__ = ["NAMES", "Bot", "create"]

_KINDS: dict[str, type[Bot]] = {"random": RandomBot, "runner": Runner, "club": Club}

NAMES = tuple(_KINDS)
"""The names that `create` knows, the weakest player first."""


def create(name: str, seed: int | None = None) -> Bot:
    """A computer player. The same seed gives the same choices in the same games."""
    if name not in NAMES:
        message = _("No computer player is called {name}. The computer players are: {names}.")
        raise ValueError(message.format(name=quoted(str(name)), names=", ".join(NAMES)))
    return _KINDS[name](seed)
