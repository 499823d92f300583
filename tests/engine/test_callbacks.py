import copy
import gc
import pickle
import weakref

import pytest

from upstairs import Game, IllegalMove, Layout


class Listener:
    def __init__(self, game):
        self.game, self.heard = game, []
        game.on_change(self.hear)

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


def test_a_game_keeps_no_listener_alive(game):
    listener = weakref.ref(Listener(game))
    gc.collect()
    game.roll()
    assert listener() is None


@pytest.mark.parametrize("twin", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_copies_and_pickles_have_no_callbacks(game, twin):
    listener = Listener(game)
    twin(game).roll()
    assert (listener.heard, game.history) == ([], ())
