import copy
import gc
import pickle
import weakref

import pytest

from upstairs import Game, IllegalMove, Layout
from upstairs.engine.callbacks import weakly


class Listener:
    def __init__(self, game, held=lambda callback: callback):
        self.game, self.heard = game, []
        game.on_change(held(self.hear))

    def hear(self):
        self.heard.append(len(self.game.history))


@pytest.fixture
def game():
    return Game.from_position(Layout.load("headquarters"), ["b1", "k1"])


def test_each_move_roll_and_undo_calls_back_and_a_refusal_does_not(game):
    listener = Listener(game)
    game.roll()
    game.play(game.legal_moves()[0])
    with pytest.raises(IllegalMove):
        game.play("place a1")
    game.undo()
    assert listener.heard == [1, 2, 1]


def test_a_callback_that_nothing_else_holds_is_called(game):
    heard = []
    game.on_change(lambda: heard.append(game.phase))
    gc.collect()
    game.roll()
    assert heard == ["agent"]


def test_off_change_stops_one_callback_and_lets_go_of_it(game):
    staying, leaving = Listener(game), weakref.ref(Listener(game))
    heard = leaving().heard
    game.roll()
    game.off_change(leaving().hear)
    gc.collect()
    game.undo()
    assert (staying.heard, heard, leaving()) == ([1, 0], [1], None)


def test_a_callback_that_an_earlier_one_removes_is_not_called(game):
    game.on_change(lambda: game.off_change(listener.hear))
    listener = Listener(game)
    game.roll()
    game.undo()
    assert listener.heard == []


def test_what_cannot_be_called_is_refused_at_once(game):
    with pytest.raises(TypeError, match="needs a function, not None"):
        game.on_change(None)


def test_a_weak_listener_hears_until_it_is_removed(game):
    listener = Listener(game, weakly)
    game.roll()
    game.off_change(weakly(listener.hear))
    game.undo()
    assert listener.heard == [1]


def test_a_game_keeps_no_weak_listener_alive(game):
    listener = weakref.ref(Listener(game, weakly))
    gc.collect()
    game.roll()
    assert listener() is None


@pytest.mark.parametrize("twin", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_copies_and_pickles_have_no_callbacks(game, twin):
    listener = Listener(game)
    twin(game).roll()
    assert (listener.heard, game.history) == ([], ())
