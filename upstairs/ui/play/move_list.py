"""A game's moves by rounds. A click on one goes back to it."""

from functools import lru_cache
from itertools import pairwise

import htpy as h
from markupsafe import Markup

from upstairs.engine import wording
from upstairs.engine.events import Event, Played, Shot, ShotOut, Trapped
from upstairs.engine.moves import AgentMove, GuardMove, Roll
from upstairs.engine.seats import names
from upstairs.i18n import _, language
from upstairs.session.replay import GoToMove, Replay, StepThrough
from upstairs.ui.board.dice_view import die
from upstairs.ui.board.stepper import step_buttons
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import badge

_ROUNDS_AROUND = 30
"""A very long game lists only so many rounds before and after the one in view."""


def move_list(ui: Controls[GoToMove | StepThrough], replay: Replay) -> h.Node:
    plies, called = replay.game.plies, names(replay.game.seats)
    rolls = [index for index, ply in enumerate(plies) if isinstance(ply.move, Roll)]
    action, shown = str(ui.on_value(GoToMove)["data-action"]), sum(roll < replay.index for roll in rolls)
    rounds = [
        _round(
            number,
            first,
            tuple(ply.events for ply in plies[first:end]),
            replay.index if first < replay.index <= end else None,
            (action, called, language()),
        )
        for number, (first, end) in enumerate(pairwise([0, *rolls, len(plies)]))
        if first < end and abs(number - shown) <= _ROUNDS_AROUND
    ]
    begins = None if plies else h.li[h.p[_("The moves will be listed here.")]]
    return h.section(".up-rest", data_key="rest")[
        h.ol(".up-moves", aria_label=_("The moves"))[begins, rounds], step_buttons(ui, replay)
    ]


@lru_cache(maxsize=256)
def _round(
    number: int,
    first: int,
    plies: tuple[tuple[Event, ...], ...],
    current: int | None,
    context: tuple[str, tuple[str, ...], str],
) -> Markup:
    """Only the round in view changes with a click, and building the others anew would delay its pixels."""
    action, called, _language = context
    cells: list[h.Node] = []
    for index, events in enumerate(plies, first + 1):
        played = events[0]
        assert isinstance(played, Played)
        told = " ".join(wording.narrate(event, called) for event in events)
        button = h.button(
            class_=f"up-{type(played.move).__name__.lower()}",
            type="button",
            data_action=action,
            value=index,
            title=told,
            aria_label=told,
            aria_current=index == current and "step",
            tabindex=None if index == current else -1,  # The step buttons serve the keyboard.
        )
        cells.append(button[_short(played, number), _losses(events)])
    return Markup(h.li(data_key=number)[cells])


def _short(played: Played, number: int) -> h.Node:
    match move := played.move:
        case Roll():
            total = h.small[_("sum {sum}").format(sum=sum(move.coloured))]
            return h.strong[_("Round {number}").format(number=number)], total, list(map(die, move.neutral))
        case AgentMove():
            return badge(played.player), die(move.die), h.span[f"{move.route[0]} → {move.target}"]
        case GuardMove():
            return h.small[_("Guard")], h.span[f"{move.origin} → {move.target}"]
    return badge(played.player), h.span[move.target]


def _losses(events: tuple[Event, ...]) -> h.Node:
    shots = sum(isinstance(event, Shot) for event in events)
    gone = [badge(event.player) for event in events if isinstance(event, Trapped | ShotOut)]
    return h.small(".up-loss")[(gone, _("out")) if gone else f"−{shots}"] if gone or shots else None
