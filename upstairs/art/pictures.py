"""Scenes for the engine's positions and refusals, and whole pictures of layouts, games and opponents.

This is the one module of `art` that the engine imports, and only when a notebook asks for a picture.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from upstairs.art import palette, svg
from upstairs.art.building import backdrop, card_box
from upstairs.art.geometry import Window, centre
from upstairs.art.scene import Figure, Scene, Sight, Trail, scene_shapes
from upstairs.art.shapes import Circle, Line, Polygon, Rect, Shape
from upstairs.engine.card_edits import OWN_NAMES
from upstairs.engine.cards import Card
from upstairs.engine.events import Event, Played, ShotOut, Trapped
from upstairs.engine.fields import CARD_FIELDS, ROOF_FLOOR, SLOTS, Field, field_at
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.moves import AgentMove
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.tower import Fields, Tower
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


def scene_png(scene: Scene) -> bytes:
    """A picture for a saved notebook, whose viewers may strip an SVG."""
    from upstairs.art import raster  # Few pages need Pillow.

    window = scene.window
    layers = (window.frame, backdrop(scene.tower, window)), (window.inside, scene_shapes(scene))
    return raster.with_palette(raster.document(window.frame, *layers))


def notebook_png(scene: Scene) -> tuple[bytes, dict[str, int]]:
    """What `_repr_png_` returns: the picture, which has pixels to spare, and the width to show it at."""
    return scene_png(scene), {"width": round(scene.window.frame.width)}


def layout_svg(layout: Layout) -> str:
    return scene_svg(layout_scene(layout), shown_name(layout.name))


def position_svg(position: Position) -> str:
    return scene_svg(position_scene(position), "Upstairs")


def game_svg(game: Game) -> str:
    return scene_svg(game_scene(game), shown_name(game.layout.name))


def tower_svg(tower: Tower) -> str:
    """A small picture of a tower in a few strokes, for choosing one."""
    box = Window().inside
    return svg.document(box, "", (box, [box._replace(fill=palette.NIGHT), *_strokes(tower)]))


def card_svg(card: Card, name: str) -> str:
    """One card by itself, in the colours that its name gives it."""
    cards = tuple(card if slot == OWN_NAMES else Card() for slot in SLOTS)
    box, window = card_box(OWN_NAMES), Window.around(CARD_FIELDS[OWN_NAMES])
    return svg.document(box, "", (box, backdrop(Tower(cards, (name,) * len(SLOTS)), window)))


def _strokes(tower: Tower) -> Iterator[Shape]:
    for slot in SLOTS:
        yield card_box(slot)._replace(fill=palette.WHITE, stroke=palette.FLOOR, line=4)
    for shaft in tower.shafts:
        yield Line([centre(shaft[0]), centre(shaft[-1])], palette.LIFT_DARK, 22)
    for stairs in tower.stairs:
        yield Line(list(map(centre, stairs)), palette.WOOD, 14)
    for start, end in tower.escalators:
        yield Line([centre(start), centre(end)], palette.UP if end.floor > start.floor else palette.DOWN, 14)


_FACE = Rect(-24, -24, 48, 48)
_SMILE = Line([(-4, 7), (-1.5, 8.6), (1.5, 8.6), (4, 7)], palette.INK, 1.3)
_EYES = [Circle((side * 4.2, 0), 1.4, palette.INK) for side in (-1, 1)]
_LOOKS: dict[str | None, tuple[str, list[Shape]]] = {
    None: (  # A friend, with a fringe.
        palette.PLAYERS[0],
        [Polygon([(-12, 1), (-12, -8), (-6, -14), (6, -14), (12, -8), (12, 1), (5, -7), (-6, -5)],
                 palette.WOOD_DARK), *_EYES, _SMILE],
    ),
    "random": (  # A party hat, and a look in two directions.
        palette.PLAYERS[3],
        [Polygon([(-9, -7), (5, -23), (9, -7)], palette.GOLD),
         Circle((-4.2, -1), 2.4, palette.WHITE, palette.INK),
         Circle((4.2, 1), 1.4, palette.INK), Circle((0, 7.5), 2, palette.INK)],
    ),
    "runner": (  # A sweatband.
        palette.PLAYERS[2],
        [Line([(-10, -6), (10, -6), (17, -2)], palette.DANGER, 4), *_EYES, _SMILE],
    ),
    "club": (  # A flat cap and a moustache.
        palette.PLAYERS[1],
        [Polygon([(-12, -5), (-9, -13), (8, -13), (17, -5)], palette.DOWN), *_EYES,
         Line([(-6, 7), (0, 5), (6, 7)], palette.WOOD_DARK, 2.6)],
    ),
    "expert": (  # A black hat and dark glasses.
        palette.GUARD,
        [Polygon([(-9, -7), (-8, -18), (0, -16), (8, -18), (9, -7)], palette.GUARD),
         Line([(-16, -7), (16, -7)], palette.GUARD, 3), Line([(-7, 0), (7, 0)], palette.INK, 4),
         Line([(-2, 8), (4, 7)], palette.INK, 1.3)],
    ),
}  # fmt: skip


def face_svg(bot: str | None) -> str:
    """A computer player's face, or a human's if `bot` is None."""
    coat, looks = _LOOKS[bot]
    head: list[Shape] = [
        _FACE._replace(fill=palette.LIFT),
        Circle((0, 30), 19, coat),
        Circle((0, 1), 11.5, palette.SKIN, palette.INK, 0.6),
    ]
    return svg.document(_FACE, "", (_FACE, [*head, *looks]))
