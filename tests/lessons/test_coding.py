"""The checker of "Code the rules". Functions run among the notebook's own vocabulary, as a reader's do."""

import threading
from fractions import Fraction
from itertools import product

import pytest

from tests.lessons.coding_reader import reader
from upstairs.engine import turns
from upstairs.engine.chance import Chance
from upstairs.engine.events import Trapped
from upstairs.engine.fields import Field
from upstairs.engine.tower import Via
from upstairs.lessons import topics
from upstairs.lessons.coding import answers, calling, cases
from upstairs.lessons.coding.checker import Trouble, examine
from upstairs.lessons.coding.hints import GUIDANCE
from upstairs.lessons.coding.inspecting import is_unwritten
from upstairs.lessons.coding.steps import STEPS
from upstairs.lessons.coding.vocabulary import load_tower

STEP = {step.function: step for step in STEPS}


def solution_with(function, old, new):
    assert GUIDANCE[function].solution.count(old) == 1
    return GUIDANCE[function].solution.replace(old, new)


def miss_of(function, code, seed=1, **limits):
    return examine(STEP[function], reader(code)[function], seed, **limits).miss


BY_FRONTIER = """
def reach(position, points):
    seen = frontier = {me(position)}
    for _ in range(points):
        frontier = {to for field in frontier if floor(field) < TOP for to in steps(position, field)} - seen
        seen = seen | frontier
    return (frontier | {field for field in seen if floor(field) == TOP}) - others(position)
"""
OWN_STEPS = "{*walks(here), *climbs(position.tower, here), *rides(position, here)}"
BESIDE = "at(column(field) + side, floor(field))"
FREE = "not others(position) & set(shaft)"
ON_STAIRS = "next_to(field, stairs)"
ALL_ROLLS = "product(FACES, repeat=count)"

# The function, a piece of its solution and what stands in its place, the rule, and the other figures needed.
WRONG = {
    "wraps round the tower": ("walks", "column(field) + side", "(column(field) + side) % 12", "walk", 0),
    "stops at a card's edge": ("walks", "(-1, 1)", "(-1, 1) if 0 <= column(field) % 4 + side < 4", "walk", 0),
    "walks between the wings": (
        "walks", BESIDE + " for side in (-1, 1)",
        "chr(ord(field[0]) + side) + field[1:] for side in (-1, 1) if 0 <= column(field) + side < 12",
        "wings", 0,
    ),
    "walks off the tower": ("walks", BESIDE, "chr(ord(field[0]) + side) + field[1:]", "fields", 0),
    "climbs only up": ("climbs", ON_STAIRS, ON_STAIRS + " if floor(to) > floor(field)", "stairs", 0),
    "leaps up a staircase": ("climbs", ON_STAIRS, "set(stairs) - {field} if field in stairs", "stairs", 0),
    "forgets escalators": ("climbs", " | by_escalator", "", "escalator", 0),
    "rides escalators both ways": (
        "climbs", "| by_escalator", "| {to for ride in tower.escalators for to in next_to(field, ride)}",
        "escalator-one-way", 0,
    ),
    "never finds a shaft blocked": ("rides", FREE, "True", "shaft-blocked", 1),
    "lets only guards block": ("rides", "others(position)", "set(position.guards)", "shaft-blocked", 1),
    "blocks its own lift": ("rides", "others(position)", "set(position.figures)", "shaft-blocked", 0),
    "blocks the lift once it has moved": (
        "rides", "others(position)", "(set(position.figures) - {field})", "shaft-blocked", 0
    ),
    "rides far": ("rides", "next_to(field, shaft)", "{*shaft} - {field} if field in shaft", "lift", 0),
    "ends a shaft with its card": (
        "rides", "next_to(field, shaft)", "next_to(field, shaft) if to.slot == type(to)(field).slot",
        "shafts-join", 0,
    ),
    "stops early": ("reach", "return {end for", "return set(route[1:]) | {end for", "all-points", 0),
    "turns back": ("reach", " - set(route)", "", "no-field-twice", 0),
    "goes round in a circle": ("reach", "set(route)", "set(route[-2:])", "no-field-twice", 0),
    "takes only shortest ways": ("reach", GUIDANCE["reach"].solution, BY_FRONTIER, "no-field-twice", 0),
    "takes a step too many": ("reach", "len(route) - 1", "len(route) - 2", "step-cost", 0),
    "lands on a rival": ("reach", " - others(position)", "", "occupied", 1),
    "cannot jump a rival": ("reach", "- set(route)", "- set(route) - others(position)", "jumping", 1),
    "jumps guards": ("reach", "steps(position, here)", OWN_STEPS, "guards-are-walls", 1),
    "walks on below the roof": ("reach", " or floor(here) == TOP", "", "roof", 0),
    "pays for the roof": ("distance", "return count", "return count + 1", "roof", 0),
    "counts floors": ("distance", "return count", "return TOP - floor(me(position))", "step-cost", 0),
    "climbs through guards": (
        "distance", "steps(position, field)", OWN_STEPS.replace("here", "field"), "guards-are-walls", 1
    ),
    "rides past rivals": (
        "distance", "steps(position, field)", "steps(position._replace(agents=[me(position)]), field)",
        "shaft-blocked", 1,
    ),
    "takes rivals for walls": ("distance", "} - seen", "} - seen - others(position)", "jumping", 1),
    "has a die with five faces": ("odds", "FACES", "range(1, 6)", "one-roll", 0),
    "ignores the order of the dice": (
        "odds", ALL_ROLLS, "{tuple(sorted(roll)) for roll in " + ALL_ROLLS + "}", "one-roll", 0
    ),
    "is trapped by any bad die": ("trap_chance", "all(", "any(", "trapped", 1),
    "thinks that a low die always works": (
        "trap_chance", "not reach(position, face)", "not any(reach(position, n) for n in range(face, 7))",
        "usable-die", 1,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", WRONG)
def test_a_typical_mistake_is_caught_on_a_simple_position_and_its_rule_is_named(name):
    function, old, new, rule, others = WRONG[name]
    code = solution_with(function, old, new)
    miss = miss_of(function, code)
    assert (miss.trouble, miss.explanation.rule, len(miss.case.others)) == (
        Trouble.WRONG_ANSWER,
        rule,
        others,
    )
    assert rule in topics.TITLES
    # The call that is shown can be pasted into the notebook, and shows the same difference there.
    assert eval(miss.code, reader(code)) == miss.called.value != miss.right == eval(miss.code, reader())


def test_a_figure_on_the_next_field_of_a_shaft_is_blamed_for_blocking_it():
    site = cases.NamedTower(load_tower("headquarters"), "")
    case = cases.CodingCase(site, Field("a4"), rivals=(Field("a5"),))
    assert answers.explain_step({Via.LIFT}, case, {"a5"}).rule == "shaft-blocked"


def test_a_miss_has_no_more_points_than_it_needs():
    assert miss_of("reach", solution_with("reach", " - set(route)", "")).case.number == 2
    assert miss_of("reach", solution_with("reach", " - others(position)", "")).case.number == 1


def test_another_seed_gives_other_positions():
    first, again, other = ({*cases.for_reach(Chance(seed, ""))} for seed in (1, 1, 2))
    assert first == again
    assert len(first - other) > 200


def test_the_chance_of_a_trap_is_the_share_of_rolls_with_which_the_game_puts_the_agent_out():
    several = [case for case in cases.for_trap_chance(Chance(1, "")) if case.number == 2]
    assert several
    for case in several:
        turns_offered = (turns.offer(case.position, 0, roll) for roll in product(range(1, 7), repeat=2))
        out = sum(
            any(isinstance(one, Trapped) and one.player == 0 for one in events)
            for _after, events in turns_offered
        )
        assert answers.trap_chance(case) == Fraction(out, 36) > 0


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:\n        try: column(field)\n        except Exception: pass",
        "while True:\n        try: field += ''\n        except: pass",
    ],
)
def test_a_function_that_never_ends_is_stopped(body):
    before = set(threading.enumerate())
    miss = miss_of("walks", f"def walks(field):\n    {body}", seconds=0.1)
    assert miss.trouble is Trouble.ENDLESS
    assert len(miss.called.printed) <= calling.MAX_PRINTED
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
    assert set(threading.enumerate()) <= before


def test_a_function_that_waits_for_ever_does_not_hold_up_the_check():
    never = threading.Event()
    assert calling.call(never.wait, (), seconds=0.05).was_stopped
    never.set()


def test_a_function_that_fills_the_memory_is_stopped_before_its_time_is_up(monkeypatch):
    monkeypatch.setattr(calling, "MAX_GROWTH", 5_000_000)

    def hoard():
        kept = []
        while len(kept) < 1_000_000:
            kept.append(bytearray(500))

    assert calling.call(hoard, (), seconds=600).was_stopped


@pytest.mark.parametrize(
    ("body", "trouble"),
    [
        ("return 1 / 0", Trouble.RAISED),
        ("raise SystemExit", Trouble.RAISED),
        ("return walks(field)", Trouble.RAISED),
        ("field.upper()", Trouble.WRONG_TYPE),
        ("return 'b1'", Trouble.WRONG_TYPE),
        ("return [['b1']]", Trouble.WRONG_TYPE),
        ("return {None, 'b1'}", Trouble.WRONG_TYPE),
    ],
)
def test_errors_and_values_of_the_wrong_kind_are_told_apart(body, trouble):
    assert miss_of("walks", f"def walks(field):\n    {body}").trouble is trouble


def test_lists_and_floats_are_as_good_as_sets_and_fractions():
    assert miss_of("walks", solution_with("walks", "beside - {None}", "list(beside - {None})")) is None
    assert miss_of("odds", solution_with("odds", "Fraction(", "(lambda a, b: a / b)(")) is None


def test_only_an_empty_body_counts_as_unwritten():
    bodies = ("...", "pass", "'Text.'", "return 0", "return set()", "return field")
    found = [is_unwritten(reader(f"def walks(field): {body}")["walks"]) for body in bodies]
    assert found == [True, True, True, False, False, False]
