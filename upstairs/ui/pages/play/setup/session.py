"""The set-up of a new game: the user's choices, and the game that they stand for."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import assert_never

from upstairs.engine.chance import Chance
from upstairs.engine.files import check_name
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import GUARD_COUNTS, PLAYER_COUNTS
from upstairs.engine.seats import Seat
from upstairs.storage.saved_files import SavedFiles
from upstairs.storage.store import Store
from upstairs.ui.toolkit.commands import Command, ticked_rules
from upstairs.ui.toolkit.opening import bundled
from upstairs.ui.toolkit.towers.session import TONIGHT, TowerChooser, TowerCommand

HUMAN = "human"
SHORT_SIGHT = "short_sight"
"""The form's value of "armed" for the reading in which a guard sees only its own card."""
FIRST_CHOICES = {"seat0": HUMAN, "seat1": "runner", "tower": "headquarters", "guards": "4"}
_SETUP_KEY = "setup"
_NAME_KEY = "setup:name"
_NOT_FOR_FRIENDS = ("name1", "name2", "name3", "coach", "real_dice")


class ShowSetup(Command):
    shown: bool


class ShowFriendsSetup(Command): ...


class ChooseSetup(Command):
    form: Mapping[str, str]


SetupCommand = ShowSetup | ShowFriendsSetup | ChooseSetup | TowerCommand


class GameSetup:
    """It has two forms: one for a game at this screen, and one for friends on several devices."""

    def __init__(self, store: Store) -> None:
        self.is_shown, self.has_game = True, False
        self.towers = TowerChooser(store, "play", lambda: [self.given])
        self.given: Layout | None = None
        """The tower that a file, a link or the notebook's code has brought."""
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
        form = self.friends_form or ({**self.choices, "coach": "on"} if is_new else self.choices)
        if form.get("tower") in self.towers.offers:
            return form
        return {**form, "tower": self.towers.key_of(self.given) if self.given else FIRST_CHOICES["tower"]}

    @property
    def layout(self) -> Layout:
        """The tower that is chosen in the form in view."""
        return self.towers.layout(self.form["tower"])

    @property
    def own_name(self) -> str:
        """The name that was last typed for a game with friends, or else for one at this screen."""
        return self._store.get(_NAME_KEY) or self.choices.get("name0", "")

    def remember_name(self, name: str) -> None:
        with suppress(ValueError):
            self._store.keep(_NAME_KEY, check_name(name) or None)

    def apply(self, command: SetupCommand) -> None:
        if isinstance(command, TowerCommand):
            if key := self.towers.apply(command):
                self._choose_tower(key)
            return
        match command:
            case ShowSetup(shown):
                self.is_shown, self.friends_form = shown, None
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
        self.choices, self._is_chosen = choices, True
        self._store.keep(_SETUP_KEY, json.dumps(choices))

    def offer(self, layout: Layout) -> None:
        """Add the user's own tower, and choose it."""
        self.given = layout
        self.choices = self.with_tower(self.choices, layout)

    def with_tower(self, choices: Mapping[str, str], layout: Layout) -> dict[str, str]:
        return {**choices, "tower": self.towers.key_of(layout), "guards": str(len(layout.guards) or 4)}

    def recall(self) -> None:
        """Take the last visit's choices, unless they are unreadable, and a newly laid tower for tonight."""
        self.towers.resume()
        with suppress(ValueError, AttributeError, RecursionError):
            stored = json.loads(self._store.get(_SETUP_KEY))
            self.choices = FIRST_CHOICES | {name: str(value) for name, value in stored.items() if value}
            self._is_chosen = True
        if self.given:
            self.offer(self.given)
        elif self.towers.take_news():
            self._choose_tower(TONIGHT)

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
        layout = self.towers.layout(choices.get("tower", ""))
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

    def _choose_tower(self, key: str) -> None:
        form = {**self.form, "tower": key}
        if key not in bundled() and (guards := self.towers.layout(key).guards)[4:]:
            form["guards"] = str(len(guards))  # The user's own tower brings its own number.
        if key == TONIGHT:
            form.pop("shuffle", None)  # Its order is the whole point of it.
        self.choose(form)


def rematch(game: Game) -> Game:
    guards = len(game.position.guards)
    seats = [*game.seats[1:], game.seats[0]]
    again = Game(
        game.layout, rules=game.rules, guards=guards if guards in GUARD_COUNTS else None, seats=seats
    )
    again.real_dice = game.real_dice
    return again
