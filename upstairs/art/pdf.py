"""Shapes as PDF. Places on the paper are in millimetres from its top left corner."""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from upstairs.art import palette, typeface
from upstairs.art.building import column_letter
from upstairs.art.shapes import Circle, Line, Point, Rect, Shape, Text
from upstairs.art.typeface import BOLD, ITALIC, PLAIN
from upstairs.engine.fields import COLUMNS

for _face in (PLAIN, BOLD, ITALIC):
    pdfmetrics.registerFont(TTFont(_face, str(typeface.path(_face))))

_LEADING = 1.3
_MARKUP = {
    r"\*\*(.+?)\*\*": rf'<font name="{BOLD}">\1</font>',
    r"(\[.+?\])": rf'<font name="{ITALIC}">\1</font>',
    # The typeface's l looks like a 1, so we draw our own. An invisible l stays for searching and copying.
    r"\bl(?=\d)": '<onDraw name="tailed_l"/><font color="rgba(0,0,0,0)">l</font>',
}


def text_width(text: str, size: float) -> float:
    return float(pdfmetrics.stringWidth(typeface.printable(text), BOLD, size))


def fitted(text: str, size: float, width: float) -> str:
    """The text, cut short with an ellipsis if it is wider than this."""
    shown = text
    while text and text_width(shown, size) > width:
        text = text[:-1]
        shown = text.rstrip() + "…"
    return shown


def paragraph_height(text: str, width: float, size: float, bullet: str = "") -> float:
    """How much room `Document.write` takes."""
    return float(_paragraph(text, width, size, bullet).height / mm)


@lru_cache(maxsize=512)
def _paragraph(text: str, width: float, size: float, bullet: str) -> Paragraph:
    points = size * mm
    style = ParagraphStyle(
        "", fontName=PLAIN, fontSize=points, leading=points * _LEADING, textColor=_colour(palette.INK)
    )
    style.bulletFontName, style.bulletFontSize = BOLD, points
    style.leftIndent = 1.6 * points if bullet else 0
    markup = escape(text, quote=False)
    for pattern, tags in _MARKUP.items():
        markup = re.sub(pattern, tags, markup)
    paragraph = Paragraph(markup, style, bulletText=bullet or None)
    paragraph.wrap(width * mm, 0)
    return paragraph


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
        self._canvas.setNamedCB("tailed_l", self._tailed_l)

    def paint(
        self,
        shapes: Iterable[Shape],
        part: Rect | None = None,
        place: Rect | None = None,
        upside_down: bool = False,
    ) -> None:
        """Paint a part of a picture so that it fills a place. Circles, lines and text are not stretched."""
        part, place = part or self.paper, place or self.paper
        across, down = place.width / part.width, place.height / part.height

        def on_paper(point: Point) -> Point:
            return self._at(place.x + (point[0] - part.x) * across, place.y + (point[1] - part.y) * down)

        self._canvas.saveState()
        if upside_down:
            x, y = self._at(place.x + place.width / 2, place.y + place.height / 2)
            self._canvas.transform(-1, 0, 0, -1, 2 * x, 2 * y)
        edge = self._canvas.beginPath()
        edge.rect(*self._at(place.x, place.y + place.height), place.width * mm, place.height * mm)
        self._canvas.clipPath(edge, stroke=0)
        for shape in shapes:
            self._shape(shape, list(map(on_paper, _points(shape))), across * mm)
        self._canvas.restoreState()

    def heading(self, text: str, at: Point, width: float, size: float, colour: str = palette.INK) -> float:
        """Write any text as one bold line below a point, and return how far down the paper it ends."""
        self._canvas.setFont(BOLD, size * mm)
        self._canvas.setFillColor(_colour(colour))
        self._canvas.drawString(*self._at(at[0], at[1] + size), typeface.printable(fitted(text, size, width)))
        return at[1] + size * _LEADING

    def write(self, text: str, at: Point, width: float, size: float, bullet: str = "") -> float:
        """Like `heading`, for a paragraph of our own text. **This** is bold, and [this] is in italics."""
        paragraph = _paragraph(text, width, size, bullet)
        bottom = at[1] + float(paragraph.height / mm)
        paragraph.drawOn(self._canvas, *self._at(at[0], bottom))
        return bottom

    def end_sheet(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _at(self, x: float, y: float) -> Point:
        return x * mm, (self.paper.height - y) * mm

    def _tailed_l(self, canvas: Canvas, _name: str, _label: str) -> None:
        """A paragraph calls this where a field's name begins with l."""
        pen = canvas._curr_tx_info
        x, y, size = pen["cur_x"], pen["cur_y"], pen["xs"].style.fontSize
        letter = column_letter((0.13, -0.35), COLUMNS.index("l"), 1, palette.INK)
        assert isinstance(letter, Line)
        points = [(x + across * size, y - down * size) for across, down in letter.points]
        self._shape(letter._replace(line=0.09), points, size)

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
            canvas.setLineCap(1)
            canvas.setLineJoin(1)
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
        case Rect():
            return shape.corners
        case Circle():
            return [shape.centre]
        case Text():
            return [(shape.centre[0], shape.baseline)]
        case _:
            return shape.points


def _colour(colour: str) -> Color:
    return HexColor(colour.ljust(9, "f"), hasAlpha=True)
