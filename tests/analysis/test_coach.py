"""The coach's judgements, reasons and review. benchmarks/calibration.py measures its percentages."""

import random
import re

import pytest

from tests import towers
from tests.bots.test_bots import TOWER, decisions, rolled
from tests.bots.test_strong import in_corridors
from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.coach import judging, reasons, review
from upstairs.engine import turns
from upstairs.engine.fields import FIELDS

NAMES = ("Blue", "Orange", "Green", "Purple")


def judgement(game, notation):
    return judging.judge(game.position, turns.check(game.position, notation))


def why(game, notation):
    return reasons.for_move(game.position, judgement(game, notation).played, NAMES)


def why_not(game, notation):
    judged = judgement(game, notation)
    return reasons.against_move(game.position, judged.played, judged.best, NAMES)


def true_distance(position, seat):
    ways = map(position.mover(position.agents[seat]).shortest, FIELDS[-4:])
    return min((len(way) - 1 for way in ways if way), default=None)


def finished(seed, *names, **rules):
    game = Game(TOWER, len(names), Rules(**rules), seed)
    list(decisions(game, [bots.create(name, seed) for name in names], rounds=60))
    return game


def test_a_missed_win_is_a_loss_and_the_reason_keeps_the_move_to_itself():
    game = rolled("1 1 / 2 1", ["e20", "h20"])
    best = judging.best_moves(game.position)[0]
    assert best.chances == (1, 0)
    assert why(game, str(best.move)) == "It takes you to the roof, and wins."
    assert judgement(game, str(best.move)).loss == 0
    assert judgement(game, "agent 1 f20").loss > judging.BLUNDER
    assert not re.search("[a-l][0-9]", why_not(game, "agent 1 f20"))


def test_a_trap_is_seen_from_the_choice_of_die():
    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    assert why(game, "agent 1 l1") == "You can then trap Orange."
    assert why_not(game, "agent 3 l3") == "You have a way to win in this round."
    game.play("agent 1 l1")
    assert why(game, "guard d3 c1") == "It leaves Orange trapped."


def test_dice_that_a_move_makes_useless_are_named():
    game = in_corridors("1 1 / 2 2", ["c1", "k1"], ["d2"])
    assert "It leaves you stuck on a 4, 5 or 6." in why(game, "agent 2 a1")


def test_a_blocked_lift_is_named_with_its_cost():
    game = Game.from_position(Layout.load("headquarters"), ["b1", "k7"], ["k15"])
    for move in ("roll 1 1 / 1 1", "agent 1 a1"):
        game.play(move)
    before = true_distance(game.position, 1)
    text = why(game, "guard k15 l15")
    game.play("guard k15 l15")
    assert f"It blocks Orange’s lift: {true_distance(game.position, 1) - before} more" in text


def test_a_missed_block_is_named_without_its_move():
    game = Game.from_position(Layout.load("headquarters"), ["b1", "k7"], ["k15", "c17"])
    for move in ("roll 1 1 / 1 1", "agent 1 a1"):
        game.play(move)
    assert why_not(game, "guard c17 b17").startswith("There is a better move. It blocks Orange’s lift:")


@pytest.mark.parametrize(
    ("best", "played", "expected"),
    [(0.9, 0.74, True), (0.9, 0.76, False), (0.18, 0.04, True), (0.18, 0.1, False), (0.06, 0, False)],
)
def test_a_blunder_is_a_large_loss_or_most_of_a_small_chance(best, played, expected):
    judged = judgement(rolled("1 1 / 2 1", ["e20", "h20"]), "agent 1 f20")
    lines = (judged.best._replace(chances=(share, 1 - share)) for share in (played, best))
    assert judging.Judgement(judged.position, *lines).is_blunder is expected


@pytest.mark.parametrize("seed", range(10))
def test_every_move_has_reasons_and_their_facts_are_true(monkeypatch, seed):
    monkeypatch.setattr(judging, "NODES", 200)
    chance = random.Random(seed)
    rules = Rules(**dict.fromkeys(chance.choice(towers.RULE_SETS), True))
    agents, guards = towers.random_position(chance)
    game = Game.from_position(
        Layout.loads(towers.random_layout(chance)), agents, guards, rules=rules, seed=seed
    )
    for move in decisions(game, [bots.create("random", seed)] * 4, rounds=2):
        position, seat, judged = game.position, game.player, judging.judge(game.position, move)
        text, after = why(game, str(move)), turns.advance(position, move).position
        assert judged.loss >= 0
        assert text.endswith(".")
        assert why_not(game, str(move)).endswith(".")
        if found := re.search(r"leaves (\w+) stuck on a ([^.]*)", text):
            agent = after.agents[seat if found[1] == "you" else NAMES.index(found[1])]
            assert re.findall(r"\d", found[2]) == [str(d) for d in range(1, 7) if not after.routes(agent, d)]
        if found := re.search(r"cuts (\w+) off", text):
            assert true_distance(after, seat if found[1] == "you" else NAMES.index(found[1])) is None


def test_starts_are_advised_too():
    game = Game(TOWER, 3)
    best = judging.best_moves(game.position)[0]
    steps = TOWER.tower.distances(Rules())[best.move.target]
    assert why(game, str(best.move)) == f"From there it is {steps} steps to the roof."


def test_a_review_blames_the_careless_player_and_ends_with_the_result():
    game = finished(5, "runner", "club")
    *_growing, done = review.reviewing(game)
    assert done.progress == 1
    assert list(done.curve) == list(range(game.round + 1))
    assert done.curve[game.round] == (game.winner == 0, game.winner == 1)
    assert done.luck[0] == pytest.approx(-done.luck[1])
    assert done.skill(1) > 0 > done.skill(0)
    worst = [done.slips[index][1] for index in done.worst([0])]
    assert [one.loss for one in worst] == sorted(v.loss for _r, v in done.slips.values() if v.seat == 0)[
        :-4:-1
    ]
    assert all(game.history[index] == judgement.played.move for index, (_r, judgement) in done.slips.items())


def test_a_lucky_roll_is_luck_and_no_skill():
    game = Game.from_position(TOWER, ["e20", "h20"], rules=Rules(exact_finish=True))
    before = judging.chances(game.position)[0]
    game.play("roll 1 1 / 2 2")
    game.play(bots.create("club").choose(game))
    *_growing, done = review.reviewing(game)
    assert game.winner == 0
    assert (done.luck[0], done.losses, done.slips) == (pytest.approx(1 - before), [0, 0], {})


def test_only_the_end_of_a_very_long_game_is_reviewed(monkeypatch):
    monkeypatch.setattr(review, "MAX_MOVES", 10)
    game = finished(1, "runner", "runner", "runner", armed=True)
    steps = list(review.reviewing(game))
    assert len(steps) == 11
    assert max(steps[-1].curve) == game.round > min(steps[-1].curve) > 0
    assert all(index >= len(game.plies) - 10 for index in steps[-1].slips)
