"""The part of the picture that changes: figures, marks and routes, and the names that make room for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.building import card_names
from upstairs.art.figures import emblem, fallen_figure, figure, flag
from upstairs.art.geometry import WIDTH, Window, cell, centre
from upstairs.art.shapes import Circle, Line, Shape, Text, around, beside
from upstairs.engine.fields import Field
from upstairs.engine.tower import Fields, Tower, passed_over


class Figure(NamedTuple):
    """A player's agent, or a guard if `seat` is None."""

    field: Field
    seat: int | None


class Target(NamedTuple):
    """A field to move to, and the shots that go with the move."""

    field: Field
    hits: int = 0
    fatal: bool = False


class Trail(NamedTuple):
    """The route of a player's agent, or of a guard if `seat` is None."""

    fields: Fields
    seat: int | None


class Sight(NamedTuple):
    guard: Field
    fields: frozenset[Field]


@dataclass(frozen=True)
class Scene:
    """All that a picture of the board shows."""

    tower: Tower
    window: Window = Window()  # noqa: RUF009 (a tuple)
    figures: tuple[Figure, ...] = ()
    fallen: tuple[Figure, ...] = ()
    """Agents that have just gone out."""
    blocked: tuple[Fields, ...] = ()
    sights: tuple[Sight, ...] = ()
    trails: tuple[Trail, ...] = ()
    """The last moves."""
    foreseen: tuple[Trail, ...] = ()
    """Moves that could be made."""
    seat: int | None = 0
    """Whose colour the targets, ticks and the route have."""
    active: Fields = ()
    """Figures that are to move, or can be chosen."""
    targets: tuple[Target, ...] = ()
    route: Fields = ()
    """A route to number step by step."""
    flags: Fields = ()
    """The goals of a task."""
    ticks: Fields = ()
    asked: Fields = ()
    """Fields with a question mark."""
    blamed: Fields = ()
    """The causes of a refusal."""
    wrong_route: Fields = ()
    """The route that a refused move would need."""
    refused: Fields = ()
    with_helicopter: bool = True
    """False once it has left with the winner."""
    with_names: bool = True


def scene_shapes(scene: Scene) -> Iterator[Shape]:
    """What goes on top of the backdrop."""
    marks = list(_marks(scene))
    yield from marks
    if scene.with_names:
        yield from card_names(scene.tower, scene.window, marks)


def _marks(scene: Scene) -> Iterator[Shape]:
    colour = palette.of_seat(scene.seat)
    yield from _blocked(scene)
    for sight in scene.sights:
        yield from _sight(sight)
    for trail in scene.trails:
        yield from _trail(trail)
    for field in scene.active:
        under_a_figure = any(figure.field is field for figure in scene.figures)
        yield cell(field, 0.5)._replace(
            fill="#ffd95acc" if under_a_figure else "#ffd95a44", stroke="#a87400", line=2
        )
    for field in scene.flags:
        yield from flag(centre(field))
    for target in scene.targets:
        yield from _target(target, colour, hollow=target.field in scene.flags)
    for trail in scene.foreseen:
        yield from _foreseen(trail)
    for route, ink, gap in ((scene.route, colour, 0), (scene.wrong_route, palette.DANGER, 6)):
        if len(route) > 1:
            yield Line([centre(field) for field in route], ink, 3, gap)
    for field in scene.blamed:
        yield cell(field, -0.5)._replace(stroke=palette.WHITE, line=5)
        yield cell(field, -0.5)._replace(stroke=palette.DANGER, line=3)
    for field, seat in scene.fallen:
        yield from fallen_figure(centre(field), seat)
    for field, seat in scene.figures:
        yield from figure(centre(field), seat)
    yield from _numbers(scene, scene.route, colour)
    yield from _numbers(scene, scene.wrong_route, palette.DANGER)
    for field in scene.ticks:
        yield Circle(centre(field), 11, colour, palette.WHITE, 1.5)
        yield Line(around(centre(field), (-5, 0), (-1.5, 4), (5, -4)), palette.WHITE, 2.6)
    for field in scene.asked:
        yield from _question_mark(scene, field)
    for field in scene.refused:
        corner = beside(centre(field), 11, -10)
        yield Circle(corner, 6.5, palette.DANGER, palette.WHITE, 1.2)
        yield stairs_and_lifts.cross(corner, 2.5, palette.WHITE, 1.6)


def _blocked(scene: Scene) -> Iterator[Shape]:
    for shaft in scene.blocked:
        yield from stairs_and_lifts.blocked_shaft(shaft)
    covered = {field for shaft in scene.blocked for field in shaft}
    for escalator in scene.tower.escalators if covered else ():
        if covered.intersection(passed_over(escalator)):
            yield from stairs_and_lifts.escalator(escalator)


def _sight(sight: Sight) -> Iterator[Shape]:
    row = sorted(field for field in sight.fields if field.floor == sight.guard.floor)
    band = cell(row[0])._replace(width=WIDTH * len(row), fill=palette.DANGER + "22")
    yield band
    yield Line([(band.x + 3, band.y + 10), (band.x + band.width - 3, band.y + 10)], palette.DANGER, 1.6, 5)
    for field in sorted(sight.fields.difference(row)):
        yield cell(field)._replace(fill=palette.DANGER + "33")
        yield Line([beside(centre(end), 0, -6) for end in (sight.guard, field)], palette.DANGER, 1.6, 5)


def _trail(trail: Trail) -> Iterator[Shape]:
    colour = palette.of_seat(trail.seat)
    points = [beside(centre(field), 0, 7) for field in trail.fields]
    yield Line(points, colour + "99", 2, 5)
    yield from (emblem(point, trail.seat, 3.2) for point in points[1:-1])
    yield emblem(points[0], trail.seat, 5)


def _foreseen(trail: Trail) -> Iterator[Shape]:
    """A dotted line to a pale figure."""
    points = [centre(field) for field in trail.fields]
    yield Line(points, palette.WHITE + "cc", 6)
    yield Line(points, palette.of_seat(trail.seat), 3.5, 6)
    yield from figure(points[-1], trail.seat)
    yield cell(trail.fields[-1])._replace(fill=palette.WHITE + "77")


def _target(target: Target, colour: str, hollow: bool) -> Iterator[Shape]:
    at, ink = centre(target.field), palette.DANGER if target.fatal else colour
    yield Circle(at, 16 if hollow else 11.5, "" if hollow else ink + "38", ink, 2.4)
    if target.hits:
        corner = beside(at, 10, -9)
        yield Circle(corner, 7.5, palette.INK if target.fatal else palette.DANGER, palette.WHITE, 1)
        yield Text(corner, "!" if target.fatal else f"−{target.hits}", 9.5, palette.WHITE)


def _question_mark(scene: Scene, field: Field) -> Iterator[Shape]:
    taken = any(figure.field is field for figure in scene.figures)
    at = beside(centre(field), 12, -9) if taken else centre(field)
    yield Circle(at, 7 if taken else 11, palette.FLAG, palette.WHITE, 1.5)
    yield Text(at, "?", 11 if taken else 16, palette.INK)


def _numbers(scene: Scene, route: Fields, colour: str) -> Iterator[Shape]:
    taken = {figure.field for figure in scene.figures}.union(scene.flags)
    for number, field in enumerate(route[1:], 1):
        # Shift a number aside if a figure, or the number of an earlier visit, is on its field.
        visits = route[1:number].count(field) + (field in taken)
        at = beside(centre(field), *((0, 0), (-11, -8), (11, 8), (-11, 8), (11, -8))[visits % 5])
        yield Circle(at, 6.5 if visits else 8.5, palette.WHITE, colour, 1.2)
        yield Text(at, str(number), 9 if visits else 11, colour)
