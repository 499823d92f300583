"""The two lists beside a game: the players with their floors and chips, and the moves by rounds."""

from functools import lru_cache
from itertools import pairwise

import htpy as h
from markupsafe import Markup

from upstairs import bots
from upstairs.engine import files, wording
from upstairs.engine.events import Event, Played, Shot, ShotOut, Trapped
from upstairs.engine.fields import TOP_FLOOR
from upstairs.engine.moves import AgentMove, GuardMove, Roll
from upstairs.engine.position import Outcome, Phase
from upstairs.engine.seats import names
from upstairs.i18n import _, language
from upstairs.ui.board import dice_view
from upstairs.ui.board.dice_view import die
from upstairs.ui.board.replay import GoToMove, Replay, StepThrough
from upstairs.ui.board.view import step_buttons
from upstairs.ui.pages.play.room.notes import absence
from upstairs.ui.pages.play.room.session import InRoom
from upstairs.ui.pages.play.seating import human_seats
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import badge


def race(viewer: GameViewer) -> h.Node:
    game, lines = viewer.replay.shown, []
    for seat, (name, agent) in enumerate(zip(names(game.seats), game.agents, strict=True)):
        is_out, floor = agent is None and game.phase is not Phase.PLACE, agent.floor if agent else 0
        where = _("out") if is_out else agent and _("floor {number}").format(number=floor)
        if game.outcome is Outcome.ROOF and seat == game.winner:
            where = _("on the roof")
        missing = absence(viewer.seating, seat) if isinstance(viewer.seating, InRoom) else ""
        lines.append(
            h.li(f".up-racer{seat}", data_out=is_out, style=f"--height: {floor / TOP_FLOOR:.0%}")[
                badge(seat),
                h.span(".up-player")[h.bdi[name], " ", h.small[_facts(viewer, seat)]],
                # A small screen hides the facts of three or four players, except from screen readers.
                h.small(".up-you", aria_hidden="true")[_("you")] if viewer.is_you(seat) else None,
                h.small(".up-away")[missing] if missing else None,
                dice_view.chips(game.chips[seat]) if game.rules.armed else None,
                h.small(".up-floor")[where],
            ]
        )
    return h.ul(".up-players", aria_label=_("Players"))[lines]


def _facts(viewer: GameViewer, seat: int) -> str:
    game, humans, bot = viewer.replay.shown, human_seats(viewer.game), viewer.game.seats[seat].bot_name
    facts = [_("you")] if viewer.is_you(seat) else []
    if bot and seat in humans and not viewer.game.outcome:
        facts.append(_("moved by hand, as no computer is called {name}").format(name=files.quoted(bot)))
    elif bot:
        facts.append(bots.label(bot))
    if seat == game.position.starter and game.phase is not Phase.OVER:
        facts.append(_("start player"))
    return " · ".join(facts)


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
    """One round of the list. It is cached, since building every round anew would slow each click."""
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
            tabindex=None if index == current else -1,  # With a keyboard, one uses the step buttons.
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
