"""The board's picture: one canvas for the building, one for all that changes, and figures on their way."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ipycanvas import Canvas

from upstairs.art import geometry, svg
from upstairs.art.building import backdrop
from upstairs.art.figures import figure
from upstairs.art.scene import Scene, Trail, scene_shapes
from upstairs.art.shapes import Rect, Shape
from upstairs.engine.fields import Field
from upstairs.ui.board.canvas import paint

_MAX_PIXELS = 1800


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
        if self._is_new(self.building, (scene.tower, scene.tower.names, window)):
            for canvas in (self.building, self.figures):
                with canvas.hold_sync():
                    canvas.width, canvas.height = self.pixels, round(self.pixels * frame.height / frame.width)
            paint(self.building, frame, frame, backdrop(scene.tower, window))
        standing = replace(scene, figures=tuple(f for f in scene.figures if f.field not in walking))
        if self._is_new(self.figures, (standing, overlay)):
            paint(self.figures, frame, window.inside, [*scene_shapes(standing), *overlay])

    def _is_new(self, canvas: Canvas, content: object) -> bool:
        old, self._painted[canvas] = self._painted.get(canvas), content
        return old != content


def part(frame: Rect, x: float, y: float) -> tuple[float, float]:
    """A point, in parts of the picture's width and height."""
    return (x - frame.x) / frame.width, (y - frame.y) / frame.height


def walker(walk: Trail, frame: Rect) -> dict[str, object]:
    """A small picture of a figure, and the places that the script moves it through."""
    box = Rect(-geometry.WIDTH / 2, -geometry.HEIGHT / 2, geometry.WIDTH, geometry.HEIGHT)
    return {
        "svg": svg.document(box, "", (box, figure((0, 0), walk.seat))),
        "places": [part(frame, *geometry.cell(field)[:2]) for field in walk.fields],
    }


def joined(walks: Sequence[Trail]) -> list[Trail]:
    """One walk for each figure, even if it moves twice."""
    found: list[Trail] = []
    for walk in walks:
        earlier = next((w for w in found if (w.fields[-1], w.seat) == (walk.fields[0], walk.seat)), None)
        if earlier:
            found[found.index(earlier)] = Trail(earlier.fields + walk.fields[1:], walk.seat)
        else:
            found.append(walk)
    return found
