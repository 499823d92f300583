"""What the editor's two boards show. Their backdrop is an empty tower, so an edit never repaints it."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from upstairs.analysis.towers import survey
from upstairs.art import drafting, features, heat
from upstairs.art.figures import figure
from upstairs.art.geometry import centre
from upstairs.art.scene import Scene
from upstairs.art.shapes import Shape, Text
from upstairs.engine import card_edits
from upstairs.engine.cards import FEATURES, Card, LayoutError
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field, Slot
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower, build
from upstairs.i18n import language
from upstairs.session.editor import layout_edits
from upstairs.session.editor.commands import EditorTool
from upstairs.session.editor.draft import Draft

EMPTY_CARD = Scene(build((Card(),) * len(SLOTS)), drafting.ONE_CARD)

choke_points = lru_cache(maxsize=4)(survey.choke_points)


def problems(layout: Layout) -> list[Problem]:
    return _problems(layout, language())


@lru_cache(maxsize=4)
def _problems(layout: Layout, _language: str) -> list[Problem]:
    return survey.problems(layout)


def on_enlarged(place: layout_edits.CardPlace) -> dict[Field, Field]:
    """The tower's fields that the enlarged card covers, each with its name on that card."""
    own = () if isinstance(place, str) else CARD_FIELDS[place]
    return dict(zip(own, CARD_FIELDS[card_edits.ENLARGED], strict=False))


@lru_cache(maxsize=16)
def alone(card: Card) -> Tower:
    """A tower that has nothing but this card, where the enlarged one is drawn."""
    return Tower(tuple(card if slot == card_edits.ENLARGED else Card() for slot in SLOTS))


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
    return [*shapes, *drafting.outline(now.slot)]


def card_shapes(draft: Draft) -> list[Shape]:
    """The enlarged card as it would be if the gesture ended here."""
    layout, here = draft.layout, on_enlarged(draft.place)
    card, marks = _preview(draft)
    wrong = [here[field] for field in _marked(problems(layout)) if field in here]
    shapes = [drafting.card_surround(), *drafting.paper(draft.card, draft.name), *drafting.faults(wrong)]
    shapes += features.ways(alone(card))
    shapes += _guards(tuple(here[guard] for guard in layout.guards if guard in here))
    if draft.tool is EditorTool.GUARDS:
        shapes += drafting.pointed(
            tuple(here[f] for f in (draft.anchor, *draft.on_tower[-1:]) if f and f in here)
        )
    return [*shapes, *marks]


def _preview(draft: Draft) -> tuple[Card, list[Shape]]:
    card, path = draft.card, draft.on_card
    anchor = (draft.anchor,) if draft.anchor and not draft.tool.arranges else ()
    marks = list(drafting.pointed(tuple(dict.fromkeys((*anchor, *path[:1], *path[-1:])))))
    if draft.refused:
        marks += drafting.struck_out(draft.refused)
    if draft.tool is EditorTool.ERASE:
        if doomed := card_edits.piece_at(card, tuple(map(card_edits.spot_of, path))):
            marks.insert(0, drafting.fading(card_edits.fields_of(doomed.feature)))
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
    steps = heat.steps_to_roof(tower, tower.distances(Rules()), layout.guards) if "heat" in overlays else []
    return (
        *(shape for shape in steps if not isinstance(shape, Text)),
        *drafting.faults(_marked(problems(layout))),
        *drafting.clamps(tower),
        *_guards(layout.guards),
        *drafting.routes(routes.values()),
        *drafting.choke_points(choke_points(tower) if "chokes" in overlays else ()),
        *(shape for shape in steps if isinstance(shape, Text)),
        *drafting.route_lengths(routes.values()),
    )


def _marked(found: list[Problem]) -> Iterator[Field]:
    return (field for problem in found for field in problem.fields)


def _guards(fields: Fields) -> Iterator[Shape]:
    return (shape for field in fields for shape in figure(centre(field), None))
