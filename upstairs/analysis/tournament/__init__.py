"""Which player is best: ``tournament({"mine": Climber, "club": "club"}, [layout], games=200, seed=1)``."""

from upstairs.analysis.tournament.run import tournament
from upstairs.analysis.tournament.table import ScoreTable

__all__ = ["ScoreTable", "tournament"]
