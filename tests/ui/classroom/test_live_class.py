"""A live class, from its invitation to its deletion."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.storage.rooms import NAME, Clock
from tests.ui.classroom.people import Person, in_kernel
from tests.ui.user import deliver, use
from upstairs.hosting import ADDRESS_VARIABLE, SERVER_VARIABLE
from upstairs.lessons import Reach, Task, Turn
from upstairs.storage.database.sqlite import SqliteFile
from upstairs.storage.rooms.database import open_database


@pytest.fixture(autouse=True)
def own_server(monkeypatch, sqlite_url):
    monkeypatch.setenv(SERVER_VARIABLE, "open")


@pytest.fixture
def teacher():
    teacher = Person()
    teacher.invitation = teacher.open_class("04-lifts")
    teacher.code = teacher.page.session.teacher.live.code
    return teacher.press("Table")


def test_pupils_join_by_link_or_code_and_the_teacher_sees_their_work_after_a_restart(teacher):
    ada, other = Person(teacher.invitation), Person()
    assert "Your teacher sees your name, your stars, hints and wrong moves" in ada.text
    use(other.page, "EnterClassCode", teacher.code.lower())
    assert "You are in this class as Ada." in ada.name("Ada").text
    assert "You are in this class as ada 2." in other.name("ada").text
    assert "Lifts and blocked shafts 0 of 7 tasks" in ada.text
    Person(teacher.invitation).name(NAME)
    ada.work("lifts-ride", "Hint", "Hint", "a12").work("lifts-price", "Yes, legal")
    rows = teacher.poll().rows
    assert rows["Ada"] == ["1", "2", "2", "", "2", "○", *[""] * 5]
    assert rows.keys() == {"Ada", "ada 2", NAME}
    open_database.cache_clear()
    assert teacher.open().rows == rows
    assert "Ada" not in teacher.press("Invitation").text


def test_the_invitation_has_the_address_and_the_token_for_other_devices(teacher, monkeypatch):
    teacher.tab.store.play_page = "http://localhost:8866/voila/render/play.ipynb"
    assert "works only on this computer" in teacher.press("Invitation").text
    assert "up-qr" not in teacher.page.html
    monkeypatch.setenv(ADDRESS_VARIABLE, "http://192.0.2.7:8866/?token=abc")
    shown = teacher.press("Invitation").page.html
    assert f"http://192.0.2.7:8866/voila/render/class.ipynb?token=abc#{teacher.invitation}" in shown
    assert "up-qr" in shown


def test_rules_count_pupils_and_show_the_commonest_wrong_move_without_names(teacher):
    ada, ben, cleo = (Person(teacher.invitation).name(name) for name in ("Ada", "Ben", "Cleo"))
    ada.work("lifts-ride", "b10", "b10", "b11", "b11")
    for pupil in (ben, cleo):
        pupil.work("lifts-cabin-taken", "Yes, legal")
    assert teacher.poll().text.index("Blocked shafts 2 of 3 pupils") < teacher.text.index("1 of 3 pupils")
    shown = teacher.press("Blocked shafts").text
    assert "Can 3 points lead from a11 to a12? 2 pupils thought so. Not allowed." in shown
    assert "b16" in shown
    assert "<svg" in teacher.page.html
    assert "Ben" not in shown


def test_a_teachers_own_lesson_has_its_columns_and_its_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = [nbformat.v4.new_markdown_cell("# Mine"), nbformat.v4.new_code_cell('Task(id="my-walk")\nPage()')]
    for name in ("learn", "mine"):
        nbformat.write(nbformat.v4.new_notebook(cells=cells), f"{name}.ipynb")
    task = Task(
        id="my-walk", layout="hotel", agents=["a5"], turns=[Turn(2)], goals=[Reach("c5")], prompt="Go"
    )
    ada = Person((teacher := Person()).open_class("mine")).name("Ada")
    assert 'href="mine.ipynb"' in ada.page.html
    ada.work(task, "b5", "c5")
    assert teacher.press("Table").poll().rows == {"Ada": ["1", "3", "0", "", "3"]}
    assert "Can 2 points lead from a5 to b5? 1 pupil thought so." in teacher.text


def test_a_pupil_is_stuck_while_staying_at_an_unsolved_task(teacher, monkeypatch):
    clock, ada = Clock(), Person(teacher.invitation).name("Ada")
    monkeypatch.setattr(SqliteFile, "now", staticmethod(lambda _connection: clock()))
    user = ada.exercise("lifts-ride")
    in_kernel(lambda: user.click("b10"))
    monkeypatch.setattr("time.monotonic", clock)
    for minute in range(1, 5):
        clock.now += 60
        in_kernel(lambda: deliver(ada.tab.page, "ping"))
        assert ("Stuck: Ada (Lifts and blocked shafts, task 1," in teacher.poll().text) == (minute >= 3)
    assert teacher.rows["Ada"][4] == "!"
    in_kernel(lambda: user.click("a12"))
    assert "Stuck:" not in teacher.poll().text


def test_only_the_teachers_key_opens_the_table_on_any_device(teacher):
    ada, class_id = Person(teacher.invitation).name("Ada"), teacher.invitation.partition("=")[2]
    assert "no such class" in Person(f"teach={class_id}").text
    ada.tab.own.entries["tab:class"] = f"table {class_id}"
    assert "Only the teacher can see" in ada.open().text
    assert "teach=" not in teacher.press("Settings").page.html
    phone = Person(teacher.press("Teach on another device").link("teach"))
    assert list(phone.rows) == list(phone.open().rows) == ["Ada"]
    assert "7b" not in teacher.press("Forget it").open().text


def test_a_removed_pupil_or_class_stays_deleted_and_pupils_keep_their_stars(teacher):
    ada, ben, cleo = (Person(teacher.invitation).name(name) for name in ("Ada", "Ben", "Cleo"))
    cleo.press("Leave the class")
    teacher.poll().press("Settings", "Remove Ada for good", "Table")
    ada.work("lifts-ride", "a12")
    assert list(teacher.poll().rows) == ["Ben"]
    assert ada.tab.warnings == ["You are no longer in the class, so your teacher does not see your stars."]
    assert "have been deleted" in teacher.press("Settings", "Delete for good").text
    ben.work("lifts-ride", "a12")
    for pupil in (ada, ben):
        assert (pupil.browser.entries["task:lifts-ride"], pupil.browser.entries.get("class")) == ("3", None)
    assert "no such class" in cleo.open(teacher.invitation).text


def test_work_that_the_database_has_missed_is_reported_later(teacher, sqlite_url):
    ada, file = Person(teacher.invitation).name("Ada"), Path(sqlite_url.removeprefix("sqlite:///"))
    open_database(sqlite_url).sql.close()
    away = file.rename(file.with_suffix(".away"))
    ada.work("lifts-ride", "a12")
    assert "The table is not up to date. The server’s database has been deleted" in teacher.poll().text
    away.rename(file)
    in_kernel(lambda: deliver(ada.tab.page, "ping"))
    assert teacher.poll().rows["Ada"][1] == "3"
    assert "not up to date" not in teacher.text
    ada.exercise("lifts-price").press("No, not legal")  # With no event loop, as if the kernel were killed.
    assert teacher.poll().rows["Ada"][1] == "3"
    in_kernel(ada.open)
    assert teacher.poll().rows["Ada"][1] == "6"


def test_the_next_pupil_at_a_computer_has_their_own_stars_and_row(teacher):
    seat = Person().work("lifts-ride", "a12").open(teacher.invitation).name("Ada")
    seat.press("Yes, they are my stars").open(teacher.invitation).press("I am someone else")
    assert "kept for Ada. Is that you, Ben?" in seat.name("Ben").text
    assert "as Ben. I am someone else Lifts and blocked shafts 0 of" in seat.press("No, start afresh").text
    seat.work("lifts-price", "No, not legal")
    assert {name: row[4:6] for name, row in teacher.poll().rows.items()} == {
        "Ada": ["3", ""],
        "Ben": ["", "3"],
    }
    assert "You are in this class as Ada." in seat.open("who-is-learning").press("Ada").text


@pytest.mark.parametrize("variable", [SERVER_VARIABLE, "JUPYTERHUB_USER", "BINDER_LAUNCH_HOST"])
def test_where_visitors_can_run_code_nothing_goes_into_the_database(teacher, monkeypatch, variable):
    ada = Person(teacher.invitation).name("Ada")
    with monkeypatch.context() as elsewhere:
        elsewhere.delenv(variable) if variable == SERVER_VARIABLE else elsewhere.setenv(variable, "x")
        ada.work("lifts-ride", "a12")
        stranger = Person(teacher.invitation)
        assert "Live classes work only where" in stranger.text
        assert "Open a class" not in stranger.text
    assert teacher.poll().rows["Ada"][0] == "0"


def test_a_pupil_in_no_class_loads_no_database():
    code = (
        "import sys; from tests.ui.classroom.people import Person; Person().work('lifts-ride', 'b10', 'a12');"
        "print({'sqlalchemy', 'upstairs.ui.shell.reporting'} & sys.modules.keys())"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "set()\n"
