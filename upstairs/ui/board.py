"""The board widget. It shows scenes and reports fields; what they mean is decided elsewhere."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import traitlets
from ipycanvas import Canvas
from ipywidgets import Box

from upstairs.art import geometry, svg
from upstairs.art.building import backdrop
from upstairs.art.figures import figure
from upstairs.art.scene import Figure, Scene, Trail, scene_shapes
from upstairs.art.shapes import Rect, Shape
from upstairs.engine.fields import Field, field_at
from upstairs.engine.wording import listed
from upstairs.i18n import _
from upstairs.ui.bridge import Action, Bridge, script
from upstairs.ui.canvas import paint

_MAX_PIXELS = 1800


class Pointer(Bridge):
    """The script that lies over the canvas. Its measures are parts of the picture's width and height."""

    _esm = script("pointer.js")
    grid = traitlets.Dict().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    drags = traitlets.Unicode().tag(sync=True)
    reveal: traitlets.List[float] = traitlets.List().tag(sync=True)
    walkers: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)


class Board(Box):  # type: ignore[misc]
    """Two canvases, one for the building and one for all that changes.

    The handler gets the actions "hover", "click" (a mouse) and "tap" (a finger) with a field's name,
    which is empty outside the tower. Once dragging is allowed it also gets "drag" and then "drop", with the
    first field, one for each floor between, and the last; or with none if an end is outside.
    """

    def __init__(self, handler: Callable[[Action], None]) -> None:
        self._handler = handler
        self._scene: Scene | None = None
        self._overlay: Sequence[Shape] = ()
        self._pixels = 0
        self._painted: dict[Canvas, object] = {}
        self._walking: tuple[Field, ...] = ()
        self.pointer = Pointer(self._act)
        self._building, self._figures = Canvas(width=1, height=1), Canvas(width=1, height=1)
        super().__init__([self._building, self._figures, self.pointer])
        self.add_class("up-board")

    @property
    def scene(self) -> Scene | None:
        return self._scene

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
        label: str = "",
    ) -> None:
        """Draw a scene. Figures first go along `walks`, and a phone scrolls to the `focus`.

        The stamp changes whenever clicks change their meaning. The overlay goes on top of the scene, and a
        label takes the place of the scene's own description.
        """
        frame, pointer = scene.window.frame, self.pointer
        moved_on = stamp != pointer.stamp or bool(self._scene and self._scene.window != scene.window)
        self._scene, self._overlay = scene, overlay
        with pointer.hold_sync():
            if walks or moved_on:
                self._set_walkers(_joined(walks) if self._pixels else [], frame)
            self._paint()
            pointer.stamp = stamp
            pointer.label = label or _describe(scene)
            x, y = _part(frame, geometry.left(0), geometry.top(0))
            width, height = geometry.WIDTH / frame.width, geometry.HEIGHT / frame.height
            pointer.grid = {
                "x": x,
                "y": y,
                "width": width,
                "height": height,
                "aspect": frame.width / frame.height,
            }
            tops = [_part(frame, 0, geometry.top(field.floor))[1] for field in focus]
            # A new moment scrolls again, and so does a refusal, whose message may cover the band.
            again = [stamp, len(scene.refused)]
            pointer.reveal = (
                [max(min(tops) - height, 0), min(max(tops) + 2 * height, 1), *again] if tops else []
            )

    def _set_walkers(self, walks: Sequence[Trail], frame: Rect) -> None:
        self._walking = tuple(walk.fields[-1] for walk in walks)
        box = Rect(-geometry.WIDTH / 2, -geometry.HEIGHT / 2, geometry.WIDTH, geometry.HEIGHT)
        self.pointer.walkers = [
            {
                "svg": svg.document(box, "", (box, figure((0, 0), walk.seat))),
                "places": [_part(frame, *geometry.cell(field)[:2]) for field in walk.fields],
            }
            for walk in walks
        ]

    def _paint(self) -> None:
        # Nothing is drawn before the browser has a view: Voila would drop it, and the board stay blank.
        scene = self._scene
        if scene is None or not self._pixels:
            return
        window, frame = scene.window, scene.window.frame
        if self._is_new(self._building, (scene.tower, window)):
            for canvas in (self._building, self._figures):
                with canvas.hold_sync():
                    canvas.width, canvas.height = (
                        self._pixels,
                        round(self._pixels * frame.height / frame.width),
                    )
            paint(self._building, frame, frame, backdrop(scene.tower, window))
        standing = replace(scene, figures=tuple(f for f in scene.figures if f.field not in self._walking))
        if self._is_new(self._figures, (standing, self._overlay)):
            paint(self._figures, frame, window.inside, [*scene_shapes(standing), *self._overlay])

    def _is_new(self, canvas: Canvas, content: object) -> bool:
        old, self._painted[canvas] = self._painted.get(canvas), content
        return old != content

    def _act(self, action: Action) -> None:
        if action.name == "size":
            self._pixels = min(max(int(action.value), 1), _MAX_PIXELS)
            self._painted.clear()
            self._paint()
        elif action.stale:
            return
        elif action.name == "arrived":
            self._walking = ()
            self._paint()
            self.pointer.walkers = []
        else:
            fields = [self._field(place) for place in action.value.split(",")]
            inside = fields[0] and fields[-1]
            self._handler(Action(action.name, " ".join(filter(None, fields)) if inside else ""))

    def _field(self, place: str) -> str:
        field = field_at(*map(int, place.split())) if place else None
        return str(field) if field and self._scene and self._scene.window.shows(field) else ""


def _part(frame: Rect, x: float, y: float) -> tuple[float, float]:
    return (x - frame.x) / frame.width, (y - frame.y) / frame.height


def _joined(walks: Sequence[Trail]) -> list[Trail]:
    """One walk for each figure, even if it moves twice."""
    joined: list[Trail] = []
    for walk in walks:
        earlier = next((w for w in joined if (w.fields[-1], w.seat) == (walk.fields[0], walk.seat)), None)
        if earlier:
            joined[joined.index(earlier)] = Trail(earlier.fields + walk.fields[1:], walk.seat)
        else:
            joined.append(walk)
    return joined


def _describe(scene: Scene) -> str:
    def sentence(one: Figure) -> str:
        return _("Agent {number} is on {field}.").format(number=(one.seat or 0) + 1, field=one.field)

    sentences = [_("The tower."), *(sentence(one) for one in scene.figures if one.seat is not None)]
    if guards := [one.field for one in scene.figures if one.seat is None]:
        sentences.append(_("Guards stand on: {fields}.").format(fields=listed(guards)))
    return " ".join(sentences)
