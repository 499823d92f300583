"""The controls that are folded away: other towers, the tray, typing, files and printing."""

from functools import lru_cache, partial
from typing import Literal

import htpy as h
from markupsafe import Markup

from upstairs.art import drafting
from upstairs.engine import links
from upstairs.engine.cards import Card
from upstairs.engine.files import quoted
from upstairs.engine.layout import MAX_CARDS, Layout
from upstairs.i18n import N_, _, shown_name
from upstairs.session.commands import Command
from upstairs.session.editor import commands, layout_edits
from upstairs.session.editor.commands import DraftCommand
from upstairs.session.editor.draft import Draft
from upstairs.session.editor.files import (
    DraftFiles,
    FileCommand,
    OpenBlank,
    OpenBundled,
    OpenSurprise,
    ReplaceFile,
    SaveAs,
    ShowCardsOf,
    StartOver,
)
from upstairs.session.opening import bundled
from upstairs.session.server import under_voila
from upstairs.ui.board import scene_text
from upstairs.ui.board.text_view import CURSOR_KEYS
from upstairs.ui.editor import draft_text, pictures
from upstairs.ui.toolkit.choosing import open_fold, saved_fold, share_box
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, folded, note, row, select, submit, terms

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


class DownloadTower(Command):
    kind: Literal["toml", "svg", "png", "a4", "letter"]


FoldCommand = DraftCommand | FileCommand | DownloadTower


def folds(ui: Controls[FoldCommand], draft: Draft, files: DraftFiles, answering: bool) -> h.Node:
    """With `answering`, the message is about one of these, and a narrow screen repeats it here."""
    about = _("The same number always gives the same surprise.")
    seed = h.input(name="seed", placeholder=_("Seed"), aria_label=_("Seed"), title=about, inputmode="numeric")
    towers = [ui.button(shown_name(layout.name), OpenBundled(name)) for name, layout in bundled().items()]
    return (
        h.div(".up-begin", data_key="begin")[
            ui.button(_("Start over"), StartOver()) if files.drafts.given else None,
            ui.button(_("Blank cards"), OpenBlank()),
            h.form(".up-open", ui.on_value(OpenSurprise))[submit(_("Surprise me")), seed],
        ],
        note(draft.message if answering else None),
        open_fold(ui, _("Open a tower"), row(towers)),
        _tray(ui, draft, files.cards_of),
        _typing(ui, draft),
        _taking_away(ui, draft.layout, files.taken_path),
        saved_fold(ui, _("Earlier drafts"), files.drafts.saved),
        _keys(draft),
    )


@lru_cache(maxsize=2 * MAX_CARDS)
def _thumbnail(card: Card, name: str) -> Markup:
    return Markup(drafting.thumbnail(pictures.alone(card), name))


def _card_button(
    ui: Controls[FoldCommand], name: str, card: Card, command: FoldCommand, pressed: bool | None = None
) -> h.Node:
    label = _thumbnail(card, name), h.small[shown_name(name)]
    return ui.button(label, command, "up-thumb", aria_label=shown_name(name), pressed=pressed)


def _tray(ui: Controls[FoldCommand], draft: Draft, cards_of: str) -> h.Node:
    layout, now = draft.layout, draft.history.now
    spares, framed = layout_edits.spares(layout), quoted(shown_name(layout_edits.name_at(layout, now.slot)))
    waiting = [
        h.li[
            _card_button(ui, name, layout.cards[name], commands.Enlarge(name), name == now.spare),
            ui.button(
                _("Put in"),
                commands.PutIn(name),
                aria_label=_("Put in {card}").format(card=quoted(shown_name(name))),
            ),
        ]
        for name in spares
    ]
    hint = _("Pick a card to draw on it, or put it in for {card}, which is framed in the tower.")
    towers = [
        ("", _("Take a card from…")),
        *((name, shown_name(one.name)) for name, one in bundled().items()),
    ]
    cards = bundled()[cards_of].cards if cards_of else {}
    on_offer = [
        h.li[_card_button(ui, name, card, commands.TakeCard(cards_of, name))] for name, card in cards.items()
    ]
    return folded(
        _("Tray of spare cards ({count})").format(count=len(spares)),
        aside(hint.format(card=framed)) if spares else None,
        h.ul(".up-tray", data_key="spares")[waiting],
        row(
            ui.button(_("New card"), commands.NewCard()),
            select(towers, cards_of, ui.on_value(ShowCardsOf), aria_label=towers[0][1]),
            key="more",
        ),
        h.ul(".up-tray", data_key="on-offer")[on_offer],
        key="tray",
    )


def _typing(ui: Controls[FoldCommand], draft: Draft) -> h.Node:
    entries, boxes = draft.card.entries(), []
    for kind, (label, example) in _TYPED.items():
        text, action = ", ".join(entries.get(kind, ())), ui.on_value(partial(commands.TypeFeatures, kind))
        if isinstance(refused := draft.refused_command, commands.TypeFeatures) and refused.kind == kind:
            text = refused.text
        placeholder = _("such as {example}").format(example=example)
        box = h.input(action, value=text, placeholder=placeholder, data_key=draft.name + text)
        boxes.append(h.label(".up-field")[_(label), box])
    return folded(_("Type this card"), h.div(".up-form")[boxes], key="typing")


def _keys(draft: Draft) -> h.Node:
    building = scene_text.building(draft_text.tower_scene(draft.layout))[1:]
    lines = [draft_text.card_text(draft), draft_text.tower_text(draft.layout), *building]
    contents = terms((_(keys), _(use)) for keys, use in _KEYS), [h.p[line] for line in lines]
    return folded(_("Keys and text view"), h.div(".up-text-view")[contents], key="keys")


def _taking_away(ui: Controls[FoldCommand], layout: Layout, taken_path: str) -> h.Node:
    path = h.input(name="path", placeholder=_("my-tower.toml"), aria_label=_("Path"), autocomplete="off")
    replacing = taken_path and ui.button(_("Replace that file"), ReplaceFile(taken_path), "up-danger")
    return folded(
        _("Download, share and print"),
        row(
            ui.button(_("Download the layout"), DownloadTower("toml")),
            ui.button("SVG", DownloadTower("svg")),
            ui.button("PNG", DownloadTower("png")),
        ),
        row(
            ui.button(_("Cards as PDF, A4"), DownloadTower("a4")),
            ui.button(_("PDF, Letter"), DownloadTower("letter")),
        ),
        aside(_("Print at actual size. This link holds the whole layout:")),
        share_box("build", links.fragment(layout)),
        None
        if under_voila()
        else [h.form(".up-open", ui.on_value(SaveAs))[path, submit(_("Save"))], replacing],
        key="away",
    )
