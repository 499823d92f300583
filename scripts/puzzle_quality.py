"""What makes a turn from a game a puzzle."""

from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.rules import DIE_FACES
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.puzzles import proof
from upstairs.lessons.puzzles.goals import RIVAL

FEWEST_TURNS = 20
MOST_TURNS = 400
MOST_ANSWERS = 12
MOST_FLOORS_APART = 8
"""So that a phone shows both agents at once."""


def worth_a_look(theme, position):
    """A quick test, before the search, that the theme is what this turn is about."""
    seat, dice, players = position.player, position.dice, len(position.agents)
    own, rival, *others = position.agents[seat:] + position.agents[:seat]

    def highest(agent, die):
        return max((field.floor for field in position.routes(agent, die)), default=0)

    def wins(agent):
        return any(highest(agent, die) == TOP_FLOOR for die in dice)

    def ways(agent, die):
        return len(position.routes(agent, die))

    near = abs(own.floor - rival.floor) <= MOST_FLOORS_APART
    if theme == "win":
        last_chip = players == 2 and position.chips[1 - seat] == 1
        return len(set(dice)) > 1 and (wins(own) or (near and last_chip))
    if position.rules.armed or position.rules.exact_finish or wins(own):
        return False
    if theme == "escape":
        begins_next = len(dice) == players - 1 <= 2
        return begins_next and ways(own, max(DIE_FACES)) <= 2 and not wins(rival)
    if len(dice) < 2 or not near or any(map(wins, others)):
        return False
    if theme == "block":
        return all(highest(rival, die) == TOP_FLOOR for die in dice)
    if theme == "trap":
        return 0 < ways(rival, max(dice)) <= 4
    climbs = all(highest(agent, die) > agent.floor for agent in (own, rival) for die in dice)
    return len(set(dice)) > 1 and climbs and not wins(rival)


def rate(puzzle, least=1):
    """The level, or 0 for a turn that is no puzzle. The search stops once it cannot reach `least`."""
    tried, answers, chance = [], 0, 0
    for line in proof.lines(puzzle.task):
        tried.append(line)
        if line.right:
            answers, chance = answers + 1, chance + line.chance
        if answers > MOST_ANSWERS or len(tried) > MOST_TURNS or chance * proof.LEAST_ODDS[least] > 1:
            return 0
    return proof.level(tried) if is_puzzle(puzzle, tried) else 0


def is_puzzle(puzzle, tried):
    """Few turns of many are right, and the obvious one is not among them."""
    answers = [line.moves for line in tried if line.right]
    if not (0 < len(answers) <= MOST_ANSWERS and len(tried) >= FEWEST_TURNS):
        return False
    if puzzle.theme == "die" and len({agent.die for agent, *_guard in answers}) > 1:
        return False
    return not any(line.right for line in obvious(puzzle, tried)) or _is_detour(puzzle, answers)


def obvious(puzzle, tried):
    """The highest die, as near the roof as it goes; then a guard as near the rival as one gets.

    To escape, the guard that is nearest to the agent goes as far from it as it can.
    """
    position = puzzle.task.position
    distances = position.tower.distances(position.rules)

    def doubt(line):
        agent, *guard = line.moves
        haste = (-agent.die, distances.get(agent.target, len(distances)))
        if not guard:
            return haste
        if puzzle.theme == "escape":
            return (*haste, _apart(guard[0].origin, agent.target), -_apart(guard[0].target, agent.target))
        return (*haste, _apart(guard[0].target, position.agents[RIVAL]))

    least = min(map(doubt, tried))
    return [line for line in tried if doubt(line) == least]


def _is_detour(puzzle, answers):
    """Whether all answers reach the roof the long way round, because the short way tempts in vain."""
    position = puzzle.task.position
    direct = position.tower.distances(position.rules)[position.agents[LEARNER]]
    return all(
        agent.target.floor == TOP_FLOOR and len(agent.route) - 1 > direct for agent, *_guard in answers
    )


def _apart(one, other):
    return abs(one.floor - other.floor) + abs(one.column - other.column)


def likeness(puzzle):
    """Two puzzles are too alike if the agent that they are about is on the same floor of the same card."""
    about_learner = puzzle.theme == "escape" or (puzzle.theme == "win" and "armed" not in puzzle.rules)
    field = Field(puzzle.agents[LEARNER if about_learner else RIVAL])
    return puzzle.theme, puzzle.tower, field.slot, field.floor
