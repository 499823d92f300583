"""Arguments as people write them: they work as meant, or the error or warning names the cause."""

import json

import numpy
import pytest

from upstairs import Game, Layout, LayoutError, Rules, Seat, bots
from upstairs.analysis.simulation import Trial, simulate
from upstairs.engine.rules import FLAGS
from upstairs.lessons import Ask, Judge, KeepChips, Mark, Reach, Task, Turn, solve

HQ = Layout.load("headquarters")
WHOLE = pytest.mark.parametrize("n", [numpy.int64, numpy.uint8])


@WHOLE
def test_numpy_integers_make_the_same_games(n):
    def made(n):
        game = Game.from_position(HQ, ["a1", "k1"], chips=[n(2), n(5)], seed=n(3), start=n(1))
        return [
            Game(HQ, players=n(3), seed=n(7), guards=n(6)).dumps(),
            game.copy(seed=n(4)).dumps(),
            repr(game.position.routes("a1", n(3))),
            repr(game.position.why_not("a1", n(3), "b1")),
            HQ.shuffled(n(2)),
            bots.create("random", n(1)).choose(Game(HQ)),
        ]

    assert made(n) == made(int)


@WHOLE
def test_numpy_integers_make_the_same_report(n):
    def report(n):
        trial = Trial(HQ, players=n(3), guards=n(5), max_rounds=n(3), bot="random")
        return json.loads(simulate(trial, n(2), n(1), jobs=n(1)).to_json())

    assert report(n) == report(int)


@WHOLE
def test_numpy_integers_make_the_same_tasks(n):
    def made(n):
        turn = Turn(n(4), n(5), coloured=(n(1), n(1)))
        task = Task(agents=["b1"], turns=[turn], goals=[Reach("d4"), KeepChips(n(1))], prompt="")
        return repr([turn, task.goals[1], solve(task), Mark(agents=["b1"], points=n(2), prompt="").points])

    assert made(n) == made(int)


@pytest.mark.parametrize(
    ("count", "shown"), [("3", "'3'"), (3.0, "3.0"), (True, "True"), (numpy.int8(5), "5")]
)
def test_a_refused_number_is_shown_as_what_it_is(count, shown):
    with pytest.raises(ValueError, match=f"players, not {shown}"):
        Game(HQ, players=count)


def test_half_a_point_is_refused():
    with pytest.raises(ValueError, match=r"points, not 2\.5"):
        Game.from_position(HQ, ["a1", "k1"]).position.routes("a1", 2.5)


@pytest.mark.parametrize("value", ["no", "", b"no", numpy.str_("no"), 2, [], [False], numpy.array([True])])
@pytest.mark.parametrize("flag", FLAGS)
def test_a_rule_that_is_no_flag_is_refused_by_name(flag, value):
    with pytest.raises(TypeError, match=f"{flag} must be True or False, not"):
        Rules(**{flag: value})


def test_real_dice_is_a_flag():
    game = Game(HQ)
    with pytest.raises(TypeError, match="real_dice must be True or False, not 'no'"):
        game.real_dice = "no"
    assert game.real_dice is False
    game.real_dice = numpy.True_
    assert Game.loads(game.dumps()).real_dice is True


@pytest.mark.filterwarnings("error")
def test_other_truth_values_become_flags():
    assert repr(Rules(easy=1, armed=numpy.True_, short_sight=None)) == repr(Rules(easy=True, armed=True))


def test_a_bots_name_in_any_case():
    assert Seat("A", bot="Expert") == Seat("A", bot="expert")
    assert type(bots.create("EXPERT")) is type(bots.create("expert"))
    assert Trial(HQ, bot="Club") == Trial(HQ, bot="club")
    assert Trial(HQ, bot=["Club", "Runner"]).bots == ("club", "runner")
    assert Game.loads(Game(HQ, seats=[Seat(), Seat(bot="Climber")]).dumps()).seats[1].bot == "Climber"


def test_solve_answers_every_kind_of_task_and_says_what_else_it_got():
    setup = {"agents": ["b1"], "points": 3, "prompt": ""}
    assert solve(Mark(**setup)) == ["a2", "c2", "c3"]
    assert [solve(Judge(**setup, target=target)) for target in ("c3", "c1")] == [True, False]
    assert solve(Ask(prompt="", answer=numpy.float32(0.1))) == 0.1
    with pytest.raises(TypeError, match=r"needs one Task, Mark, Judge or Ask.*list"):
        solve([Mark(**setup)])


def test_a_layout_of_dictionaries():
    grid, cards = [["A"] * 3] * 3, {"A": {"stairs": ["a1-b2"]}}
    for wrong in (cards, [cards]):
        with pytest.raises(LayoutError, match=r"Layout\.from_dict"):
            Layout("x", grid, wrong)
    data = {"format": 1, "name": "x", "grid": grid, "cards": cards}
    assert Layout.from_dict(data).to_dict() == data
    assert Layout.from_dict(HQ.to_dict()) == HQ


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("hotel", "needs a dictionary"),
        (HQ.to_dict() | {7: 1}, '"7" is unknown'),
        (HQ.to_dict() | {"name": None}, "must be text"),
        (HQ.to_dict() | {"cards": {"A": {"stairs": ["a1-c2"]}}}, 'Card "A".*one column aside'),
        (HQ.to_dict() | {"cards": {1: {}}}, "must be text"),
    ],
)
def test_a_bad_dictionary_gets_the_errors_of_a_file(data, words):
    with pytest.raises(LayoutError, match=words):
        Layout.from_dict(data)
