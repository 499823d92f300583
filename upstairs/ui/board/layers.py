"""The board's picture: one canvas for the building, and one for all that changes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ipycanvas import Canvas

from upstairs.art.building import backdrop
from upstairs.art.scene import Scene, scene_shapes
from upstairs.art.shapes import Rect, Shape, changed_box
from upstairs.engine.fields import Field
from upstairs.ui.board.canvas import paint

_MAX_PIXELS = 2000


class Layers:
    """The building is painted only when it has changed, and the figures' canvas only where it has."""

    def __init__(self) -> None:
        self.building, self.figures = Canvas(width=1, height=1), Canvas(width=1, height=1)
        self.pixels = 0
        self._painted: dict[Canvas, object] = {}
        self._shapes: list[Shape] | None = None
        """What the figures' canvas shows, unless it must be painted anew."""

    def resize(self, pixels: int) -> None:
        """The browser has a new view, which knows nothing of what was painted."""
        self.pixels = min(max(pixels, 1), _MAX_PIXELS)
        self._painted.clear()

    def paint(self, scene: Scene, overlay: Sequence[Shape], walking: Collection[Field]) -> None:
        # Nothing is drawn before the browser has a view: Voila would drop it, and the board stay blank.
        if not self.pixels:
            return
        window, frame = scene.window, scene.window.frame
        if self._is_new(self.building, (scene.tower, scene.tower.names, window, scene.with_helicopter)):
            self._shapes = None
            for canvas in (self.building, self.figures):
                with canvas.hold_sync():
                    canvas.width, canvas.height = self.pixels, round(self.pixels * frame.height / frame.width)
            paint(
                self.building,
                frame,
                frame,
                backdrop(scene.tower, window, with_helicopter=scene.with_helicopter),
            )
        standing = replace(scene, figures=tuple(f for f in scene.figures if f.field not in walking))
        if self._is_new(self.figures, (standing, overlay)) or self._shapes is None:
            old, self._shapes = self._shapes, [*scene_shapes(standing), *overlay]
            # It laps over the rulers a little. Where two soft edges met, the building would shine through.
            x, y, width, height = window.inside[:4]
            clip = Rect(x - 0.5, y, width + 0.5, height + 0.5)
            if old is None:
                paint(self.figures, frame, clip, self._shapes)
            elif box := changed_box(old, self._shapes):
                paint(self.figures, frame, clip, self._shapes, only=box)

    def _is_new(self, canvas: Canvas, content: object) -> bool:
        old, self._painted[canvas] = self._painted.get(canvas), content
        return old != content


def part(frame: Rect, x: float, y: float) -> tuple[float, float]:
    """A point, in parts of the picture's width and height."""
    return (x - frame.x) / frame.width, (y - frame.y) / frame.height
