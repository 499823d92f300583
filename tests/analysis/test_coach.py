"""The coach's judgements and its review. benchmarks/calibration.py measures its percentages."""

from pathlib import Path

import pytest

from tests.bots.test_bots import TOWER, decisions, rolled
from upstairs import Game, Rules, bots
from upstairs.analysis.coach import judging, sentences, swings
from upstairs.analysis.coach.swings import Review, Swing
from upstairs.engine import turns


def judgement(game, notation):
    return judging.judge(game.position, turns.check(game.position, notation))


def finished(seed, *names, **rules):
    game = Game(TOWER, len(names), Rules(**rules), seed)
    list(decisions(game, [bots.create(name, seed) for name in names], rounds=60))
    return game


def last_shot():
    """Ben is out. Ada, with one chip left, walks into a guard's sight, and so Cleo wins."""
    return Game.load(Path(__file__).parents[1] / "cases" / "last-shot.toml")


def reviewed(game):
    *_growing, done = swings.reviewing(game)
    return done


def of_rolls(*chances):
    """The review of a game that the first player won, with that player's chance from roll to roll."""
    shares = [(chance, 1 - chance) for chance in chances]
    swings = {i: Swing(i, i + 1, None, None, shares[i], shares[i + 1]) for i in range(len(shares) - 1)}
    return Review(winner=0, swings=swings)


def test_a_missed_win_is_a_loss():
    game = rolled("1 1 / 2 1", ["e20", "h20"])
    best = judging.best_moves(game.position)[0]
    assert best.chances == (1, 0)
    assert judgement(game, str(best.move)).loss == 0
    assert judgement(game, "agent 1 f20").loss > judging.BLUNDER


def test_a_trap_is_likely_until_it_is_found_and_then_certain():
    game = rolled("1 1 / 3 6", ["a5", "d3"], ["b17", "g19", "k18", "l18"])
    assert 0.8 < judging.chances(game.position)[0] < 0.99
    assert judgement(game, "agent 3 a8").played.chances == (1, 0)


@pytest.mark.parametrize(
    ("best", "played", "expected"),
    [(0.9, 0.74, True), (0.9, 0.76, False), (0.18, 0.04, True), (0.18, 0.1, False), (0.06, 0, False)],
)
def test_a_blunder_is_a_large_loss_or_most_of_a_small_chance(best, played, expected):
    judged = judgement(rolled("1 1 / 2 1", ["e20", "h20"]), "agent 1 f20")
    lines = (judged.best._replace(chances=(share, 1 - share)) for share in (played, best))
    assert judging.Judgement(judged.position, *lines).is_blunder is expected


def test_a_review_ends_with_the_result_and_explains_what_it_lists():
    game = finished(5, "runner", "club")
    done = reviewed(game)
    assert done.progress == 1
    assert list(done.curve) == list(range(game.round + 1))
    assert done.curve[game.round] == (game.winner == 0, game.winner == 1)
    assert all(game.history[index] == swing.ply.move for index, swing in done.swings.items())
    losses = [swing.judgement.loss for swing in done.swings.values() if swing.judgement and swing.seat == 0]
    mistakes = sorted((loss for loss in losses if loss >= judging.MISTAKE), reverse=True)
    assert [swing.size for swing in done.worst([0])] == mistakes[:3] != []
    assert done.grades(0)[:2] == (len(losses), sum(loss < judging.SLIP for loss in losses))
    listed = [*done.turning_points(), *done.worst([0, 1])]
    assert done.rationales.keys() == {swing.moves for swing in listed}


def test_walking_into_the_last_shot_decides_the_game(monkeypatch):
    monkeypatch.setattr(swings, "MAX_MOVES", 18)
    done = reviewed(last_shot())
    swing = done.decisive()
    assert (swing.round, swing.seat, swing.after[2]) == (10, 2, 0)
    assert done.turning_points()[-1] is swing
    assert sentences.past(swing.ply, done.rationales[swing.moves], ("Ben", "Cleo", "Ada")).startswith(
        "Ada takes the 5 and moves from c14 to b18. Then the guard on d18 takes Ada’s last chip. "
        "The coach prefers the 5-step move to "
    )
    assert done.out == {0: 8, 2: 10}


@pytest.mark.parametrize(
    ("chances", "decisive", "turning"),
    [
        ((0.5, 0.9, 0.4, 0.7, 0.75), 3, [1, 2, 3]),  # The largest gain was lost again.
        ((0.5, 0.1, 0.6, 0.3, 0.62, 0.75, 0.8), 5, [1, 2, 4, 5]),  # The decisive one is told, though small.
        ((0.5, 0.55, 0.62, 0.7, 0.78, 0.86, 0.94, 1), None, []),
    ],
)
def test_the_decisive_swing_is_the_largest_since_the_game_was_last_open(chances, decisive, turning):
    done = of_rolls(*chances)
    assert (done.decisive() and done.decisive().round) == decisive
    assert [swing.round for swing in done.turning_points()] == turning


def test_a_lucky_roll_is_nobodys_decision():
    game = Game.from_position(TOWER, ["e20", "h20"], rules=Rules(exact_finish=True))
    game.play("roll 1 1 / 2 2")
    game.play(bots.create("club").choose(game))
    done = reviewed(game)
    assert (done.swings[0].judgement, done.swings[0].seat) == (None, 0)
    assert done.swings[0].after == pytest.approx((1, 0), abs=0.005)
    assert (done.worst([0, 1]), done.grades(0).blunders) == ([], 0)


def test_only_the_end_of_a_very_long_game_is_reviewed(monkeypatch):
    monkeypatch.setattr(swings, "MAX_MOVES", 10)
    game = finished(1, "runner", "runner", "runner", armed=True)
    done = reviewed(game)
    assert max(done.curve) == game.round > min(done.curve) > 0
    assert min(done.swings) >= len(game.plies) - 10
