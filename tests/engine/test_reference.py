"""The engine against the reference, on random towers under every set of rules."""

import random

import pytest

from tests import reference, towers
from upstairs import Game, Layout, Rules, Seat
from upstairs.engine.position import arrange

every_rule_set = pytest.mark.parametrize("flags", towers.RULE_SETS, ids=lambda f: "+".join(f) or "base")
ENDINGS = {None: None, "roof": "roof", "trapped": "last", "shot": "last", "draw": "draw"}


def rules_of(flags):
    return Rules(**dict.fromkeys(flags, True))


def most_points(flags):
    """For whole games: the reference tries every path, and turning back multiplies them."""
    return 4 if "backtracking" in flags else 7


def random_game(rng, flags, placed):
    """A game and its reference: with huddled figures in place, or from the very beginning."""
    rules, players = rules_of(flags), rng.randint(2, 4)
    seats = [Seat(f'Zoë "{seat}"', rng.choice([None, "runner"])) for seat in range(players)]
    text = towers.random_layout(rng)
    layout, seed = Layout.loads(text), rng.randrange(1000)
    if placed:
        agents, guards = towers.random_position(rng, players)
        chips = [rng.randint(1, 5) for _ in agents]
        if players > 2 and rng.random() < 0.3:
            agents[rng.randrange(players)] = None
        game = Game.from_position(layout, agents, guards, chips, rules, seed, seats=seats)
    elif len(layout.tower.good_starts(rules)) < players:
        return random_game(rng, flags, placed)
    else:
        game = Game(layout, players, rules, seed, guards=rng.randint(4, 6), seats=seats)
        agents, guards, chips = [None] * players, list(map(str, game.guards)), None
    first = next((seat for seat, field in enumerate(agents) if field), 0)
    return game, reference.State(reference.Tower(text), flags, agents, guards, chips, start_player=first)


def random_move(rng, game, flags):
    if game.phase != "roll":
        return rng.choice(game.legal_moves())
    sides = [8] if "easy" in flags else [6, 6]
    while sum(coloured := [rng.randint(1, side) for side in sides]) > most_points(flags) + 1:
        pass
    neutral = [rng.randint(1, 6) for field in game.agents if field]
    return " ".join(map(str, ["roll", *coloured, "/", *neutral]))


def advance(rng, game):
    return game.roll() if game.phase == "roll" else game.play(rng.choice(game.legal_moves()))


def assert_alike(game, state):
    assert (game.phase, game.player, game.winner) == (state.phase, state.player, state.winner)
    assert ENDINGS[game.outcome] == state.ending
    assert (list(game.agents), list(game.chips)) == (state.agents, state.chips)
    assert sorted(game.guards) == sorted(state.guards)
    assert sorted(map(str, game.legal_moves())) == state.legal_moves()
    if game.phase in ("agent", "guard"):
        assert (list(game.dice), game.guard_points) == (sorted(state.dice), state.guard_points)


def assert_route_and_hits(move, game, state):
    route = list(map(str, move.route))
    assert route[-1] == move.target
    if game.phase == "agent":
        assert state.figure(state.agents[state.player]).route_hits(route, move.die) == move.hits, move
    else:
        assert state.figure(str(move.origin)).route_hits(route, state.guard_points) == 0, move
        seen = state.tower.sight(route[-1], state.rules) if "armed" in state.rules else set()
        assert move.hits == len(seen & set(state.agents)), move


@every_rule_set
def test_every_figure_has_the_same_moves_by_a_legal_route_with_the_fewest_hits(flags):
    rng = random.Random(f"moves {flags}")
    for draft in (False, True):
        text = towers.random_layout(rng, draft)
        tower, plain = Layout.loads(text).tower, reference.Tower(text)
        for _ in range(4):
            agents, guards = towers.random_position(rng)
            position = arrange(tower, rules_of(flags), agents, guards)
            for start in agents + guards[:2]:
                points = rng.randint(1, 6 if start in agents else 7 if "backtracking" in flags else 11)
                figure = reference.Figure(plain, flags, agents, guards, start)
                routes, case = position.routes(start, points), (text, agents, guards, start, points)
                assert {end: len(r.shooters) for end, r in routes.items()} == figure.moves(points), case
                for end, route in routes.items():
                    assert route.fields[-1] == end, case
                    assert figure.route_hits(route.fields, points) == len(route.shooters), case


@every_rule_set
def test_games_run_alike(flags):
    rng = random.Random(f"games {flags}")
    for placed in (False, True, True):
        game, state = random_game(rng, flags, placed)
        while game.phase != "over" and len(game.history) < 16:
            move = random_move(rng, game, flags)
            if game.phase in ("agent", "guard"):
                assert_route_and_hits(move, game, state)
            game.play(move)
            state.play(str(move))
            assert_alike(game, state)


def test_games_end_alike_in_every_way():
    rng, outcomes, played_on = random.Random("endings"), set(), 0
    for _ in range(60):
        flags = [flag for flag in towers.FLAGS if flag != "backtracking" and rng.random() < 0.3]
        game, state = random_game(rng, flags, placed=True)
        at_first = len(game.position.seats_in)
        while game.phase != "over" and len(game.history) < 40:
            state.play(str(game.play(random_move(rng, game, flags))))
            assert_alike(game, state)
            played_on += game.phase == "roll" and len(game.position.seats_in) < at_first
        outcomes.add(game.outcome)
    assert outcomes >= {"roof", "trapped", "shot"}
    assert played_on > 10


def test_a_draw_is_alike():
    text, agents, flags = towers.random_layout(random.Random(0)), ["a9", "l9"], ["armed"]
    game = Game.from_position(Layout.loads(text), agents, ["f9"], [2, 1], rules_of(flags))
    state = reference.State(reference.Tower(text), flags, agents, ["f9"], [2, 1])
    for move in ("roll 1 1 / 1 1", "agent 1 b9", "guard f9 g9"):
        state.play(str(game.play(move)))
        assert_alike(game, state)
    assert game.outcome == "draw"


@every_rule_set
def test_undo_restores_every_position_and_repeats_every_roll(flags):
    rng = random.Random(f"undo {flags}")
    game, _ = random_game(rng, flags, placed=rng.random() < 0.5)
    positions = []
    while game.phase != "over" and len(positions) < 12:
        positions.append(game.position)
        advance(rng, game)
    twin, last, history = game.copy(), game.position, game.history
    for position in reversed(positions):
        game.undo()
        assert game.position == position
    assert (game.history, game.round) == ((), 0)
    assert (twin.position, twin.history) == (last, history)
    for move in history:
        assert (game.roll() if game.phase == "roll" else game.play(str(move))) == move
    assert game.position == last


@every_rule_set
@pytest.mark.parametrize("placed", [False, True], ids=["new", "from_position"])
def test_a_saved_game_goes_on_as_the_original(flags, placed):
    rng = random.Random(f"save {flags} {placed}")
    game, _ = random_game(rng, flags, placed)
    for _ in range(rng.randrange(16)):
        if game.phase != "over":
            advance(rng, game)
    loaded = Game.loads(game.dumps())
    for attribute in ("layout", "rules", "seats", "seed", "round", "position", "plies"):
        assert getattr(loaded, attribute) == getattr(game, attribute), attribute
    assert loaded.dumps() == game.dumps()
    for _ in range(8):
        if game.phase != "over":
            move = advance(rng, game)
            assert (loaded.roll() if loaded.phase == "roll" else loaded.play(move)) == move
    assert loaded.position == game.position
