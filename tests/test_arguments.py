"""Arguments as people write them: they work as meant, or the error or warning names the cause."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from upstairs import Game, Layout, LayoutError, Rules, Seat, bots, resources
from upstairs.analysis import survey
from upstairs.analysis.habits import Standing, choke_points
from upstairs.analysis.simulation import Trial, compare, compare_all, find_order, simulate
from upstairs.art.export import cards_pdf, kit_pdf
from upstairs.engine.rules import FLAGS
from upstairs.environment import env
from upstairs.lessons import Ask, Judge, KeepChips, Mark, Reach, Task, Turn, solve
from upstairs.ui import Board, Dice, Example, Stepper, TowerEditor

HQ = Layout.load("headquarters")
WHOLE = pytest.mark.parametrize("n", [numpy.uint8, numpy.array, numpy.atleast_1d])


def on_a_thread(function, *arguments, **keywords):
    with ThreadPoolExecutor(1) as thread:
        return function(*arguments, executor=thread, **keywords)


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
            bots.create("random", n(1)).random.random(),
            Standing(game.position, n(1)).field,
        ]

    assert made(n) == made(int)


@WHOLE
def test_numpy_integers_make_the_same_report(n):
    def report(n):
        trial = Trial(HQ, players=n(3), guards=n(5), max_rounds=n(3), bot="random")
        made = on_a_thread(simulate, trial, n(2), n(1))
        return json.loads(made.to_json()), made.game(n(1)).dumps()

    assert report(n) == report(int)
    with pytest.raises(ValueError, match="jobs or an executor, not both"):
        on_a_thread(simulate, HQ, jobs=n(1))


@WHOLE
def test_numpy_integers_make_the_same_tasks(n):
    def made(n):
        turn = Turn(n(4), n(5), coloured=(n(1), n(1)))
        task = Task(agents=["b1"], turns=[turn], goals=[Reach("d4"), KeepChips(n(1))], prompt="")
        return repr([turn, task.goals[1], solve(task), Mark(agents=["b1"], points=n(2), prompt="").points])

    assert made(n) == made(int)


@WHOLE
def test_numpy_integers_work_the_environment_and_the_widgets(n):
    def made(n):
        race = env(players=n(2), max_rounds=n(9))
        for seed in (n(1), None):
            race.reset(seed)
            race.step(n(1))
        dice, stepper = Dice(n(3), seed=n(5)), Stepper(race.game)
        dice.roll()
        dice.taken, stepper.index = n(int(dice.value[-1])), n(0)
        return repr([race.game.dumps(), dice.value, dice.taken, stepper.index])

    assert made(n) == made(int)


@pytest.mark.parametrize(
    "wrong", [numpy.array(1.0), numpy.array([1, 2]), numpy.array([], int), numpy.array(True)]
)
def test_other_arrays_are_no_whole_numbers(wrong):
    with pytest.raises(ValueError, match="stands for no move"):
        env().step(wrong)
    with pytest.raises(ValueError, match="must be a whole number"):
        Game(HQ, seed=wrong)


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


def assigned_to_an_editor(tower):
    editor = TowerEditor()
    editor.tower = tower
    return editor.tower


TAKES_A_TOWER = {
    "Game": lambda tower: Game(tower, seed=1).dumps(),
    "from_position": lambda tower: Game.from_position(tower, ["a1", "k1"]).position,
    "Trial": Trial,
    "env": lambda tower: env(tower).game.layout,
    "survey": lambda tower: (survey.cause(tower), survey.problems(tower), survey.mend(tower)),
    "choke_points": choke_points,
    "Board": lambda tower: Board(tower).pointer.view.scene,
    "Example": lambda tower: Example(tower, highlight=["c4"]).scene,
    "Mark": lambda tower: Mark(layout=tower, agents=["b1"], points=1, prompt="").layout,
    "editor.tower": assigned_to_an_editor,
}


@pytest.mark.parametrize("use", TAKES_A_TOWER.values(), ids=TAKES_A_TOWER)
def test_a_name_or_a_path_stands_for_its_tower(use, tmp_path):
    hotel = Layout.load("hotel")
    hotel.save(path := tmp_path / "mine.toml")
    assert use("Hotel") == use(path) == use(hotel)
    with pytest.raises(FileNotFoundError, match='Did you mean "hotel"'):
        use("hotle")
    with pytest.raises(TypeError, match=r"type int|like 7"):
        use(7)


def test_a_series_takes_a_name_or_a_path():
    path = resources.LAYOUTS / "hotel.toml"
    series = (simulate, "hotel"), (compare, "hotel", path), (compare_all, [path, "hotel"])
    trials = [report.trial for call in series for report in on_a_thread(*call, games=1).reports]
    assert trials == [Trial(Layout.load("hotel"))] * 5
    with pytest.raises(ValueError, match='Did you mean "Spa"'):
        find_order("hotel", "shorter", ["Spaa"])


@pytest.mark.parametrize("printed", [kit_pdf, cards_pdf])
def test_a_tower_is_printed_by_its_name(printed):
    assert b"Grand Hotel" in printed("hotel")


def test_one_name_is_not_a_list_of_towers():
    with pytest.raises(ValueError, match="at least two"):
        compare_all("hotel")


def test_a_bare_tower_has_no_figure_to_ask_about():
    with pytest.raises(ValueError, match="give a game or a position"):
        Example("hotel", points=3)


@pytest.mark.parametrize("name", ["school", "embassy"])
def test_the_courses_towers_have_their_names_everywhere(name):
    task = Mark(layout=name, agents=["b1"], points=1, prompt="")
    assert Game(name).layout == Layout.load(name) == task.layout
    assert task.layout.name.lower() == name
