"""Simulations: their figures against the games themselves, and the same figures on every executor."""

import json
import multiprocessing
import re
from collections import Counter
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from tests import towers
from upstairs import Game, Layout, LayoutError, Rules
from upstairs.analysis.simulation import Report, Trial, compare, simulate
from upstairs.analysis.simulation.sections import ShareTable
from upstairs.analysis.simulation.statistics import wilson
from upstairs.analysis.simulation.tally import Result, Tally

HOTEL = Layout.load("hotel")
QUICK = Trial(HOTEL, bot="runner")
LADDER = {"stairs": ["b1-b2-b3-b4-b5-b6"]}


class Backwards(Executor):
    """Holds so many tasks back, and then runs the last one first."""

    def __init__(self, count):
        self.count, self.tasks = count, []

    def submit(self, function, *arguments):
        self.tasks.append((Future(), function, arguments))
        if len(self.tasks) == self.count:
            for future, task, given in reversed(self.tasks):
                future.set_result(task(*given))
        return self.tasks[-1][0]


@pytest.fixture(scope="module")
def thread():
    with ThreadPoolExecutor(1) as executor:
        yield executor


@pytest.fixture(scope="module")
def report(thread):
    return simulate(QUICK, 12, 5, executor=thread)


def made_up(results):
    return Report(QUICK, 0, Tally(results))


def test_the_figures_are_those_of_the_games(thread):
    trial = Trial(HOTEL, players=3, rules=Rules(armed=True), guards=6, bot="runner", max_rounds=11)
    found = simulate(trial, 20, 3, executor=thread)
    data = json.loads(found.to_json())
    games = [Game.loads(found.game(index).dumps()) for index in range(20)]
    assert {(len(game.agents), len(game.guards), game.rules) for game in games} == {(3, 6, trial.rules)}
    endings = Counter(game.outcome or "unfinished" for game in games)
    assert min(endings["shot"], endings["unfinished"]) > 0
    assert +Counter({name: share["count"] for name, share in data["endings"].items()}) == endings
    assert data["unfinished_games"] == [index for index, game in enumerate(games) if game.outcome is None]
    assert {(game.round, game.phase) for game in games if game.outcome is None} == {(11, "roll")}
    rounds = sorted(game.round for game in games)
    assert [data["rounds"][key] for key in ("min", "p10", "median", "p90", "max")] == [
        rounds[i] for i in (0, 1, 9, 17, 19)
    ]
    assert data["rounds"]["mean"] == sum(rounds) / 20
    assert data["rounds"]["counts"] == Counter(str(game.round) for game in games if game.outcome)

    won = [game for game in games if game.winner is not None]
    for seat, share in enumerate(data["wins_by_seat"]):
        assert (share["count"], share["of"]) == (sum(game.winner == seat for game in won), len(won))
        assert share["interval"] == pytest.approx(wilson(share["count"], len(won)), abs=1e-4)
    for start, share in data["wins_by_start"].items():
        assert share["of"] == sum(f"place {start}" in map(str, game.history) for game in won)
        assert share["count"] == sum(str(game.history[game.winner]) == f"place {start}" for game in won)

    passed, guarded, lost = Counter(), Counter(), 0
    for game in games:
        lost += game.agents.count(None)
        guarded.update(move.target for move in game.history if str(move).startswith("guard"))
        own = [ply for ply in game.plies if str(ply.move).startswith(("place", "agent"))]
        visits = {(ply.player, field) for ply in own for field in (ply.move.target, *ply.move.route)}
        passed.update(field for _seat, field in visits)
    assert (data["traffic"]["passed"], data["traffic"]["guarded"]) == (passed, guarded)
    assert sum(data["traffic"]["lost"].values()) == lost
    assert found.traffic == {field: count / 60 for field, count in passed.items()}
    assert Layout.loads(data["layout"]) == HOTEL


def test_the_seed_alone_decides(report, thread):
    assert simulate(QUICK, 12, 5, executor=Backwards(12)).to_json() == report.to_json()
    assert simulate(QUICK, 12, 6, executor=thread).results != report.results
    assert simulate(QUICK, 3, 5, executor=thread).results == report.results[:3]


def test_batches_hold_every_game_once(thread):
    brief = replace(QUICK, max_rounds=1)
    found = simulate(brief, 205, executor=thread)
    assert [result.starts for result in found.results] == [
        tuple(move.target for move in brief.play(1, index).history[:2]) for index in range(205)
    ]
    assert Counter(result.starts[0] for result in found.results).keys() == set(HOTEL.tower.starts)


def test_processes_give_the_same_report(thread):
    expected = simulate(HOTEL, 6, 5, executor=thread).to_json()
    assert simulate(HOTEL, 6, 5, jobs=3).to_json() == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert simulate(HOTEL, 6, 5, executor=executor).to_json() == expected


def test_a_dask_cluster_gives_the_same_report(report):
    from distributed import Client, LocalCluster

    no_http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs=no_http,
        ) as cluster,
        Client(cluster) as client,
    ):
        assert simulate(QUICK, 12, 5, executor=client.get_executor()).to_json() == report.to_json()
        with pytest.raises(TypeError, match="get_executor"):
            simulate(QUICK, executor=client)


def test_progress_counts_up_to_the_total(thread):
    seen = []
    compare(QUICK, QUICK, 2, executor=thread, progress=lambda *both: seen.append(both))
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_cancelling_withdraws_the_work_from_the_callers_executor():
    idle, cancel = Backwards(count=0), Event()
    cancel.set()
    with pytest.raises(CancelledError):
        simulate(QUICK, 5, executor=idle, cancel=cancel)
    assert [future.cancelled() for future, *_task in idle.tasks] == [True] * 5


def test_the_lot_draws_only_starts_with_a_way_up_and_bots_may_choose(thread):
    one_wing = Layout.loads(towers.layout_text({"L": LADDER, "W": {}}, ("LLL", "LLL", "WLL")))
    drawn = simulate(Trial(one_wing, bot="runner", max_rounds=1), 30, executor=thread)
    assert {start for result in drawn.results for start in result.starts} == {"i1", "j1", "k1", "l1"}
    chosen = simulate(replace(drawn.trial, starts_by_lot=False), 8, executor=thread)
    assert {result.starts[0] for result in chosen.results} == {"j1"}


def test_each_seat_can_have_its_own_bot(thread):
    found = simulate(Trial(HOTEL, bot=["random", "runner"], max_rounds=30), 10, executor=thread)
    assert found.wins_by_seat[1].value > 0.7
    assert [seat.bot for seat in found.game(-1).seats] == ["random", "runner"]


def test_a_comparison_has_the_same_dice_and_starts(thread):
    both = compare(QUICK, Trial(Layout.load("citadel"), bot="runner"), 30, executor=thread)
    rolls = [
        [str(move) for move in one.game(2).history if str(move).startswith("roll")] for one in both.reports
    ]
    assert len(shorter := min(rolls, key=len)) > 3
    assert rolls[0][: len(shorter)] == rolls[1][: len(shorter)]
    pairs = list(zip(both.first.results, both.second.results, strict=True))
    assert all(old.starts == new.starts for old, new in pairs if "l1" not in new.starts)
    assert both.rounds.value == pytest.approx(both.second.rounds.value - both.first.rounds.value)
    assert both.rounds.interval[0] < both.rounds.value < both.rounds.interval[1]
    trapped = [one.endings["trapped"].value for one in both.reports]
    assert both.endings["trapped"].value == pytest.approx(trapped[1] - trapped[0])
    assert both.to_dict()["second"] == both.second.to_dict()


def test_a_verdict_needs_clear_evidence():
    def verdict(wins, losses):
        results = [Result(9, "roof", seat, ("a1", "b1")) for seat in [0] * wins + [1] * losses]
        tables = {one.title: one for one in made_up(results).sections() if isinstance(one, ShareTable)}
        return tables["Wins by start field"].verdicts

    assert verdict(70, 30) == ["Clearly above the fair 50%: a1. Clearly below the fair 50%: b1."]
    # The 95% interval of 61 in 100 leaves out a half, but one of seven fields often strays so far.
    assert verdict(61, 39) == ["None is clearly above or below the fair 50%."]


def test_a_report_with_no_finished_game_says_so(thread):
    found = simulate(replace(QUICK, max_rounds=1), 1, executor=thread)
    assert found.to_dict()["wins_by_seat"][0] == {"count": 0, "of": 0, "share": None, "interval": [0, 1]}
    for shown in (str(found), found._repr_html_()):
        assert "No game had a winner." in shown
        assert "1 game was stopped" in " ".join(shown.split())


def test_a_report_draws_itself_and_a_name_stays_text(report):
    named = replace(report, trial=replace(QUICK, layout=replace(HOTEL, name="<b>{x}")))
    html = named._repr_html_()
    assert "&lt;b&gt;{x}" in html
    assert "<b>" not in html
    assert re.findall("<figcaption>(.*?)<", html) == [
        *(
            "Game length",
            "How games end",
            "Wins by seat",
            "Wins by start field",
            "Traffic",
            "Cards",
            "Findings",
        )
    ]


def test_no_rules_are_the_base_rules():
    assert Trial(HOTEL, rules=None) == Trial(HOTEL)


def test_the_manual_names_every_key_of_the_json(report, thread):
    def keys(data):
        for key, value in data.items() if isinstance(data, dict) else ():
            yield from [key, *keys(value)] if not re.fullmatch(r"[a-l]?\d+", key) else keys(value)

    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    assert [
        key for key in keys(compare(QUICK, QUICK, 1, executor=thread).to_dict()) if f"`{key}`" not in manual
    ] == []


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda: simulate(7), TypeError, "Layout.load"),
        (lambda: simulate(HOTEL, 0), ValueError, "games must be a whole number from 1 to 100,000"),
        (lambda: simulate(HOTEL, 2.0), ValueError, "games must"),
        (lambda: simulate(HOTEL, 1, None), ValueError, "seed"),
        (lambda: simulate(HOTEL, jobs=0), ValueError, "jobs must"),
        (lambda: simulate(HOTEL, jobs=2, executor=Backwards(1)), ValueError, "not both"),
        (lambda: Trial(HOTEL, players=5), ValueError, "2 to 4 players"),
        (lambda: Trial(HOTEL, guards=3), ValueError, "4 to 6 guards"),
        (lambda: Trial(HOTEL, rules="armed"), TypeError, "Rules"),
        (lambda: Trial(HOTEL, starts_by_lot="no"), TypeError, "starts_by_lot"),
        (lambda: Trial(HOTEL, max_rounds=1001), ValueError, "max_rounds must"),
        (lambda: Trial(HOTEL, bot="clever"), ValueError, "No computer player"),
        (lambda: Trial(HOTEL, bot=["runner"] * 3), ValueError, "each of the 2 players"),
        (
            lambda: Trial(Layout.loads(towers.layout_text({"W": {}}, ("WWW",) * 3))),
            LayoutError,
            "way to the roof",
        ),
    ],
)
def test_bad_input_is_refused_before_any_game(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt()
