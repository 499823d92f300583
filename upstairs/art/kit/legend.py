"""The rulebook's legend: small pictures in the cards' own shapes, each with its words."""

from typing import NamedTuple

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.building import roof_fields
from upstairs.art.figures import figure
from upstairs.art.geometry import HEIGHT, WIDTH, cell, centre
from upstairs.art.outlines import outlined
from upstairs.art.shapes import Rect, Shape
from upstairs.engine.fields import Field
from upstairs.i18n import _

_FIELDS = _LOW_LEFT, _LOW_RIGHT, _HIGH_LEFT, _HIGH_RIGHT = tuple(map(Field, ("f21", "g21", "f22", "g22")))
BOX = cell(_HIGH_LEFT)._replace(width=2 * WIDTH, height=2 * HEIGHT)
"""Every picture shows the same four fields."""


class LegendEntry(NamedTuple):
    words: str
    shapes: list[Shape]


def entries(save_ink: bool) -> list[LegendEntry]:
    figures = [*figure(centre(_LOW_LEFT), 0), *figure(centre(_LOW_RIGHT), None)]
    night = Rect(BOX.x, BOX.y, BOX.width, HEIGHT, palette.NIGHT)
    pictures = {
        _("**Stairs** join the fields with a dot."): stairs_and_lifts.staircase((_LOW_LEFT, _HIGH_RIGHT)),
        _("**Escalator up:** the square is the entry."): stairs_and_lifts.escalator((_LOW_LEFT, _HIGH_RIGHT)),
        _("**Escalator down:** the arrow is the exit."): stairs_and_lifts.escalator((_HIGH_LEFT, _LOW_RIGHT)),
        _("**A lift** runs up and down its shaft."): stairs_and_lifts.shaft((_LOW_LEFT, _HIGH_LEFT)),
        _("**An agent** with a number, and **a guard**."): figures,
        _("**The roof**, above floor 21, is the goal."): [*([] if save_ink else [night]), *roof_fields()],
    }
    grid = [cell(field)._replace(stroke=palette.FLOOR) for field in _FIELDS]
    edge = BOX._replace(stroke=palette.FLOOR, line=2)
    return [
        LegendEntry(words, [*grid, *(outlined(shapes) if save_ink else shapes), edge])
        for words, shapes in pictures.items()
    ]
