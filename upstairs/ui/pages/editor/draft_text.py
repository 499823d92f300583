"""The editor's two boards in words, and the scenes that their cursors go by."""

from collections.abc import Collection

from upstairs.art import drafting
from upstairs.art.scene import Figure, Scene
from upstairs.engine import card_edits
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field
from upstairs.engine.files import quoted
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, shown_name
from upstairs.ui.pages.editor import layout_edits, pictures
from upstairs.ui.pages.editor.draft import Draft

_KINDS = {
    "stairs": N_("Stairs: {entries}."),
    "escalators": N_("Escalators: {entries}."),
    "lifts": N_("Lifts: {entries}."),
}


def card_text(draft: Draft) -> str:
    parts = [_(_KINDS[kind]).format(entries=listed(found)) for kind, found in draft.entries().items()]
    return " ".join([_card(draft.name), *(parts or [_("It is blank.")])])


def tower_text(layout: Layout) -> str:
    names = listed(quoted(shown_name(layout_edits.name_at(layout, slot))) for slot in SLOTS)
    text = _("The tower. Its cards, from the top left, are {cards}.").format(cards=names)
    guards = _("Guards stand on: {fields}.").format(fields=listed(layout.guards))
    return f"{text} {guards}" if layout.guards else text


def card_scene(draft: Draft) -> Scene:
    """The cursor jumps to the ends of the card's features."""
    slot = draft.drawn_at
    ends = (end for piece in card_edits.pieces(draft.card) for end in (piece.feature[0], piece.feature[-1]))
    guards = tuple(Figure(guard, None) for guard in draft.layout.guards if guard.slot == draft.place)
    tower, window = pictures.alone(draft.card, slot), drafting.card_window(slot)
    return Scene(tower, window, guards, active=card_edits.fields_of(ends, slot))


def tower_scene(layout: Layout) -> Scene:
    """The cursor jumps from card to card."""
    guards = tuple(Figure(guard, None) for guard in layout.guards)
    return Scene(layout.tower, figures=guards, active=tuple(CARD_FIELDS[slot][0] for slot in SLOTS))


def worded(problem: Problem) -> str:
    """A cause says all that its problem does, and where to look."""
    return str(problem.cause or problem)


def about(field: Field, layout: Layout, overlays: Collection[str]) -> str:
    """What the tower shows of a field apart from its features: its card, its problems and its overlays."""
    sentences = [_card(layout_edits.name_at(layout, field.slot))] if field.slot else []
    sentences += (worded(one) for one in pictures.problems(layout) if field in pictures.blamed(one))
    if "heat" in overlays and (steps := layout.tower.distances(Rules()).get(field)) is not None:
        sentences.append(_("Steps to the roof: {steps}.").format(steps=steps))
    if "chokes" in overlays and field in pictures.choke_points(layout.tower):
        sentences.append(_("A choke point."))
    return " ".join(sentences)


def _card(name: str) -> str:
    return _("The card {card}.").format(card=quoted(shown_name(name)))
