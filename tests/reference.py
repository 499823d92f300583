"""The rules of Upstairs once more, slow and plain, to hold the engine against.

It imports nothing from `upstairs` and tries every path, so with backtracking many points take seconds.
Fields are strings such as "a1"; rules are a collection of the names that are on, such as {"armed"}.

    tower = Tower(layout_text)

    figure = Figure(tower, rules, agents=["a1", "k1"], guards=["k18"], start="a1")
    figure.moves(3)                             # {destination: fewest hits}
    figure.route_hits(["a1", "b1", "c2"], 2)    # the hits on that route, or None if it is not legal

    state = State(tower, rules, agents=["a1", "k1"], guards=["k18"])     # before a roll
    state = State(tower, rules, ["a1"], ["k18"], dice=[3], coloured=8)   # in mid-round, and alone
    state = State(tower, rules, [None, None], ["k18"])                   # before placing
    state.legal_moves()                         # sorted notation
    state.play("agent 3 d3")                    # ValueError if it is not legal
"""

import tomllib
from collections import defaultdict
from functools import cache, cached_property
from itertools import pairwise

COLUMNS = "abcdefghijkl"
TOP_FLOOR = 21


def name(column, floor):
    return f"{COLUMNS[column]}{floor}"


def column_of(field):
    return COLUMNS.index(field[0])


@cache
def floor_of(field):
    return int(field[1:])


FIELDS = [
    name(column, floor)
    for column in range(12)
    for floor in (range(4, 22) if 4 <= column <= 7 else range(1, 19))
]
FLOORS = {floor: [field for field in FIELDS if floor_of(field) == floor] for floor in range(1, 22)}


def on_tower(entry, grid_row, grid_column):
    """The fields of a card's entry, such as "b1-c2", when the card lies at that place in the grid."""
    floors_below = 6 * (2 - grid_row) + (3 if grid_column == 1 else 0)
    return [name(4 * grid_column + column_of(f), floors_below + floor_of(f)) for f in entry.split("-")]


class Tower:
    """What a layout file says, in the tower's own fields. The file is trusted to be well-formed."""

    def __init__(self, text):
        data = tomllib.loads(text)
        self.guards = data.get("guards")
        self.staircases, self.escalators, self.lifts = [], [], set()
        for row, names in enumerate(data["grid"]):
            for column, card_name in enumerate(names):
                card = data["cards"][card_name]
                self.staircases += [on_tower(entry, row, column) for entry in card.get("stairs", [])]
                self.escalators += [on_tower(entry, row, column) for entry in card.get("escalators", [])]
                for entry in card.get("lifts", []):
                    ends = on_tower(entry, row, column)
                    floors = [floor_of(end) for end in ends]
                    self.lifts |= {name(column_of(ends[0]), f) for f in range(min(floors), max(floors) + 1)}

        self.ways = defaultdict(list)  # field -> [(next field, kind of step)]
        for a in FIELDS:
            for b in FLOORS[floor_of(a)]:
                if abs(column_of(a) - column_of(b)) == 1:
                    self.ways[a].append((b, "walk"))
            for b in (name(column_of(a), floor_of(a) - 1), name(column_of(a), floor_of(a) + 1)):
                if a in self.lifts and b in self.lifts:
                    self.ways[a].append((b, "lift"))
        for a, b in sorted({pair for staircase in self.staircases for pair in pairwise(staircase)}):
            self.ways[a].append((b, "stairs"))
            self.ways[b].append((a, "stairs"))
        for entry, exit_ in self.escalators:
            self.ways[entry].append((exit_, "escalator"))
        self.shaft = cache(self.shaft)

    def shaft(self, field):
        """All fields of the shaft that a lift field is part of."""
        fields = set()
        for direction in (1, -1):
            floor = floor_of(field)
            while name(column_of(field), floor) in self.lifts:
                fields.add(name(column_of(field), floor))
                floor += direction
        return fields

    def sight(self, guard, rules):
        """The fields that a guard on that field sees."""
        seen = set(FLOORS[floor_of(guard)])
        if "short_sight" in rules or floor_of(guard) <= 3:
            seen = {field for field in seen if column_of(field) // 4 == column_of(guard) // 4}
        for way in self.staircases + self.escalators:
            if guard == way[0]:
                seen.add(way[-1])
            if guard == way[-1]:
                seen.add(way[0])
        return seen


class Figure:
    """The agent or guard on `start`, about to move. A path is a list of (field, kind of step into it)."""

    def __init__(self, tower, rules, agents, guards, start):
        self.tower, self.rules, self.start = tower, set(rules), start
        self.is_agent = start in agents
        self.agents = {field for field in agents if field not in (None, start)}
        self.guards = set(guards) - {start}
        self.others = self.agents | self.guards

    @cached_property
    def sights(self):
        return [self.tower.sight(guard, self.rules) for guard in self.guards]

    def may_pass(self, field):
        if self.is_agent:
            return field not in self.guards or "armed" in self.rules
        return field not in self.agents

    def steps(self, field):
        ways = self.tower.ways[field]
        rides = [(to, kind) for to, kind in ways if kind == "escalator"]
        if rides and "forced_escalators" in self.rules:
            ways = rides
        return [
            (to, kind)
            for to, kind in ways
            if self.may_pass(to) and not (kind == "lift" and self.tower.shaft(field) & self.others)
        ]

    def stops_at(self, field):
        """Whether entering the field ends the move, whatever points are left."""
        at_roof = self.is_agent and floor_of(field) == TOP_FLOOR and field not in self.others
        return at_roof and "exact_finish" not in self.rules

    def paths(self, points, path=None):
        """Every legal path for that many points."""
        path = path or [(self.start, None)]
        here = path[-1][0]
        if len(path) > 1 and (len(path) > points or self.stops_at(here)):
            if here not in self.others:
                yield path
        elif points > 0:
            for to, kind in self.steps(here):
                if "backtracking" in self.rules or all(to != field for field, _ in path):
                    yield from self.paths(points, [*path, (to, kind)])

    def hits(self, path):
        """The shots that an agent takes on a path. A guard takes none."""
        if not (self.is_agent and "armed" in self.rules):
            return 0
        entered = [*path[1:], (None, None)]
        exposed = {field for (field, into), (_, out) in pairwise(entered) if not into == out == "lift"}
        return sum(1 for sight in self.sights if sight & exposed)

    def moves(self, points):
        """Every destination, with the fewest hits on the way to it."""
        best = {}
        for path in self.paths(points):
            end, hits = path[-1][0], self.hits(path)
            best[end] = min(hits, best.get(end, hits))
        return best

    def route_hits(self, route, points):
        """The hits on a route (its fields, the start first), or None if it is not legal for the points."""
        if len(route) < 2 or route[0] != self.start or route[-1] in self.others:
            return None
        if len(route) - 1 > points or (len(route) - 1 < points and not self.stops_at(route[-1])):
            return None
        if any(self.stops_at(field) for field in route[1:-1]):
            return None
        if "backtracking" not in self.rules and len(set(route)) < len(route):
            return None
        path = [(self.start, None)]
        for here, to in pairwise(route):
            ways = [way for way in self.steps(here) if way[0] == to]
            if not ways:
                return None
            path.append(ways[0])
        return self.hits(path)


class State:
    """A game, changed in place by `play`.

    It starts with placing if no agent has a field, in mid-round if `dice` (the neutral ones left) and
    `coloured` (the sum) are given, with a guard's move if `guard_points` is too, and else with a roll.
    `player` is to move in a round that `start_player` began. An agent that is alone from the beginning
    does not win by being the last.

    Read `phase`, `player`, `agents`, `guards`, `chips`, `dice`, `guard_points`, `winner` and `ending`
    (None, "roof", "last" or "draw"; a lone agent that goes out is a "draw" too).
    """

    def __init__(
        self,
        tower,
        rules,
        agents,
        guards,
        chips=None,
        *,
        dice=(),
        coloured=0,
        guard_points=0,
        player=0,
        start_player=0,
    ):
        self.tower, self.rules = tower, set(rules)
        self.agents, self.guards = list(agents), list(guards)
        self.chips = list(chips or [5] * len(agents))
        self.dice, self.coloured, self.guard_points = list(dice), coloured, guard_points
        self.player, self.start_player = player, start_player
        self.winner = self.ending = None
        if not any(agents):
            self.phase = "place"
        elif guard_points:
            self._begin_guard_move()
        elif dice:
            self._begin_turn()
        else:
            self.phase, self.player = "roll", start_player

    def figure(self, start):
        return Figure(self.tower, self.rules, self.agents, self.guards, start)

    def legal_moves(self):
        if self.phase == "place":
            taken = self.tower.lifts | {*self.agents, *self.guards}
            moves = [f"place {field}" for field in FLOORS[1] if field not in taken]
        elif self.phase == "agent":
            agent = self.figure(self.agents[self.player])
            moves = [f"agent {die} {end}" for die in set(self.dice) for end in agent.moves(die)]
        elif self.phase == "guard":
            moves = [
                f"guard {g} {end}" for g in self.guards for end in self.figure(g).moves(self.guard_points)
            ]
        else:
            moves = []
        return sorted(moves)

    def play(self, move):
        word, *rest = move.split()
        if word != self.phase or (word != "roll" and move not in self.legal_moves()):
            raise ValueError(f"{move!r} is not legal")
        getattr(self, f"_play_{word}")(*rest)

    def _play_place(self, field):
        self.agents[self.player] = field
        self.player += 1
        if self.player == len(self.agents):
            self.phase, self.player = "roll", self.start_player

    def _play_roll(self, *words):
        slash = words.index("/")
        coloured, neutral = [int(w) for w in words[:slash]], [int(w) for w in words[slash + 1 :]]
        count, sides = (1, 8) if "easy" in self.rules else (2, 6)
        if len(coloured) != count or len(neutral) != len(self._still_in()):
            raise ValueError("wrong number of dice")
        if not all(1 <= die <= sides for die in coloured) or not all(1 <= die <= 6 for die in neutral):
            raise ValueError("no such die")
        self.coloured, self.dice = sum(coloured), neutral
        self._begin_turn()

    def _play_agent(self, die, end):
        hits = self.figure(self.agents[self.player]).moves(int(die))[end]
        self.dice.remove(int(die))
        self.agents[self.player] = end
        self._shoot(self.player, hits)
        if self.agents[self.player] is None:
            self._end_turn()
        elif floor_of(end) == TOP_FLOOR:
            self._finish("roof", self.player)
        else:
            self.guard_points = self.coloured - int(die)
            self._begin_guard_move()

    def _play_guard(self, start, end):
        self.guards[self.guards.index(start)] = end
        if "armed" in self.rules:
            for player in self._still_in():
                if self.agents[player] in self.tower.sight(end, self.rules):
                    self._shoot(player, 1)
        self._end_turn()

    def _still_in(self):
        return [player for player, field in enumerate(self.agents) if field]

    def _shoot(self, player, hits):
        self.chips[player] = max(0, self.chips[player] - hits)
        if self.chips[player] == 0:
            self.agents[player] = None

    def _begin_turn(self):
        self.phase = "agent"
        if not self.legal_moves():
            self.agents[self.player] = None
            self._end_turn()

    def _begin_guard_move(self):
        self.phase = "guard"
        if not any(next(self.figure(guard).paths(self.guard_points), None) for guard in self.guards):
            self._end_turn()

    def _end_turn(self):
        self.guard_points = 0
        left, seats = self._still_in(), len(self.agents)
        order = [(self.start_player + n) % seats for n in range(seats)]
        waiting = [player for player in order[order.index(self.player) + 1 :] if player in left]
        if not left:
            self._finish("draw", None)
        elif len(left) == 1 and seats > 1:
            self._finish("last", left[0])
        elif waiting:
            self.player = waiting[0]
            self._begin_turn()
        else:
            self.start_player = next(player for player in order[1:] + order[:1] if player in left)
            self.phase, self.player, self.dice = "roll", self.start_player, []

    def _finish(self, ending, winner):
        self.phase, self.player, self.ending, self.winner = "over", None, ending, winner
