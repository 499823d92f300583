"""A tournament's games: who meets whom in each, and what is kept of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from upstairs.analysis.simulation.trial import DEFAULT_ROUNDS, UNFINISHED, Trial, check_count, packed_moves
from upstairs.analysis.simulation.umpire import Forfeit, Umpire
from upstairs.bots.calling import Entrant, check_entrant
from upstairs.bots.faults import PlayerError
from upstairs.engine.files import check_name, quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _

MOST_ENTRANTS = 32
FORFEIT = "forfeit"
"""The ending of a game that was stopped because of forfeits."""


class Meeting(NamedTuple):
    """One game's result: the entrants' names by seat, and the winner's name."""

    seats: tuple[str, ...]
    winner: str | None


class PlayedGame(NamedTuple):
    """All that a tournament keeps of one game."""

    meeting: Meeting
    tower: str
    rounds: int
    ending: str
    forfeits: Mapping[int, Forfeit]
    """By seat."""
    moves: bytes
    """Its `packed_moves`."""


@dataclass(frozen=True)
class Schedule:
    """Who meets whom in which game, in which seat, and on which tower.

    The groups of entrants take turns. Each group plays sets of games with the same dice, in which every
    entrant has every seat once. All groups get the same sets.

    Raises ValueError if the games cannot be played.
    """

    entrants: Mapping[str, Entrant]
    layouts: Sequence[Layout]
    seed: int
    players: int = 2
    rules: Rules = field(default_factory=Rules)
    guards: int | None = None
    max_rounds: int = DEFAULT_ROUNDS

    def __post_init__(self) -> None:
        check_count("players", self.players, PLAYER_COUNTS)
        if not self.players <= len(self.entrants) <= MOST_ENTRANTS:
            message = _("This tournament needs {least} to {most} players, not {count}.")
            raise ValueError(message.format(least=self.players, most=MOST_ENTRANTS, count=len(self.entrants)))
        if not self.layouts:
            raise ValueError(_("A tournament needs at least one tower."))
        for name, entrant in self.entrants.items():
            if not check_name(name):
                raise ValueError(_("A player cannot be called {name}.").format(name=quoted(name)))
            check_entrant(entrant)
        for set_number in range(len(self.layouts)):
            self._trial(set_number, self.groups[0])

    @cached_property
    def groups(self) -> list[tuple[str, ...]]:
        """Every choice of entrants that fills the seats."""
        return list(combinations(self.entrants, self.players))

    def play(self, index: int, umpire: Umpire | None = None) -> Game:
        """One game, to its end or to the round limit. Raises PlayerError."""
        set_number, seats = self._set_and_seats(index)
        try:
            return self._trial(set_number, seats).play(self.seed, set_number, names=seats, umpire=umpire)
        except PlayerError as error:
            error.index = index
            raise

    def replay(self, index: int, moves: bytes) -> Game:
        """Rebuild a game from its packed moves."""
        set_number, seats = self._set_and_seats(index)
        return self._trial(set_number, seats).replay(self.seed, set_number, moves, names=seats)

    def play_batch(self, indices: range, umpire: Umpire | None = None) -> list[PlayedGame]:
        """Play and record some games. This runs in a worker process."""
        return [self._played(index, umpire or Umpire()) for index in indices]

    def _played(self, index: int, umpire: Umpire) -> PlayedGame:
        (_number, seats), game = self._set_and_seats(index), self.play(index, umpire)
        winner = umpire.winner(game)
        meeting = Meeting(seats, None if winner is None else seats[winner])
        ending = FORFEIT if umpire.ended_by_forfeit(game) else str(game.outcome or UNFINISHED)
        return PlayedGame(meeting, game.layout.name, game.round, ending, umpire.forfeits, packed_moves(game))

    def _set_and_seats(self, index: int) -> tuple[int, tuple[str, ...]]:
        count, group = divmod(index, len(self.groups))
        set_number, turn = divmod(count, self.players)
        # Vary the seating order too. If it were only rotated, everybody would keep the same neighbours.
        first, *others = self.groups[group]
        orders = list(permutations(others))
        seats = (first, *orders[set_number // len(self.layouts) % len(orders)])
        return set_number, seats[turn:] + seats[:turn]

    def _trial(self, set_number: int, seats: Sequence[str]) -> Trial:
        return Trial(
            self.layouts[set_number % len(self.layouts)],
            players=self.players,
            rules=self.rules,
            guards=self.guards,
            bot=[self.entrants[name] for name in seats],
            max_rounds=self.max_rounds,
        )
