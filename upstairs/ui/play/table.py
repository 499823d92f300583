"""A game at the table: who acts next, taking back, and stepping through it. It knows no widget."""

import re
from collections.abc import Callable

from upstairs import bots
from upstairs.engine.chance import Chance
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision, Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.turns import Ply
from upstairs.ui.picker import Picker
from upstairs.ui.play.coaching import Coaching


class Table:
    """The game, and the moment of it that is in view."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.auto = True
        """Whether computers move by themselves."""
        self.real_dice = False
        self.coached = False
        self._coaching: Coaching | None = None
        self._past: Game | None = None
        self._picker: Picker | None = None

    @property
    def shown(self) -> Game:
        """The game up to the moment in view."""
        return self._past or self.game

    @property
    def looking_back(self) -> bool:
        return self._past is not None

    def is_human(self, seat: int | None) -> bool:
        return seat is not None and self.game.seats[seat].bot not in bots.NAMES

    @property
    def computer_to_act(self) -> bool:
        if self.looking_back or self.game.phase is Phase.OVER or self.is_human(self.game.player):
            return False
        return not (self.game.phase is Phase.ROLL and self.real_dice)

    @property
    def picker(self) -> Picker | None:
        """The decision that a human faces now, if there is one."""
        position = self.game.position
        if self.looking_back or position.phase is Phase.ROLL or not self.is_human(position.player):
            return None
        if self._picker is None or self._picker.position is not position:
            self._picker = Picker(position)
        return self._picker

    @property
    def coaching(self) -> Coaching | None:
        """What the coach has said about that decision, if the coach is on."""
        picker = self.picker
        if not (picker and self.coached):
            return None
        if self._coaching is None or self._coaching.picker is not picker:
            self._coaching = Coaching(picker)
        return self._coaching

    @property
    def coloured_dice(self) -> tuple[int, ...]:
        """Those of the round in view."""
        return next((move.coloured for move in reversed(self.shown.history) if isinstance(move, Roll)), ())

    def submit(self, move: Decision) -> None:
        """Make a human's move, unless the coach holds it back."""
        if self.coaching is None or self.coaching.lets_pass(move):
            self.game.play(move)

    def thinker(self) -> Callable[[], Move]:
        """A function that finds the computer's next move. It works on a copy, so any thread may call it."""
        game = self.game.copy()
        if game.phase is Phase.ROLL:
            return game.roll
        seed = Chance(game.seed, f"bot {len(game.plies)}").below(2**32)
        bot = bots.create(game.seats[game.player or 0].bot or "", seed)
        return lambda: bot.choose(game)

    def enter_dice(self, coloured: str, neutral: str) -> None:
        """Play real dice, typed with or without spaces."""
        faces = (tuple(map(int, re.findall(r"\d", text[:50]))) for text in (coloured, neutral))
        self.game.play(Roll(*faces))

    def go_to(self, moves: int) -> None:
        """Show the game after so many moves. Nothing is taken back."""
        self._past = self.game.copy() if moves < len(self.game.plies) else None
        if self._past:
            _rewind(self._past, max(moves, 0))

    def play_on_from_here(self) -> None:
        """Drop the moves after the moment in view."""
        _rewind(self.game, len(self.shown.plies))
        self._past = None

    @property
    def undo_point(self) -> int | None:
        """How many moves undo would leave: all before a human's last one, or among computers all but one."""
        plies = self.game.plies
        alone = not any(map(self.is_human, range(len(self.game.seats))))
        return next((i for i in reversed(range(len(plies))) if alone or self._was_entered(plies[i])), None)

    def undo(self) -> None:
        if (point := self.undo_point) is not None:
            _rewind(self.game, point)
            self._past = None
            self.auto = self.auto and not self.computer_to_act

    def _was_entered(self, ply: Ply) -> bool:
        return self.real_dice if isinstance(ply.move, Roll) else self.is_human(ply.player)


def _rewind(game: Game, moves: int) -> None:
    for _move in range(len(game.plies) - moves):
        game.undo()
