"""The controls round the two boards: the title, the tools, the prompt, and the buttons for card and tower."""

from typing import Any, TypeVar

import htpy as h

from upstairs.engine.cards import FEATURES
from upstairs.engine.fields import SLOTS
from upstairs.engine.files import MAX_NAME, quoted
from upstairs.i18n import N_, _, shown_name
from upstairs.ui.pages.editor import commands, layout_edits
from upstairs.ui.pages.editor.commands import DraftCommand, EditorTool
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.draft_files import ReplaceFile
from upstairs.ui.toolkit.commands import Command, Redo, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import icon, note

_C = TypeVar("_C", bound=Command)
_Rename = commands.RenameTower | commands.RenameCard
_REDO_KEYS = "Control+Y Control+Shift+Z Meta+Shift+Z"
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


class PlayTower(Command): ...


class EnlargeTower(Command):
    """A phone has room for only one of the two boards to be large."""

    on: bool


ControlCommand = DraftCommand | ReplaceFile | PlayTower | EnlargeTower


def controls(ui: Controls[ControlCommand], draft: Draft, taken_path: str, large_tower: bool) -> h.Node:
    tools = [_tool(ui, draft, tool) for tool in EditorTool]
    return (
        _title(ui, draft),
        h.div(".up-play-tower")[_button(ui, "play", _("Play this tower"), PlayTower(), style=PRIMARY)],
        h.div(".up-tools", data_key="tools", role="group", aria_label=_("Tools"))[tools],
        _says(ui, draft, taken_path),
        _card_name(ui, draft),
        _card_buttons(ui, draft),
        _tower_buttons(ui, draft, large_tower),
    )


def _button(ui: Controls[_C], picture: str, label: str, command: _C, key: str = "", **more: Any) -> h.Node:
    """Where room is short, only its icon shows. One that has a key may be pressed twice in a row."""
    title = _("{action} (key: {key})").format(action=label, key=key.split()[0]) if key else label
    more.setdefault("title", title)
    more |= {"aria_keyshortcuts": key, "data_repeat": True} if key else {}
    return ui.button((icon(picture), h.span[label]), command, aria_label=label, **more)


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
        _button(ui, "undo", _("Undo"), Undo(), "Control+Z Meta+Z", disabled=not history.can_undo),
        _button(ui, "redo", _("Redo"), Redo(), _REDO_KEYS, disabled=not history.can_redo),
    ]


def _card_name(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    now = draft.history.now
    where = _("In the tray") if now.spare else _(_PLACES[SLOTS.index(now.slot)])
    if (uses := sum(row.count(draft.name) for row in draft.layout.grid)) > 1:
        where = _("{place}, and {count} times in the tower").format(place=where, count=uses)
    return h.div(".up-card-name", data_key="card-name")[
        _button(ui, "previous", _("Previous card"), commands.StepCard(-1), "P"),
        h.label[h.small[where], _name_box(ui, draft, commands.RenameCard, draft.name, _("Name of the card"))],
        _button(ui, "next", _("Next card"), commands.StepCard(1), "N"),
    ]


def _tool(ui: Controls[DraftCommand], draft: Draft, tool: EditorTool) -> h.Node:
    label, key, _prompt = _TOOLS[tool]
    return _button(ui, tool, _(label), commands.ChooseTool(tool), key, pressed=tool is draft.tool)


def _says(ui: Controls[ReplaceFile], draft: Draft, taken_path: str) -> h.Node:
    """The one place for prompts and answers. Only a typed card is answered beside its boxes."""
    prompt = _(_TOOLS[draft.tool][2])
    if draft.anchor and draft.tool is EditorTool.LIFT:
        prompt = _("Pick the other end, or {field} again for a lift of one field.")
    elif draft.anchor and draft.tool in FEATURES:
        prompt = _("Pick the other end, or {field} again to let go.")
    elif draft.anchor and draft.tool is EditorTool.SWAP:
        prompt = _("Pick the card to swap it with.")
    elif draft.anchor:
        prompt = _("Pick the guard’s new field, or {field} again to remove the guard.")
    message = None if isinstance(draft.refused_command, commands.TypeFeatures) else draft.message
    tool = h.strong[_("{tool}:").format(tool=_(_TOOLS[draft.tool][0]))]
    shown = None if message else h.p(".up-prompt")[tool, " ", prompt.format(field=draft.anchor)]
    replacing = taken_path and ui.button(_("Replace that file"), ReplaceFile(taken_path), "up-danger")
    return h.div(".up-says", data_key="says")[
        note(message, replacing), h.div(".up-live", aria_live="polite")[shown]
    ]


def _card_buttons(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    blank = not draft.card.entries()
    return h.div(".up-card-buttons", data_key="card-buttons")[
        _button(ui, "turn", _("Turn"), commands.TurnCard(), "T", disabled=blank),
        _button(ui, "mirror", _("Mirror"), commands.MirrorCard(), "M", disabled=blank),
        _button(ui, "duplicate", _("Duplicate"), commands.DuplicateCard()),
        _button(ui, "clear", _("Clear"), commands.ClearCard(), disabled=blank),
    ]


def _tower_buttons(ui: Controls[DraftCommand | EnlargeTower], draft: Draft, large_tower: bool) -> h.Node:
    """A spare card that is enlarged can go into the tower, in place of the framed one."""
    layout, now = draft.layout, draft.history.now
    if now.spare:
        framed = quoted(shown_name(layout_edits.name_at(layout, now.slot)))
        about = _("Put it in for {card}, which is framed in the tower").format(card=framed)
        buttons = [
            _button(ui, "put-in", _("Put in"), commands.PutIn(now.spare), style="up-answer", title=about),
            _button(ui, "delete", _("Delete"), commands.DeleteSpare(now.spare)),
        ]
    elif draft.tool is EditorTool.GUARDS:
        about, label = _("Take the guards off, and let each game place them"), _("Leave to chance")
        buttons = [
            _button(ui, "die", label, commands.RemoveGuards(), disabled=not layout.guards, title=about)
        ]
    else:
        buttons = [_button(ui, "shuffle", _("Shuffle"), commands.Shuffle(), data_repeat=True)]
    zoom = EnlargeTower(not large_tower)
    return h.div(".up-tower-buttons", data_key="tower-buttons", data_large_tower=large_tower)[
        buttons, _button(ui, "zoom", _("Big tower"), zoom, style="up-zoom", pressed=large_tower)
    ]
