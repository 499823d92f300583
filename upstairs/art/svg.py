"""Shapes as SVG."""

from collections.abc import Iterable
from html import escape

from upstairs.art.shapes import FONT, Circle, Line, Point, Polygon, Rect, Shape, Text


def document(frame: Rect, title: str, *layers: tuple[Rect, Iterable[Shape]]) -> str:
    """An SVG picture. Each layer is cut off at its own box. With no title, screen readers pass it over."""
    role = 'role="img"' if title else 'aria-hidden="true"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{frame.width:g}" height="{frame.height:g}" '
        f'viewBox="{_box(frame)}" {role} font-family="{FONT}" font-weight="700" text-anchor="middle" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{escape(title)}</title>'
    ]
    for box, shapes in layers:
        parts.append(f'<svg {_place(box)} viewBox="{_box(box)}" overflow="hidden">')
        parts.extend(map(_element, shapes))
        parts.append("</svg>")
    return "\n".join([*parts, "</svg>\n"])


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        place = f'x="{shape.centre[0]:g}" y="{shape.baseline:g}" font-size="{shape.size:g}"'
        return f"<text {place} {_paint('fill', shape.fill)}>{escape(shape.text)}</text>"
    style = _paint("fill", "" if isinstance(shape, Line) else shape.fill)
    if shape.stroke:
        style += f' {_paint("stroke", shape.stroke)} stroke-width="{shape.line:g}"'
    match shape:
        case Rect():
            return f"<rect {_place(shape)} {style}/>"
        case Circle((x, y), radius):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {style}/>'
        case Polygon():
            return f'<polygon points="{_points(shape.points)}" {style}/>'
        case Line():
            dots = f' stroke-dasharray="1 {shape.gap:g}"' if shape.gap else ""
            return f'<polyline points="{_points(shape.points)}" {style}{dots}/>'


def _paint(attribute: str, colour: str) -> str:
    # Not every SVG reader knows eight-digit colours.
    opacity = f' {attribute}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{attribute}="{colour[:7] or "none"}"{opacity}'


def _place(box: Rect) -> str:
    return f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'


def _box(box: Rect) -> str:
    return f"{box.x:g} {box.y:g} {box.width:g} {box.height:g}"


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
