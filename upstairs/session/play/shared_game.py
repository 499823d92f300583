"""What all who look at a game share: its moves, how it is rolled for, and its computers."""

from collections.abc import Callable
from typing import assert_never
from weakref import WeakValueDictionary

from upstairs import bots
from upstairs.bots.calling import ask
from upstairs.engine.callbacks import Callbacks, weakly
from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat, is_player
from upstairs.engine.turns import Ply
from upstairs.session.background import Background
from upstairs.session.commands import Command, Redo, RollDice, TurnCommand, Undo
from upstairs.session.replay import rewind

PAUSE = 0.7
"""Seconds between a computer's steps, so that people can follow them."""


class MakeMove(TurnCommand):
    move: Move


class ComputerStep(TurnCommand): ...


class CutAfter(Command):
    moves: int


class SetAutoPlay(Command):
    on: bool


class SetRealDice(Command):
    on: bool


GameCommand = MakeMove | RollDice | ComputerStep | Undo | Redo | CutAfter | SetAutoPlay | SetRealDice


class SharedGame:
    """Get it from `shared`, so that there is one for each game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.auto = True
        """Whether computers move by themselves."""
        self.on_change = Callbacks()
        self.thinking = Background(self.on_change.call)
        self._step_wanted = False
        self._undone: list[tuple[Move, ...]] = []
        """What each undo has taken back. Any other change of the game empties it."""
        game.on_change(weakly(self._moved))
        _in_use[id(game)] = self

    def apply(self, command: GameCommand) -> None:
        """Raises IllegalMove, and then changes nothing."""
        match command:
            case MakeMove(move):
                self.game.play(move)
            case RollDice():
                self.game.roll()
            case ComputerStep():
                self._step_wanted = True
            case Undo():
                if (point := self.undo_point) is not None:
                    undone = [*self._undone, self.game.history[point:]]
                    rewind(self.game, point)
                    self._undone = undone
                    self.auto = self.auto and not self.computer_to_act
            case Redo():
                *undone, moves = self._undone or [()]
                for move in moves:
                    self.game.play(move)
                self._undone = undone
            case CutAfter(moves):
                rewind(self.game, moves)
            case SetAutoPlay(on):
                self.auto = on
            case SetRealDice(on):
                self.game.real_dice = on
            case _:
                assert_never(command)
        self.on_change.call()

    def is_human(self, seat: int | None) -> bool:
        return seat is not None and self.game.seats[seat].is_human

    @property
    def humans(self) -> list[int]:
        return list(filter(self.is_human, range(len(self.game.seats))))

    @property
    def own_seats(self) -> list[int]:
        """Those that are played at this screen."""
        return self.humans

    @property
    def may_act(self) -> bool:
        """Whether the game waits for someone at this screen."""
        return self.game.player in self.own_seats

    @property
    def allows_help(self) -> bool:
        """Whether the coach may be asked, and the game be copied to try things out."""
        return True

    @property
    def computer_to_act(self) -> bool:
        if self.game.phase is Phase.OVER or self.is_human(self.game.player):
            return False
        return not (self.game.phase is Phase.ROLL and self.game.real_dice)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def undo_point(self) -> int | None:
        """How many moves undo would leave: all before a human's last one, or among computers all but one."""
        plies, alone = self.game.plies, not self.humans
        return next((i for i in reversed(range(len(plies))) if alone or self._was_entered(plies[i])), None)

    def let_computer_move(self, is_watched: Callable[[], bool], failed: Callable[[Exception], None]) -> None:
        """Start a computer's next step, if one is due. One that is overtaken meanwhile is dropped."""
        position = self.game.position

        def done(move: Move) -> None:
            if self.game.position is position and self._computer_is_due(is_watched()):
                self._computer_moved(move)

        def give_up(error: Exception) -> None:
            self.auto = self._step_wanted = False  # or the same failure would repeat for ever
            failed(error)

        if self._computer_is_due(is_watched()) and not self.thinking.task:
            self.thinking.start(
                _computer_move(self._scratch_copy()), done, give_up, PAUSE if self.auto else 0
            )

    def _computer_is_due(self, is_watched: bool) -> bool:
        return self.computer_to_act and (self.auto or self._step_wanted) and is_watched

    def _scratch_copy(self) -> Game:
        """A copy in which to roll or to think."""
        return self.game.copy()

    def _computer_moved(self, move: Move) -> None:
        self.apply(MakeMove(move))

    def _moved(self) -> None:
        self._step_wanted, self._undone = False, []
        self.on_change.call()

    def _was_entered(self, ply: Ply) -> bool:
        return self.game.real_dice if isinstance(ply.move, Roll) else self.is_human(ply.player)


_in_use: WeakValueDictionary[int, SharedGame] = WeakValueDictionary()


def shared(game: Game) -> SharedGame:
    return _in_use.get(id(game)) or SharedGame(game)


def _computer_move(game: Game) -> Callable[[], Move]:
    if game.phase is Phase.ROLL:
        return game.roll
    bot, seed = game.seats[game.player or 0].bot, Chance(game.seed, f"bot {len(game.plies)}").below(2**32)
    player = bot if is_player(bot) else bots.create(str(bot), seed)
    game.seats = tuple(Seat(seat.name, seat.bot_name) for seat in game.seats)  # Rivals stay out of reach.
    return lambda: ask(player, game)
