"""What the board shows of a game."""

from dataclasses import replace

from upstairs.art.geometry import Window
from upstairs.art.pictures import game_scene, layout_scene, trails
from upstairs.engine import wording
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.session.play.session import PlaySession
from upstairs.session.play.viewer import GameViewer
from upstairs.ui.board.view import BoardView, with_picker

_ZOOM = {"columns": 8, "floors": 14}
Seen = tuple[GameViewer | None, int]
"""Which game was on the board, and after how many moves."""


def game_board(session: PlaySession, seen: Seen) -> BoardView:
    if (viewer := session.viewer) is None:
        return BoardView(layout_scene(session.chooser.setup.layout))
    game, picker, coaching = viewer.replay.shown, viewer.picker, viewer.coaching
    scene = with_picker(game_scene(game), picker) if picker else game_scene(game)
    if coaching and coaching.warning:
        held_back = coaching.warning.played.move
        scene = replace(scene, route=held_back.route, asked=(held_back.target,))
    last_route = next((move.route for move in reversed(game.history) if move.route), ())
    focus = picker.focus() if picker else last_route or game.layout.tower.starts or game.position.figures
    advised, plies = coaching.focus() if coaching else (), game.plies
    in_review = session.review and not session.review.second_try  # A phone stays with the review.
    return BoardView(
        replace(scene, window=Window.around(focus, **_ZOOM)) if session.zoomed else scene,
        moment=(viewer, len(plies), game.position),
        focus=advised or (() if in_review else focus),
        walks=trails(plies[-1].events) if seen == (viewer, len(plies) - 1) else (),
        told=_since(viewer, seen),
        seats=game.seats,
        picker=picker,
        crowded=bool(advised),
    )


def _since(viewer: GameViewer, seen: Seen) -> str:
    """Every move that is new, in words. Looking back needs none: the prompt tells that move."""
    (seen_viewer, moves), game = seen, viewer.game
    if seen_viewer is not viewer or viewer.replay.looking_back:
        return ""
    if moves > len(game.plies):
        return _("The move is taken back.")
    return " ".join(
        wording.narrate(event, names(game.seats)) for ply in game.plies[moves:] for event in ply.events
    )
