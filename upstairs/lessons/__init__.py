"""Tasks as data, with their checker and solver. `upstairs.ui.Exercise` puts them on a board."""

from upstairs.lessons.ask import Ask
from upstairs.lessons.goals import Block, GuardTo, KeepChips, KnockOut, Reach, Survive, Win
from upstairs.lessons.solver import solve
from upstairs.lessons.tasks import Judge, Mark, Task, Turn

__all__ = [
    "Ask",
    "Block",
    "GuardTo",
    "Judge",
    "KeepChips",
    "KnockOut",
    "Mark",
    "Reach",
    "Survive",
    "Task",
    "Turn",
    "Win",
    "solve",
]
