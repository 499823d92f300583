"""Dice with pips, and the row in which a player takes a die or picks a guard."""

from collections.abc import Collection, Sequence

import htpy as h

from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import CHIPS, guard_points
from upstairs.i18n import _, ngettext
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.toolkit.commands import ChooseGuard, TakeDie
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import row

_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


def die(value: int, kind: str = "neutral") -> h.Node:
    """A "neutral", "coloured" or "d8" die. The places of the pips are numbered like a telephone's keys."""
    face = value if kind == "d8" else [h.i(f".up-pip{place}") for place in _PIPS[value]]
    return h.span(f".up-die.up-{kind}", role="img", aria_label=value)[face]


def coloured(faces: Sequence[int]) -> h.Node:
    """The coloured dice with their sum."""
    dice = [die(face, "d8" if len(faces) == 1 else "coloured") for face in faces]
    return h.div(".up-sum")[h.div[dice], h.small[_("sum {sum}").format(sum=sum(faces))]]


def worked(value: int, coloured_sum: int) -> h.Node:
    """A neutral die, with what it gives the agent and, if there are coloured dice, the guard."""
    gives = h.span[
        h.small[_("agent {steps}").format(steps=value)],
        h.small[_("guard {steps}").format(steps=guard_points(coloured_sum, value))],
    ]
    return die(value), gives if coloured_sum else None


def chips(count: int) -> h.Node:
    label = ngettext("{count} chip", "{count} chips", count).format(count=count)
    dots = "●" * count + "○" * (CHIPS - count)
    return h.span(".up-chips", role="img", aria_label=label, title=label, data_count=count)[dots]


def choices(
    ui: Controls[TakeDie],
    dice: Sequence[int],
    coloured_sum: int,
    taken: int | None,
    unusable: Collection[int] = (),
    disabled: bool = False,
) -> list[h.Node]:
    """A button for each neutral die."""
    return [
        ui.button(
            worked(value, coloured_sum),
            TakeDie(value),
            "up-choice up-unusable" if value in unusable else "up-choice",
            pressed=value == taken and dice.index(value) == index,
            disabled=disabled,
        )
        for index, value in enumerate(dice)
    ]


def tray(
    ui: Controls[TakeDie | ChooseGuard],
    position: Position,
    faces: Sequence[int],
    picker: MovePicker | None,
    worked_out: bool = True,
) -> h.Node:
    """The dice on the table, or a button for each guard when a guard is to move.

    Without a picker, the dice cannot be taken.
    """
    if position.phase not in (Phase.AGENT, Phase.GUARD):
        return None
    taking, moved = picker if position.phase is Phase.AGENT else None, position.phase is Phase.GUARD
    unusable = set(position.dice) - set(taking.usable_dice) if taking and taking.guided else ()
    coloured_sum = position.coloured_sum if worked_out and not moved else 0
    neutral = choices(ui, position.dice, coloured_sum, taking.die if taking else None, unusable, not taking)
    # The guards' buttons replace the dice. The prompt already says how many points the guard has.
    if moved and picker:
        return _guards(ui, picker) if position.guards[1:] else None
    is_fresh = len(position.dice) == len(position.seats_in)
    dice = h.div(".up-dice", data_key="dice", data_rolled=is_fresh)[
        coloured(faces) if faces else None, neutral
    ]
    return dice if faces or neutral else None


def _guards(ui: Controls[ChooseGuard], picker: MovePicker) -> h.Node:
    buttons = [
        ui.button(
            guard,
            ChooseGuard(guard),
            "up-guard up-unusable" if picker.guided and guard not in picker.free_guards else "up-guard",
            pressed=guard is picker.guard,
            aria_label=_("The guard on {field}").format(field=guard),
        )
        for guard in sorted(picker.position.guards, key=lambda field: field.floor)
    ]
    return row(h.small[_("Guards")], buttons, key="guards")
