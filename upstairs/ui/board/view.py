"""What a board is to show, and the scene of a move that is being picked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from upstairs.art.pictures import with_refusal
from upstairs.art.scene import Scene, Target, Trail
from upstairs.art.shapes import Shape
from upstairs.engine import turns
from upstairs.engine.events import Event
from upstairs.engine.fields import Field
from upstairs.engine.moves import Place
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat
from upstairs.ui.board.picker import MovePicker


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
