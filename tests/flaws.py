"""For each kind of finding, a bundled tower with that flaw planted, and the cards that hold it."""

from dataclasses import replace
from typing import NamedTuple

from upstairs import Layout
from upstairs.engine.cards import Card


class Flaw(NamedTuple):
    layout: Layout
    cards: tuple[str, ...]


def _planted(tower, **entries):
    layout, cards = Layout.load(tower), {name: Card.parse(**ways) for name, ways in entries.items()}
    return Flaw(replace(layout, cards={**layout.cards, **cards}), tuple(cards))


_LONG_WALKS = {"stairs": ["a1-a2", "d2-d3", "a3-a4"], "escalators": ["d4-a1", "d5-d6", "d6-c5"]}
_NO_WAY_BACK = {"stairs": ["d1-d2", "a2-a3", "a4-a5", "d5-d6"], "escalators": ["d3-d4", "a6-a5"]}
_EXPRESS = {"stairs": ["d2-d3-d4-d5-d6"], "escalators": ["a1-a6", "b1-a6", "c1-a6", "d1-a6"]}
_ONLY_DOWN = {"escalators": ["d1-c2", "d2-d1", "d3-d2", "d4-d3", "d5-d4", "d6-d5"]}

PLANTED = {
    "early_traps": _planted("hotel", Paternoster={"lifts": ["d1-d4", "a3-a6"]}),
    "traps": _planted("headquarters", Archive=_NO_WAY_BACK),
    "delay": _planted("headquarters", Lobby=_LONG_WALKS),
    "start": _planted("emporium", Bargains=_EXPRESS),
    "bypassed": _planted("emporium", Fashion=_ONLY_DOWN),
}
