"""What lies over a board's picture: pointing, the keyboard's cursor, and figures on their way."""

from collections.abc import Callable
from typing import Literal

import traitlets

from upstairs.art import geometry
from upstairs.art.scene import Scene
from upstairs.engine.fields import Field, field_at
from upstairs.engine.seats import names
from upstairs.i18n import N_, _
from upstairs.session.commands import Drag, Hover, Pick
from upstairs.ui.board import cursor, scene_text
from upstairs.ui.board.layers import Layers, joined, part, walker
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.scripted import BrowserEvent, ScriptedWidget, script

KEYS_IN_SHORT = N_("Arrow keys move the cursor, Space jumps, Enter picks.")
_FINGER_PIXELS = 44


class Pointer(ScriptedWidget):
    """Measures are parts of the picture's width and height. The cursor hovers and picks like a mouse."""

    _esm = script("board/cursor.js", "board/pointer.js")
    grid = traitlets.Dict().tag(sync=True)
    texts = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Dict().tag(sync=True)
    drags = traitlets.Unicode().tag(sync=True)
    reveal: traitlets.List[float] = traitlets.List().tag(sync=True)
    walkers: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)
    view: BoardView

    def __init__(self, layers: Layers, on_gesture: Callable[[Hover | Pick | Drag], None], style: str) -> None:
        self._layers, self._on_gesture, self._css = layers, on_gesture, style
        self._shown: tuple[object, object] = None, None
        self._walking: tuple[Field, ...] = ()
        self._cursor: Field | None = None
        self._tapped: Field | None = None
        super().__init__()

    @property
    def described(self) -> Scene:
        """The scene that the words and the cursor go by."""
        return self.view.described or self.view.scene

    @property
    def field(self) -> Field:
        """Where the cursor is."""
        shown = self._cursor and self.described.window.shows(self._cursor)
        return self._cursor if self._cursor and shown else cursor.home(self.described)

    def put_cursor(self, field: Field, asking: bool = False) -> None:
        """With `asking`, the field waits for a second tap."""
        self._cursor, self._tapped = field, field if asking else None
        left, top = part(self.described.window.frame, *geometry.cell(self.field)[:2])
        ask = _("Tap {field} again").format(field=field) if asking else ""
        self.cursor = {"left": left, "top": top, "ask": ask}

    def under_cursor(self) -> str:
        facts = scene_text.field(self.described, self.field, names(self.view.seats))
        return f"{facts} {self.view.more_about(self.field)}".strip()

    def say(self, text: str) -> None:
        """Tell screen readers. Nothing that is said replaces what was said before."""
        if text:
            self.send({"say": text})

    def show(self, view: BoardView) -> None:
        scene, frame, called = view.scene, view.scene.window.frame, names(view.seats)
        (moment, window), self._shown = self._shown, (view.moment, scene.window)
        moved_on, self.view = moment != view.moment or window not in (None, scene.window), view
        with self.hold_sync():
            if view.walks or moved_on:
                under_way = joined(view.walks) if self._layers.pixels else []
                self._walking = tuple(walk.fields[-1] for walk in under_way)
                self.walkers = [walker(walk, frame) for walk in under_way]
            self._paint()
            walked = (scene_text.walk(walk, called) for walk in view.walks)
            self.say(" ".join(walked) if view.told is None else view.told)
            self.stamp += moment != view.moment
            self.drags = view.drags
            self.texts = {
                "label": view.label or _("The tower"),
                "position": "" if view.label else scene_text.position(scene, called),
                "kind": _("game board"),
                "keys": _(KEYS_IN_SHORT),
            }
            begins_anew = moved_on and (scene.active or scene.targets)
            self.put_cursor(
                cursor.home(scene) if begins_anew else self.field, bool(self._tapped and not moved_on)
            )
            x, y = part(frame, geometry.left(0), geometry.top(0))
            width, height = geometry.WIDTH / frame.width, geometry.HEIGHT / frame.height
            self.grid = {
                "x": x,
                "y": y,
                "width": width,
                "height": height,
                "aspect": frame.width / frame.height,
            }
            tops = [part(frame, 0, geometry.top(field.floor))[1] for field in view.focus]
            # A new moment scrolls again, and so does a message, which may cover the band.
            again = [self.stamp, len(scene.refused), view.crowded]
            self.reveal = [max(min(tops) - height, 0), min(max(tops) + 2 * height, 1), *again] if tops else []

    def _paint(self) -> None:
        self._layers.paint(self.view.scene, self.view.overlay, self._walking)

    def _on_event(self, event: BrowserEvent) -> None:
        if event.stale and event.action != "size":
            return
        with self.hold_sync():  # The cursor's move would get in ahead of the pixels.
            match event.action:
                case "size":
                    self._layers.resize(int(event.value))
                    self._paint()
                case "arrived":
                    self._walking, self.walkers = (), []
                    self._paint()
                case "key":
                    self._steer(event.value)
                case "enter":
                    self._pick(self.field, "key")
                case "hover":
                    self._on_gesture(Hover(self._field_at(event.value)))
                case "click":
                    self._pick(self._field_at(event.value), "mouse")
                case "tap":
                    self._tap(self._field_at(event.value), int(event.form.get("pixels", 0)))
                case "drag" | "drop":
                    fields = [self._field_at(place) for place in event.value.split(",")]
                    path = tuple(filter(None, fields)) if fields[0] and fields[-1] else ()
                    self._on_gesture(Drag(path, dropped=event.action == "drop"))
                case unknown:
                    raise ValueError(unknown)

    def _steer(self, key: str) -> None:
        if field := cursor.moved(self.field, key, self.described):
            self.put_cursor(field)
            self._on_gesture(Hover(field))
        self.say(
            self.under_cursor() if field else _("That leads nowhere from {field}.").format(field=self.field)
        )

    def _tap(self, field: Field | None, pixels: int) -> None:
        if field and field is not self._tapped and pixels < _FINGER_PIXELS and self.view.confirms_taps:
            self.put_cursor(field, asking=True)
            self.say(f"{self.under_cursor()} {self.cursor['ask']}")
        else:
            self._pick(field, "finger")

    def _pick(self, field: Field | None, by: Literal["mouse", "finger", "key"]) -> None:
        self.put_cursor(field or self.field)
        self._on_gesture(Pick(field, by, while_walking=bool(self._walking)))

    def _field_at(self, place: str) -> Field | None:
        field = field_at(*map(int, place.split())) if place else None
        return field if field and self.view.scene.window.shows(field) else None
