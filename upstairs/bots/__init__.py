"""Computer players: ``game.play(bots.create("runner", seed=1).choose(game))``."""

from upstairs.bots.faults import PlayerError
from upstairs.bots.players import LABELS as LABELS
from upstairs.bots.players import NAMES, Bot, create
from upstairs.bots.players import label as label

__all__ = ["NAMES", "Bot", "PlayerError", "create"]
