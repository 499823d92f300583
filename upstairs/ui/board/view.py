"""What a board is to show, and the scene of a move that is being picked."""

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import htpy as h

from upstairs.art.building import backdrop
from upstairs.art.geometry import Window
from upstairs.art.pictures import with_refusal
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
from upstairs.i18n import _
from upstairs.ui.board import scene_text
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.board.replay import Replay, StepThrough
from upstairs.ui.toolkit.controls import Controls


class BoardView(NamedTuple):
    scene: Scene
    moment: object = None
    """Anything that changes whenever clicks change their meaning."""
    focus: Sequence[Field] = ()
    """What must be in view, on a board that has no room for all."""
    walks: Sequence[Trail] = ()
    """Figures go along these first."""
    context: Sequence[Field] = ()
    """What should be in view too."""
    other_zoom: bool = False
    """Whether a board that would show a part shows all, and one that would show all a part."""
    scrolls: bool = True
    """Whether the page may scroll to the board."""
    events: Sequence[Event] = ()
    """What has just happened: shots, traps and the helicopter are shown after the walks."""
    sounds: bool = False
    told: str | None = None
    """What screen readers hear in place of the walks."""
    seats: Sequence[Seat] = (Seat(),) * 4
    picker: MovePicker | None = None
    """The decision that is open."""
    confirms_taps: bool = False
    """Whether a small field takes two taps, of which only the second is a pick."""
    drags: Literal["", "mouse", "any"] = ""
    """What may drag. With "any" a finger does, and so does not scroll the page."""
    overlay: Sequence[Shape] = ()
    """Goes on top of the scene."""
    described: Scene | None = None
    """A scene with what the overlay shows, for the cursor and for screen readers."""
    label: str = ""
    """What screen readers get in place of the scene's description."""
    more_about: Callable[[Field], str] = lambda _field: ""
    """What to say about a field beyond what the scene has."""


def with_picker(scene: Scene, picker: MovePicker) -> Scene:
    """The scene with the figure to move, its targets, and the route or refusal."""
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
    """What happened in the last so many moves and rolls: a sentence or more for each. 0 means all."""
    called = names(game.seats)
    return [" ".join(wording.narrate(event, called) for event in ply.events) for ply in game.plies[-moves:]]


def move_number(replay: Replay) -> str:
    return _("Move {number} of {total}").format(number=replay.index, total=replay.last)


def window_of(view: str) -> Window:
    """The part of the tower between corners such as "a1-h8". With none, all of it."""
    return Window.around(map(Field, view.split("-"))) if view else Window()


_COLOURS = 96


def still_board(scene: Scene, words: h.Node = None) -> h.Node:
    """Some words, and below them the picture."""
    return words, h.p[still_picture(scene)]


def described(scene: Scene) -> str:
    return scene_text.position(scene, names([Seat()] * 4))


def still_picture(scene: Scene) -> h.Node:
    from PIL import Image

    from upstairs.art import raster, typeface

    window, frame = scene.window, scene.window.frame
    building = list(backdrop(scene.tower, window))
    png = raster.document(frame, (frame, building), (window.inside, scene_shapes(scene)))
    # A palette takes a third of the bytes, and a notebook holds many pictures.
    small = Image.open(io.BytesIO(png)).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    source = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    picture = h.img(src=source, alt=described(scene), width=round(frame.width))
    texts = dict.fromkeys(shape.text for shape in building if isinstance(shape, Text))
    if not (left_out := [quoted(text) for text in texts if typeface.missing_letters(text)]):
        return picture
    caption = _("Card names that this picture cannot show: {names}.").format(names=", ".join(left_out))
    return picture, h.br, h.small[caption]
