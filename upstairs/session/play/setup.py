"""The game that a filled-in set-up form stands for."""

from collections.abc import Mapping

from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS, PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat
from upstairs.session.opening import OWN_TOWER, bundled

HUMAN = "human"
QUICK_START = {"seat0": HUMAN, "seat1": "runner", "tower": "headquarters", "guards": "4"}


def ticked_rules(form: Mapping[str, str], prefix: str = "") -> Rules:
    """The rules of a form that has a box for each flag."""
    return Rules(**{flag: prefix + flag in form for flag in FLAGS})


class GameSetup:
    """The towers on offer, and the choices that were last made."""

    def __init__(self) -> None:
        self.towers = dict(bundled())
        self.choices: Mapping[str, str] = QUICK_START

    @property
    def layout(self) -> Layout:
        return self.towers[self.choices["tower"]]

    def offer(self, layout: Layout) -> None:
        """Add the user's own tower, and choose it."""
        self.towers[OWN_TOWER] = layout
        self.choices = {**self.choices, "tower": OWN_TOWER, "guards": str(len(layout.guards) or 4)}

    def new_game(self, choices: Mapping[str, str], seed: int | None = None, by_lot: bool = True) -> Game:
        """The chosen game. The start player is drawn by lot, and the seats keep their order from there."""
        kinds = [(seat, choices.get(f"seat{seat}")) for seat in range(max(PLAYER_COUNTS))]
        seats = [
            Seat(choices.get(f"name{i}", ""), None if kind == HUMAN else kind) for i, kind in kinds if kind
        ]
        first = Chance(seed, "lot").below(len(seats) or 1) if by_lot else 0
        rules = ticked_rules(choices)
        layout = self.towers[choices["tower"]]
        if "shuffle" in choices:
            layout = layout.shuffled(seed, rules)
        return Game(
            layout, rules=rules, seed=seed, guards=int(choices["guards"]), seats=seats[first:] + seats[:first]
        )
