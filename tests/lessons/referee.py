"""Tasks run once more on the reference rules, with their goals judged there, and rules to lift from them."""

from copy import copy
from functools import cache
from itertools import permutations

from tests import reference
from tests.reference import TOP_FLOOR, column_of, floor_of
from upstairs import Layout
from upstairs.engine.rules import flags_on
from upstairs.engine.tower import passed_over
from upstairs.lessons import Block, GuardTo, KeepChips, KnockOut, Reach, Survive, Turn, Win

ROOF = ("e22", "f22", "g22", "h22")


def layout_of(setup):
    return Layout.load(setup.layout) if isinstance(setup.layout, str) else setup.layout


@cache
def plain_tower(layout):
    return reference.Tower(layout.dumps())


@cache
def _moves(tower, rules, agents, guards, start, points):
    return reference.Figure(tower, rules, agents, guards, start).moves(points)


class _RememberingFigure(reference.Figure):
    def moves(self, points):
        agents, guards = set(self.agents), set(self.guards)
        (agents if self.is_agent else guards).add(self.start)
        return _moves(
            self.tower, frozenset(self.rules), frozenset(agents), frozenset(guards), self.start, points
        )


class Table(reference.State):
    """The reference's game, to which turns can be dealt. A round also ends when its dice run out."""

    @classmethod
    def of(cls, setup):
        tower = plain_tower(layout_of(setup))
        return cls(tower, flags_on(setup.rules), setup.agents, setup.guards, setup.chips)

    def figure(self, start):
        return _RememberingFigure(self.tower, self.rules, self.agents, self.guards, start)

    def _begin_turn(self):
        if self.dice:
            super()._begin_turn()
        else:
            self._end_turn()

    def after(self, action):
        """A new table, after a move in notation or a `Turn` of the learner."""
        table = self._copy()
        if not isinstance(action, Turn):
            table.play(action)
            return table
        table.player, table.start_player = 0, action.starter % len(self.agents)
        table.dice, table.coloured, table.guard_points = list(action.dice), sum(action.coloured), action.guard
        (table._begin_guard_move if action.guard else table._begin_turn)()
        return table

    def after_legal(self, move):
        """The same for one of `legal_moves`, without listing them all again to check it."""
        table, (word, *rest) = self._copy(), move.split()
        getattr(table, f"_play_{word}")(*rest)
        return table

    def _copy(self):
        table = copy(self)
        for name in ("agents", "guards", "chips", "dice"):
            setattr(table, name, list(getattr(self, name)))
        return table

    def picture(self):
        """What must agree with the engine: see `picture`."""
        return self.phase, self.player, self.winner, self.agents, sorted(self.guards), self.chips

    def movers(self):
        """The fields and points of the figures that the player may move now."""
        if self.phase == "agent":
            return [(self.agents[self.player], die) for die in sorted(set(self.dice))]
        return [(guard, self.guard_points) for guard in self.guards if self.phase == "guard"]


def picture(position):
    """An engine's position in the terms of `Table.picture`."""
    figures = list(position.agents), sorted(position.guards)
    return position.phase, position.player, position.winner, *figures, list(position.chips)


class Attempt:
    """A line of play in a task. Only the rivals' choices come from outside."""

    def __init__(self, task):
        self.task, self.table = task, Table.of(task)
        self.turns_left, self.stops = tuple(task.turns), frozenset()

    def after(self, move, replies):
        """The attempt after the learner's move (None at the start), once it is the learner's go again."""
        attempt, replies = copy(self), list(replies)
        if move:
            attempt._do(move)
            if move.startswith(("agent", "place")):
                attempt.stops |= {move.split()[-1]}
        while attempt.verdict() == "OPEN":
            table = attempt.table
            if table.phase == "roll" and (table.player != 0 or isinstance(attempt.turns_left[0], Turn)):
                attempt._do(attempt.turns_left[0])
            elif table.player != 0:
                attempt._do(replies.pop(0))
            else:
                break
        assert not replies, "rivals moved out of turn"
        return attempt

    def _do(self, action):
        if self.table.phase == "roll":
            self.turns_left = self.turns_left[1:]
        self.table = self.table.after(action)

    def options(self):
        if self.verdict() != "OPEN":
            return []
        return [self.turns_left[0]] if self.table.phase == "roll" else self.table.legal_moves()

    def finished(self):
        return self.table.phase == "over" or (self.table.phase == "roll" and not self.turns_left)

    def is_out(self, seat):
        return self.table.phase != "place" and self.table.agents[seat] is None

    def met(self, goal):
        table = self.table
        match goal:
            case Reach():
                return set(goal.fields) <= self.stops
            case GuardTo():
                return goal.field in table.guards
            case Block():
                return bool(table.tower.shaft(goal.field) & set(table.guards))
            case Win():
                return table.winner == 0
            case KnockOut():
                return self.is_out(goal.seat)
            case Survive():
                return self.finished() and not table.winner
            case KeepChips():
                return table.chips[0] >= goal.chips
        raise NotImplementedError(goal)

    def verdict(self):
        if self.is_out(0):
            return "FAILED"
        unmet = [goal for goal in self.task.goals if not self.met(goal)]
        if not unmet:
            return "SOLVED"
        return "FAILED" if self.finished() or any(isinstance(goal, KeepChips) for goal in unmet) else "OPEN"

    def aims(self):
        """The fields that the figure to move is drawn to."""
        table, aims = self.table, set()
        for goal in (goal for goal in self.task.goals if not self.met(goal)):
            match goal, table.phase:
                case Reach(), "agent":
                    aims |= set(goal.fields) - self.stops
                case Win(), "agent":
                    aims |= set(reference.FLOORS[TOP_FLOOR])
                case GuardTo(), "guard":
                    aims.add(goal.field)
                case Block(), "guard":
                    aims |= table.tower.shaft(goal.field)
                case KnockOut() | Win() | Survive(), "guard":
                    aims |= set(filter(None, table.agents[1:]))
        return aims


def steps_between(tower, start, aims):
    """The fewest steps from a field to any of the aims, in the empty building."""
    seen, edge, steps = {start}, {start}, 0
    while edge and not edge & aims:
        edge = {to for field in edge for to, _kind in tower.ways[field]} - seen
        seen, steps = seen | edge, steps + 1
    return steps if edge else len(reference.FIELDS)


def moves_without(rule, layout, figure, points):
    """Where a figure could go if that one rule did not hold."""
    loose = copy(figure)
    if rule == "all-points":
        return {path[-1][0] for fewer in range(1, points + 1) for path in figure.paths(fewer)}
    if rule == "occupied":
        earlier = [[(figure.start, None)]]
        for _ in range(points):
            earlier = [
                [*path, step]
                for path in earlier
                if len(path) == 1 or not figure.stops_at(path[-1][0])
                for step in figure.steps(path[-1][0])
                if "backtracking" in figure.rules or step[0] not in dict(path)
            ]
        return {path[-1][0] for path in earlier}
    if rule == "no-field-twice":
        loose.rules = figure.rules | {"backtracking"}
    elif rule in ("exact-finish", "forced-escalators"):
        loose.rules = figure.rules - {rule.replace("-", "_")}
    elif rule in ("guards-are-walls", "agents-are-walls"):
        if figure.is_agent == (rule == "guards-are-walls"):
            loose.may_pass = lambda _field: True
    else:
        loose.tower = copy(figure.tower)
        loose.tower.ways = copy(figure.tower.ways)
        for start, to, kind in _further_steps(rule, layout, figure):
            loose.tower.ways[start] = [*loose.tower.ways[start], (to, kind)]
    return {path[-1][0] for path in loose.paths(points)}


def _further_steps(rule, layout, figure):
    tower = figure.tower
    match rule:
        case "stairs-end":
            for lower, upper in permutations(tower.staircases, 2):
                top, foot = lower[-1], upper[0]
                if floor_of(foot) == floor_of(top) + 1 and abs(column_of(foot) - column_of(top)) <= 1:
                    yield from ((top, foot, "stairs"), (foot, top, "stairs"))
        case "escalator-one-way":
            yield from ((exit_, entry, "escalator") for entry, exit_ in tower.escalators)
        case "escalator-no-stops":
            for ride in layout.tower.escalators:
                for field in passed_over(ride):
                    yield from ((ride[0], field, "stairs"), (field, ride[1], "stairs"))
        case "lift":
            yield from ((a, b, "lift") for a in tower.lifts for b in tower.shaft(a) - {a})
        case "shaft-blocked":
            yield from ((a, b, "stairs") for a in tower.lifts for b, kind in tower.ways[a] if kind == "lift")
        case "guards-off-roof":
            for roof in () if figure.is_agent else ROOF:
                beside = [other for other in ROOF if abs(column_of(other) - column_of(roof)) == 1]
                for other in (*beside, f"{roof[0]}{TOP_FLOOR}"):
                    yield from ((roof, other, "walk"), (other, roof, "walk"))
        case _:
            raise NotImplementedError(rule)
