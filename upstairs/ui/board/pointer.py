"""The layer above a board's canvases, which takes the mouse, touch and keys, and shows the animations."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Literal

import traitlets

from upstairs.art import geometry
from upstairs.art.scene import Scene
from upstairs.engine.fields import COLUMNS, FIELDS, ROOF, Field, field_at
from upstairs.engine.seats import names
from upstairs.i18n import N_, _
from upstairs.ui.board import camera, moments, scene_text
from upstairs.ui.board.canvas import Layers, part
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.commands import Drag, Hover, Pick
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script

KEYS_IN_SHORT = N_("Arrow keys move the cursor, Space jumps, Enter picks.")
_FINGER_PIXELS = 44
_SCRIPTS = ("camera", "carry", "cursor", "moments", "sounds", "pointer")


class Pointer(ScriptedWidget):
    """Turns the browser's events into gestures.

    The keyboard's cursor hovers and picks like a mouse. Measures are fractions of the picture's width and
    height.
    """

    _esm = script(*(f"board/{name}.js" for name in _SCRIPTS))
    grid = traitlets.Dict().tag(sync=True)
    texts = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Dict().tag(sync=True)
    drags = traitlets.Unicode().tag(sync=True)
    reveal = traitlets.Dict().tag(sync=True)
    moments = traitlets.Dict().tag(sync=True)
    handles = traitlets.Dict().tag(sync=True)
    view: BoardView

    def __init__(self, layers: Layers, on_gesture: Callable[[Hover | Pick | Drag], None], style: str) -> None:
        self._layers, self._on_gesture, self._css = layers, on_gesture, style
        self._shown: tuple[object, object] = None, None
        self._walking: tuple[Field, ...] = ()
        self._cursor: Field | None = None
        self._tapped: Field | None = None
        self._has_lifted_off = False
        self._camera = camera.Camera()
        super().__init__()

    @property
    def described(self) -> Scene:
        """The scene that is described to screen readers, and in which the cursor moves."""
        return self.view.described or self.view.scene

    @property
    def field(self) -> Field:
        """Where the cursor is."""
        shown = self._cursor and self.described.window.shows(self._cursor)
        return self._cursor if self._cursor and shown else _first_cursor_field(self.described)

    def put_cursor(self, field: Field, asking: bool = False) -> None:
        """Move the cursor. With `asking`, the user is asked to tap the field again."""
        self._cursor, self._tapped = field, field if asking else None
        left, top = part(self.described.window.frame, *geometry.cell(self.field)[:2])
        ask = _("Tap {field} again").format(field=field) if asking else ""
        self.cursor = {"left": left, "top": top, "ask": ask}

    def under_cursor(self) -> str:
        facts = scene_text.field(self.described, self.field, names(self.view.seats))
        return f"{facts} {self.view.more_about(self.field)}".strip()

    def say(self, text: str) -> None:
        """Have screen readers say a text, after whatever they are still saying."""
        if text:
            self.send({"say": text})

    def show(self, view: BoardView) -> None:
        scene, called = view.scene, names(view.seats)
        (moment, window), self._shown = self._shown, (view.moment, scene.window)
        moved_on, self.view = moment != view.moment or window not in (None, scene.window), view
        with self.hold_sync():
            self.stamp += moment != view.moment
            if view.walks or moved_on:
                self._begin_moments()
            self._paint()
            walked = (scene_text.walk(walk, called) for walk in view.walks)
            self.say(" ".join(walked) if view.told is None else view.told)
            self.drags = view.drags
            self.texts = {
                "label": view.label or _("The tower"),
                "position": "" if view.label else scene_text.position(scene, called),
                "kind": _("game board"),
                "keys": _(KEYS_IN_SHORT),
            }
            begins_anew = moved_on and (scene.active or scene.targets)
            self.put_cursor(
                _first_cursor_field(scene) if begins_anew else self.field, bool(self._tapped and not moved_on)
            )
            self.grid = camera.grid(scene.window)
            movable = view.picker.movable if view.picker else ()
            places = [part(scene.window.frame, *geometry.cell(field)[:2]) for field in movable]
            self.handles = {"places": places, "svg": moments.figure_svg(scene.seat)} if places else {}
            self._camera.release_if_changed(self._choice)
            self._reveal()

    @property
    def _choice(self) -> object:
        """A value that stays the same for as long as the board waits for the same second tap."""
        picker = self.view.picker
        return self.stamp, self.view.other_zoom, self._tapped, picker and picker.pending

    def _reveal(self) -> None:
        if not self._camera.is_held:
            self.reveal = self._camera.framing(self.view, self.stamp)

    def _begin_moments(self) -> None:
        view, is_seen = self.view, bool(self._layers.pixels)
        walks, events = (moments.joined(view.walks), view.events) if is_seen else ([], ())
        self._walking = tuple(walk.fields[-1] for walk in walks)
        self._camera.under_way = moments.fields_involved(walks, events)
        self._has_lifted_off = moments.lifts_off(events)
        self.moments = {
            "walkers": [moments.walker(walk, view.scene) for walk in walks],
            "after": list(moments.consequences(events, view.scene)),
            "sounds": moments.sounds(events) if view.sounds else [],
            "stamp": self.stamp,
        }

    def _paint(self) -> None:
        scene = moments.after_lift_off(self.view.scene) if self._has_lifted_off else self.view.scene
        self._layers.paint(scene, self.view.overlay, self._walking)

    def _on_event(self, event: BrowserEvent) -> None:
        if event.stale and event.action != "size":
            if event.action in ("tap", "put"):
                self._camera.release()
                self._reveal()
            return
        with self.hold_sync():  # Otherwise the cursor would move before the canvas is repainted.
            match event.action:
                case "size":
                    self._layers.resize(int(event.value))
                    self._paint()
                case "arrived":
                    self._walking, self._camera.under_way = (), []
                    self._paint()
                    self._reveal()
                    self.send({"arrived": True})
                case "key":
                    self._steer(event.value)
                case "enter":
                    self._pick(self.field, "key")
                case "hover":
                    self._on_gesture(Hover(self._field_at(event.value)))
                case "click":
                    self._pick(self._field_at(event.value), "mouse")
                case "tap":
                    self._tap(self._field_at(event.value), int(event.form.get("pixels", _FINGER_PIXELS)))
                case "grab":
                    self._camera.hold()
                    self._pick(self._field_at(event.value), "drag")
                case "put":
                    self._camera.release()
                    self._pick(self._field_at(event.value), "drag")
                case "drag" | "drop":
                    fields = [self._field_at(place) for place in event.value.split(",")]
                    path = tuple(filter(None, fields)) if fields[0] and fields[-1] else ()
                    self._on_gesture(Drag(path, dropped=event.action == "drop"))
                case unknown:
                    raise ValueError(unknown)

    def _steer(self, key: str) -> None:
        if field := _moved_cursor(self.field, key, self.described):
            self.put_cursor(field)
            self._on_gesture(Hover(field))
        self.say(
            self.under_cursor() if field else _("That leads nowhere from {field}.").format(field=self.field)
        )

    def _tap(self, field: Field | None, pixels: int) -> None:
        """Pick the field, unless the finger may have missed it.

        Then, and when a move waits for its second tap, the board zooms in and keeps still.
        """
        self._camera.hold()
        picker = self.view.picker
        is_unsure = self.view.confirms_taps or (picker and field and not picker.expects(field))
        if field and field is not self._tapped and pixels < _FINGER_PIXELS and is_unsure:
            self.put_cursor(field, asking=True)
            self.say(f"{self.under_cursor()} {self.cursor['ask']}")
        else:
            self._pick(field, "finger")
        if self._tapped or (self.view.picker and self.view.picker.pending):
            self._camera.hold(self._choice)
            self.send({"zoom": True})
        else:
            self._camera.release()
            self._reveal()

    def _pick(self, field: Field | None, by: Literal["mouse", "finger", "key", "drag"]) -> None:
        self.put_cursor(field or self.field)
        self._on_gesture(Pick(field, by, while_walking=bool(self._walking)))

    def _field_at(self, place: str) -> Field | None:
        field = field_at(*map(int, place.split())) if place else None
        return field if field and self.view.scene.window.shows(field) else None


_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def _first_cursor_field(scene: Scene) -> Field:
    """Where the cursor begins: on the figure to move, or else on the first thing of interest."""
    agents = [figure.field for figure in scene.figures if figure.seat is not None]
    wanted = (*scene.active, *(target.field for target in scene.targets), *agents, *FIELDS)
    return next(filter(scene.window.shows, wanted))


def _moved_cursor(cursor: Field, key: str, scene: Scene) -> Field | None:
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
    """The stops in the order in which repeated key presses visit them.

    That is upwards from the cursor for "next" and downwards otherwise, and it wraps around at the end.
    """
    sign = 1 if way == "next" else -1
    return sorted(stops, key=lambda stop: (sign * stop.bit <= sign * cursor.bit, sign * stop.bit))
