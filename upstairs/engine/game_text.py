"""A position as plain text: the tower, its figures, and whose turn it is."""

from collections.abc import Iterator, Sequence

from upstairs.engine import wording
from upstairs.engine.events import Ended, Event
from upstairs.engine.fields import CARD_WIDTH, COLUMNS, FIELDS, ROOF, ROOF_FLOOR, Field, field_at
from upstairs.engine.position import Phase, Position
from upstairs.i18n import _, ngettext, shown_name


def describe(tower_name: str, position: Position, names: Sequence[str], last_events: Sequence[Event]) -> str:
    key = _("G guard   # stairs   | lift   ^ v escalator up, down   o its exit   = roof")
    ending = [wording.narrate(event, names) for event in last_events if isinstance(event, Ended)]
    lines = [shown_name(tower_name) or _("A tower with no name"), *_picture(position), key, ""]
    return "\n".join([*lines, *_figures(position, names), *(ending or _turn(position, names))])


def _picture(position: Position) -> Iterator[str]:
    def line(label: object, cells: Sequence[str]) -> str:
        cards = (" ".join(cells[first : first + CARD_WIDTH]) for first in range(0, len(cells), CARD_WIDTH))
        return f"{label:>2}  {'  '.join(cards)}".rstrip()

    signs = _signs(position)
    for floor in range(ROOF_FLOOR, 0, -1):
        fields = (field_at(column, floor) for column in range(len(COLUMNS)))
        yield line(floor, [signs[field] if field else " " for field in fields])
    yield line("", COLUMNS)


def _signs(position: Position) -> dict[Field, str]:
    tower = position.tower
    return (
        dict.fromkeys(FIELDS, ".")
        | dict.fromkeys(ROOF, "=")
        | dict.fromkeys(tower.shaft_at, "|")
        | {field: "#" for stairs in tower.stairs for field in stairs}
        | {exit_: "o" for _entry, exit_ in tower.escalators}
        | {entry: "^" if exit_.floor > entry.floor else "v" for entry, exit_ in tower.escalators}
        | dict.fromkeys(position.guards, "G")
        | {field: str(number) for number, field in enumerate(position.agents, 1) if field}
    )


def _figures(position: Position, names: Sequence[str]) -> Iterator[str]:
    for number, (name, field, chips) in enumerate(
        zip(names, position.agents, position.chips, strict=True), 1
    ):
        if field is None:
            text = _("{name} is not placed yet.") if position.phase is Phase.PLACE else _("{name} is out.")
        elif position.rules.armed:
            text = ngettext(
                "{name} is on {field} with {chips} chip.", "{name} is on {field} with {chips} chips.", chips
            )
        else:
            text = _("{name} is on {field}.")
        yield f"{number}  {text.format(name=name, field=field, chips=chips)}"
    if position.guards:
        yield "G  " + ", ".join(position.guards)


def _turn(position: Position, names: Sequence[str]) -> list[str]:
    assert position.player is not None
    if position.phase is Phase.PLACE:
        text = _("It is {name}’s turn to place the agent.")
    elif position.phase is Phase.ROLL:
        text = _("It is {name}’s turn to roll.")
    elif position.phase is Phase.AGENT:
        text = _("It is {name}’s turn to move the agent. Neutral dice: {dice}. Coloured sum: {sum}.")
    else:
        text = _("It is {name}’s turn to move a guard. Points: {points}.")
    name, dice = names[position.player], wording.listed(position.dice)
    return [text.format(name=name, dice=dice, sum=position.coloured_sum, points=position.guard_points)]
