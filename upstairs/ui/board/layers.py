"""The board's picture: one canvas for the building, and one for all that changes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ipycanvas import Canvas

from upstairs.art.building import backdrop
from upstairs.art.scene import Scene, scene_shapes
from upstairs.art.shapes import Rect, Shape
from upstairs.engine.fields import Field
from upstairs.ui.board.canvas import paint

_MAX_PIXELS = 2000


class Layers:
    """Each canvas is painted only when its content has changed."""

    def __init__(self) -> None:
        self.building, self.figures = Canvas(width=1, height=1), Canvas(width=1, height=1)
        self.pixels = 0
        self._painted: dict[Canvas, object] = {}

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
        if self._is_new(self.figures, (standing, overlay)):
            paint(self.figures, frame, window.inside, [*scene_shapes(standing), *overlay])

    def _is_new(self, canvas: Canvas, content: object) -> bool:
        old, self._painted[canvas] = self._painted.get(canvas), content
        return old != content


def part(frame: Rect, x: float, y: float) -> tuple[float, float]:
    """A point, in parts of the picture's width and height."""
    return (x - frame.x) / frame.width, (y - frame.y) / frame.height
