import pytest

from tests import reference
from upstairs.lessons import Judge, exam, script, topics


@pytest.mark.parametrize("topic", exam.TOPICS)
def test_questions_are_fresh_and_their_answers_vary_and_are_right(topic):
    questions = [exam.question(seed, topic) for seed in range(8)]
    answers = set()
    for question in questions:
        position, tower = question.position, reference.Tower(question.layout.dumps())
        start = question.origin if isinstance(question, Judge) else position.agents[0]
        figure = reference.Figure(tower, (), set(position.agents), set(position.guards), start)
        if isinstance(question, Judge):
            answer = question.refusal is None
            assert answer == (question.target in figure.moves(question.points))
            assert bool(question.praise) == answer, "After a right No, the engine's reason is shown."
            blamed = question.refusal.figures if question.refusal else ()
            assert set(blamed) <= set(question.corners)
        else:
            answer = question.choices[script.right_choice(question)].value
            turn = (*question.before, *question.after)[0]
            stuck = not any(figure.moves(die) for die in turn.dice)
            assert answer == (stuck if topic == "trapped" else max(sum(turn.coloured) - turn.dice[0], 0))
        answers.add(answer)
    assert topic in topics.RULES
    assert len(answers) > 1
    assert len({question.position for question in questions}) == len(questions)
    assert exam.question(0, topic).position == questions[0].position


def test_the_guard_never_gets_as_many_points_as_the_die_shows():
    for seed in range(30):
        [turn] = exam.question(seed, "guard-points").before
        assert sum(turn.coloured) != 2 * turn.dice[0]
