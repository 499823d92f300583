"""The sheet of pieces: figures that stand, chips, and turn summaries. Measures are in millimetres."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from upstairs.art import palette
from upstairs.art.figures import emblem, figure
from upstairs.art.kit import rule_text
from upstairs.art.pdf import Document
from upstairs.art.shapes import Circle, Line, Point, Rect, Shape, Text, around, outlined
from upstairs.engine.rules import CHIPS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _

_SEATS = range(max(PLAYER_COUNTS))
_WIDTH = 189
_STRIP = 14
_FOOT, _SIDE = 12, 20
"""A figure is a strip that folds into a tent. It stands on 14 × 12 mm, and a field has 15.75 × 14.67."""
_FIGURE_BOX = Rect(-14, -22, 28, 40)
_CHIP_BOX = Rect(-14, -14, 28, 28)
_SUMMARY_HEIGHT = 61
_CUT = 0.15


def add_pieces(document: Document, rules: Rules, save_ink: bool, sheet_number: str) -> None:
    x, y = (document.paper.width - _WIDTH) / 2, 8.0
    folding = _(
        "Print on one side, on thin card if you can. Cut along the solid lines. Fold each figure back along "
        "the dashed lines, lay its blank feet over each other, and glue or tape them. Two of the guards are "
        "for a hard game."
    )
    y = _introduce(document, _("Agents and guards"), f"{sheet_number} {folding}", (x, y))
    y = _figures(document, (x, y), save_ink)
    use = _("Each player takes five.") if rules.armed else _("They are needed only with armed guards.")
    y = _introduce(document, _("Chips"), use, (x, y + 3))
    y = _chips(document, (x, y), save_ink)
    y = _introduce(document, _("Turn summaries"), _("Each player takes one."), (x, y + 3))
    for seat in _SEATS:
        row, column = divmod(seat, 2)
        place = Rect(x + column * _WIDTH / 2, y + row * _SUMMARY_HEIGHT, _WIDTH / 2, _SUMMARY_HEIGHT)
        _summary(document, seat, rules, place, save_ink)
    document.end_sheet()


def _introduce(document: Document, heading: str, advice: str, at: Point) -> float:
    return document.write(advice, (at[0], document.heading(heading, at, _WIDTH, 4.5)), _WIDTH, 3) + 2


def _inked(shapes: Iterable[Shape], save_ink: bool) -> list[Shape]:
    return list(outlined(shapes) if save_ink else shapes)


def _cut_line(place: Rect) -> Rect:
    return place._replace(stroke=palette.INK, line=_CUT)


def _figures(document: Document, at: Point, save_ink: bool) -> float:
    """The figures as strips, side by side. Each has a foot, the back upside down, the front, and a foot."""
    seats = [*_SEATS, *[None] * max(GUARD_COUNTS)]
    top, back, front, foot, bottom = accumulate((at[1], _FOOT, _SIDE, _SIDE, _FOOT))
    for index, seat in enumerate(seats):
        x, shapes = at[0] + index * _STRIP, _inked(figure((0, 0), seat), save_ink)
        if not save_ink:
            shapes.insert(0, _FIGURE_BOX._replace(fill=palette.of_seat(seat) + "28"))
        document.paint(shapes, _FIGURE_BOX, Rect(x, back, _STRIP, _SIDE), upside_down=True)
        document.paint(shapes, _FIGURE_BOX, Rect(x, front, _STRIP, _SIDE))
    document.paint(_cut_line(Rect(at[0] + n * _STRIP, top, _STRIP, bottom - top)) for n in range(len(seats)))
    right = at[0] + len(seats) * _STRIP
    document.paint(Line([(at[0], y), (right, y)], palette.INK, _CUT, gap=1.2) for y in (back, front, foot))
    middle = (right + at[0] + _WIDTH) / 2
    document.paint(_folded((middle, foot)))
    document.paint([Text((middle, foot + 6), _("Folded, from the side"), 2.6, palette.INK)])
    return bottom


def _folded(at: Point) -> Iterator[Shape]:
    """A picture of a folded figure, at its true size."""
    half, height = _FOOT / 2, (_SIDE**2 - _FOOT**2 / 4) ** 0.5
    ends = (half - 1.5, -0.9), (-half, -0.9), (0, -height), (half, 0), (1 - half, 0)
    yield Line(around(at, *ends), palette.INK, 0.35)


def _chips(document: Document, at: Point, save_ink: bool) -> float:
    """Squares, which are quicker to cut than discs. Two players' chips share a row."""
    for index in range(len(_SEATS) * CHIPS):
        seat, (row, column) = index // CHIPS, divmod(index, 2 * CHIPS)
        place = Rect(at[0] + column * _STRIP, at[1] + row * _STRIP, _STRIP, _STRIP)
        ring = Circle((0, 0), 11, stroke=palette.of_seat(seat), line=2)
        document.paint(_inked([ring, emblem((0, 0), seat, 6)], save_ink), _CHIP_BOX, place)
        document.paint([_cut_line(place)])
    return place.y + _STRIP


def _summary(document: Document, seat: int, rules: Rules, place: Rect, save_ink: bool) -> None:
    document.paint([_cut_line(place)])
    document.paint(
        _inked(figure((0, 0), seat), save_ink), _FIGURE_BOX, Rect(place.x + 3, place.y + 2, 5.6, 8)
    )
    x, width = place.x + 3.5, place.width - 7
    title = _("Your turn, {name}").format(name=names([Seat()] * len(_SEATS))[seat])
    y = document.heading(title, (x + 7, place.y + 3.6), width - 7, 4.2, palette.of_seat(seat)) + 1
    turn, reminders = rule_text.turn_summary(rules)
    for number, part in enumerate(turn, 1):
        y = document.write(part, (x, y + 0.5), width, 3.05, f"{number}.")
    document.write(" ".join(reminders), (x, y + 1.5), width, 2.85)
