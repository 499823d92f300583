"""The kinds of task whose answers the engine works out, and what they share with `Ask`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from upstairs.engine import files, game_start
from upstairs.engine.arguments import check_flag, plain_int
from upstairs.engine.fields import Field
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.moves import Roll, parse_move
from upstairs.engine.position import MAX_POINTS, Position, arrange
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.engine.slips import check_kind, list_of, view_corners, whole_number, wrong_value
from upstairs.engine.tower import Fields
from upstairs.i18n import _
from upstairs.lessons.as_code import call_code, task_code
from upstairs.lessons.goals import LEARNER, Goal
from upstairs.resources import STANDARD_LAYOUT


@dataclass(frozen=True, init=False, repr=False)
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
        dice = tuple(list_of("Turn", dice, int, "Turn(4, 5)"))
        coloured = tuple(list_of("coloured", coloured, int, "(3, 5)"))
        guard, starter = whole_number("guard", guard, 0, "4"), whole_number("starter", starter, 0, "1")
        if not (dice or guard) or not all(die in DIE_FACES for die in dice):
            raise ValueError(_("A turn needs dice that show 1 to 6, or points for a guard."))
        if coloured[2:] or not all(face in (DIE_FACES if coloured[1:] else range(1, 9)) for face in coloured):
            raise ValueError(_("The coloured dice are two that show 1 to 6, or one that shows 1 to 8."))
        if guard > MAX_POINTS:
            raise ValueError(_("A guard has at most {limit} points.").format(limit=MAX_POINTS))
        starter = LEARNER if check_flag("first", first) else starter
        vars(self).update(dice=dice, coloured=coloured, guard=guard, starter=starter)

    def __repr__(self) -> str:
        order = {LEARNER: {"first": True}, 1: {}}.get(self.starter, {"starter": self.starter})
        more = {"coloured": self.coloured, "guard": self.guard}
        return call_code("Turn", *self.dice, **{name: one for name, one in more.items() if one}, **order)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Setup:
    """Figures on a tower. The first agent is the learner's. If all are None, they must be placed first."""

    layout: LayoutLike = STANDARD_LAYOUT
    agents: Sequence[str | None]
    guards: Sequence[str] = ()
    chips: Sequence[int] | None = None
    rules: Rules = field(default_factory=Rules)
    view: str = ""
    """The part to show, such as "a1-h8". It grows to hold what a task is about. Empty is the whole tower."""
    id: str = ""
    """The name that progress is stored under. It never changes."""

    def __post_init__(self) -> None:
        check_kind("layout", self.layout, Layout | str | os.PathLike, '"hotel"')
        check_kind("rules", self.rules, Rules | None, "Rules(armed=True)")
        check_kind("id", self.id, str, '"my-climb"')
        self._keep(
            layout=self.tower,
            rules=self.rules or Rules(),
            agents=list_of("agents", self.agents, str | None, '["b1", "k1"]'),
            guards=list_of("guards", self.guards, str, '["e4"]'),
            chips=None if self.chips is None else list_of("chips", self.chips, int, "[5, 3]"),
        )
        _checked = self.position, self.corners

    def _keep(self, **checked: object) -> None:
        """Put checked values in the place of the given ones, although the class is frozen."""
        vars(self).update(checked)

    @property
    def tower(self) -> Layout:
        """The layout, even if it was given by its name or its path."""
        return as_layout(self.layout)

    @cached_property
    def position(self) -> Position:
        if self.agents and not any(self.agents):
            return game_start.before_placing(self.tower, self.rules, len(self.agents), self.guards)
        return arrange(self.tower.tower, self.rules, self.agents, self.guards, self.chips)

    @cached_property
    def corners(self) -> Fields:
        return view_corners(self.view)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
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

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("prompt", "idea", "praise"):
            check_kind(name, getattr(self, name), str, '"…"')
        self._keep(
            teaches=list_of("teaches", self.teaches, str, '["lift"]'),
            corrects=list_of("corrects", self.corrects, str, '["stop-early"]'),
        )

    def __repr__(self) -> str:
        return task_code(self)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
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
        self._keep(
            turns=list_of("turns", self.turns, Turn | str, "[Turn(4, 5), Turn(2)]"),
            goals=list_of("goals", self.goals, Goal, '[Reach("f5"), Survive()]'),
            par=None if self.par is None else whole_number("par", self.par, 1, "2"),
            show_targets=check_flag("show_targets", self.show_targets),
            rivals_resist=check_flag("rivals_resist", self.rivals_resist),
        )
        if not self.turns or not self.goals:
            raise ValueError(_("A task needs at least one turn and one goal."))
        for turn in self.turns:
            if isinstance(turn, str) and not isinstance(parse_move(turn), Roll):
                message = _(
                    'Each of the turns is a Turn or a roll, such as Turn(4) or "roll 3 5 / 5 2", not {text}.'
                )
                raise ValueError(message.format(text=files.quoted(turn)))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _AboutAFigure(Challenge):
    points: int
    figure: str = ""
    """Where the figure in question stands. Left out, it is the learner's agent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._keep(points=plain_int(self.points))
        if not (self.figure or self.agents[LEARNER]):
            raise ValueError(wrong_value("agents", '["b1", "k1"]', self.agents))
        self.position.routes(self.origin, self.points)

    @property
    def origin(self) -> Field:
        return Field(self.figure or self.agents[0])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Mark(_AboutAFigure):
    """Mark every field that the figure can reach."""

    @cached_property
    def answer(self) -> frozenset[Field]:
        return frozenset(self.position.routes(self.origin, self.points))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Judge(_AboutAFigure):
    """Say whether the figure may move to the target."""

    target: str

    def __post_init__(self) -> None:
        super().__post_init__()
        check_kind("target", self.target, str, '"e4"')
        self._keep(target=Field(self.target))

    @cached_property
    def refusal(self) -> Refusal | None:
        return self.position.why_not(self.origin, self.points, self.target)


@dataclass(frozen=True)
class Lesson:
    """A notebook's tasks. `page` is its file's name without the suffix."""

    page: str
    title: str
    summary: str
    tasks: Sequence[Challenge]
