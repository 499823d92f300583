"""Painting a board onto two canvases. Only this file uses the private parts of ipycanvas."""

import math
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from upstairs.art.building import backdrop
from upstairs.art.scene import Scene, scene_shapes
from upstairs.art.shapes import (
    FONT,
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
    changed_box,
    reaches_into,
)
from upstairs.engine.fields import Field

_MAX_PIXELS = 2000


class Layers:
    """One canvas for the building, and one for all that changes.

    The building is repainted only when it has changed, and of the other canvas only the part that has
    changed.
    """

    def __init__(self) -> None:
        self.building, self.figures = Canvas(width=1, height=1), Canvas(width=1, height=1)
        self.pixels = 0
        self._painted: dict[Canvas, object] = {}
        self._shapes: list[Shape] | None = None
        """The shapes on the figures' canvas, or None if all of it must be repainted."""

    def resize(self, pixels: int) -> None:
        """Set the width in pixels.

        The browser's canvases are blank after this, so everything will be repainted.
        """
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
            # The clip overlaps the rulers by half a unit. Otherwise the building would shine through where
            # two anti-aliased edges meet.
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
    """A point as fractions of the picture's width and height."""
    return (x - frame.x) / frame.width, (y - frame.y) / frame.height


@contextmanager
def _batch(canvas: Canvas) -> Iterator[None]:
    """Send all drawing as one message. Unlike `hold_canvas`, this cleans up after an exception."""
    manager = canvas._canvas_manager
    # Name the canvas in every batch. ipycanvas names it only once, which a browser that connects later would
    # miss.
    manager._current_canvas = None
    manager._caching = True
    try:
        yield
        manager.flush()
        # A kernel sends from another thread, which would wait while this one builds the panels. Flushing its
        # standard output returns once that thread has caught up.
        sys.stdout.flush()
    finally:
        manager._caching = False
        manager._commands_cache, manager._buffers_cache = [], []


def paint(canvas: Canvas, frame: Rect, clip: Rect, shapes: Iterable[Shape], only: Rect | None = None) -> None:
    """Repaint the canvas, or `only` a part of it.

    The frame is scaled to fill the canvas, and nothing is drawn outside the clip.
    """
    scale = canvas.width / frame.width
    with _batch(canvas):
        canvas.save()
        if only:
            cleared = _clear_and_clip(canvas, frame, only)
            shapes = (shape for shape in shapes if reaches_into(cleared, shape))
        else:
            canvas.clear()
        canvas.set_transform(scale, 0, 0, scale, -frame.x * scale, -frame.y * scale)
        canvas.begin_path()
        canvas.rect(*clip[:4])
        canvas.clip()
        writer = _CommandWriter()
        writer.set(line_cap="round", line_join="round", text_align="center")
        for shape in shapes:
            writer.draw(shape)
        canvas._canvas_manager._commands_cache += writer.commands
        canvas.restore()


def _clear_and_clip(canvas: Canvas, frame: Rect, box: Rect) -> Rect:
    """Clear a box, limit drawing to it, and return it.

    The box is rounded outwards to whole pixels, so that it leaves no seam, and grows by one more pixel for
    the anti-aliased edges of shapes.
    """
    scale = canvas.width / frame.width
    x, y = math.floor((box.x - frame.x) * scale) - 1, math.floor((box.y - frame.y) * scale) - 1
    width, height = math.ceil(box.width * scale) + 3, math.ceil(box.height * scale) + 3
    canvas.clear_rect(x, y, width, height)
    canvas.begin_path()
    canvas.rect(x, y, width, height)
    canvas.clip()
    return Rect(frame.x + x / scale, frame.y + y / scale, width / scale, height / scale)


class _CommandWriter:
    """Turns shapes into ipycanvas's commands, and sets a style only when it changes.

    The canvas's own methods send the same commands, but their checks take longer than all the drawing.
    They also add a buffer for each line and polygon, and many buffers are slow to reach the browser.
    """

    def __init__(self) -> None:
        self.commands: list[tuple[int, Sequence[object]]] = []
        self.styles: dict[str, object] = {}

    def do(self, name: str, *arguments: object) -> None:
        self.commands.append((COMMANDS[name], arguments))

    def set(self, **styles: object) -> None:
        for name, value in styles.items():
            if self.styles.get(name) != value:
                self.styles[name] = value
                self.do("set", Canvas.ATTRS[name], value)

    def draw(self, shape: Shape) -> None:
        match shape:
            case Text():
                self.set(fill_style=shape.fill, font=f"700 {shape.size}px {FONT}")
                self.do("fillText", shape.text, shape.centre[0], shape.baseline)
            case Line():
                self.set(stroke_style=shape.stroke, line_width=shape.line)
                if shape.gap:
                    self.do("setLineDash", [1, shape.gap])
                self.trace(shape.points)
                self.do("stroke")
                if shape.gap:
                    self.do("setLineDash", [])
            case Rect():
                self.outline(shape, "Rect", *shape[:4])
            case Circle():
                self.outline(shape, "Circle", *shape.centre, shape.radius)
            case Polygon():
                self.trace(shape.points)
                self.do("closePath")
                self.outline(shape)

    def trace(self, points: Sequence[Point]) -> None:
        self.do("beginPath")
        line_to = COMMANDS["lineTo"]
        self.commands += [(line_to, point) for point in points]

    def outline(self, shape: Rect | Circle | Polygon, kind: str = "", *measures: object) -> None:
        """Fill and stroke a shape. Without a `kind`, this applies to the path that was traced last."""
        if shape.fill:
            self.set(fill_style=shape.fill)
            self.do(f"fill{kind}", *measures)
        if shape.stroke:
            self.set(stroke_style=shape.stroke, line_width=shape.line)
            self.do(f"stroke{kind}", *measures)
