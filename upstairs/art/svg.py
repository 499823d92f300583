"""Shapes as SVG. It is terse, since notebooks store many pictures."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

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
        parts.extend(_elements(shapes))
        parts.append("</svg>")
    return "\n".join([*parts, "</svg>\n"])


def _elements(shapes: Iterable[Shape]) -> Iterator[str]:
    """Consecutive shapes of one style share a group, and are merged into one path if that looks the same."""
    for style, run in groupby(shapes, _style):
        elements: list[str] = []
        for joins, neighbours in groupby(run, _joins):
            alike = list(neighbours)
            elements += [f'<path d="{"".join(map(_path, alike))}"/>'] if joins else map(_element, alike)
        if elements[1:]:
            yield f"<g {style}>{''.join(elements)}</g>"
        else:
            yield elements[0].replace(" ", f" {style} ", 1)


def _style(shape: Shape) -> str:
    if isinstance(shape, Text):
        return f'font-size="{shape.size:g}" {_paint("fill", shape.fill)}'
    style = _paint("fill", "" if isinstance(shape, Line) else shape.fill)
    if shape.stroke:
        style += f' {_paint("stroke", shape.stroke)} stroke-width="{shape.line:g}"'
    return style + (f' stroke-dasharray="1 {shape.gap:g}"' if isinstance(shape, Line) and shape.gap else "")


def _joins(shape: Shape) -> bool:
    """Whether a shape may be merged with others: it must have just one colour, which is opaque."""
    if isinstance(shape, Text | Circle):
        return False
    return len(shape.stroke if isinstance(shape, Line) else shape.stroke + shape.fill) == len("#rrggbb")


def _element(shape: Shape) -> str:
    match shape:
        case Text((x, _y), text):
            return f'<text x="{x:.5g}" y="{shape.baseline:.5g}">{escape(text)}</text>'
        case Circle((x, y), radius):
            return f'<circle cx="{x:.5g}" cy="{y:.5g}" r="{radius:g}"/>'
        case _:
            return f'<path d="{_path(shape)}"/>'


def _path(shape: Shape) -> str:
    match shape:
        case Rect():
            return _steps(shape.corners) + "z"
        case Polygon(points):
            # Make every polygon run clockwise, or two in one path would leave a hole where they overlap.
            area = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*points, points[0]]))
            return _steps(points if area >= 0 else [points[0], *points[:0:-1]]) + "z"
        case Line(points):
            return _steps(points)
    raise TypeError(shape)


def _steps(points: list[Point]) -> str:
    tenths = [(round(10 * x), round(10 * y)) for x, y in points]
    steps = [f"M{tenths[0][0] / 10:g} {tenths[0][1] / 10:g}"]
    for (x, y), (next_x, next_y) in pairwise(tenths):
        across, down = (next_x - x) / 10, (next_y - y) / 10
        steps.append(f"l{across:g} {down:g}" if across and down else f"v{down:g}" if down else f"h{across:g}")
    return "".join(steps).replace(" -", "-")


def _paint(attribute: str, colour: str) -> str:
    # Not every SVG reader knows eight-digit colours.
    opacity = f' {attribute}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{attribute}="{colour[:7] or "none"}"{opacity}'


def _place(box: Rect) -> str:
    return f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'


def _box(box: Rect) -> str:
    return f"{box.x:g} {box.y:g} {box.width:g} {box.height:g}"
