"""What “Copy my cards” shows: the heading, the tools and the steps, and the controls of the photo."""

import htpy as h
from markupsafe import Markup

from upstairs.art import drafting
from upstairs.art.building import card_box
from upstairs.art.pictures import layout_svg
from upstairs.engine.cards import Card
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.problems import Problem, start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _
from upstairs.ui.board.canvas import part
from upstairs.ui.pages.editor import commands, layout_edits, view
from upstairs.ui.pages.editor.boards import worded
from upstairs.ui.pages.editor.commands import DraftCommand, EditorTool
from upstairs.ui.pages.editor.own_cards.session import (
    AcceptCard,
    CardCopy,
    CopyCommand,
    CopyOtherCards,
    FinishCard,
    GoToCard,
    StopCopying,
)
from upstairs.ui.pages.editor.session import PlayTower, problems
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, icon, note, row

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 70
StepCommand = DraftCommand | CopyCommand | PlayTower


def heading(ui: Controls[StepCommand], copy: CardCopy) -> h.Node:
    draft = copy.draft
    if copy.slot:
        title = h.span[_("Card {number} of 9").format(number=SLOTS.index(copy.slot) + 1)]
        about = view.place_name(copy.slot)
        name = view.name_box(ui, draft, commands.RenameCard, draft.name, _("Name of the card"))
    else:
        title, about = h.span[_("Your tower")], _("All nine cards")
        name = view.name_box(ui, draft, commands.RenameTower, draft.layout.name, _("Name of the tower"))
    return h.div(".up-card-name", data_key="heading")[
        h.h2(aria_live="polite", aria_atomic="true")[title, " ", h.span[about]],
        h.label[h.small[_("Name")], name],
        view.undo_buttons(ui, copy.can_undo, copy.can_redo),
    ]


def steps(ui: Controls[StepCommand], copy: CardCopy) -> h.Node:
    cards = [_card(ui, copy, slot) for slot in SLOTS]
    others = None if copy.slot else ui.button(_("Copy other cards"), CopyOtherCards())
    return (
        _tracing(ui, copy, copy.slot) if copy.slot else _end(ui, copy),
        h.div(".up-nine", data_key="nine", role="group", aria_label=_("All nine cards"))[cards],
        h.div(".up-more", data_key="more")[
            (aside(_about_photos()), view.typing(ui, copy.draft)) if copy.slot else None,
            row(ui.button(_("Open in the editor"), StopCopying()), others, key="leave"),
        ],
    )


def _tracing(ui: Controls[StepCommand], copy: CardCopy, slot: Slot) -> h.Node:
    tools = [view.tool_button(ui, copy.draft, tool) for tool in EditorTool if not tool.arranges]
    label = _("Next card") if copy.next_slot else _("Finish")
    anyway = ui.button(_("Go on anyway"), AcceptCard(slot)) if copy.is_doubted else None
    return (
        h.div(".up-tools", data_key="tools", role="group", aria_label=_("Tools"))[tools],
        view.says(copy.draft),
        h.div(".up-onward", data_key="onward")[
            ui.button(label, FinishCard(slot), PRIMARY, aria_keyshortcuts="N"), anyway
        ],
    )


def _end(ui: Controls[StepCommand], copy: CardCopy) -> h.Node:
    """The editor's remedies are not offered, since they would make a card differ from the real one."""
    layout = copy.draft.layout
    found = problems(layout)
    if start_problem(layout.tower, Rules(), max(PLAYER_COUNTS)):
        verdict = _("This tower cannot be played yet. Look for a slip on the card, or try another order.")
        onward = ui.button(_("Shuffle"), commands.Shuffle(), PRIMARY)
    else:
        verdict = _("Your cards are among your drafts, and ready to play.")
        onward = ui.button(_("Play this tower"), PlayTower(), PRIMARY)
    return (
        h.div(".up-copied", data_key="copied", aria_hidden="true")[Markup(layout_svg(layout))],
        h.div(".up-says", data_key="says")[
            note(copy.draft.message),
            h.div(".up-live", aria_live="polite")[h.p[verdict]],
            h.ul(".up-problems")[[h.li[_problem(ui, problem)] for problem in found]] if found else None,
        ],
        h.div(".up-onward", data_key="onward")[onward],
    )


def _problem(ui: Controls[GoToCard], problem: Problem) -> h.Node:
    slot = view.card_at_fault(problem)
    return ui.button(worded(problem), GoToCard(slot), class_=None) if slot else worded(problem)


def _card(ui: Controls[GoToCard], copy: CardCopy, slot: Slot) -> h.Node:
    card, number = copy.card_at(slot), SLOTS.index(slot) + 1
    if card == Card():
        sign, label = "", _("Card {number}, blank")
    elif copy.gaps(slot):
        sign, label = "!", _("Card {number}, incomplete")
    else:
        sign, label = "✓", _("Card {number}, complete")
    picture = view.thumbnail(card, layout_edits.name_at(copy.draft.layout, slot))
    current = slot == copy.slot and "step"
    return ui.button(
        (picture, h.small[number, sign]),
        GoToCard(slot),
        "up-thumb",
        aria_label=label.format(number=number),
        aria_current=current,
    )


def _about_photos() -> str:
    return _(
        "A photo may show one card or all nine, and have up to {megabytes} MB and {megapixels} megapixels. "
        "It stays in this tab of your browser, and is sent nowhere."
    ).format(megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS)


def photo_controls() -> h.Node:
    """These never change. photo.js shows and hides them, and does what they say without telling Python."""
    frame, card = drafting.card_window(SLOTS[0]).frame, card_box(SLOTS[0])
    left, top = part(frame, card.x, card.y)
    width, height = card.width / frame.width, card.height / frame.height
    place = f"left: {left:.3%}; top: {top:.3%}; width: {width:.3%}; height: {height:.3%}"
    corners = [
        h.button(".up-corner", type="button", aria_label=_("Corner {number}").format(number=number))
        for number in range(1, 5)
    ]
    keys = _("Arrow keys move a corner, and Shift makes the steps longer. Enter marks it.")
    return (
        h.div(".up-photo-bar", role="group", aria_label=_("Photo"))[
            _source("camera", _("Take a photo"), capture="environment"),
            _source("picture", _("Choose a photo")),
            _photo_button("corners", icon("clear"), _("Corners")),
            _photo_button("turn", icon("turn"), _("Turn photo")),
            h.label(".up-fade")[h.small[_("Fade the photo")], h.input(type="range", step=5, value=40)],
            h.div(".up-notes", role="alert"),
        ],
        h.div(".up-underlay", style=f"aspect-ratio: {frame.width} / {frame.height}")[h.canvas(style=place)],
        h.div(".up-marking", role="application", aria_label=f"{_('Corners')}. {keys}")[
            h.canvas, corners, h.div(".up-magnifier")[h.canvas]
        ],
        h.div(".up-marking-says")[h.p(role="status"), aside(keys)],
        h.div(".up-marking-buttons")[
            _photo_button("trace", _("Trace"), style=PRIMARY),
            _photo_button("skip", _("Skip")),
            _photo_button("again", _("Mark again")),
            _photo_button("remove", _("Remove photo")),
        ],
    )


def _source(picture: str, label: str, capture: str | None = None) -> h.Node:
    """Some phones offer the camera only to a box with `capture`, and the gallery only to one without."""
    box = h.input(type="file", accept="image/*", capture=capture)
    return h.label(".up-button.up-upload")[icon(picture), label, box]


def _photo_button(does: str, *label: h.Node, style: str = "") -> h.Node:
    return h.button(class_=["up-button", style], type="button", data_does=does)[label]


def photo_texts() -> dict[str, str]:
    """What photo.js says. It fills in the numbers that only it knows."""
    too_large = _("That photo is too large. The limit is {megabytes} MB and {megapixels} megapixels.")
    return {
        "first": _("Mark this card’s four corners, inside its border if it has one. Hold to magnify."),
        "next": _("Mark corner {number} of 4. Hold to magnify."),
        "adjust": _("Move the corners until the grid fits the card’s fields."),
        "noCard": _("These corners do not make a card. Move one, or mark them again."),
        "place": _("{across}% from the left, {down}% from the top."),
        "laid": _("The photo lies under the grid."),
        "unreadable": _("This browser cannot read that file as a photo. Try a JPEG or a PNG."),
        "tooLarge": too_large.format(megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS),
        "notKept": _("The browser has no room to keep the photo, so choose it again after a reload."),
    }
