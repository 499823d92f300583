"""The coach at the table: hints, the warning before a blunder, and a second try. It knows no widget."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from upstairs.analysis import coach
from upstairs.analysis.coach import Verdict
from upstairs.art.scene import Scene
from upstairs.bots.search import Line
from upstairs.engine.fields import Field
from upstairs.engine.moves import Decision
from upstairs.ui.picker import Picker


class Coaching:
    """What the coach has to say about one decision."""

    def __init__(self, picker: Picker) -> None:
        self.picker = picker
        self.hints: list[Line] = []
        self.warning: Verdict | None = None
        """A blunder that is held back until the player says what to do."""
        self._hinted: Decision | None = None
        self._judged: set[Decision] = set()

    def homework(self) -> Callable[[], object] | None:
        """Judging the move in view before it is made, so that the click need not wait. Any thread may."""
        move = self.picker.hovered or self.picker.pending or self.picker.moves[0]
        if move in self._judged:
            return None
        self._judged.add(move)
        return partial(coach.judge, self.picker.position, move)

    def lets_pass(self, move: Decision) -> bool:
        """A fatal move passes, since the player has already had to confirm it."""
        verdict = coach.judge(self.picker.position, move)
        blunder = verdict.is_blunder and not self.picker.is_fatal(move)
        self.warning, self.hints = (verdict, []) if blunder else (None, self.hints)
        return not blunder

    def hint(self) -> None:
        self.warning, self.hints = None, coach.best_lines(self.picker.position)
        self.preview(str(self.hints[0].move))

    def preview(self, notation: str) -> None:
        for line in self.hints:
            if str(line.move) == notation:
                self._hinted = line.move
                self.picker.preview(line.move)

    def focus(self) -> tuple[Field, ...]:
        """The fields of the move that the coach is talking about, if any."""
        move = self.warning.played.move if self.warning else self._hinted if self.hints else None
        return (*move.route, move.target) if move and move in self.picker.offered.values() else ()

    def mark(self, scene: Scene) -> Scene:
        if self.warning:
            move = self.warning.played.move
            return replace(scene, route=move.route, asked=(move.target,))
        return scene
