"""Several trials in one table, and their games as CSV."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from upstairs import Layout, Rules
from upstairs.analysis.simulation import Trial, compare, compare_all, simulate
from upstairs.analysis.simulation.labels import labels
from upstairs.engine.cards import Card

HQ = Layout.load("headquarters")
QUICK = Trial(HQ, bot="runner")


@pytest.fixture(scope="module")
def thread():
    with ThreadPoolExecutor(1) as executor:
        yield executor


def rows_of(summary):
    return list(csv.DictReader(io.StringIO(summary.to_csv().encode().decode("utf-8-sig"))))


def test_labels_say_what_sets_each_version_apart():
    versions = [
        HQ,
        replace(HQ, grid=(HQ.grid[0][::-1], *HQ.grid[1:])),
        replace(HQ, cards={**HQ.cards, "Vault": Card.parse(stairs=["a1-a2-a3-a4-a5-a6"])}),
        replace(HQ, guards=("e21", *HQ.guards[1:])),
        Layout.load("hotel"),
        HQ,
    ]
    assert labels(list(map(Trial, versions))) == [
        "Headquarters, version 1",
        'Headquarters – "Garage" and "Balcony" swapped',
        'Headquarters – "Vault" redrawn',
        "Headquarters – guards moved",
        "Grand Hotel",
        "Headquarters, version 2",
    ]
    assert labels([Trial(HQ), Trial(HQ, players=3, rules=Rules(easy=True))]) == [
        "Headquarters – Base rules; 2 players",
        "Headquarters – Easy variant; 3 players",
    ]


def test_a_bundled_tower_is_not_called_redrawn_and_a_renamed_card_is_no_other_card():
    mine = replace(HQ, name="Mine", cards={**HQ.cards, "Vault": Card.parse(stairs=["a1-a2-a3-a4-a5-a6"])})
    assert labels([Trial(mine), Trial(HQ)]) == ["Mine", "Headquarters – as bundled"]
    renamed = Layout.loads(mine.dumps().replace("Lobby", "Hall"))
    assert labels([Trial(HQ), Trial(renamed)]) == ["Headquarters", 'Mine – "Vault" redrawn']


def test_the_table_marks_only_clear_changes(thread):
    trials = {"Mine": QUICK, "Twin": QUICK, "Armed": replace(QUICK, rules=Rules(armed=True))}
    table = compare_all(trials, 30, executor=thread)
    assert table.comparisons[1].to_dict() == compare(QUICK, trials["Armed"], 30, executor=thread).to_dict()
    headings, rows, *_remarks = table.sections()[0]
    assert [row.label.split(" –")[0] for row in rows] == list(trials)
    assert {sign for _text, sign in rows[1].cells} == {0}
    signs = {heading: sign for heading, (_text, sign) in zip(headings, rows[2].cells, strict=True)}
    assert (signs["Rounds"], signs["Last rival shot"]) == (-1, 1)
    with pytest.raises(ValueError, match="at least two"):
        compare_all([QUICK])


def test_the_csv_has_a_row_for_each_game(thread):
    report = simulate(replace(QUICK, players=3), 12, 2, executor=thread)
    rows = rows_of(report)
    for index, row in enumerate(rows):
        game = report.game(index)
        facts = index, game.round, game.outcome, game.winner, game.history[game.winner].target
        assert [row[key] for key in ("game", "rounds", "ending", "winner", "winner_start")] == list(
            map(str, facts)
        )
        assert len(row["trap_fields"].split()) == game.agents.count(None)
    assert len(rows) == 12
    assert any(row["trap_cards"] for row in rows)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, f"'{name}")
            for name in ("=1+1", "+A1", "-2", "@SUM(A1)", "007", "1/2", "May 3", "TRUE", "\uff1d1")
        ),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ('Tür, "groß"', "Mayfair", "塔")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell, thread):
    report = simulate(replace(QUICK, layout=replace(HQ, name=name), max_rounds=1), 1, executor=thread)
    (row,) = rows_of(report)
    assert (row["tower"], row["label"]) == (cell, cell)
