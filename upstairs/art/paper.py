"""A scene for paper: white fields that take little ink, and leave room for a pencil."""

from collections.abc import Iterator
from dataclasses import replace

from upstairs.art import palette, stairs_and_lifts, svg
from upstairs.art.building import card_box, column_letter, roof_fields
from upstairs.art.geometry import HEIGHT, WIDTH, Window, cell, left, top
from upstairs.art.scene import Scene, scene_shapes
from upstairs.art.shapes import Shape, Text, reaches_into
from upstairs.engine.fields import FIELDS, ROOF_FLOOR, SLOTS
from upstairs.engine.tower import Tower


def paper_svg(scene: Scene, title: str) -> str:
    window = scene.window
    building = [shape for shape in _building(scene.tower) if reaches_into(window.inside, shape)]
    marks = scene_shapes(replace(scene, with_names=False))
    layers = (window.inside, [*building, *marks]), (window.frame, _rulers(window))
    return svg.document(window.frame, title, *layers)


def _building(tower: Tower) -> Iterator[Shape]:
    yield from (cell(field)._replace(stroke=palette.HATCHING, line=0.8) for field in FIELDS)
    yield from (card_box(slot)._replace(stroke=palette.CARD_EDGE, line=2) for slot in SLOTS)
    yield from roof_fields()
    yield from stairs_and_lifts.ways(tower)


def _rulers(window: Window) -> Iterator[Shape]:
    frame, inside = window.frame, window.inside
    for floor in range(window.first_floor, min(window.last_floor + 1, ROOF_FLOOR)):
        yield Text(((frame.x + inside.x) / 2, top(floor) + HEIGHT / 2), str(floor), 14, palette.INK)
    for column in range(window.first_column, window.last_column + 1):
        yield column_letter((left(column) + WIDTH / 2, inside.y + inside.height + 8), column, 14, palette.INK)
