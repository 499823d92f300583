"""What the notebook imports to set up towers and positions. The checker's reports are written in it too."""

from collections.abc import Sequence

from upstairs.engine.fields import FIELDS
from upstairs.engine.layout import Layout
from upstairs.engine.position import Position, arrange
from upstairs.engine.rules import Rules
from upstairs.engine.tower import Tower

__all__ = ["FIELDS", "load_tower", "place"]


def load_tower(name: str, shuffle: int | None = None) -> Tower:
    """A bundled tower. With `shuffle`, which is a seed, its cards are dealt anew."""
    layout = Layout.load(name)
    return (layout if shuffle is None else layout.shuffled(shuffle)).tower


def place(tower: Tower, agents: Sequence[str], guards: Sequence[str] = ()) -> Position:
    """Figures on a tower, under the base rules. The first agent is the reader's."""
    return arrange(tower, Rules(), agents, guards)
