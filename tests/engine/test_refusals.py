"""Refusals: what a teacher would say, and the proof by the reference that the blame is right."""

import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from tests import reference, towers
from upstairs import Game, IllegalMove, Layout, Rules
from upstairs.engine import turns, wording
from upstairs.engine.fields import Field
from upstairs.engine.position import arrange
from upstairs.engine.refusals import Reason, Refusal

LAYOUT = Layout.load(Path(__file__).parents[1] / "cases" / "tower.toml")

# "rules | agents | guards | figure points target", the causes, the figures to blame, the words
# fmt: off
MOVEMENT = [
    ("| a1 | | a1 2 d3", "too_far", "",
     "That is too far: the shortest open way to d3 takes 3 steps, not 2."),
    ("| a1 | | a1 3 c1", "points_left", "", "All 3 points must be used, and c1 is only 2 steps away."),
    ("| a1 | | a1 2 b1", "points_left", "", "All 2 points must be used, and b1 is only 1 step away."),
    ("| a1 | | a1 3 a1", "points_left", "", "A figure cannot stay where it is: all points must be used."),
    ("| a1 | | a1 2 a1", "entered_twice", "", "A move never returns to the field where it began."),
    ("| a1 | i18 | i18 4 k18", "entered_twice", "",
     "All 4 points must be used, and k18 is only 2 steps away. "
     "You cannot use them up by turning back: a move may not visit i18 twice."),
    ("| a1 c1 | | a1 2 c1", "occupied", "c1",
     "The agent on c1 occupies that field, and two figures never share one."),
    ("armed | a1 | c1 | a1 2 c1", "occupied", "c1",
     "The guard on c1 occupies that field, and two figures never share one."),
    ("| a1 d3 | | a1 2 d3", "occupied too_far", "d3",
     "The agent on d3 occupies that field, and two figures never share one. "
     "It is also too far: the way to d3 takes 3 steps, not 2."),
    ("| a1 | b1 k18 | a1 2 c1", "guard_in_the_way", "b1",
     "The guard on b1 is in the way: agents cannot jump guards."),
    ("| a1 | b1 c1 | a1 3 d1", "guard_in_the_way", "b1 c1",
     "The guards on b1 and c1 are in the way: agents cannot jump guards."),
    ("| a1 | b1 | a1 2 d3", "too_far guard_in_the_way", "b1",
     "That is too far: the way to d3 takes 3 steps, not 2, and is closed. "
     "The guard on b1 is in the way: agents cannot jump guards."),
    ("| a1 | b1 | a1 4 c1", "guard_in_the_way points_left", "b1",
     "The guard on b1 is in the way: agents cannot jump guards. "
     "All 4 points must be used, and c1 is only 2 steps away."),
    ("armed | b1 | a1 | a1 2 c1", "agent_in_the_way", "b1",
     "The agent on b1 is in the way: guards cannot jump agents."),
    ("| a4 a8 | | a4 2 a6", "shaft_blocked", "a8",
     "The agent on a8 has the cabin and blocks the shaft, so this lift does not run."),
    ("armed | a4 | a8 | a4 1 a5", "shaft_blocked", "a8",
     "The guard on a8 has the cabin and blocks the shaft, so this lift does not run."),
    ("| i18 h16 | h17 | i18 5 i17", "shaft_blocked", "h16 h17",
     "All 5 points must be used, and i17 is only 1 step away. The longer way is closed. "
     "The figures on h16 and h17 block the shaft, so this lift does not run."),
    ("| a4 a9 | | a4 2 a5", "too_far", "",
     "That is too far: with this lift stopped, the way to a5 takes 10 steps, not 2."),
    ("| e9 | | e9 1 e10", "stairs_end", "",
     "A staircase ends at the edge of its card: no step leads from e9 to e10."),
    ("| b6 | | b6 1 d4", "escalator_direction", "",
     "An escalator runs one way only, and this one runs from d4 to b6."),
    ("| d4 | | d4 1 c5", "escalator_midway", "",
     "The escalator goes from d4 to b6 in one step, with no getting on or off halfway."),
    ("| c5 | | c5 1 b6", "escalator_midway", "",
     "The escalator goes from d4 to b6 in one step, with no getting on or off halfway."),
    ("forced_escalators | d4 | | d4 1 c4", "escalator_forced", "",
     "Escalators are forced in this game: from d4 the only step is to b6."),
    ("| f20 | | f20 2 f21", "roof_ends_move", "",
     "The move would already end, and win, on g21: the roof is right above it."),
    ("| e20 | g21 | e20 3 f21", "guard_in_the_way roof_ends_move", "g21",
     "The guard on g21 is in the way: agents cannot jump guards. "
     "Even if g21 were free, the move would end there: the roof is right above it."),
    ("| e20 | f21 g21 | e20 3 f21", "occupied guard_in_the_way roof_ends_move", "f21 g21",
     "The guard on f21 occupies that field, and two figures never share one. "
     "The guard on g21 is in the way: agents cannot jump guards. "
     "Even if g21 were free, the move would end there: the roof is right above it."),
    ("exact_finish | f20 | | f20 3 g21", "exact_finish", "",
     "All 3 points must be used, and g21 is only 1 step away. "
     "This game needs an exact finish: the last point must land on floor 21."),
    ("| f20 | | f20 2 g22", "roof_is_free", "",
     "The step onto the roof is free: move to a field of floor 21 to win."),
    ("| a1 | f21 | f21 1 f22", "guard_on_roof", "", "Guards never enter the roof."),
]

PLACED = ["place a1", "place k1"]
ROLLED = [*PLACED, "roll 3 5 / 2 3"]
MOVED = [*ROLLED, "agent 3 d3"]
NEUTRAL = "A roll has one neutral die for each player still in: 2 now, showing 1 to 6 each."
COLOURED = "A roll has two coloured dice, which show 1 to 6 each."
TURNS = [
    ([], "roll 1 1 / 1 1", "place_first", "Every agent must be placed on floor 1 first."),
    ([], "place a2", "not_floor_one", "Agents start on floor 1, and a2 is higher up."),
    ([], "place l1", "start_on_lift", "No agent may start on a lift field such as l1."),
    ([], "place e1", "no_such_field", 'The tower has no field "e1".'),
    ([], "jump", "notation",
     '"jump" is not a move. Moves look like "place a1", "roll 3 5 / 5 2", "agent 5 c4" or "guard f21 h19".'),
    (PLACED[:1], "place a1", "occupied",
     "The agent on a1 occupies that field, and two figures never share one."),
    (PLACED, "place b1", "already_placed", "The agents have all been placed."),
    (PLACED, "agent 1 b1", "roll_first", "The start player must roll the dice first."),
    (PLACED, "roll 7 / 1 1", "coloured_dice", COLOURED),
    (PLACED, "roll 7 1 / 1 1", "coloured_dice", COLOURED),
    (PLACED, "roll 1 1 / 1 1 1", "neutral_dice", NEUTRAL),
    (PLACED, "roll 1 1 / 0 1", "neutral_dice", NEUTRAL),
    (ROLLED, "roll 1 1 / 1 1", "already_rolled",
     "The dice are rolled once a round, and this round is not over."),
    (ROLLED, "guard f21 e21", "agent_first", "The agent moves first, and a guard only after it."),
    (ROLLED, "agent 1 b1", "die_not_there", "There is no 1 to take. The dice that are left show 2 and 3."),
    (ROLLED, "agent 2 d3", "too_far", "That is too far: the shortest open way to d3 takes 3 steps, not 2."),
    (MOVED, "agent 2 i1", "guard_next", "The agent has moved. Now a guard must move."),
    (MOVED, "guard d3 c3", "no_guard_there", "No guard stands on d3."),
    (MOVED, "guard f21 f22", "guard_on_roof", "Guards never enter the roof."),
    ([*PLACED, "roll 1 1 / 2 3", "agent 3 d3"], "agent 3 i2", "die_not_there",
     "There is no 3 to take. The die that is left shows 2."),
]
# fmt: on


def refused(game, move):
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    return caught.value.refusal.reason, str(caught.value)


@pytest.mark.parametrize(("case", "reasons", "figures", "words"), MOVEMENT, ids=[row[0] for row in MOVEMENT])
def test_a_field_out_of_reach(case, reasons, figures, words):
    flags, agents, guards, (start, points, target) = (part.split() for part in case.split("|"))
    position = arrange(LAYOUT.tower, Rules(**dict.fromkeys(flags, True)), agents, guards)
    refusal = position.why_not(start, int(points), target)
    assert [cause.reason for cause in refusal.causes] == reasons.split()
    assert [figure for cause in refusal.causes for figure in cause.figures] == figures.split()
    assert wording.explain(refusal) == words


@pytest.mark.parametrize(("before", "move", "reason", "words"), TURNS, ids=[row[2] for row in TURNS])
def test_a_refused_move_changes_nothing(before, move, reason, words):
    game = Game(LAYOUT, players=2)
    for earlier in before:
        game.play(earlier)
    position = game.position
    assert refused(game, move) == (reason, words)
    assert turns.check(position, move).reason == reason
    assert (game.position, list(map(str, game.history))) == (position, before)


def test_the_easy_variant_wants_its_d8():
    game = Game.from_position(LAYOUT, ["a1", "k1"], rules=Rules(easy=True))
    words = "The easy variant rolls one coloured die, which shows 1 to 8."
    assert refused(game, "roll 9 / 1 1") == refused(game, "roll 1 1 / 1 1") == ("coloured_dice", words)


def test_nothing_follows_the_end():
    game = Game.from_position(LAYOUT, ["f20", "k1"])
    game.play("roll 1 1 / 1 1")
    game.play("agent 1 g21")
    assert refused(game, "agent 1 j1") == ("game_over", "The game is over.")


def test_nothing_comes_before_the_beginning():
    with pytest.raises(IllegalMove, match=r"^There is no move to take back\.$") as caught:
        Game(LAYOUT).undo()
    assert caught.value.refusal.reason is Reason.NOTHING_TO_UNDO


def test_floors_that_nothing_joins():
    bare = Layout.loads(towers.layout_text({"A": {}}, ["AAA"] * 3))
    game = Game.from_position(bare, ["a1", "k1"])
    game.play("roll 1 1 / 1 1")
    words = "No stairs, escalator or lift lead from here to a2."
    assert refused(game, "agent 1 a2") == ("no_connection", words)


def test_the_words_for_a_die_or_guard_that_cannot_be_chosen():
    die, guard = Refusal(Reason.DIE_UNUSABLE, points=5), Refusal(Reason.GUARD_STUCK, Field("f21"))
    assert wording.explain(die) == "The 5 cannot be taken: the agent has no way to use it up."
    assert wording.explain(guard) == "The guard on f21 cannot use up all its points. Choose another guard."


def test_every_reason_has_an_example():
    in_tables = {reason for row in MOVEMENT for reason in row[1].split()} | {row[2] for row in TURNS}
    on_their_own = {"game_over", "nothing_to_undo", "no_connection", "die_unusable", "guard_stuck"}
    assert in_tables | on_their_own == set(Reason)


def between(field, *ends):
    (low, high), (left, right) = (sorted(map(of, ends)) for of in (reference.floor_of, reference.column_of))
    return low < reference.floor_of(field) < high and left <= reference.column_of(field) <= right


class Freed(reference.Figure):
    """The reference's figure, with the figures and rules that some causes blame taken away."""

    def __init__(self, tower, flags, agents, guards, start, causes, spared=None):
        self.reasons = {cause.reason for cause in causes}
        gone = {figure for cause in causes for figure in cause.figures} - {spared}
        rules = set(flags) | ({"backtracking"} if Reason.ENTERED_TWICE in self.reasons else set())
        rules -= {"forced_escalators"} if Reason.ESCALATOR_FORCED in self.reasons else set()
        rules -= {"exact_finish"} if Reason.EXACT_FINISH in self.reasons else set()
        super().__init__(tower, rules, set(agents) - gone, set(guards) - gone, start)
        self.target, self.lent = causes[0].target, []
        for cause in causes:
            if cause.reason is Reason.STAIRS_END:
                ends = {field for staircase in tower.staircases for field in (staircase[0], staircase[-1])}
                assert set(cause.fields) <= ends
                self.lent.append(cause.fields)
            if cause.reason in (Reason.ESCALATOR_DIRECTION, Reason.ESCALATOR_MIDWAY):
                entry, exit_ = cause.fields
                assert [entry, exit_] in tower.escalators
                if cause.reason is Reason.ESCALATOR_DIRECTION:
                    self.lent.append((exit_, entry))
                else:
                    midway = {(entry, self.target): self.target, (start, exit_): start}
                    self.lent += [
                        step
                        for step in pairwise(cause.route)
                        if step in midway and between(midway[step], entry, exit_)
                    ]

    def steps(self, field):
        lent = [(to, "escalator") for here, to in self.lent if here == field and self.may_pass(to)]
        return super().steps(field) + lent

    def stops_at(self, field):
        return super().stops_at(field) and (Reason.ROOF_ENDS_MOVE not in self.reasons or field == self.target)

    def distance(self):
        """The fewest steps to the target, or None."""
        found, queue = {self.start: 0}, [self.start]
        for field in queue:
            for to, _ in [] if field != self.start and self.stops_at(field) else self.steps(field):
                if to not in found:
                    found[to] = found[field] + 1
                    queue.append(to)
        return None if self.target in self.others else found.get(self.target)


def assert_just(refusal, points, *setting):
    """Lifting all causes makes the move legal, and every figure that is blamed has to go."""
    causes, target = refusal.causes, refusal.target
    if refusal.reason is Reason.NO_CONNECTION:
        tower, flags, agents, _, start = setting
        alone = ([start], []) if start in agents else ([], [start])
        assert Freed(tower, set(flags) - {"forced_escalators"}, *alone, start, causes).distance() is None
        return
    freed = Freed(*setting, causes)
    length = next((c for c in causes if c.reason in (Reason.TOO_FAR, Reason.POINTS_LEFT)), None)
    if length:
        assert length.distance == freed.distance() != points
        assert (length.reason is Reason.TOO_FAR) == (length.distance > points)
    if refusal.route != (freed.start,):
        assert refusal.route[-1] == target
        route_points = length.distance if length else points
        assert passes(freed, refusal.route, route_points)
    for figure in (figure for cause in causes for figure in cause.figures):
        hindered = Freed(*setting, causes, spared=figure)
        assert hindered.distance() is None if length else target not in hindered.moves(points), figure


def passes(freed, route, points):
    """Whether the route is legal. Where the roof ends no move, it may cross its own target on the way."""
    if Reason.ROOF_ENDS_MOVE in freed.reasons and len(route) - 1 == points:
        freed.target = None
    return freed.route_hits(route, points) is not None


@pytest.mark.parametrize("seed", range(16))
def test_every_illegal_click_is_blamed_on_what_is_really_in_the_way(seed):
    rng, seen = random.Random(seed), Counter()
    text = towers.random_layout(rng, draft=seed % 4 == 0)
    tower, plain = Layout.loads(text).tower, reference.Tower(text)
    for trial in range(6):
        flags, (agents, guards) = rng.choice(towers.RULE_SETS), towers.random_position(rng)
        position = arrange(tower, Rules(**dict.fromkeys(flags, True)), agents, guards)
        start, points = rng.choice(agents + guards[:1]), rng.randint(1, 6)
        legal = reference.Figure(plain, flags, agents, guards, start).moves(points)
        near = sorted(reference.FIELDS, key=lambda f: abs(reference.floor_of(f) - reference.floor_of(start)))
        for target in near if trial == 0 and seed % 4 < 2 else near[:24]:
            refusal = position.why_not(start, points, target)
            assert (refusal is None) == (target in legal)
            if refusal:
                try:
                    assert_just(refusal, points, plain, flags, agents, guards, start)
                except AssertionError as error:
                    error.add_note(f"{text}{flags} {agents} {guards} {start} {points} {refusal}")
                    raise
                words = wording.explain(refusal)
                assert "None" not in words
                assert all(figure in words for cause in refusal.causes for figure in cause.figures)
                seen[refusal.reason] += 1
    assert len(seen) >= 3
