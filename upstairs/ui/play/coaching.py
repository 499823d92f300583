"""The coach at the table: hints, the warning before a blunder, and a second try. It knows no widget."""

from dataclasses import replace

from upstairs.analysis import coach
from upstairs.analysis.coach import Verdict
from upstairs.art.scene import Scene
from upstairs.bots.search import Line
from upstairs.engine.moves import Decision
from upstairs.ui.picker import Picker


class Coaching:
    """What the coach has to say about one decision."""

    def __init__(self, picker: Picker) -> None:
        self.picker = picker
        self.hints: list[Line] = []
        self.warning: Verdict | None = None
        """A blunder that is held back until the player says what to do."""

    def lets_pass(self, move: Decision) -> bool:
        """A fatal move passes, since the player has already had to confirm it."""
        verdict = coach.judge(self.picker.position, move)
        blunder = verdict.loss >= coach.BLUNDER and not self.picker.is_fatal(move)
        self.warning, self.hints = (verdict, []) if blunder else (None, self.hints)
        return not blunder

    def hint(self) -> None:
        self.warning, self.hints = None, coach.best_lines(self.picker.position)
        self.picker.preview(self.hints[0].move)

    def preview(self, notation: str) -> None:
        for line in self.hints:
            if str(line.move) == notation:
                self.picker.preview(line.move)

    def mark(self, scene: Scene) -> Scene:
        if self.warning:
            move = self.warning.played.move
            return replace(scene, route=move.route, asked=(move.target,))
        return scene
