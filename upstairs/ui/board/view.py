"""What a board shows: its view, the marks of a move being picked, the step buttons, and its still picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import htpy as h

from upstairs.art.geometry import Window
from upstairs.art.pictures import scene_png, with_refusal
from upstairs.art.scene import Scene, Target, Trail, scene_shapes
from upstairs.art.shapes import Shape, Text
from upstairs.engine import turns, wording
from upstairs.engine.events import Event
from upstairs.engine.fields import Field
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.moves import Place
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat, names
from upstairs.engine.slips import view_corners
from upstairs.i18n import _
from upstairs.ui.board import scene_text
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.board.replay import Replay, StepThrough
from upstairs.ui.toolkit.controls import Controls


class BoardView(NamedTuple):
    scene: Scene
    moment: object = None
    """Any value that changes whenever the same click would mean something else, such as the position."""
    focus: Sequence[Field] = ()
    """The fields that must be in view when the board has no room for the whole tower."""
    walks: Sequence[Trail] = ()
    """The routes along which figures walk before the scene is shown at rest."""
    context: Sequence[Field] = ()
    """Further fields to keep in view if there is room."""
    other_zoom: bool = False
    """Whether Zoom is pressed. A small board then shows the whole tower, and a large board a part of it."""
    scrolls: bool = True
    """Whether the page may scroll to the board."""
    events: Sequence[Event] = ()
    """What has just happened: shots, traps and the helicopter are shown after the walks."""
    sounds: bool = False
    told: str | None = None
    """What screen readers hear in place of the walks."""
    seats: Sequence[Seat] = (Seat(),) * 4
    picker: MovePicker | None = None
    """The picker of the move that the user is to make now, if there is one."""
    confirms_taps: bool = False
    """Whether a small field takes two taps, of which only the second is a pick."""
    drags: Literal["", "mouse", "any"] = ""
    """Which pointers can drag. With "any" a finger drags too, instead of scrolling the page."""
    overlay: Sequence[Shape] = ()
    """Shapes to draw on top of the scene."""
    described: Scene | None = None
    """A scene that includes what the overlay shows.

    The cursor and screen readers use it instead of `scene`.
    """
    label: str = ""
    """What screen readers get in place of the scene's description."""
    more_about: Callable[[Field], str] = lambda _field: ""
    """What to say about a field beyond what the scene has."""


def with_picker(scene: Scene, picker: MovePicker) -> Scene:
    """Add the picker's state to a scene: the figure to move, its targets, and the route or the refusal."""
    position, figure, shown = picker.position, picker.figure, picker.hovered or picker.pending
    offered = picker.offered.values() if picker.guided else ()
    scene = replace(
        scene,
        seat=None if position.phase is Phase.GUARD else position.player,
        active=(figure,) if figure else tuple(picker.free_guards if picker.guided else ()),
        blocked=position.mover(figure).blocked_shafts if figure else scene.blocked,
        targets=tuple(Target(move.target, move.hits, turns.is_fatal(position, move)) for move in offered),
        route=shown.route if shown else (),
        ticks=(picker.pending.target,) if isinstance(picker.pending, Place) else scene.ticks,
    )
    return with_refusal(scene, picker.refusal) if picker.refusal and not picker.hovered else scene


def step_buttons(ui: Controls[StepThrough], replay: Replay) -> h.Node:
    at_start, at_end = replay.index == 0, not replay.looking_back
    steps = (
        ("«", StepThrough("first"), _("To the start"), at_start),
        ("‹", StepThrough("back"), _("One move back"), at_start),
        ("›", StepThrough("forward"), _("One move forward"), at_end),
        ("»", StepThrough("last"), _("To the latest move"), at_end),
    )
    buttons = [
        ui.button(sign, command, aria_label=label, title=label, disabled=disabled, data_repeat=True)
        for sign, command, label, disabled in steps
    ]
    return h.div(".up-stepper")[buttons]


def told(game: Game, moves: int) -> list[str]:
    """A text for each of the game's last `moves` moves and rolls, or for all of them if `moves` is 0."""
    called = names(game.seats)
    return [" ".join(wording.narrate(event, called) for event in ply.events) for ply in game.plies[-moves:]]


def move_number(replay: Replay) -> str:
    return _("Move {number} of {total}").format(number=replay.index, total=replay.last)


def window_of(view: str, subject: Sequence[Field] = ()) -> Window:
    """The part of the tower between two corners, such as "a1-h8". An empty text means the whole tower.

    It widens to show the fields of the `subject`. If it shows none of them, it moves there instead.
    """
    window = Window.around(corners) if (corners := view_corners(view)) else Window()
    if subject and not any(map(window.shows, subject)):
        columns, floors = window.last_column - window.first_column, window.last_floor - window.first_floor
        return Window.around(subject, columns + 1, floors + 1)
    return window.widened(subject)


def still_board(scene: Scene, words: h.Node = None) -> h.Node:
    """A board's still form: some words, and the picture below them."""
    return words, h.p[still_picture(scene)]


def described(scene: Scene) -> str:
    return scene_text.position(scene, names([Seat()] * 4))


def still_picture(scene: Scene) -> h.Node:
    from upstairs.art import raster, typeface

    # The picture is a PNG, because notebook viewers strip SVG from HTML.
    source = raster.address(scene_png(scene))
    picture = h.img(src=source, alt=described(scene), width=round(scene.window.frame.width))
    texts = dict.fromkeys(shape.text for shape in scene_shapes(scene) if isinstance(shape, Text))
    if not (left_out := [quoted(text) for text in texts if typeface.missing_letters(text)]):
        return picture
    caption = _("Card names that this picture cannot show: {names}.").format(names=", ".join(left_out))
    return picture, h.br, h.small[caption]
