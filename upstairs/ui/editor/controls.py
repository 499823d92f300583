"""The controls that are always in view: the tools, the enlarged card's buttons and the problems."""

from collections.abc import Collection
from functools import partial
from typing import Any

import htpy as h

from upstairs.engine.cards import FEATURES
from upstairs.engine.fields import SLOTS
from upstairs.engine.files import MAX_NAME
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, shown_name
from upstairs.session.commands import Command, Redo, Undo
from upstairs.session.editor import commands
from upstairs.session.editor.commands import DraftCommand, EditorTool
from upstairs.session.editor.draft import Draft
from upstairs.ui.editor import pictures
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, note, row

_Rename = commands.RenameTower | commands.RenameCard
OVERLAYS = {"heat": N_("Steps to the roof"), "routes": N_("Shortest routes"), "chokes": N_("Choke points")}
_TOOLS = {
    EditorTool.STAIRS: (
        N_("Stairs"),
        "S",
        N_("Drag along a staircase on the big card, or pick its two ends."),
    ),
    EditorTool.ESCALATOR: (
        N_("Escalator"),
        "E",
        N_("Drag from the entry to the exit, or pick the two in that order."),
    ),
    EditorTool.LIFT: (N_("Lift"), "L", N_("Drag along a lift on the big card, or pick its two ends.")),
    EditorTool.ERASE: (N_("Erase"), "X", N_("Pick a staircase, an escalator or a lift on the big card.")),
    EditorTool.REVERSE: (
        N_("Reverse"),
        "R",
        N_("Pick an escalator on the big card to make it run the other way."),
    ),
    EditorTool.SWAP: (N_("Swap cards"), "W", N_("Drag one card of the tower onto another, or pick the two.")),
    EditorTool.GUARDS: (
        N_("Guards"),
        "G",
        N_("Pick a field to add a guard, or a guard to move or remove it."),
    ),
}
_PLACES = (
    *(N_("Top left"), N_("Top middle"), N_("Top right")),
    *(N_("Middle left"), N_("Centre"), N_("Middle right")),
    *(N_("Bottom left"), N_("Bottom middle"), N_("Bottom right")),
)


class ShowOverlay(Command):
    overlay: str
    on: bool


class PlayTower(Command): ...


def controls(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    return (
        _title(ui, draft),
        _card_name(ui, draft),
        h.div(".up-tools", data_key="tools")[
            [_tool(ui, draft, tool) for tool in EditorTool if not tool.arranges]
        ],
        h.div(".up-says", data_key="says", data_arranging=draft.tool.arranges)[_says(draft)],
        _card_buttons(ui, draft),
        _arranging(ui, draft),
    )


def _keyed(ui: Controls[DraftCommand], label: h.Node, command: DraftCommand, key: str, **more: Any) -> h.Node:
    """A button that a key presses too. It may be pressed twice in a row."""
    title = _("Key: {key}").format(key=key.split()[0])
    return ui.button(label, command, aria_keyshortcuts=key, data_repeat=True, title=title, **more)


def _name_box(ui: Controls[DraftCommand], draft: Draft, kind: type[_Rename], text: str, label: str) -> h.Node:
    """The key changes with the text, so a box that was typed in is replaced after an undo or a refusal."""
    text = draft.refused_command.name if isinstance(draft.refused_command, kind) else text
    return h.input(
        ui.on_value(kind), value=shown_name(text), data_key=text, aria_label=label, maxlength=MAX_NAME
    )


def _title(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    history = draft.history
    return h.div(".up-title", data_key="title")[
        _name_box(ui, draft, commands.RenameTower, draft.layout.name, _("Name of the tower")),
        _keyed(ui, _("Undo"), Undo(), "Control+Z Meta+Z", disabled=not history.can_undo),
        _keyed(
            ui,
            _("Redo"),
            Redo(),
            "Control+Y Control+Shift+Z Meta+Shift+Z",
            disabled=not history.can_redo,
        ),
    ]


def _card_name(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    now = draft.history.now
    where = _("In the tray") if now.spare else _(_PLACES[SLOTS.index(now.slot)])
    if (uses := sum(row.count(draft.name) for row in draft.layout.grid)) > 1:
        where = _("{place}, and {count} times in the tower").format(place=where, count=uses)
    return h.div(".up-card-name", data_key="card-name")[
        _keyed(ui, "‹", commands.StepCard(-1), "P", aria_label=_("Previous card")),
        h.label[h.small[where], _name_box(ui, draft, commands.RenameCard, draft.name, _("Name of the card"))],
        _keyed(ui, "›", commands.StepCard(1), "N", aria_label=_("Next card")),
    ]


def _tool(ui: Controls[DraftCommand], draft: Draft, tool: EditorTool) -> h.Node:
    label, key, _prompt = _TOOLS[tool]
    face = _(label), h.kbd(aria_hidden="true")[key]
    return _keyed(ui, face, commands.ChooseTool(tool), key, pressed=tool is draft.tool)


def _says(draft: Draft) -> h.Node:
    prompt = _(_TOOLS[draft.tool][2])
    if draft.anchor and draft.tool is EditorTool.LIFT:
        prompt = _("Pick the other end, or {field} again for a lift of one field.")
    elif draft.anchor and draft.tool in FEATURES:
        prompt = _("Pick the other end, or {field} again to let go.")
    elif draft.anchor and draft.tool is EditorTool.SWAP:
        prompt = _("Pick the card to swap it with.")
    elif draft.anchor:
        prompt = _("Pick the guard’s new field, or {field} again to remove the guard.")
    shown = None if draft.message else h.p(".up-prompt")[prompt.format(field=draft.anchor)]
    return note(draft.message), h.div(".up-live", aria_live="polite")[shown]


def _card_buttons(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    spare, blank = draft.history.now.spare, not draft.card.entries()
    return h.div(".up-card-buttons", data_key="card-buttons")[
        _keyed(ui, _("Turn"), commands.TurnCard(), "T", disabled=blank),
        _keyed(ui, _("Mirror"), commands.MirrorCard(), "M", disabled=blank),
        ui.button(_("Duplicate"), commands.DuplicateCard()),
        ui.button(_("Clear"), commands.ClearCard(), disabled=blank),
        spare and ui.button(_("Put in"), commands.PutIn(spare), "up-answer"),
        spare and ui.button(_("Delete"), commands.DeleteSpare(spare)),
    ]


def _arranging(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    last = ui.button(_("Shuffle"), commands.Shuffle(), data_repeat=True)
    if draft.tool is EditorTool.GUARDS:
        title = _("Take the guards off, and let each game place them")
        last = ui.button(
            _("Leave to chance"), commands.RemoveGuards(), disabled=not draft.layout.guards, title=title
        )
    return h.div(".up-arrange", data_key="arrange")[
        [_tool(ui, draft, tool) for tool in EditorTool if tool.arranges], last
    ]


def checks(
    ui: Controls[DraftCommand | ShowOverlay | PlayTower], draft: Draft, overlays: Collection[str]
) -> h.Node:
    """The problems, the overlays' switches, and the way to a game."""
    found, tower = pictures.problems(draft.layout), draft.layout.tower
    steps = sorted(tower.distances(Rules())[start] for start in tower.good_starts(Rules()))
    heading = _("Problems: {count}").format(count=len(found)) if found else _("✓ No problems")
    facts = []
    if steps:
        span = "–".join(map(str, dict.fromkeys((steps[0], steps[-1]))))
        facts.append(_("Steps from the starts to the roof: {span}.").format(span=span))
    if steps and "chokes" in overlays:
        chokes = listed(pictures.choke_points(tower))
        cut = _("One guard cuts every route on {fields}.").format(fields=chokes)
        facts.append(cut if chokes else _("There is no choke point."))
    switches = [
        checkbox(_(text), key in overlays, ui.on_tick(partial(ShowOverlay, key)))
        for key, text in OVERLAYS.items()
    ]
    return h.section(".up-checks", data_key="checks", data_sound=not found)[
        row(h.h3(aria_live="polite")[heading], ui.button(_("Play this tower"), PlayTower(), PRIMARY)),
        h.ul(".up-problems")[[_problem(ui, problem) for problem in found]] if found else None,
        aside(" ".join(facts)) if facts else None,
        row(switches, key="overlays"),
    ]


def _problem(ui: Controls[DraftCommand], problem: Problem) -> h.Node:
    """Picking it enlarges the first card that it is about."""
    slots = [field.slot for field in problem.fields if field.slot]
    return h.li[ui.button(str(problem), commands.Enlarge(min(slots)), class_=None) if slots else str(problem)]
