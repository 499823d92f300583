"""Why one move is better than another, as data. `sentences` turns it into words.

We play on from both moves as the coach's search foresaw, and compare the facts of the two lines. The
difference that weighs most is given as the reason.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from upstairs.analysis.coach import judging
from upstairs.analysis.coach.facts import ENDINGS, EVENTS, Fact, Forecast, Subject, Topic
from upstairs.analysis.coach.judging import Judgement
from upstairs.bots.search import RatedMove
from upstairs.engine import turns
from upstairs.engine.moves import AgentMove, Decision, Move, Roll
from upstairs.engine.position import Position
from upstairs.engine.turns import Ply

_GUESSED = 0.3
"""The weight of a fact that lies beyond what the search saw. Between two close moves it has none."""
_ENOUGH = 0.12
"""A fact must explain at least this share of the gap between two moves to be given as the reason."""
_PROSPECTS = {
    Topic.ROOF_DICE: (Topic.ROOF, 1),
    Topic.TRAP_RISK: (Topic.OUT, 0.15),
    Topic.SHOT_RISK: (Topic.CHIPS, 0.3),
}
"""For each prospect: the event that a roll may turn it into, and how large it must be to be worth mentioning
when that does not happen.
"""
_CAUSES = {
    Topic.SHOT_RISK: Topic.CHIPS,
    Topic.COSTLY_DICE: Topic.CHIPS,
    Topic.NEAREST_GUARD: Topic.CHIPS,
    Topic.POOR_DICE: Topic.DETOUR,
    Topic.ROOF_DICE: Topic.DETOUR,
}
"""For some topics, a simpler topic that may be the real cause."""


class Difference(NamedTuple):
    """A fact that holds after one of two moves, and how it comes about."""

    fact: Fact
    instead: float = 0
    """The fact's amount after the other move."""
    sequel: tuple[Ply, ...] = ()
    """The later moves that bring the fact about."""
    die_left: int | None = None
    """A die that this move leaves for the sequel's first player, and the other move would take away."""
    die_kept: int | None = None
    """A die that this move takes from that player, and the other move would leave."""
    stopped: AgentMove | None = None
    """A move of that player that this move blocks, and the other move would allow."""
    is_spared: bool = False
    """Whether the fact is something that might have happened with a roll, but did not."""
    is_lift: bool = False
    """Whether the figures that block a way do so by standing in a shaft."""

    @property
    def is_harm(self) -> bool:
        """Whether it is bad for the player whom it is about."""
        if self.fact.topic is Topic.DISTANCE:
            return self.fact.amount > self.instead
        return self.fact.topic not in (Topic.ROOF, Topic.ROOF_DICE)


class Rationale(NamedTuple):
    """Why a move is better or worse than another, or why a roll matters."""

    position: Position
    move: Move
    other: Decision | None
    """The move to compare it with. None if no other is much better or worse."""
    gap: float
    """How much higher the mover's chance is after this move than after the other."""
    difference: Difference | None = None
    """None if no single fact explains the gap."""
    follows_other: bool = False
    """Whether the difference describes what follows the other move, and not this one."""
    is_best: bool = False


def for_hint(position: Position, line: RatedMove) -> Rationale:
    """Explain a suggested move. The best is compared with a typical move, and any other with the best."""
    best = judging.best_moves(position)[0]
    if line.move != best.move:
        return compare(position, line, best)
    return compare(position, line, judging.typical_move(position) or line)._replace(is_best=True)


@lru_cache(maxsize=16)
def for_slip(judgement: Judgement) -> Rationale:
    """Explain why the move that was played is worse than the best."""
    return compare(judgement.position, judgement.played, judgement.best)


def compare(position: Position, line: RatedMove, other: RatedMove) -> Rationale:
    seat = position.player or 0
    gap = line.chances[seat] - other.chances[seat]
    if abs(gap) < judging.SLIP and line.end.winner != seat:
        return Rationale(position, line.move, None, gap)
    own = _forecast(position, line)
    if abs(gap) < judging.SLIP:
        return Rationale(position, line.move, None, gap, _ending(own, first=1))
    second = _forecast(position, other)
    subject = _weightiest(seat, *((own, second) if gap > 0 else (second, own)))
    if subject is None:
        return Rationale(position, line.move, other.move, gap)
    subject = _first_cause(subject, own, second)
    follows_other = _shows_more(second, own, subject)
    difference = _difference(subject, *((second, own) if follows_other else (own, second)))
    return Rationale(position, line.move, other.move, gap, difference, follows_other)


def for_warning(judgement: Judgement) -> Rationale:
    """Explain a bad move. If its consequence is plain, the player is left to find the better move."""
    found = for_slip(judgement)
    is_plain = found.difference and found.difference.fact.topic in EVENTS and not found.follows_other
    return found._replace(other=None) if is_plain else found


def for_roll(before: Position, roll: Ply, seat: int) -> Rationale:
    """Explain why a roll changed a player's chance, assuming the best play after it."""
    after = roll.position
    if after.seats_in != before.seats_in:
        return Rationale(before, roll.move, None, 0)
    rolled = _forecast(after, judging.best_moves(after)[0])
    waiting = Forecast(before, (), judging.chances(before))
    is_lucky = rolled.chances[seat] > waiting.chances[seat]

    def is_brought(subject: Subject) -> bool:
        is_new = subject[0] is not Topic.POOR_DICE and _shows_more(rolled, waiting, subject)
        return is_new or subject[0] in ENDINGS

    found = _weightiest(seat, *((rolled, waiting) if is_lucky else (waiting, rolled)), is_brought)
    told = found and _told(rolled, rolled.facts[found], waiting.facts[found].amount, first=0)
    if not (found and found[0] in EVENTS):
        spared = (fact for fact in _spared(waiting, roll.move, rolled) if _is_feared(fact, seat) == is_lucky)
        told = next((Difference(fact, is_spared=True) for fact in spared), told)
    return Rationale(before, roll.move, None, 0, told)


def _spared(waiting: Forecast, roll: Move, rolled: Forecast) -> Iterator[Fact]:
    """The prospects that were likely before the roll, and that this roll does not make come true."""
    assert isinstance(roll, Roll)
    for topic, (event, least) in _PROSPECTS.items():
        for fact in (fact for fact in waiting.facts.values() if fact.topic is topic and fact.amount >= least):
            is_rolled = topic is Topic.ROOF_DICE and set(fact.dice) & set(roll.neutral)
            if not is_rolled and not rolled.facts[event, fact.seat].amount:
                yield fact


def _is_feared(prospect: Fact, seat: int) -> bool:
    return (prospect.topic is Topic.ROOF_DICE) != (prospect.seat == seat)


def _first_cause(subject: Subject, one: Forecast, other: Forecast) -> Subject:
    """Prefer the cause to its effect: a shot to the threat of one, and a block to the dice that it spoils."""
    topic, whose = subject
    if topic not in _CAUSES or subject == (Topic.ROOF_DICE, one.start.player):
        return subject
    cause = _CAUSES[topic], whose
    worse, better = sorted((one, other), key=lambda line: line.worth(subject))
    return cause if worse.worth(cause) < better.worth(cause) else subject


def _forecast(position: Position, line: RatedMove) -> Forecast:
    return Forecast(position, (line.move, *line.then), line.chances)


def _weightiest(
    seat: int, better: Forecast, worse: Forecast, can_be_told: Callable[[Subject], bool] = bool
) -> Subject | None:
    """The fact that best explains why one line is better, or None if none explains enough.

    Facts on one topic are partly summed over the players, because they can cancel out, as when a guard blocks
    everyone.
    """
    weights: dict[Topic, dict[Subject, float]] = defaultdict(dict)
    for subject in (subject for subject in better.facts if subject in worse.facts and can_be_told(subject)):
        weights[subject[0]][subject] = _weight(seat, subject, better, worse)
    if max(weights[Topic.ROOF].values()) > 0:
        return max(weights[Topic.ROOF], key=weights[Topic.ROOF].__getitem__)
    scores = {
        subject: (weight + 2 * sum(kind.values())) / 3
        for kind in weights.values()
        for subject, weight in kind.items()
        if weight > 0
    }
    gap = _log_odds(better.chances[seat]) - _log_odds(worse.chances[seat])
    enough = _ENOUGH * min(max(gap, 0.25), 1)
    return max((s for s in scores if scores[s] > enough), key=scores.__getitem__, default=None)


def _weight(seat: int, subject: Subject, better: Forecast, worse: Forecast) -> float:
    """How much one fact raises the logarithm of a player's odds, from the worse line to the better."""
    topic, whose = subject
    # A rival's gain harms the player in proportion to that rival's share of all the rivals' chances.
    share = max(line.chances[whose] / max(1 - line.chances[seat], 1e-9) for line in (better, worse))
    stake = 1 if whose == seat else -min(share, 1)
    more = better.facts[subject].amount - worse.facts[subject].amount
    doubt = 1.0
    if subject in better.guessed | worse.guessed:
        doubt = _GUESSED if better.chances[seat] - worse.chances[seat] >= judging.MISTAKE else 0
    if topic is Topic.ROOF:
        return more * (2 if whose == seat else -1)
    if topic is Topic.OUT:
        return more * (-100 if whose == seat else -doubt * log(1 + stake + 1e-9))
    if topic is Topic.CHIPS and (
        better.facts[Topic.OUT, whose].amount or worse.facts[Topic.OUT, whose].amount
    ):
        return 0
    return doubt * stake * (better.worth(subject) - worse.worth(subject))


def _log_odds(chance: float) -> float:
    return log((chance + 0.001) / (1.001 - chance))


def _shows_more(line: Forecast, other: Forecast, subject: Subject) -> bool:
    """Whether a fact is best told about this line, because this is the line in which something happens."""
    amount, instead = line.facts[subject].amount, other.facts[subject].amount
    if subject[0] is Topic.DISTANCE:
        return amount < instead and not other.plies
    return amount < instead if subject[0] is Topic.NEAREST_GUARD else amount > instead


def _ending(line: Forecast, first: int) -> Difference | None:
    return next((_told(line, fact, 0, first) for fact in line.endings()), None)


def _told(line: Forecast, fact: Fact, instead: float, first: int) -> Difference:
    sequel = tuple(ply for ply in line.plies[first:] if ply in line.behind[fact.subject])
    is_lift = all(field in line.end.tower.shaft_at for field in fact.figures)
    return Difference(fact, instead, sequel, is_lift=is_lift)


def _difference(subject: Subject, line: Forecast, other: Forecast) -> Difference:
    """The difference between two lines, naming the die that a rival gets or loses if that is the cause."""
    told = _told(line, line.facts[subject], other.facts[subject].amount, first=1)
    if not told.sequel or (rival := told.sequel[0].player) == line.start.player:
        return told
    if not ((reply := line.reply(rival)) and (other_reply := other.reply(rival))):
        return told
    (position, move), (other_position, other_move) = reply, other_reply
    if subject != (Topic.DISTANCE, rival) or not told.is_harm:
        return told if move.die in other_position.dice else told._replace(die_left=move.die)
    if other_move.die not in position.dice:
        return told._replace(die_kept=other_move.die)
    return told if other_move in turns.legal_moves(position) else told._replace(stopped=other_move)
