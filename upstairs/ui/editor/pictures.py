"""What the editor's two boards show. Their backdrop is an empty tower, so an edit never repaints it."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from upstairs.analysis import survey
from upstairs.art import drafting
from upstairs.art.building import card_box
from upstairs.art.figures import figure
from upstairs.art.geometry import centre
from upstairs.art.scene import Scene
from upstairs.art.shapes import Shape
from upstairs.engine.cards import FEATURES, Card, LayoutError
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field
from upstairs.engine.layout import Layout
from upstairs.engine.problems import Problem
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Fields, Tower, build
from upstairs.i18n import language, shown_name
from upstairs.ui.editor import edits, strokes
from upstairs.ui.editor.bench import Bench, Tool

EMPTY_TOWER = Scene(build((Card(),) * len(SLOTS)))
EMPTY_CARD = Scene(EMPTY_TOWER.tower, drafting.ONE_CARD)

choke_points = lru_cache(maxsize=4)(survey.choke_points)


def problems(layout: Layout) -> list[Problem]:
    return _problems(layout, language())


@lru_cache(maxsize=4)
def _problems(layout: Layout, _language: str) -> list[Problem]:
    return survey.problems(layout)


def on_easel(place: edits.Place) -> dict[Field, Field]:
    """The tower's fields that the enlarged card covers, each with its name on that card."""
    own = () if isinstance(place, str) else CARD_FIELDS[place]
    return dict(zip(own, CARD_FIELDS[strokes.EASEL], strict=False))


@lru_cache(maxsize=16)
def alone(card: Card) -> Tower:
    """A tower that has nothing but this card, on the easel."""
    return Tower(tuple(card if slot == strokes.EASEL else Card() for slot in SLOTS))


def tower_shapes(bench: Bench, overlays: Collection[str], traffic: Sequence[Shape] = ()) -> list[Shape]:
    """The traffic gives way to the steps to the roof, since both write a number on a field."""
    layout, now = bench.layout, bench.history.now
    shapes = [*_surveyed(layout, frozenset(overlays)), *(() if "heat" in overlays else traffic)]
    held = (bench.anchor,) if bench.anchor and bench.tool.arranges else ()
    ends = (*held, *bench.on_tower[:1], *bench.on_tower[-1:])
    if bench.tool is Tool.GUARDS:
        shapes += drafting.pointed(tuple(dict.fromkeys(ends)))
    elif ends or bench.tool is Tool.SWAP:
        for slot in SLOTS:
            shapes += drafting.outline(slot, held=True) if any(end.slot == slot for end in ends) else ()
            shapes += drafting.name_tag(slot, shown_name(edits.name_at(layout, slot)))
    return [*shapes, *drafting.outline(now.slot)]


def card_shapes(bench: Bench) -> list[Shape]:
    """The enlarged card as it would be if the gesture ended here."""
    layout, here = bench.layout, on_easel(bench.place)
    card, marks = _preview(bench)
    wrong = [here[field] for field in _marked(problems(layout)) if field in here]
    shapes = [*drafting.mount(), *drafting.faults(wrong)]
    shapes += drafting.fittings(alone(card))
    shapes += _guards(tuple(here[guard] for guard in layout.guards if guard in here))
    if bench.tool is Tool.GUARDS:
        shapes += drafting.pointed(
            tuple(here[f] for f in (bench.anchor, *bench.on_tower[-1:]) if f and f in here)
        )
    return [*shapes, *marks]


def _preview(bench: Bench) -> tuple[Card, list[Shape]]:
    card, path = bench.card, bench.on_card
    anchor = (bench.anchor,) if bench.anchor and not bench.tool.arranges else ()
    marks = list(drafting.pointed(tuple(dict.fromkeys((*anchor, *path[:1], *path[-1:])))))
    if bench.refused:
        marks += drafting.struck_out(bench.refused)
    if bench.tool is Tool.ERASE:
        if doomed := strokes.piece_at(card, tuple(map(strokes.spot_of, path))):
            marks += drafting.struck_out(strokes.fields_of(doomed.feature))
    elif bench.tool in FEATURES and len(path) > 1:
        try:
            card = bench.stroked(path)
        except LayoutError:
            marks += drafting.struck_out(path)
    return card, marks


@lru_cache(maxsize=4)
def _surveyed(layout: Layout, overlays: frozenset[str]) -> tuple[Shape, ...]:
    tower = layout.tower
    steps = tower.distances(Rules()) if "heat" in overlays else {}
    shapes = [
        *drafting.faults(_marked(problems(layout))),
        *drafting.heat(steps),
        *drafting.fittings(tower),
        *_guards(layout.guards),
    ]
    if steps:
        shapes += (drafting.veil(card_box(slot)) for slot in SLOTS)
    routes = survey.shortest_routes(tower) if "routes" in overlays else {}
    shapes += drafting.routes(routes.values())
    if "chokes" in overlays:
        shapes += drafting.choke_points(choke_points(tower))
    return *shapes, *drafting.numbers({field: steps[field] for field in steps if field not in routes})


def _marked(found: list[Problem]) -> Iterator[Field]:
    return (field for problem in found for field in problem.fields)


def _guards(fields: Fields) -> Iterator[Shape]:
    return (shape for field in fields for shape in figure(centre(field), None))
