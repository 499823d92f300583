"""A game played by commands alone."""

import pytest

from upstairs import Game, Layout
from upstairs.engine.fields import Field
from upstairs.engine.moves import Roll
from upstairs.storage.store import Store
from upstairs.ui.board.replay import StepThrough
from upstairs.ui.pages.play.chooser import Arrive, StartFirstGame
from upstairs.ui.pages.play.session import PlaySession
from upstairs.ui.pages.play.shared_game import shared
from upstairs.ui.pages.play.viewer import EnterRoll, GameViewer
from upstairs.ui.toolkit.commands import Pick, TakeDie, Undo
from upstairs.ui.toolkit.opening import OpenLink


@pytest.fixture
def game():
    game = Game.from_position(Layout.load("headquarters"), ["b1", "k1"])
    game.play("roll 1 1 / 5 2")
    return game


def session_of(game, stored=None):
    (store := Store()).open(stored or {})
    return PlaySession(game, store, lambda: None, pytest.fail)


def test_viewers_share_the_moves_but_not_the_chosen_die_or_the_moment_in_view(game):
    one, other = GameViewer(shared(game)), GameViewer(shared(game))
    one.apply(TakeDie(5))
    assert (one.picker.die, other.picker.die) == (5, None)
    other.apply(StepThrough("first"))
    one.apply(Pick(Field("e4")))
    assert (game.agents[0], one.replay.index, other.replay.index) == ("e4", 2, 0)


def test_a_moment_that_is_taken_back_gives_way_to_the_game(game):
    game.play("agent 5 e4")
    (viewer := GameViewer(shared(game))).apply(StepThrough("back"))
    game.undo()
    game.undo()
    for move in ("roll 1 1 / 1 1", "agent 1 c1"):
        game.play(move)
    assert viewer.replay.shown is game


def test_a_refusal_is_a_message_until_the_next_command(game):
    game.undo()
    game.real_dice = True
    session = session_of(game)
    session.apply(EnterRoll(Roll((1, 7), (1, 1))))
    assert session.message.kind == "bad"
    session.apply(OpenLink("game=A"))
    assert (session.message.heading, session.game) == ("The link could not be opened.", game)
    session.apply(Undo())
    assert session.message is None


def test_a_saved_game_comes_back_on_arrival():
    first = session_of(None)
    first.apply(StartFirstGame())
    first.save()
    again = session_of(None, first.store.entries)
    again.apply(Arrive(""))
    assert (again.game.dumps(), again.viewer.coached) == (first.game.dumps(), True)
