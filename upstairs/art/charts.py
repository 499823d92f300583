"""Plots, made of the same shapes as the tower. A second series is drawn hollow."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, log10

from upstairs.art import heat, palette, svg
from upstairs.art.building import backdrop
from upstairs.art.geometry import Window, cell
from upstairs.art.shapes import Line, Rect, Shape, Text
from upstairs.engine.fields import Field
from upstairs.engine.tower import Tower, build
from upstairs.i18n import number, percent

_SERIES = (("#6db0de", palette.PLAYERS[0]), (palette.WHITE, palette.PLAYERS[1]))
"""The fill and the outline of each series."""
GRID = "#dfe4ee"
_BAR = Rect(0, 0, 150, 20)
_PLOT, _PLOT_FRAME = Rect(40, 10, 292, 120), Rect(0, 0, 340, 168)
_MOST_BINS = 60


def share_bar(share: float, interval: tuple[float, float], fair: float | None, series: int) -> str:
    """A bar on a scale from 0 to 1, with a whisker for its interval and a dotted line at the fair share."""
    track = Rect(2, 4, _BAR.width - 4, _BAR.height - 8, GRID)
    low, high = (track.x + end * track.width for end in interval)
    middle = _BAR.height / 2
    shapes: list[Shape] = [track]
    if share:
        shapes.append(Rect(track.x, track.y, share * track.width, track.height, *_SERIES[series]))
    if fair is not None:
        x = track.x + fair * track.width
        shapes.append(Line([(x, 0), (x, _BAR.height)], palette.INK, 1.2, 2.5))
    shapes.append(Line([(low, middle), (high, middle)], palette.INK, 1.6))
    shapes += (Line([(x, middle - 3), (x, middle + 3)], palette.INK, 1.6) for x in (low, high))
    return svg.document(_BAR, "", (_BAR, shapes))


def histogram(series: Sequence[Mapping[int, float]], title: str, axis: str) -> str:
    """Bars for one or two series, which map whole numbers to shares. They must not all be empty."""
    least, most = min(n for one in series for n in one), max(n for one in series for n in one)
    size = ceil((most - least + 1) * len(series) / _MOST_BINS)
    firsts = range(least, most + 1, size)
    heights = [[sum(one.get(n, 0) for n in range(first, first + size)) for first in firsts] for one in series]
    step = round_step(100 * max(map(max, heights)) / 4) / 100
    lines = ceil(max(map(max, heights)) / step)
    floor, width = _PLOT.y + _PLOT.height, _PLOT.width / len(firsts)
    shapes: list[Shape] = []
    for line in range(lines + 1):
        y = floor - line / lines * _PLOT.height
        shapes.append(Line([(_PLOT.x, y), (_PLOT.x + _PLOT.width, y)], GRID if line else palette.INK))
        shapes.append(Text((_PLOT.x / 2, y), percent(line * step), 11, palette.INK))
    thickness = min(0.8 * width / len(series), 30)
    for index in range(len(firsts)):
        x = _PLOT.x + (index + 0.5) * width
        for place, (own, colours) in enumerate(zip(heights, _SERIES, strict=False)):
            if height := own[index] / (lines * step) * _PLOT.height:
                left = x + (place - len(series) / 2) * thickness
                shapes.append(Rect(left, floor - height, thickness, height, *colours))
    for mark in range(least, most + 1):
        if mark % round_step((most - least + 1) / 8) == 0:
            x = _PLOT.x + (mark - least + 0.5) / size * width
            shapes += (
                Line([(x, floor), (x, floor + 3)], palette.INK),
                Text((x, floor + 12), number(mark), 11, palette.INK),
            )
    shapes.append(Text((_PLOT.x + _PLOT.width / 2, floor + 28), axis, 12, palette.INK))
    return svg.document(_PLOT_FRAME, title, (_PLOT_FRAME, shapes))


def heat_map(tower: Tower, shares: Mapping[Field, float], title: str) -> str:
    window = Window()
    shapes = [*backdrop(build(tower.cards), window), *heat.traffic(tower, shares)]
    return svg.document(window.frame, title, (window.frame, shapes))


def framed(fields: Collection[Field]) -> Iterator[Shape]:
    """A tint on some fields, and a frame round each group of them."""
    spots, edges = {(field.column, field.floor) for field in fields}, []
    for field in fields:
        x, y, width, height = cell(field)[:4]
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        for (right, up), edge in zip(((0, 1), (1, 0), (0, -1), (-1, 0)), pairwise(corners), strict=True):
            if (field.column + right, field.floor + up) not in spots:
                edges.append(list(edge))
        yield cell(field)._replace(fill=palette.DANGER + "30")
    for colour, line in ((palette.WHITE, 9), (palette.DANGER, 5)):
        yield from (Line(edge, colour, line) for edge in edges)


def place_map(tower: Tower, fields: Collection[Field], title: str) -> str:
    window = Window()
    return svg.document(window.frame, title, (window.frame, [*backdrop(tower, window), *framed(fields)]))


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least so large."""
    power: int = 10 ** int(log10(max(least, 1)))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
