"""The task runner, the goals and the solver, on small tasks whose answers are written out."""

from functools import partial

import pytest

from upstairs import IllegalMove, Rules
from upstairs.engine.events import GuardsStay
from upstairs.lessons import (
    Block,
    GuardTo,
    Judge,
    KeepChips,
    KnockOut,
    Mark,
    Reach,
    Survive,
    Task,
    Turn,
    Win,
    script,
    solve,
    solver,
)
from upstairs.lessons.course.towers import SCHOOL
from upstairs.lessons.script import Verdict


def make(agents, turns, *goals, **more):
    return Task(layout=SCHOOL, prompt="", agents=agents, turns=turns, goals=goals, **more)


def after(task, *moves):
    state = script.start(task)[-1].state
    for move in moves:
        state = script.advance(task, state, move)[-1].state
    return state


def verdict(task, *moves):
    return script.verdict(task, after(task, *moves))


def test_stars_count_where_a_move_ends_and_in_any_order():
    goal = Reach("b1", "d1")
    task = make(["a1"], [Turn(1, 3), Turn(2)], goal)
    assert goal.flags(after(task, "agent 3 d1")) == ("b1",)
    assert verdict(task, "agent 3 d1") is Verdict.OPEN
    assert verdict(task, "agent 3 d1", "agent 2 b1") is Verdict.SOLVED
    assert verdict(task, "agent 1 b1", "agent 2 d1") is Verdict.SOLVED


def test_a_task_fails_when_its_turns_run_out():
    goal = Reach("d1")
    task = make(["a1"], [Turn(3)], goal)
    state = after(task, "agent 3 d4")
    assert script.verdict(task, state) is Verdict.FAILED
    assert script.missed(task, state) is goal
    assert script.options(task, state) == ()


def test_a_solved_task_deals_no_further_turn():
    # The 6 would trap the agent, whom the guard shuts in on floor 1.
    task = make(["a1"], [Turn(3), Turn(6)], Reach("d1"), guards=["b2"])
    assert verdict(task, "agent 3 d1") is Verdict.SOLVED


def test_being_trapped_fails_a_task_with_turns_to_spare():
    task = make(["a1"], [Turn(2), Turn(6), Turn(1)], Reach("d1"), guards=["b2"])
    assert verdict(task, "agent 2 c1") is Verdict.FAILED


def test_an_illegal_move_is_refused_with_its_rule():
    with pytest.raises(IllegalMove, match="All 3 points"):
        after(make(["a1"], [Turn(3)], Reach("c1")), "agent 3 c1")


def test_rivals_stand_still_unless_the_learner_is_first():
    still = make(["a1", "f19"], [Turn(3, 1)], Survive())
    racing = make(["a1", "f19"], [Turn(3, 1, first=True)], Survive())
    assert after(still, "agent 3 d1").position.agents == ("d1", "f19")
    assert after(racing, "agent 3 d1").position.agents == ("d1", "e20")


def test_surviving_fails_when_a_rival_wins():
    task = make(["a1", "f19"], [Turn(3, 1, first=True)], Survive())
    assert verdict(task, "agent 3 d1") is Verdict.SOLVED
    assert verdict(task, "agent 1 b1") is Verdict.FAILED


def test_the_die_that_is_left_can_knock_a_rival_out():
    task = make(["l1", "a1"], [Turn(2, 4, first=True)], KnockOut(), Win(), guards=["b2"])
    assert verdict(task, "agent 2 j1") is Verdict.SOLVED
    assert verdict(task, "agent 4 k4") is Verdict.FAILED


def test_a_resisting_rival_finds_the_trap_that_a_plain_one_misses():
    def fate(rivals_resist):
        turns = [Turn(1, 2, coloured=(1, 2), first=True), Turn(3)]
        task = make(["h20", "l7"], turns, Win(), guards=["h19"], rivals_resist=rivals_resist)
        return verdict(task, "agent 1 g20", "guard h19 f19")

    assert (fate(rivals_resist=False), fate(rivals_resist=True)) == (Verdict.OPEN, Verdict.FAILED)


def test_coloured_dice_give_a_guard_the_rest():
    task = make(["a1"], [Turn(3, coloured=(1, 4))], GuardTo("c9"), guards=["a9"])
    assert after(task, "agent 3 d1").position.guard_points == 2
    assert verdict(task, "agent 3 d1", "guard a9 c9") is Verdict.SOLVED
    assert verdict(task, "agent 3 d1", "guard a9 c10") is Verdict.FAILED


@pytest.mark.parametrize(("target", "expected"), [("b13", "SOLVED"), ("b14", "SOLVED"), ("f13", "FAILED")])
def test_any_field_of_a_shaft_blocks_it(target, expected):
    task = make(["a1"], [Turn(guard=2)], Block("b10"), guards=["d13"])
    assert verdict(task, f"guard d13 {target}").name == expected


def test_a_lost_chip_ends_the_attempt_at_once_and_gets_the_blame():
    keep = KeepChips(5)
    task = make(["a1"], [Turn(1), Turn(2)], Reach("d1"), keep, guards=["d2"], rules=Rules(armed=True))
    assert verdict(task, "agent 1 b1") is Verdict.OPEN
    assert verdict(task, "agent 1 b2") is Verdict.FAILED
    assert script.missed(task, after(task, "agent 1 b2")) is keep


def test_the_learner_makes_a_real_roll_and_it_is_free():
    task = make(["a1", "l1"], ["roll 1 2 / 3 4"], Reach("d1"))
    assert list(map(str, solve(task))) == ["roll 1 2 / 3 4", "agent 3 d1"]
    assert solver.par(task) == 1


def test_idle_guards_are_mentioned_only_when_coloured_dice_lie_on_the_table():
    position = make(["a1"], [Turn(3)], Win(), guards=["a9"]).position
    assert GuardsStay(0) not in script.perform(position, [Turn(3), "agent 3 d1"])[1]
    assert GuardsStay(0) in script.perform(position, [Turn(3, coloured=(1, 2)), "agent 3 d1"])[1]


def test_the_coloured_dice_are_those_of_the_last_deal():
    assert script.coloured_dice([Turn(3, coloured=(1, 2)), "roll 4 5 / 3", "agent 3 d1"]) == (4, 5)
    assert script.coloured_dice(["roll 4 5 / 3", Turn(3)]) == ()


def test_the_solver_finds_the_shortest_line_or_none():
    task = make(["a1"], [Turn(1, 3), Turn(2)], Reach("d1"))
    assert list(map(str, solve(task))) == ["agent 3 d1"]
    assert list(map(str, solver.solve_from(task, after(task, "agent 1 b1")))) == ["agent 2 d1"]
    assert solver.solve_from(task, after(task, "agent 3 d4")) is None
    assert solve(make(["a1"], [Turn(2)], Reach("d1"))) is None


def test_the_solver_gives_up_on_a_huge_task(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STATES", 10)
    with pytest.raises(ValueError, match="too many to search"):
        solve(make(["a1"], [Turn(3, 4)] * 4, Win()))


@pytest.mark.parametrize("flag", ["show_targets", "rivals_resist", "first"])
def test_text_is_no_flag(flag):
    build = partial(Turn, 1) if flag == "first" else partial(make, ["a1"], [Turn(1)], Win())
    with pytest.raises(TypeError, match=f"{flag} must be True or False"):
        build(**{flag: "no"})


def test_marks_and_judgements_can_be_about_a_guard():
    setup = {"layout": SCHOOL, "prompt": "", "agents": ["c1"], "guards": ["b1"], "figure": "b1", "points": 2}
    assert Mark(**setup).answer == {"b2"}
    assert Judge(**setup, target="b2").refusal is None
    assert Judge(**setup, target="d1").refusal.agents == ("c1",)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (Turn, "needs dice"),
        (lambda: Turn(7), "1 to 6"),
        (lambda: Turn(guard=12), "at most 11"),
        (lambda: Reach("e1"), "no field"),
        (lambda: make(["a1"], [], Win()), "at least one turn"),
        (lambda: make(["a1"], [Turn(1)]), "one goal"),
        (lambda: make(["a1", "a1"], [Turn(1)], Win()), "cannot share"),
        (lambda: make(["a1"], [Turn(1)], Win(), view="a1-z9"), "no field"),
        (lambda: Judge(layout=SCHOOL, prompt="", agents=["a1"], target="z9", points=2), "no field"),
        (lambda: Mark(layout=SCHOOL, prompt="", agents=["a1"], figure="b1", points=2), "No figure"),
    ],
)
def test_a_teachers_slip_is_named_when_the_task_is_written(build, message):
    with pytest.raises(ValueError, match=message):
        build()
