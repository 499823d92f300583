"""A line of play to the end of its round, the facts that hold then, and what each is worth."""

from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt

from upstairs.analysis.coach.facts import Fact, NextRoll, Topic, events_for
from upstairs.bots.evaluation import Chances, fitted
from upstairs.bots.ways import MAX_DETOUR
from upstairs.engine import turns
from upstairs.engine.moves import AgentMove, Decision, Place
from upstairs.engine.position import Phase, Position
from upstairs.engine.turns import Ply

Subject = tuple[Topic, int]
"""A topic, and whose agent it is about."""

EVENTS = (Topic.ROOF, Topic.OUT, Topic.CHIPS)
ENDINGS = (Topic.ROOF, Topic.OUT)


class Forecast:
    def __init__(self, start: Position, moves: Sequence[Decision], chances: Chances) -> None:
        """Where the moves stop short of the round's end, each player does what looks best at a glance."""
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
        """What only comes about after the given moves, and so is hardly part of the chances."""

    @property
    def end(self) -> Position:
        return self.plies[-1].position if self.plies else self.start

    def worth(self, subject: Subject) -> float:
        """What a fact short of an ending adds to the logarithm of its player's odds.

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
        """Who reaches the roof, and then who goes out."""
        return [f for topic in ENDINGS for f in self.facts.values() if f.topic is topic and f.amount]

    def _note_blocks(self) -> None:
        """A new block counts as it stands when the agent has to move, even if its guard is then moved on."""
        for index, (before, ply) in enumerate(pairwise(self.plies), 1):
            subject = Topic.DETOUR, ply.player
            if isinstance(ply.move, AgentMove) and subject in self.facts:
                early = NextRoll(before.position).detour(ply.player)
                is_new = early.amount > NextRoll(self.start).detour(ply.player).amount
                if is_new and early.amount >= min(self.facts[subject].amount, MAX_DETOUR) / 2:
                    self.facts[subject], self.behind[subject] = (
                        early,
                        _moves_behind(early, self.plies[:index]),
                    )

    def reply(self, seat: int) -> tuple[Position, AgentMove] | None:
        """The move of a rival's agent later in the round, with the position that it is made in."""
        for before, ply in pairwise(self.plies):
            if ply.player == seat and isinstance(ply.move, AgentMove):
                return before.position, ply.move
        return None


def _moves_behind(fact: Fact, plies: list[Ply]) -> list[Ply]:
    """The moves that put the fact's figures there, and its own agent's if that is what does it."""
    last = next((i for i, ply in enumerate(plies) if fact.seat not in ply.position.seats_in), len(plies))
    plies = [ply for ply in plies[: last + 1] if not isinstance(ply.move, Place)]
    if fact.topic is Topic.CHIPS or (fact.topic is Topic.OUT and not fact.dice):
        return [ply for ply in plies if any(events_for(fact.seat, [ply]))]
    if fact.topic in (Topic.ROOF, Topic.DISTANCE, Topic.ROOF_DICE):
        return [ply for ply in plies if ply.player == fact.seat and isinstance(ply.move, AgentMove)]
    placing = {getattr(ply.move, "target", None): ply for ply in plies}
    return [ply for ply in plies if ply in map(placing.get, fact.figures)]


def _likeliest(position: Position) -> Ply:
    plies = [turns.advance(position, move) for move in turns.legal_moves(position)]
    chances = fitted()([ply.position for ply in plies])
    return max(zip(plies, chances, strict=True), key=lambda pair: pair[1][position.player or 0])[0]
