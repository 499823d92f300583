"""Plots and heat maps, made of the same shapes as the tower.

In a plot, a second series is drawn hollow. A heat map is laid over a tower: its tints are thin, and its
numbers keep clear of the stairs, the lifts, the cards' names and each other.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, log10

from upstairs.art import decor, palette, svg
from upstairs.art.building import backdrop, card_box, card_names
from upstairs.art.figures import emblem, figure
from upstairs.art.geometry import Window, cell, centre
from upstairs.art.shapes import Line, Point, Rect, Shape, Text, beside, between
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_FIELDS, CARD_HEIGHT, CARD_WIDTH, FIELDS, SLOTS, Field
from upstairs.engine.tower import Tower, build
from upstairs.i18n import number, percent

_SERIES = (("#6db0de", palette.PLAYERS[0]), (palette.WHITE, palette.PLAYERS[1]))
"""The fill and the outline of each series."""
_GRID = "#dfe4ee"
_BAR = Rect(0, 0, 150, 20)
_PLOT, _PLOT_FRAME = Rect(40, 10, 292, 120), Rect(0, 0, 340, 168)
_CURVE, _CURVE_FRAME = Rect(46, 10, 282, 104), Rect(0, 0, 340, 150)
_MOST_BINS = 60


_MOST_EMBLEMS = 25
_NEAR_TO_FAR = ((255, 214, 0), (255, 90, 60), (70, 90, 255))
_QUIET_TO_BUSY = ((255, 220, 40), (255, 40, 20))
_OPACITY = 0.28
_FAINTEST, _NUMBERED = 0.02, 0.1
_CELLS = {field: cell(field)[:4] for field in FIELDS}
_MIDDLE = (0, 0)
_CORNERS = ((1, -1), (-1, -1), (1, 1), (-1, 1))
"""A field is divided into 3 × 3 parts. These are its corners, as (up, across) from the middle part."""
_BESIDE_A_HEAD = ((1, -1), (1, 1))


def share_bar(share: float, interval: tuple[float, float], fair: float | None, series: int) -> str:
    """A bar on a scale from 0 to 1, with a whisker for its interval and a dotted line at the fair share."""
    return svg.document(_BAR, "", (_BAR, _bar_shapes(share, interval, fair, series)))


def share_bar_address(share: float, interval: tuple[float, float], fair: float) -> str:
    """The same bar as the `src` of a PNG image, for a notebook. Its viewers may strip an SVG."""
    return _address(_BAR, _bar_shapes(share, interval, fair, 0))


def _address(frame: Rect, shapes: Sequence[Shape]) -> str:
    from upstairs.art import raster  # Few pages need Pillow.

    return raster.address(raster.document(frame, (frame, [frame._replace(fill=palette.WHITE), *shapes])))


def _bar_shapes(share: float, interval: tuple[float, float], fair: float | None, series: int) -> list[Shape]:
    track = Rect(2, 4, _BAR.width - 4, _BAR.height - 8, _GRID)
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
    return shapes


def histogram(series: Sequence[Mapping[int, float]], title: str, axis: str) -> str:
    """Bars for one or two series, which map whole numbers to shares. They must not all be empty."""
    least, most = min(n for one in series for n in one), max(n for one in series for n in one)
    size = ceil((most - least + 1) * len(series) / _MOST_BINS)
    firsts = range(least, most + 1, size)
    heights = [[sum(one.get(n, 0) for n in range(first, first + size)) for first in firsts] for one in series]
    step = _round_step(100 * max(map(max, heights)) / 4) / 100
    lines = ceil(max(map(max, heights)) / step)
    floor, width = _PLOT.y + _PLOT.height, _PLOT.width / len(firsts)
    shapes: list[Shape] = []
    for line in range(lines + 1):
        y = floor - line / lines * _PLOT.height
        shapes.append(Line([(_PLOT.x, y), (_PLOT.x + _PLOT.width, y)], _GRID if line else palette.INK))
        shapes.append(Text((_PLOT.x / 2, y), percent(line * step), 11, palette.INK))
    thickness = min(0.8 * width / len(series), 30)
    for index in range(len(firsts)):
        x = _PLOT.x + (index + 0.5) * width
        for place, (own, colours) in enumerate(zip(heights, _SERIES, strict=False)):
            if height := own[index] / (lines * step) * _PLOT.height:
                left = x + (place - len(series) / 2) * thickness
                shapes.append(Rect(left, floor - height, thickness, height, *colours))
    for mark in range(least, most + 1):
        if mark % _round_step((most - least + 1) / 8) == 0:
            x = _PLOT.x + (mark - least + 0.5) / size * width
            shapes += (
                Line([(x, floor), (x, floor + 3)], palette.INK),
                Text((x, floor + 12), number(mark), 11, palette.INK),
            )
    shapes.append(Text((_PLOT.x + _PLOT.width / 2, floor + 28), axis, 12, palette.INK))
    return svg.document(_PLOT_FRAME, title, (_PLOT_FRAME, shapes))


def chances_plot(curve: Mapping[int, Sequence[float]], title: str, axis: str) -> str:
    """A line for each seat, marked with its shape. The curve has the chances after each number of rounds."""
    return svg.document(_CURVE_FRAME, title, (_CURVE_FRAME, _curve_shapes(curve, axis)))


def chances_plot_address(curve: Mapping[int, Sequence[float]], axis: str) -> str:
    """The same plot as the `src` of a PNG image, for a notebook."""
    return _address(_CURVE_FRAME, _curve_shapes(curve, axis))


def emblem_address(seat: int) -> str:
    """The shape that marks a seat's line in that plot, as the `src` of a PNG image."""
    return _address(Rect(0, 0, 14, 14), [emblem((7, 7), seat, 5.5)])


def _curve_shapes(curve: Mapping[int, Sequence[float]], axis: str) -> list[Shape]:
    first, last = min(curve), max(curve)

    def place(rounds: int, chance: float) -> Point:
        across = (rounds - first) / max(last - first, 1)
        return _CURVE.x + across * _CURVE.width, _CURVE.y + (1 - chance) * _CURVE.height

    shapes: list[Shape] = []
    for chance in (0, 0.25, 0.5, 0.75, 1):
        left = place(first, chance)
        shapes.append(Line([left, (_CURVE.x + _CURVE.width, left[1])], _GRID if chance else palette.INK))
        shapes.append(Text((_CURVE.x / 2 - 2, left[1]), percent(chance), 11, palette.INK))
    floor = _CURVE.y + _CURVE.height
    for rounds in curve:
        if rounds % _round_step((last - first) / 8) == 0:
            shapes.append(Text((place(rounds, 0)[0], floor + 13), number(rounds), 11, palette.INK))
    shapes.append(Text((_CURVE.x + _CURVE.width / 2, floor + 28), axis, 12, palette.INK))
    for seat in range(len(curve[first])):
        points = [place(rounds, chances[seat]) for rounds, chances in curve.items()]
        shapes.append(Line(points, palette.of_seat(seat), 2))
        shapes += (emblem(point, seat, 3.8) for point in points[:: -(1 + len(points) // _MOST_EMBLEMS)])
    return shapes


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least so large."""
    power: int = 10 ** int(log10(max(least, 1)))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)


def heat_map(tower: Tower, shares: Mapping[Field, float], title: str) -> str:
    """A whole picture of a tower with plain cards, and the `traffic` on it."""
    window = Window()
    marks = traffic(tower, shares)
    shapes = [*backdrop(build(tower.cards), window), *marks, *card_names(tower, window, marks)]
    return svg.document(window.frame, title, (window.frame, shapes))


def framed(fields: Collection[Field]) -> Iterator[Shape]:
    """A tint on some fields, and a frame round each group of them."""
    spots, edges = {(field.column, field.floor) for field in fields}, []
    for field in fields:
        corners = cell(field).corners
        sides = pairwise([*corners, corners[0]])
        for (right, up), edge in zip(((0, 1), (1, 0), (0, -1), (-1, 0)), sides, strict=True):
            if (field.column + right, field.floor + up) not in spots:
                edges.append(list(edge))
        yield cell(field)._replace(fill=palette.DANGER + "30")
    for colour, line in ((palette.WHITE, 9), (palette.DANGER, 5)):
        yield from (Line(edge, colour, line) for edge in edges)


def place_map(tower: Tower, fields: Collection[Field], title: str) -> str:
    """A whole picture of a tower in which some fields are framed."""
    window, marks = Window(), list(framed(fields))
    shapes = [*backdrop(tower, window), *marks, *card_names(tower, window, marks)]
    return svg.document(window.frame, title, (window.frame, shapes))


def steps_to_roof(tower: Tower, steps: Mapping[Field, int], guards: Collection[Field] = ()) -> list[Shape]:
    """A heat map of the steps to the roof, from yellow for the fewest to blue for the most."""
    most = max([1, *steps.values()])
    tints = [_tint(_NEAR_TO_FAR, count / most, _OPACITY) for count in range(most + 1)]
    marks = {field: (tints[count], str(count)) for field, count in steps.items()}
    return _overlay(tower, marks, guards)


def traffic(tower: Tower, shares: Mapping[Field, float], guards: Collection[Field] = ()) -> list[Shape]:
    """The larger a field's share, the hotter its colour. Busy fields also show the percentage."""
    marks = {
        field: (
            _tint(_QUIET_TO_BUSY, share, min(0.1 + 2 * share, _OPACITY)),
            number(100 * share) if share >= _NUMBERED else "",
        )
        for field, share in shares.items()
        if share >= _FAINTEST
    }
    return _overlay(tower, marks, guards)


def _overlay(tower: Tower, marks: Mapping[Field, tuple[str, str]], guards: Collection[Field]) -> list[Shape]:
    """Each mark is a tint and a number. Texts are sorted by size, as a canvas is slow to change its font."""
    tints = [Rect(*_CELLS[field], tint) for field, (tint, _text) in marks.items()]
    choices: dict[Field, Sequence[tuple[int, int]]] = {}
    for slot, card, name in zip(SLOTS, tower.cards, tower.names, strict=True):
        figures = [shape for guard in guards if guard.slot == slot for shape in figure(centre(guard), None)]
        plate = decor.free_plate(card, name, card_box(slot), figures)
        choices.update(zip(CARD_FIELDS[slot], _places(card, plate.spots if plate else ()), strict=True))
    choices.update(dict.fromkeys(guards, _BESIDE_A_HEAD))
    texts: list[Text] = []
    too_close = set()
    for field in FIELDS:
        if field in marks and (text := marks[field][1]):
            place = next(one for one in choices[field] if (field.floor, field.column, one) not in too_close)
            texts.append(_number(field, place, text))
            if place[1] == 1:  # Two numbers in corners that touch would read as one.
                too_close.add((field.floor, field.column + 1, (place[0], -1)))
    return [*tints, *sorted(texts, key=lambda text: text.size)]


@lru_cache(maxsize=1024)
def _number(field: Field, place: tuple[int, int], text: str) -> Text:
    up, across = place
    return Text(beside(centre(field), 10 * across, -9 * up), text, 11 if across else 13, palette.INK)


@lru_cache(maxsize=512)
def _tint(scale: tuple[tuple[int, int, int], ...], share: float, opacity: float) -> str:
    place = share * (len(scale) - 1)
    band = min(int(place), len(scale) - 2)
    mixed = (round(a + (b - a) * (place - band)) for a, b in zip(scale[band], scale[band + 1], strict=True))
    return "#" + bytes([*mixed, round(255 * opacity)]).hex()


@lru_cache(maxsize=64)
def _places(card: Card, sign: tuple[Point, ...]) -> list[Sequence[tuple[int, int]]]:
    """Where in each field its number may go: in the middle if that is free, or else in a corner.

    The corners that no way crosses come first. Under the card's name, only the lower ones are left.
    """
    crossed = set(_crossed(card))

    def place(row: int, column: int) -> Sequence[tuple[int, int]]:
        is_named = (row // 3, column // 3) in sign
        if not is_named and crossed.isdisjoint((row, column + across) for across in (-1, 0, 1)):
            return (_MIDDLE,)
        corners = (corner for corner in _CORNERS if not is_named or corner[0] < 0)
        return sorted(corners, key=lambda corner: (row + corner[0], column + corner[1]) in crossed)

    return [place(3 * floor, 3 * x) for floor, x in product(range(1, CARD_HEIGHT + 1), range(CARD_WIDTH))]


def _crossed(card: Card) -> Iterator[Point]:
    """Where a card's ways run, on a grid that divides each field into 3 × 3 parts."""
    for way in (*card.stairs, *card.escalators, *card.lifts):
        for start, end in pairwise(way):
            samples = 6 * max(abs(end.floor - start.floor), abs(end.column - start.column), 1)
            for sample in range(samples + 1):
                floor, column = between(start, end, sample / samples)
                yield round(3 * floor), round(3 * column)
