"""The editor's panels: the controls round the boards, the problems, the tray, and the folded sections."""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import Any, TypeVar

import htpy as h
from markupsafe import Markup

from upstairs.art import drafting
from upstairs.engine.card_edits import OWN_NAMES, rename_fields
from upstairs.engine.cards import FEATURES, Card
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.files import MAX_NAME, quoted
from upstairs.engine.layout import MAX_CARDS, Layout
from upstairs.engine.problems import Cause, Problem
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, shown_name
from upstairs.ui.board import scene_text
from upstairs.ui.board.text_view import CURSOR_KEYS
from upstairs.ui.pages.editor import commands, layout_edits
from upstairs.ui.pages.editor.boards import alone, card_text, choke_points, tower_scene, tower_text, worded
from upstairs.ui.pages.editor.commands import DraftCommand, EditorTool, Enlarge, Mend
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.file_menu.session import ReplaceFile
from upstairs.ui.pages.editor.history import Snapshot
from upstairs.ui.pages.editor.session import (
    CardSources,
    EditorSession,
    EnlargeTower,
    PlayTower,
    ShowCardsOf,
    ShowCardsOfFile,
    ShowOverlay,
    SourceCommand,
    TakeCard,
    problems,
)
from upstairs.ui.toolkit.choosing import upload
from upstairs.ui.toolkit.commands import Command, Redo, Undo
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, icon, note, row, select, terms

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
_OVERLAYS = {"heat": N_("Steps to the roof"), "routes": N_("Shortest routes"), "chokes": N_("Choke points")}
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
ControlCommand = DraftCommand | ReplaceFile | PlayTower | EnlargeTower


def controls(ui: Controls[ControlCommand], session: EditorSession) -> h.Node:
    draft, taken_path = session.draft, session.files.taken_path
    replacing = taken_path and ui.button(_("Replace that file"), ReplaceFile(taken_path), "up-danger")
    tools = [tool_button(ui, draft, tool) for tool in EditorTool]
    return (
        _title(ui, draft),
        h.div(".up-play-tower")[_button(ui, "play", _("Play this tower"), PlayTower(), style=PRIMARY)],
        h.div(".up-tools", data_key="tools", role="group", aria_label=_("Tools"))[tools],
        says(draft, replacing),
        _card_name(ui, draft),
        _card_buttons(ui, draft),
        _tower_buttons(ui, draft, session.large_tower),
    )


def _button(ui: Controls[_C], picture: str, label: str, command: _C, key: str = "", **more: Any) -> h.Node:
    """A button that shows only its icon where room is short. If it has a key, quick repeats all count."""
    title = _("{action} (key: {key})").format(action=label, key=key.split()[0]) if key else label
    more.setdefault("title", title)
    more |= {"aria_keyshortcuts": key, "data_repeat": True} if key else {}
    return ui.button((icon(picture), h.span[label]), command, aria_label=label, **more)


def name_box(ui: Controls[DraftCommand], draft: Draft, kind: type[_Rename], text: str, label: str) -> h.Node:
    """`data_key` changes with the text, so that the browser replaces the box after an undo or a refusal."""
    text = draft.refused_command.name if isinstance(draft.refused_command, kind) else text
    return h.input(
        ui.on_value(kind), value=shown_name(text), data_key=text, aria_label=label, maxlength=MAX_NAME
    )


def _title(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    history = draft.history
    return h.div(".up-title", data_key="title")[
        name_box(ui, draft, commands.RenameTower, draft.layout.name, _("Name of the tower")),
        undo_buttons(ui, history.can_undo, history.can_redo),
    ]


def undo_buttons(ui: Controls[DraftCommand], can_undo: bool, can_redo: bool) -> h.Node:
    return (
        _button(ui, "undo", _("Undo"), Undo(), "Control+Z Meta+Z", disabled=not can_undo),
        _button(ui, "redo", _("Redo"), Redo(), _REDO_KEYS, disabled=not can_redo),
    )


def place_name(slot: Slot) -> str:
    return _(_PLACES[SLOTS.index(slot)])


def _card_name(ui: Controls[DraftCommand], draft: Draft) -> h.Node:
    now = draft.history.now
    where = _("In the tray") if now.spare else place_name(now.slot)
    if (uses := sum(row.count(draft.name) for row in draft.layout.grid)) > 1:
        where = _("{place}, and {count} times in the tower").format(place=where, count=uses)
    return h.div(".up-card-name", data_key="card-name")[
        _button(ui, "previous", _("Previous card"), commands.StepCard(-1), "P"),
        h.label[h.small[where], name_box(ui, draft, commands.RenameCard, draft.name, _("Name of the card"))],
        _button(ui, "next", _("Next card"), commands.StepCard(1), "N"),
    ]


def tool_button(ui: Controls[DraftCommand], draft: Draft, tool: EditorTool) -> h.Node:
    label, key, _prompt = _TOOLS[tool]
    return _button(ui, tool, _(label), commands.ChooseTool(tool), key, pressed=tool is draft.tool)


def says(draft: Draft, answer: h.Node = None) -> h.Node:
    """The tool's prompt, or the latest message. A message about a typed card appears beside its boxes."""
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
    return h.div(".up-says", data_key="says")[
        note(message, answer), h.div(".up-live", aria_live="polite")[shown]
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


def checks(ui: Controls[Enlarge | Mend | ShowOverlay], layout: Layout, overlays: Collection[str]) -> h.Node:
    """The tower's problems, and the switches of its overlays."""
    found, tower = problems(layout), layout.tower
    steps = sorted(tower.distances(Rules())[start] for start in tower.good_starts(Rules()))
    heading = _("Problems: {count}").format(count=len(found)) if found else _("✓ No problems")
    facts = []
    if steps:
        span = "–".join(map(str, dict.fromkeys((steps[0], steps[-1]))))
        facts.append(_("Steps from the starts to the roof: {span}.").format(span=span))
    if steps and "chokes" in overlays:
        chokes = listed(choke_points(tower))
        cut = _("One guard cuts every route on {fields}.").format(fields=chokes)
        facts.append(cut if chokes else _("There is no choke point."))
    switches = [
        checkbox(_(text), key in overlays, ui.on_tick(partial(ShowOverlay, key)))
        for key, text in _OVERLAYS.items()
    ]
    return h.section(".up-checks", data_key="checks", data_sound=not found)[
        h.h3(aria_live="polite")[heading],
        h.ul(".up-problems")[[_problem(ui, problem) for problem in found]] if found else None,
        row(switches, key="overlays"),
        aside(" ".join(facts)) if facts else None,
    ]


def _problem(ui: Controls[Enlarge | Mend], problem: Problem) -> h.Node:
    text, slot = worded(problem), card_at_fault(problem)
    said = ui.button(text, Enlarge(slot), class_=None) if slot else text
    return h.li[said, _remedy(ui, problem.cause)]


def card_at_fault(problem: Problem) -> Slot | None:
    """The first card that a problem is about."""
    slots = [problem.cause.slot] if problem.cause else [field.slot for field in problem.fields if field.slot]
    return min(slots, default=None)


def _remedy(ui: Controls[Mend], cause: Cause | None) -> h.Node:
    if not (cause and cause.stroke):
        return None
    promise = _("This mends it:") if cause.is_last else _("A first step:")
    button = ui.button(str(cause.stroke), Mend(cause.stroke), "up-answer")
    return h.p(".up-remedy")[promise, " ", button]


def tray(ui: Controls[DraftCommand | SourceCommand], now: Snapshot, sources: CardSources) -> h.Node:
    """The layout's spare cards, and the cards of another tower to take from."""
    layout = now.layout
    spares = [
        h.li(data_key=name)[_tray_card(ui, name, layout.cards[name], Enlarge(name), name == now.spare)]
        for name in reversed(layout_edits.spares(layout))
    ]
    new = ui.button(
        (icon("new"), h.small[_("New card")]), commands.NewCard(), "up-thumb", words=_("New card")
    )
    words = _("Shuffle with the spares")
    shuffle = ui.button(
        (icon("shuffle"), h.small[words]),
        commands.ShuffleWithSpares(),
        "up-thumb",
        words=words,
        data_repeat=True,
    )
    chosen, source = sources.on_offer()
    towers = select(sources.titles().items(), chosen, ui.on_value(ShowCardsOf))
    on_offer = [
        h.li[_tray_card(ui, name, card, TakeCard(chosen, name))] for name, card in source.cards.items()
    ]
    from_a_file = upload((icon("upload"), h.small[_("From a file")]), ui.on_file(ShowCardsOfFile))
    return h.section(".up-tray")[
        h.h3[_("Tray of spare cards ({count})").format(count=len(spares))],
        h.ul(data_key="spares")[h.li[new], spares, h.li[shuffle] if spares else None],
        h.label(data_key="from")[_("Take a card from"), towers],
        h.ul(data_key="on-offer")[on_offer, h.li[from_a_file]],
    ]


@lru_cache(maxsize=2 * MAX_CARDS)
def thumbnail(card: Card, name: str) -> Markup:
    return Markup(drafting.thumbnail(alone(card, OWN_NAMES), name, OWN_NAMES))


def _tray_card(
    ui: Controls[DraftCommand | TakeCard],
    name: str,
    card: Card,
    command: DraftCommand | TakeCard,
    pressed: bool | None = None,
) -> h.Node:
    label = thumbnail(card, name), h.small[shown_name(name)]
    return ui.button(label, command, "up-thumb", aria_label=shown_name(name), pressed=pressed)


def folds(ui: Controls[commands.TypeFeatures], draft: Draft) -> h.Node:
    """The two folded sections: one for typing a card, and one with the keys and the text view."""
    return typing(ui, draft), _keys(draft)


def typing(ui: Controls[commands.TypeFeatures], draft: Draft) -> h.Node:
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
    building = scene_text.building(tower_scene(draft.layout))[1:]
    lines = [card_text(draft), tower_text(draft.layout), *building]
    contents = terms((_(keys), _(use)) for keys, use in _KEYS), [h.p[line] for line in lines]
    return folded(_("Keys and text view"), h.div(".up-text-view")[contents], key="keys")
