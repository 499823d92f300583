"""Computer players: ``game.play(bots.create("runner", seed=1).choose(game))``."""

from upstairs.bots.calling import PlayerError
from upstairs.bots.players import LABELS, NAMES, Bot, create, label

__all__ = ["LABELS", "NAMES", "Bot", "PlayerError", "create", "label"]
