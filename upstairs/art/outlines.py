"""Any picture as a line drawing on white paper, which saves ink."""

from collections.abc import Iterable, Iterator

from upstairs.art import palette
from upstairs.art.shapes import Line, Shape, Text

_PEN = 0.8
_BAND = 5
"""A line of this width is a band, such as an escalator's belt, and is left hollow."""


def outlined(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """The shapes in outline. Dark ones without an edge, such as dots, arrows and hats, stay solid."""
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape._replace(fill=_dark_one(shape.fill))
        elif isinstance(shape, Line) and shape.line >= _BAND:
            yield shape._replace(stroke=_dark_one(shape.stroke))
            yield shape._replace(stroke=palette.WHITE, line=shape.line - 2 * _PEN)
        elif isinstance(shape, Line):
            yield shape._replace(stroke=_dark_one(shape.stroke), line=max(0.6 * shape.line, _PEN))
        elif _is_dark(shape.fill) and not shape.stroke:
            yield shape
        else:
            edge = _dark_one(shape.stroke, shape.fill)
            yield shape._replace(fill=shape.fill and palette.WHITE, stroke=edge, line=_PEN)


def _dark_one(*colours: str) -> str:
    return next(filter(_is_dark, colours), palette.INK)


def _is_dark(colour: str) -> bool:
    return bool(colour) and sum(bytes.fromhex(colour[1:7])) < 3 * 140
