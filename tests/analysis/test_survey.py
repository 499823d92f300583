"""The survey, on small towers with known answers and against the engine's own movement."""

import random
from itertools import pairwise

import pytest

from tests import towers
from upstairs import Game, Layout, LayoutError, Rules, resources
from upstairs.analysis import survey
from upstairs.engine.fields import FIELDS, TOP_FLOOR
from upstairs.engine.movement import Mover

LIFT = {"lifts": ["a1-a6"]}
LADDER = {"stairs": ["b1-b2-b3-b4-b5-b6"]}
RANDOM = [Layout.loads(towers.random_layout(random.Random(seed), draft=seed % 2)) for seed in range(120)]
PLAYABLE = [layout for layout in RANDOM if layout.tower.good_starts(Rules())]


def built(grid, **cards):
    return Layout.loads(towers.layout_text(cards, grid.split()))


def kinds(layout):
    return [problem.kind for problem in survey.problems(layout)]


def reachable(tower, starts, guards=()):
    """The fields that the engine lets an agent walk to from any of the starts."""
    seen = {start for start in starts if start not in guards}
    queue = list(seen)
    mover = Mover(tower, Rules(), FIELDS[0], is_agent=True, guards=guards)
    for field in queue:
        fresh = {step.to for step in mover.steps(field)} - seen
        seen |= fresh
        queue += fresh
    return seen


def escapes(tower, starts, guards=()):
    return any(field.floor == TOP_FLOOR for field in reachable(tower, starts, guards))


@pytest.mark.parametrize("name", resources.bundled_layouts())
def test_bundled_towers_have_no_problems(name):
    assert survey.problems(Layout.load(name)) == []


def test_a_blank_draft_gets_two_sentences():
    layout = built("ABC DEF GHI", **{name: {} for name in "ABCDEFGHI"})
    blank, roof = survey.problems(layout)
    assert blank.startswith('Cards "A", "B", "C", "D", "E", "F", "G", "H" and "I" are blank.')
    assert sorted(blank.fields) == sorted(FIELDS)
    assert roof.kind == "no_roof"


def test_a_card_gets_one_sentence_for_all_its_floors():
    layout = built("ALB LLL LLL", L=LADDER, A={"lifts": ["a1-a3"]}, B={"lifts": ["a1-a5"]})
    several, one = survey.problems(layout)
    assert several == 'On floors 16, 17 and 18, card "A" has no way up or down.'
    assert set(several.fields) == {f"{column}{floor}" for column in "abcd" for floor in (16, 17, 18)}
    assert one == 'On floor 18, card "B" has no way up or down.'
    assert one.fields == ("i18", "j18", "k18", "l18")


def test_a_wing_with_no_way_out():
    layout = built("LLL LLL WLL", L=LADDER, W={"stairs": ["a1-a2-a3", "a4-a5-a6"]})
    [problem] = survey.problems(layout)
    assert layout.problems() == []
    assert (problem.kind, problem.fields) == ("dead_start", ("a1", "b1", "c1", "d1"))
    assert problem == f"The start fields a1, b1, c1 and d1 have no way to the roof. {problem.cause}"


def test_starts_that_the_layout_already_blames_are_not_blamed_again():
    assert kinds(built("LLL LLL WLW", L=LADDER, W={"stairs": ["a1-a2-a3", "a4-a5-a6"]})) == ["no_roof"]


def test_too_few_starts_and_a_dead_one_are_two_things():
    wing = {"lifts": ["a1-a3", "b1", "c1"], "stairs": ["a4-a5-a6"]}
    layout = built("LLL LLL WLX", L=LADDER, W=wing, X={"lifts": ["a1-a6", "b1", "c1"]})
    assert kinds(layout) == ["few_starts", "dead_start"]
    assert survey.problems(layout)[1] == "The start field d1 has no way to the roof."


def test_an_escalator_into_a_pit():
    pit = {"stairs": ["a2-a3", "a4-a5-a6"], "escalators": ["b1-b4", "d5-d3"]}
    [problem] = survey.problems(built("LLL LLL PLL", L=LADDER, P=pit))
    assert (problem.kind, problem.fields) == ("dead_end", ("a2", "b2", "c2", "d2", "a3", "b3", "c3", "d3"))
    assert "floors 2 and 3" in problem


def test_a_pit_that_nobody_can_enter_is_no_problem():
    pit = {"stairs": ["a2-a3", "a4-a5-a6"], "escalators": ["b1-b4"]}
    assert kinds(built("LLL LLL PLL", L=LADDER, P=pit)) == []


def test_every_random_layout_plays_or_has_a_named_problem():
    met = set()
    for layout in RANDOM:
        found = survey.problems(layout)
        met.update(kinds(layout))
        assert len(set(found)) == len(found)
        assert all(problem.fields or problem.kind == "few_starts" for problem in found)
        if {"few_starts", "no_roof"}.intersection(kinds(layout)):
            with pytest.raises(LayoutError):
                Game(layout, players=4)
            continue
        game = Game(layout, players=4, seed=1)
        while game.phase != "over" and game.round < 2:
            game.roll() if game.phase == "roll" else game.play(game.legal_moves()[0])
    assert met >= {"no_way", "no_roof", "dead_start", "dead_end"}


def test_every_field_that_an_agent_can_be_stuck_on_is_marked_or_behind_a_marked_start():
    for layout in PLAYABLE:
        tower, found = layout.tower, survey.problems(layout)
        ahead = tower.distances(Rules())
        dead = {f for p in found if p.kind in ("dead_start", "no_roof") for f in p.fields}
        stuck = {f for p in found if p.kind == "dead_end" for f in p.fields}
        assert dead == {start for start in tower.starts if not escapes(tower, [start])}
        assert stuck == reachable(tower, set(tower.starts) - dead) - set(ahead)


def test_routes_are_made_of_steps_and_as_short_as_the_engine_finds():
    for layout in RANDOM[:30]:
        tower, routes = layout.tower, survey.shortest_routes(layout.tower)
        assert list(routes) == [start for start in tower.starts if escapes(tower, [start])]
        for start, route in routes.items():
            mover = Mover(tower, Rules(), start, is_agent=True)
            best = min(len(way) for field in FIELDS[-4:] if (way := mover.shortest(field)))
            assert (route[0], route[-1].floor, len(route)) == (start, TOP_FLOOR, best)
            assert all(there in [step.to for step in mover.steps(here)] for here, there in pairwise(route))


def test_a_guard_anywhere_in_the_only_shaft_cuts_the_way():
    layout = built("LML LML LML", L=LADDER, M=LIFT)
    assert survey.choke_points(layout.tower) == tuple(f"e{floor}" for floor in range(4, 22))


def test_two_shafts_or_no_route_leave_no_choke_point():
    assert survey.choke_points(built("LML LML LML", L=LADDER, M={"lifts": ["a1-a6", "d1-d6"]}).tower) == ()
    assert survey.choke_points(built("BBB BBB BBB", B={}).tower) == ()


def test_choke_points_are_where_the_engine_finds_no_way_past_a_guard():
    for layout in (Layout.load("hotel"), Layout.load("emporium"), *PLAYABLE[:10]):
        tower = layout.tower
        cut = tuple(field for field in FIELDS if not escapes(tower, tower.starts, (field,)))
        assert survey.choke_points(tower) == cut
