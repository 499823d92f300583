"""The game that a filled-in set-up form stands for."""

import json
from collections.abc import Mapping
from contextlib import suppress

from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import FLAGS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat
from upstairs.session.editor.draft_store import stored_layout
from upstairs.session.opening import OWN_TOWER, bundled
from upstairs.session.storage.saved_files import SavedFile, SavedFiles
from upstairs.session.storage.store import Store

HUMAN = "human"
SHORT_SIGHT = "short_sight"
"""The form's value of "armed" for the reading in which a guard sees only its own card."""
SETUP_KEY = "setup"
FIRST_CHOICES = {"seat0": HUMAN, "seat1": "runner", "tower": "headquarters", "guards": "4"}
_MOST_DRAFTS = 8


def ticked_rules(form: Mapping[str, str], prefix: str = "") -> Rules:
    """The rules of a form that has a box for each flag."""
    return Rules(**{flag: prefix + flag in form for flag in FLAGS})


class GameSetup:
    """The towers on offer, and the choices that were last made."""

    def __init__(self) -> None:
        self.towers = dict(bundled())
        self.drafts: dict[str, SavedFile] = {}
        """Those of the towers that are the editor's drafts."""
        self.choices: Mapping[str, str] = FIRST_CHOICES
        self.is_chosen = False

    def offer(self, layout: Layout) -> None:
        """Add the user's own tower, and choose it."""
        self.towers[OWN_TOWER] = layout
        self.choices = self.with_own_tower(self.choices)

    def offer_drafts(self, store: Store) -> None:
        """Add the latest drafts that two can play."""
        for file in SavedFiles(store, "draft").all():
            has_room = file.key in self.drafts or len(self.drafts) < _MOST_DRAFTS
            layout = stored_layout(file.text) if has_room else None
            if not layout or layout in bundled().values():
                continue
            if not start_problem(layout.tower, Rules(), min(PLAYER_COUNTS)):
                self.towers[file.key], self.drafts[file.key] = layout, file

    def with_own_tower(self, choices: Mapping[str, str]) -> dict[str, str]:
        return {**choices, "tower": OWN_TOWER, "guards": str(len(self.towers[OWN_TOWER].guards) or 4)}

    def choose(self, form: Mapping[str, str]) -> None:
        """A draft that has just been picked brings its own number of guards."""
        choices = {name: value for name, value in form.items() if value}
        picked = choices.get("tower", "")
        if picked in self.drafts and picked != self.choices.get("tower") and self.towers[picked].guards[4:]:
            choices["guards"] = str(len(self.towers[picked].guards))
        self.choices, self.is_chosen = choices, True

    def dumps(self) -> str:
        return json.dumps(self.choices)

    def recall(self, text: str) -> None:
        """Take the choices of an earlier visit, but not its own tower. Unreadable ones are passed over."""
        with suppress(ValueError, AttributeError, RecursionError):
            form = FIRST_CHOICES | {name: str(value) for name, value in json.loads(text).items()}
            if OWN_TOWER in self.towers:
                form = self.with_own_tower(form)
            self.choose(form if form["tower"] in self.towers else form | {"tower": FIRST_CHOICES["tower"]})

    def new_game(self, choices: Mapping[str, str], seed: int | None = None, by_lot: bool = True) -> Game:
        """The chosen game. The start player is drawn by lot, and the seats keep their order from there."""
        kinds = [(seat, choices.get(f"seat{seat}")) for seat in range(max(PLAYER_COUNTS))]
        seats = [
            Seat(choices.get(f"name{i}", ""), None if kind == HUMAN else kind) for i, kind in kinds if kind
        ]
        first = Chance(seed, "lot").below(len(seats) or 1) if by_lot else 0
        rules = ticked_rules(
            {**choices, SHORT_SIGHT: "on"} if choices.get("armed") == SHORT_SIGHT else choices
        )
        layout = self.towers[choices["tower"]]
        if "shuffle" in choices:
            layout = layout.shuffled(seed, rules)
        game = Game(
            layout, rules=rules, seed=seed, guards=int(choices["guards"]), seats=seats[first:] + seats[:first]
        )
        game.real_dice = "real_dice" in choices
        return game


def rematch(game: Game) -> Game:
    guards = len(game.position.guards)
    seats = [*game.seats[1:], game.seats[0]]
    again = Game(
        game.layout, rules=game.rules, guards=guards if guards in GUARD_COUNTS else None, seats=seats
    )
    again.real_dice = game.real_dice
    return again
