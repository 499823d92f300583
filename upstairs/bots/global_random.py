"""The generators behind the modules `random` and `numpy.random`, which a user's player may draw from."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import RLock
from typing import Any

from upstairs.engine.chance import Chance

_MODULES = ("random", "numpy.random")
_IN_USE = RLock()
"""A process has only one of each generator, so games in different threads take turns."""


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Inside the block, the seed decides what both modules draw. Afterwards they go on where they were."""
    import numpy.random

    chance = Chance(seed, "global generators")
    with _IN_USE:
        state, numpy_state = random.getstate(), numpy.random.get_state(legacy=False)
        random.seed(chance.below(2**32))
        numpy.random.seed(chance.below(2**32))
        try:
            yield
        finally:
            random.setstate(state)
            numpy.random.set_state(numpy_state)


def reducers() -> dict[type, Callable[[Any], object]]:
    """For pickle, so that a module's generator is sent by its name.

    After ``from random import choice`` in a notebook, a player would otherwise take a copy of the generator
    to its worker, where no seed reaches it.
    """
    return {type(_generator(module)): _reduce for module in _MODULES if module in sys.modules}


def _generator(module: str) -> object:
    return import_module(module).random.__self__


def _reduce(generator: object) -> object:
    for module in _MODULES:
        if module in sys.modules and generator is _generator(module):
            return _generator, (module,)
    return generator.__reduce__()
