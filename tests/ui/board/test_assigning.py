"""What is assigned to a board, dice or a stepper takes effect, or is refused."""

import gc

import pytest
import traitlets

from tests.ui.user import TOWER, game_at, text_of, use
from upstairs import Game, Layout
from upstairs.engine.cards import Card
from upstairs.ui import Board, Dice, Stepper

MOVES = ("roll 1 1 / 2 3", "agent 2 c2", "agent 3 l3")


def test_a_stepper_follows_an_assigned_game_and_no_longer_the_old_one():
    old, new = game_at(["b1", "j1"]), game_at(["a1", "k1"], [], *MOVES[:2])
    stepper, board = Stepper(old), Board(old)
    traitlets.dlink((stepper, "position"), (board, "position"))
    assert stepper.game is old
    stepper.game = new
    gc.collect()
    assert (stepper.index, board.position, stepper.route) == (2, new.position, new.history[-1].route)
    new.play(MOVES[2])
    old.roll()
    assert (stepper.index, board.position) == (3, new.position)
    use(stepper, "StepThrough", "back")
    assert "Move 2 of 3" in text_of(stepper.html)


def test_a_stepper_shows_a_game_of_the_same_length_and_a_shorter_one():
    stepper = Stepper(game_at(["a1", "k1"], [], *MOVES), index=1)
    for game in (game_at(["b1", "j1"], [], MOVES[0]), game_at(["a1", "k1"], [], MOVES[0]), Game(TOWER)):
        stepper.game = game
        assert (stepper.index, stepper.position) == (len(game.history), game.position)
    with pytest.raises(traitlets.TraitError, match="Game"):
        stepper.game = TOWER
    assert stepper.game is game


@pytest.mark.parametrize(
    ("make", "names", "named"),
    [
        (lambda: Board(TOWER), ["game", "tower", "subject", "mark", "highlight", "rules"], "position"),
        (Dice, ["seed", "game", "position", "die"], "value"),
        (lambda: Stepper(Game(TOWER)), ["value", "step", "history"], "game, index"),
    ],
    ids=["Board", "Dice", "Stepper"],
)
def test_what_is_no_trait_is_refused_and_the_traits_are_named(make, names, named):
    widget = make()
    for name in names:
        with pytest.raises(AttributeError, match=f"no trait named {name}. You can assign these: {named}"):
            setattr(widget, name, Game(TOWER))
        assert not hasattr(widget, name)


@pytest.mark.parametrize(("kind", "subject"), [(Board, TOWER), (Dice, 2), (Stepper, Game(TOWER))])
def test_an_unknown_keyword_is_refused(kind, subject):
    with pytest.raises(TypeError, match=f"{kind.__name__} takes no argument named tower"):
        kind(subject, tower=TOWER)


def test_a_board_takes_no_function_in_place_of_a_subject():
    with pytest.raises(TypeError, match="A board shows a game, a position or a layout"):
        Board(print)


def test_a_users_subclass_may_have_attributes_of_its_own():
    class Mine(Board):
        def __init__(self, game):
            super().__init__(game)
            self.game = game

    assert Mine(game := Game(TOWER)).game is game


def test_a_still_picture_gives_the_names_that_it_cannot_draw_as_text():
    layout = Layout("", [["A", "A", "<塔>"]] * 3, {"A": Card(), "<塔>": Card()})
    stills = [board._repr_mimebundle_()["text/html"] for board in (Board(layout), Board(TOWER))]
    assert "cannot show: &#34;&lt;塔&gt;&#34;.</small>" in stills[0]
    assert "cannot show" not in stills[1]
