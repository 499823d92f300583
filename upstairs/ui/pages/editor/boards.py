"""What the editor's two boards show, as pictures and in words.

An edit repaints their overlays, and leaves their backdrops alone.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from upstairs.analysis import survey
from upstairs.art import charts, drafting, stairs_and_lifts
from upstairs.art.building import card_box, card_names
from upstairs.art.decor import sign
from upstairs.art.figures import figure
from upstairs.art.geometry import Window, centre
from upstairs.art.scene import Figure, Scene
from upstairs.art.shapes import Shape, Text
from upstairs.engine import card_edits
from upstairs.engine.cards import FEATURES, Card, LayoutError
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field, Slot
from upstairs.engine.files import quoted
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower, build
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, shown_name
from upstairs.ui.board.view import BoardView
from upstairs.ui.pages.editor import layout_edits
from upstairs.ui.pages.editor.commands import EditorTool
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.session import first_cause, problems

_KINDS = {
    "stairs": N_("Stairs: {entries}."),
    "escalators": N_("Escalators: {entries}."),
    "lifts": N_("Lifts: {entries}."),
}
choke_points = lru_cache(maxsize=4)(survey.choke_points)


def card_view(draft: Draft) -> BoardView:
    return BoardView(
        _card_backdrop(draft.drawn_at),
        confirms_taps=draft.tool is EditorTool.GUARDS,
        drags="any",
        overlay=card_shapes(draft),
        described=_card_scene(draft),
        label=card_text(draft),
    )


def tower_view(draft: Draft, overlays: Collection[str], traffic: Sequence[Shape], before: Tower) -> BoardView:
    """`before` is the tower that the board's backdrop has shown until now."""
    layout, slot = draft.layout, draft.history.now.slot
    # Under a heat map the cards are drawn plain.
    shown = build(layout.tower.cards) if traffic or "heat" in overlays else layout.tower
    # If only the enlarged card differs, paint it over the old backdrop. That is much quicker than a new one.
    backdrop = before if _differ_only_in(slot, shown, before) else shown
    edited = () if shown == backdrop else drafting.repainted(shown, slot)
    marks = _tower_shapes(draft, overlays, traffic)
    return BoardView(
        Scene(backdrop, with_names=False),
        confirms_taps=draft.tool is EditorTool.GUARDS,
        drags="any" if draft.tool is EditorTool.SWAP else "mouse",
        overlay=[*edited, *marks, *card_names(layout.tower, Window(), marks)],
        described=tower_scene(layout),
        label=tower_text(layout),
        more_about=lambda field: _about(field, layout, overlays),
    )


def _blamed(problem: Problem) -> Fields:
    """The fields to mark for a problem: those of its cause if that is known, or else its own."""
    return problem.cause.fields if problem.cause else problem.fields


@lru_cache(maxsize=16)
def alone(card: Card, slot: Slot) -> Tower:
    """A tower that has nothing but this card."""
    return Tower(tuple(card if at == slot else Card() for at in SLOTS))


def _card_backdrop(slot: Slot) -> Scene:
    """The rulers for a card in this slot."""
    return Scene(build((Card(),) * len(SLOTS)), drafting.card_window(slot))


def _differ_only_in(slot: Slot, one: Tower, other: Tower) -> bool:
    pairs = zip(SLOTS, one.cards, other.cards, strict=True)
    return one.names == other.names and all(card == twin for at, card, twin in pairs if at != slot)


def _tower_shapes(draft: Draft, overlays: Collection[str], traffic: Sequence[Shape]) -> list[Shape]:
    """The traffic is hidden while the steps to the roof are shown, since both write numbers on fields."""
    layout, now = draft.layout, draft.history.now
    shapes = [*_surveyed(layout, frozenset(overlays)), *(() if "heat" in overlays else traffic)]
    held = (draft.anchor,) if draft.anchor and draft.tool.arranges else ()
    ends = (*held, *draft.on_tower[:1], *draft.on_tower[-1:])
    if draft.tool is not EditorTool.SWAP:
        shapes += drafting.pointed(tuple(dict.fromkeys(ends if draft.tool.arranges else draft.on_tower)))
    else:
        for slot in SLOTS:
            shapes += drafting.outline(slot, held=True) if any(end.slot == slot for end in ends) else ()
    return [*shapes, *drafting.outline(now.slot), *charts.framed(draft.marked)]


def card_shapes(draft: Draft) -> list[Shape]:
    """The enlarged card as it would be if the gesture ended here."""
    layout, slot = draft.layout, draft.drawn_at
    card, marks = _preview(draft)
    shapes = [drafting.card_surround(slot), *drafting.paper(draft.card, draft.name, slot)]
    shapes += stairs_and_lifts.ways(alone(card, slot))
    first_mark = len(shapes)
    if slot == draft.place:
        shapes += _faults(layout, [slot])
        shapes += charts.framed(draft.marked)
        shapes += _guards(tuple(guard for guard in layout.guards if guard.slot == slot))
        held = (draft.anchor, *draft.on_tower[-1:]) if draft.tool is EditorTool.GUARDS else ()
        shapes += drafting.pointed(tuple(field for field in held if field and field.slot == slot))
    shapes += marks
    return [*shapes, *sign(card, draft.name, card_box(slot), shapes[first_mark:])]


def _preview(draft: Draft) -> tuple[Card, list[Shape]]:
    card, path = draft.card, draft.on_card
    anchor = (draft.anchor,) if draft.anchor and not draft.tool.arranges else ()
    marks = list(drafting.pointed(tuple(dict.fromkeys((*anchor, *path[:1], *path[-1:])))))
    if draft.refused:
        marks += drafting.struck_out(draft.refused)
    if draft.tool is EditorTool.ERASE:
        if doomed := card_edits.piece_at(card, tuple(map(card_edits.spot_of, path))):
            marks.insert(0, drafting.fading(card_edits.fields_of(doomed.feature, draft.drawn_at)))
    elif draft.tool in FEATURES and len(path) > 1:
        try:
            card = draft.stroked(path, card)
        except LayoutError:
            marks += drafting.struck_out(path)
    return card, marks


@lru_cache(maxsize=4)
def _surveyed(layout: Layout, overlays: frozenset[str]) -> tuple[Shape, ...]:
    tower = layout.tower
    routes = survey.shortest_routes(tower) if "routes" in overlays else {}
    steps = charts.steps_to_roof(tower, tower.distances(Rules()), layout.guards) if "heat" in overlays else []
    return (
        *(shape for shape in steps if not isinstance(shape, Text)),
        *_faults(layout, SLOTS),
        *drafting.clamps(tower),
        *_guards(layout.guards),
        *drafting.routes(routes.values()),
        *drafting.choke_points(choke_points(tower) if "chokes" in overlays else ()),
        *(shape for shape in steps if isinstance(shape, Text)),
        *drafting.route_lengths(routes.values()),
    )


def _faults(layout: Layout, slots: Collection[Slot]) -> Iterator[Shape]:
    """Mark on these cards how far agents get, what is wrong, and the stroke that would mend it."""
    found = first_cause(layout)
    yield from drafting.reach(found.reached, slots) if found else ()
    wrong = (field for problem in problems(layout) for field in _blamed(problem))
    yield from drafting.faults(field for field in wrong if field.slot in slots)
    if found and found.stroke and found.stroke.slot in slots:
        yield from drafting.suggestion(found.stroke.fields)


def _guards(fields: Fields) -> Iterator[Shape]:
    return (shape for field in fields for shape in figure(centre(field), None))


def tracing_view(draft: Draft, gaps: Fields) -> BoardView:
    """The enlarged card as a bare grid with its ways, so that a photo under it shows through."""
    slot, (card, marks) = draft.drawn_at, _preview(draft)
    shapes = [drafting.card_surround(slot), *drafting.grid(slot), *stairs_and_lifts.ways(alone(card, slot))]
    return BoardView(
        _card_backdrop(slot),
        drags="any",
        overlay=[*shapes, *drafting.faults(gaps), *marks],
        described=_card_scene(draft),
        label=card_text(draft),
    )


def card_text(draft: Draft) -> str:
    parts = [_(_KINDS[kind]).format(entries=listed(found)) for kind, found in draft.entries().items()]
    return " ".join([_card(draft.name), *(parts or [_("It is blank.")])])


def tower_text(layout: Layout) -> str:
    names = listed(quoted(shown_name(layout_edits.name_at(layout, slot))) for slot in SLOTS)
    text = _("The tower. Its cards, from the top left, are {cards}.").format(cards=names)
    guards = _("Guards stand on: {fields}.").format(fields=listed(layout.guards))
    return f"{text} {guards}" if layout.guards else text


def _card_scene(draft: Draft) -> Scene:
    """The scene for the keyboard's cursor, which jumps to the ends of the card's features."""
    slot = draft.drawn_at
    ends = (end for piece in card_edits.pieces(draft.card) for end in (piece.feature[0], piece.feature[-1]))
    guards = tuple(Figure(guard, None) for guard in draft.layout.guards if guard.slot == draft.place)
    tower, window = alone(draft.card, slot), drafting.card_window(slot)
    return Scene(tower, window, guards, active=card_edits.fields_of(ends, slot))


def tower_scene(layout: Layout) -> Scene:
    """The scene for the keyboard's cursor, which jumps from card to card."""
    guards = tuple(Figure(guard, None) for guard in layout.guards)
    return Scene(layout.tower, figures=guards, active=tuple(CARD_FIELDS[slot][0] for slot in SLOTS))


def worded(problem: Problem) -> str:
    """A problem in words. Its cause is preferred, because that also says where to look."""
    return str(problem.cause or problem)


def _about(field: Field, layout: Layout, overlays: Collection[str]) -> str:
    """What the tower shows of a field apart from its features: its card, its problems and its overlays."""
    sentences = [_card(layout_edits.name_at(layout, field.slot))] if field.slot else []
    sentences += (worded(one) for one in problems(layout) if field in _blamed(one))
    if "heat" in overlays and (steps := layout.tower.distances(Rules()).get(field)) is not None:
        sentences.append(_("Steps to the roof: {steps}.").format(steps=steps))
    if "chokes" in overlays and field in choke_points(layout.tower):
        sentences.append(_("A choke point."))
    return " ".join(sentences)


def _card(name: str) -> str:
    return _("The card {card}.").format(card=quoted(shown_name(name)))
