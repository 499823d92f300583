"""What the computer players read off the board from memory must be what the engine finds by searching."""

import random

import pytest

from tests import towers
from upstairs import Layout, Rules
from upstairs.bots.evaluation import EQUALS, fitted, inputs
from upstairs.bots.features import surroundings
from upstairs.bots.outlook import outlooks, threatened, trap_chances
from upstairs.bots.tower_facts import MAX_DETOUR, NO_WAY, tower_facts
from upstairs.engine import turns
from upstairs.engine.fields import FIELDS, Field
from upstairs.engine.position import arrange

TOP = FIELDS[-4:]


def positions(seed, count=40):
    chance = random.Random(seed)
    tower = Layout.loads(towers.random_layout(chance)).tower
    rules = Rules(**dict.fromkeys(chance.choice(towers.RULE_SETS), True))
    for _position in range(count):
        agents, guards = towers.random_position(chance)
        # An armed agent's jump over a guard on the top floor is not in the tables.
        yield arrange(tower, rules, agents, [guard for guard in guards if not (rules.armed and guard in TOP)])


def test_detours_and_dice_are_the_engines():
    detours = 0
    for position in (position for seed in range(8) for position in positions(seed, 25)):
        distances = position.tower.distances(position.rules)
        for view in outlooks(position).values():
            mover = position.mover(view.field)
            ways = [len(way) - 1 for way in map(mover.shortest, TOP) if way]
            if view.distance != NO_WAY:
                assert view.detour == min(min(ways, default=NO_WAY) - view.distance, MAX_DETOUR)
                detours += view.detour > 0
            for die, gain in enumerate(view.prospects.gains, 1):
                if die > 3 and position.rules.backtracking:
                    continue  # Past a number of routes, the gain is only guessed.
                ends = [distances.get(field, NO_WAY) for field in mover.routes(die)]
                assert gain == (view.distance - min(ends) if ends else None)
                assert bool(view.prospects.stuck >> die & 1) == (not ends)
    assert detours > 50


def test_a_guard_that_could_close_a_dead_end_is_a_threat():
    tower = Layout.loads(towers.layout_text({card: {"stairs": ["d1-d2-d3"]} for card in "ABCDEFGHI"})).tower
    view = outlooks(arrange(tower, Rules(), ["a1", "k1"], ["d2"]))[0]
    # The guard is on d1 after 1 point, on c1 after 2 and on b1 after 3.
    assert [die for die in range(1, 7) if threatened(view.threats, die, 2)] == [2, 3]
    assert [die for die in range(1, 7) if threatened(view.threats, die, 3)] == [1, 2, 3]
    assert view.prospects.stuck == 0b1110000


def test_a_guard_can_get_to_a_bottleneck_with_the_points_that_the_engine_finds():
    stairs = {"stairs": ["d1-d2-d3-d4-d5-d6"], "lifts": ["a4-a6"]}
    tower = Layout.loads(towers.layout_text(dict.fromkeys("ABCDEFGHI", stairs))).tower
    position = arrange(tower, Rules(), ["c1", "k1"], ["a2"])
    # The only way up from c1 is over d1, d2, d3 and d4, all of them in the nearest band.
    blocks = surroundings(tower_facts(tower, Rules()), Field("c1")).blocks[Field("a2")]
    reached = [
        points for points in range(1, 6) if {"d1", "d2", "d3", "d4"} & set(position.routes("a2", points))
    ]
    assert [points for points in range(1, 6) if blocks >> points & 1] == reached == [3, 4, 5]


def test_trap_chances_count_the_rolls():
    assert trap_chances(0, 0, False) == (0, 0, 0)
    assert trap_chances(0b1100000, 0, False) == pytest.approx((4 / 36, 20 / 36, 12 / 36))
    # A 1 is closed by 6 points: the rival takes any die, and the coloured sum is 6 more than that.
    assert trap_chances(0, 1 << 12 + 6, False)[2] == pytest.approx((6 + 5 + 4 + 3 + 2 + 1) / 36 / 36)


@pytest.mark.parametrize("seed", range(4))
def test_chances_add_up_in_every_phase_and_do_not_depend_on_the_batch(seed):
    for position in positions(seed, 8):
        rolled, _events = turns.offer(position, 0, tuple(range(1, len(position.agents) + 1)), 7)
        batch = [
            position,
            rolled,
            *(turns.advance(rolled, move).position for move in turns.legal_moves(rolled)),
        ]
        for one, chances in zip(batch, fitted()(batch), strict=True):
            assert sum(chances) == pytest.approx(1)
            assert chances == pytest.approx(fitted()([one])[0], abs=1e-5)
            assert one.outcome or all(one.agents[seat] for seat, chance in enumerate(chances) if chance)


@pytest.mark.parametrize("armed", [False, True])
def test_the_weights_fit_the_features_and_know_who_leads(armed):
    position = arrange(
        Layout.load("headquarters").tower, Rules(armed=armed), ["f19", "b2"], ["l5", "j9", "a8", "c7"]
    )
    network = fitted().networks["armed" if armed else "unarmed"]
    assert len(inputs(position, EQUALS)[0]) == len(network.direct)
    assert fitted()([position])[0][0] > 0.9


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_evaluation_expects_more_of_a_strong_player_among_clubs(players):
    starts = ["a1", "k1", "c1", "i1"][:players]
    layout = Layout.load("headquarters")
    position = arrange(layout.tower, Rules(), starts, layout.guards)
    for seat in range(players):
        among_equals = fitted()([position])[0][seat]
        assert among_equals == pytest.approx(1 / players, abs=0.15)
        assert fitted().among_clubs(seat)([position])[0][seat] > among_equals + 0.03
