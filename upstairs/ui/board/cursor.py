"""Where a key takes the board's cursor. It knows no widget, and no more than the picture shows."""

from collections.abc import Iterable
from itertools import pairwise

from upstairs.art.scene import Scene
from upstairs.engine.fields import COLUMNS, FIELDS, ROOF, Field, field_at

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def home(scene: Scene) -> Field:
    """Where the cursor begins: on the figure to move, or else on the first thing of interest."""
    agents = [figure.field for figure in scene.figures if figure.seat is not None]
    wanted = (*scene.active, *(target.field for target in scene.targets), *agents, *FIELDS)
    return next(filter(scene.window.shows, wanted))


def moved(cursor: Field, key: str, scene: Scene) -> Field | None:
    """The field that a key leads to, or None if there is none in view."""
    return next(filter(scene.window.shows, filter(None, _candidates(cursor, key, scene))), None)


def _candidates(cursor: Field, key: str, scene: Scene) -> Iterable[Field | None]:
    if key in _ARROWS:
        across, up = _ARROWS[key]
        # Sideways, the cursor crosses the sky between the two wings.
        reach = range(1, len(COLUMNS)) if across else [1]
        return (field_at(cursor.column + across * step, cursor.floor + up) for step in reach)
    floor = [field for field in FIELDS + ROOF if field.floor == cursor.floor]
    match key.split():
        case ["first"]:
            return floor
        case ["last"]:
            return reversed(floor)
        case ["climb"]:
            return (field for field in _joined(cursor, scene) if field.floor > cursor.floor)
        case ["descend"]:
            return (field for field in _joined(cursor, scene) if field.floor < cursor.floor)
        case [way, "mark"]:
            marks = [target.field for target in scene.targets] or [*scene.active, *scene.asked, *scene.flags]
            return _round(cursor, marks, way)
        case [way, "figure"]:
            return _round(cursor, (figure.field for figure in scene.figures), way)
    return ()


def _joined(field: Field, scene: Scene) -> list[Field]:
    """The fields that the stairs, the escalator or the lift on a field are drawn to."""
    tower = scene.tower
    pairs = [pair for run in (*tower.stairs, *tower.shafts) for pair in pairwise(run)]
    links = [*tower.escalators, *pairs, *(pair[::-1] for pair in pairs)]
    return [end for start, end in links if start is field]


def _round(cursor: Field, stops: Iterable[Field], way: str) -> list[Field]:
    """The stops in the order of a round trip from the cursor: upwards for "next", and else downwards."""
    sign = 1 if way == "next" else -1
    return sorted(stops, key=lambda stop: (sign * stop.bit <= sign * cursor.bit, sign * stop.bit))
