"""The editor's two folds: typing a card, and the keys with the text view."""

from functools import partial

import htpy as h

from upstairs.engine.card_edits import OWN_NAMES, rename_fields
from upstairs.i18n import N_, _
from upstairs.ui.board import scene_text
from upstairs.ui.board.text_view import CURSOR_KEYS
from upstairs.ui.pages.editor import commands, draft_text
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import folded, note, terms

_TYPED = {
    "stairs": (N_("Stairs"), "b1-c2-d3, a5-b6"),
    "escalators": (N_("Escalator"), "d4-b6"),
    "lifts": (N_("Lift"), "a3-a6"),
}
_KEYS = (
    (N_("Tab, Shift+Tab"), N_("Go to the big card, to the tower and to the buttons.")),
    *CURSOR_KEYS,
    (N_("Space, Shift+Space"), N_("Jump from card to card, or on the big card from feature to feature.")),
    (N_("Enter key"), N_("Pick the field. Two picks draw, swap, or move a guard.")),
    (N_("Escape"), N_("Let go of a first pick.")),
    ("S, E, L", N_("Draw stairs, an escalator or a lift.")),
    ("X, R", N_("Erase, or reverse an escalator.")),
    ("W, G", N_("Swap cards, or place guards.")),
    ("P, N", N_("Go to the previous or the next card.")),
    ("T, M", N_("Turn or mirror the card.")),
    (N_("Ctrl+Z, Ctrl+Y"), N_("Undo or redo.")),
)


def folds(ui: Controls[commands.TypeFeatures], draft: Draft) -> h.Node:
    return _typing(ui, draft), _keys(draft)


def _typing(ui: Controls[commands.TypeFeatures], draft: Draft) -> h.Node:
    entries, boxes = draft.entries(), []
    for kind, (label, example) in _TYPED.items():
        text, action = ", ".join(entries.get(kind, ())), ui.on_value(partial(commands.TypeFeatures, kind))
        if isinstance(refused := draft.refused_command, commands.TypeFeatures) and refused.kind == kind:
            text = refused.text
        placeholder = _("such as {example}").format(example=rename_fields(example, OWN_NAMES, draft.drawn_at))
        box = h.input(action, value=text, placeholder=placeholder, data_key=draft.name + text)
        boxes.append(h.label(".up-field")[_(label), box])
    answer = draft.message if isinstance(draft.refused_command, commands.TypeFeatures) else None
    return folded(_("Type this card"), h.div(".up-form")[boxes, note(answer)], key="typing")


def _keys(draft: Draft) -> h.Node:
    building = scene_text.building(draft_text.tower_scene(draft.layout))[1:]
    lines = [draft_text.card_text(draft), draft_text.tower_text(draft.layout), *building]
    contents = terms((_(keys), _(use)) for keys, use in _KEYS), [h.p[line] for line in lines]
    return folded(_("Keys and text view"), h.div(".up-text-view")[contents], key="keys")
