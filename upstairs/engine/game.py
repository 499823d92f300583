"""A game: a starting position and the moves made since."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy

from upstairs.engine import files, game_file, game_rows, game_start, turns, wording
from upstairs.engine.arguments import check_flag, check_type, plain_int
from upstairs.engine.callbacks import Callbacks
from upstairs.engine.chance import Chance, fresh_seed
from upstairs.engine.fields import Field
from upstairs.engine.files import FileKind, PathLike, check_target
from upstairs.engine.game_file import OnProgress
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.moves import Decision, Move, Roll
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides
from upstairs.engine.seats import Seat, names
from upstairs.engine.spreadsheet import Row, rows_as_csv
from upstairs.engine.tower import Fields
from upstairs.engine.turns import IllegalMove, Ply
from upstairs.i18n import _


class Game:
    """A game of Upstairs. Seat 0 starts, and the game begins with placing the agents.

    Without `guards`, the game has the layout's own guards or, if it has none, four that the seed places.
    `players` defaults to the number of `seats`, or to two.
    """

    _callbacks: Callbacks | None = None

    def __init__(
        self,
        layout: LayoutLike,
        players: int | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        guards: int | None = None,
        *,
        seats: Sequence[Seat] | None = None,
    ) -> None:
        _check_types(rules, seats)
        layout, seed = as_layout(layout), _seed(seed)
        if players is None:
            players = 2 if seats is None else len(seats)
        posts = game_start.post_guards(layout, guards, seed)
        self._begin(layout, game_start.before_placing(layout, rules or Rules(), players, posts), seed, seats)

    @classmethod
    def from_position(
        cls,
        layout: LayoutLike,
        agents: Sequence[str | None],
        guards: Sequence[str] = (),
        chips: Sequence[int] | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        *,
        seats: Sequence[Seat] | None = None,
        start: int = 0,
    ) -> Game:
        """A game that begins with a roll, its figures in place. Raises ValueError if that is impossible."""
        _check_types(rules, seats)
        layout = as_layout(layout)
        first = game_start.before_a_roll(layout, rules or Rules(), agents, guards, chips, start)
        return cls.__new__(cls)._begin(layout, first, _seed(seed), seats)

    def _begin(self, layout: Layout, start: Position, seed: int, seats: Sequence[Seat] | None) -> Game:
        if seats is not None and len(seats) != len(start.agents):
            raise ValueError(_("Give one seat for each player."))
        self.layout = layout
        self.seed = seed
        self.seats = (Seat(),) * len(start.agents) if seats is None else tuple(seats)
        self.real_dice = False
        self._start = start
        self.undone_rolls: dict[int, Roll] = {}
        """The rolls that were taken back, by round. Copies share this dict, so never change it in place."""
        self._plies: list[Ply] = []
        self._round = 0
        self._position = start
        self._moves: tuple[Decision, ...] = ()
        return self

    def __repr__(self) -> str:
        return (
            f"<Game on {self.layout.name!r}: round {self.round}, phase {self.phase!r}, player {self.player}>"
        )

    def __str__(self) -> str:
        events = self._plies[-1].events if self._plies else ()
        return wording.describe(self.layout.name, self._position, names(self.seats), events)

    def _repr_svg_(self) -> str:
        from upstairs.art.pictures import game_svg

        return game_svg(self)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        from upstairs.art.pictures import game_scene, notebook_png

        return notebook_png(game_scene(self))

    @property
    def position(self) -> Position:
        """All that decides what can happen next, as an immutable and hashable value."""
        return self._position

    @property
    def rules(self) -> Rules:
        return self._start.rules

    @property
    def real_dice(self) -> bool:
        """Whether the players roll real dice and enter them. It is saved, and changes no rule."""
        return self._real_dice

    @real_dice.setter
    def real_dice(self, value: bool) -> None:
        self._real_dice = check_flag("real_dice", value)

    @property
    def phase(self) -> Phase:
        """Equal to "place", "roll", "agent", "guard" or "over"."""
        return self._position.phase

    @property
    def player(self) -> int | None:
        """Whose decision or roll it is. None when the game is over."""
        return self._position.player

    @property
    def agents(self) -> tuple[Field | None, ...]:
        """For each player a field, or None if not placed or out."""
        return self._position.agents

    @property
    def guards(self) -> Fields:
        return self._position.guards

    @property
    def chips(self) -> tuple[int, ...]:
        return self._position.chips

    @property
    def dice(self) -> tuple[int, ...]:
        """The neutral dice that are left this round, lowest first."""
        return self._position.dice

    @property
    def guard_points(self) -> int:
        """The steps that a guard must make now. 0 outside the phase "guard"."""
        return self._position.guard_points

    @property
    def winner(self) -> int | None:
        return self._position.winner

    @property
    def outcome(self) -> Outcome | None:
        """Equal to "roof", "trapped", "shot" or "draw". None while the game runs."""
        return self._position.outcome

    @property
    def round(self) -> int:
        """How many times the dice have been rolled."""
        return self._round

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move and roll so far."""
        return tuple(ply.move for ply in self._plies)

    @property
    def plies(self) -> tuple[Ply, ...]:
        """Every move and roll so far, each with its events and the position after it."""
        return tuple(self._plies)

    @property
    def roll_to_repeat(self) -> Roll | None:
        """The entered roll that `undo` took back, if it is due again and still has the right dice."""
        roll, position = self.undone_rolls.get(self._round + 1), self._position
        if roll is None or isinstance(turns.check(position, roll), Refusal):
            return None
        # A saved game doesn't mark entered rolls, but a roll that differs from the seed's must be one.
        return roll if self.real_dice or roll != self._seeded_roll() else None

    def log(self) -> list[str]:
        """All that has happened, in sentences."""
        called = names(self.seats)
        return [wording.narrate(event, called) for ply in self._plies for event in ply.events]

    def to_rows(self) -> list[Row]:
        """A flat dictionary for each move and roll, as `pandas.DataFrame` takes them."""
        return list(game_rows.game_rows(self.seats, self._plies))

    def to_csv(self) -> str:
        return rows_as_csv(self.to_rows(), game_rows.COLUMNS)

    def legal_moves(self) -> tuple[Decision, ...]:
        """The moves that are open, in a repeatable order. Empty in the phases "roll" and "over"."""
        moves = self._moves = self._moves or turns.legal_moves(self._position)
        return moves

    def play(self, move: Move | str) -> Move:
        """Make a move, given as such or in notation. IllegalMove leaves the game as it was."""
        for legal in self._moves:
            if legal is move:
                return self._add(turns.advance(self._position, legal))
        return self._add(turns.play(self._position, move))

    def roll(self) -> Move:
        """Roll the seeded dice, or repeat an entered roll that was taken back. Undo gives no new roll."""
        if self.undone_rolls and (entered := self.roll_to_repeat):
            return self.play(entered)
        position, roll = self._position, self._seeded_roll()
        return self._add(turns.advance(position, roll)) if position.phase == "roll" else self.play(roll)

    def _seeded_roll(self) -> Roll:
        agents = self._position.agents
        return seeded_roll(self.seed, self._round + 1, self._position.rules, len(agents) - agents.count(None))

    def _add(self, ply: Ply) -> Move:
        self._round += self._position.phase == "roll"
        self._plies.append(ply)
        move, self._position, _events = ply
        self._moves = ()
        if self._callbacks:
            self._callbacks.call()
        return move

    def undo(self) -> Move:
        """Take back one move or roll, and return it."""
        if not self._plies:
            raise IllegalMove(Refusal(Reason.NOTHING_TO_UNDO))
        move = self._plies.pop().move
        if isinstance(move, Roll):
            self.undone_rolls = self.undone_rolls | {self._round: move}
        self._round -= isinstance(move, Roll)
        self._position, self._moves = self._plies[-1].position if self._plies else self._start, ()
        if self._callbacks:
            self._callbacks.call()
        return move

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back after each move, roll and undo, until `off_change`.

        Copies and pickles of the game have no callbacks.
        """
        if not callable(callback):
            raise TypeError(_("on_change needs a function, not {value}.").format(value=repr(callback)))
        self._callbacks = self._callbacks or Callbacks()
        self._callbacks.add(callback)

    def off_change(self, callback: Callable[[], object]) -> None:
        """Stop calling back, and let go of the callback."""
        if self._callbacks:
            self._callbacks.remove(callback)

    def copy(self, seed: int | None = None) -> Game:
        """A game that goes on independently of this one, with the same dice to come or those of a seed."""
        twin = copy(self)
        if seed is not None:
            twin.seed, twin.undone_rolls = _seed(seed), {}
        return twin

    def __copy__(self) -> Game:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _plies=list(self._plies), _callbacks=None)
        return twin

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_callbacks": None}

    def dumps(self) -> str:
        """The text of the saved game."""
        moves = [str(move) for move in self.history]
        record = game_file.Record(self.layout, self._start, self.seats, self.seed, moves, self.real_dice)
        return game_file.write(record)

    def save(self, path: PathLike) -> None:
        """Write the saved game. Raises ValueError if the path belongs to another kind of file."""
        check_target(path, FileKind.GAME)
        files.write_text(path, self.dumps())

    @classmethod
    def loads(cls, text: str, *, progress: OnProgress | None = None) -> Game:
        """Read the text of a saved game. Raises ValueError for a bad one.

        `progress(done, total)` is called now and then while the moves are replayed.
        """
        record = game_file.read(text)
        game = cls.__new__(cls)._begin(record.layout, record.start, record.seed, record.seats)
        game.real_dice = record.real_dice
        for ply in game_file.replay(record.start, record.moves, progress):
            game._add(ply)
        return game

    @classmethod
    def load(cls, path: PathLike) -> Game:
        return cls.loads(files.read_text(path))


def layout_or_game(text: str, *, progress: OnProgress | None = None) -> Layout | Game:
    """Read the text of a file that may be either a layout or a saved game."""
    return Game.loads(text, progress=progress) if files.is_game(files.parse(text)) else Layout.loads(text)


def seeded_roll(seed: int, round_number: int, rules: Rules, players: int) -> Roll:
    """The dice that a seed gives in a round."""
    coloured = coloured_sides(rules)
    faces = Chance(seed, f"round {round_number}").dice(coloured + (len(DIE_FACES),) * players)
    return Roll(faces[: len(coloured)], faces[len(coloured) :])


def _check_types(rules: object, seats: Sequence[object] | None) -> None:
    check_type(Rules() if rules is None else rules, Rules, "Rules(easy=True)")
    for seat in seats or ():
        check_type(seat, Seat, 'Seat("Ada")')


def _seed(seed: int | None) -> int:
    if seed is None:
        return fresh_seed()
    if not isinstance(seed := plain_int(seed), int):
        raise ValueError(_('"seed" must be a whole number.'))
    return game_file.check_seed(int(seed))
