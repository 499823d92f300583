"""The rulebook's sheet: a legend above two columns. Measures are in millimetres."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.building import roof_fields
from upstairs.art.figures import figure
from upstairs.art.geometry import HEIGHT, WIDTH, cell, centre
from upstairs.art.kit import card_sheets, rule_text
from upstairs.art.kit.rule_text import RuleSection
from upstairs.art.pdf import Document, paragraph_height
from upstairs.art.shapes import Point, Rect, Shape, outlined
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.i18n import _

_MARGIN = 10
_GUTTER = 6
_SIZES = (3.7, 3.5, 3.3, 3.15, 3.0, 2.85)
"""The rules get the largest type that fits. The smallest has 8 points."""
_HEADING, _BETWEEN_RULES, _BETWEEN_SECTIONS = 1.25, 0.25, 0.8
"""As multiples of the type's size."""
_SMALL = 2.85
_PICTURE_WIDTH = 20


_FIELDS = _LOW_LEFT, _LOW_RIGHT, _HIGH_LEFT, _HIGH_RIGHT = tuple(map(Field, ("f21", "g21", "f22", "g22")))
_LEGEND_BOX = cell(_HIGH_LEFT)._replace(width=2 * WIDTH, height=2 * HEIGHT)
"""Every picture of the legend shows the same four fields."""


class _LegendEntry(NamedTuple):
    words: str
    shapes: list[Shape]


def add_rulebook(document: Document, layout: Layout, rules: Rules, save_ink: bool, sheet_number: str) -> None:
    width = document.paper.width - 2 * _MARGIN
    title = _("The rules of Upstairs: {tower}").format(tower=card_sheets.title(layout))
    y = document.heading(title, (_MARGIN, _MARGIN - 2), width, 5.5)
    aim = _("Two to four secret agents race to the helicopter on the roof, and everyone moves the guards.")
    y = document.write(f"{aim} {rule_text.chosen(rules)}", (_MARGIN, y), width, 3.2)
    y = _legend(document, document.heading(_("Legend"), (_MARGIN, y + 1.5), width, 4), width, save_ink)

    foot = f"{rule_text.small_print()} {sheet_number}"
    bottom = document.paper.height - _MARGIN + 2 - paragraph_height(foot, width, _SMALL)
    _columns(document, rule_text.sections(layout, rules), Rect(_MARGIN, y + 3, width, bottom - y - 5))
    document.write(foot, (_MARGIN, bottom), width, _SMALL)
    document.end_sheet()


def _legend(document: Document, top: float, width: float, save_ink: bool) -> float:
    """One row of pictures above their words. Returns where it ends."""
    height = _PICTURE_WIDTH * _LEGEND_BOX.height / _LEGEND_BOX.width
    entries = _legend_entries(save_ink)
    step = width / len(entries)
    bottom = top
    for index, (words, shapes) in enumerate(entries):
        x = _MARGIN + index * step
        document.paint(shapes, _LEGEND_BOX, Rect(x, top + 1, _PICTURE_WIDTH, height))
        bottom = max(bottom, document.write(words, (x, top + height + 1.5), step - 2, _SMALL))
    return bottom


def _legend_entries(save_ink: bool) -> list[_LegendEntry]:
    """Small pictures in the cards' own shapes, each with its words."""
    figures = [*figure(centre(_LOW_LEFT), 0), *figure(centre(_LOW_RIGHT), None)]
    night = Rect(_LEGEND_BOX.x, _LEGEND_BOX.y, _LEGEND_BOX.width, HEIGHT, palette.NIGHT)
    pictures = {
        _("**Stairs** join the fields with a dot."): stairs_and_lifts.staircase((_LOW_LEFT, _HIGH_RIGHT)),
        _("**Escalator up:** the square is the entry."): stairs_and_lifts.escalator((_LOW_LEFT, _HIGH_RIGHT)),
        _("**Escalator down:** the arrow is the exit."): stairs_and_lifts.escalator((_HIGH_LEFT, _LOW_RIGHT)),
        _("**A lift** runs up and down its shaft."): stairs_and_lifts.shaft((_LOW_LEFT, _HIGH_LEFT)),
        _("**An agent** with a number, and **a guard**."): figures,
        _("**The roof**, above floor 21, is the goal."): [*([] if save_ink else [night]), *roof_fields()],
    }
    grid = [cell(field)._replace(stroke=palette.FLOOR) for field in _FIELDS]
    edge = _LEGEND_BOX._replace(stroke=palette.FLOOR, line=2)
    return [
        _LegendEntry(words, [*grid, *(outlined(shapes) if save_ink else shapes), edge])
        for words, shapes in pictures.items()
    ]


def _columns(document: Document, sections: list[RuleSection], room: Rect) -> None:
    """Whole sections, shared between two columns as evenly as can be."""
    width = (room.width - _GUTTER) / 2
    for size in _SIZES:
        ends = list(accumulate(_height(section, width, size) for section in sections))
        tallest, first = min((max(end, ends[-1] - end), count) for count, end in enumerate(ends, 1))
        if tallest - size * _BETWEEN_SECTIONS <= room.height:
            break
    for x, column in ((room.x, sections[:first]), (room.x + width + _GUTTER, sections[first:])):
        y = room.y
        for section in column:
            _section(document, section, (x, y), width, size)
            y += _height(section, width, size)


def _bulleted(section: RuleSection) -> Iterator[tuple[str, str]]:
    for number, rule in enumerate(section.rules, 1):
        yield rule, f"{number}." if section.numbered else "•"


def _height(section: RuleSection, width: float, size: float) -> float:
    heading = paragraph_height(section.heading, width, size * _HEADING)
    rules = sum(paragraph_height(rule, width, size, bullet) for rule, bullet in _bulleted(section))
    return heading + rules + size * (len(section.rules) * _BETWEEN_RULES + _BETWEEN_SECTIONS)


def _section(document: Document, section: RuleSection, at: Point, width: float, size: float) -> None:
    y = document.heading(section.heading, at, width, size * _HEADING)
    for rule, bullet in _bulleted(section):
        y = document.write(rule, (at[0], y + size * _BETWEEN_RULES), width, size, bullet)
