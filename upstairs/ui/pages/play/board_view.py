"""What the board shows of a game."""

from collections.abc import Sequence
from dataclasses import replace

from upstairs.art.pictures import game_scene, layout_scene, trails
from upstairs.art.scene import Scene
from upstairs.engine import turns, wording
from upstairs.engine.events import Trapped
from upstairs.engine.fields import ROOF, Field
from upstairs.engine.game import Game
from upstairs.engine.position import Outcome, Phase
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.ui.board.view import BoardView, with_picker
from upstairs.ui.pages.play.coach.view import with_coach
from upstairs.ui.pages.play.session import PlaySession
from upstairs.ui.pages.play.viewer import GameViewer

Seen = tuple[GameViewer | None, int]
"""Which game the board showed last, and after how many moves."""


def game_board(session: PlaySession, seen: Seen) -> BoardView:
    if (viewer := session.viewer) is None:
        return BoardView(layout_scene(session.setup.layout))
    game, picker = viewer.replay.shown, viewer.picker
    scene = with_picker(game_scene(game), picker) if picker else game_scene(game)
    scene, advised = with_coach(scene, session, viewer)
    review, plies = session.review, game.plies
    events = plies[-1].events if plies else ()
    traps = [event for event in events if isinstance(event, Trapped)]
    trappers = [field for trap in traps for field in turns.trapped_by(game.position, trap)]
    lately = [field for trail in scene.trails[-2:] for field in trail.fields]
    agents = filter(None, game.agents) if game.phase is Phase.GUARD else ()
    is_new = seen == (viewer, len(plies) - 1)
    return BoardView(
        replace(scene, blamed=scene.blamed or tuple(trappers)),
        moment=(viewer, len(plies), game.position),
        focus=[*advised, *picker.focus()] if picker else advised or _happening(game, scene, trappers),
        context=() if scene.targets else [*lately, *(picker.reach() if picker else ()), *agents],
        other_zoom=session.zoomed,
        scrolls=bool(advised) or not (viewer.replay.looking_back or (review and not review.second_try)),
        walks=trails(events) if is_new else (),
        events=events if is_new else (),
        sounds=session.has_sounds,
        told=_since(viewer, seen),
        seats=game.seats,
        picker=picker,
    )


def _happening(game: Game, scene: Scene, trappers: Sequence[Field]) -> Sequence[Field]:
    """The fields to keep in view while others move: the last move, what it led to, and the next agent."""
    last = game.history[-1].route if game.plies else game.layout.tower.starts
    shown = [*last, *trappers, *(fallen.field for fallen in scene.fallen if game.outcome or trappers)]
    if game.outcome is Outcome.ROOF:
        return [*shown, *ROOF]
    is_next = game.phase is Phase.AGENT or (not shown and game.player is not None)
    return [
        *shown,
        *filter(None, [game.agents[game.player or 0]] if is_next else []),
    ] or game.position.figures


def _since(viewer: GameViewer, seen: Seen) -> str:
    """The moves since the last picture, for a screen reader. When looking back, the prompt has the move."""
    (seen_viewer, moves), game = seen, viewer.game
    if seen_viewer is not viewer or viewer.replay.looking_back:
        return ""
    if moves > len(game.plies):
        return _("The move is taken back.")
    return " ".join(
        wording.narrate(event, names(game.seats)) for ply in game.plies[moves:] for event in ply.events
    )
