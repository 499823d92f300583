"""Who meets whom in which game of a tournament, in which seat, and on which tower."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from upstairs.analysis.simulation.trial import DEFAULT_ROUNDS, Trial, check_count, packed_moves
from upstairs.bots.calling import Entrant, PlayerError, check_entrant
from upstairs.engine.files import check_name, quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import _

MOST_ENTRANTS = 32


class Meeting(NamedTuple):
    """The names in the order of their seats, and the winner's."""

    seats: tuple[str, ...]
    winner: str | None


@dataclass(frozen=True)
class Schedule:
    """The groups take turns. Each plays sets of games on the same dice, in which the seats turn once round.

    Every group gets the same sets. Raises ValueError if the games cannot be played.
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
        for number in range(len(self.layouts)):
            self._trial(number, self.groups[0])

    @cached_property
    def groups(self) -> list[tuple[str, ...]]:
        """Every choice of entrants that fills the seats."""
        return list(combinations(self.entrants, self.players))

    def play(self, index: int) -> Game:
        """One game, to its end or to the round limit. Raises PlayerError."""
        number, seats = self._set_and_seats(index)
        try:
            return self._trial(number, seats).play(self.seed, number, names=seats)
        except PlayerError as error:
            error.index = index
            raise

    def replay(self, index: int, moves: bytes) -> Game:
        """That game as it went, from its packed moves."""
        number, seats = self._set_and_seats(index)
        return self._trial(number, seats).replay(self.seed, number, moves, names=seats)

    def play_batch(self, indices: range) -> list[tuple[Meeting, bytes]]:
        """A worker's task. It gives each game's result and its packed moves."""
        results = []
        for index in indices:
            (_number, seats), game = self._set_and_seats(index), self.play(index)
            winner = None if game.winner is None else seats[game.winner]
            results.append((Meeting(seats, winner), packed_moves(game)))
        return results

    def _set_and_seats(self, index: int) -> tuple[int, tuple[str, ...]]:
        count, group = divmod(index, len(self.groups))
        number, turn = divmod(count, self.players)
        # Turning alone would give everybody the same neighbours in all games.
        first, *others = self.groups[group]
        orders = list(permutations(others))
        seats = (first, *orders[number // len(self.layouts) % len(orders)])
        return number, seats[turn:] + seats[:turn]

    def _trial(self, set_number: int, seats: Sequence[str]) -> Trial:
        return Trial(
            self.layouts[set_number % len(self.layouts)],
            players=self.players,
            rules=self.rules,
            guards=self.guards,
            bot=[self.entrants[name] for name in seats],
            max_rounds=self.max_rounds,
        )
