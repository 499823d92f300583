"""What the referee shows: the board, and the controls beside it."""

from collections.abc import Mapping
from dataclasses import replace

import htpy as h

from upstairs import bots
from upstairs.analysis.question import Question
from upstairs.engine.rules import CHIPS, FLAGS, flags_on
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import N_, _, ngettext
from upstairs.storage.referee_case import Case
from upstairs.ui.board.dice_view import chips
from upstairs.ui.board.view import BoardView
from upstairs.ui.pages.referee import session as commands
from upstairs.ui.pages.referee.cited_rules import rules_behind
from upstairs.ui.pages.referee.session import RefereeCommand, RefereeSession, RefereeTool
from upstairs.ui.tasks.course_links import rule_link
from upstairs.ui.toolkit.choosing import open_fold, rule_box
from upstairs.ui.toolkit.commands import Command, Undo
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, badge, folded, note, row, select, submit
from upstairs.ui.toolkit.towers.view import laying_panel, tower_fold

_TOOLS = {
    RefereeTool.ASK: (N_("Ask"), N_("Pick any field to see the route, or why there is none.")),
    RefereeTool.MOVE: (N_("Move"), N_("Pick a figure, then the field to put it on.")),
    RefereeTool.AGENT: (N_("Add agent"), N_("Pick a free field for another agent.")),
    RefereeTool.GUARD: (N_("Add guard"), N_("Pick a free field for another guard.")),
    RefereeTool.REMOVE: (N_("Remove"), N_("Pick the figure to take off the board.")),
}


class PlayOn(Command):
    form: Mapping[str, str]


def referee_board(session: RefereeSession) -> BoardView:
    question, asking = session.case.question, session.tool is RefereeTool.ASK
    previewed = session.hovered if session.hovered in question.routes else None
    scene = question.scene(session.target or previewed) if asking else replace(question.scene(), targets=())
    if session.target:
        focus = (*scene.route, *scene.wrong_route, session.target)
    else:
        focus = (question.figure, *(target.field for target in scene.targets))
    # Asking changes nothing, so a tap needs no confirmation: whoever misses a field simply taps again.
    return BoardView(scene, focus=focus, confirms_taps=not asking)


def referee_panel(
    ui: Controls[RefereeCommand | PlayOn], session: RefereeSession, takes_focus: bool
) -> h.Node:
    if session.towers.laying:
        return laying_panel(ui, session.towers, session.towers.laying)
    question, other, message = session.case.question, session.other_figure, session.note()
    asking = session.tool is RefereeTool.ASK
    tools = [
        ui.button(_(label), commands.UseTool(tool), pressed=tool is session.tool)
        for tool, (label, _use) in _TOOLS.items()
    ]
    points = [
        ui.button(str(n), commands.SetPoints(n), pressed=n == question.points)
        for n in question.possible_points
    ]
    points_row = h.div(".up-referee-points", role="group", aria_label=_("Points"), data_key="points")
    prompt = [question.summary(), " "] if asking else None, _(_TOOLS[session.tool][1])
    switch = _("Ask about the figure on {field}").format(field=other)
    ask_other = ui.button(switch, commands.AskAbout(other)) if other else None
    behind = rules_behind(question, session.target) if session.target and not session.message else []
    links = [rule_link(name, on_rules_page=True) for name in behind]
    made = session.target if session.target and behind and question.can_be_made(session.target) else None
    make = ui.button(_("Make the move"), commands.MoveAsRuled(made)) if made else None
    turn = h.section(".up-turn")[
        h.div(".up-referee-tools", role="group", aria_label=_("What picking a field does"))[tools],
        points_row[h.small[_("Points")], points] if asking else None,
        h.p(".up-prompt", aria_live="polite", hidden=asking and message is not None)[prompt],
        note(message, row(links, ask_other, make) if links or other else None),
        # The browser gives this element the focus, which scrolls the page down to the referee.
        h.span(tabindex=-1, autofocus=True) if takes_focus else None,
    ]
    return turn, _case(ui, session)


def _case(ui: Controls[RefereeCommand | PlayOn], session: RefereeSession) -> h.Node:
    case, chosen = session.case, flags_on(session.case.rules)
    labels = {field: _("Agent {field}") for field in case.agents if field} | dict.fromkeys(
        case.guards, _("Guard {field}")
    )
    figures = [
        ui.button(
            label.format(field=field),
            commands.AskAbout(field),
            "up-referee-figure",
            pressed=field == case.figure,
        )
        for field, label in labels.items()
    ]
    rules = [rule_box(flag, flag in chosen, ui.on_form(commands.SetRules)) for flag in FLAGS]
    return h.section(".up-rest")[
        _chips(ui, case.question) if case.rules.armed else None,
        row(figures),
        tower_fold(ui, session.towers, session.tower),
        h.p(hidden=not chosen)[[h.span(".up-tag")[_(RULE_NAMES[flag])] for flag in chosen]],
        folded(_("Variants and house rules"), h.form(".up-form")[rules], key="rules"),
        folded(_("Play on against the computer"), _play_form(ui, case), key="play-on"),
        open_fold(ui, _("Open a game or tower")),
        row(
            ui.button(_("Undo"), Undo(), disabled=not session.earlier, data_repeat=True),
            ui.button(_("Reset the figures"), commands.ResetFigures()),
            key="undo",
        ),
    ]


def _chips(ui: Controls[RefereeCommand], question: Question) -> h.Node:
    """A counter for each player's chips. It stops at one, since a player without chips would be out."""
    counters = []
    for seat in question.position.seats_in:
        name, count = question.names[seat], question.position.chips[seat]
        fewer, more = (
            ui.button(
                sign,
                commands.SetChips(seat, to),
                aria_label=label.format(name=name),
                disabled=not 1 <= to <= CHIPS,
                data_key=sign,
            )
            for sign, label, to in (
                ("−", _("Take a chip from {name}"), count - 1),
                ("+", _("Give a chip to {name}"), count + 1),
            )
        )
        left = ngettext("{name} has {count} chip left.", "{name} has {count} chips left.", count)
        shown = h.span(aria_hidden="true")[badge(seat), chips(count)]
        said = h.span(aria_live="polite")[left.format(name=name, count=count)]
        counters.append(h.div(data_key=f"chips{seat}")[fewer, shown, said, more])
    return h.div(".up-referee-chips", role="group", aria_label=_("Chips"), data_key="chips")[counters]


def _play_form(ui: Controls[PlayOn], case: Case) -> h.Node:
    question = case.with_rival().question
    position, own = question.position, str(case.question.seat or case.question.position.seats_in[0])
    label = _("{name} on {field}")
    players = [
        (str(seat), label.format(name=question.names[seat], field=position.agents[seat]))
        for seat in position.seats_in
    ]
    levels = [(bot, _(words)) for bot, words in bots.LABELS.items()]
    advice = _("The game begins with a new round.")
    if position != case.question.position:
        advice += " " + _("A game needs two agents, so another starts on {field}.").format(
            field=question.figure
        )
    return h.form(".up-form.up-play-on", ui.on_form(PlayOn))[
        h.label(".up-field")[_("You play"), select(players, own, name="human")],
        h.label(".up-field")[_("Computer"), select(levels, "club", name="bot")],
        h.label(".up-field")[_("Start player"), select(players, own, name="start")],
        aside(advice),
        submit(_("Play from here")),
    ]
