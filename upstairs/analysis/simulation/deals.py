"""The orders of a tower's cards that a search begins with."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice, permutations
from math import factorial
from statistics import fmean

from upstairs.analysis import survey
from upstairs.analysis.simulation.aims import AIMS, Aim
from upstairs.engine.chance import Chance
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Tower
from upstairs.i18n import _

OFFERS = 3
_TRIES, _ENOUGH = 1000, 100
Names = tuple[str, ...]


def deals(
    layout: Layout, rules: Rules, aim: Aim, pinned: Collection[str], count: int, chance: Chance
) -> list[Layout]:
    """At most so many other orders that four can play. Spare cards stay out, and guards keep their fields.

    A quarter are one swap away, in case the tower is nearly right. Raises ValueError if there is none.
    """
    names, seen = layout.tower.names, {layout.tower}
    free = [index for index, name in enumerate(names) if name not in pinned]

    def playable(orders: Iterable[Names]) -> Iterator[Tower]:
        for order in orders:
            tower = Tower(tuple(layout.cards[name] for name in order), order)
            if tower not in seen:
                seen.add(tower)
                if not any(start_problem(tower, one, max(PLAYER_COUNTS)) for one in (Rules(), rules)):
                    yield tower

    def promise(tower: Tower) -> float:
        """The steps to the roof say something of a game's length, and nothing of its traps."""
        steps = fmean(tower.distances(rules)[start] for start in tower.good_starts(rules))
        return AIMS[aim].sign * steps if AIMS[aim].figure == "rounds" else 0

    swaps = (_moved(names, pair, pair[::-1]) for pair in chance.shuffled(list(combinations(free, 2))))
    near = sorted(playable(swaps), key=promise, reverse=True)
    shuffles = (_moved(names, free, order) for order in _shuffles(free, chance))
    far = sorted(islice(playable(shuffles), _ENOUGH), key=promise, reverse=True)
    towers = [*near[: count // 4], *far, *near[count // 4 :]]
    if not towers:
        raise ValueError(
            _("No other order can be played with these pins. Pin fewer cards.")
            if pinned
            else _("No other order of these cards was found that can be played.")
        )
    # An order with a dead start or a dead end is entered only where there are too few without.
    sound = list(islice((tower for tower in towers if not survey.findings(tower)), count))
    chosen = sound if len(sound) >= OFFERS else list(dict.fromkeys([*sound, *towers]))[:count]
    return [replace(layout, grid=tuple(one.names[i : i + 3] for i in (0, 3, 6))) for one in chosen]


def _shuffles(places: list[int], chance: Chance) -> Iterable[Iterable[int]]:
    if factorial(len(places)) <= _TRIES:
        return chance.shuffled(list(permutations(places)))
    return (chance.shuffled(places) for _try in range(_TRIES))


def _moved(names: Names, places: Iterable[int], sources: Iterable[int]) -> Names:
    source_of = dict(zip(places, sources, strict=True))
    return tuple(names[source_of.get(index, index)] for index in range(len(names)))
