"""Painting shapes onto an ipycanvas. All knowledge of its private parts is in this file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from upstairs.art.shapes import FONT, Circle, Line, Polygon, Rect, Shape, Text


@contextmanager
def _batch(canvas: Canvas) -> Iterator[None]:
    """Send all drawing as one message. Unlike `hold_canvas`, this cleans up after an exception."""
    manager = canvas._canvas_manager
    # Python remembers the current canvas, but a browser that came later never heard of it.
    manager._current_canvas = None
    manager._caching = True
    try:
        yield
        manager.flush()
    finally:
        manager._caching = False
        manager._commands_cache, manager._buffers_cache = [], []


def paint(canvas: Canvas, frame: Rect, clip: Rect, shapes: Iterable[Shape]) -> None:
    """Replace the canvas's picture. The frame fills it, and nothing is painted outside the clip."""
    scale = canvas.width / frame.width
    with _batch(canvas):
        canvas.clear()
        canvas.save()
        canvas.set_transform(scale, 0, 0, scale, -frame.x * scale, -frame.y * scale)
        canvas.begin_path()
        canvas.rect(*clip[:4])
        canvas.clip()
        pen = _Pen(canvas)
        pen.set(line_cap="round", line_join="round", text_align="center")
        for shape in shapes:
            pen.draw(shape)
        canvas.restore()


class _Pen:
    """Draws shapes, and sends a style only when it changes."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.styles: dict[str, object] = {}

    def set(self, **styles: object) -> None:
        for name, value in styles.items():
            if self.styles.get(name) != value:
                self.styles[name] = value
                # Setting the attribute sends the same, after checks that take longer than all the drawing.
                command = [COMMANDS["set"], [Canvas.ATTRS[name], value]]
                self.canvas._canvas_manager.send_command(self.canvas, command)

    def draw(self, shape: Shape) -> None:
        canvas = self.canvas
        match shape:
            case Text():
                self.set(fill_style=shape.fill, font=f"700 {shape.size}px {FONT}")
                canvas.fill_text(shape.text, shape.centre[0], shape.baseline)
            case Line():
                self.set(stroke_style=shape.stroke, line_width=shape.line)
                if shape.gap:
                    canvas.set_line_dash([1, shape.gap])
                canvas.stroke_lines(shape.points)
                if shape.gap:
                    canvas.set_line_dash([])
            case Rect():
                self.outline(shape, "rect", *shape[:4])
            case Circle():
                self.outline(shape, "circle", *shape.centre, shape.radius)
            case Polygon():
                self.outline(shape, "polygon", shape.points)

    def outline(self, shape: Rect | Circle | Polygon, kind: str, *measures: object) -> None:
        if shape.fill:
            self.set(fill_style=shape.fill)
            getattr(self.canvas, f"fill_{kind}")(*measures)
        if shape.stroke:
            self.set(stroke_style=shape.stroke, line_width=shape.line)
            getattr(self.canvas, f"stroke_{kind}")(*measures)
