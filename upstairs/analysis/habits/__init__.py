"""What a way of playing is worth. The chapter on playing well shows how it is used."""

from upstairs.analysis.habits.matches import play_match
from upstairs.analysis.habits.players import Standing, choke_points, options

__all__ = ["Standing", "choke_points", "options", "play_match"]
