"""Each kind of break is named, and the offered stroke helps by the reference's own rules."""

import random
from dataclasses import replace
from itertools import combinations, product

import pytest

from tests import reference, towers
from upstairs import Game, Layout
from upstairs.analysis import survey
from upstairs.engine import card_edits
from upstairs.engine.cards import LayoutError, Spot

HEADQUARTERS = Layout.load("headquarters")
LADDER = {"stairs": ["b1-b2-b3-b4-b5-b6"]}
RANDOM = [Layout.loads(towers.random_layout(random.Random(seed), draft=seed % 2)) for seed in range(70)]


def changed(*pairs):
    text = HEADQUARTERS.dumps()
    for old, new in pairs:
        text = text.replace(old, new)
    return Layout.loads(text)


def built(grid, **cards):
    return Layout.loads(towers.layout_text(cards, grid.split()))


def heights(layout):
    """For each start field, the highest floor that the reference lets an agent get to."""
    tower, found = reference.Tower(layout.dumps()), {}
    for start in set(reference.FLOORS[1]) - tower.lifts:
        seen, queue = {start}, [start]
        for field in queue:
            queue += (fresh := {to for to, _via in tower.ways[field]} - seen)
            seen |= fresh
        found[start] = max(map(reference.floor_of, seen))
    return found


def good(layout):
    return sum(height == 21 for height in heights(layout).values())


@pytest.mark.parametrize(
    ("layout", "text", "stroke"),
    [
        (
            changed(('"c3-b4", ', "")),
            'Agents get as far as floor 18. Card "Archive" has no way from floor 18 up to floor 19.',
            "Draw stairs from e18 to f19",
        ),
        (
            changed(('"a3-c5"', '"c5-a3"')),
            "From the right wing, agents get as far as floor 3. "
            'The escalator of card "Casino" between floors 3 and 5 runs down.',
            "Reverse the escalator from k5 to i3",
        ),
        (
            built(
                "SLS SMS LLL",
                L=LADDER,
                S={"stairs": ["b1-b2-b3", "b4-b5-b6"]},
                M={"lifts": ["a1-a6"]},
            ),
            'Agents get as far as floor 9. Card "S" has no way from floor 9 up to floor 10.',
            "Draw stairs from b9 to b10",
        ),
        (
            built(
                "LLL SMS LNL",
                L=LADDER,
                S={"stairs": ["b1-b2-b3", "b4-b5-b6"]},
                M={"lifts": ["a2-a6"]},
                N={"lifts": ["a1-a6"]},
            ),
            'Agents get as far as floor 9. No lift leads from floor 9 on card "N" to floor 10 on card "M".',
            "Draw a lift on e10",
        ),
        (
            built("LLL LLL WLX", L=LADDER, W={"lifts": ["a1-a6", "b1"]}, X={"lifts": ["a1-a6", "b1", "c1"]}),
            'Lifts leave 3 start fields, and four players need four. Card "W" has lifts on floor 1.',
            "Take the lift off b1",
        ),
    ],
    ids=["in a card", "escalator", "card used twice", "between cards", "starts"],
)
def test_a_break_is_named_and_one_stroke_mends_it(layout, text, stroke):
    cause = survey.cause(layout)
    assert (str(cause), str(cause.stroke), cause.is_last) == (text, stroke, True)
    assert [str(problem.cause) for problem in survey.problems(layout) if problem.cause] == [text]
    assert survey.cause(survey.mend(layout)) is None
    assert Game(survey.mend(layout), players=4).phase == "place"


def test_a_gap_knows_its_card_its_floors_and_how_far_agents_get():
    [problem] = changed(('"c3-b4", ', "")).problems()
    cause = problem.cause
    assert (cause.card, cause.floors, cause.fields[0], cause.fields[-1]) == (
        "Archive",
        (18, 19),
        "e18",
        "h19",
    )
    assert set(cause.reached) == {field for field in reference.FIELDS if reference.floor_of(field) <= 18}
    assert problem == f"0 start fields have a way to the roof, and 4 players need 4. {cause}"


def test_of_two_gaps_the_lower_comes_first():
    layout = changed(('"c3-b4", ', ""), (', "b3-b4-b5"', ""))
    causes = survey.cause(layout), survey.cause(survey.mend(layout))
    assert [(cause.card, cause.is_last) for cause in causes] == [("Vault", False), ("Archive", True)]


def test_where_no_stroke_has_room_the_card_is_named_all_the_same():
    full = {"lifts": ["a1-a3", "b1-b3", "c1-c3", "d1-d3"], "stairs": ["a4-a5", "b4-b5", "c4-c5", "d4-d5-d6"]}
    layout = built("LFL LLL LLL", L=LADDER, F=full)
    cause = survey.cause(layout)
    assert (cause.card, cause.floors, cause.stroke, survey.mend(layout)) == ("F", (18, 19), None, layout)


def test_stroke_by_stroke_every_random_tower_is_mended():
    actions = set()
    for layout in RANDOM:
        while cause := survey.cause(layout):
            before, layout = heights(layout), survey.mend(layout)
            after = heights(layout)
            if len(before) < 4:
                assert len(after) > len(before)
            else:
                assert cause.reached[-1].floor == max(height for height in before.values() if height < 21)
                assert sum(after.values()) > sum(before.values())
            assert not cause.is_last or good(layout) >= 4
            actions.add(cause.stroke.action)
        assert good(layout) == len(heights(layout)) >= 4
    assert actions >= {"stairs", "lifts", "reverse"}


def test_if_any_straight_staircase_makes_a_tower_playable_the_offered_stroke_does():
    def mends(layout, name, ends):
        try:
            card = card_edits.draw(layout.cards[name], card_edits.stroke("stairs", ends))
        except LayoutError:
            return False
        return not replace(layout, cards={**layout.cards, name: card}).problems()

    ladders = [(Spot(low, x), Spot(high, x)) for low, high in combinations(range(1, 7), 2) for x in (0, 3)]
    unplayable = [layout for layout in RANDOM[::2] if layout.problems()]
    needing_more = [layout for layout in unplayable if not survey.cause(layout).is_last][:3]
    assert needing_more
    for layout in needing_more:
        assert not any(mends(layout, name, ends) for name, ends in product(layout.cards, ladders))
