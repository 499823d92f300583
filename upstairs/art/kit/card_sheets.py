"""Two sheets of cards to cut out, with the notes that go with them.

The sheets are measured in millimetres. The cards' faces use the board's own shapes and measures, and are
scaled to fit.
"""

from collections.abc import Iterator

from upstairs.art import palette, stairs_and_lifts
from upstairs.art.building import backdrop, card_box, column_letter, helicopter, roof_fields
from upstairs.art.decor import Look, decor, sign
from upstairs.art.figures import badge
from upstairs.art.geometry import Window
from upstairs.art.pdf import Document, fitted
from upstairs.art.shapes import Circle, Line, Point, Rect, Shape, Text, outlined
from upstairs.engine.cards import Card
from upstairs.engine.chance import Chance
from upstairs.engine.fields import (
    CARD_HEIGHT,
    CARD_WIDTH,
    COLUMNS,
    FIELDS,
    ROOF,
    ROOF_FLOOR,
    SLOTS,
    Field,
    corner,
    field_at,
)
from upstairs.engine.layout import Layout
from upstairs.engine.tower import Fields, Tower
from upstairs.engine.wording import listed
from upstairs.i18n import _, shown_name

_WIDTH, _HEIGHT = 63, 88
_TOP = 12
_ROWS = 2
_NOTES = _TOP + _ROWS * _HEIGHT + 8
_MARK = (1, 3.8)
"""How far from the cards a cut mark begins and ends. Printers leave up to 6.4 mm of the paper blank."""
_RULER = 100
_PLAN_FIELD = (6, 3.1)


_CENTRE = (1, 1)
_CARD_BOX = card_box(_CENTRE)
_ROOF_BOX = card_box((0, 1))._replace(y=card_box((0, 1)).y - _CARD_BOX.height)
_BARE_WALLS = Look(palette.WHITE, palette.BLOCKED, palette.INK, ())


def title(layout: Layout) -> str:
    return shown_name(layout.name) or "Upstairs"


def sheet_number(number: int, count: int) -> str:
    return _("This is sheet {number} of {count}.").format(number=number, count=count)


def add_cards(document: Document, layout: Layout, save_ink: bool, sheets: int, needs: list[str]) -> None:
    """Add two sheets: one with six cards and the plan, and one with the other cards and the `needs`.

    `sheets` is the number of sheets in the whole document.
    """
    names = [name for row in layout.grid for name in row]
    width = document.paper.width
    margin = (width - 3 * _WIDTH) / 2

    for index, place in enumerate(_places(document, margin, columns=3)):
        _card(document, layout, names[index], index + 1, place, save_ink)
    document.paint(_plan(layout, names, (margin + 5, _NOTES)))
    beside_plan = (width - margin - _RULER - 3, _NOTES)
    _notes(document, layout, [sheet_number(1, sheets), *_how_to_lay_out(layout)], beside_plan)

    *places, roof = _places(document, margin, columns=2)
    for index, place in enumerate(places, len(names) - len(places)):
        _card(document, layout, names[index], index + 1, place, save_ink)
    document.paint(_roof_face(save_ink), _ROOF_BOX, roof)
    middle, name = roof.x + _WIDTH / 2, fitted(shown_name(layout.name), 3.5, _WIDTH - 8)
    document.paint([Text((middle, roof.y + 24), "UPSTAIRS", 7, palette.INK if save_ink else palette.GOLD)])
    document.paint([Text((middle, roof.y + 33), name, 3.5, palette.INK if save_ink else palette.RULER)])
    _notes(document, layout, [sheet_number(2, sheets), *needs], (margin, _NOTES))


def _places(document: Document, margin: float, columns: int) -> list[Rect]:
    """Mark a block of cards that lie edge to edge, so that one cut serves two, and return their places."""
    xs = [margin + column * _WIDTH for column in range(columns + 1)]
    ys = [_TOP + row * _HEIGHT for row in range(_ROWS + 1)]
    marks: list[list[Point]] = []
    for end, away in ((0, -1), (-1, 1)):
        marks += [[(x, ys[end] + away * gap) for gap in _MARK] for x in xs]
        marks += [[(xs[end] + away * gap, y) for gap in _MARK] for y in ys]
    document.paint(Line(mark, "#000000", 0.2) for mark in marks)
    return [Rect(x, y, _WIDTH, _HEIGHT) for y in ys[:-1] for x in xs[:-1]]


def _card(document: Document, layout: Layout, name: str, number: int, place: Rect, save_ink: bool) -> None:
    document.paint(_card_face(layout.cards[name], name, save_ink), _CARD_BOX, place)
    # The number tells cards with the same name apart. It goes at the bottom, in a column without a lift.
    lifts = {bottom.column for bottom, _top in layout.cards[name].lifts if bottom.floor == 1}
    column = next((free for free in range(CARD_WIDTH) if free not in lifts), 0)
    at = (place.x + column * _WIDTH / CARD_WIDTH + 2.2, place.y + _HEIGHT - 2.2)
    document.paint([Text(at, str(number), 2.2, palette.CARD_EDGE)])


def _how_to_lay_out(layout: Layout) -> list[str]:
    guards = (
        _("Guards start on {fields}.").format(fields=listed(layout.guards))
        if layout.guards
        else _("One guard starts on the top floor of each of the cards 1, 2, 3 and 5.")
    )
    return [
        _("Cut along the marks, and lay the cards out as in the plan, with each number at the bottom."),
        _("The middle column lies three floors higher than the others, and the roof lies on top of it."),
        guards,
    ]


def _notes(document: Document, layout: Layout, paragraphs: list[str], at: Point) -> None:
    x, y = at
    y = document.heading(title(layout), (x, y), _RULER, 4.5)
    for paragraph in paragraphs:
        y = document.write(paragraph, (x, y + 1.5), _RULER, 3)
    scale = _("Print at actual size (100%). This ruler is then 10 cm long, and a card measures 63 × 88 mm.")
    y = document.write(scale, (x, y + 4), _RULER, 3)
    document.paint(_ruler(x, y + 2))
    document.end_sheet()


def _ruler(x: float, y: float) -> Iterator[Shape]:
    yield Line([(x, y), (x + _RULER, y)], palette.INK, 0.2)
    for along in range(_RULER + 1):
        length = 3.5 if along % 10 == 0 else 2.5 if along % 5 == 0 else 1.5
        yield Line([(x + along, y), (x + along, y + length)], palette.INK, 0.15)
        if along % 10 == 0:
            yield Text((x + along, y + 5.5), str(along // 10), 2.2, palette.INK)


def _plan(layout: Layout, names: list[str], at: Point) -> Iterator[Shape]:
    across, down = _PLAN_FIELD

    def point(column: float, floor: float) -> Point:
        return at[0] + column * across, at[1] + (ROOF_FLOOR + 1 - floor) * down

    def box(field: Field) -> Rect:
        return Rect(*point(field.column, field.floor + 1), across, down)

    yield from (box(field)._replace(stroke=palette.FIELD_EDGE, line=0.1) for field in FIELDS)
    yield from (box(field)._replace(fill=palette.GOLD, stroke=palette.INK, line=0.2) for field in ROOF)
    for number, (slot, name) in enumerate(zip(SLOTS, names, strict=True), 1):
        column, floor = corner(slot)
        size = (CARD_WIDTH * across, CARD_HEIGHT * down)
        yield Rect(*point(column, floor + CARD_HEIGHT), *size, "", palette.INK, 0.3)
        middle = column + CARD_WIDTH / 2
        yield Text(point(middle, floor + 3.5), str(number), 3.6, palette.INK)
        yield Text(point(middle, floor + 2.5), fitted(shown_name(name), 2.2, size[0] - 2), 2.2, palette.INK)
    for guard in layout.guards:
        centre = point(guard.column + 0.5, guard.floor + 0.5)
        yield Circle(centre, 1.45, palette.GUARD)
        yield badge(centre, 0.75, palette.GOLD)
    for floor in range(1, ROOF_FLOOR):
        yield Text(point(-0.5, floor + 0.5), str(floor), 1.9, palette.CARD_EDGE)
    for column in range(len(COLUMNS)):
        yield column_letter(point(column + 0.5, 0.4), column, 2.8, palette.CARD_EDGE)


def _card_face(card: Card, name: str, save_ink: bool = False) -> Iterator[Shape]:
    """One card by itself, to be cut off at `_CARD_BOX`."""
    box, style = _CARD_BOX, _BARE_WALLS if save_ink else None
    yield from decor(card, name, box, style)
    # The outline is cut in half, and the next card brings the other half.
    yield box._replace(stroke=palette.CARD_EDGE, line=1 if save_ink else 2)
    yield from outlined(_ways(card)) if save_ink else _ways(card)
    yield from sign(card, name, box, style=style)


def _ways(card: Card) -> Iterator[Shape]:
    tower = Tower(tuple(card if slot == _CENTRE else Card() for slot in SLOTS))
    for shaft in tower.shafts:
        yield from stairs_and_lifts.shaft(_open_ended(shaft))
    for stairs in tower.stairs:
        yield from stairs_and_lifts.staircase(stairs)
    for escalator in tower.escalators:
        yield from stairs_and_lifts.escalator(escalator)


def _roof_face(save_ink: bool = False) -> Iterator[Shape]:
    """The roof's four fields under the helicopter, to be cut off at `_ROOF_BOX`."""
    box, chance = _ROOF_BOX, Chance(0, "roof card")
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
