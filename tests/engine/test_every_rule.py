"""Each rule is described once, in `Rules`. These tests fail wherever a new one has been forgotten."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests import towers
from upstairs import Game, Layout, Rules
from upstairs.art.kit import rule_text
from upstairs.engine.fields import FIELDS
from upstairs.engine.route_tables import ExposureTables, RouteTables, tables_of
from upstairs.engine.rules import DESCRIPTIONS, FLAGS, flags_on, idle_flags
from upstairs.engine.tower import Tower
from upstairs.lessons import course

DOCS = Path(__file__).parents[2] / "docs"
HQ = Layout.load("headquarters")
each_rule = pytest.mark.parametrize("flag", FLAGS)


def without_and_with(flag):
    """Two sets of rules that differ in this one alone. Both have the rule that it needs."""
    needs = DESCRIPTIONS[flag].needs
    without = Rules(**{needs: True}) if needs else Rules()
    return without, replace(without, **{flag: True})


def routes_in(tables):
    return [
        [(needs, move.route) for *first, more in tables[key].rows for needs, move in (first, *more)]
        for key in ((field, 3, is_agent) for field in FIELDS for is_agent in (True, False))
    ]


def play_from_high_up(rules):
    """The moves on offer, with their hits, in some short random games."""
    offered = []
    for seed in range(8):
        game = Game.from_position(HQ, ["f19", "b16"], ["k18", "g15"], rules=rules, seed=seed)
        chance = random.Random(seed)
        while game.phase != "over" and game.round < 6:
            offered.append([(move, move.hits) for move in game.legal_moves()])
            game.roll() if game.phase == "roll" else game.play(chance.choice(game.legal_moves()))
    return offered


def test_the_tests_against_the_reference_cover_every_rule():
    assert towers.FLAGS == FLAGS


@each_rule
def test_a_rule_changes_the_game_unless_one_that_it_needs_is_off(flag):
    without, with_it = without_and_with(flag)
    assert play_from_high_up(with_it) != play_from_high_up(without)
    alone = Rules(**{flag: True})
    assert (play_from_high_up(alone) == play_from_high_up(Rules())) == (idle_flags(alone) == [flag])


@each_rule
@pytest.mark.parametrize("kind", [RouteTables, ExposureTables])
def test_the_shared_route_tables_obey_every_rule(flag, kind):
    without, with_it = without_and_with(flag)
    own = routes_in(kind(HQ.tower, with_it))
    assert (own != routes_in(kind(HQ.tower, without))) == DESCRIPTIONS[flag].changes_routes
    assert routes_in(tables_of(HQ.tower, with_it, kind)) == own


@each_rule
def test_a_tower_does_not_answer_with_what_it_cached_under_other_rules(flag):
    def answers(tower, rules):
        return tower.distances(rules), [(tower.sight(f, rules), tower.sight_bits(f, rules)) for f in FIELDS]

    without, with_it = without_and_with(flag)
    used = Tower(HQ.tower.cards)
    answers(used, without)
    assert answers(used, with_it) == answers(Tower(HQ.tower.cards), with_it)


@each_rule
def test_the_printed_rulebook_explains_every_rule(flag):
    for rules in (without_and_with(flag)[1], Rules(**{flag: True})):
        assert DESCRIPTIONS[flag].label in str(rule_text.sections(HQ, rules))


@each_rule
def test_the_manual_has_every_rule(flag):
    heading = "Variants" if DESCRIPTIONS[flag].is_variant else "House rules"
    section = (DOCS / "rules.md").read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    assert DESCRIPTIONS[flag].label.removesuffix(" variant") in section
    for page in ("api.md", "formats.md"):
        assert f"`{flag}`" in (DOCS / page).read_text(encoding="utf-8")


@each_rule
def test_the_course_has_a_task_for_every_rule(flag):
    lesson = course.lesson("variants" if DESCRIPTIONS[flag].is_variant else "house_rules")
    assert any(flag in flags_on(task.position.rules) for task in lesson.tasks)
