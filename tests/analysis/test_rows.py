"""`to_rows` and `to_csv` of games, reviews and simulations."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from tests.analysis.test_coach import last_shot
from tests.analysis.test_coach_from_code import missed_win
from upstairs import Game, Seat
from upstairs.analysis import coach
from upstairs.analysis.simulation import Trial, compare, compare_all, find_order, simulate

QUICK = Trial("hotel", players=numpy.int8(2), bot="runner")
BRIEF = Trial("hotel", bot="runner", max_rounds=1)
RESULTS = {
    "game": lambda _thread: last_shot(),
    "review": lambda _thread: coach.review(missed_win()),
    "report": lambda thread: simulate(QUICK, 4, numpy.int64(1), executor=thread),
    "comparison": lambda thread: compare(QUICK, BRIEF, 2, executor=thread),
    "table": lambda thread: compare_all({"a": QUICK, "b": BRIEF, "c": BRIEF}, 1, executor=thread),
    "orders": lambda thread: find_order(
        BRIEF, "shorter", BRIEF.layout.tower.names[3:], effort=0.01, executor=thread
    ),
}


def read(result):
    return csv.DictReader(io.StringIO(result.to_csv().encode().decode("utf-8-sig")))


@pytest.mark.parametrize("kind", RESULTS)
def test_rows_are_flat_and_plain_and_the_csv_has_the_same(kind):
    with ThreadPoolExecutor(1) as thread:
        result = RESULTS[kind](thread)
    rows, table = result.to_rows(), read(result)
    assert {tuple(row) for row in rows} == {tuple(table.fieldnames)}
    assert {type(value) for row in rows for value in row.values()} <= {str, int, float, bool, type(None)}
    assert list(table) == [{key: "" if one is None else str(one) for key, one in row.items()} for row in rows]


def test_a_simulations_csv_keeps_its_columns():
    with ThreadPoolExecutor(1) as thread:
        assert " ".join(read(simulate(BRIEF, 1, executor=thread)).fieldnames) == (
            "version label tower rules players guards bots seed game "
            "rounds ending winner winner_start starts trap_fields trap_cards"
        )


def test_a_games_rows_say_who_did_what():
    game = Game("headquarters", seed=7, seats=[Seat("Ada"), Seat(bot="club")])
    for move in ["place b1", "place k1", "roll 3 5 / 5 2", "agent 5 e4", "guard g15 j15"]:
        game.play(move)
    rows = Game.loads(game.dumps()).to_rows()
    assert [tuple(row.values())[:-1] for row in rows] == [
        (0, 0, 0, "Ada", None, "place", "place b1", None, None, "b1", 1, 0),
        (1, 0, 1, "Orange", "club", "place", "place k1", None, None, "k1", 1, 0),
        (2, 1, 0, "Ada", None, "roll", "roll 3 5 / 5 2", None, None, None, None, 0),
        (3, 1, 0, "Ada", None, "agent", "agent 5 e4", 5, "b1", "e4", 4, 0),
        (4, 1, 0, "Ada", None, "guard", "guard g15 j15", None, "g15", "j15", 15, 0),
    ]
    assert [row["text"] for row in rows] == game.log()


@pytest.mark.parametrize("made", [lambda game: game, coach.review], ids=["game", "review"])
def test_a_name_is_itself_in_the_rows_and_text_in_the_csv(made):
    result = made(missed_win("=1+1"))
    row, line = result.to_rows()[1], list(read(result))[1]
    assert (row["name"], line["name"], line["text"]) == ("=1+1", "'=1+1", f"'{row['text']}")
    assert [cell for cell in line.values() if cell.startswith("=")] == []
    assert read(made(Game("hotel"))).fieldnames == list(row)
