"""Measure towers: how many of their shuffles can be played, and how two-player games on them go.

    python benchmarks/towers.py [LAYOUT ...] [--games N] [--seed S]

It prints the tables of docs/towers.md.
"""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from heapq import heappop, heappush
from itertools import permutations, product
from math import factorial, inf, sqrt
from statistics import quantiles

from upstairs import Game, Layout, Rules, resources
from upstairs.bots.base import Bot
from upstairs.bots.simple import Runner
from upstairs.engine import turns
from upstairs.engine.fields import CARD_FIELDS, FIELDS, SLOTS, TOP_FLOOR, Field, Slot
from upstairs.engine.movement import Mover
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.rules import DIE_FACES, PLAYER_COUNTS
from upstairs.engine.tower import Fields, Tower

MAX_ROUNDS = 100
ORDERS = factorial(len(SLOTS))
STUCK_DIE = 3
"""How many steps the blocker gives up to keep one more die face usable."""
CUT_OFF = 12
"""How many extra steps the blocker reckons for a way that is cut, since guards move on."""


class Blocker(Runner):
    """A runner that keeps out of tight spots and puts guards in the rival's way. For two unarmed players."""

    def favourites(self, position: Position, moves: Sequence[Decision]) -> Sequence[Decision]:
        if position.phase is Phase.PLACE:
            return super().favourites(position, moves)
        if position.phase is Phase.AGENT:
            costs = agent_costs(position, [move for move in moves if isinstance(move, AgentMove)])
        else:
            costs = guard_costs(position, [move for move in moves if isinstance(move, GuardMove)])
        least = min(costs)
        return [move for move, cost in zip(moves, costs, strict=True) if cost == least]


def agent_costs(position: Position, moves: Sequence[AgentMove]) -> list[float]:
    """The distance left after each move, plus a charge for each die that could not be used from there."""
    agent = position.mover(turns.agent_to_move(position))
    distances = position.tower.distances(position.rules)

    def cost(target: Field) -> float:
        if target.floor == TOP_FLOOR:
            return 0
        moved = replace(agent, origin=target)
        return distances.get(target, inf) + STUCK_DIE * sum(not moved.routes(die) for die in DIE_FACES)

    return [cost(move.target) for move in moves]


def guard_costs(position: Position, moves: Sequence[GuardMove]) -> list[float]:
    """The mover's way to the roof less the rival's, after each move."""
    distances = position.tower.distances(position.rules)

    @cache
    def way(agent: Field, guards: Fields) -> Fields | None:
        return way_up(replace(position.mover(agent), guards=guards))

    def length(agent: Field, move: GuardMove) -> float:
        others = tuple(guard for guard in position.guards if guard is not move.origin)
        route = way(agent, others)
        # A guard that lands neither on the best way nor in one of its shafts cannot lengthen it.
        if route and set(route) & set(position.tower.shaft_at.get(move.target, (move.target,))):
            route = way(agent, (*others, move.target))
        return min(len(route) - 1 if route else inf, distances.get(agent, len(FIELDS)) + CUT_OFF)

    own = turns.agent_to_move(position)
    (rival,) = (agent for agent in position.agents if agent and agent is not own)
    return [length(own, move) - length(rival, move) for move in moves]


def way_up(agent: Mover) -> Fields | None:
    """A shortest route to the top floor past the other figures, by A*."""
    distances = agent.tower.distances(agent.rules)
    queue: list[tuple[int, int, Fields]] = [(0, 0, (agent.origin,))]
    done = set()
    while queue:
        route = heappop(queue)[-1]
        if route[-1].floor == TOP_FLOOR:
            return route
        if route[-1] not in done:
            done.add(route[-1])
            for field, _via in agent.steps(route[-1]):
                if field in distances and field not in done:
                    heappush(queue, (len(route) + distances[field], distances[field], (*route, field)))
    return None


@cache
def orders_by_place() -> dict[tuple[Slot, int], int]:
    """For each slot and card number, the orders that put the card there: a number with a bit per order."""
    table = b"".join(map(bytes, permutations(range(len(SLOTS)))))
    masks = {}
    for (index, slot), card in product(enumerate(SLOTS), range(len(SLOTS))):
        digits = bytes(ord("1" if byte == card else "0") for byte in range(256))
        masks[slot, card] = int(table[index :: len(SLOTS)].translate(digits), 2)
    return masks


def playable_orders(layout: Layout, rules: Rules) -> int:
    """How many of the 9! orders of the cards in the grid can be played by four.

    A step depends only on the cards that it leaves and enters. So the engine is asked about each pair
    of cards in each slot, and one flood from the top floor then serves all orders at once, a bit each.
    """
    cards, lies = layout.tower.cards, orders_by_place()
    everywhere = (1 << ORDERS) - 1
    steps: dict[tuple[Field, Field], int] = {}
    starts: dict[Field, int] = {}
    for slot, one, other in product(SLOTS, range(len(cards)), range(len(cards))):
        if one == other:
            continue
        tower = Tower(tuple(cards[one if place == slot else other] for place in SLOTS))
        for field in CARD_FIELDS[slot]:
            if field in tower.starts:
                starts[field] = starts.get(field, 0) | lies[slot, one]
            for to, _via in tower.steps(field, rules):
                assert to.slot
                orders = lies[slot, one] & lies[to.slot, one if to.slot == slot else other]
                steps[field, to] = steps.get((field, to), 0) | orders
    way = {field: everywhere if field.floor == TOP_FLOOR else 0 for field in FIELDS}
    before = None
    while way != before:
        before = dict(way)
        for (field, to), orders in steps.items():
            way[field] |= way[to] & orders
    at_least = [everywhere] + [0] * max(PLAYER_COUNTS)
    for field, orders in starts.items():
        for count in range(max(PLAYER_COUNTS), 0, -1):
            at_least[count] |= at_least[count - 1] & way[field] & orders
    return at_least[-1].bit_count()


def play(layout: Layout, kinds: Sequence[type[Bot]], seed: int, start: Field | None = None) -> Game:
    """A game to its end or to the round limit. Seat 0 can be made to take a start field."""
    game = Game(layout, len(kinds), seed=seed)
    players = [kind(seed * len(kinds) + seat) for seat, kind in enumerate(kinds)]
    if start:
        game.play(Place(start))
    while game.player is not None:
        if game.phase is not Phase.ROLL:
            game.play(players[game.player].choose(game))
        elif game.round < MAX_ROUNDS:
            game.roll()
        else:
            break
    return game


def share(events: Iterable[bool]) -> float:
    happened = list(events)
    return sum(happened) / len(happened)


def with_margin(events: Sequence[bool]) -> str:
    """A share with its 95% interval, by the normal approximation."""
    part = share(events)
    return f"{part:.0%} ± {196 * sqrt(part * (1 - part) / len(events)):.0f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def report_shuffles(layouts: Sequence[Layout]) -> None:
    heading("Tower", "Steps from the starts", "Playable orders", "With `forced_escalators`")
    for layout in layouts:
        lengths = [layout.tower.distances(Rules())[start] for start in layout.tower.good_starts(Rules())]
        counts = [playable_orders(layout, Rules(forced_escalators=forced)) for forced in (False, True)]
        row(layout.name, f"{min(lengths)}–{max(lengths)}", *(f"{n:,} ({n / ORDERS:.1%})" for n in counts))


def report_games(layouts: Sequence[Layout], seeds: range) -> None:
    heading(
        "Tower", "Players", "Median rounds", "10th–90th percentile", "Trapped", "Unfinished", "Seat 0 wins"
    )
    for layout, kind in product(layouts, (Runner, Blocker)):
        games = [play(layout, (kind, kind), seed) for seed in seeds]
        deciles = quantiles([game.round for game in games], n=10, method="inclusive")
        row(
            layout.name,
            f"{kind.__name__.lower()}s",
            f"{deciles[4]:.0f}",
            f"{deciles[0]:.0f}–{deciles[-1]:.0f}",
            f"{share(game.outcome is Outcome.TRAPPED for game in games):.0%}",
            sum(game.outcome is None for game in games),
            with_margin([game.winner == 0 for game in games]),
        )


def report_duels(layouts: Sequence[Layout], seeds: range) -> None:
    heading("Tower", "Blocker beats runner")
    seatings = ((Blocker, Runner), (Runner, Blocker))
    for layout in layouts:
        row(layout.name, with_margin([play(layout, seatings[n % 2], n).winner == n % 2 for n in seeds]))


def report_starts(layouts: Sequence[Layout], seeds: range) -> None:
    heading("Tower", "Wins from each start field")
    for layout in layouts:
        wins = {
            start: share(play(layout, (Runner, Runner), seed, start).winner == 0 for seed in seeds)
            for start in layout.tower.starts
        }
        row(layout.name, ", ".join(f"{start} {won:.0%}" for start, won in wins.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how towers shuffle and play.")
    parser.add_argument("layouts", nargs="*", default=resources.bundled_layouts(), help="names or files")
    parser.add_argument("--games", type=int, default=200, help="duels and starts get half as many")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first game")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be at least 2")
    layouts = [Layout.load(name) for name in options.layouts]
    seeds = range(options.seed, options.seed + options.games)
    report_shuffles(layouts)
    report_games(layouts, seeds)
    report_duels(layouts, seeds[: len(seeds) // 2])
    report_starts(layouts, seeds[: len(seeds) // 2])


if __name__ == "__main__":
    main()
