"""The coach's reason, drawn on the board."""

from dataclasses import replace

from upstairs.analysis.coach.reasons import Rationale
from upstairs.art.pictures import trails
from upstairs.art.scene import Scene, Trail
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Roll
from upstairs.session.play.review import SecondTry
from upstairs.session.play.session import PlaySession
from upstairs.session.play.viewer import GameViewer


def with_coach(scene: Scene, session: PlaySession, viewer: GameViewer) -> Scene | None:
    """The scene with the reason that the panel gives, if it gives one."""
    review, coaching = session.review, viewer.coaching
    if review and (swing := review.on_the_board(viewer.replay)):
        return _with_doubt(scene, review.review.rationales[swing.moves])
    if isinstance(viewer, SecondTry) and viewer.rationale:
        return _with_reason(scene, viewer.rationale)
    if coaching and coaching.in_view:
        return (_with_doubt if coaching.warning else _with_reason)(scene, coaching.in_view)
    return None


def _with_doubt(scene: Scene, rationale: Rationale) -> Scene:
    """The scene with the move in question, and what speaks against it."""
    move = rationale.move
    if not isinstance(move, Roll):
        seat = rationale.position.player if isinstance(move, AgentMove) else None
        scene = replace(
            scene, seat=seat if move.route else scene.seat, route=move.route, asked=(move.target,)
        )
    return _with_reason(scene, rationale)


def _with_reason(scene: Scene, rationale: Rationale) -> Scene:
    """The other move with a tick or a cross, the moves that follow, and the figures or the way that matter.

    They take the place of the last moves' traces.
    """
    other, difference = rationale.other, rationale.difference
    if other:
        seat = rationale.position.player if isinstance(other, AgentMove) else None
        scene = replace(scene, trails=(), foreseen=(Trail(other.route, seat),) if other.route else ())
        mark = (other.target,)
        scene = replace(scene, refused=mark) if rationale.gap > 0 else replace(scene, ticks=mark)
    if difference is None:
        return scene
    fact, later = difference.fact, trails([event for ply in difference.sequel for event in ply.events])
    threat = (Trail(fact.threat.route, None),) if fact.threat else ()
    way = (Trail(fact.way, fact.seat),) if fact.way else ()
    stopped = difference.stopped.route if difference.stopped else ()
    foreseen = (*scene.foreseen, *later, *threat)
    return replace(scene, trails=way, foreseen=foreseen, blamed=fact.figures, wrong_route=stopped)


def marked(scene: Scene) -> list[Field]:
    """The fields that must be in view for a reason to be seen."""
    foreseen = (field for trail in scene.foreseen for field in trail.fields)
    marks = (*scene.asked, *scene.ticks, *scene.refused, *scene.blamed)
    return [*scene.route, *scene.wrong_route, *marks, *foreseen]
