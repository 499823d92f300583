"""What a reader who is stuck can ask for: two hints and a solution for each function.

A solution builds on the notebook's vocabulary and earlier steps.
"""

from typing import NamedTuple

from upstairs.i18n import N_


class Guidance(NamedTuple):
    hints: tuple[str, str]
    solution: str
    builds_on: tuple[str, ...] = ()
    """The earlier functions that it calls, directly or not."""


_STEPS = ("walks", "climbs", "rides")

GUIDANCE = {
    "walks": Guidance(
        (
            N_("Try one column to the left and one to the right, and keep the fields that exist."),
            N_(
                "Loop over `column(field) - 1` and `column(field) + 1`, and give each to `at` with the same "
                "floor. Where the tower has no field, `at` returns `None`: leave that out."
            ),
        ),
        """\
def walks(field):
    beside = {at(column(field) + side, floor(field)) for side in (-1, 1)}
    return beside - {None}
""",
    ),
    "climbs": Guidance(
        (
            N_("Take the two kinds one at a time. An escalator is a pair that works in one direction only."),
            N_(
                "`next_to(field, stairs)` gives the steps on one staircase, so collect them for all of "
                "`tower.stairs`. Then add the exit of each escalator whose entry is `field`."
            ),
        ),
        """\
def climbs(tower, field):
    by_stairs = {to for stairs in tower.stairs for to in next_to(field, stairs)}
    by_escalator = {end for start, end in tower.escalators if start == field}
    return by_stairs | by_escalator
""",
    ),
    "rides": Guidance(
        (
            N_("A shaft works like a staircase. So first find the shafts that nobody else stands in."),
            N_(
                "A shaft is free if `others(position) & set(shaft)` is empty. Collect "
                "`next_to(field, shaft)` for the free ones among `position.tower.shafts`."
            ),
        ),
        """\
def rides(position, field):
    free = [shaft for shaft in position.tower.shafts if not others(position) & set(shaft)]
    return {to for shaft in free for to in next_to(field, shaft)}
""",
    ),
    "reach": Guidance(
        (
            N_(
                "Keep track of whole routes, not just of fields. Begin with the route `[me(position)]`, and "
                "make it one step longer in every way that is allowed."
            ),
            N_(
                "Write a helper `ends(route)`. If the points are used up, or the last field is on floor "
                "`TOP`, it returns a set of just that field. Otherwise it collects `ends([*route, step])` "
                "for each step that is not in the route yet. At the very end, take away `others(position)`."
            ),
        ),
        """\
def reach(position, points):
    def ends(route):
        here = route[-1]
        if len(route) - 1 == points or floor(here) == TOP:
            return {here}
        onward = steps(position, here) - set(route)
        return {end for step in onward for end in ends([*route, step])}

    return ends([me(position)]) - others(position)
""",
        _STEPS,
    ),
    "distance": Guidance(
        (
            N_(
                "Keep two sets: the frontier, and all the fields seen so far. Each round of a loop replaces "
                "the frontier by the unseen fields that are one step further."
            ),
            N_(
                "Loop `while frontier:` and count the rounds, from 0. If a field of the frontier is on floor "
                "`TOP`, return the count. If the frontier runs empty, there is no way up."
            ),
        ),
        """\
def distance(position):
    frontier, seen, count = {me(position)}, set(), 0
    while frontier:
        if any(floor(field) == TOP for field in frontier):
            return count
        seen |= frontier
        frontier = {to for field in frontier for to in steps(position, field)} - seen
        count += 1
    return None
""",
        _STEPS,
    ),
    "odds": Guidance(
        (
            N_("List every roll, count those for which `event(roll)` is true, and divide by the total."),
            N_(
                "`list(product(FACES, repeat=count))` is the list of all rolls. "
                "`Fraction(part, whole)` divides without rounding."
            ),
        ),
        """\
def odds(event, count):
    rolls = list(product(FACES, repeat=count))
    return Fraction(sum(1 for roll in rolls if event(roll)), len(rolls))
""",
    ),
    "trap_chance": Guidance(
        (
            N_("First find the faces with which `reach` is empty. Then ask `odds` about them."),
            N_(
                "The event is that every die of the roll shows one of those faces. "
                "As a test of a roll: `all(die in useless for die in roll)`."
            ),
        ),
        """\
def trap_chance(position, count):
    useless = {face for face in FACES if not reach(position, face)}
    return odds(lambda roll: all(die in useless for die in roll), count)
""",
        (*_STEPS, "reach", "odds"),
    ),
}


def solved_cell(function: str) -> str:
    """The text to put in place of a step's cell."""
    return f"{GUIDANCE[function].solution}\n\ncheck({function})"
