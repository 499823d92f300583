"""Shapes as PDF. Places on the paper are in millimetres from its top left corner."""

import io
from collections.abc import Iterable

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from upstairs.art import palette, typeface
from upstairs.art.shapes import Circle, Line, Point, Rect, Shape, Text
from upstairs.art.typeface import BOLD, PLAIN

for _face in (PLAIN, BOLD):
    pdfmetrics.registerFont(TTFont(_face, str(typeface.path(_face))))

_LEADING = 1.4


def text_width(text: str, size: float, face: str = BOLD) -> float:
    return float(pdfmetrics.stringWidth(typeface.printable(text), face, size))


def fitted(text: str, size: float, width: float, face: str = BOLD) -> str:
    """The text, cut short with an ellipsis if it is wider than this."""
    shown = text
    while text and text_width(shown, size, face) > width:
        text = text[:-1]
        shown = text.rstrip() + "…"
    return shown


class Document:
    """A PDF that is painted sheet by sheet."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.paper = Rect(0, 0, width, height)
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (width * mm, height * mm), invariant=True, initialFontName=PLAIN)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Upstairs")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def paint(self, shapes: Iterable[Shape], part: Rect | None = None, place: Rect | None = None) -> None:
        """Paint a part of a picture so that it fills a place. Circles, lines and text are not stretched."""
        part, place = part or self.paper, place or self.paper
        across, down = place.width / part.width, place.height / part.height

        def on_paper(point: Point) -> Point:
            return self._at(place.x + (point[0] - part.x) * across, place.y + (point[1] - part.y) * down)

        self._canvas.saveState()
        self._canvas.setLineCap(1)
        self._canvas.setLineJoin(1)
        edge = self._canvas.beginPath()
        edge.rect(*self._at(place.x, place.y + place.height), place.width * mm, place.height * mm)
        self._canvas.clipPath(edge, stroke=0)
        for shape in shapes:
            self._shape(shape, list(map(on_paper, _points(shape))), across * mm)
        self._canvas.restoreState()

    def write(self, text: str, at: Point, width: float, size: float, face: str = PLAIN) -> float:
        """Write a paragraph below a point, and return how far down the paper it ends."""
        lines: list[str] = []
        for word in typeface.printable(text).split():
            if lines and text_width(f"{lines[-1]} {word}", size, face) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(fitted(word, size, width, face))
        self._canvas.setFont(face, size * mm)
        self._canvas.setFillColor(_colour(palette.INK))
        for number, line in enumerate(lines):
            self._canvas.drawString(*self._at(at[0], at[1] + size * (1 + number * _LEADING)), line)
        return at[1] + len(lines) * size * _LEADING

    def end_sheet(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _at(self, x: float, y: float) -> Point:
        return x * mm, (self.paper.height - y) * mm

    def _shape(self, shape: Shape, points: list[Point], scale: float) -> None:
        canvas = self._canvas
        fill = "" if isinstance(shape, Line) else shape.fill
        if fill:
            canvas.setFillColor(_colour(fill))
        if isinstance(shape, Text):
            canvas.setFont(BOLD, shape.size * scale)
            canvas.drawCentredString(*points[0], typeface.printable(shape.text))
            return
        if shape.stroke:
            canvas.setStrokeColor(_colour(shape.stroke))
            canvas.setLineWidth(shape.line * scale)
            canvas.setDash([scale, shape.gap * scale] if isinstance(shape, Line) and shape.gap else [])
        path = canvas.beginPath()
        if isinstance(shape, Circle):
            path.circle(*points[0], shape.radius * scale)
        else:
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
        if not isinstance(shape, Line):
            path.close()
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(fill))


def _points(shape: Shape) -> list[Point]:
    match shape:
        case Rect(x, y, width, height):
            return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        case Circle():
            return [shape.centre]
        case Text():
            return [(shape.centre[0], shape.baseline)]
        case _:
            return shape.points


def _colour(colour: str) -> Color:
    return HexColor(colour.ljust(9, "f"), hasAlpha=True)
