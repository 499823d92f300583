"""A game as text, and names among other words."""

from dataclasses import replace

import pytest

from upstairs import Game, Layout, Rules, Seat
from upstairs.engine.files import quoted
from upstairs.i18n import shown_name

HQ = Layout.load("headquarters")


def test_a_printed_game():
    game = Game.from_position(HQ, ["b1", None, "k1"], ["c2"], [5, 0, 1], Rules(armed=True))
    game.play("roll 3 5 / 5 2")
    lines = str(game).splitlines()
    assert lines[:2] == ["Headquarters", "22           = = = ="]
    assert lines[19:24] == [
        " 4  | . . #  # . . .  . . v .",
        " 3  . . # .           ^ . . #",
        " 2  . # G .           o . # .",
        " 1  # 1 . .           . # 3 .",
        "    a b c d  e f g h  i j k l",
    ]
    assert lines[26:] == [
        "1  Blue is on b1 with 5 chips.",
        "2  Orange is out.",
        "3  Green is on k1 with 1 chip.",
        "G  c2",
        "It is Blue’s turn to move the agent. Neutral dice: 2 and 5. Coloured sum: 8.",
    ]


def test_the_last_line_follows_the_game():
    assert str(Game(HQ)).endswith("It is Blue’s turn to place the agent.")
    game = Game.from_position(HQ, ["b1", "f20"], ["c18"])
    assert str(game).endswith("It is Blue’s turn to roll.")
    game.play("roll 1 2 / 1 6")
    game.play("agent 1 a1")
    assert str(game).endswith("It is Blue’s turn to move a guard. Points: 2.")
    game.play(game.legal_moves()[0])
    game.play("agent 6 e21")
    assert str(game).endswith("Orange reaches the roof and gets away in the helicopter.")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *(
            (f"A{control}da", "Ada")
            for control in "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f"
        ),
        ("\u202e", "Blue"),
        ("דנה", "\u2068דנה\u2069"),
        ("\u2069ليلى\u202e", "\u2068ليلى\u2069"),
    ],
    ids=ascii,
)
def test_a_name_cannot_turn_the_text_round_it(name, shown):
    game = Game.loads(Game(HQ, seats=[Seat(name), Seat()]).dumps())
    game.play("place b1")
    assert (game.seats[0].name, game.log()) == (name, [f"{shown} starts on b1."])


def test_names_of_towers_and_cards_cannot_either():
    assert (shown_name("A\u202eb"), quoted("A\u202eb"), quoted("מגדל")) == (
        "Ab",
        '"Ab"',
        '"\u2068מגדל\u2069"',
    )
    twins = replace(HQ, cards={**HQ.cards, "A": HQ.cards["Lobby"], "A\u202e": HQ.cards["Lobby"]})
    assert Layout.loads(twins.dumps()) == twins
