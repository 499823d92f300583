"""The board widget. It shows scenes and reports fields; what they mean is decided elsewhere."""

from collections.abc import Callable, Sequence
from typing import Literal

import traitlets
from ipywidgets import Box

from upstairs.art import geometry
from upstairs.art.scene import Scene, Trail
from upstairs.art.shapes import Shape
from upstairs.engine.fields import Field, field_at
from upstairs.engine.rules import PLAYER_COUNTS
from upstairs.engine.seats import Seat, names
from upstairs.i18n import N_, _
from upstairs.ui import cursor, words
from upstairs.ui.bridge import Action, Bridge, script
from upstairs.ui.layers import Layers, joined, part, walker

BY_KEY = {"by": "key"}
"""The form of a "click" that was made with Enter."""
KEYS_IN_SHORT = N_("Arrow keys move the cursor, Space jumps, Enter picks.")

_FINGER_PIXELS = 44


class Pointer(Bridge):
    """The script that lies over the canvas. Its measures are parts of the picture's width and height."""

    _esm = script("cursor.js", "pointer.js")
    grid = traitlets.Dict().tag(sync=True)
    texts = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Dict().tag(sync=True)
    drags = traitlets.Unicode().tag(sync=True)
    reveal: traitlets.List[float] = traitlets.List().tag(sync=True)
    walkers: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)


class Board(Box):  # type: ignore[misc]
    """A picture that a mouse, a finger and the keyboard can point at.

    The handler gets the actions "hover", "click" (a mouse) and "tap" (a finger) with a field's name,
    which is empty outside the tower. Once dragging is allowed it also gets "drag" and then "drop", with the
    first field, one for each floor between, and the last; or with none if an end is outside.
    The keyboard's cursor hovers and clicks as a mouse does.
    """

    def __init__(self, handler: Callable[[Action], None]) -> None:
        self._handler = handler
        self._scene: Scene | None = None
        self._overlay: Sequence[Shape] = ()
        self._layers = Layers()
        self._walking: tuple[Field, ...] = ()
        self._described: Scene | None = None
        self._cursor: Field | None = None
        self._tapped: Field | None = None
        self.names: Sequence[str] = names([Seat()] * max(PLAYER_COUNTS))
        """What the players are called."""
        self.confirms_taps = False
        """Whether a small field takes two taps, of which the handler gets only the second."""
        self.more_about: Callable[[Field], str] = lambda _field: ""
        """What to say about a field beyond what the scene has."""
        self.pointer = Pointer(self._act)
        super().__init__([self._layers.building, self._layers.figures, self.pointer])
        self.add_class("up-board")

    @property
    def scene(self) -> Scene | None:
        return self._scene

    @property
    def described(self) -> Scene:
        """The scene that the words and the cursor go by."""
        assert self._described is not None
        return self._described

    @property
    def cursor(self) -> Field:
        shown = self._cursor and self.described.window.shows(self._cursor)
        return self._cursor if self._cursor and shown else cursor.home(self.described)

    def put_cursor(self, field: Field, asking: bool = False) -> None:
        """With `asking`, the field waits for a second tap."""
        self._cursor, self._tapped = field, field if asking else None
        left, top = part(self.described.window.frame, *geometry.cell(self.cursor)[:2])
        ask = _("Tap {field} again").format(field=field) if asking else ""
        self.pointer.cursor = {"left": left, "top": top, "ask": ask}

    def under_cursor(self) -> str:
        if self._described is None:
            return ""
        return (
            f"{words.field(self.described, self.cursor, self.names)} {self.more_about(self.cursor)}".strip()
        )

    def say(self, text: str) -> None:
        """Tell screen readers. Nothing that is said replaces what was said before."""
        if text:
            self.pointer.send({"say": text})

    @property
    def is_animating(self) -> bool:
        return bool(self._walking)

    def allow_dragging(self, by: Literal["", "mouse", "any"]) -> None:
        """With "any", a finger on this board drags, and so does not scroll the page."""
        self.pointer.drags = by

    def show(
        self,
        scene: Scene,
        stamp: int = 0,
        walks: Sequence[Trail] = (),
        focus: Sequence[Field] = (),
        *,
        overlay: Sequence[Shape] = (),
        described: Scene | None = None,
        label: str = "",
        told: str | None = None,
        crowded: bool = False,
    ) -> None:
        """Draw a scene. Figures first go along `walks`, and a phone scrolls to the `focus`.

        The stamp changes whenever clicks change their meaning. The overlay goes on top of the scene, and
        `described` is a scene with what it shows. Screen readers get the label in place of the scene's own
        description, and hear `told` in place of the walks. `crowded` says that a long message has come up.
        """
        frame, pointer = scene.window.frame, self.pointer
        moved_on = stamp != pointer.stamp or bool(self._scene and self._scene.window != scene.window)
        self._scene, self._overlay, self._described = scene, overlay, described or scene
        with pointer.hold_sync():
            if walks or moved_on:
                under_way = joined(walks) if self._layers.pixels else []
                self._walking = tuple(walk.fields[-1] for walk in under_way)
                pointer.walkers = [walker(walk, frame) for walk in under_way]
            self._paint()
            self.say(" ".join(words.walk(walk, self.names) for walk in walks) if told is None else told)
            pointer.stamp = stamp
            pointer.texts = {
                "label": label or _("The tower"),
                "position": "" if label else words.position(scene, self.names),
                "kind": _("game board"),
                "keys": _(KEYS_IN_SHORT),
            }
            begins_anew = moved_on and (scene.active or scene.targets)
            self.put_cursor(
                cursor.home(scene) if begins_anew else self.cursor, bool(self._tapped and not moved_on)
            )
            x, y = part(frame, geometry.left(0), geometry.top(0))
            width, height = geometry.WIDTH / frame.width, geometry.HEIGHT / frame.height
            pointer.grid = {
                "x": x,
                "y": y,
                "width": width,
                "height": height,
                "aspect": frame.width / frame.height,
            }
            tops = [part(frame, 0, geometry.top(field.floor))[1] for field in focus]
            # A new moment scrolls again, and so does a message, which may cover the band.
            again = [stamp, len(scene.refused), crowded]
            pointer.reveal = (
                [max(min(tops) - height, 0), min(max(tops) + 2 * height, 1), *again] if tops else []
            )

    def _paint(self) -> None:
        if self._scene:
            self._layers.paint(self._scene, self._overlay, self._walking)

    def _act(self, action: Action) -> None:
        if action.name == "size":
            self._layers.resize(int(action.value))
            self._paint()
        elif action.stale or self._described is None:
            return
        elif action.name == "key":
            self._steer(action.value)
        elif action.name == "enter":
            self.put_cursor(self.cursor)
            self._handler(Action("click", self.cursor, BY_KEY))
        elif action.name == "arrived":
            self._walking = ()
            self._paint()
            self.pointer.walkers = []
        else:
            fields = [self._field(place) for place in action.value.split(",")]
            inside = fields[0] and fields[-1]
            with self.pointer.hold_sync():  # The cursor's move would get in ahead of the pixels.
                if not (action.name in ("click", "tap") and self._holds_back(action, fields[0])):
                    self._handler(Action(action.name, " ".join(filter(None, fields)) if inside else ""))

    def _steer(self, key: str) -> None:
        field = cursor.moved(self.cursor, key, self.described)
        if field:
            self.put_cursor(field)
            self._handler(Action("hover", field))
        self.say(
            self.under_cursor() if field else _("That leads nowhere from {field}.").format(field=self.cursor)
        )

    def _holds_back(self, pick: Action, name: str) -> bool:
        """Bring the cursor to a picked field. True if the pick is a first tap, which does no more."""
        field = Field(name) if name else self.cursor
        small = pick.name == "tap" and int(pick.form.get("pixels", 0)) < _FINGER_PIXELS
        asking = bool(name) and small and self.confirms_taps and field is not self._tapped
        self.put_cursor(field, asking)
        if asking:
            self.say(f"{self.under_cursor()} {self.pointer.cursor['ask']}")
        return asking

    def _field(self, place: str) -> str:
        field = field_at(*map(int, place.split())) if place else None
        return str(field) if field and self._scene and self._scene.window.shows(field) else ""
