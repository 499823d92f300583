"""How the coach's reasons are drawn on a board."""

from dataclasses import replace

from upstairs.analysis.coach.reasons import Rationale
from upstairs.art.pictures import trails
from upstairs.art.scene import Scene, Trail
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Roll


def with_doubt(scene: Scene, rationale: Rationale) -> Scene:
    """The scene with the move in question, and what speaks against it."""
    move = rationale.move
    if not isinstance(move, Roll):
        seat = rationale.position.player if isinstance(move, AgentMove) else None
        scene = replace(
            scene, seat=seat if move.route else scene.seat, route=move.route, asked=(move.target,)
        )
    return with_reason(scene, rationale)


def with_reason(scene: Scene, rationale: Rationale) -> Scene:
    """Draw a reason in place of the last moves' trails.

    It shows the move that is compared, with a tick or a cross, then the moves that would follow, and the
    figures or the way that make the difference.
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


def concerned(scene: Scene, rationale: Rationale, *named: int) -> list[Field]:
    """The fields that a reason marks, and those of the agents whose players it names."""
    if difference := rationale.difference:
        named += (difference.fact.seat, *(ply.player for ply in difference.sequel))
    agents = [field for field, seat in (*scene.figures, *scene.fallen) if seat in named]
    foreseen = (field for trail in scene.foreseen for field in trail.fields)
    marks = (*scene.asked, *scene.ticks, *scene.refused, *scene.blamed)
    return [*scene.route, *scene.wrong_route, *marks, *foreseen, *agents]
