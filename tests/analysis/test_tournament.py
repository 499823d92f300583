"""Tournaments: who meets whom on which dice, and what the table says."""

import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from tests.bots.own import Climber, Leaper
from tests.ui.user import text_of
from upstairs import Layout, Rules, bots
from upstairs.analysis.simulation.statistics import wilson
from upstairs.analysis.simulation.workers import shown_progress
from upstairs.analysis.tournament import tournament
from upstairs.engine.game import seeded_roll

THREE = {"random": "random", "mine": Climber, "runner": "runner"}


def held(*arguments, **options):
    with ThreadPoolExecutor(1) as thread:
        return tournament(*arguments, executor=thread, **options)


@pytest.fixture(scope="module")
def table():
    return held(THREE, [Layout.load("headquarters"), "hotel"], games=8, seed=1)


def test_the_scores_count_the_games_that_were_played(table):
    games = list(map(table.game, range(24)))
    winners = Counter(game.seats[game.winner].name for game in games if game.winner is not None)
    assert list(table.scores) == [name for name, _wins in winners.most_common()]
    for name, score in table.scores.items():
        assert (score.value, score.interval) == (winners[name] / 16, wilson(winners[name], 16))
        assert sum(table.against(name, rival).part for rival in THREE if rival != name) == winners[name]


def test_a_row_tells_each_games_tower_seats_rounds_and_ending(table):
    for index, row in enumerate(table.to_rows()):
        game = table.game(index)
        seats = [seat.name for seat in game.seats]
        assert row == {
            "game": index,
            "tower": game.layout.name,
            "seat_0": seats[0],
            "seat_1": seats[1],
            "rounds": game.round,
            "ending": game.outcome or "unfinished",
            "forfeited": None,
            "winner": None if game.winner is None else seats[game.winner],
        }
        assert {type(value) for value in row.values()} <= {str, int, type(None)}
    assert len(table.to_csv().splitlines()) == 25


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everybody_has_every_seat_on_the_same_dice_and_starts(players):
    names = "abcd"[:players]
    table = held(
        dict.fromkeys(names, Climber), ["hotel", "citadel"], 4 * players, players=players, max_rounds=1
    )
    sets = {}
    for game in map(table.game, range(4 * players)):
        beginning = (game.layout.name, game.history[: players + 1])
        sets.setdefault(beginning, []).append([seat.name for seat in game.seats])
        assert game.history[players] == seeded_roll(game.seed, 1, Rules(), players)
    assert [tower for tower, _moves in sets] == ["Grand Hotel", "Citadel"] * 2
    for orders in sets.values():
        assert [sorted(seat) for seat in zip(*orders, strict=True)] == [list(names)] * players
    after_a = {order[order.index("a") - 1] for orders in sets.values() for order in orders}
    assert len(after_a) == min(players - 1, 2)
    assert f"Nobody won {4 * players} games." in " ".join(str(table).split())


def test_processes_give_the_same_table_and_another_seed_another(table):
    again = tournament(THREE, ["headquarters", "hotel"], numpy.int64(8), numpy.int64(1), jobs=2)
    assert json.loads(again.to_json()) == table.to_dict()
    assert held(THREE, ["headquarters", "hotel"], 8, seed=2).results != table.results


def test_it_draws_each_share_with_its_interval_and_names_stay_text():
    table = held({"<b>x</b>": "runner", "random": "random"}, games=4)
    html, (low, high) = table._repr_html_(), table.scores["random"].interval
    assert html.count('<td class="up-report-bar"') == 2
    assert "<b>x" not in html
    assert f"<b>x</b> 100% ({100 - high * 100:.0f}–{100 - low * 100:.0f})" in text_of(html)


def test_progress_counts_the_games_of_all_pairs():
    seen = []
    held(THREE, games=1, max_rounds=1, progress=lambda *both: seen.append(both))
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_a_cell_shows_progress_and_then_nothing(request, monkeypatch):
    in_a_kernel = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})
    monkeypatch.setattr("sys.stdout", in_a_kernel())
    InteractiveShell.instance()
    request.addfinalizer(InteractiveShell.clear_instance)
    with capture_output(stdout=False) as captured, shown_progress(4) as advance:
        advance(1, 4)
    lines = [output.data["text/plain"] for output in captured.outputs]
    assert lines[-2:] == [f"Games played  {'█' * 5}{'░' * 15}  1/4", ""]


def test_a_failing_player_is_named_as_the_table_would_with_its_game():
    with pytest.raises(bots.PlayerError, match=r"(?s)^bad \(Leaper\) chose.*in game 1,") as caught:
        held({"mine": Climber, "runner": "runner", "bad": Leaper}, games=1)
    game = caught.value.game
    assert (game.round, game.seats[game.player].name) == (2, "bad")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"entrants": ["club", "runner"]}, "needs a value like"),
        ({"entrants": {"mine": Climber}}, "needs 2 to 32 players, not 1"),
        ({"entrants": dict.fromkeys(map(str, range(33)), "club")}, "not 33"),
        ({"entrants": {" ": Climber, "club": "club"}}, "cannot be called"),
        ({"entrants": {1: Climber, "club": "club"}}, "must be text"),
        ({"entrants": THREE | {"x": "clbu"}}, 'No computer player is called "clbu"'),
        ({"entrants": THREE | {"x": 3}}, "is no player"),
        ({"players": 4}, "needs 4 to 32 players, not 3"),
        ({"layouts": []}, "at least one tower"),
        ({"rules": "armed"}, "needs Rules"),
        ({"forfeit": "no"}, "True or False"),
        *(({"time_limit": limit}, "time limit must be") for limit in (0, "2", True, float("nan"), 1e99)),
        ({"games": 0}, "games must be"),
        ({"games": 50_000}, "all games must be"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        tournament(**{"entrants": THREE} | options, progress=pytest.fail)
