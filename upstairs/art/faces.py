"""The faces of printed cards, in the board's own shapes and measures."""

from collections.abc import Iterator

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.building import backdrop, card_box, roof_fields
from upstairs.art.decor import Look, decor
from upstairs.art.geometry import Window
from upstairs.art.helicopter import helicopter
from upstairs.art.outlines import outlined
from upstairs.art.shapes import Rect, Shape, Text
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.fields import SLOTS, field_at
from upstairs.engine.tower import Fields, Tower

_CENTRE = (1, 1)
CARD_BOX = card_box(_CENTRE)
ROOF_BOX = card_box((0, 1))._replace(y=card_box((0, 1)).y - CARD_BOX.height)
_BARE_WALLS = Look(palette.WHITE, palette.BLOCKED, palette.INK, ())


def card_face(card: Card, name: str, save_ink: bool = False) -> Iterator[Shape]:
    """One card by itself, to be cut off at `CARD_BOX`."""
    box = CARD_BOX
    yield from decor(card, name, box, box, _BARE_WALLS if save_ink else None)
    # The outline is cut in half, and the next card brings the other half.
    yield box._replace(stroke=palette.CARD_EDGE, line=1 if save_ink else 2)
    yield from outlined(_ways(card)) if save_ink else _ways(card)


def _ways(card: Card) -> Iterator[Shape]:
    tower = Tower(tuple(card if slot == _CENTRE else Card() for slot in SLOTS))
    for shaft in tower.shafts:
        yield from stairs_and_lifts.shaft(_open_ended(shaft))
    for stairs in tower.stairs:
        yield from stairs_and_lifts.staircase(stairs)
    for escalator in tower.escalators:
        yield from stairs_and_lifts.escalator(escalator)


def roof_face(save_ink: bool = False) -> Iterator[Shape]:
    """The roof's four fields under the helicopter, to be cut off at `ROOF_BOX`."""
    box, chance = ROOF_BOX, Chance(0, "roof card")
    if save_ink:
        yield from outlined([box._replace(stroke=palette.CARD_EDGE), *roof_fields(), *helicopter()])
        return
    yield box._replace(fill="#" + bytes(palette.SKY_TOP).hex())
    for _star in range(30):
        at = (box.x + chance.below(int(box.width)), box.y + chance.below(int(box.height)))
        if at[1] < Window().frame.y:
            yield Rect(*at, 1.4, 1.4, palette.STARLIGHT)
    board = backdrop(Tower((Card(),) * len(SLOTS)), Window())
    yield from (shape for shape in board if not isinstance(shape, Text))


def _open_ended(shaft: Fields) -> Fields:
    """A shaft that reaches the card's edge runs on past it, to meet whichever card lies there."""
    ends = (field_at(shaft[0].column, shaft[0].floor - 1), field_at(shaft[0].column, shaft[-1].floor + 1))
    below, above = ((end,) if end and end.slot != _CENTRE else () for end in ends)
    return (*below, *shaft, *above)
