"""The kinds of task. All are plain data: the engine supplies every answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from upstairs.engine import game_start
from upstairs.engine.arguments import check_flag, plain_int
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout
from upstairs.engine.position import MAX_POINTS, Position, arrange
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.tower import Fields
from upstairs.i18n import _
from upstairs.lessons.goals import LEARNER, Goal


@dataclass(frozen=True, init=False)
class Turn:
    """A turn of the learner with given dice: ``Turn(3)``, or ``Turn(2, 5, coloured=(3, 5))``.

    Without coloured dice no guard moves. With `guard`, the agent has moved already, and the learner moves
    a guard by that number of points. With `first`, the learner begins the round, and the rivals then take
    the dice that are left; otherwise they stand still. `starter` is the seat that began the round. Give it
    when some rivals have moved before the learner and others move afterwards.
    """

    dice: tuple[int, ...]
    coloured: tuple[int, ...]
    guard: int
    starter: int

    def __init__(
        self, *dice: int, coloured: Sequence[int] = (), guard: int = 0, first: bool = False, starter: int = 1
    ) -> None:
        dice, coloured = tuple(map(plain_int, dice)), tuple(map(plain_int, coloured))
        guard, starter = plain_int(guard), plain_int(starter)
        if not (dice or guard) or not all(die in DIE_FACES for die in dice):
            raise ValueError(_("A turn needs dice that show 1 to 6, or points for a guard."))
        if not 0 <= guard <= MAX_POINTS or sum(coloured) > MAX_POINTS + 1:
            raise ValueError(_("A guard has at most {limit} points.").format(limit=MAX_POINTS))
        starter = LEARNER if check_flag("first", first) else starter
        vars(self).update(dice=dice, coloured=coloured, guard=guard, starter=starter)


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    """Figures on a tower. The first agent is the learner's. If all are None, they must be placed first."""

    layout: Layout | str = "headquarters"
    agents: Sequence[str | None]
    guards: Sequence[str] = ()
    chips: Sequence[int] | None = None
    rules: Rules = field(default_factory=Rules)
    view: str = ""
    """Fields that must be in view, such as the corners "a1-h8". If empty, the whole tower is shown."""
    id: str = ""
    """The name that progress is stored under. It never changes."""

    def __post_init__(self) -> None:
        _checked = self.position, self.corners

    @cached_property
    def position(self) -> Position:
        layout = Layout.load(self.layout) if isinstance(self.layout, str) else self.layout
        if not any(self.agents):
            return game_start.before_placing(layout, self.rules, len(self.agents), self.guards)
        return arrange(layout.tower, self.rules, self.agents, self.guards, self.chips)

    @cached_property
    def corners(self) -> Fields:
        return tuple(map(Field, self.view.split("-"))) if self.view else ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Challenge(Setup):
    """What every kind of task has."""

    prompt: str
    idea: str = ""
    """The first hint."""
    praise: str = ""
    """A sentence that sums up the point of the task. It is shown once the task is solved."""
    teaches: Sequence[str] = ()
    """Names from `topics.RULES`."""
    corrects: Sequence[str] = ()
    """Names from `topics.BELIEFS`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Task(Challenge):
    """Make moves until the goals are met. A turn may also be a real roll, such as "roll 3 5 / 5 2"."""

    turns: Sequence[Turn | str]
    goals: Sequence[Goal]
    par: int | None = None
    """The fewest moves that solve it. Left out, the solver finds it."""
    show_targets: bool = True
    rivals_resist: bool = False
    """Whether rivals look for a move that makes the learner fail. Otherwise they just climb."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for flag in ("show_targets", "rivals_resist"):
            object.__setattr__(self, flag, check_flag(flag, getattr(self, flag)))
        if not self.turns or not self.goals:
            raise ValueError(_("A task needs at least one turn and one goal."))


@dataclass(frozen=True, kw_only=True, eq=False)
class _AboutAFigure(Challenge):
    points: int
    figure: str = ""
    """Where the figure in question stands. Left out, it is the learner's agent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "points", plain_int(self.points))
        self.position.routes(self.origin, self.points)

    @property
    def origin(self) -> Field:
        return Field(self.figure or self.agents[0])


@dataclass(frozen=True, kw_only=True, eq=False)
class Mark(_AboutAFigure):
    """Mark every field that the figure can reach."""

    @cached_property
    def answer(self) -> frozenset[Field]:
        return frozenset(self.position.routes(self.origin, self.points))


@dataclass(frozen=True, kw_only=True, eq=False)
class Judge(_AboutAFigure):
    """Say whether the figure may move to the target."""

    target: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _checked = Field(self.target)

    @cached_property
    def refusal(self) -> Refusal | None:
        return self.position.why_not(self.origin, self.points, self.target)


class Choice(NamedTuple):
    """An answer to a quiz: its label, its value, and the explanation to show if it is picked wrongly."""

    label: str
    value: object
    because: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Quiz(Challenge):
    """Say what happens next. `before` is played first; `after` is played once the answer is given.

    The right choice is the one whose value `fact` finds in the position at the end.
    """

    choices: Sequence[Choice]
    fact: Callable[[Position], object]
    before: Sequence[Turn | str] = ()
    after: Sequence[Turn | str] = ()


@dataclass(frozen=True)
class Lesson:
    """A notebook's tasks. `page` is its file's name without the suffix."""

    page: str
    title: str
    summary: str
    tasks: Sequence[Challenge]
