"""The set-up of a new game: the towers on offer, the user's choices, and the game that they stand for."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import assert_never

from upstairs.engine.chance import Chance
from upstairs.engine.files import check_name
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.seats import Seat
from upstairs.storage.saved_files import SavedFile, SavedFiles, stored_layout
from upstairs.storage.store import Store
from upstairs.ui.toolkit.commands import Command, ticked_rules
from upstairs.ui.toolkit.opening import OWN_TOWER, bundled

HUMAN = "human"
SHORT_SIGHT = "short_sight"
"""The form's value of "armed" for the reading in which a guard sees only its own card."""
FIRST_CHOICES = {"seat0": HUMAN, "seat1": "runner", "tower": "headquarters", "guards": "4"}
_SETUP_KEY = "setup"
_NAME_KEY = "setup:name"
_MOST_DRAFTS = 8
_NOT_FOR_FRIENDS = ("name1", "name2", "name3", "coach", "real_dice")


class ShowSetup(Command):
    shown: bool


class ShowFriendsSetup(Command): ...


class ChooseSetup(Command):
    form: Mapping[str, str]


SetupCommand = ShowSetup | ShowFriendsSetup | ChooseSetup


class GameSetup:
    """It has two forms: one for a game at this screen, and one for friends on several devices."""

    def __init__(self, store: Store) -> None:
        self.is_shown, self.has_game = True, False
        self.towers = dict(bundled())
        self.drafts: dict[str, SavedFile] = {}
        """Those of the towers that are the editor's drafts."""
        self.choices: Mapping[str, str] = FIRST_CHOICES
        """The form for this screen."""
        self.friends_form: Mapping[str, str] | None = None
        """The form for friends, while it is the one in view."""
        self._store, self._is_chosen = store, False

    @property
    def is_first_game(self) -> bool:
        return self._store.is_open and not self.has_game and not SavedFiles(self._store, "game").all()

    @property
    def form(self) -> Mapping[str, str]:
        """The form in view. A newcomer finds the coach ticked."""
        is_new = not self._is_chosen and self.is_first_game
        return self.friends_form or ({**self.choices, "coach": "on"} if is_new else self.choices)

    @property
    def layout(self) -> Layout:
        """The tower that is chosen in the form in view."""
        return self.towers[self.form["tower"]]

    @property
    def own_name(self) -> str:
        """The name that was last typed for a game with friends, or else for one at this screen."""
        return self._store.get(_NAME_KEY) or self.choices.get("name0", "")

    def remember_name(self, name: str) -> None:
        with suppress(ValueError):
            self._store.keep(_NAME_KEY, check_name(name) or None)

    def apply(self, command: SetupCommand) -> None:
        match command:
            case ShowSetup(shown):
                self.is_shown, self.friends_form = shown, None
                self._offer_drafts()
            case ShowFriendsSetup():
                self.is_shown = True
                if not self.friends_form:
                    seats = {"seat0": HUMAN, "seat1": HUMAN, "seat2": "", "seat3": ""}
                    self._choose_for_friends({**self.choices, **seats, "name0": self.own_name})
            case ChooseSetup(form):
                self.choose(form)
            case _:
                assert_never(command)

    def choose(self, form: Mapping[str, str]) -> None:
        """Take the values of the form in view. Those for this screen are kept for the next visit."""
        if self.friends_form:
            self._choose_for_friends(form)
            self.remember_name(form.get("name0", ""))
            return
        choices = {name: value for name, value in form.items() if value}
        picked = choices.get("tower", "")
        if picked in self.drafts and picked != self.choices.get("tower") and self.towers[picked].guards[4:]:
            choices["guards"] = str(len(self.towers[picked].guards))  # A draft brings its own number.
        self.choices, self._is_chosen = choices, True
        self._store.keep(_SETUP_KEY, json.dumps(choices))

    def offer(self, layout: Layout) -> None:
        """Add the user's own tower, and choose it."""
        self.towers[OWN_TOWER] = layout
        self.choices = self.with_own_tower(self.choices)

    def with_own_tower(self, choices: Mapping[str, str]) -> dict[str, str]:
        return {**choices, "tower": OWN_TOWER, "guards": str(len(self.towers[OWN_TOWER].guards) or 4)}

    def recall(self) -> None:
        """Offer the browser's drafts, and take the last visit's choices. Unreadable ones are passed over."""
        self._offer_drafts()
        with suppress(ValueError, AttributeError, RecursionError):
            stored = json.loads(self._store.get(_SETUP_KEY))
            form = FIRST_CHOICES | {name: str(value) for name, value in stored.items() if value}
            if OWN_TOWER in self.towers:
                form = self.with_own_tower(form)
            if form["tower"] not in self.towers:
                form["tower"] = FIRST_CHOICES["tower"]
            self.choices, self._is_chosen = form, True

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

    def _choose_for_friends(self, form: Mapping[str, str]) -> None:
        self.friends_form = {
            name: value for name, value in form.items() if value and name not in _NOT_FOR_FRIENDS
        }

    def _offer_drafts(self) -> None:
        """Add the latest drafts that two can play."""
        for file in SavedFiles(self._store, "draft").all():
            has_room = file.key in self.drafts or len(self.drafts) < _MOST_DRAFTS
            layout = stored_layout(file.text) if has_room else None
            if not layout or layout in bundled().values():
                continue
            if not start_problem(layout.tower, Rules(), min(PLAYER_COUNTS)):
                self.towers[file.key], self.drafts[file.key] = layout, file


def rematch(game: Game) -> Game:
    guards = len(game.position.guards)
    seats = [*game.seats[1:], game.seats[0]]
    again = Game(
        game.layout, rules=game.rules, guards=guards if guards in GUARD_COUNTS else None, seats=seats
    )
    again.real_dice = game.real_dice
    return again
