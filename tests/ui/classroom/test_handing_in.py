"""Hand-ins make the same table on the page and in the terminal as a live class does."""

import json

from click.testing import CliRunner

from tests.ui.classroom.people import Person
from tests.ui.user import use
from upstairs.cli.group import upstairs
from upstairs.hosting import SERVER_VARIABLE


def work(pupil):
    pupil.work("lifts-ride", "b10", "Hint", "Hint", "Hint", "a12", "Play again", "a12")
    return pupil.work("lifts-cabin-taken", "Yes, legal").open()


def test_a_file_a_link_an_export_the_command_and_a_live_class_agree(tmp_path, monkeypatch, sqlite_url):
    monkeypatch.setenv(SERVER_VARIABLE, "open")
    ada = work(Person((live := Person()).open_class("04-lifts")).name("Ada"))
    live.press("Table").poll().press("Download as CSV")
    assert live.rows == {"Ada": ["1", "3", "3", "", "3", "", "", "○", "", "", ""]}
    link = ada.press("Hand in your work", "Download the file").link("hand-in")
    export = json.dumps({"format": 1, "kind": "backup", "entries": ada.browser.entries}).encode()
    for data in (ada.files[0], export, f"Here:\r\n> https://x/class.ipynb#{link}\r\nBye".encode()):
        teacher = Person().press("Collect hand-ins")
        use(teacher.page, "AddHandInFile", "file.json", data)
        assert teacher.open().press("Download as CSV").files == live.files
        assert "from a11 to a12? 1 pupil thought so." in teacher.text
    assert Person(link).rows == live.rows
    said = CliRunner().invoke(upstairs, ["class", f"https://x/#{link}", "--csv", str(tmp_path / "a.csv")])
    assert (said.exit_code, [(tmp_path / "a.csv").read_bytes()]) == (0, live.files)


def test_later_hand_ins_add_to_a_row_and_a_bad_file_among_many_is_named():
    def file_of(pupil):
        return pupil.open().press("Download the file").files[0]

    ada, other = (Person().press("Hand in your work").name("Ada") for _pupil in range(2))
    first = file_of(ada.work("lifts-ride", "a12"))
    files = {"later": file_of(ada.work("lifts-price", "No, not legal")), "cut": first[:40], "first": first}
    teacher = Person().press("Collect hand-ins")
    for name, data in (files | {"other": file_of(other)}).items():
        use(teacher.page, "AddHandInFile", name, data)
    assert sorted(row[0] for row in teacher.rows.values()) == ["0", "2"]
    assert list(teacher.rows) == ["Ada", "Ada 2"]
    assert '"cut" could not be opened. This is neither a hand-in nor an export' in teacher.text
    assert "Results are the word of each pupil’s browser." in teacher.text
    assert len(teacher.press("Remove Ada 2 for good").open().rows) == 1
    assert teacher.press("Remove all hand-ins").browser.entries == {}
