"""What has just happened, as small pictures that `moments.js` moves above the canvas."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from upstairs.art import geometry, palette, svg
from upstairs.art.building import HELICOPTER_BOX, helicopter
from upstairs.art.figures import figure
from upstairs.art.scene import Scene, Trail
from upstairs.art.shapes import Circle, Line, Rect, Shape, Text, beside
from upstairs.art.stairs_and_lifts import cabin
from upstairs.engine.events import Ended, Event, Played, Shot, ShotOut, Trapped
from upstairs.engine.fields import ROOF, Field
from upstairs.engine.moves import Roll
from upstairs.engine.position import Outcome
from upstairs.ui.board.canvas import part

Picture = dict[str, object]
_FIELD = Rect(-geometry.WIDTH / 2, -geometry.HEIGHT / 2, geometry.WIDTH, geometry.HEIGHT)


@cache
def figure_svg(seat: int | None) -> str:
    return _svg(_FIELD, figure((0, 0), seat))


def joined(walks: Sequence[Trail]) -> list[Trail]:
    """Join the walks of a figure that moves twice, so that each figure has one walk."""
    found: list[Trail] = []
    for walk in walks:
        earlier = next((w for w in found if (w.fields[-1], w.seat) == (walk.fields[0], walk.seat)), None)
        if earlier:
            found[found.index(earlier)] = Trail(earlier.fields + walk.fields[1:], walk.seat)
        else:
            found.append(walk)
    return found


def walker(walk: Trail, scene: Scene) -> Picture:
    """A walking figure's picture, the places that it passes, and which of its steps are rides in a lift."""
    shaft_at = scene.tower.shaft_at
    rides = [to in shaft_at.get(here, ()) for here, to in pairwise(walk.fields)]
    return {
        "svg": figure_svg(walk.seat),
        "cabin": _svg(_FIELD, cabin((0, 0))) if any(rides) else "",
        "places": [part(scene.window.frame, *geometry.cell(field)[:2]) for field in walk.fields],
        "rides": rides,
    }


def fields_involved(walks: Sequence[Trail], events: Sequence[Event]) -> list[Field]:
    """The fields that must stay in view while the figures walk."""
    shooters = [event.guard for event in events if isinstance(event, Shot)]
    traps = [event.field for event in events if isinstance(event, Trapped)]
    return [*(field for walk in walks for field in walk.fields), *shooters, *traps] if walks else []


def lifts_off(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Ended) and event.outcome is Outcome.ROOF for event in events)


def after_lift_off(scene: Scene) -> Scene:
    """The scene without the helicopter and the winner, which are animated above the canvas instead."""
    return replace(
        scene, with_helicopter=False, figures=tuple(f for f in scene.figures if f.field not in ROOF)
    )


def consequences(events: Sequence[Event], scene: Scene) -> Iterator[Picture]:
    """The pictures that appear after the walks. moments.css has an animation for each kind."""
    frame = scene.window.frame

    def picture(kind: str, box: Rect, shapes: Iterable[Shape]) -> Picture:
        size = box.width / frame.width, box.height / frame.height
        return {"kind": kind, "svg": _svg(box, shapes), "box": [*part(frame, box.x, box.y), *size]}

    for event in events:
        if isinstance(event, Shot):
            yield picture("shot", frame, _shot(event, scene))
        elif isinstance(event, Trapped):
            yield picture("trap", geometry.cell(event.field), _bars(geometry.cell(event.field)))
    if lifts_off(events):
        for field, seat in scene.figures:
            if field in ROOF:
                yield picture("winner", geometry.cell(field), figure(geometry.centre(field), seat))
        yield picture("helicopter", HELICOPTER_BOX, helicopter())


def sounds(events: Sequence[Event]) -> list[str]:
    """The sounds for these events, by their names in `sounds.js`."""
    return list(dict.fromkeys(filter(None, map(_sound, events))))


def _sound(event: Event) -> str:
    match event:
        case Played():
            return "dice" if isinstance(event.move, Roll) else "step"
        case Shot():
            return "shot"
        case Trapped() | ShotOut():
            return "trap"
    return "win" if isinstance(event, Ended) and event.winner is not None else ""


def _shot(shot: Shot, scene: Scene) -> Iterator[Shape]:
    """The line of a shot. It ends where the guard last saw the agent, who may have walked on since."""
    agent = next(field for field, seat in (*scene.figures, *scene.fallen) if seat == shot.player)
    walked = [field for trail in scene.trails if trail.seat == shot.player for field in trail.fields]
    seen = {field for sight in scene.sights if sight.guard is shot.guard for field in sight.fields}
    hit = geometry.centre(next((field for field in (agent, *reversed(walked)) if field in seen), agent))
    for colour, width in ((palette.WHITE, 6), (palette.DANGER, 3)):
        yield Line([geometry.centre(shot.guard), hit], colour, width)
    yield Circle(badge := beside(geometry.centre(agent), 0, -22), 11, palette.DANGER, palette.WHITE, 1.5)
    yield Text(badge, "−1", 13, palette.WHITE)


def _bars(box: Rect) -> Iterator[Shape]:
    for bar in range(5):
        yield Rect(box.x + 1 + bar * (box.width - 5) / 4, box.y, 3, box.height, palette.GUARD)
    yield Rect(box.x, box.y + box.height - 4, box.width, 3, palette.GUARD)


def _svg(box: Rect, shapes: Iterable[Shape]) -> str:
    return svg.document(box, "", (box, shapes))
