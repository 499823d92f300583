"""Every task of the course is searched exhaustively and checked against the reference."""

import re
from collections import Counter
from functools import cache
from math import inf
from pathlib import Path

import nbformat
import pytest

from tests.lessons import referee
from tests.lessons.referee import Attempt, Table, picture
from upstairs.art.geometry import Window
from upstairs.engine.events import Played
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, GUARD_SLOTS, Field
from upstairs.engine.moves import Roll
from upstairs.lessons import Ask, course, script, solver, topics
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Judge, Mark, Task

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = {name: course.lesson(name) for name in (*course.MODULES, course.CHAPTER)}
TASKS = [task for lesson in LESSONS.values() for task in lesson.tasks]
MOVEMENT_RULES = (
    "all-points",
    "no-field-twice",
    "stairs-end",
    "escalator-one-way",
    "escalator-no-stops",
    "lift",
    "shaft-blocked",
    "occupied",
    "guards-are-walls",
    "agents-are-walls",
    "guards-off-roof",
    "exact-finish",
    "forced-escalators",
)


def every(kind=object):
    return pytest.mark.parametrize("task", [t for t in TASKS if isinstance(t, kind)], ids=lambda t: t.id)


every_lesson = pytest.mark.parametrize("name", LESSONS)


def first_state(task):
    return script.start(task)[-1].state


@cache
def tree(task):
    """Every state that the learner can meet, with the beats that follow each move there."""
    found, waiting = {}, [first_state(task)]
    while waiting:
        if (state := waiting.pop()) not in found:
            found[state] = {move: script.advance(task, state, move) for move in script.options(task, state)}
            waiting += [beats[-1].state for beats in found[state].values()]
    return found


@cache
def fewest_moves(task, state):
    if script.verdict(task, state) is Verdict.SOLVED:
        return 0
    onward = tree(task)[state].items()
    costs = (fewest_moves(task, beats[-1].state) + (not isinstance(move, Roll)) for move, beats in onward)
    return min(costs, default=inf)


def replies(beats):
    played = (event for beat in beats for event in beat.events if isinstance(event, Played))
    return [str(event.move) for event in played if event.player != 0 and not isinstance(event.move, Roll)]


@cache
def lines(task):
    """Every line of play, finished or not: its moves, the state after it, and the same on the reference."""
    found = [((), first_state(task), Attempt(task).after(None, replies(script.start(task))))]
    for line, state, attempt in found:
        for move, beats in tree(task)[state].items():
            found.append(((*line, str(move)), beats[-1].state, attempt.after(str(move), replies(beats))))
    return found


def shows(setup, field):
    return (Window.around(setup.corners) if setup.corners else Window()).shows(Field(field))


def out_of_view(setup, fields):
    return sorted({field for field in fields if field and not shows(setup, field)})


def played_routes(events):
    return [field for event in events if isinstance(event, Played) for field in event.move.route]


def perform_on_both(position, table, actions):
    for action in actions:
        position, table = script.perform(position, [action])[0], table.after(action)
        assert picture(position) == table.picture(), action
    return position, table


def test_the_course_has_ten_lessons_and_fifty_tasks():
    assert [lesson.page[:2] for lesson in course.lessons()] == [f"{n:02}" for n in range(1, 11)]
    assert len(TASKS) >= 50


def test_ids_are_unique():
    ids = Counter(task.id for task in TASKS)
    assert [name for name, count in ids.items() if count > 1 or not re.fullmatch("[a-z0-9-]+", name)] == []


def test_every_rule_is_taught():
    assert {name for task in TASKS for name in task.teaches} == set(topics.RULES)


def test_every_wrong_belief_is_corrected():
    assert {name for task in TASKS for name in task.corrects} == set(topics.BELIEFS)


@every_lesson
def test_there_is_little_to_read(name):
    lesson = LESSONS[name]
    texts = []
    for task in lesson.tasks:
        texts += [(task.prompt, 22), (task.idea, 28), (task.praise, 28)]
    assert [text for text, limit in texts if not 0 < len(text.split()) <= limit] == []


@every_lesson
def test_the_teaching_towers_can_be_played(name):
    layouts = {referee.layout_of(setup) for setup in LESSONS[name].tasks}
    assert [problem for layout in layouts for problem in layout.problems()] == []


@every(Task)
def test_par_is_the_true_best(task):
    assert 0 < task.par == fewest_moves(task, first_state(task))


@every(Task)
def test_a_task_can_be_got_wrong(task):
    assert Verdict.FAILED in {script.verdict(task, state) for state in tree(task)}


@every(Task)
def test_every_state_has_a_move_or_a_verdict(task):
    for state, moves in tree(task).items():
        assert bool(moves) == (script.verdict(task, state) is Verdict.OPEN), state


@every(Task)
def test_hints_lead_to_a_best_solution_wherever_there_is_one(task):
    for state in tree(task):
        best, hinted = fewest_moves(task, state), []
        while hint := solver.solve_from(task, state):
            hinted.append(hint[0])
            state = tree(task)[state][hint[0]][-1].state
        assert (solver.cost(hinted) if script.verdict(task, state) is Verdict.SOLVED else inf) == best
        assert (hint is None) == (best == inf)


@every(Task)
def test_the_reference_allows_the_same_lines_and_gives_the_same_verdicts(task):
    for line, state, attempt in lines(task):
        assert picture(state.position) == attempt.table.picture(), line
        assert sorted(map(str, tree(task)[state])) == attempt.options(), line
        assert script.verdict(task, state).name == attempt.verdict(), line


@every(Task)
def test_undoing_and_replaying_changes_nothing(task):
    # Backwards and in notation, so each move is made again after others have been tried.
    for state, moves in reversed(tree(task).items()):
        for move, beats in reversed(moves.items()):
            assert script.advance(task, state, str(move)) == beats
    assert first_state(task) == next(iter(tree(task)))


@every(Task)
def test_the_view_holds_the_stars_and_every_route(task):
    fields = [field for goal in task.goals for field in goal.flags(first_state(task))]
    for move in (move for moves in tree(task).values() for move in moves if not isinstance(move, Roll)):
        fields += [*move.route, move.target]
    assert out_of_view(task, fields) == []


@every(Task)
def test_no_figure_hides_a_flag_at_the_start_or_on_the_way_to_the_solution(task):
    states = [first_state(task)]
    for move in solver.solve(task):
        states.append(tree(task)[states[-1]][move][-1].state)
    for state in states:
        flags = {field for goal in task.goals for field in goal.flags(state)}
        assert not flags.intersection(state.position.figures)


@every(Mark)
def test_the_fields_to_mark_are_the_references_and_in_view(task):
    assert task.answer
    assert task.answer == set(Table.of(task).figure(task.origin).moves(task.points))
    routes = task.position.routes(task.origin, task.points).values()
    assert out_of_view(task, [field for route in routes for field in route.fields]) == []


@every(Judge)
def test_the_judgement_is_the_references_and_its_cause_in_view(task):
    legal = task.target in Table.of(task).figure(task.origin).moves(task.points)
    assert (task.refusal is None) == legal
    if legal:
        fields = task.position.routes(task.origin, task.points)[task.target].fields
    else:
        fields = [field for cause in task.refusal.causes for field in (*cause.route, *cause.figures)]
    assert out_of_view(task, [task.origin, task.target, *fields]) == []


POSTS = {field for slot in GUARD_SLOTS for field in CARD_FIELDS[slot][-CARD_WIDTH:]}
FACTS = {
    "tower-field-name": (lambda end: end.agents[0], ["b5", "c5", "c6"]),
    "jumping-face-to-face": (lambda end: end.agents[0], [None, "a1", "c4"]),
    "dice-leftover": (lambda end: end.dice, [(), (2, 4), (4,)]),
    "traps-usable-die": (
        lambda end: [d for d in end.dice if end.routes(end.agents[0], d)],
        [[2], [5], [2, 5]],
    ),
    "traps-stuck": (lambda end: end.agents[1], ["l3", "k3", None]),
    "traps-no-rescue": (lambda end: end.winner, [None, 1]),
    "round-guard-posts": (lambda end: {*end.guards} - POSTS, [{"c18"}, {"f21"}, {"g13"}, {"k18"}]),
    "round-hard-game": (
        lambda end: [g for g in end.guards if g.slot not in GUARD_SLOTS],
        [[], ["b11"], ["g11"]],
    ),
    "round-how-many-dice": (lambda end: len(end.dice), [1, 2, 3]),
    "round-start-player": (lambda end: end.starter, [0, 1, 2]),
    "variants-long-floor": (lambda end: end.chips[0], [5, 4, 3]),
    "variants-wings": (lambda end: end.chips[0], [4, 5]),
    "variants-two-routes": (lambda end: end.chips[0], [4, 5]),
    "variants-draw": (lambda end: end.winner, [0, 1, None]),
}
"""For each question, what to read off the position at its end, and what each choice claims that it is."""


@every(Ask)
def test_the_answer_to_a_question_is_what_really_happens(task):
    end, _table = perform_on_both(task.position, Table.of(task), (*task.before, *task.after))
    fact, claims = FACTS[task.id]
    assert [label for label, claim in zip(task.choices, claims, strict=True) if claim == fact(end)] == [
        task.answer
    ]
    assert (
        out_of_view(task, played_routes(script.perform(task.position, (*task.before, *task.after))[1])) == []
    )


def forbidden_by(rule, task, table, start, points):
    """The fields in view that this rule alone keeps the figure from."""
    figure = table.figure(start)
    loose = referee.moves_without(rule, referee.layout_of(task), figure, points)
    return {field for field in loose - set(figure.moves(points)) - {start} if shows(task, field)}


def tempts(task, rule):
    """Whether only this rule forbids the judged move, a field to mark, or the best step towards the goal."""
    if isinstance(task, Mark | Judge):
        forbidden = forbidden_by(rule, task, Table.of(task), task.origin, task.points)
        return bool(forbidden) if isinstance(task, Mark) else task.target in forbidden
    for _line, _state, attempt in lines(task) if isinstance(task, Task) else ():
        table, aims = attempt.table, attempt.aims()
        for start, points in table.movers() if aims and attempt.verdict() == "OPEN" else ():
            allowed = (start, *table.figure(start).moves(points))
            nearest = min(referee.steps_between(table.tower, field, aims) for field in allowed)
            forbidden = forbidden_by(rule, task, table, start, points)
            if any(referee.steps_between(table.tower, field, aims) < nearest for field in forbidden):
                return True
    return False


@pytest.mark.parametrize("rule", MOVEMENT_RULES)
def test_a_movement_rule_has_a_task_with_a_tempting_move_that_only_it_forbids(rule):
    assert any(tempts(task, rule) for task in TASKS if rule in task.teaches)


@pytest.mark.parametrize("rule", MOVEMENT_RULES[2:])
def test_a_plain_walk_tempts_nobody_to_break_other_rules(rule):
    walk = next(task for task in TASKS if task.id == "tower-first-steps")
    assert not tempts(walk, rule)


@every_lesson
def test_a_notebook_uses_each_task_once_and_in_order(name):
    lesson = LESSONS[name]
    notebook = nbformat.read(NOTEBOOKS / f"{lesson.page}.ipynb", as_version=4)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")

    def used(method):
        return re.findall('"(.*?)"', " ".join(re.findall(rf"lesson\.{method}\((.*?)\)", code, re.DOTALL)))

    assert f'LessonPage("{name}")' in code
    assert used("demo") == []
    assert used("tasks") == [task.id for task in lesson.tasks]


@every_lesson
def test_a_reading_is_only_marked_and_its_mark_leads_to_it_in_the_rules(name):
    def prose(page):
        cells = nbformat.read(NOTEBOOKS / f"{page}.ipynb", as_version=4).cells
        return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")

    mark = re.compile(r"\[§ <sup>our reading</sup>\]\(rules\.ipynb#(.*?)\)")
    text, rules = prose(LESSONS[name].page), prose("rules")
    # A reading is in bracketed italics. It stands before its rule's name, or right under a heading.
    readings = re.findall(r'\]\*.*<sub id="(.*?)">', rules) + re.findall(r"## (\w+)\n\n\*\[", rules)
    assert set(mark.findall(text)) <= set(readings)
    assert "our reading" not in mark.sub("", text).lower()
