"""What speaks for and against a move, in sentences for its player."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upstairs.bots.outlook import outlooks, trap_chances
from upstairs.bots.search import RatedMove
from upstairs.bots.tower_facts import tower_facts
from upstairs.bots.ways import NO_WAY, Way
from upstairs.engine import masks, turns
from upstairs.engine.events import Ended, Shot, ShotOut, Trapped
from upstairs.engine.fields import Field
from upstairs.engine.legal import useless_dice
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.i18n import _, ngettext

_DECISIVE = 100
_RISKY = 0.12
_CLOSE = 12
"""A guard this many steps from an agent can reach it in a move or two."""


class Argument(NamedTuple):
    weight: float
    """About how many steps it is worth. Below zero it speaks against the move."""
    text: str
    about: str = ""
    """What it measures, if two moves can differ in the amount alone."""


def for_move(position: Position, line: RatedMove, names: Sequence[str]) -> str:
    """The weightiest reason for a move, and the next weightiest for or against it."""
    reasons = sorted(_reasons(position, line, names), key=lambda reason: -abs(reason.weight))
    first = next((reason for reason in reasons if reason.weight >= 0), None)
    if first and first.weight >= _DECISIVE:
        return first.text
    first = first or reasons[0]
    second = [reason for reason in reasons if reason is not first and abs(reason.weight) >= 1][:1]
    return " ".join(reason.text for reason in (first, *second))


def against_move(position: Position, line: RatedMove, best: RatedMove, names: Sequence[str]) -> str:
    """The weightiest thing that sets a move apart from the best one, without giving that move away."""
    better = list(_reasons(position, best, names))
    seat, own = position.player, list(_reasons(position, line, names))
    if best.end.winner == seat and line.end.winner != seat and not any(r.weight <= -_DECISIVE for r in own):
        return _("You have a way to win in this round.")
    drawback = min((reason for reason in own if reason.weight < 0 and reason not in better), default=None)
    matched = {reason.about: reason.weight for reason in own if reason.about}
    merits = (r for r in better if r not in own and r.weight > max(matched.get(r.about, 0), 0))
    merit = max(merits, default=None)
    if drawback and (merit is None or -drawback.weight >= min(merit.weight, 1)):
        return drawback.text
    if merit and (merit.weight >= 1 or isinstance(line.move, GuardMove)):
        return f"{_('There is a better move.')} {merit.text}"
    if isinstance(line.move, GuardMove):
        return _("A guard could do more for you elsewhere.")
    spare, best_spare = (turns.advance(position, one.move).position.guard_points for one in (line, best))
    if best_spare and not spare:
        return _("It leaves no steps for a guard, and another die would.")
    return _("Your agent would be better placed on another field.")


def _reasons(position: Position, line: RatedMove, names: Sequence[str]) -> Iterator[Argument]:
    seat, move = position.player or 0, line.move
    ply = turns.advance(position, move)
    yield from _shots_and_endings(ply, seat, names)
    if ply.position.agents[seat] is None or ply.position.phase is Phase.OVER:
        return
    if isinstance(move, Place):
        steps = tower_facts(position.tower, position.rules).distance[move.target]
        if steps == NO_WAY:
            yield Argument(-_DECISIVE, _("From there, no way leads to the roof."))
        else:
            yield Argument(0, _("From there it is {steps} steps to the roof.").format(steps=steps))
        return
    if isinstance(move, AgentMove):
        yield from _agent_move(position, ply.position, move, names)
    else:
        yield from _guard_move(position, ply.position, move, names)
    yield from _sequel(ply.position, line.then, seat, names)


def _shots_and_endings(ply: turns.Ply, seat: int, names: Sequence[str]) -> Iterator[Argument]:
    if hits := sum(isinstance(event, Shot) and event.player == seat for event in ply.events):
        text = ngettext("It costs you {count} chip.", "It costs you {count} chips.", hits)
        yield Argument(-8 * hits, text.format(count=hits))
    for event in ply.events:
        match event:
            case Ended(winner, Outcome.ROOF) if winner == seat:
                yield Argument(_DECISIVE, _("It takes you to the roof, and wins."))
            case ShotOut(victim) if victim == seat:
                yield Argument(-_DECISIVE, _("It puts you out of the game."))
            case ShotOut(victim):
                yield Argument(_DECISIVE, _("It takes {name}’s last chip.").format(name=names[victim]))
            case Trapped(victim):
                yield Argument(_DECISIVE, _("It leaves {name} trapped.").format(name=names[victim]))
            case Shot(victim) if victim != seat:
                yield Argument(8, _("The guard shoots at {name}.").format(name=names[victim]))


def _agent_move(
    before: Position, after: Position, move: AgentMove, names: Sequence[str]
) -> Iterator[Argument]:
    seat = before.player or 0
    ways = _all_ways(before, seat)
    if ways[move.route[0]].steps == NO_WAY:
        ways = tower_facts(before.tower, before.rules).ways.all_ways(0)
    was, now = ways[move.route[0]].steps, ways[move.target].steps
    if now >= was and all(ways[other.target].steps >= was for other in turns.legal_moves(before)):
        yield Argument(0.5, _("No move gets you nearer the roof now."))
    elif now >= was and (points := after.guard_points):
        text = ngettext(
            "It leaves {points} step for a guard.", "It leaves {points} steps for a guard.", points
        )
        yield Argument(0.5, text.format(points=points))
    if now == NO_WAY:
        yield Argument(-12, _("From there, no way to the roof is open."))
    elif now < was:
        text = ngettext(
            "It gets you {steps} step nearer the roof.",
            "It gets you {steps} steps nearer the roof.",
            was - now,
        )
        yield Argument(was - now, text.format(steps=was - now), "progress")
    elif now > was:
        text = ngettext("It sets you back {steps} step.", "It sets you back {steps} steps.", now - was)
        yield Argument(was - now, text.format(steps=now - was))
    else:
        yield Argument(0, _("It gets you no nearer the roof."))
    if stuck := useless_dice(after, seat):
        yield Argument(-3 * len(stuck), _("It leaves you stuck on a {dice}.").format(dice=_either(stuck)))
    elif _risk(after, seat) > _RISKY:
        yield Argument(-4, _("The guards are near enough to trap you there."))
    elif _risk(before, seat) > _RISKY > 2 * _risk(after, seat):
        yield Argument(5, _("It gets you clear of a trap."))
    if after.dice and len(set(before.dice)) == 2 == len(before.dice) and after.dice[0] < move.die:
        for rival in set(after.seats_in) - {seat} if len(after.seats_in) == 2 else ():
            text = _("It leaves {name} only the {die}.")
            yield Argument(1, text.format(name=names[rival], die=after.dice[0]))


def _guard_move(
    before: Position, after: Position, move: GuardMove, names: Sequence[str]
) -> Iterator[Argument]:
    seat, facts = before.player or 0, tower_facts(before.tower, before.rules)
    for other in after.seats_in:
        (was, needs), (now, _needs) = _way(before, other), _way(after, other)
        yield from _ways(was, now, bool(needs & move.target.bit), None if other == seat else names[other])
        if other != seat and now == was > facts.distance[after.agents[other] or move.target] + 1:
            yield Argument(1, _("It keeps {name}’s shortest way closed.").format(name=names[other]))
        stuck, stuck_before = useless_dice(after, other), useless_dice(before, other)
        if len(stuck) > len(stuck_before) and other == seat:
            yield Argument(-3 * len(stuck), _("It leaves you stuck on a {dice}.").format(dice=_either(stuck)))
        elif len(stuck) > len(stuck_before):
            text = _("It leaves {name} stuck on a {dice}.")
            yield Argument(3 * len(stuck), text.format(name=names[other], dice=_either(stuck)))
        elif other == seat and (freed := sorted(set(stuck_before) - set(stuck))):
            yield Argument(3 * len(freed), _("It lets you use a {dice} again.").format(dice=_either(freed)))
        near = facts.nearby(after.agents[other] or move.target)
        start, end = near.get(move.origin, NO_WAY), near.get(move.target, NO_WAY)
        if other == seat and start < min(end, _CLOSE):
            yield Argument(0.6, _("It takes a guard away from you."))
        elif other == seat and end < min(start, _CLOSE):
            yield Argument(-0.6, _("It brings a guard nearer to you."))
        elif other != seat and end < start:
            yield Argument(0.5, _("It brings a guard nearer to {name}.").format(name=names[other]))
    if all(_way(before, other).steps == _way(after, other).steps for other in after.seats_in):
        yield Argument(0, _("It changes nobody’s way to the roof."))


def _ways(was: int, now: int, by_lift: bool, rival: str | None) -> Iterator[Argument]:
    """What a guard's move does to a rival's way or, with no name, to the mover's own."""
    if now == was:
        return
    sign, steps = (1 if (now > was) == bool(rival) else -1), abs(now - was)
    if now == NO_WAY:
        text = _("It cuts {name} off from the roof.") if rival else _("It cuts you off from the roof.")
    elif now < was and rival:
        text = _("It clears {name}’s way.")
    elif was == NO_WAY:
        text = _("It opens your way to the roof.")
    elif now < was:
        text = ngettext(
            "It clears your way: {steps} step fewer.", "It clears your way: {steps} steps fewer.", steps
        )
    elif not rival:
        text = ngettext(
            "It blocks your own way: {steps} more step.", "It blocks your own way: {steps} more steps.", steps
        )
    elif by_lift:
        text = ngettext(
            "It blocks {name}’s lift: {steps} more step.",
            "It blocks {name}’s lift: {steps} more steps.",
            steps,
        )
    else:
        text = ngettext(
            "It blocks {name}’s way: {steps} more step.", "It blocks {name}’s way: {steps} more steps.", steps
        )
    yield Argument(sign * min(steps, 12), text.format(name=rival, steps=steps), f"way {rival}")


def _sequel(
    position: Position, moves: Sequence[Decision], seat: int, names: Sequence[str]
) -> Iterator[Argument]:
    """What the search foresaw for the rest of the round."""
    for move in moves:
        mover, ply = position.player or 0, turns.advance(position, move)
        after, name = ply.position, names[mover]
        for event in ply.events:
            match event:
                case Trapped(victim) | ShotOut(victim) if victim == seat:
                    yield Argument(-_DECISIVE, _("You can then be put out of the game in this round."))
                case Trapped(victim) if mover == seat:
                    yield Argument(_DECISIVE, _("You can then trap {name}.").format(name=names[victim]))
                case Shot(victim) if mover == seat != victim:
                    yield Argument(
                        7, _("You can then have a guard shoot at {name}.").format(name=names[victim])
                    )
                case Shot(victim) if mover != seat == victim:
                    yield Argument(-7, _("{name} can then have a guard shoot at you.").format(name=name))
                case Ended(winner, Outcome.ROOF) if winner != seat:
                    yield Argument(-_DECISIVE, _("{name} can then reach the roof.").format(name=name))
        if isinstance(move, GuardMove) and after.agents[seat] and after.phase is not Phase.OVER:
            for other in after.seats_in:
                delay = min(_way(after, other).steps - _way(position, other).steps, 12)
                if delay > 1 and mover == seat != other:
                    yield Argument(
                        delay / 2, _("You can then block {name} with a guard.").format(name=names[other])
                    )
                elif delay > 1 and mover != seat == other:
                    yield Argument(-delay / 2, _("{name} can then block you with a guard.").format(name=name))
        position = after


def _all_ways(position: Position, seat: int) -> dict[Field, Way]:
    """From each field, the way that a player's agent would have among the other figures."""
    others = [field for other, field in enumerate(position.agents) if other != seat]
    obstacles = masks.obstacles(position.rules, True, others, position.guards)
    return tower_facts(position.tower, position.rules).ways.all_ways(obstacles)


def _way(position: Position, seat: int) -> Way:
    agent = position.agents[seat]
    assert agent is not None
    return _all_ways(position, seat)[agent]


def _risk(position: Position, seat: int) -> float:
    view = outlooks(position)[seat]
    return trap_chances(view.prospects.stuck, view.threats, position.rules.easy)[1]


def _either(dice: Sequence[int]) -> str:
    *most, last = map(str, dice)
    return _("{most} or {last}").format(most=", ".join(most), last=last) if most else last
