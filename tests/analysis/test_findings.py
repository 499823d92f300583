"""What a report says of the cards, on towers with a planted flaw and on sound ones."""

import json
from dataclasses import replace
from functools import cache

import pytest

from scripts import measure_bundled
from tests.flaws import PLANTED
from tests.ui.user import text_of
from upstairs import Layout, Rules, resources
from upstairs.analysis.simulation import Comparison, Report, Trial
from upstairs.analysis.simulation.findings import FIGURES
from upstairs.analysis.simulation.tally import Result, Tally, Trace, play_batch
from upstairs.engine.fields import Field

HQ = Layout.load("headquarters")
QUICKEST = {
    "early_traps": (60, {"max_rounds": 4}),
    "traps": (100, {}),
    "delay": (50, {}),
    "start": (400, {"bot": "runner"}),
    "bypassed": (300, {"bot": "runner"}),
}
"""Games and conditions that show each flaw quickly. benchmarks/findings.py has the defaults."""


def played(trial, games, seed=1):
    return Report(trial, seed, play_batch(trial, seed, range(games)))


@cache
def flawed(kind):
    """To save time, quicker games stand in for those under the conditions that the limits hold for."""
    (games, conditions), layout = QUICKEST[kind], PLANTED[kind].layout
    return replace(played(Trial(layout, **conditions), games), trial=Trial(layout))


def made_up(games, traps=(), moves=(2,) * 9, trapped_in=10):
    """So many games, all alike but for the winner."""
    results = [Result(15, "roof", index % 2, (Field("a1"), Field("l1"))) for index in range(games)]
    trace = Trace(moves, (1,) * 9, tuple((trapped_in, Field(name)) for name in traps), 0)
    return Report(Trial(HQ), 1, Tally(results, traces=[trace] * games))


@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_flaw_is_found_on_its_card_and_backed_by_its_interval(kind):
    report = flawed(kind)
    (finding,) = [one for one in report.findings if one.kind == kind]
    assert finding.card in PLANTED[kind].cards
    assert {field.slot for field in finding.fields} == {
        c.slot for c in report.cards if c.name == finding.card
    }
    low, high = finding.figure.interval
    assert not low <= finding.limit <= high
    assert " ".join(str(report).split()).partition("Findings")[2].count(str(finding)) == 1


@pytest.mark.parametrize("name", resources.bundled_layouts())
def test_a_sound_tower_has_no_finding(name):
    report = played(Trial(Layout.load(name)), 30, seed=2)
    assert report.findings == ()
    assert "No flaw stands out" in str(report)
    assert sum(card.time.value for card in report.cards) == pytest.approx(1)
    assert sum(card.traps.part for card in report.cards) == report.endings["trapped"].part


def test_a_finding_needs_enough_games_and_narrows_to_the_floors():
    assert made_up(1, ["e20"]).findings == ()
    assert str(made_up(40, ["e20", "f21"]).findings[0]).startswith(
        'Most traps close on floors 20 and 21 of "Archive". 100% (95–100) of the traps'
    )


def test_there_are_three_findings_at_most_and_other_cards_come_before_a_second_flaw():
    report = made_up(40, ["e20"], moves=(9, 9, 8, 7, 6, 2, 2, 2, 2))
    assert [(one.kind, one.card) for one in report.findings] == [
        ("traps", "Archive"),
        ("delay", "Balcony"),
        ("delay", "Garage"),
    ]


def test_one_flaw_of_a_card_hides_no_other_but_its_traps_are_named_once():
    report = made_up(40, ["e20"], moves=(2, 9, 2, 2, 2, 2, 2, 2, 2), trapped_in=1)
    assert [(one.kind, one.card) for one in report.findings] == [
        ("early_traps", "Archive"),
        ("delay", "Archive"),
    ]


@pytest.mark.parametrize("wins", range(160, 170))
@pytest.mark.parametrize("starts", [("a1", "l1"), ("l1", "a1")])
def test_of_two_unequal_wings_the_better_one_is_named(starts, wins):
    results = [Result(15, "roof", int(index >= wins), tuple(map(Field, starts))) for index in range(200)]
    (finding,) = Report(Trial(HQ), 1, replace(made_up(200).tally, results=results)).findings
    assert (finding.kind, finding.fields) == ("start", starts[:1])


@pytest.mark.parametrize(("visits", "kinds"), [(60, ["bypassed"]), (113, [])])
def test_a_card_is_bypassed_if_it_has_clearly_fewer_visits_than_any_bundled_one(visits, kinds):
    """The least visited bundled card is visited in 113 of 300 games."""
    tally = made_up(300).tally
    tally.traces[visits:] = [tally.traces[0]._replace(visitors=(0, *(1,) * 8), moves=(0, *(2,) * 8))] * (
        300 - visits
    )
    assert [finding.kind for finding in Report(Trial(HQ), 1, tally).findings] == kinds


def test_a_way_that_leads_nowhere_is_listed_as_unused():
    assert 'Unused on "Fashion": escalator' in str(flawed("bypassed"))
    (way,) = flawed("traps").cards[1].unused
    assert way.fields == ("e21", "e20")


def test_the_bundled_figures_are_whole_and_fresh():
    """If not, run python -m scripts.measure_bundled."""
    for trial, stored in zip(measure_bundled.trials(), json.loads(FIGURES.read_bytes()), strict=True):
        assert (stored["tower"], stored["players"]) == (trial.layout.name, trial.players)
        if trial.players == 2:
            assert stored["fingerprint"] == measure_bundled.fingerprint(trial, played(trial, 2).tally)


def shown(summary):
    return " ".join(str(summary).split()), text_of(summary._repr_html_().partition("</style>")[2])


@pytest.mark.parametrize(
    "conditions",
    [
        {"bot": "random"},
        {"bot": ["club", "runner"]},
        {"guards": 6},
        {"rules": Rules(easy=True)},
        {"max_rounds": 30},
        {"starts_by_lot": False},
    ],
    ids=str,
)
def test_only_games_under_the_same_conditions_are_measured_by_the_bundled_towers(conditions):
    usual = made_up(40, ["e20"])
    other = replace(usual, trial=Trial(HQ, **conditions))
    assert (len(usual.findings), other.findings) == (1, ())
    for with_them, without in zip(shown(usual), shown(other), strict=True):
        assert with_them.count("bundled") > 15
        assert "Cards are judged by the bundled towers" in without
        assert (without.count("bundled"), "No flaw" in without) == (1, False)
    data, full = other.to_dict(), usual.to_dict()
    assert data["bundled"] == dict.fromkeys(full["bundled"]) | {"same_conditions": False}
    assert [card["bundled"] for card in data["cards"]] == [dict.fromkeys(full["cards"][0]["bundled"])] * 9
    assert data["findings"] == []


def test_in_a_comparison_each_side_is_judged_only_under_its_own_conditions():
    usual = made_up(40, ["e20"])
    for text in shown(Comparison(usual, replace(usual, trial=Trial(HQ, bot="random")))):
        assert ("A: Most traps" in text, "B: Most traps" in text) == (True, False)
        assert "The games of B had other conditions" in text
        assert "In the bundled towers" not in text
        assert "The bundled towers" not in text


def test_an_unfair_start_is_found_under_any_conditions():
    report = replace(flawed("start"), trial=Trial(PLANTED["start"].layout, bot="runner"))
    assert [finding.kind for finding in report.findings] == ["start"]
