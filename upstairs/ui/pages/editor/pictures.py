"""What the editor's two boards show. An edit repaints their overlays, and leaves their backdrops alone."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from upstairs.analysis import survey
from upstairs.art import charts, drafting, stairs_and_lifts
from upstairs.art.figures import figure
from upstairs.art.geometry import centre
from upstairs.art.scene import Scene
from upstairs.art.shapes import Shape, Text
from upstairs.engine import card_edits
from upstairs.engine.cards import FEATURES, Card, LayoutError
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Cause, Problem
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower, build
from upstairs.i18n import language
from upstairs.ui.pages.editor.commands import EditorTool
from upstairs.ui.pages.editor.draft import Draft

choke_points = lru_cache(maxsize=4)(survey.choke_points)


def problems(layout: Layout) -> list[Problem]:
    """The one that has a cause comes first."""
    return _problems(layout, language())


@lru_cache(maxsize=4)
def _problems(layout: Layout, _language: str) -> list[Problem]:
    return sorted(survey.problems(layout), key=lambda problem: problem.cause is None)


def cause(layout: Layout) -> Cause | None:
    return next((problem.cause for problem in problems(layout)), None)


def blamed(problem: Problem) -> Fields:
    """A problem is marked where its cause lies, not where it shows."""
    return problem.cause.fields if problem.cause else problem.fields


@lru_cache(maxsize=16)
def alone(card: Card, slot: Slot) -> Tower:
    """A tower that has nothing but this card."""
    return Tower(tuple(card if at == slot else Card() for at in SLOTS))


def card_backdrop(slot: Slot) -> Scene:
    """The rulers for a card in this slot."""
    return Scene(build((Card(),) * len(SLOTS)), drafting.card_window(slot))


def shown_tower(layout: Layout, overlays: Collection[str], traffic: Sequence[Shape]) -> Tower:
    """Under a heat map the cards are plain, and the map has their names."""
    return build(layout.tower.cards) if traffic or "heat" in overlays else layout.tower


def differ_only_in(slot: Slot, one: Tower, other: Tower) -> bool:
    pairs = zip(SLOTS, one.cards, other.cards, strict=True)
    return one.names == other.names and all(card == twin for at, card, twin in pairs if at != slot)


def tower_shapes(draft: Draft, overlays: Collection[str], traffic: Sequence[Shape] = ()) -> list[Shape]:
    """The traffic gives way to the steps to the roof, since both write a number on a field."""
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
    if slot == draft.place:
        shapes += _faults(layout, [slot])
        shapes += charts.framed(draft.marked)
        shapes += _guards(tuple(guard for guard in layout.guards if guard.slot == slot))
        held = (draft.anchor, *draft.on_tower[-1:]) if draft.tool is EditorTool.GUARDS else ()
        shapes += drafting.pointed(tuple(field for field in held if field and field.slot == slot))
    return [*shapes, *marks]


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
    """On these cards: how far agents get, what is wrong, and the stroke that is on offer."""
    found = cause(layout)
    yield from drafting.reach(found.reached, slots) if found else ()
    wrong = (field for problem in problems(layout) for field in blamed(problem))
    yield from drafting.faults(field for field in wrong if field.slot in slots)
    if found and found.stroke and found.stroke.slot in slots:
        yield from drafting.suggestion(found.stroke.fields)


def _guards(fields: Fields) -> Iterator[Shape]:
    return (shape for field in fields for shape in figure(centre(field), None))
