"""What lies before the referee: a tower, rules, figures and a question, and its text for the browser."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cached_property

from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.position import arrange
from upstairs.engine.rules import DIE_FACES, Rules, flags_on
from upstairs.engine.tower import Fields
from upstairs.i18n import _
from upstairs.session.referee.question import Question

FORMAT = 1
_EXAMPLE_AGENTS = (Field("c9"), Field("j9"))
_EXAMPLE_POINTS = 4


@dataclass(frozen=True)
class Case:
    """It is always possible: making an impossible one raises the engine's ValueError."""

    layout: Layout
    rules: Rules
    agents: tuple[Field | None, ...]
    guards: Fields
    figure: Field
    points: int

    def __post_init__(self) -> None:
        _checked = self.question.routes

    @cached_property
    def question(self) -> Question:
        position = arrange(self.layout.tower, self.rules, self.agents, self.guards)
        return Question(position, self.figure, self.points)

    @classmethod
    def example(cls, layout: Layout, rules: Rules) -> Case:
        """Two agents half-way up, and the layout's own guards."""
        return cls(layout, rules, _EXAMPLE_AGENTS, layout.guards, _EXAMPLE_AGENTS[0], _EXAMPLE_POINTS)

    @classmethod
    def of_game(cls, game: Game) -> Case:
        """A game's position, with a figure that is to move. A finished game is shown before its last move."""
        game = game.copy()
        if game.outcome:
            game.undo()
        # Before placing there is no agent yet, and a position needs one.
        agents = game.agents if any(game.agents) else game.layout.tower.starts[:1]
        figure, points = agents[game.player or 0] or next(filter(None, agents)), _EXAMPLE_POINTS
        match game.legal_moves():
            case [*_others, AgentMove(die)]:
                points = die
            case [GuardMove(origin), *_others]:
                figure, points = origin, game.guard_points
        return cls(game.layout, game.rules, agents, game.guards, figure, points)

    def about(self, figure: Field) -> Case:
        """The same figures, with another one in question."""
        return self._with(self.agents, self.guards, figure)

    def with_agent(self, field: Field) -> Case:
        """One more agent, in the first free seat."""
        seat = (*self.agents, None).index(None)
        return self._with((*self.agents[:seat], field, *self.agents[seat + 1 :]), self.guards, field)

    def with_guard(self, field: Field) -> Case:
        return self._with(self.agents, (*self.guards, field), self.figure)

    def moved_to(self, field: Field) -> Case:
        """The figure in question lifted onto a field, whatever the way there."""
        agents = tuple(field if agent == self.figure else agent for agent in self.agents)
        return self._with(agents, tuple(field if g == self.figure else g for g in self.guards), field)

    def without(self, field: Field) -> Case:
        self.question.position.mover(field)  # raises if nobody stands there
        agents = tuple(None if agent == field else agent for agent in self.agents)
        figure = next(filter(None, agents), field) if field == self.figure else self.figure
        return self._with(agents, tuple(guard for guard in self.guards if guard != field), figure)

    def _with(self, agents: tuple[Field | None, ...], guards: Fields, figure: Field) -> Case:
        points = min(self.points, max(DIE_FACES)) if figure in agents else self.points
        return replace(self, agents=agents, guards=guards, figure=figure, points=points)

    def dumps(self) -> str:
        table = {"format": FORMAT, "layout": self.layout.dumps(), "rules": flags_on(self.rules)}
        figures = {"agents": self.agents, "guards": self.guards, "figure": self.figure, "points": self.points}
        return json.dumps(table | figures)

    @classmethod
    def loads(cls, text: str) -> Case:
        """Raises ValueError for anything that `dumps` did not write."""
        damaged = ValueError(_("The stored position is damaged, and has been set aside."))
        try:
            table = json.loads(text)
            if table["format"] != FORMAT or type(table["points"]) is not int:
                raise damaged
            return cls(
                Layout.loads(table["layout"]),
                Rules(**dict.fromkeys(table["rules"], True)),
                tuple(None if name is None else Field(name) for name in table["agents"]),
                tuple(map(Field, table["guards"])),
                Field(table["figure"]),
                table["points"],
            )
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise damaged from None
