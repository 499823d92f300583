"""The plot of each player's winning chances, round by round."""

from collections.abc import Mapping, Sequence

from upstairs.art import palette, svg
from upstairs.art.charts import GRID, round_step
from upstairs.art.figures import emblem
from upstairs.art.shapes import Line, Point, Rect, Shape, Text
from upstairs.i18n import number, percent

_PLOT, _FRAME = Rect(46, 10, 282, 104), Rect(0, 0, 340, 150)
_MOST_EMBLEMS = 25


def chances_plot(curve: Mapping[int, Sequence[float]], title: str, axis: str) -> str:
    """A line for each seat, marked with its shape. The curve has the chances after each number of rounds."""
    first, last = min(curve), max(curve)

    def place(rounds: int, chance: float) -> Point:
        return _PLOT.x + (rounds - first) / max(last - first, 1) * _PLOT.width, _PLOT.y + (
            1 - chance
        ) * _PLOT.height

    shapes: list[Shape] = []
    for chance in (0, 0.25, 0.5, 0.75, 1):
        left = place(first, chance)
        shapes.append(Line([left, (_PLOT.x + _PLOT.width, left[1])], GRID if chance else palette.INK))
        shapes.append(Text((_PLOT.x / 2 - 2, left[1]), percent(chance), 11, palette.INK))
    floor = _PLOT.y + _PLOT.height
    for rounds in curve:
        if rounds % round_step((last - first) / 8) == 0:
            shapes.append(Text((place(rounds, 0)[0], floor + 13), number(rounds), 11, palette.INK))
    shapes.append(Text((_PLOT.x + _PLOT.width / 2, floor + 28), axis, 12, palette.INK))
    for seat in range(len(curve[first])):
        points = [place(rounds, chances[seat]) for rounds, chances in curve.items()]
        shapes.append(Line(points, palette.of_seat(seat), 2))
        shapes += (emblem(point, seat, 3.8) for point in points[:: -(1 + len(points) // _MOST_EMBLEMS)])
    return svg.document(_FRAME, title, (_FRAME, shapes))
