"""That the route tables are lazy and bounded. test_reference.py checks their moves against the rules."""

import random

import pytest

from tests import towers
from upstairs import Game, Layout, Rules
from upstairs.engine import route_tables
from upstairs.engine.fields import Field
from upstairs.engine.legal import legal_moves
from upstairs.engine.position import Phase, arrange

STAIRS = [
    "-".join(f"{(a, b)[floor % 2]}{floor}" for floor in range(1, 7))
    for a, b in ("ab", "ba", "cd", "dc", "bc")
]
DENSE = Layout.loads(towers.layout_text({card: {"stairs": STAIRS} for card in "ABCDEFGHI"}))
HEADQUARTERS = Layout.load("headquarters")


@pytest.fixture(autouse=True)
def _fresh_tables():
    route_tables.forget()
    yield
    route_tables.forget()


def playout(layout, rules, seed, rounds=12):
    game, chance = Game(layout, 3, rules, seed), random.Random(seed)
    while game.phase != "over" and game.round < rounds:
        game.roll() if game.phase == "roll" else game.play(chance.choice(game.legal_moves()))
    return game


def test_only_the_tables_that_are_asked_for_are_made():
    game, tables = (
        Game.from_position(HEADQUARTERS, ["b1", "k1"], ["g15"]),
        route_tables.tables_of(HEADQUARTERS.tower, Rules()),
    )
    assert not tables
    game.play("roll 3 3 / 2 5")
    game.legal_moves()
    assert set(tables) == {("b1", 2, True), ("b1", 5, True)}


@pytest.mark.parametrize("rules", [Rules(), Rules(backtracking=True), Rules(exact_finish=True)])
def test_a_table_is_the_same_whichever_were_made_before_it(rules):
    def ways(tables, key):
        return [(needs, move.route) for *first, more in tables[key].rows for needs, move in (first, *more)]

    keys = [(Field("f20"), points, is_agent) for points in range(1, 7) for is_agent in (True, False)]
    shared = route_tables.RouteTables(HEADQUARTERS.tower, rules)
    for key in random.Random(1).sample(keys, len(keys)):
        assert ways(shared, key) == ways(route_tables.RouteTables(HEADQUARTERS.tower, rules), key)


def test_a_dense_tower_gets_no_large_table_and_still_all_its_moves():
    game = Game.from_position(DENSE, ["a1", "k1"], ["f12"])
    for move in ("roll 6 6 / 1 1", "agent 1 b1"):
        game.play(move)
    assert route_tables.tables_of(DENSE.tower, Rules())[Field("f12"), 11, False] is None
    routes = game.position.routes("f12", 11)
    assert len(routes) > 50
    assert {move.target: move.route for move in game.legal_moves()} == {
        t: r.fields for t, r in routes.items()
    }
    assert game.copy().play(str(game.legal_moves()[7])).route == game.legal_moves()[7].route


@pytest.mark.parametrize("rules", [Rules(), Rules(armed=True, backtracking=True)])
def test_full_tables_start_afresh_and_the_game_stays_the_same(monkeypatch, rules):
    roomy = playout(HEADQUARTERS, rules, 1)
    assert route_tables.tables_of(HEADQUARTERS.tower, rules).routes > 600
    route_tables.forget()
    monkeypatch.setattr(route_tables, "MAX_ROUTES", 50)
    assert playout(HEADQUARTERS, rules, 1).plies == roomy.plies
    assert route_tables.tables_of(HEADQUARTERS.tower, rules).routes < 500


@pytest.mark.parametrize("rules", [Rules(), Rules(armed=True), Rules(backtracking=True, armed=True)])
def test_a_move_has_the_same_route_and_hits_from_the_list_as_from_its_notation(rules):
    game = playout(HEADQUARTERS, rules, 2)
    loaded = Game.loads(game.dumps())
    assert [(m.route, m.hits) for m in loaded.history] == [(m.route, m.hits) for m in game.history]


def test_an_agent_that_turns_back_onto_its_field_is_shot_by_a_guard_who_sees_only_that_field():
    game = Game.from_position(HEADQUARTERS, ["a1", "l2"], ["d4"], rules=Rules(armed=True, backtracking=True))
    game.play("roll 1 1 / 2 2")
    assert game.play("agent 2 a1").shooters == ("d4",)
    assert game.chips == (4, 5)


@pytest.mark.parametrize(
    "flags", [f for f in towers.RULE_SETS if "armed" in f and "easy" not in f], ids="+".join
)
def test_under_fire_the_tables_give_the_hits_that_a_search_finds(flags):
    rules, chance = Rules(**dict.fromkeys(flags, True)), random.Random(f"fire {flags}")
    tower = Layout.loads(towers.random_layout(chance)).tower
    ends = [(flight[0], flight[-1]) for flight in tower.stairs + tower.escalators if flight[0].floor < 21]
    huddles = [towers.random_position(chance) for _huddle in range(6)]
    on_top = ["f20", "a1"], ["e21", "f21", "g21"]
    for agents, guards in (*huddles, on_top, *(([low], [high]) for low, high in ends[:6])):
        position = arrange(tower, rules, agents, guards)
        for points in (2, 3, 6):
            moves = legal_moves(position._replace(phase=Phase.AGENT, dice=(points,)))
            searched = position.routes(agents[0], points)
            assert {move.target: move.shooters for move in moves} == {
                target: route.shooters for target, route in searched.items()
            }
            assert all(move.route == searched[move.target].fields for move in moves if move.hits)
            for move in legal_moves(position._replace(phase=Phase.GUARD, guard_points=points)):
                assert move.hits == len(position.seen_by(move.target))


def test_a_move_from_an_earlier_list_is_checked_again():
    game = Game.from_position(HEADQUARTERS, ["b1", "k1"])
    game.play("roll 1 1 / 2 2")
    move = game.legal_moves()[0]
    game.play(move)
    game.legal_moves()
    with pytest.raises(ValueError, match=move.target):
        game.play(move)
