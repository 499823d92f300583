"""The ten-minute path: a few of the course's tasks, each introduced by the base rule that it needs."""

from typing import NamedTuple

from upstairs.i18n import N_
from upstairs.lessons import course
from upstairs.lessons.tasks import Challenge


class PathStep(NamedTuple):
    task: Challenge
    rule: str


_STEPS = {
    "tower-first-steps": N_(
        "Race your blue agent to the roof. Each point is one step left or right. "
        "Only stairs, escalators and lifts change floors. Rings show where your move can end."
    ),
    "stairs-midway": N_("On stairs, each step goes from dot to dot. Get on and off at any dot."),
    "tower-stop-early": N_(
        "Fields are named by column and floor. Dark upright lines are not walls. "
        "A move uses all its points, and enters no field twice."
    ),
    "escalators-ride": N_(
        "Green escalators go up, purple ones down. The ride from square plate to arrowhead is one step."
    ),
    "lifts-ride": N_("A lift runs up and down its blue shaft, for one point a floor."),
    "lifts-walk-through": N_(
        "While anyone else stands in a shaft, you cannot ride it. "
        "You may still cross it sideways, or stop in it."
    ),
    "jumping-leapfrog": N_("You may jump other agents. Count their field as one step, but never stop on it."),
    "jumping-wall": N_("Guards wear black. They capture nobody, but you cannot jump them."),
    "tower-helicopter": N_(
        "The first agent to enter floor 21 escapes by the roof and wins, even with points left."
    ),
    "dice-pick": N_(
        "Each round begins with one shared roll: a white, neutral die per player. Each takes one in turn."
    ),
    "dice-guard-points": N_(
        "Two coloured dice are rolled too. "
        "Subtract your die from their sum, and move one guard that far. "
        "At zero or less, no guard moves."
    ),
    "dice-block-lift": N_(
        "Guards belong to nobody. They step as agents do, and jump guards but never agents."
    ),
    "traps-shut-in": N_(
        "An agent needs room for all of a die's steps. If no remaining die fits, it is out. "
        "The last agent left wins."
    ),
    "round-guided": N_("Agents start on floor 1, but not in a lift. Players take turns to start a round."),
}


def steps() -> list[PathStep]:
    tasks = {task.id: task for lesson in course.lessons() for task in lesson.tasks}
    return [PathStep(tasks[name], rule) for name, rule in _STEPS.items()]
