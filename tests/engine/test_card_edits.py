import pytest

from upstairs import Layout, LayoutError
from upstairs.engine import card_edits
from upstairs.engine.cards import Card
from upstairs.engine.fields import Field


def path(text):
    return tuple(card_edits.spot_of(Field(name)) for name in text.split())


def drawn(kind, text, **entries):
    return card_edits.draw(Card.parse(**entries), card_edits.stroke(kind, path(text))).entries()


@pytest.mark.parametrize(
    ("kind", "along", "before", "after"),
    [
        ("stairs", "a1 d4", [], ["a1-b2-c3-d4"]),
        ("stairs", "d6 d4", [], ["d4-d5-d6"]),
        ("stairs", "b3 c2 b1", [], ["b1-c2-b3"]),
        ("stairs", "a1 d2 c3", [], ["a1-b2-c3"]),
        ("stairs", "c2 b3", ["b1-c2", "b3-a4"], ["b1-c2-b3-a4"]),
        ("stairs", "a1 c3", ["a1-b2"], ["a1-b2-c3"]),
        ("stairs", "c1 b2", ["a1-b2"], ["a1-b2", "c1-b2"]),
        ("escalators", "d4 c5 b6", [], ["d4-b6"]),
        ("escalators", "b6 d4", ["d4-b6"], ["d4-b6", "b6-d4"]),
        ("lifts", "a6 b5 a3", [], ["a3-a6"]),
        ("lifts", "a6", [], ["a6"]),
        ("lifts", "a3 a4", ["a1-a2", "a4-a6", "b3"], ["a1-a6", "b3"]),
        ("lifts", "a4 a5", ["a1-a2"], ["a1-a2", "a4-a5"]),
    ],
)
def test_a_stroke_becomes_a_feature(kind, along, before, after):
    assert drawn(kind, along, **{kind: before}) == {kind: after}


@pytest.mark.parametrize(
    ("kind", "along", "reason"),
    [
        ("stairs", "b1 d2", "^A staircase goes at most one column aside"),
        ("stairs", "a1 d3", "so a1 to d3 is too flat"),
        ("stairs", "b1 d1", "^A staircase leads to another floor"),
        ("stairs", "b1 a2", "a lift field belongs to nothing else"),
        ("escalators", "b2 d2", "^An escalator's entry and exit must be on different floors"),
        ("escalators", "c4 d6", "share the entry c4"),
        ("escalators", "c4 b6", "has that already"),
        ("lifts", "b1 c3", "^A lift's two ends must be in one column"),
        ("lifts", "a2 b4", "^A lift's two ends must be in one column"),
        ("lifts", "a2", "has that already"),
    ],
)
def test_an_impossible_stroke_is_refused_with_its_reason(kind, along, reason):
    with pytest.raises(LayoutError, match=reason):
        drawn(kind, along, lifts=["a1-a3"], escalators=["c4-b6"])


CARD = Card.parse(stairs=["b1-c2-d3"], escalators=["d3-b5"], lifts=["a1-a3"])


@pytest.mark.parametrize(
    ("along", "gone"),
    [("a2", "lifts"), ("c2", "stairs"), ("c4", "escalators"), ("d3", "escalators"), ("d3 c2", "stairs")],
)
def test_erasing_takes_one_feature(along, gone):
    assert set(CARD.entries()) - set(card_edits.erase(CARD, path(along)).entries()) == {gone}


def test_reversing_needs_an_escalator():
    assert card_edits.reverse(CARD, path("c4")).entries()["escalators"] == ["b5-d3"]
    with pytest.raises(LayoutError, match="no escalator on c2"):
        card_edits.reverse(CARD, path("c2"))


def test_turning_and_mirroring_rewrite_the_fields():
    assert card_edits.turn(CARD) == Card.parse(stairs=["a4-b5-c6"], escalators=["a4-c2"], lifts=["d4-d6"])
    assert card_edits.mirror(CARD) == Card.parse(stairs=["c1-b2-a3"], escalators=["a3-c5"], lifts=["d1-d3"])


def test_typing_replaces_one_kind():
    typed = card_edits.retype(CARD, "stairs", "C2 – B1; c5-d6,")
    assert typed.entries() == CARD.entries() | {"stairs": ["b1-c2", "c5-d6"]}


def test_every_card_of_the_standard_tower_can_be_copied_with_one_stroke_for_each_feature():
    for card in Layout.load("headquarters").cards.values():
        copy = Card()
        for piece in card_edits.pieces(card):
            copy = card_edits.draw(copy, card_edits.stroke(piece.kind, piece.spots))
        assert copy == card
