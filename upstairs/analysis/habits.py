"""Players made of simple habits, what a habit can see of a move, and matches between such players.

A habit is a function that scores an `Option`. All of this is for two players under the base rules. The
chapter on playing well shows how it is used.
"""

from __future__ import annotations

import dis
import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from upstairs.analysis import survey
from upstairs.analysis.schedule import Schedule
from upstairs.analysis.simulation.statistics import wilson
from upstairs.bots.outlook import outlooks, trap_chances
from upstairs.bots.players import Bot
from upstairs.bots.tower_facts import MAX_DETOUR, tower_facts
from upstairs.engine import masks
from upstairs.engine.arguments import plain_int
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.position import Outcome, Position
from upstairs.engine.rules import DIE_FACES
from upstairs.engine.tower import Fields
from upstairs.i18n import _

SCORES = Path(__file__).with_name("habit_scores.json")
"""The scores of the course's matches, which scripts/measure_habits.py writes."""
_choke_points = lru_cache(maxsize=2)(survey.choke_points)


def choke_points(layout: LayoutLike) -> Fields:
    """The fields on which one guard cuts every way from the start fields to the roof."""
    return _choke_points(as_layout(layout).tower)


class FieldFacts:
    """Facts about a field that hold in the empty building."""

    def __init__(self, position: Position, field: Field) -> None:
        self._position, self._facts = position, tower_facts(position.tower, position.rules)
        self.field = field
        self.steps = self._facts.distance[field]
        """The fewest steps that lead from here to the roof."""
        self.in_shaft = field in position.tower.shaft_at

    @property
    def is_choke_point(self) -> bool:
        return self.field in _choke_points(self._position.tower)


class Standing(FieldFacts):
    """How one agent stands among the other figures."""

    def __init__(self, position: Position, player: int = 0) -> None:
        player = plain_int(player)
        if not (field := position.agents[player]):
            raise ValueError(_("That player has no agent on the board."))
        super().__init__(position, field)
        self._player = player

    def __repr__(self) -> str:
        return f"<{self.field}: steps={self.steps}, detour={self.detour}>"

    @property
    def detour(self) -> int:
        """How many steps the other figures add to its way. If they cut it off, this is MAX_DETOUR."""
        position = self._position
        obstacles = masks.obstacles(position.rules, True, position.agents, position.guards)
        return min(
            self._facts.ways.best(self.field, obstacles ^ self.field.bit).steps - self.steps, MAX_DETOUR
        )

    @cached_property
    def gains(self) -> dict[int, int]:
        """For each die that the agent could use, how many steps nearer to the roof its best move leads."""
        routes = self._facts.routes(self.field)
        prospects = routes.prospects(routes.closed_by(self._position.agents, self._position.guards))
        return {die: gain for die, gain in zip(DIE_FACES, prospects.gains, strict=True) if gain is not None}

    @property
    def risk(self) -> float:
        """About how often one roll would trap it, if the rival took a die and moved a guard first."""
        view = outlooks(self._position)[self._player]
        return trap_chances(view.prospects.stuck, view.threats, self._position.rules.easy)[1]


class Option:
    """A legal move, and how things would stand after it."""

    def __init__(self, position: Position, move: Decision) -> None:
        self.move, self._player = move, position.player or 0
        self.die = move.die if isinstance(move, AgentMove) else 0
        self.dice_left = list(position.dice)
        """The die that is left for the rival in this round, if there is one."""
        agents, guards = list(position.agents), list(position.guards)
        if isinstance(move, GuardMove):
            guards[guards.index(move.origin)] = move.target
        else:
            agents[self._player] = move.target
        if self.die:
            self.dice_left.remove(self.die)
        self._after = position._replace(agents=tuple(agents), guards=tuple(guards))

    def __repr__(self) -> str:
        return repr(self.move)

    @property
    def guards(self) -> list[FieldFacts]:
        return [FieldFacts(self._after, guard) for guard in self._after.guards]

    @cached_property
    def me(self) -> Standing:
        return Standing(self._after, self._player)

    @cached_property
    def rival(self) -> Standing:
        return Standing(self._after, 1 - self._player)


Habit = Callable[[Option], float]


def options(game: Game) -> list[Option]:
    """An option for each legal move."""
    if len(game.agents) != 2:
        raise ValueError(_("Habits are for games of two players."))
    return [Option(game.position, move) for move in game.legal_moves() if isinstance(move, Decision)]


class HabitBot(Bot):
    """Takes the roof if it can. Otherwise its first habit decides, the second breaks ties, and so on."""

    def __init__(self, habits: Sequence[Habit], seed: int | None = None) -> None:
        super().__init__(seed)
        self._habits = habits

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        winning = [move for move in moves if isinstance(move, AgentMove) and move.target.floor == TOP_FLOOR]
        left = [Option(position, move) for move in winning or moves]
        for habit in self._habits:
            scores = list(map(habit, left))
            best = max(scores)
            left = [option for option, score in zip(left, scores, strict=True) if score == best]
        return [option.move for option in left]


class Score(NamedTuple):
    """The challenger's score. A game that nobody has won after 100 rounds counts as not won."""

    games: int = 0
    won: int = 0
    traps: int = 0
    """How many games ended in a trap, for either side."""
    unfinished: int = 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the share won."""
        return wilson(self.won, self.games)


def play_match(challenger: Sequence[Habit], rival: Sequence[Habit], games: int, seed: int) -> Iterator[Score]:
    """The score after each game on the standard tower.

    Two games in a row have the same dice and start fields, with the seats swapped.
    """
    sides = {"challenger": partial(HabitBot, challenger), "rival": partial(HabitBot, rival)}
    schedule, score = Schedule(sides, [Layout.load("headquarters")], seed), Score()
    for index in range(plain_int(games)):
        game = schedule.play(index)
        score = Score(
            index + 1,
            score.won + (game.winner is not None and game.seats[game.winner].name == "challenger"),
            score.traps + (game.outcome is Outcome.TRAPPED),
            score.unfinished + (game.outcome is None),
        )
        yield score


def stored_score(challenger: Sequence[Habit], rival: Sequence[Habit]) -> Score | None:
    """The score of the measured match whose habits have the very same code, if there is one."""
    for sides, score in _measured():
        pairs = zip((challenger, rival), sides, strict=True)
        if all(len(given) == len(side) and all(map(_same_code, given, side)) for given, side in pairs):
            return score
    return None


@cache
def _measured() -> list[tuple[list[list[Habit]], Score]]:
    """The habits of both sides, and the score. The file has the source of the habits that were measured."""
    table = json.loads(SCORES.read_bytes())
    habits: dict[str, Habit] = {}
    exec("\n".join(table["code"]), habits)
    return [
        ([[habits[name] for name in side.split()] for side in match.split("/")], Score(*entry["score"]))
        for match, entry in table["matches"].items()
    ]


def _same_code(function: object, measured: object) -> bool:
    """Whether two functions have the same code, and the functions that they call do too.

    The running Python has compiled both, so the answer does not depend on its version. Comments, a
    function's own name and its place in a file play no part.
    """
    if not (isinstance(function, FunctionType) and isinstance(measured, FunctionType)):
        return function is measured
    if _essence(function.__code__) != _essence(measured.__code__):
        return False
    if (function.__defaults__, function.__kwdefaults__) != (measured.__defaults__, measured.__kwdefaults__):
        return False
    return all(
        _same_code(function.__globals__.get(name), measured.__globals__.get(name))
        for name in global_names(measured.__code__)
    )


def global_names(code: CodeType) -> Iterator[str]:
    """The names that some code looks up outside itself, built-in ones included."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def _essence(code: CodeType) -> tuple[object, ...]:
    """The parts of compiled code that decide what it does."""
    constants = [_essence(one) if isinstance(one, CodeType) else repr(one) for one in code.co_consts]
    arguments = code.co_argcount, code.co_kwonlyargcount
    return code.co_code, code.co_exceptiontable, code.co_names, arguments, constants
