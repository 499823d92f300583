"""Small pictures for choosing: a tower in a few strokes, and the opponents' faces."""

from collections.abc import Iterator

from upstairs.art import palette, svg
from upstairs.art.building import card_box
from upstairs.art.geometry import Window, centre
from upstairs.art.shapes import Circle, Line, Polygon, Rect, Shape
from upstairs.engine.fields import SLOTS
from upstairs.engine.tower import Tower

_FACE = Rect(-24, -24, 48, 48)
_SMILE = Line([(-4, 7), (-1.5, 8.6), (1.5, 8.6), (4, 7)], palette.INK, 1.3)
_EYES = [Circle((side * 4.2, 0), 1.4, palette.INK) for side in (-1, 1)]
_LOOKS: dict[str | None, tuple[str, list[Shape]]] = {
    None: (  # A friend, with a fringe.
        palette.PLAYERS[0],
        [Polygon([(-12, 1), (-12, -8), (-6, -14), (6, -14), (12, -8), (12, 1), (5, -7), (-6, -5)],
                 palette.WOOD_DARK), *_EYES, _SMILE],
    ),
    "random": (  # A party hat, and a look in two directions.
        palette.PLAYERS[3],
        [Polygon([(-9, -7), (5, -23), (9, -7)], palette.GOLD),
         Circle((-4.2, -1), 2.4, palette.WHITE, palette.INK),
         Circle((4.2, 1), 1.4, palette.INK), Circle((0, 7.5), 2, palette.INK)],
    ),
    "runner": (  # A sweatband.
        palette.PLAYERS[2],
        [Line([(-10, -6), (10, -6), (17, -2)], palette.DANGER, 4), *_EYES, _SMILE],
    ),
    "club": (  # A flat cap and a moustache.
        palette.PLAYERS[1],
        [Polygon([(-12, -5), (-9, -13), (8, -13), (17, -5)], palette.DOWN), *_EYES,
         Line([(-6, 7), (0, 5), (6, 7)], palette.WOOD_DARK, 2.6)],
    ),
    "expert": (  # A black hat and dark glasses.
        palette.GUARD,
        [Polygon([(-9, -7), (-8, -18), (0, -16), (8, -18), (9, -7)], palette.GUARD),
         Line([(-16, -7), (16, -7)], palette.GUARD, 3), Line([(-7, 0), (7, 0)], palette.INK, 4),
         Line([(-2, 8), (4, 7)], palette.INK, 1.3)],
    ),
}  # fmt: skip


def face_svg(bot: str | None) -> str:
    """A computer player's face, or a human's if `bot` is None."""
    coat, looks = _LOOKS[bot]
    head: list[Shape] = [
        _FACE._replace(fill=palette.LIFT),
        Circle((0, 30), 19, coat),
        Circle((0, 1), 11.5, palette.SKIN, palette.INK, 0.6),
    ]
    return svg.document(_FACE, "", (_FACE, [*head, *looks]))


def tower_svg(tower: Tower) -> str:
    box = Window().inside
    return svg.document(box, "", (box, [box._replace(fill=palette.NIGHT), *_strokes(tower)]))


def _strokes(tower: Tower) -> Iterator[Shape]:
    for slot in SLOTS:
        yield card_box(slot)._replace(fill=palette.WHITE, stroke=palette.FLOOR, line=4)
    for shaft in tower.shafts:
        yield Line([centre(shaft[0]), centre(shaft[-1])], palette.LIFT_DARK, 22)
    for stairs in tower.stairs:
        yield Line(list(map(centre, stairs)), palette.WOOD, 14)
    for start, end in tower.escalators:
        yield Line([centre(start), centre(end)], palette.UP if end.floor > start.floor else palette.DOWN, 14)
