"""Computer players: ``game.play(bots.create("runner", seed=1).choose(game))``."""

from upstairs.bots.base import Bot
from upstairs.bots.club import Club
from upstairs.bots.errors import PlayerError
from upstairs.bots.expert import Expert
from upstairs.bots.simple import RandomBot, Runner
from upstairs.engine.files import quoted
from upstairs.engine.seats import BOT_NAMES, bot_name
from upstairs.i18n import N_, _, isolated

__all__ = ["NAMES", "Bot", "PlayerError", "create"]

_KINDS: dict[str, type[Bot]] = dict(zip(BOT_NAMES, (RandomBot, Runner, Club, Expert), strict=True))

NAMES = tuple(_KINDS)
"""The names that `create` knows, the weakest player first."""

LABELS = {"random": N_("Random"), "runner": N_("Runner"), "club": N_("Club player"), "expert": N_("Expert")}
"""What pages call them."""


def label(name: str) -> str:
    """What a page calls a computer player. A user's own keeps its name."""
    return _(LABELS[name]) if name in LABELS else isolated(name)


def create(name: str, seed: int | None = None) -> Bot:
    """A computer player. The same seed gives the same choices in the same games."""
    if not isinstance(name, str) or bot_name(name) not in NAMES:
        message = _("No computer player is called {name}. The computer players are: {names}.")
        raise ValueError(message.format(name=quoted(str(name)), names=", ".join(NAMES)))
    return _KINDS[bot_name(name)](seed)
