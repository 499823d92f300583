"""An attempt at a puzzle: a task that is solved by moving, with reasons from the position."""

from upstairs.engine.position import Phase
from upstairs.i18n import _
from upstairs.lessons import script, solver
from upstairs.lessons.puzzles.collection import Puzzle
from upstairs.lessons.puzzles.explanations import Explanation, why_not_free, why_not_won, why_right
from upstairs.ui.tasks.move_attempt import MovesAttempt


class PuzzleAttempt(MovesAttempt):
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.explanation = Explanation("")
        super().__init__(puzzle.task)

    @property
    def _tells_story_when_solved(self) -> bool:
        return False

    def _solve(self, *_sentences: str) -> None:
        self.explanation = why_right(self.puzzle, self.line, self.state.position)
        super()._solve(self.explanation.sentence)

    def _why_failed(self, missed_goal: str) -> tuple[str, ...]:
        """Which of the two moves was at fault. The hint is not given away."""
        self.explanation = Explanation("")
        if self.puzzle.theme == "escape" and self.state.position.phase is Phase.ROLL:
            self.explanation = why_not_free(self.state.position)
        elif self.puzzle.theme == "win" and missed_goal and self.state.position.winner is None:
            self.explanation = why_not_won(self.puzzle, self.state.position, self.events)
        elif self.puzzle.theme == "win":
            missed_goal = ""  # What has happened says it all.
        return self.explanation.sentence or missed_goal, self._fault()

    def _fault(self) -> str:
        first, *guard = self.line
        if not guard:
            return ""
        moved = script.advance(self.task, script.start(self.task)[-1].state, first)[-1].state
        if solver.solve_from(self.task, moved):
            return _("Your agent’s move was right, but another guard move was needed.")
        return _("After that move of your agent, no guard could have helped.")
