"""The conditions that a tower is tested under, and how one game is played under them."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, field
from itertools import zip_longest
from typing import cast

from upstairs.bots.calling import Entrant, PlayerError, ask, check_entrant, make_player, seeded_generators
from upstairs.engine.arguments import check_flag, plain_int
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.moves import Place
from upstairs.engine.position import Outcome, Phase
from upstairs.engine.rules import Rules
from upstairs.engine.seats import Seat, bot_name, player_name
from upstairs.i18n import _, number

GAMES = range(1, 100_001)
ROUNDS = range(1, 1001)
JOBS = range(1, 62)  # Windows cannot wait for more processes.
DEFAULT_GAMES, DEFAULT_SEED, DEFAULT_ROUNDS, DEFAULT_BOT = 200, 1, 100, "club"
UNFINISHED = "unfinished"
ENDINGS = (*map(str, Outcome), UNFINISHED)


def check_count(name: str, value: object, allowed: range) -> None:
    if type(value) is not int or value not in allowed:
        message = _("{name} must be a whole number from {least} to {most}.")
        raise ValueError(message.format(name=name, least=number(allowed[0]), most=number(allowed[-1])))


@dataclass(frozen=True)
class Trial:
    """A tower, and how it is to be played. Raises ValueError if it cannot be."""

    layout: Layout
    """It may also be given by its name or its path."""
    _: KW_ONLY
    players: int = 2
    rules: Rules = field(default_factory=Rules)
    guards: int | None = None
    bot: Entrant | Sequence[Entrant] = DEFAULT_BOT
    """Who plays every seat, or one for each: a name, or a class or function that takes `seed=`."""
    max_rounds: int = DEFAULT_ROUNDS
    starts_by_lot: bool = True
    """Otherwise bots choose the same start fields in every game, and the other fields are never tried."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "layout", as_layout(self.layout))
        for name in ("players", "guards", "max_rounds"):
            object.__setattr__(self, name, plain_int(getattr(self, name)))
        object.__setattr__(self, "starts_by_lot", check_flag("starts_by_lot", self.starts_by_lot))
        if self.rules is None:
            object.__setattr__(self, "rules", Rules())
        if isinstance(self.bot, str):
            object.__setattr__(self, "bot", bot_name(self.bot))
        elif isinstance(self.bot, Iterable):
            each = tuple(bot_name(one) if isinstance(one, str) else one for one in self.bot)
            object.__setattr__(self, "bot", each)
        _check(self)

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Who plays each seat."""
        return self.bot if isinstance(self.bot, tuple) else (cast(Entrant, self.bot),) * self.players

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of each seat's bot."""
        return tuple(map(player_name, self.entrants))

    @property
    def has_own_players(self) -> bool:
        """Whether any seat is played by a user's code."""
        return not all(isinstance(entrant, str) for entrant in self.entrants)

    @property
    def guard_count(self) -> int:
        return len(self._begin(0, 0).guards)

    def play(self, seed: int, index: int, *, names: Sequence[str] = ()) -> Game:
        """Play game number `index` of the series with this seed, to its end or to the round limit.

        `names` are the names of the seats. Raises PlayerError.
        """
        game = self._begin(seed, index, names)
        if self.starts_by_lot:
            for start in self._lot(game.seed):
                game.play(Place(start))
        try:
            with seeded_generators(game.seed) if self.has_own_players else nullcontext():
                self._play_out(game)
        except PlayerError as error:
            error.index = index
            raise
        return game

    def replay(self, seed: int, index: int, moves: bytes, *, names: Sequence[str] = ()) -> Game:
        """Rebuild a game from its `packed_moves`. In a second playing, a player might choose otherwise."""
        game = self._begin(seed, index, names)
        for move in zlib.decompress(moves).decode().splitlines():
            game.play(move)
        return game

    def _play_out(self, game: Game) -> None:
        chance = Chance(game.seed, "trial")
        players = [make_player(one, chance.below(SEEDS), game, i) for i, one in enumerate(self.entrants)]
        while (seat := game.player) is not None:
            if game.phase is not Phase.ROLL:
                game.play(ask(players[seat], game))
            elif game.round < self.max_rounds:
                game.roll()
            else:
                break

    def _begin(self, seed: int, index: int, names: Sequence[str] = ()) -> Game:
        seats = [Seat(name, bot) for name, bot in zip_longest(names, self.bots, fillvalue="")]
        dice = Chance(seed, f"game {index}").below(SEEDS)
        return Game(self.layout, self.players, self.rules, dice, self.guards, seats=seats)

    def _lot(self, seed: int) -> list[Field]:
        """Draw a random number for each field by name, so two towers get the same starts where possible."""
        good = self.layout.tower.good_starts(self.rules)
        return sorted(good, key=lambda start: Chance(seed, f"start {start}").below(SEEDS))[: self.players]


TrialLike = Trial | LayoutLike
"""A tower stands for a trial with the defaults."""


def as_trial(given: TrialLike) -> Trial:
    return given if isinstance(given, Trial) else Trial(as_layout(given))


def _check(trial: Trial) -> None:
    if not isinstance(trial.rules, Rules):
        raise TypeError(_("A trial needs Rules, such as Rules(armed=True)."))
    check_count("max_rounds", trial.max_rounds, ROUNDS)
    Game(trial.layout, trial.players, trial.rules, 0, trial.guards)
    if len(trial.entrants) != trial.players:
        message = _("Name one bot for all, or one for each of the {players} players.")
        raise ValueError(message.format(players=trial.players))
    for entrant in trial.entrants:
        check_entrant(entrant)


def packed_moves(game: Game) -> bytes:
    """A game's moves and rolls, compressed, because a series keeps the moves of all its games."""
    return zlib.compress("\n".join(map(str, game.history)).encode())
