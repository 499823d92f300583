"""Shapes as PNG."""

import base64
import io
import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from upstairs.art import typeface
from upstairs.art.shapes import Circle, Line, Point, Polygon, Rect, Shape, Text, between

_PIXELS = 2
"""Pixels for each unit of the picture."""
_SMOOTHING = 3
"""Pillow paints hard edges, so the picture is painted this many times too large."""
_SCALE = _PIXELS * _SMOOTHING
_COLOURS = 96


def document(frame: Rect, *layers: tuple[Rect, Iterable[Shape]]) -> bytes:
    """A PNG picture. Each layer is cut off at its own box."""
    picture = Image.new("RGB", (round(frame.width * _SCALE), round(frame.height * _SCALE)))
    for box, shapes in layers:
        x, y = round((box.x - frame.x) * _SCALE), round((box.y - frame.y) * _SCALE)
        layer = picture.crop((x, y, x + round(box.width * _SCALE), y + round(box.height * _SCALE)))
        brush = _Brush(layer, box)
        for shape in shapes:
            brush.paint(shape)
        picture.paste(layer, (x, y))
    file = io.BytesIO()
    picture.reduce(_SMOOTHING).save(file, "PNG")
    return file.getvalue()


def with_palette(png: bytes) -> bytes:
    """The same picture in a third of the bytes, which matters because a notebook holds many."""
    small = Image.open(io.BytesIO(png)).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def address(png: bytes) -> str:
    """A picture as the `src` of an image in HTML."""
    return "data:image/png;base64," + base64.b64encode(png).decode()


class _Brush:
    def __init__(self, layer: Image.Image, box: Rect) -> None:
        self._layer, self._box = layer, box
        self._draw = ImageDraw.Draw(layer, "RGBA")

    def paint(self, shape: Shape) -> None:
        match shape:
            case Text((x, _y), text, size, fill):
                # Exports refuse such a name beforehand, and a notebook's still picture gives it in a caption.
                if not typeface.missing_letters(text):
                    at = self._at((x, shape.baseline))
                    self._draw.text(at, typeface.printable(text), fill, _font(size), anchor="ms")
            case Circle(centre, radius, fill, stroke, line):
                if fill:
                    self._draw.ellipse(_square(self._at(centre), radius * _SCALE), fill)
                if stroke:
                    outside = _square(self._at(centre), (radius + line / 2) * _SCALE)
                    self._draw.ellipse(outside, outline=stroke, width=round(line * _SCALE))
            case Rect():
                self.paint(Polygon(shape.corners, shape.fill, shape.stroke, shape.line))
            case Polygon(points, fill, stroke, line):
                if fill:
                    self._draw.polygon(list(map(self._at, points)), fill)
                if stroke:
                    self._line(Line([*points, points[0]], stroke, line))
            case Line():
                self._line(shape)

    def _at(self, point: Point) -> Point:
        return (point[0] - self._box.x) * _SCALE, (point[1] - self._box.y) * _SCALE

    def _line(self, line: Line) -> None:
        # Through a mask, so that a see-through line is no darker where its pieces overlap.
        reach = line.line * _SCALE / 2
        xs, ys = zip(*map(self._at, line.points), strict=True)
        x, y = math.floor(min(xs) - reach), math.floor(min(ys) - reach)
        mask = Image.new("L", (math.ceil(max(xs) + reach) - x + 1, math.ceil(max(ys) + reach) - y + 1))
        draw, opacity = ImageDraw.Draw(mask), int(line.stroke[7:] or "ff", 16)
        for piece in _dots(line) if line.gap else pairwise(line.points):
            ends = [(across - x, down - y) for across, down in map(self._at, piece)]
            draw.line(ends, opacity, round(2 * reach))
            for end in ends:
                draw.ellipse(_square(end, reach - 0.5), opacity)
        self._layer.paste(line.stroke[:7], (x, y), mask)


def _dots(line: Line) -> Iterator[tuple[Point, Point]]:
    along = 0.0
    for start, end in pairwise(line.points):
        length = math.dist(start, end)
        while along < length:
            yield between(start, end, along / length), between(start, end, min((along + 1) / length, 1))
            along += 1 + line.gap
        along -= length


def _square(centre: Point, reach: float) -> tuple[float, float, float, float]:
    return centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typeface.path(typeface.BOLD), round(size * _SCALE))
