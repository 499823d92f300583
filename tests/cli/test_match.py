"""The command match."""

import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tests.bots import own
from upstairs import Game, Rules
from upstairs.analysis.tournament import tournament
from upstairs.cli.group import upstairs


def run(*words):
    result = CliRunner().invoke(upstairs, ["match", *map(str, words)], catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def test_a_player_from_the_current_folder_with_every_option_and_its_prints_kept_out_of_the_json(tmp_path):
    shutil.copy(own.__file__, tmp_path / "mine.py")
    words = (
        "match mine:Talker Runner runner --layout hotel --layout citadel --games 6 --seed 5 --jobs 2 --json"
    )
    words += " --players 3 --rules easy --guards 5 --max-rounds 30"
    # Like the installed command, -P leaves the current folder off the path.
    command = [sys.executable, "-P", "-m", "upstairs", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    entrants = {"mine:Talker": own.Climber, "runner 1": "runner", "runner 2": "runner"}
    options = {"players": 3, "rules": Rules(easy=True), "guards": 5, "max_rounds": 30}
    with ThreadPoolExecutor(1) as thread:
        expected = tournament(entrants, ["hotel", "citadel"], 6, 5, executor=thread, **options)
    assert json.loads(done.stdout) == expected.to_dict()
    assert "Thinking" in done.stderr


def test_the_text_is_a_table():
    status, out, err = run("random", "runner", "--games", 4, "--jobs", 1)
    assert (status, err) == (0, "")
    assert out.splitlines()[:3] == ["Games won", "  runner   100% (51–100)", "  random   0% (0–49)"]


def test_a_failing_player_is_named_and_its_game_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    status, out, err = run("runner", "tests.bots.own:Crasher", "--games", 1)
    [path] = tmp_path.glob("*/game.toml")
    assert (status, out) == (1, "")
    assert err.startswith("tests.bots.own:Crasher raised an error in round 2: IndexError")
    assert err.endswith(f"saved in {path}\n")
    assert (Game.load(path).round, Game.load(path).player) == (2, 1)


BOT = """
from upstairs import bots
class Mine(bots.Bot):
    def choose(self, game):
        return game.legal_moves()[0]
"""
WITH_HELPER = """
import helper
from upstairs.bots import Bot
class Mine(Bot):
    def choose(self, game):
        import helper as late
        assert late is helper and helper.FOLDER == {!r}
        return game.legal_moves()[0]
"""
FILES = {
    "a/bot.py": WITH_HELPER.format("a"),
    "a/helper.py": "FOLDER = 'a'",
    "b/bot.py": WITH_HELPER.format("b"),
    "b/helper.py": "FOLDER = 'b'",
    "b/random.py": "import os, random\nos.write(1, b'Hello')\nrandom.seed(1)" + BOT,
    "b/two.py": BOT + "class Other(Mine): ...",
    "b/typo.py": "def choose(:",
    "b/quits.py": "import os\nopen('loaded', 'a').write('once')\nos._exit(0)",
}


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)


@pytest.mark.usefixtures("folders")
def test_a_class_hands_in_its_files_and_each_that_cannot_be_imported_is_a_fault(tmp_path):
    players = [name for name in FILES if name != "a/helper.py"] + ["b/two.py:Other"]
    options = "--forfeit --games 1 --max-rounds 2 --jobs 1 --json --csv games.csv"
    status, out, _err = run(*players, *options.split())
    data = json.loads(out)
    assert status == 0
    assert data["scores"].keys() - data["faults"].keys() == {
        "a/bot.py",
        "b/bot.py",
        "random",
        "b/two.py:Other",
    }
    for name, words in {
        "helper": "defines no subclass",
        "two": "defines several players: Mine, Other.",
        "typo": "SyntaxError: invalid syntax (typo.py:1, <module>)\n    def choose(:",
        "quits": "ended its process while it was being loaded",
    }.items():
        fault = data["faults"][name]
        assert words in fault["message"]
        assert (fault["kind"], fault["forfeits"], data["scores"][name]["count"]) == ("load", 7, 0)
    assert (tmp_path / "loaded").read_text() == "once"
    assert len((tmp_path / "games.csv").read_bytes().splitlines()) == 1 + 28


@pytest.mark.usefixtures("folders")
def test_without_forfeits_such_a_file_stops_the_run():
    status, out, err = run("runner", "b/typo.py", "--jobs", 1)
    assert (status, out) == (1, "")
    assert err.startswith("The player typo cannot be loaded: SyntaxError")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("club", 2, "needs 2 to 32 players"),
        ("club clbu", 2, 'No computer player is called "clbu"'),
        ("club nowhere:Climber", 2, "No module named 'nowhere'"),
        ("club tests.bots.own:bots", 2, "is no player"),
        ("club nobody.py --forfeit", 1, "nobody.py cannot be read"),
        ("club club --time-limit nan", 2, "time limit must be"),
        ("club club --csv nowhere/games.csv", 2, "no file in an existing folder"),
        ("club club --layout nowhere", 1, "nowhere cannot be read"),
    ],
)
def test_a_mistake_gets_a_sentence(words, status, said):
    result = run(*words.split(), "--jobs", 1)
    assert result[:2] == (status, "")
    assert said in result[2]
