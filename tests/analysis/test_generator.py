"""Decks from a seed, and cards from plans."""

from itertools import combinations

import pytest

from upstairs import Game, Layout, Rules
from upstairs.analysis import survey
from upstairs.analysis.decks import drawings, surprise
from upstairs.engine.tower import passed_over


@pytest.mark.parametrize("seed", [*range(12), -1, pytest.param(10**120, id="huge")])
def test_a_surprise_is_playable_fair_and_clean(seed):
    layout = surprise(seed)
    tower = layout.tower
    assert survey.problems(layout) == []
    assert Layout.loads(layout.dumps()) == layout
    assert len(layout.cards) == len(set(tower.cards)) == 9
    assert all((tower.stairs, tower.escalators, tower.shafts))
    assert set(Game(layout, 4, Rules(forced_escalators=True)).guards) == set(layout.guards)
    lengths = [len(route) for route in survey.shortest_routes(tower).values()]
    assert max(lengths) - min(lengths) <= 4
    rides = [(*ride, *passed_over(ride)) for ride in tower.escalators]
    for one, other in combinations([*tower.stairs, *tower.shafts, *rides, layout.guards], 2):
        assert not set(one) & set(other)


def test_a_seed_repeats_and_another_gives_other_cards():
    assert surprise(5) == surprise(5)
    assert len(set(surprise(5).tower.cards) & set(surprise(6).tower.cards)) < 3


def test_the_drawings_of_an_plan():
    assert [card.entries() for card in drawings("lift 1-6, escalator 4-2")] == [
        {"escalators": ["b4-d2"], "lifts": ["a1-a6"]},
        {"escalators": ["d4-b2"], "lifts": ["a1-a6"]},
        {"escalators": ["a4-c2"], "lifts": ["d1-d6"]},
        {"escalators": ["c4-a2"], "lifts": ["d1-d6"]},
    ]
    assert drawings("lift 1-6, stairs 1-4") == []
