"""The command that makes a class's table, and the hand-ins that it reads."""

import csv
import json
from pathlib import Path

import pytest

from tests.cli.test_check_and_draw import run

FORMATS = Path(__file__).parents[1] / "formats"
ADA = json.loads((FORMATS / "hand-in-1.json").read_bytes())


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(file="a.json", **changes):
    Path(file).write_text(json.dumps(ADA | changes))
    return file


def rows(*sources):
    assert run("class", *sources, "--csv", "out.csv")[0] == 0
    return list(csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines()))


def test_the_frozen_file_link_and_exports_make_one_table():
    names = ("hand-in-1.json", "hand-in-1.txt", "backup-1.json", "backup-1-learners.json")
    status, out, _err = run("class", *(FORMATS / name for name in names))
    assert status == 0
    assert out.splitlines()[:2] == ["Rules that most pupils got wrong", "  Blocked shafts: 3 of 4 pupils"]
    assert (
        "Pupil     Solved  Stars  Hints  Final check  1       2        3\n"
        "Ada       1       2      2      9/10         ......  .......  2..0...\n"
        "backup-1  1       3      0      (1/2)        3.....  .0.....  .......\n"
        "Ben       1       3      0                   ......  .......  .3.0...\n"
        "Jürgen    1       3      0                   ......  .......  .3.0...\n"
    ) in out


def test_the_steps_of_code_the_rules_count_as_a_lesson():
    done = {"code-walks": {"stars": 2, "hints": 2, "wrong": []}}
    [row] = rows(hand_in(tasks=done))
    assert (row["solved"], row["code-walks stars"], row["code-trapped stars"]) == ("1", "2", "")
    assert "Code the rules" in run("class", "a.json")[1]


def test_names_and_unknown_tasks_stay_text_in_a_spreadsheet():
    names = ["=1+1", "007", "a;=b", 'B, "c"', "Mai 3", "TRUE"]
    tasks = {"=evil": {"stars": 1, "hints": 0, "wrong": []}}
    found = rows(*(hand_in(f"{index}.json", name=name, tasks=tasks) for index, name in enumerate(names)))
    assert [row["name"] for row in found] == ["'007", "'=1+1", "a;'=b", 'B, "c"', "'Mai 3", "'TRUE"]
    assert found[0]["'=evil stars"] == "1"


def test_several_links_in_one_file_and_exports_of_one_name_are_all_read():
    link = (FORMATS / "hand-in-1.txt").read_text()
    Path("links.txt").write_text(f"{link}\n{link.replace('v2', 'v2A')}")
    assert "The link is damaged" in run("class", "links.txt")[2]
    for folder in ("1", "2"):
        Path(folder).mkdir()
        Path(folder, "x.json").write_text(json.dumps({"kind": "backup", "entries": {"task:a": folder}}))
    assert {row["stars"] for row in rows("1/x.json", "2/x.json")} == {"1", "2"}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": 2}, "newer than this Upstairs"),
        ({"kind": "simulation"}, "neither a hand-in nor an export"),
        ({"name": "\x1b[2J"}, "control character"),
        ({"name": ""}, '"name" is damaged'),
        ({"sender": 1}, '"sender" is damaged'),
        ({"check": "2"}, '"check" is damaged'),
        ({"towers": ["\ud800"]}, '"towers" is damaged'),
        ({"tasks": None}, "results are missing"),
        ({"tasks": {"a": {"stars": 4, "hints": 0, "wrong": []}}}, '"a" is damaged'),
        ({"tasks": {"a": {"stars": 1, "hints": 0, "wrong": ["x"]}}}, '"a" is damaged'),
        ({"tasks": dict.fromkeys(map(str, range(501)))}, "more than 500 tasks"),
    ],
)
def test_a_bad_hand_in_is_named_and_no_table_is_made(changes, said):
    status, out, err = run("class", hand_in("good.json"), hand_in(**changes), "--csv", "out.csv")
    assert (status, out, Path("out.csv").exists()) == (1, "", False)
    assert err.startswith("a.json: ")
    assert said in err


@pytest.mark.parametrize("change", [("a11|3", "a1|3"), ("|3|", "|99|"), ("||", "|flying|"), ("a12", "e1")])
def test_a_position_that_the_engine_refuses_is_counted_but_not_shown(change):
    Path("a.json").write_text(json.dumps(ADA).replace(*change))
    status, out, _err = run("class", "a.json")
    assert (status, "Blocked shafts: 1 of 1 pupil" in out, "thought so" in out) == (0, True, False)


@pytest.mark.parametrize("target", ["a.csv", "other.json"])
def test_the_table_overwrites_no_hand_in(target):
    hand_in("other.json")
    assert run("class", hand_in("a.csv"), "--csv", target)[0] == 2
    assert json.loads(Path(target).read_bytes()) == ADA
