"""A puzzle's answers found once more: on the reference rules, with each theme's goal written anew."""

from tests.lessons.referee import Table, plain_tower
from tests.reference import floor_of
from upstairs.lessons.puzzles import puzzle_tower


def judge(puzzle):
    """Every turn in notation, and whether it is right."""
    table = Table(
        plain_tower(puzzle_tower(puzzle.tower)),
        puzzle.rules,
        puzzle.agents,
        puzzle.guards,
        puzzle.chips,
        dice=puzzle.dice,
        coloured=sum(puzzle.coloured),
        start_player=len(puzzle.dice) % len(puzzle.agents),
    )
    right = {"win": _wins, "trap": _traps, "escape": _escapes, "block": _blocks, "die": _outclimbs}[
        puzzle.theme
    ]
    return {moves: right(table, after) for moves, after in _turns(table, puzzle.theme)}


def _turns(table, theme):
    """In "the right die", a move that gains no floor has failed before any guard moves."""
    for move in table.legal_moves():
        moved = table.after_legal(move)
        hopeless = theme == "die" and floor_of(move.split()[-1]) <= floor_of(table.agents[0])
        if moved.phase == "guard" and not hopeless:
            yield from (((move, guard), moved.after_legal(guard)) for guard in moved.legal_moves())
        else:
            yield (move,), moved


def _ends_of_the_round(table):
    if table.phase in ("roll", "over"):
        yield table
    for move in table.legal_moves():
        yield from _ends_of_the_round(table.after_legal(move))


def _floors_for_the_rival(after):
    """Where the next player can end a move. Nowhere, if that player has just been trapped."""
    if after.agents[1] is None:
        return []
    assert (after.phase, after.player) == ("agent", 1)
    return [floor_of(move.split()[-1]) for move in after.legal_moves()]


def _wins(_before, after):
    return all(end.winner == 0 for end in _ends_of_the_round(after))


def _traps(_before, after):
    return after.agents[1] is None


def _blocks(_before, after):
    return 21 not in _floors_for_the_rival(after)


def _outclimbs(before, after):
    own, rival = map(floor_of, before.agents[:2])
    return floor_of(after.agents[0]) > own and all(floor <= rival for floor in _floors_for_the_rival(after))


def _escapes(_before, after):
    return all(end.winner == 0 or _survives_every_roll(end) for end in _ends_of_the_round(after))


def _survives_every_roll(table):
    """A roll that traps has only useless faces, so the rolls with all dice alike stand for all."""
    if table.phase == "over":
        return False
    assert table.player == 0
    agent = table.figure(table.agents[0])
    return all(next(agent.paths(face), None) for face in range(6, 0, -1))
