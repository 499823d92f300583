"""What a saved notebook shows where no kernel runs."""

import base64
import io
import re
from html import escape

import pytest
from PIL import Image

from tests.ui.user import User
from upstairs import Game, Layout
from upstairs.lessons import Reach, Task, Turn, course
from upstairs.resources import NOTEBOOKS
from upstairs.ui import Board, Dice, Exercise, LessonPage, Page, Play, Stepper, TowerEditor
from upstairs.ui.pages import FinalCheck, Home, Puzzles, Referee, Welcome, diagrams


def output(widget):
    bundle = widget._repr_mimebundle_()
    return bundle[0] if isinstance(bundle, tuple) else bundle


def still(widget):
    return output(widget)["text/html"]


def game():
    return Game.from_position(Layout.load("headquarters"), ["b1", "k1"], ["c18"])


WITH_A_BOARD = {
    "Board": lambda: Board(game()),
    "Stepper": lambda: Stepper(game()),
    "Play": lambda: Play(game()),
    "TowerEditor": TowerEditor,
    "Referee": Referee,
    "Home": lambda: Home(Page()),
    "Puzzles": lambda: Puzzles(Page()),
    "FinalCheck": lambda: FinalCheck(Page()),
    "diagrams": lambda: diagrams("sight"),
}


@pytest.mark.parametrize("name", WITH_A_BOARD)
def test_it_holds_a_picture_no_controls_and_is_the_same_each_time(name):
    html = still(WITH_A_BOARD[name]())
    (data,) = re.findall(r'<img src="data:image/png;base64,([^"]+)" alt="[^"]', html)
    assert len(Image.open(io.BytesIO(base64.b64decode(data))).getcolors()) > 20
    assert not re.search("<(button|input|select|svg|form)", html)
    assert html == still(WITH_A_BOARD[name]())


def test_an_exercise_shows_every_task_with_its_choices_and_gives_nothing_away():
    exercise = LessonPage("dice").tasks("dice-pick", "dice-leftover")
    by_id = {task.id: task for task in course.lesson("dice").tasks}
    html, tasks = still(exercise), [by_id["dice-pick"], by_id["dice-leftover"]]
    assert html.count("<img") == 2
    assert all(task.prompt in html for task in tasks)
    assert all(label in html for label in tasks[1].choices)
    assert not any(text in html for task in tasks for text in (task.idea, task.praise) if text)
    user = User(exercise)
    before = user.text
    for _hint in range(3):
        user.send("Hint")
    assert user.text != before
    assert still(exercise) == html


def test_dice_show_their_faces():
    dice = Dice()
    dice.value = "roll 3 5 / 6 2"
    assert re.findall(r"<kbd>(\d)</kbd>", still(dice)) == ["3", "5", "2", "6"]


def test_a_users_text_stays_text():
    prompt = "<script>alert(1)</script> & <b>more"
    html = still(Exercise(Task(agents=["b1"], turns=[Turn(1)], goals=[Reach("c1")], prompt=prompt)))
    assert escape(prompt) in html


def test_the_app_makes_none(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    assert "text/html" not in output(Board(game()))


def test_every_notebook_stays_under_500_kb():
    sizes = {str(path): path.stat().st_size for path in NOTEBOOKS.rglob("*.ipynb")}
    assert sizes
    assert {name: size for name, size in sizes.items() if size >= 500_000} == {}


def test_no_notebook_stores_a_picture_as_an_svg():
    assert [path.name for path in NOTEBOOKS.rglob("*.ipynb") if b"<svg" in path.read_bytes()] == []


def test_links_that_stand_side_by_side_are_kept_apart():
    assert "Play a game</a> · <a" in still(Home(Page()))


def test_the_welcome_page_shows_the_tower_and_leads_once_to_every_other_notebook():
    html = Welcome()._repr_html_()
    assert '<img src="data:image/png' in html
    others = {path.name for path in NOTEBOOKS.glob("*.ipynb")} - {"welcome.ipynb"}
    assert sorted(re.findall(r'href="([^"]*)"', html)) == sorted(others)
