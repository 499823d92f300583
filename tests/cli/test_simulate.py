"""The commands simulate and order, and the worker processes that they must not leave behind."""

import contextlib
import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from tests import towers
from tests.browser.harness import wait_for
from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial, compare, find_order
from upstairs.cli.group import upstairs

COMMAND = [sys.executable, "-m", "upstairs", "simulate", "hotel", "--bot", "runner"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs signals or a pseudo-terminal.")


def run(*words):
    result = CliRunner().invoke(upstairs, ["simulate", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def test_every_option_reaches_the_json():
    status, out, err = run(
        *("hotel", "--games", 3, "--seed", -4, "--jobs", 1, "--json", "--players", 3, "--guards", 5),
        *("--rules", "Easy, short-sight", "--rules", "armed", "--max-rounds", 6, "--choose-starts"),
        *(
            "--bot",
            "runner",
            "--bot",
            "random",
            "--bot",
            "runner",
            "--against",
            "citadel",
            "--against-rules",
            "base",
        ),
    )
    shared = {
        "players": 3,
        "guards": 5,
        "max_rounds": 6,
        "starts_by_lot": False,
        "bot": ("runner", "random", "runner"),
    }
    first = Trial(Layout.load("hotel"), rules=Rules(easy=True, short_sight=True, armed=True), **shared)
    assert (status, err) == (0, "")
    assert json.loads(out) == compare(first, Trial(Layout.load("citadel"), **shared), 3, -4, jobs=2).to_dict()


def test_the_text_has_every_part_and_fits_a_terminal():
    status, out, _err = run("hotel", "--games", 2, "--jobs", 1, "--rules", "easy", "--against", "citadel")
    assert status == 0
    assert out.count("Easy variant") == 1, "What both share is said once."
    for title in (
        "From A to B",
        "Game length",
        "How games end",
        "Wins by seat",
        "Wins by start field",
        "Traffic",
    ):
        assert f"\n\n{title}\n" in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["nowhere.toml"], 1, "nowhere.toml cannot be read"),
        (["blank.toml"], 1, "blank.toml: This tower cannot be played. 0 start fields have a way to the roof"),
        (["hotel", "--against", "blank.toml"], 1, "blank.toml: This tower cannot be played."),
        (["blank.toml", "--csv", "./blank.toml"], 2, "would overwrite the tower"),
        (["hotel", "--csv", "."], 2, "no file in an existing folder"),
        (["hotel", "--games", 0], 2, "--games"),
        (["hotel", "--games", 100_001], 2, "--games"),
        (["hotel", "--jobs", 0], 2, "--jobs"),
        (["hotel", "--rules", "armd"], 2, 'Did you mean "armed"?'),
        (["hotel", "--players", 3, "--bot", "runner", "--bot", "random"], 2, "each of the 3 players"),
    ],
)
def test_an_error_is_a_sentence(words, status, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("blank.toml").write_text(towers.layout_text({"W": {}}, ("WWW",) * 3))
    result = run(*words)
    assert result[:2] == (status, "")
    assert cause in result[2]


def test_every_tower_after_against_is_compared():
    words = ("headquarters", "--games", 2, "--jobs", 1, "--bot", "runner", "--against", "hotel")
    alone = json.loads(run(*words, "--json")[1])
    first, second = json.loads(run(*words, "--against", "citadel", "--json")[1])["comparisons"]
    assert (first, second["first"]) == (alone, alone["first"])
    assert second["second"]["tower"] == Layout.load("citadel").name
    table = run(*words, "--against", "citadel")[1]
    assert re.findall(r"^\w: (.*)\n   \d", table, re.MULTILINE) == ["Headquarters", "Grand Hotel", "Citadel"]


def test_several_sets_of_rules_get_their_rows_in_the_csv(tmp_path):
    words = ("hotel", "--games", 2, "--jobs", 1, "--bot", "runner", "--csv", path := tmp_path / "games.csv")
    assert run(*words, "--against-rules", "easy/armed", "--against-rules", "short_sight")[0] == 0
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert [row["rules"] for row in rows] == [
        "",
        "",
        "easy",
        "easy",
        "armed short_sight",
        "armed short_sight",
    ]


def order(*words):
    brief = ["--effort", "0.01", "--bot", "runner", "--max-rounds", "2", "--jobs", "1"]
    result = CliRunner().invoke(
        upstairs, ["order", "hotel", *brief, *map(str, words)], catch_exceptions=False
    )
    return result.exit_code, result.stdout, result.stderr


def test_order_prints_and_saves_what_the_function_finds(tmp_path):
    paths = tmp_path / "first.toml", tmp_path / "second.toml"
    status, out, _err = order("--aim", "more_traps", "--pin", "Spa", "--json", "-o", paths[0], "-o", paths[1])
    trial = Trial(Layout.load("hotel"), bot="runner", max_rounds=2)
    found = find_order(trial, "more_traps", ["Spa"], effort=0.01, jobs=2)
    assert (status, json.loads(out)) == (0, found.to_dict())
    assert list(map(Layout.load, paths)) == found.layouts[:2]
    assert max(map(len, str(found).splitlines())) <= 80


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "--aim"),
        (["--aim", "shorter", "--pin", "Suit"], 'Did you mean "Suite"?'),
        (["--aim", "shorter", "--effort", "nan"], "effort must be a number"),
        (["--aim", "shorter", "-o", "nowhere/new.toml"], "no file in an existing folder"),
        (["--aim", "shorter", *["-o", "new.toml"] * 4], "only three"),
    ],
)
def test_order_refuses_wrong_usage_before_any_game(words, cause):
    status, out, err = order(*words)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
@pytest.mark.parametrize("words", [["--games", "1", "--json"], ["--help"]])
def test_a_full_disk_gets_one_sentence(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *words], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "The command cannot finish: No space left on device.\n")


CTRL_C_AT_AN_IMPORT = """
import os, signal, sys
def press(event, arguments):
    if event == "import" and arguments[0] == os.environ["MODULE"]:
        os.killpg(0, signal.SIGINT)
if ("--process-name" if os.environ["MODULE"] == "loky.backend" else "simulate") in sys.orig_argv:
    sys.addaudithook(press)
"""


@posix_only
@pytest.mark.parametrize("module", ["upstairs.engine.fields", "charset_normalizer", "loky", "loky.backend"])
def test_an_early_ctrl_c_gets_one_sentence(module, tmp_path):
    """The last case presses it while a worker starts."""
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_AT_AN_IMPORT)
    done = subprocess.run(
        [*COMMAND, "--jobs", "1"],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "MODULE": module},
        capture_output=True,
        text=True,
        start_new_session=True,
        check=False,
    )
    assert (done.returncode, done.stdout) == (130, "")
    assert done.stderr in ("The command was stopped.\n", "The simulation was stopped.\n")


def test_a_script_needs_no_guard_round_its_main_part(tmp_path):
    (script := tmp_path / "mine.py").write_text(
        "from upstairs import Layout\nfrom upstairs.analysis.simulation import simulate\n"
        "print('Once')\nprint(repr(simulate(Layout.load('hotel'), 2)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("Once\n<Report: 2 games on 'Grand Hotel'>\n", "")


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@posix_only
@pytest.mark.parametrize(
    ("blow", "status", "last_words"),
    [
        ("Ctrl-C", 130, "The simulation was stopped."),
        ("kill a worker", 1, "A worker process was ended"),
        ("kill", -9, ""),
    ],
)
def test_a_terminal_shows_progress_and_no_process_is_left(blow, status, last_words):
    ours, theirs = os.openpty()
    arguments = [*COMMAND, "--games", "50000", "--jobs", "2"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=theirs, start_new_session=True
    ) as process:
        os.close(theirs)
        try:
            shown = b""
            while b" 100/50000" not in shown:
                shown += os.read(ours, 4096)
            children = psutil.Process(process.pid).children()
            workers = [child for child in children if "--process-name" in child.cmdline()]
            assert len(workers) == 2
            if blow == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
            else:
                (process if blow == "kill" else workers[0]).kill()
            assert process.wait(60) == status
        finally:
            process.kill()
        wait_for(lambda: all(map(has_ended, children)), "the workers to end")
        assert process.stdout.read() == b""
    with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert last_words in shown.decode()
    assert "Traceback" not in shown.decode()
