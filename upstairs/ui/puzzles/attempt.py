"""An attempt at a puzzle: a task that is solved by moving, with reasons from the position."""

from collections.abc import Sequence
from dataclasses import replace

from upstairs.art.scene import Scene
from upstairs.engine.fields import ROOF, Field, field_at
from upstairs.engine.position import Phase
from upstairs.engine.rules import DIE_FACES
from upstairs.i18n import _
from upstairs.lessons import script, solver
from upstairs.lessons.puzzles import reasons
from upstairs.lessons.puzzles.collection import Puzzle
from upstairs.lessons.puzzles.reasons import Reason
from upstairs.lessons.script import Verdict
from upstairs.ui.attempt_moves import MovesAttempt

_FLOORS_IN_VIEW = 8


class PuzzleAttempt(MovesAttempt):
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._reason = Reason("")
        super().__init__(puzzle.task)

    def scene(self) -> Scene:
        scene = super().scene()
        if self.verdict is Verdict.OPEN:
            return scene
        return replace(scene, active=self._reason.figures, route=self._reason.route)

    def focus(self) -> Sequence[Field]:
        """A phone shows the agents that the puzzle is about, with some room, until a guard is picked."""
        if self.verdict is Verdict.OPEN and self.state.position.phase is Phase.GUARD and self.picker.guard:
            return super().focus()
        own, rival, *_others = map(Field, self._puzzle.agents)
        near = self._puzzle.theme != "escape" and abs(own.floor - rival.floor) <= _FLOORS_IN_VIEW
        agents, position = [own, rival] if near else [own], self.task.position
        room = (field_at(agent.column, agent.floor + rise) for agent in agents for rise in (-1, 2))
        distances = position.tower.distances(position.rules)
        roof_in_reach = any(distances.get(agent) in DIE_FACES for agent in agents)
        return [*agents, *filter(None, room), *(ROOF if roof_in_reach else ())]

    def _solve(self, *_sentences: str) -> None:
        self._reason = reasons.why_right(self._puzzle, self.line, self.state.position)
        super()._solve(self._reason.sentence)

    def _fail(self, *sentences: str) -> None:
        """Tell what then happens, and which of the two moves was at fault. The hint is not given away."""
        told = [sentence for sentence in sentences if sentence != _(self.task.idea)]
        self._reason = Reason("")
        if self._puzzle.theme == "escape" and self.state.position.phase is Phase.ROLL:
            self._reason = reasons.why_not_free(self.state.position)
            told[-1] = self._reason.sentence
        super()._fail(*told, self._fault())

    def _fault(self) -> str:
        first, *guard = self.line
        if not guard:
            return ""
        moved = script.advance(self.task, script.start(self.task)[-1].state, first)[-1].state
        if solver.solve_from(self.task, moved):
            return _("Your agent’s move was right, but another guard move was needed.")
        return _("After that move of your agent, no guard could have helped.")
