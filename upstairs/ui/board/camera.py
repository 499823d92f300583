"""Which part of a board's picture is in view. Measures are fractions of the picture's width and height."""

from collections.abc import Sequence

import htpy as h

from upstairs.art import geometry
from upstairs.art.geometry import Window
from upstairs.engine.fields import COLUMNS, ROOF_FLOOR, Field
from upstairs.i18n import _
from upstairs.ui.board.canvas import part
from upstairs.ui.board.view import BoardView
from upstairs.ui.toolkit.commands import ToggleZoom
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import icon

_UNTIL_RELEASED = object()


class Camera:
    """Tells `camera.js` what to keep in view.

    The script stops moving the picture at a tap or a drag, and moves it again when it gets a new framing. So
    no framing is sent while the camera is held, and the one after a release always differs from the last.
    """

    def __init__(self) -> None:
        self.under_way: Sequence[Field] = ()
        """The fields of the move that is being animated. They stay in view until it is over."""
        self._held_for: object = None
        self._releases = 0

    @property
    def is_held(self) -> bool:
        return self._held_for is not None

    def hold(self, choice: object = _UNTIL_RELEASED) -> None:
        """Keep the picture still until `release`, or until the user's `choice` has changed."""
        self._held_for = choice

    def release(self) -> None:
        self._held_for = None
        self._releases += 1

    def release_if_changed(self, choice: object) -> None:
        if self._held_for not in (None, _UNTIL_RELEASED, choice):
            self.release()

    def framing(self, view: BoardView, stamp: int) -> dict[str, object]:
        """The `box` must be in view, and `around` should be. With fields to pick, the camera goes `close`."""
        scene = view.scene
        how: dict[str, object] = {
            "close": bool(scene.targets) and not self.under_way,
            "flipped": view.other_zoom,
            "scrolls": view.scrolls,
            "again": [stamp, self._releases],
        }
        if not view.focus:
            return how
        refusal = [*scene.refused, *scene.blamed, *scene.wrong_route] if scene.refused else []
        needed = [*view.focus, *self.under_way, *refusal]
        around = [*needed, *view.context, *scene.blamed]
        return how | {"box": _box(needed, scene.window), "around": _box(around, scene.window)}


def zoom_button(ui: Controls[ToggleZoom], pressed: bool) -> h.Node:
    label = _("Zoom")
    return ui.button(icon("zoom"), ToggleZoom(), "up-zoom", pressed=pressed, aria_label=label, title=label)


def grid(window: Window) -> dict[str, object]:
    """For the scripts: the top left corner of column 0 on floor 0, a field's size, and the rulers' labels."""
    frame = window.frame
    x, y = part(frame, geometry.left(0), geometry.top(0))
    return {
        "x": x,
        "y": y,
        "width": geometry.WIDTH / frame.width,
        "height": geometry.HEIGHT / frame.height,
        "aspect": frame.width / frame.height,
        "columns": {str(i): COLUMNS[i] for i in range(window.first_column, window.last_column + 1)},
        "floors": {str(i): str(i) for i in range(window.first_floor, min(window.last_floor + 1, ROOF_FLOOR))},
    }


def _box(fields: Sequence[Field], window: Window) -> list[float]:
    """The left, top, right and bottom edge around some fields. If one is on the roof, the sky is included."""
    columns, floors = [field.column for field in fields], [field.floor for field in fields]
    left, top = part(window.frame, geometry.left(min(columns)), geometry.top(max(floors)))
    right, bottom = part(window.frame, geometry.left(max(columns) + 1), geometry.top(min(floors) - 1))
    return [min(max(edge, 0), 1) for edge in (left, 0 if ROOF_FLOOR in floors else top, right, bottom)]
