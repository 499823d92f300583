"""The facts that the coach can give as reasons: what a line of play does to each agent.

A `Forecast` plays a line to the end of its round. It collects what happened on the way, and what the next
roll may bring, and says what each of those facts is worth.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache, cached_property
from itertools import pairwise, product
from math import log, sqrt
from typing import NamedTuple

from upstairs.bots.evaluation import Chances, fitted
from upstairs.bots.tower_facts import MAX_DETOUR, NEAR, NO_WAY, Way, tower_facts
from upstairs.engine import masks, turns
from upstairs.engine.events import Shot, ShotOut, Trapped
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.legal import useless_dice
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place
from upstairs.engine.position import MAX_POINTS, Outcome, Phase, Position
from upstairs.engine.refusals import in_the_way
from upstairs.engine.route_tables import tables_of
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides, guard_points
from upstairs.engine.tower import Fields
from upstairs.engine.turns import Ply


class Topic(Enum):
    """What a fact is about. Each member's description says what the fact's `amount` means."""

    ROOF = auto()
    """1 if the agent has reached the roof."""
    OUT = auto()
    """1 if the agent has been trapped, or has lost its last chip."""
    CHIPS = auto()
    """The number of chips that the agent has lost."""
    DISTANCE = auto()
    """The agent's steps to the roof in the empty building."""
    DETOUR = auto()
    """The steps that other figures add to its way, if they add more than one. NO_WAY if they cut it off."""
    ROOF_DICE = auto()
    """How many faces of a die take the agent to the roof."""
    POOR_DICE = auto()
    """With how many faces the agent can move, but gets no nearer to the roof."""
    COSTLY_DICE = auto()
    """With how many faces the agent gets nearer only by losing a chip."""
    NEAREST_GUARD = auto()
    """The steps that the nearest guard needs to get to it."""
    TRAP_RISK = auto()
    """The share of rolls with which it can be trapped."""
    SHOT_RISK = auto()
    """The share of rolls that let a guard shoot at it."""
    BLOCK_RISK = auto()
    """The steps that a guard can add to its way, on an average roll."""


Subject = tuple[Topic, int]
"""A topic, and whose agent it is about."""
EVENTS = (Topic.ROOF, Topic.OUT, Topic.CHIPS)
ENDINGS = (Topic.ROOF, Topic.OUT)


class Fact(NamedTuple):
    """Something that is true of one player's agent."""

    topic: Topic
    seat: int
    amount: float
    figures: Fields = ()
    """The figures that cause it."""
    dice: tuple[int, ...] = ()
    """The faces of a die that it is about."""
    threat: GuardMove | None = None
    """For a risk, the guard's move that serves as an example of it."""
    way: Fields = ()
    """The way to the roof that it is about."""

    @property
    def subject(self) -> tuple[Topic, int]:
        return self.topic, self.seat


def events_for(seat: int, plies: Sequence[Ply]) -> Iterator[Fact]:
    """What happens to a player in these moves."""
    shooters: Fields = ()
    for _move, after, events in plies:
        for event in events:
            match event:
                case Shot(player, guard) if player == seat:
                    shooters += (guard,)
                case ShotOut(player) if player == seat:
                    yield Fact(Topic.OUT, seat, 1, shooters[-1:])
                case Trapped(player, _field, dice) if player == seat:
                    yield Fact(Topic.OUT, seat, 1, turns.trapped_by(after, event), tuple(sorted(set(dice))))
        if after.outcome is Outcome.ROOF and after.winner == seat:
            yield Fact(Topic.ROOF, seat, 1)
    if shooters:
        yield Fact(Topic.CHIPS, seat, len(shooters), tuple(dict.fromkeys(shooters)))


class NextRoll:
    """The facts about the next roll, in a position between two rounds.

    Risks assume that the agents stay where they are, and that a rival's dice are a fair draw.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self._tower = tower_facts(position.tower, position.rules)
        self._ways = self._tower.ways

    def facts_for(self, seat: int) -> Iterator[Fact]:
        position = self.position
        agent = position.agents[seat]
        assert agent
        ways = self._ways.all_ways(_obstacles(position, agent))
        moves = {
            die: turns.legal_moves(position._replace(phase=Phase.AGENT, player=seat, dice=(die,)))
            for die in DIE_FACES
        }

        def dice_with(test: Callable[[Decision], bool]) -> set[int]:
            return {die for die in DIE_FACES if any(map(test, moves[die]))}

        def about_dice(topic: Topic, dice: set[int], figures: Fields = ()) -> Fact:
            return Fact(topic, seat, len(dice), figures, tuple(sorted(dice)))

        steps = ways.steps[agent]
        distance = self._ways.best(agent, 0).steps
        yield Fact(Topic.DISTANCE, seat, distance, way=self._way(agent, 0))
        yield self.detour(seat)
        winning = dice_with(lambda move: move.target.floor == TOP_FLOOR and move.hits < position.chips[seat])
        yield about_dice(Topic.ROOF_DICE, winning)
        gaining = dice_with(lambda move: self._tower.distance[move.target] < distance)
        yield about_dice(Topic.POOR_DICE, {die for die in DIE_FACES if moves[die]} - gaining)
        near = self._tower.nearby(agent)
        nearest = sorted((near[guard], guard) for guard in position.guards if guard in near)[:1]
        yield Fact(
            Topic.NEAREST_GUARD, seat, nearest[0][0] if nearest else NEAR, tuple(g for _steps, g in nearest)
        )
        yield self._trap_risk(seat, moves)
        if steps < NO_WAY:
            yield self._block_risk(seat, agent, ways.way(agent))
        if position.rules.armed:
            nearer = dice_with(lambda move: ways.steps[move.target] < steps)
            free = dice_with(lambda move: ways.steps[move.target] < steps and not move.hits)
            costly = (move for die in nearer - free for move in moves[die])
            shooters = {guard for move in costly for guard in getattr(move, "shooters", ())}
            yield about_dice(Topic.COSTLY_DICE, nearer - free, tuple(sorted(shooters)))
            shots = {move: 1 for move in self._guard_moves if seat in position.seen_by(move.target)}
            yield self._risk(Topic.SHOT_RISK, seat, shots)

    def detour(self, seat: int) -> Fact:
        """The fact about an agent's detour. Unlike the others, it can also be asked for within a round."""
        agent = self.position.agents[seat]
        assert agent
        obstacles = _obstacles(self.position, agent)
        steps, distance = self._ways.all_ways(obstacles).steps[agent], self._ways.best(agent, 0).steps
        more = NO_WAY if distance < steps == NO_WAY else steps - distance
        blockers, way = self._blockers(agent, steps), self._way(agent, obstacles)
        return Fact(Topic.DETOUR, seat, more if more > 1 else 0, blockers, way=way)

    @cached_property
    def _guard_moves(self) -> dict[GuardMove, list[int]]:
        """Every move of a guard, with the points that it can be made with."""
        found: dict[GuardMove, list[int]] = {}
        for points in range(1, MAX_POINTS + 1):
            for move in turns.legal_moves(self.position._replace(phase=Phase.GUARD, guard_points=points)):
                assert isinstance(move, GuardMove)
                found.setdefault(move, []).append(points)
        return {
            move: points
            for move, points in found.items()
            if points[0] < sum(coloured_sides(self.position.rules))
        }

    def _after(self, move: GuardMove) -> Position:
        guards = sorted(move.target if guard is move.origin else guard for guard in self.position.guards)
        return self.position._replace(guards=tuple(guards))

    def _way(self, agent: Field, obstacles: int) -> Fields:
        ways, tables = self._ways.all_ways(obstacles), tables_of(self.position.tower, self.position.rules)
        fields = [agent]
        while 0 < ways.steps[fields[-1]] < NO_WAY:
            onward = (to for to, needs in tables.steps(fields[-1]) if not needs & obstacles)
            fields.append(min(onward, key=lambda field: ways.steps[field]))
        return tuple(fields) if fields[1:] else ()

    def _blockers(self, agent: Field, steps: int) -> Fields:
        """The figures to blame for a detour.

        These are the ones whose removal alone would shorten the way a lot or, if there are none, all that
        stand on the shortest way.
        """
        others = [field for field in self.position.figures if field is not agent]
        obstacles, shortest = _obstacles(self.position, agent), self._ways.best(agent, 0)
        if shortest.steps == steps:
            return ()
        gains = {f: steps - self._ways.all_ways(obstacles & ~masks.WHOLE[f]).steps[agent] for f in others}
        alone = (field for field in others if gains[field] > max(gains.values()) / 2)
        return tuple(alone) or tuple(f for f in others if obstacles & masks.WHOLE[f] & shortest.needs)

    def _block_risk(self, seat: int, agent: Field, way: Way) -> Fact:
        posts = masks.guard_posts(self.position.rules, way.needs)
        delays = {
            move: min(
                self._ways.best(agent, _obstacles(self._after(move), agent)).steps - way.steps, MAX_DETOUR
            )
            for move in self._guard_moves
            if move.target.bit & posts
        }
        return self._risk(
            Topic.BLOCK_RISK, seat, {move: delay for move, delay in delays.items() if delay > 0}
        )

    def _risk(self, topic: Topic, seat: int, harms: Mapping[GuardMove, int]) -> Fact:
        """The average harm that a rival can do with a guard, given a choice between two dice."""
        worst: Counter[int] = Counter()
        for move, harm in harms.items():
            worst |= dict.fromkeys(self._guard_moves[move], harm)
        amount = sum(
            share * max(worst[guard_points(total, die)] for die in dice)
            for total, dice, share in _rolls(self.position.rules, 2)
        )
        threat = max(harms, key=lambda move: (harms[move], -self._guard_moves[move][0]), default=None)
        return Fact(topic, seat, amount, (threat.origin,) if threat else (), threat=threat)

    def _trap_risk(self, seat: int, moves: Mapping[int, Sequence[Decision]]) -> Fact:
        position, stuck = self.position, frozenset(die for die in DIE_FACES if not moves[die])
        order = sorted(position.seats_in, key=lambda other: (other < position.starter, other))
        choice = len(order) - order.index(seat)
        agent = position.agents[seat]
        assert agent
        figures = in_the_way(position.mover(agent), sorted(stuck)) if stuck else ()
        fact = Fact(
            Topic.TRAP_RISK, seat, (len(stuck) / len(DIE_FACES)) ** choice, figures, tuple(sorted(stuck))
        )
        if seat == order[0]:
            return fact
        # To spoil a die, a guard must block all its routes. So we need only try guards on the first one.
        near = {field for found in moves.values() for move in found[:1] for field in move.route}
        near.update(*(position.tower.shaft_at.get(field, ()) for field in tuple(near)))
        closing: dict[int, dict[frozenset[int], GuardMove]] = {}
        for move in (move for move in self._guard_moves if move.target in near):
            if (useless := frozenset(useless_dice(self._after(move), seat))) - stuck:
                for points in self._guard_moves[move]:
                    closing.setdefault(points, {}).setdefault(useless, move)
        total, by_move = 0.0, Counter[GuardMove]()
        for coloured, dice, share in _rolls(position.rules, choice + 1) if closing or stuck else ():
            picks = [(die, frozenset(dice[:i] + dice[i + 1 :])) for i, die in enumerate(dice)]
            threats = {
                move
                for die, left in picks
                for useless, move in closing.get(guard_points(coloured, die), {}).items()
                if left <= useless
            }
            if any(left <= stuck for _die, left in picks):
                total += share
            elif threats:
                total += share
                by_move.update(dict.fromkeys(threats, share))
        if not by_move or by_move.total() < total / 3:
            return fact._replace(amount=total)
        threat = max(sorted(by_move, key=str), key=by_move.__getitem__)
        return Fact(
            Topic.TRAP_RISK,
            seat,
            total,
            (threat.origin,),
            tuple(useless_dice(self._after(threat), seat)),
            threat,
        )


def _obstacles(position: Position, agent: Field) -> int:
    others = [field for field in position.agents if field is not agent]
    return masks.obstacles(position.rules, True, others, position.guards)


@cache
def _rolls(rules: Rules, neutral: int) -> list[tuple[int, tuple[int, ...], float]]:
    """Every combination of a coloured sum and this many neutral dice, with its probability."""
    coloured = map(sum, product(*(range(1, sides + 1) for sides in coloured_sides(rules))))
    sums = Counter(coloured)
    sets = Counter(tuple(sorted(dice)) for dice in product(DIE_FACES, repeat=neutral))
    return [
        (total, dice, sums[total] * sets[dice] / sums.total() / sets.total())
        for total in sums
        for dice in sets
    ]


class Forecast:
    """A line of play to the end of its round, and the facts that hold then."""

    def __init__(self, start: Position, moves: Sequence[Decision], chances: Chances) -> None:
        """If the moves end before the round does, each player goes on with the best-looking move."""
        self.start, self.chances = start, chances
        self.plies: list[Ply] = []
        for move in moves:
            self.plies.append(turns.advance(self.end, move))
        while self.end.phase not in (Phase.ROLL, Phase.OVER):
            self.plies.append(_likeliest(self.end))
        seats = sorted({*start.seats_in, *self.end.seats_in})
        facts = [Fact(topic, seat, 0) for seat in seats for topic in EVENTS]
        facts += (fact for seat in seats for fact in events_for(seat, self.plies))
        if self.end.phase is Phase.ROLL:
            ahead = NextRoll(self.end)
            facts += (fact for seat in self.end.seats_in for fact in ahead.facts_for(seat))
        self.facts = {fact.subject: fact for fact in facts}
        self.behind = {fact.subject: _moves_behind(fact, self.plies) for fact in facts}
        """The moves that bring each fact about."""
        self._note_blocks()
        later = self.plies[len(moves) :]
        self.guessed = {subject for subject, plies in self.behind.items() if plies and plies[0] in later}
        """The facts that arise only after the given moves. The chances hardly reflect them."""

    @property
    def end(self) -> Position:
        return self.plies[-1].position if self.plies else self.start

    def worth(self, subject: Subject) -> float:
        """How much a fact adds to the logarithm of its player's odds. Not for facts that end a game.

        The numbers are rules of thumb. They only rank the facts, and no player sees them.
        """
        (topic, seat), amount = subject, self.facts[subject].amount
        chips, armed = max(self.end.chips[seat], 0.7), self.end.rules.armed
        steps = min(self.facts[Topic.DISTANCE, seat].amount, 60) if topic is Topic.DETOUR else 0
        return {
            Topic.CHIPS: 2.3 * log(chips),
            Topic.DISTANCE: -(0.2 if armed else 0.55) * sqrt(min(amount, 60)),
            Topic.DETOUR: -(0.05 if armed else 0.25) * (sqrt(steps + min(amount, MAX_DETOUR)) - sqrt(steps)),
            Topic.ROOF_DICE: (0.25 if armed else 0.5) * amount,
            Topic.POOR_DICE: -(0.02 if armed else 0.05) * amount,
            Topic.COSTLY_DICE: -0.12 * amount / chips,
            Topic.NEAREST_GUARD: (0.4 / chips if armed else 0.08) * log(1 + amount),
            Topic.TRAP_RISK: 1.2 * log(1 - 0.95 * min(amount, 1)),
            Topic.SHOT_RISK: -1.6 * amount / chips,
            Topic.BLOCK_RISK: -(0.005 if armed else 0.02) * amount,
        }[topic]

    def endings(self) -> list[Fact]:
        """The facts that someone reaches the roof, followed by the facts that someone goes out."""
        return [f for topic in ENDINGS for f in self.facts.values() if f.topic is topic and f.amount]

    def _note_blocks(self) -> None:
        """Count a new block as it is when the agent has to move, even if its guard is moved away later."""
        for index, (before, ply) in enumerate(pairwise(self.plies), 1):
            subject = Topic.DETOUR, ply.player
            if isinstance(ply.move, AgentMove) and subject in self.facts:
                early = NextRoll(before.position).detour(ply.player)
                is_new = early.amount > NextRoll(self.start).detour(ply.player).amount
                if is_new and early.amount >= min(self.facts[subject].amount, MAX_DETOUR) / 2:
                    self.facts[subject] = early
                    self.behind[subject] = _moves_behind(early, self.plies[:index])

    def reply(self, seat: int) -> tuple[Position, AgentMove] | None:
        """The move of a rival's agent later in the round, with the position that it is made in."""
        for before, ply in pairwise(self.plies):
            if ply.player == seat and isinstance(ply.move, AgentMove):
                return before.position, ply.move
        return None


def _moves_behind(fact: Fact, plies: list[Ply]) -> list[Ply]:
    """The moves that cause a fact: those that placed its figures, fired its shots, or moved its agent."""
    last = next((i for i, ply in enumerate(plies) if fact.seat not in ply.position.seats_in), len(plies))
    plies = [ply for ply in plies[: last + 1] if not isinstance(ply.move, Place)]
    if fact.topic is Topic.CHIPS or (fact.topic is Topic.OUT and not fact.dice):
        return [ply for ply in plies if any(events_for(fact.seat, [ply]))]
    if fact.topic in (Topic.ROOF, Topic.DISTANCE, Topic.ROOF_DICE):
        return [ply for ply in plies if ply.player == fact.seat and isinstance(ply.move, AgentMove)]
    placing = {getattr(ply.move, "target", None): ply for ply in plies}
    return [ply for ply in plies if ply in map(placing.get, fact.figures)]


def _likeliest(position: Position) -> Ply:
    """The move that the evaluation likes best, without any search."""
    plies = [turns.advance(position, move) for move in turns.legal_moves(position)]
    chances = fitted()([ply.position for ply in plies])
    return max(zip(plies, chances, strict=True), key=lambda pair: pair[1][position.player or 0])[0]
