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
    "stairs-midway": N_("On stairs, each step takes you to the next dot. You can get on and off at any dot."),
    "tower-stop-early": N_(
        "Fields are named by column and floor. The dark upright lines are not walls. "
        "You must use all your points, and cannot visit a field twice in one move."
    ),
    "escalators-ride": N_(
        "Green escalators go up, and purple ones go down. "
        "The whole ride, from the square plate to the arrowhead, is one step."
    ),
    "lifts-ride": N_("A lift runs up and down its blue shaft. Each floor costs one point."),
    "lifts-walk-through": N_(
        "You cannot ride a lift while anyone else is in its shaft. "
        "You can still walk across the shaft or stop in it."
    ),
    "jumping-leapfrog": N_(
        "You can jump over other agents. Their field counts as one step, but you cannot stop on it."
    ),
    "jumping-wall": N_(
        "The figures in black are guards. They never catch anyone, but you cannot jump over them."
    ),
    "tower-helicopter": N_(
        "The first agent to reach floor 21 escapes to the roof and wins, even with points left over."
    ),
    "dice-pick": N_(
        "At the start of each round, one white (neutral) die is rolled for each player. "
        "You then take one each, in turn."
    ),
    "dice-guard-points": N_(
        "Two coloured dice are rolled too. Subtract your die from their sum, and move one guard that "
        "far. If nothing is left, no guard moves."
    ),
    "dice-block-lift": N_(
        "Anyone can move any guard. "
        "Guards move like agents, and can jump over each other but never over agents."
    ),
    "traps-shut-in": N_(
        "You need enough room to use all your points. "
        "If none of the remaining dice fits, you are out. The last agent left wins."
    ),
    "round-guided": N_("Agents start on floor 1, but not in a lift. Players take turns to start a round."),
}


def steps() -> list[PathStep]:
    tasks = {task.id: task for lesson in course.lessons() for task in lesson.tasks}
    return [PathStep(tasks[name], rule) for name, rule in _STEPS.items()]
