"""The ten-minute path: the base rules in a few tasks of the course, each after the sentence that it needs."""

from typing import NamedTuple

from upstairs.i18n import N_
from upstairs.lessons import course
from upstairs.lessons.tasks import Challenge


class PathStep(NamedTuple):
    task: Challenge
    rule: str


_STEPS = {
    "tower-first-steps": N_(
        "You are the blue agent. Each point is one step to the next field, and rings show where you can go."
    ),
    "stairs-midway": N_(
        "Stairs, slanting or upright, take one step from dot to dot. Get on and off at any dot."
    ),
    "tower-stop-early": N_(
        "Fields are named by column and floor. Dark lines are not walls. "
        "A move uses all its points, and enters no field twice."
    ),
    "escalators-ride": N_(
        "Green escalators go up, purple ones down. The ride from square plate to arrowhead is one step."
    ),
    "lifts-ride": N_("A lift runs up and down its blue shaft, for one point a floor."),
    "lifts-walk-through": N_(
        "A figure in a shaft has the cabin, so nobody else can ride. You can still walk through the shaft."
    ),
    "jumping-leapfrog": N_(
        "You may jump other agents. Their field costs its step, and you cannot stop on it."
    ),
    "jumping-wall": N_("Guards wear black. They capture nobody, but you cannot jump them."),
    "tower-helicopter": N_(
        "The first agent to enter floor 21 escapes by the roof and wins, even with points left."
    ),
    "dice-pick": N_(
        "Each round begins with one shared roll: a white, neutral die per player. Each takes one in turn."
    ),
    "dice-guard-points": N_(
        "Two coloured dice are rolled too. Add them up, subtract your die, and move one guard that far."
    ),
    "dice-block-lift": N_(
        "Guards belong to nobody. They step as agents do, and jump guards but never agents. "
        "With no points left, none moves."
    ),
    "traps-shut-in": N_(
        "Any agent that can use up none of the dice is out, yours too. The last one left wins."
    ),
    "round-guided": N_("Agents start on floor 1, but not in a lift. Players take turns to start a round."),
}


def steps() -> list[PathStep]:
    tasks = {task.id: task for lesson in course.lessons() for task in lesson.tasks}
    return [PathStep(tasks[name], rule) for name, rule in _STEPS.items()]
