"""The script that fits the evaluation, and the log from which a measurement goes on."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks import resuming
from scripts import fit_evaluation, self_play
from upstairs.bots.evaluation import Network, fitted

PRESENT = np.array([[1, 1, 0, 0], [1, 0, 1, 1], [1, 1, 1, 1]], bool)


def test_the_slopes_are_those_of_the_cross_entropy():
    chance = np.random.default_rng(1)
    net = Network(*(chance.normal(0, 0.2, part.shape) for part in fit_evaluation.untrained(5)))
    inputs, goals = chance.normal(size=(9, 5)), fit_evaluation.softmax(chance.normal(size=9), PRESENT)

    def loss(network):
        chances = fit_evaluation.softmax(network.layers(inputs, PRESENT.sum(axis=1))[-1], PRESENT)
        return -(goals[PRESENT] * np.log(chances[PRESENT])).sum() / len(PRESENT)

    for name, slope in fit_evaluation.slopes(net, inputs, PRESENT, goals)._asdict().items():
        nudge = chance.normal(0, 1e-7, slope.shape)
        nudged = net._replace(**{name: getattr(net, name) + nudge})
        assert loss(nudged) - loss(net) == pytest.approx((slope * nudge).sum(), rel=1e-3), name


def test_a_target_mixes_the_result_with_the_next_estimate_and_leaves_out_the_luck():
    games = self_play.Games(
        rows=None,
        present=None,
        results=np.array([[np.nan], [np.nan], [1], [np.nan], [np.nan]]),
        last=np.array([False, False, True, False, True]),
        luck=np.array([[0.1], [0], [0], [0], [0]]),
    )
    found = fit_evaluation.targets(games, np.array([[0.5], [0.7], [0.6], [0.3], [0.2]]), keep=0.5)
    assert found.ravel() == pytest.approx([0.65, 0.8, 1, 0.2, 0.2])


def test_a_fitting_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_evaluation, "TOWERS_A_GENERATION", 1)
    monkeypatch.setattr(fit_evaluation, "BATCH", 8)
    monkeypatch.setattr(self_play, "GAMES_A_TOWER", 2)
    monkeypatch.setattr(self_play, "LONGEST", 2)

    def stopped_in_the_second_generation(armed, network, number):
        if network:
            raise InterruptedError
        return self_play.self_play(armed, network, number)

    with ThreadPoolExecutor(1) as pool:
        whole = fit_evaluation.fit("unarmed", 2, tmp_path / "whole", pool)
        with monkeypatch.context() as patch:
            patch.setattr(fit_evaluation, "self_play", stopped_in_the_second_generation)
            with pytest.raises(InterruptedError):
                fit_evaluation.fit("unarmed", 2, tmp_path / "stopped", pool)
        assert (tmp_path / "stopped").exists()
        fit_evaluation.save(
            tmp_path / "weights", "unarmed", fit_evaluation.fit("unarmed", 2, tmp_path / "stopped", pool)
        )
    assert whole.direct.any()
    for saved, part in zip(fitted(tmp_path / "weights").networks["unarmed"], whole, strict=True):
        np.testing.assert_allclose(saved, part, rtol=1e-3, atol=1e-7)


def test_a_measurement_goes_on_from_its_log_even_if_a_line_was_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(resuming, "ProcessPoolExecutor", ThreadPoolExecutor)
    log = tmp_path / "log"
    assert resuming.results(lambda name, number: {"old": number}, "a", 2, log, 1) == [{"old": 0}, {"old": 1}]
    log.write_text(log.read_text()[:-2])
    assert resuming.results(lambda name, number: name, "a", 3, log, 1) == [{"old": 0}, "a", "a"]
    assert resuming.results(lambda name, number: None, "a", 3, log, 1) == [{"old": 0}, "a", "a"]
    assert resuming.results(lambda name, number: name, "b", 1, log, 1) == ["b"]
