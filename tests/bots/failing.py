"""Players that raise, hang or end their process. Workers import this, so it imports little."""

import ctypes
import os
import time
from functools import partial
from itertools import count

from tests.bots.own import Climber


class Failing(Climber):
    """Does a deed in one round. It also fails if it has not been asked in each round before."""

    def __init__(self, deed, seed, when=2):
        super().__init__(seed)
        self.deed, self.when, self.seen = deed, when, 0

    def choose(self, game):
        assert game.round - self.seen <= 1
        self.seen = game.round
        return self.deed() if game.round == self.when else super().choose(game)


def throw(error):
    raise error


def raising(error, when=2):
    return partial(Failing, partial(throw, error), when=when)


def exiting(when=2):
    return partial(Failing, partial(os._exit, 0), when=when)


def swallowing():
    while True:
        try:  # noqa: SIM105
            time.sleep(600)
        except BaseException:
            pass


def stuck_in_one_call(seed):
    sum(count())


def crashing():
    ctypes.string_at(0)
