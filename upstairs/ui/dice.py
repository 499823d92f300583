"""Dice with pips, and the row in which a player takes a die or picks a guard."""

from collections.abc import Sequence

from markupsafe import Markup

from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import CHIPS, guard_points
from upstairs.i18n import _, ngettext
from upstairs.ui.markup import button, join, row, tag
from upstairs.ui.picker import Picker

_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


def die(value: int, kind: str = "neutral") -> Markup:
    """A "neutral", "coloured" or "d8" die. Pips lie on the keys of a telephone."""
    if kind == "d8":
        return tag("span.up-die.up-d8", str(value), role="img", aria_label=str(value))
    pips = (tag(f"i.up-pip{place}") for place in _PIPS[value])
    return tag(f"span.up-die.up-{kind}", pips, role="img", aria_label=str(value))


def coloured(faces: Sequence[int]) -> Markup:
    """The coloured dice with their sum."""
    dice = (die(face, "d8" if len(faces) == 1 else "coloured") for face in faces)
    return tag("div.up-sum", tag("div", dice), tag("small", _("sum {sum}").format(sum=sum(faces))))


def worked(value: int, coloured_sum: int) -> Markup:
    """A neutral die, with what it gives the agent and, if there are coloured dice, the guard."""
    gives = [
        tag("small", _("agent {steps}").format(steps=value)),
        tag("small", _("guard {steps}").format(steps=guard_points(coloured_sum, value))),
    ]
    return join(die(value), tag("span", gives) if coloured_sum else None)


def chips(count: int) -> Markup:
    label = ngettext("{count} chip", "{count} chips", count).format(count=count)
    return tag(
        "span.up-chips", "●" * count + "○" * (CHIPS - count), role="img", aria_label=label, title=label
    )


def tray(position: Position, faces: Sequence[int], picker: Picker | None, worked_out: bool = True) -> Markup:
    """The dice on the table, and after the agent's move the guards. Only a picker can take one."""
    if position.phase not in (Phase.AGENT, Phase.GUARD):
        return Markup()
    taking = picker if position.phase is Phase.AGENT else None
    choices = [_choice(position, index, taking, worked_out) for index in range(len(position.dice))]
    left = tag("small", _("left:")) if choices and position.phase is Phase.GUARD else None
    dice = tag("div.up-dice", coloured(faces) if faces else None, left, choices, data_key="dice")
    guards = _guards(picker) if picker and position.phase is Phase.GUARD and position.guards[1:] else None
    return join(dice if faces or choices else None, guards)


def _choice(position: Position, index: int, picker: Picker | None, worked_out: bool) -> Markup:
    value = position.dice[index]
    unusable = picker is not None and picker.guided and value not in picker.usable_dice
    chosen = picker is not None and picker.die == value and position.dice.index(value) == index
    return button(
        worked(value, position.coloured_sum if worked_out and position.phase is Phase.AGENT else 0),
        "die",
        value,
        "up-choice.up-unusable" if unusable else "up-choice",
        disabled=picker is None,
        aria_pressed=str(chosen).lower(),
    )


def _guards(picker: Picker) -> Markup:
    buttons = (
        button(
            guard,
            "guard",
            guard,
            "up-guard.up-unusable" if picker.guided and guard not in picker.free_guards else "up-guard",
            aria_pressed=str(guard is picker.guard).lower(),
            aria_label=_("The guard on {field}").format(field=guard),
        )
        for guard in sorted(picker.position.guards, key=lambda field: field.floor)
    )
    return row(tag("small", _("Guards")), buttons, key="guards")
