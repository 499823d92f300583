import pytest

from tests import reference
from upstairs import Layout, i18n
from upstairs.art.geometry import Window
from upstairs.engine.cards import Card
from upstairs.lessons import Judge, course, exam, solve, topics


def checked_answer(topic, question):
    """The answer that counts as right, once the independent rules have confirmed it."""
    position, tower = question.position, reference.Tower(question.layout.dumps())
    start = question.origin if isinstance(question, Judge) else position.agents[0]
    figure = reference.Figure(tower, (), set(position.agents), set(position.guards), start)
    if isinstance(question, Judge):
        answer = question.refusal is None
        assert answer == (question.target in figure.moves(question.points))
        assert bool(question.praise) == answer, "After a right No, the engine's reason is shown."
        blamed = question.refusal.figures if question.refusal else ()
        assert all(map(Window.around(question.corners).shows, blamed))
    else:
        answer = solve(question)
        turn = (*question.before, *question.after)[0]
        stuck = not any(figure.moves(die) for die in turn.dice)
        points = max(sum(turn.coloured) - turn.dice[0], 0)
        assert answer == (("I am out" if stuck else "I move") if topic == "trapped" else points)
    return answer


@pytest.mark.parametrize("topic", exam.TOPICS)
def test_questions_are_fresh_and_their_answers_vary_and_are_right(topic, request):
    questions = [exam.question(seed, topic) for seed in range(8)]
    answers = {checked_answer(topic, question) for question in questions}
    assert topic in topics.RULES
    assert len(answers) > 1
    assert len({question.position for question in questions}) == len(questions)
    i18n.set_language("de")  # So that it is made anew.
    request.addfinalizer(lambda: i18n.set_language("en"))
    again = exam.question(0, topic)
    assert (again.position, again.prompt != questions[0].prompt) == (questions[0].position, True)


CASES = {
    "all-points": {True: "all-points", False: "all-points no-field-twice"},
    "escalator-one-way": {True: "escalator", False: "escalator-one-way"},
    "lift": {True: "lift", False: "lift"},
    "shaft-blocked": {True: "shaft-walkable", False: "shaft-blocked"},
    "jumping": {True: "jumping", False: "occupied"},
    "guards-are-walls": {True: "guards-are-walls", False: "guards-are-walls"},
    "agents-are-walls": {True: "jumping", False: "agents-are-walls"},
    "roof": {True: "roof", False: "step-cost"},
    "guard-points": {True: "guard-points", False: "no-points"},
    "trapped": {True: "trapped", False: "usable-die"},
}
"""The deciding rules, by whether the move is legal, the guard gets points, or the agent is trapped."""


@pytest.mark.parametrize("topic", exam.TOPICS)
def test_each_case_leads_to_its_rule_and_to_a_task_of_the_course(topic):
    tasks = {task.id for lesson in course.lessons() for task in lesson.tasks}
    found = {True: set(), False: set()}
    for question in (
        exam.question(seed, topic) for seed in range(16 if topic in ("all-points", "guard-points") else 8)
    ):
        if isinstance(question, Judge):
            case = question.refusal is None
        else:
            case = solve(question) not in (0, "I move")
        rule, task = exam.remedy(topic, question)
        found[case].add(rule)
        assert task in tasks
        assert rule in topics.TITLES
    assert found == {case: set(rules.split()) for case, rules in CASES[topic].items()}


def test_a_stored_check_keeps_its_questions():
    """Only the seed is stored, so it must go on giving the same questions."""
    asked = {topic: exam.question(4, topic) for topic in exam.topics(4)}
    assert [" ".join(one.position.figures) for one in asked.values()] == [
        *("c8 b8 c9", "j14 j16 l15", "c11 c8 c9", "c5 a6 d5", "d12 c10"),
        *("k16 k18 k15", "l17 k17 j17", "f14 g12 e14", "f4 g7 e4", "g19 f20 e19"),
    ]
    assert "show 5 and 6" in asked["trapped"].prompt
    assert "You take the 6" in asked["guard-points"].prompt


def test_the_guard_never_gets_as_many_points_as_the_die_shows():
    for seed in range(30):
        [turn] = exam.question(seed, "guard-points").before
        assert sum(turn.coloured) != 2 * turn.dice[0]


def nine_of(**entries):
    return Layout("Mine", (("A",) * 3,) * 3, {"A": Card.parse(**entries)})


STAIRS = ["-".join(f"{column}{floor}" for floor in range(1, 7)) for column in "abcd"]


def test_questions_on_a_given_tower_are_right():
    tower = nine_of(stairs=STAIRS[:1], lifts=["c2-c5"], escalators=["d1-d6"])
    for topic in exam.TOPICS:
        question = exam.question(1, topic, tower)
        checked_answer(topic, question)
        assert question.layout == tower
        assert exam.remedy(topic, question).rule in " ".join(CASES[topic].values()).split()


@pytest.mark.parametrize(
    ("tower", "topic", "why"),
    [
        (nine_of(stairs=STAIRS[:1], lifts=["c2-c3"]), "lift", '"Mine" has no lift across three floors'),
        (nine_of(lifts=["a1-a6"]), "all-points", "No position for this rule"),  # It has no way round.
        (nine_of(stairs=STAIRS), "trapped", "No position for this rule"),
    ],
)
def test_a_question_for_which_a_tower_has_no_room_is_asked_on_the_standard_cards(tower, topic, why):
    question = exam.question(1, topic, tower)
    checked_answer(topic, question)
    assert question.layout.name == "Headquarters"
    assert exam.why_elsewhere(topic, tower).startswith(why)
