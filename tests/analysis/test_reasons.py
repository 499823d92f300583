"""The coach's reasons. Lines of play and their chances are given here, so that no fitted number decides."""

import random
import re

import pytest

from tests import towers
from tests.analysis.test_coach import judgement
from tests.bots.test_bots import decisions
from tests.bots.test_strong import CORRIDORS, in_corridors
from upstairs import Game, Layout, Rules, bots
from upstairs.analysis.coach import judging, reasons, sentences
from upstairs.analysis.coach.facts import NextRoll, Topic
from upstairs.bots.search import RatedMove
from upstairs.bots.tower_facts import NO_WAY
from upstairs.engine.fields import FIELDS, TOP_FLOOR

NAMES = ("Blue", "Orange", "Green", "Purple")
HEADQUARTERS = Layout.load("headquarters")


def after(moves, agents, guards=(), layout=HEADQUARTERS, **rules):
    game = Game.from_position(layout, agents, guards, rules=Rules(**rules))
    for move in moves.split(", "):
        game.play(move)
    return game


def line(game, moves, chance):
    copy = game.copy()
    first, *then = map(copy.play, moves.split(", "))
    return RatedMove(first, copy.position, (chance, 1 - chance), tuple(then))


def true_distance(position, seat):
    ways = map(position.mover(position.agents[seat]).shortest, FIELDS[-4:])
    return min((len(way) - 1 for way in ways if way), default=None)


def random_game(seed):
    chance = random.Random(seed)
    rules = Rules(**dict.fromkeys(chance.choice(towers.RULE_SETS), True))
    agents, guards = towers.random_position(chance)
    layout = Layout.loads(towers.random_layout(chance))
    return Game.from_position(layout, agents, guards, rules=rules, seed=seed)


RACE = after("roll 1 1 / 2 6", ["a1", "k7"])
PAIRS = {
    "the race": (
        RACE,
        "agent 2 c1, agent 6 l12",
        "agent 2 c3, agent 6 l12",
        "Then you are 44 steps from the roof, instead of 40. The coach prefers the 2-step move to c3.",
    ),
    "the die for the rival": (
        RACE,
        "agent 2 c3, agent 6 l12",
        "agent 6 g5, agent 2 l8",
        "That leaves the 6 for Orange. Orange can go to l12 with the 6. "
        "Then Orange is 17 steps from the roof, instead of 21. The coach prefers the 6-step move to g5.",
    ),
    "a block that the rival moves on": (
        after("roll 1 1 / 1 1, agent 1 a1", ["b1", "k7"], ["k15", "c17"]),
        "guard k15 j15, agent 1 l7, guard c17 b17",
        "guard k15 l15, agent 1 l7, guard l15 k15",
        "The coach prefers the guard move from k15 to l15. "
        "Then Orange’s lift is blocked on l15, and the way round is 11 steps longer.",
    ),
    "a block before the roof": (
        after("roll 1 1 / 1 2, agent 1 b2", ["a1", "e19"], ["f20"]),
        "guard f20 e20, agent 2 g19",
        "guard f20 g20, agent 2 g19",
        "The coach prefers the guard move from f20 to g20. Then Orange’s way to the roof is cut off on g20.",
    ),
    "the dice that win": (
        after("roll 1 1 / 2 2", ["g19", "k7"]),
        "agent 2 g18, agent 2 l8",
        "agent 2 g20, agent 2 l8",
        "The coach prefers the 2-step move to g20. "
        "Then a 2–6 takes you to the roof: 5 of a die’s six faces, instead of 1.",
    ),
    "the dice that trap": (
        after("roll 1 1 / 2 3", ["a1", "k10"], ["d2"], CORRIDORS),
        "agent 2 c1, agent 3 h10",
        "agent 3 d1, agent 2 i10",
        "Then you are stuck on a 3–6: about 89% of the next rolls can trap you, instead of 75%. "
        "The coach prefers the 3-step move to d1.",
    ),
    "a guard that can trap": (
        after("roll 2 2 / 1 4, agent 1 j1", ["i1", "b10"], ["f4"], CORRIDORS),
        "guard f4 i4, agent 4 f10",
        "guard f4 c4, agent 4 f10",
        "Then about 47% of the next rolls can trap you, instead of 1%: the guard on i4 can go to l2, "
        "where it stops your 3–6. The coach prefers the guard move from f4 to c4.",
    ),
    "the rival's shot": (
        after("roll 1 1 / 1 1, agent 1 b5", ["c5", "k1"], ["b6"], armed=True),
        "guard b6 a6, agent 1 j1, guard a6 a5",
        "guard b6 c6, agent 1 j1, guard c6 d6",
        "Orange can move the guard from a6 to a5. Then the guard on a5 takes one of your chips. "
        "The coach prefers the guard move from b6 to c6.",
    ),
    "nothing that is known": (
        after("roll 1 1 / 1 2, agent 1 b2", ["a1", "k1"], ["b17"]),
        "guard b17 a17, agent 2 i1",
        "guard b17 c17, agent 2 i1",
        "The coach prefers the guard move from b17 to c17. No single thing makes the difference.",
    ),
}


@pytest.mark.parametrize(("game", "worse", "better", "expected"), PAIRS.values(), ids=PAIRS)
def test_a_reason_names_what_sets_two_moves_apart(game, worse, better, expected):
    reason = reasons.compare(game.position, line(game, worse, 0.4), line(game, better, 0.5))
    assert sentences.warning(reason, NAMES) == expected


def test_the_better_move_is_told_from_its_own_side():
    better, worse = line(RACE, "agent 6 g5, agent 2 l8", 0.5), line(RACE, "agent 2 c3, agent 6 l12", 0.4)
    assert sentences.hint(reasons.compare(RACE.position, better, worse), NAMES) == (
        "That keeps the 6 from Orange. After that, Orange has nothing better than the 2-step move to l8. "
        "Then Orange is 21 steps from the roof, instead of 17. "
        "That makes it better than the 2-step move to c3."
    )


def test_a_field_that_is_taken_from_the_rival_is_named():
    game = after("roll 1 1 / 2 1", ["d4", "a1"])
    better, worse = line(game, "agent 2 b2, agent 1 b1", 0.5), line(game, "agent 2 b3, agent 1 b2", 0.47)
    reason = reasons.compare(game.position, better, worse)
    assert sentences.hint(reason, NAMES).startswith("That keeps Orange from going to b2. ")


def test_moves_that_hardly_differ_are_said_to():
    one, other = line(RACE, "agent 2 c1", 0.49), line(RACE, "agent 2 c3", 0.5)
    reason = reasons.compare(RACE.position, one, other)
    assert sentences.hint(reason, NAMES) == "It hardly differs from the best move."
    assert sentences.hint(reason._replace(is_best=True), NAMES) == "Most moves hardly differ here."


def test_a_trap_is_seen_from_the_choice_of_die():
    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    assert sentences.warning(reasons.for_warning(judgement(game, "agent 3 l3")), NAMES) == (
        "The coach prefers the 1-step move to j1. You can follow up with the guard from d3 to c1. "
        "Then Orange cannot use the 3, and is trapped: the way is closed on c1."
    )


def test_a_warning_keeps_the_better_move_to_itself_where_the_harm_is_plain():
    game, worse, better, _expected = PAIRS["the rival's shot"]
    judged = judging.Judgement(game.position, line(game, worse, 0.3), line(game, better, 0.5))
    assert sentences.warning(reasons.for_warning(judged), NAMES).endswith("takes one of your chips.")


@pytest.mark.parametrize(
    ("roll", "chance", "expected"),
    [
        ("1 1 / 2 2", 0.9, "Blue can go to e21 with the 2. Then Blue reaches the roof, and wins."),
        ("1 1 / 1 1", 1, "A 2–6 would have taken Blue to the roof."),
    ],
)
def test_a_roll_is_told_by_what_it_brings_or_fails_to(monkeypatch, roll, chance, expected):
    monkeypatch.setattr(judging, "chances", lambda _position: (chance, 1 - chance))
    game = Game.from_position(HEADQUARTERS, ["g20", "f18"])
    before = game.position
    game.play(f"roll {roll}")
    assert sentences.past(game.plies[-1], reasons.for_roll(before, game.plies[-1], 0), NAMES).endswith(
        expected
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_facts_about_the_next_roll_are_true(seed):
    position = random_game(seed).position
    for seat, agent in enumerate(position.agents):
        facts = {fact.topic: fact for fact in NextRoll(position).facts_for(seat)}
        distance, detour, risk = facts[Topic.DISTANCE].amount, facts[Topic.DETOUR], facts[Topic.TRAP_RISK]
        assert distance == position.tower.distances(position.rules).get(agent, NO_WAY)
        if detour.amount:
            steps = true_distance(position, seat)
            assert detour.amount == (NO_WAY if steps is None else steps - distance)
            assert {*position.figures} >= {*detour.figures} != set()
        if not position.rules.armed:
            wins = (
                die for die in range(1, 7) if any(f.floor == TOP_FLOOR for f in position.routes(agent, die))
            )
            assert facts[Topic.ROOF_DICE].dice == tuple(wins)
        if move := risk.threat:
            assert move.target in position.routes(move.origin, len(move.route) - 1)
        guards = [move.target if move and guard == move.origin else guard for guard in position.guards]
        moved = position._replace(guards=tuple(sorted(guards)))
        assert risk.dice == tuple(die for die in range(1, 7) if not moved.routes(agent, die))


@pytest.mark.parametrize("seed", range(8))
def test_every_move_and_roll_has_a_reason_in_whole_sentences(monkeypatch, seed):
    monkeypatch.setattr(judging, "NODES", 200)
    game = random_game(seed) if seed else Game(HEADQUARTERS, 3, seed=1)
    texts, position = [], game.position
    list(decisions(game, [bots.create("random", seed)] * 4, rounds=1))
    for ply in game.plies:
        if position.phase == "roll":
            texts.append(sentences.past(ply, reasons.for_roll(position, ply, seed % 2), NAMES))
        else:
            judged = judging.judge(position, ply.move)
            texts.append(sentences.hint(reasons.for_hint(position, judged.best), NAMES))
            texts.append(sentences.past(ply, reasons.for_slip(judged), NAMES))
        position = ply.position
    assert texts
    assert [text for text in texts if not text.endswith(".") or re.search(r"None|  | [.,:]|255", text)] == []
