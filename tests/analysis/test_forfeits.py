"""Players that raise, hang or end their process: they are named, and with `forfeit` only lose that game."""

import asyncio
import csv
import json
import subprocess
import sys
import traceback
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from threading import Event

import psutil
import pytest
from IPython.core.compilerop import CachingCompiler

from tests.bots.failing import Failing, crashing, exiting, raising, stuck_in_one_call, swallowing
from tests.bots.own import Leaper
from tests.browser.harness import wait_for
from tests.ui.user import text_of
from upstairs import bots
from upstairs.analysis.simulation import Trial, simulate, workers
from upstairs.analysis.tournament import tournament


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


CAUSES = {
    "<b>index": (raising(IndexError("<i>x\x1b[2J")), "IndexError: <i>x [2J"),
    "exit": (partial(Failing, sys.exit), "SystemExit"),
    "cancelled": (raising(asyncio.CancelledError()), "CancelledError"),
    "interrupt": (raising(KeyboardInterrupt()), "KeyboardInterrupt"),
    "stop": (raising(StopIteration()), "StopIteration"),
    "input": (partial(Failing, input), "EOFError"),
    "nothing": (partial(Failing, type(None)), 'chose "None"'),
    "illegal": (Leaper, "which is illegal"),
    "unmade": (lambda seed: 1 / 0, "ZeroDivisionError"),
    "=unmade": (lambda seed: [][0], "IndexError"),
}
CLASS = {"runner": "runner"} | {name: entrant for name, (entrant, _cause) in CAUSES.items()}


@pytest.fixture(scope="module")
def table():
    return tournament(CLASS, games=2, forfeit=True, jobs=1)


@pytest.mark.parametrize("name", CAUSES)
def test_each_players_first_fault_is_kept_with_its_game(table, name):
    error, rows = table.faults[name], table.to_rows()
    lost = [row["game"] for row in rows if name in (row["forfeited"] or "").split(", ")]
    assert (error.index, len(lost)) == (lost[0], table.forfeits[name])
    assert str(error).startswith(name)
    assert CAUSES[name][1] in str(error)
    assert error.game.history == table.game(error.index).history
    assert table.against(name, "runner").part == 0


def test_the_rival_wins_a_forfeited_game_unless_it_fails_before_the_first_move_too(table):
    assert "runner" not in table.faults
    assert table.scores["runner"].value == 1
    assert table.scores["unmade"].part == table.scores["=unmade"].part == 0
    assert table.undecided == 2
    assert table.against("exit", "stop").part == table.against("stop", "exit").part == 1


def test_the_text_the_html_the_json_and_the_csv_list_the_faults(table):
    for text in (" ".join(str(table).split()), " ".join(text_of(table._repr_html_()).split())):
        assert "<b>index (Failing) raised an error in round 2: IndexError: <i>x [2J" in text
        assert "raise error That was in game 0," in text
        assert "It forfeited 20 games." in text
    assert "<i>" not in table._repr_html_()
    data = json.loads(table.to_json())["faults"]
    assert data.keys() == CAUSES.keys()
    assert [data["illegal"][key] for key in ("kind", "game", "round")] == ["illegal", 7, 2]
    rows = list(csv.DictReader(table.to_csv().removeprefix("\ufeff").splitlines()))
    assert list(rows[9].values()) == [
        *("9", "Headquarters", "runner", "'=unmade", "0", "forfeit", "runner", "'=unmade")
    ]


def test_the_table_does_not_depend_on_the_workers(table):
    with ThreadPoolExecutor(2) as threads:
        again = tournament(CLASS, games=2, forfeit=True, executor=threads)
    assert (again.to_dict(), again.to_rows()) == (table.to_dict(), table.to_rows())


def test_a_player_that_hangs_or_crashes_is_named_with_its_line():
    entrants = {
        "stuck": stuck_in_one_call,
        "asleep": partial(Failing, swallowing, when=1),
        "crash": partial(Failing, crashing, when=1),
        "runner": "runner",
    }
    table = tournament(entrants, games=1, players=4, forfeit=True, time_limit=0.5)
    assert table.results[0].winner == "runner"
    for name, what, line in [
        ("stuck", "gave no answer within 0.5 s in round 1", "sum(count())"),
        ("asleep", "gave no answer within 0.5 s in round 1", "time.sleep(600)"),
        ("crash", "crashed or ended its process in round 1", "ctypes.string_at(0)"),
    ]:
        assert what in str(table.faults[name])
        assert f"    {line}\nThat was in game 0" in str(table.faults[name])


def test_with_three_the_others_play_on_and_remember_even_if_the_process_has_ended():
    careful = partial(Failing, None, when=None)
    table = tournament(
        {"bad": exiting(3), "one": careful, "other": careful}, games=1, players=3, forfeit=True
    )
    game, before = table.game(0), table.faults["bad"].game
    assert list(table.faults) == ["bad"]
    assert (before.round, before.player) == (3, 0)
    assert game.round > 3
    assert game.history[: len(before.plies)] == before.history
    winner = ["bad", "one", "other"].index(table.results[0].winner)
    assert winner == game.winner if game.outcome else game.position.seats_in == (0, winner)


def test_a_bundled_player_has_no_time_limit():
    entrants = {"by name": "expert", "as an object": bots.create("expert")}
    table = tournament(entrants, games=1, max_rounds=1, forfeit=True, time_limit=0.01)
    assert (table.faults, table.game(0).phase) == ({}, "roll")


def test_a_simulation_names_a_player_that_hangs_after_the_default_limit(monkeypatch):
    monkeypatch.setattr(workers, "TIME_LIMIT", 0.5)
    trial = Trial("hotel", bot=["runner", partial(Failing, swallowing, when=1)])
    with pytest.raises(bots.PlayerError, match=r"Orange \(Failing\) gave no answer within 0.5 s") as caught:
        simulate(trial, 1)
    assert (caught.value.game.round, caught.value.game.player) == (1, 1)


def test_cancelling_ends_a_hanging_player_and_what_it_has_started(tmp_path):
    class OnceItHangs(Event):
        def is_set(self):
            return any(tmp_path.iterdir())

    def hang(seed):
        helper = subprocess.Popen([sys.executable, "-Sc", "import time; time.sleep(600)"])
        (tmp_path / str(helper.pid)).touch()
        swallowing()

    with pytest.raises(CancelledError):
        tournament({"bad": hang, "runner": "runner"}, games=9, jobs=1, cancel=OnceItHangs())
    wait_for(lambda: has_ended(int(next(tmp_path.iterdir()).name)), "its own process to end")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


CELL = """from upstairs import bots

class Mine(bots.Bot):
    def choose(self, game):
        return max(game.legal_moves(), key=lambda m: m.die)
"""


def test_a_bug_in_a_cell_shows_its_line_and_the_position_and_little_else():
    # This is how IPython names a cell, and keeps its source.
    exec(compile(CELL, CachingCompiler().cache(CELL), "exec"), cell := {"__name__": "__main__"})
    with pytest.raises(bots.PlayerError) as caught:
        tournament({"Mine": cell["Mine"], "runner": "runner"}, games=4, jobs=1)
    [shown], game = caught.value._render_traceback_(), caught.value.game
    assert shown.removesuffix(str(game)).splitlines() == [
        "PlayerError: Mine raised an error in round 1: "
        "AttributeError: 'GuardMove' object has no attribute 'die' (cell:5, choose)",
        "    return max(game.legal_moves(), key=lambda m: m.die)",
        f'That was in game 0, on "Headquarters", whose dice have the seed {game.seed}.',
        "",
    ]
    assert "".join(traceback.format_exception(caught.value)).count('File "') == 3
