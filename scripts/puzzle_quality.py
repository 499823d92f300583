"""What makes a turn from a game a puzzle."""

from statistics import mean

from upstairs import Rules
from upstairs.engine import turns
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.position import Phase
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.puzzles import LEAST_ODDS, RIVAL, level_of, tried_turns

FEWEST_TURNS = 20
MOST_TURNS = 300
MOST_ANSWERS = 12
MOST_FLOORS_APART = 8
"""So that a phone shows both agents at once."""


def is_tense(theme, position):
    """Whether the figures alone, whatever the dice, stand well for a block or an escape."""
    if theme == "block":
        rival = (position.player + 1) % len(position.agents)
        return any(move.target.floor == TOP_FLOOR for move in _moves(position, rival, 6))
    return theme == "escape" and _lacks_room(position, position.player, len(position.dice) - 1)


def worth_a_look(theme, position):
    """A quick test, before the search, that the theme is what this turn is about."""
    dice, players = position.dice, len(position.agents)
    own, rival, *others = ((position.player + step) % players for step in range(players))
    floors = [field.floor for field in position.agents]

    def highest(seat, die):
        return max((move.target.floor for move in _moves(position, seat, die)), default=0)

    def wins(seat):
        return highest(seat, max(dice)) == TOP_FLOOR

    near = abs(floors[own] - floors[rival]) <= MOST_FLOORS_APART
    hemmed_in = len(dice) > 1 and near and 0 < len(_moves(position, rival, max(dice))) <= 4
    if theme == "win":
        beatable = near and position.chips[rival] == 1 if position.rules.armed else hemmed_in
        return (players == 2 and beatable) or any(highest(own, die) == TOP_FLOOR for die in dice)
    if position.rules != Rules() or wins(own):
        return False
    if theme == "escape":
        return len(dice) == players - 1 <= 2 and not wins(rival) and _is_cramped(position)
    if len(dice) < 2 or not near or any(map(wins, others)):
        return False
    if theme == "block":
        return sum(highest(rival, die) == TOP_FLOOR for die in dice) > 1
    if theme == "trap":
        return hemmed_in
    climbs = all(highest(seat, die) > floors[seat] for seat in (own, rival) for die in dice)
    return len(set(dice)) > 1 and climbs and not wins(rival)


def _moves(position, seat, die):
    return turns.legal_moves(position._replace(phase=Phase.AGENT, player=seat, dice=(die,)))


def _lacks_room(position, seat, rivals_to_come):
    """Whether an agent has no way for a 6, or so few that a rival may close them."""
    return len(_moves(position, seat, 6)) <= 2 * rivals_to_come


def _is_cramped(position):
    """Whether most of the agent's moves leave it short of room."""
    after = (turns.advance(position, move).position for move in turns.legal_moves(position))
    seat, rivals = position.player, len(position.dice) - 1
    return mean(one.phase is Phase.GUARD and _lacks_room(one, seat, rivals) for one in after) > 0.7


def rate(puzzle, least=1):
    """The level, or 0 for a turn that is no puzzle. The search stops once it cannot reach `least`."""
    tried, answers, chance = [], 0, 0
    for line in tried_turns(puzzle.task):
        tried.append(line)
        if line.right:
            answers, chance = answers + 1, chance + line.chance
        # Proving a right turn costs the most, and two at the very start promise many more.
        easy = answers == len(tried) == 2 or answers > MOST_ANSWERS or chance * LEAST_ODDS[least] > 1
        if easy or len(tried) > MOST_TURNS:
            return 0
    return level_of(tried) if is_puzzle(puzzle, tried) else 0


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
    about_learner = puzzle.theme == "escape" or "exact_finish" in puzzle.rules
    field = Field(puzzle.agents[LEARNER if about_learner else RIVAL])
    idea = "trap" if puzzle.theme == "win" and not puzzle.rules else puzzle.theme
    return idea, puzzle.tower, field.slot, field.floor
