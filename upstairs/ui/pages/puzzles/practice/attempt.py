"""An attempt at a puzzle from one of the learner's own games. The coach judges it."""

from upstairs.analysis.coach import judging
from upstairs.engine import turns
from upstairs.engine.events import Event
from upstairs.engine.game import Game
from upstairs.engine.moves import AgentMove, GuardMove, Move, Roll
from upstairs.engine.position import Position
from upstairs.engine.seats import Seat, names
from upstairs.i18n import N_, _
from upstairs.lessons.goals import LEARNER, Goal, State
from upstairs.lessons.tasks import Task, Turn
from upstairs.ui.tasks.attempt import MovesAttempt
from upstairs.ui.tasks.second_try import Assessment, assess, is_good


class MatchTheCoach(Goal):
    """Make any move that the coach rates about as good as the best."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._move_to = {turns.advance(start, move).position: move for move in turns.legal_moves(start)}

    def met(self, state: State) -> bool:
        return self._has_moved(state) and is_good(judging.judge(self._start, self._move_to[state.position]))

    def lost(self, state: State) -> bool:
        return self._has_moved(state) and not self.met(state)

    def missed(self) -> str:
        return _("That is no better.")

    def _has_moved(self, state: State) -> bool:
        return state.turns_begun > 0 and state.position in self._move_to


class OwnPuzzleAttempt(MovesAttempt):
    def __init__(self, saved: str) -> None:
        """Takes what `as_puzzle` has made, and raises ValueError for anything else."""
        game = Game.loads(saved)
        mistake = game.undo()
        roll = next((move for move in reversed(game.history) if isinstance(move, Roll)), None)
        if not (roll and isinstance(mistake, AgentMove | GuardMove) and game.player == LEARNER):
            raise ValueError(str(mistake))
        self.mistake, self.start = mistake, game.position
        turn = Turn(*game.dice, coloured=roll.coloured, guard=game.guard_points, starter=self.start.starter)
        task = Task(
            prompt=N_("Find a better move"),
            idea=N_("Look at what each move leaves for the others: which die, and which way for a guard."),
            layout=game.layout,
            agents=game.agents,
            guards=game.guards,
            chips=game.chips,
            rules=game.rules,
            turns=[turn],
            goals=[MatchTheCoach(self.start)],
            par=1,
        )
        super().__init__(task)

    def restart(self) -> None:
        self.assessment: Assessment | None = None
        super().restart()

    def best_move(self) -> Move:
        return judging.best_moves(self.start)[0].move

    def _take(self, entry: str) -> None:
        super()._take(entry)
        [move] = self.line
        assert not isinstance(move, Roll)
        called = names([Seat()] * len(self.start.agents))
        self.assessment = assess(judging.judge(self.start, self.mistake), move, called)
        self.message = self.assessment.note

    def _is_in_message(self, event: Event) -> bool:
        return False
