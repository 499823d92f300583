"""What all who look at a game share: its seating, what Redo would bring back, and its computers."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from upstairs import bots
from upstairs.bots.calling import ask
from upstairs.engine.callbacks import Callbacks, weakly
from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Move
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat, is_player
from upstairs.ui.pages.play.seating import OneScreen, Seating, human_seats
from upstairs.ui.toolkit.background import Background

PAUSE = 0.7
"""Seconds between a computer's steps, so that people can follow them."""


class SharedGame:
    """There is one for each game, however many widgets show it. `shared` finds it."""

    def __init__(self, seating: Seating) -> None:
        self.game, self.seating = seating.game, seating
        self.auto = True
        """Whether computers move by themselves."""
        self.undone: list[tuple[Move, ...]] = []
        """What each undo has taken back, the latest last. Any other change of the game empties it."""
        self.on_change = Callbacks()
        self.thinking = Background(self.on_change.call)
        self._step_wanted = False
        self.game.on_change(weakly(self._moved))
        _in_use[id(self.game)] = self

    @property
    def allows_help(self) -> bool:
        """Whether the coach may be asked, and the game be copied. Distant rivals would not see it done."""
        return isinstance(self.seating, OneScreen) or self.game.phase is Phase.OVER

    @property
    def waits_for_real_dice(self) -> bool:
        """Whether a roll is to be entered at this screen, for one of its players or for a computer."""
        is_due = self.game.real_dice and self.game.phase is Phase.ROLL
        return is_due and (self.seating.may_act or self.game.player not in human_seats(self.game))

    @property
    def computer_to_act(self) -> bool:
        is_computers_turn = self.game.player not in (None, *human_seats(self.game))
        return is_computers_turn and not self.waits_for_real_dice

    def roll(self) -> None:
        self.seating.play(self.seating.copy_with_dice().roll())

    def undo(self) -> None:
        if (point := self.seating.undo_point) is not None:
            undone = [*self.undone, self.game.history[point:]]
            self.seating.take_back(point)
            if self.seating.has_redo:
                self.undone = undone
                # If a computer is to move now, it must not make the same move again at once.
                self.auto = self.auto and not self.computer_to_act
            self.on_change.call()

    def redo(self) -> None:
        if self.undone:
            *undone, moves = self.undone
            for move in moves:
                self.seating.play(move)
            self.undone = undone
            self.on_change.call()

    def set_auto(self, on: bool) -> None:
        self.auto = on
        self.on_change.call()

    def set_real_dice(self, on: bool) -> None:
        self.game.real_dice = on
        self.on_change.call()

    def allow_one_step(self) -> None:
        """Let the computer make its next move or roll, although it does not move by itself."""
        self._step_wanted = True

    def let_computer_move(self, is_watched: Callable[[], bool], failed: Callable[[Exception], None]) -> None:
        """Start a computer's next step, if one is due. It is dropped if the game changes meanwhile."""
        position = self.game.position

        def done(move: Move) -> None:
            if self.game.position is position and self._computer_is_due(is_watched()):
                self.seating.play(move)

        def give_up(error: Exception) -> None:
            self.auto = self._step_wanted = False  # Otherwise the same failure would repeat for ever.
            failed(error)

        if self._computer_is_due(is_watched()) and not self.thinking.task:
            think = _computer_move(self.seating.copy_with_dice())
            self.thinking.start(think, done, give_up, PAUSE if self.auto else 0)

    def _computer_is_due(self, is_watched: bool) -> bool:
        is_wanted = self.auto or self._step_wanted
        return self.computer_to_act and is_wanted and self.seating.moves_computers(is_watched)

    def _moved(self) -> None:
        self._step_wanted, self.undone = False, []
        self.on_change.call()


_in_use: WeakValueDictionary[int, SharedGame] = WeakValueDictionary()


def shared(game: Game) -> SharedGame:
    """A game that nobody shows yet is played at one screen."""
    return _in_use.get(id(game)) or SharedGame(OneScreen(game))


def _computer_move(game: Game) -> Callable[[], Move]:
    if game.phase is Phase.ROLL:
        return game.roll
    bot, seed = game.seats[game.player or 0].bot, Chance(game.seed, f"bot {len(game.plies)}").below(2**32)
    player = bot if is_player(bot) else bots.create(str(bot), seed)
    # A user's player must not be able to reach the objects that play for its rivals.
    game.seats = tuple(Seat(seat.name, seat.bot_name) for seat in game.seats)
    return lambda: ask(player, game)
