"""An attempt at a puzzle: a task that is solved by moving, with reasons from the position."""

from collections.abc import Sequence
from dataclasses import replace

from upstairs.art.scene import Scene
from upstairs.engine.fields import Field
from upstairs.engine.position import Phase
from upstairs.i18n import _
from upstairs.lessons import script, solver
from upstairs.lessons.puzzles import reasons
from upstairs.lessons.puzzles.collection import Puzzle
from upstairs.lessons.puzzles.goals import RIVAL
from upstairs.lessons.script import Verdict
from upstairs.ui.attempt_moves import MovesAttempt


class PuzzleAttempt(MovesAttempt):
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._named: tuple[Field, ...] = ()
        super().__init__(puzzle.task)

    def scene(self) -> Scene:
        scene = super().scene()
        return scene if self.verdict is Verdict.OPEN else replace(scene, active=self._named)

    def focus(self) -> Sequence[Field]:
        """A phone shows the agents that the puzzle is about, until a guard has been picked."""
        if self.verdict is Verdict.OPEN and self.state.position.phase is Phase.GUARD and self.picker.guard:
            return super().focus()
        return list(map(Field, self._puzzle.agents[: RIVAL + (self._puzzle.theme != "escape")]))

    def _solve(self, *_sentences: str) -> None:
        sentence, self._named = reasons.why_right(self._puzzle, self.line, self.state.position)
        super()._solve(sentence)

    def _fail(self, *sentences: str) -> None:
        """Tell what then happens, and which of the two moves was at fault. The hint is not given away."""
        told = [sentence for sentence in sentences if sentence != _(self.task.idea)]
        self._named = ()
        if self._puzzle.theme == "escape" and self.state.position.phase is Phase.ROLL:
            told[-1], self._named = reasons.why_not_free(self.state.position)
        super()._fail(*told, self._fault())

    def _fault(self) -> str:
        first, *guard = self.line
        if not guard:
            return ""
        moved = script.advance(self.task, script.start(self.task)[-1].state, first)[-1].state
        if solver.solve_from(self.task, moved):
            return _("Your agent’s move was right: undo, and try another guard move.")
        return _("After that move of your agent, no guard could have helped.")
