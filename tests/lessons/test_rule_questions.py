import pytest

from tests import reference
from tests.ui.user import game_at
from upstairs.engine.rules import flags_on
from upstairs.lessons import exam, rule_questions, topics
from upstairs.lessons.rule_questions import TOPICS, question, topic_behind


@pytest.mark.parametrize("topic", TOPICS[len(exam.TOPICS) :])
def test_questions_beyond_the_check_are_fresh_and_their_answers_vary_and_are_right(topic):
    questions = [question(seed, topic) for seed in range(0, 500, 100)]
    for asked in questions:
        position, tower = asked.position, reference.Tower(asked.layout.dumps())
        figure = reference.Figure(
            tower, flags_on(asked.rules), set(position.agents), set(position.guards), asked.origin
        )
        assert (asked.refusal is None) == (asked.target in figure.moves(asked.points))
        assert asked.refusal is None or topics.BROKEN_BY[asked.refusal.reason] == topic
        assert rule_questions.rule_of(topic, asked) in topics.TITLES
    assert {asked.refusal is None for asked in questions} == {True, False}
    assert len({asked.position for asked in questions}) == len(questions)


@pytest.mark.parametrize(
    ("agents", "guards", "points", "target", "topic"),
    [
        (["a1", "k1"], [], 3, "b1", "all-points"),
        (["a1", "c1"], [], 2, "c1", "jumping"),
        (["a2", "k1"], ["b2"], 2, "c2", "guards-are-walls"),
        (["a3", "a6"], [], 2, "a5", "shaft-blocked"),
        (["a3", "k1"], [], 1, "a6", "lift"),
        (["b6", "k1"], [], 1, "d4", "escalator-one-way"),
        (["d4", "k1"], [], 1, "c5", "escalator-no-stops"),
        (["a1", "k1"], [], 2, "d1", None),
        (["a1", "k1"], [], 2, "a1", None),
        (["a1", "k1"], [], 2, "k1", None),
        (["h20", "k1"], [], 1, "h22", None),
    ],
)
def test_a_refusal_leads_to_its_rule_but_a_miscount_or_a_stray_pick_to_none(
    agents, guards, points, target, topic
):
    position = game_at(agents, guards).position
    assert topic_behind(position, position.why_not(agents[0], points, target)) == topic


def test_every_rule_that_can_refuse_a_move_is_asked_about():
    asked_under_another_name = {"no-field-twice", "occupied", "step-cost"}
    assert set(topics.BROKEN_BY.values()) - set(TOPICS) == asked_under_another_name
