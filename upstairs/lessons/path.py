"""The ten-minute path: the base rules in a few tasks of the course, each after the sentence that it needs."""

from typing import NamedTuple

from upstairs.i18n import N_
from upstairs.lessons import course
from upstairs.lessons.tasks import Challenge


class Station(NamedTuple):
    task: Challenge
    rule: str


_STATIONS = {
    "tower-first-steps": N_(
        "You are the blue agent, racing to the roof. Each point on a die is one step to the next field."
    ),
    "stairs-midway": N_(
        "On stairs, each step takes you from one dot to the next, up or down. Get on and off at any dot."
    ),
    "tower-stop-early": N_("A move uses all its points, and never enters a field twice."),
    "escalators-ride": N_(
        "An escalator takes you from its ring to its arrowhead in one step, and never back."
    ),
    "lifts-ride": N_("A lift runs up and down its blue shaft, for one point a floor."),
    "lifts-walk-through": N_(
        "Any other figure in a shaft stops the whole lift. You can still walk through the shaft."
    ),
    "jumping-leapfrog": N_(
        "You may jump other agents. Their field costs its step, and you cannot stop on it."
    ),
    "jumping-wall": N_(
        "Guards wear black. They capture nobody, but agents and guards never jump each other."
    ),
    "tower-helicopter": N_(
        "The first agent to enter floor 21 escapes by the roof and wins, even with points left."
    ),
    "dice-pick": N_("Each round, one player rolls a white die for everyone. In turn, each player takes one."),
    "dice-guard-points": N_(
        "Two coloured dice are rolled too. After your agent, you move a guard by their sum minus your die."
    ),
    "dice-block-lift": N_("Guards belong to nobody, and step as agents do. Put them in your rivals’ way."),
    "traps-shut-in": N_("The last agent left in the game wins too."),
    "round-guided": N_("Agents start on floor 1, but not in a lift. Players take turns to start a round."),
}


def stations() -> list[Station]:
    tasks = {task.id: task for lesson in course.lessons() for task in lesson.tasks}
    return [Station(tasks[name], rule) for name, rule in _STATIONS.items()]
