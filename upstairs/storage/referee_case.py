"""What lies before the referee: a tower, rules, figures, chips and a question, and how it is stored."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, TypeVar

from upstairs.analysis.question import Question
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.game import Game
from upstairs.engine.game_start import post_guards
from upstairs.engine.layout import Layout
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.position import arrange
from upstairs.engine.rules import CHIPS, DIE_FACES, Rules, flags_on
from upstairs.engine.seats import Seat
from upstairs.engine.tower import Fields
from upstairs.i18n import _
from upstairs.storage.store import Store

FORMAT = 2
"""Format 1 had no chips."""
_EXAMPLE_AGENTS = (Field("c9"), Field("j9"))
_EXAMPLE_POINTS = 4
_T = TypeVar("_T")


@dataclass(frozen=True)
class Case:
    """Figures on a tower, and one of them in question. An impossible case raises the engine's ValueError."""

    layout: Layout
    rules: Rules
    agents: tuple[Field | None, ...]
    guards: Fields
    chips: tuple[int, ...]
    figure: Field
    points: int

    def __post_init__(self) -> None:
        _checked = self.question.routes

    @cached_property
    def question(self) -> Question:
        position = arrange(self.layout.tower, self.rules, self.agents, self.guards, self.chips)
        return Question(position, self.figure, self.points)

    @classmethod
    def example(cls, layout: Layout, rules: Rules) -> Case:
        """Two agents half-way up, and guards where a game could begin with them."""
        agents, guards = _EXAMPLE_AGENTS, post_guards(layout, None, seed=0)
        return cls(layout, rules, agents, guards, (CHIPS,) * len(agents), agents[0], _EXAMPLE_POINTS)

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
        return cls(game.layout, game.rules, agents, game.guards, game.chips[: len(agents)], figure, points)

    def about(self, figure: Field) -> Case:
        """The same figures, with another one in question."""
        return self._with(self.agents, self.guards, figure)

    def with_agent(self, field: Field) -> Case:
        """One more agent, in the first free seat and with all its chips."""
        seat = (*self.agents, None).index(None)
        return self._with(_put(self.agents, seat, field), self.guards, field, _put(self.chips, seat, CHIPS))

    def with_chips(self, seat: int, count: int) -> Case:
        return replace(self, chips=_put(self.chips, seat, count))

    def with_rival(self) -> Case:
        """The case as a game can begin with it: a lone agent gets another, on a free start field."""
        position = self.question.position
        if len(position.seats_in) > 1:
            return self
        return self.with_agent(
            next(f for f in (*position.tower.starts, *FIELDS) if f not in position.figures)
        )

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

    def after_move(self, target: Field) -> Case:
        """The figure in question has made a legal move. Chips are paid, and whoever has none left is out."""
        after = self.question.move(target).position
        figure = target if target in after.figures else next(filter(None, after.agents), target)
        guards = tuple(target if guard == self.figure else guard for guard in self.guards)
        return self._with(after.agents, guards, figure, after.chips)

    def game(self, human: int, bot: str, start: int) -> Game:
        """A game that begins here with a roll. Computers take all seats but one."""
        case = self.with_rival()
        if human not in case.question.position.seats_in:
            raise ValueError(_("That player has no agent on the board."))
        seats = [Seat(bot=None if seat == human else bot) for seat in range(len(case.agents))]
        return Game.from_position(
            case.layout, case.agents, case.guards, case.chips, case.rules, seats=seats, start=start
        )

    def _with(
        self, agents: tuple[Field | None, ...], guards: Fields, figure: Field, chips: tuple[int, ...] = ()
    ) -> Case:
        points = min(self.points, max(DIE_FACES)) if figure in agents else self.points
        return replace(
            self, agents=agents, guards=guards, chips=chips or self.chips, figure=figure, points=points
        )

    def table(self, with_layout: bool = True) -> dict[str, object]:
        """The case as plain values, for JSON."""
        layout = {"layout": self.layout.dumps()} if with_layout else {}
        figures = {"agents": self.agents, "guards": self.guards, "chips": self.chips}
        question = {"figure": self.figure, "points": self.points}
        return {"format": FORMAT, **layout, "rules": flags_on(self.rules), **figures, **question}

    @classmethod
    def of_table(cls, table: Mapping[str, Any], layout: Layout) -> Case:
        """The case that `table` gave these values for. A damaged table raises an error."""
        if table["format"] not in (1, FORMAT) or type(table["points"]) is not int:
            raise ValueError(table)
        return cls(
            layout,
            Rules(**dict.fromkeys(table["rules"], True)),
            tuple(None if name is None else Field(name) for name in table["agents"]),
            tuple(map(Field, table["guards"])),
            (CHIPS,) * len(table["agents"]) if table["format"] == 1 else tuple(table["chips"]),
            Field(table["figure"]),
            table["points"],
        )


def _put(items: tuple[_T, ...], seat: int, item: _T) -> tuple[_T, ...]:
    """The items with that of one seat replaced. A new last seat is added at the end."""
    return (*items[:seat], item, *items[seat + 1 :])


KEY = "referee"
MAX_EARLIER = 100


@dataclass(frozen=True)
class Desk:
    """The case on the board, together with those that Undo leads back to."""

    case: Case
    earlier: tuple[Case, ...] = ()
    """The oldest first."""

    def dumps(self) -> str:
        """An earlier case has its tower's text only if the case after it has another tower."""
        earlier = self.earlier[-MAX_EARLIER:]
        tables = [
            case.table(with_layout=case.layout != following.layout)
            for case, following in zip(earlier, (*earlier[1:], self.case), strict=False)
        ]
        return json.dumps(self.case.table() | ({"earlier": tables} if tables else {}))

    @classmethod
    def loads(cls, text: str) -> Desk:
        """Raises ValueError for anything that `dumps` did not write."""
        read_layout = cache(Layout.loads)
        try:
            table = json.loads(text)
            cases = [Case.of_table(table, read_layout(table["layout"]))]
            for one in reversed(table.get("earlier", [])[-MAX_EARLIER:]):
                layout = read_layout(one["layout"]) if "layout" in one else cases[-1].layout
                cases.append(Case.of_table(one, layout))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise ValueError(_("The stored position is damaged, and has been set aside.")) from None
        return cls(cases[0], tuple(reversed(cases[1:])))


def read_desk(text: str) -> Desk | None:
    """None if the text is damaged."""
    try:
        return Desk.loads(text)
    except ValueError:
        return None


def keep_desk(store: Store, desk: Desk) -> None:
    store.keep_next(KEY, desk.dumps(), _with_other_case)


def add_desk(store: Store, text: str) -> None:
    """Take in a case that was set up elsewhere."""
    store.keep_merged(KEY, text, _with_other_case)


def _with_other_case(stored: str, other: str) -> str:
    """The stored case stays on the board, and Undo leads to the other one."""
    first, second = read_desk(stored), read_desk(other)
    if first is None or second is None:
        return stored if first else other
    if second.case in (first.case, *first.earlier):
        return stored
    return Desk(first.case, (*first.earlier, second.case)).dumps()
