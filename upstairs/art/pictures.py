"""Scenes for the engine's positions and refusals, and whole pictures of layouts and games."""

from collections.abc import Sequence
from dataclasses import replace

from upstairs.art import svg
from upstairs.art.building import backdrop
from upstairs.art.scene import Figure, Scene, Sight, Trail, scene_shapes
from upstairs.engine.events import Event, Played, ShotOut, Trapped
from upstairs.engine.fields import ROOF_FLOOR, Field, field_at
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.moves import AgentMove
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.tower import Fields
from upstairs.i18n import shown_name


def position_scene(position: Position, events: Sequence[Event] = ()) -> Scene:
    """The figures, blocked shafts and sight lines of a position, and the traces of the events before it."""
    tower, rules = position.tower, position.rules
    figures = [Figure(field, None) for field in position.guards]
    for seat, field in enumerate(position.agents):
        if field and position.outcome is Outcome.ROOF and seat == position.winner:
            field = field_at(field.column, ROOF_FLOOR)
        if field:
            figures.append(Figure(field, seat))
    return Scene(
        tower,
        figures=tuple(figures),
        fallen=tuple(Figure(e.field, e.player) for e in events if isinstance(e, Trapped | ShotOut)),
        blocked=_blocked_shafts(position),
        sights=tuple(Sight(guard, tower.sight(guard, rules)) for guard in position.guards if rules.armed),
        trails=trails(events),
    )


def _blocked_shafts(position: Position) -> tuple[Fields, ...]:
    """The shafts with a figure in them, except those that a figure which is to move may ride."""
    movers: Sequence[Field | None] = position.guards if position.phase is Phase.GUARD else ()
    if position.phase is Phase.AGENT and position.player is not None:
        movers = (position.agents[position.player],)
    blocked = position.tower.blocked_shafts(position.figures)
    for field in movers:
        if field and field in position.tower.shaft_at:
            for_it = position.mover(field).blocked_shafts
            blocked = tuple(shaft for shaft in blocked if shaft in for_it)
    return blocked


def game_scene(game: Game) -> Scene:
    """A game's position, with the traces of about one turn of each rival."""
    recent = game.plies[-(2 * len(game.seats) - 1) :]
    return position_scene(game.position, [event for ply in recent for event in ply.events])


def layout_scene(layout: Layout) -> Scene:
    return Scene(layout.tower, figures=tuple(Figure(field, None) for field in layout.guards))


def trails(events: Sequence[Event]) -> tuple[Trail, ...]:
    """The ways that figures went."""
    return tuple(
        Trail(event.move.route, event.player if isinstance(event.move, AgentMove) else None)
        for event in events
        if isinstance(event, Played) and event.move.route
    )


def with_refusal(scene: Scene, refusal: Refusal) -> Scene:
    """The scene with the refused field crossed, the causes framed, and the way it would take."""
    blamed = [
        field
        for cause in refusal.causes
        for field in cause.figures or cause.fields
        if cause.reason not in (Reason.NOT_FLOOR_ONE, Reason.TOO_FAR)
    ]
    refused = (refusal.target,) if refusal.target else ()
    return replace(scene, blamed=tuple(blamed), refused=refused, wrong_route=refusal.route, route=())


def scene_svg(scene: Scene, title: str) -> str:
    window = scene.window
    building = backdrop(scene.tower, window, with_helicopter=scene.with_helicopter)
    return svg.document(window.frame, title, (window.frame, building), (window.inside, scene_shapes(scene)))


def layout_svg(layout: Layout) -> str:
    return scene_svg(layout_scene(layout), shown_name(layout.name))


def game_svg(game: Game) -> str:
    return scene_svg(game_scene(game), shown_name(game.layout.name))
