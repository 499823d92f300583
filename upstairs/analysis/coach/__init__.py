"""The coach of the play page, from code: ``coach.hints(game)``, ``coach.review(game)``."""

from upstairs.analysis.coach.advice import chances, hints
from upstairs.analysis.coach.game_review import review

__all__ = ["chances", "hints", "review"]
