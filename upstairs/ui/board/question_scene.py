"""The referee's answer as a picture."""

from dataclasses import replace

from upstairs.analysis.question import Question
from upstairs.art.pictures import position_scene, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine.fields import Field


def question_scene(question: Question, target: Field | None = None) -> Scene:
    """Every field in reach ringed, and the route to the target or the cause of its refusal."""
    position, figure, routes = question.position, question.figure, question.routes
    scene = replace(
        position_scene(position),
        seat=question.seat,
        active=(figure,),
        blocked=position.mover(figure).blocked_shafts,
        targets=tuple(Target(field, len(question.shots(field))) for field in routes),
        route=routes[target].fields if target in routes else (),
    )
    refusal = position.why_not(figure, question.points, target) if target else None
    return with_refusal(scene, refusal) if refusal else scene
