"""The search for a better order."""

from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

from upstairs import Layout
from upstairs.analysis.simulation import Trial, find_order, orders, simulate
from upstairs.analysis.simulation.tally import Result, Tally, Trace
from upstairs.engine.chance import Chance

HQ = Layout.load("headquarters")
BRIEF = Trial(HQ, bot="runner", max_rounds=2)


@pytest.fixture(scope="module")
def thread():
    with ThreadPoolExecutor(1) as executor:
        yield executor


def test_three_playable_orders_keep_the_pins_and_report_as_a_simulation_does(thread):
    seen = []
    found = find_order(
        BRIEF,
        "longer",
        ["Vault", "Archive"],
        7,
        effort=0.01,
        executor=thread,
        progress=lambda *two: seen.append(two),
    )
    assert len({HQ.grid, *(layout.grid for layout in found.layouts)}) == 4
    for layout in found.layouts:
        assert (layout.grid[2][1], layout.grid[0][1], layout.problems()) == ("Vault", "Archive", [])
        assert (replace(layout, grid=HQ.grid), sorted(layout.tower.names)) == (HQ, sorted(HQ.cards))
    offer = found.reports[1]
    assert offer.to_dict() == simulate(offer.trial, offer.games, 7, executor=thread).to_dict()
    assert seen == sorted(seen)
    assert seen[-1] == (100, 100)


@pytest.mark.parametrize(
    ("aim", "rows"), [("shorter", {0}), ("fewer_traps", {0}), ("longer", {2}), ("more_traps", {2})]
)
def test_it_finds_what_it_aims_at_and_its_figures_come_from_other_games(aim, rows, monkeypatch, thread):
    """In these made-up games, the lower the Vault lies, the longer they are and the more end in a trap."""
    played = []

    def play_batch(trial, seed, indices):
        row = trial.layout.tower.names.index("Vault") // 3
        played.extend((trial.layout, seed, index) for index in indices)
        luck = [Chance(seed, f"{index} {trial.layout.grid}").below(10) for index in indices]
        results = [Result(8 + 4 * row + n, "trapped" if n < 1 + 4 * row else "roof", 0, ()) for n in luck]
        return Tally(results, traces=[Trace((4,) * 9, (1,) * 9, (), 0)] * len(results))

    monkeypatch.setattr(orders, "play_batch", play_batch)
    found = find_order(HQ, aim, seed=3, executor=thread)
    assert {layout.tower.names.index("Vault") // 3 for layout in found.layouts} == rows
    fresh = 4 * found.reports[0].games
    assert {seed for _layout, seed, _index in played[-fresh:]} == {found.reports[0].seed}
    assert found.reports[0].seed not in {seed for _layout, seed, _index in played[:-fresh]}


def test_with_two_free_cards_there_is_one_offer(thread):
    pinned = set(HQ.cards) - {"Balcony", "Garage"}
    (layout,) = find_order(BRIEF, "shorter", pinned, effort=0.01, executor=thread).layouts
    assert layout.grid[0] == HQ.grid[0][::-1]


def test_cancelling_it_on_its_own_processes_is_quiet(capfd, caplog):
    cancel = Event()
    with pytest.raises(CancelledError):
        find_order(BRIEF, "shorter", jobs=1, cancel=cancel, progress=lambda *_: cancel.set())
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_it_can_be_cancelled(thread):
    cancel = Event()
    with pytest.raises(CancelledError):
        find_order(
            BRIEF, "shorter", effort=0.01, executor=thread, cancel=cancel, progress=lambda *_: cancel.set()
        )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"aim": "nicer"}, "The aims are: fewer_traps"),
        ({"pinned": "Valt"}, 'Did you mean "Vault"'),
        ({"pinned": list(HQ.cards)[1:]}, "Pin fewer cards"),
        ({"effort": 21}, "from 0.01 to 20"),
        ({"jobs": 0}, "jobs must"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, cause):
    with pytest.raises(ValueError, match=cause):
        find_order(HQ, **{"aim": "shorter"} | options)
