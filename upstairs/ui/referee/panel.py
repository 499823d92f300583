"""What stands beside the referee's board."""

import htpy as h

from upstairs.engine.rules import FLAGS, flags_on
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import N_, _
from upstairs.session.commands import Undo
from upstairs.session.referee import session as commands
from upstairs.session.referee.session import RefereeCommand, RefereeSession, RefereeTool
from upstairs.ui.referee.rule_link import rule_link
from upstairs.ui.toolkit.choosing import open_fold, rule_box, tower_list
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import folded, note, row

_TOOLS = {
    RefereeTool.ASK: (N_("Ask"), N_("Pick any field to see the route, or why there is none.")),
    RefereeTool.MOVE: (N_("Move"), N_("Pick a figure, then the field to put it on.")),
    RefereeTool.AGENT: (N_("Add agent"), N_("Pick a free field for another agent.")),
    RefereeTool.GUARD: (N_("Add guard"), N_("Pick a free field for another guard.")),
    RefereeTool.REMOVE: (N_("Remove"), N_("Pick the figure to take off the board.")),
}


def referee_panel(ui: Controls[RefereeCommand], session: RefereeSession, takes_focus: bool) -> h.Node:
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
    behind = question.rules_behind(session.target) if session.target and not session.message else []
    links = [rule_link(name, on_rules_page=True) for name in behind]
    turn = h.section(".up-turn")[
        h.div(".up-referee-tools", role="group", aria_label=_("What picking a field does"))[tools],
        points_row[h.small[_("Points")], points] if asking else None,
        h.p(".up-prompt", aria_live="polite", hidden=asking and message is not None)[prompt],
        note(message, row(links, ask_other) if links or other else None),
        # Taking the focus is what scrolls the page down to the referee.
        h.span(tabindex=-1, autofocus=True) if takes_focus else None,
    ]
    return turn, _case(ui, session)


def _case(ui: Controls[RefereeCommand], session: RefereeSession) -> h.Node:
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
        row(figures),
        tower_list(session.towers, session.tower, ui.on_value(commands.SetTower)),
        h.p(hidden=not chosen)[[h.span(".up-tag")[_(RULE_NAMES[flag])] for flag in chosen]],
        folded(_("Variants and house rules"), h.form(".up-form")[rules], key="rules"),
        open_fold(ui, _("Open a game or tower")),
        row(
            ui.button(_("Undo"), Undo(), disabled=not session.earlier, data_repeat=True),
            ui.button(_("Reset the figures"), commands.ResetFigures()),
            key="undo",
        ),
    ]
