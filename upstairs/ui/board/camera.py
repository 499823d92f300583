"""What part of a board's picture is in view. All measures are parts of the picture's width and height."""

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


def zoom_button(ui: Controls[ToggleZoom], pressed: bool) -> h.Node:
    label = _("Zoom")
    return ui.button(icon("zoom"), ToggleZoom(), "up-zoom", pressed=pressed, aria_label=label, title=label)


def grid(window: Window) -> dict[str, object]:
    """The top left corner of column 0 on floor 0, a field's size, and the rulers' labels."""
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


def framing(view: BoardView, under_way: Sequence[Field]) -> dict[str, object]:
    """What `camera.js` must keep in view, what it should, and whether there is anything to pick.

    The fields of a move that is still being shown stay in view until it is over.
    """
    scene = view.scene
    how: dict[str, object] = {
        "close": bool(scene.targets) and not under_way,
        "flipped": view.other_zoom,
        "scrolls": view.scrolls,
    }
    if not view.focus:
        return how
    refusal = [*scene.refused, *scene.blamed, *scene.wrong_route] if scene.refused else []
    needed = [*view.focus, *under_way, *refusal]
    around = [*needed, *view.context, *scene.blamed]
    return how | {"box": _box(needed, scene.window), "around": _box(around, scene.window)}


def _box(fields: Sequence[Field], window: Window) -> list[float]:
    """The left, top, right and bottom of some fields. The roof brings the sky above it."""
    columns, floors = [field.column for field in fields], [field.floor for field in fields]
    left, top = part(window.frame, geometry.left(min(columns)), geometry.top(max(floors)))
    right, bottom = part(window.frame, geometry.left(max(columns) + 1), geometry.top(min(floors) - 1))
    return [min(max(edge, 0), 1) for edge in (left, 0 if ROOF_FLOOR in floors else top, right, bottom)]
