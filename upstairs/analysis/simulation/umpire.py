"""Letting computer players play one game, and dealing with those that fail."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from upstairs.analysis.simulation.player_files import PlayerFile
from upstairs.bots.calling import Blame, Entrant, ask, make_player
from upstairs.bots.faults import Fault, PlayerError
from upstairs.bots.players import Bot, create
from upstairs.engine.chance import SEEDS, Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision
from upstairs.engine.position import Phase
from upstairs.engine.seats import Player


class Forfeit(NamedTuple):
    fault: Fault
    plies: int
    """How many moves and rolls came before it."""


class Call(NamedTuple):
    """A call into a player's code."""

    seat: int
    is_bundled: bool
    loads: PlayerFile | None = None


class Umpire:
    """Makes the players and asks them for their moves. Without `forfeit`, a fault raises PlayerError.

    With it, the faulty player cannot win any more, and the game stops as soon as only one agent is left that
    can. Until then, the faulty player's moves are made at random.
    """

    def __init__(self, forfeit: bool = False) -> None:
        self._may_forfeit = forfeit
        self.forfeits: dict[int, Forfeit] = {}
        """Those of the latest game, by seat."""
        self.unloadable: dict[PlayerFile, Fault] = {}
        """The files that have failed to load. They are not tried again."""
        self._resumed: tuple[Sequence[str], Mapping[int, Forfeit]] = (), {}

    def resume(self, moves: Sequence[str], forfeits: Mapping[int, Forfeit]) -> None:
        """Let the next game go on from where it stood when a player's fault ended its process."""
        self._resumed = moves, forfeits

    def play_out(self, game: Game, entrants: Sequence[Entrant], max_rounds: int) -> None:
        """Play until the game is decided, or has reached the round limit."""
        (moves, forfeits), self._resumed = self._resumed, ((), {})
        self.forfeits, moves = dict(forfeits), moves[len(game.plies) :]
        if forfeits and not self._may_forfeit:
            for move in moves:
                game.play(move)
            [(seat, forfeit)] = forfeits.items()
            raise PlayerError(game, seat, forfeit.fault)
        chance = Chance(game.seed, "trial")
        players = [self._make(one, chance.below(SEEDS), game, i) for i, one in enumerate(entrants)]
        for move in moves:
            # Players who play on are asked again, because they may want to remember the game so far.
            if len(players) - len(self.forfeits) > 1 and game.phase is not Phase.ROLL:
                self._ask(players, game)
            game.play(move)
        while game.player is not None and not (self.forfeits and len(self._contenders(game)) < 2):
            if game.phase is not Phase.ROLL:
                if (decision := self._ask(players, game)) is not None:
                    game.play(decision)
            elif game.round < max_rounds:
                game.roll()
            else:
                break

    def winner(self, game: Game) -> int | None:
        """The seat that has won the latest game, by the rules or because of forfeits."""
        left = self._contenders(game)
        if game.outcome:
            return game.winner if game.winner in left else None
        return left[0] if len(left) == 1 else None

    def ended_by_forfeit(self, game: Game) -> bool:
        return not game.outcome and len(self._contenders(game)) < 2

    def _contenders(self, game: Game) -> list[int]:
        return [seat for seat in game.position.seats_in if seat not in self.forfeits]

    def _make(self, entrant: Entrant, seed: int, game: Game, seat: int) -> Player:
        if seat not in self.forfeits:
            try:
                if isinstance(entrant, PlayerFile):
                    self._load(entrant, game, seat)
                with self._timed(Call(seat, _is_bundled(entrant)), game), Blame(game, seat):
                    return make_player(entrant, seed)
            except PlayerError as error:
                self._penalise(error)
        return create("random", seed)

    def _load(self, file: PlayerFile, game: Game, seat: int) -> None:
        if file in self.unloadable:
            raise PlayerError(game, seat, self.unloadable[file])
        try:
            with self._timed(Call(seat, False, file), game), Blame(game, seat, while_loading=True):
                file.load()
        except PlayerError as error:
            self.unloadable[file] = error.fault
            raise

    def _ask(self, players: list[Player], game: Game) -> Decision | None:
        """The move of the player whose turn it is. None if it has just forfeited, and has been replaced."""
        seat = game.player or 0
        game.legal_moves()  # The engine's first look at a position must not cost the player's time.
        try:
            with self._timed(Call(seat, _is_bundled(players[seat])), game):
                return ask(players[seat], game)
        except PlayerError as error:
            self._penalise(error)
        players[seat] = create("random", game.seed)
        return None

    def _penalise(self, error: PlayerError) -> None:
        if not self._may_forfeit:
            raise error
        self.forfeits[error.seat] = Forfeit(error.fault, len(error.game.plies))

    def _timed(self, call: Call, game: Game) -> AbstractContextManager[None]:
        """Only a process of its own can stop a player, so this umpire keeps no time."""
        return nullcontext()


def _is_bundled(entrant: Entrant) -> bool:
    return isinstance(entrant, str) or getattr(entrant, "__module__", "") == Bot.__module__
