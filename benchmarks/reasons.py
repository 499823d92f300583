"""Do the coach's reasons name the real cause? ``python -m benchmarks.reasons --seed 1 [--count 100]``

It prints sampled hints, warnings, and a review's mistakes and rolls for a reader to judge, each beside its
position and the lines of play behind it. As a check that owes nothing to the reasons, it also moves one thing
at a time from the end of the better line into that of the worse, and says what the evaluation makes of that.
"""

import random
from collections.abc import Iterable, Iterator
from statistics import median

import click

from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.coach import judging, reasons, sentences, swings
from upstairs.analysis.decks import surprise
from upstairs.bots.evaluation import fitted
from upstairs.bots.search import RatedMove
from upstairs.engine import turns, wording
from upstairs.engine.events import Shot, ShotOut, Trapped
from upstairs.engine.fields import Field
from upstairs.engine.legal import useless_dice
from upstairs.engine.moves import Decision, Move, Roll
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import FLAGS, flags_on

NAMES = ("Ada", "Ben", "Cleo", "Dan")
TOWERS = ("headquarters", "emporium", "hotel", "citadel")
KINDS = ("hint", "warning", "mistake", "roll")
LONGEST = 40


def moves_made(chance: random.Random) -> list[tuple[Position, Move]]:
    """Those of one game, shuffled. Its players choose as `club` does, or one time in three at random."""
    seed = chance.randrange(10**6)
    layout = Layout.load(chance.choice(TOWERS)) if chance.random() < 0.7 else surprise(seed)
    rules = Rules(**{flag: chance.random() < (0.3 if flag == "armed" else 0.12) for flag in FLAGS})
    game = Game(layout, chance.choice((2, 2, 3, 4)), rules, seed)
    players, found = [bots.create(name, seed) for name in ("club", "club", "random")], []
    while game.phase != "over" and game.round <= LONGEST:
        position = game.position
        move = game.roll() if game.phase == "roll" else game.play(chance.choice(players).choose(game))
        if isinstance(move, Roll) or len(turns.legal_moves(position)) > 1:
            found.append((position, move))
    return chance.sample(found, len(found))


def explained(kind: str, position: Position, move: Move) -> tuple[reasons.Rationale, str] | None:
    """A decision's first hint, a blunder's warning, or what a review says of a mistake or a turning roll."""
    ply = turns.advance(position, move)
    if isinstance(move, Roll):
        swing = swings.Swing(0, 0, position, ply, judging.chances(position), judging.chances(ply.position))
        if swing.size < swings.TURN:
            return None
        reason, seat = reasons.for_roll(position, ply, swing.seat), swing.seat
        change = f"{NAMES[seat]} from {swing.before[seat]:.0%} to {swing.after[seat]:.0%}"
        return reason, f"({change}) {sentences.past(ply, reason, NAMES)}"
    if kind == "hint":
        reason = reasons.for_hint(position, judging.best_moves(position)[0])
        return reason, sentences.hint(reason, NAMES)
    judgement = judging.judge(position, move)
    if kind == "warning" and judgement.is_blunder:
        return reasons.for_slip(judgement), sentences.warning(reasons.for_warning(judgement), NAMES)
    if kind == "mistake" and judgement.loss >= judging.MISTAKE:
        return reasons.for_slip(judgement), sentences.past(ply, reasons.for_slip(judgement), NAMES)
    return None


def sample(kind: str, chance: random.Random) -> tuple[reasons.Rationale, str]:
    while True:
        made = [(at, move) for at, move in moves_made(chance) if isinstance(move, Roll) == (kind == "roll")]
        for position, move in made[:25]:
            if found := explained(kind, position, move):
                return found


def told(position: Position, line: RatedMove) -> Iterator[str]:
    moves, seat = [], position.player or 0
    for move in (line.move, *line.then):
        ply = turns.advance(position, move)
        events = [
            f"{type(e).__name__} {NAMES[e.player]}"
            for e in ply.events
            if isinstance(e, Shot | ShotOut | Trapped)
        ]
        moves.append(f"{NAMES[ply.player]} {move}" + (f" {events}" if events else ""))
        position = ply.position
    yield f"{line.chances[seat]:.0%}: {', '.join(moves)}"
    if position.phase is not Phase.OVER:
        yield f"     {NAMES[position.player or 0]} is next: {position.phase} {position.dice or ''}"
        yield "     " + "; ".join(standing(position, other) for other in position.seats_in)


def standing(position: Position, seat: int) -> str:
    mover = position.mover(position.agents[seat] or "")
    ways = [len(way) - 1 for goal in ("e21", "f21", "g21", "h21") if (way := mover.shortest(Field(goal)))]
    stuck = useless_dice(position, seat)
    free = position.tower.distances(position.rules).get(mover.origin)
    steps = f"{NAMES[seat]} {free} steps, {min(ways, default='cut off')} among the figures"
    return steps + (f", stuck on {stuck}" if stuck else "")


def swaps(worse: Position, better: Position, seat: int) -> str:
    if worse.seats_in != better.seats_in or worse.outcome or better.outcome:
        return ""
    changed = {"guards": worse._replace(guards=better.guards), "chips": worse._replace(chips=better.chips)}
    for other in worse.seats_in:
        agents = tuple(better.agents[other] if i == other else field for i, field in enumerate(worse.agents))
        changed[NAMES[other]] = worse._replace(agents=agents)
    possible = {
        name: one
        for name, one in changed.items()
        if one != worse and len(set(one.figures)) == len(one.figures)
    }
    before, *after = (chances[seat] for chances in fitted()([worse, *possible.values()]))
    return ", ".join(
        f"{name} {100 * (chance - before):+.0f}" for name, chance in zip(possible, after, strict=True)
    )


def evidence(reason: reasons.Rationale) -> Iterator[str]:
    position, seat = reason.position, reason.position.player or 0
    if isinstance(reason.move, Roll):
        yield "; ".join(standing(position, other) for other in position.seats_in)
        if (rolled := turns.advance(position, reason.move).position).outcome is None:
            yield from told(rolled, judging.best_moves(rolled)[0])
        return

    def lines(moves: Iterable[Decision]) -> list[RatedMove]:
        return sorted((judging.judge(position, m).played for m in moves), key=lambda line: line.chances[seat])

    if reason.other:
        worse, better = lines([reason.move, reason.other])
        yield from (*told(position, worse), *told(position, better))
        yield f"Swapped in: {swaps(worse.end, better.end, seat)}"
    else:
        yield from told(position, *lines([reason.move]))
        every = [line.chances[seat] for line in lines(turns.legal_moves(position))]
        yield f"{len(every)} moves: from {every[0]:.0%} to {every[-1]:.0%}, median {median(every):.0%}"


@click.command()
@click.option("--seed", type=int, required=True)
@click.option("--count", default=100)
def main(seed: int, count: int) -> None:
    for number in range(1, count + 1):
        kind = KINDS[number % len(KINDS)]
        reason, text = sample(kind, random.Random(f"{seed} {number}"))
        position, title = reason.position, f"=== {number}, {kind} {flags_on(reason.position.rules)}"
        print(wording.describe(title, position, NAMES[: len(position.agents)], ()))
        print(*evidence(reason), f">>> {text}\n", sep="\n", flush=True)


if __name__ == "__main__":
    main()
