"""An attempt at a task that is solved by moving."""

from upstairs.engine import wording
from upstairs.engine.events import Ended, Event, Played
from upstairs.engine.moves import AgentMove, GuardMove, Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, solver
from upstairs.lessons.goals import LEARNER, State, is_out
from upstairs.lessons.script import Happening, Verdict
from upstairs.lessons.tasks import Task
from upstairs.ui.board.picker import MovePicker
from upstairs.ui.tasks.attempt import LAST_HINT, Attempt, MoveCommand, is_learners_move, story
from upstairs.ui.toolkit.commands import Hover, Note, Pick, RollDice, TakeDie, Undo


class MovesAttempt(Attempt[Task]):
    def restart(self) -> None:
        super().restart()
        self._happenings: list[list[Happening]] = [script.start(self.task)]
        self._arrive()

    @property
    def state(self) -> State:
        return self._happenings[-1][-1].state

    @property
    def line(self) -> list[Move]:
        """The learner's moves so far."""
        return [
            event.move
            for first, *_rest in self._happenings[1:]
            for event in first.events
            if isinstance(event, Played)
        ]

    @property
    def wasteful(self) -> bool:
        par = solver.par(self.task)
        return par is not None and solver.cost(self.line) > par

    @property
    def can_undo(self) -> bool:
        return len(self.line) > 1 or (bool(self.line) and self.verdict is Verdict.OPEN)

    @property
    def open_picker(self) -> MovePicker | None:
        deciding = self.verdict is Verdict.OPEN and self.state.position.phase is not Phase.ROLL
        return self.picker if deciding else None

    @property
    def acts_on_a_tap(self) -> bool:
        return self.open_picker is not None and not self.picker.guided

    @property
    def shows_prompt(self) -> bool:
        """Whether the controls say what to pick."""
        picker = self.picker
        return not picker.pending and (picker.position.phase is not Phase.AGENT or picker.die is None)

    @property
    def events(self) -> list[Event]:
        """The learner's last move, and all that followed it."""
        return [event for one in self._happenings[-1] for event in one.events]

    def _take(self, entry: str) -> None:
        self._happenings.append(script.advance(self.task, self.state, entry))
        self._arrive()
        self.just_happened = self.events
        untold = [event for event in self.events if not self._is_in_message(event)]
        called = names([Seat()] * len(self.state.position.agents))
        self.told = " ".join(wording.narrate(event, called) for event in untold)

    def _is_in_message(self, event: Event) -> bool:
        """The message is read out by itself, so what it tells need not be told again."""
        has_story = self.verdict is not Verdict.SOLVED or self._tells_story_when_solved
        return isinstance(event, Ended) or (has_story and not is_learners_move(event))

    @property
    def _tells_story_when_solved(self) -> bool:
        return not self.task.praise

    def _move(self, command: MoveCommand) -> None:
        if isinstance(command, Undo):
            del self._happenings[-1], self.entered[-1]
            self._arrive()
        elif isinstance(command, RollDice):
            self.enter(str(script.options(self.task, self.state)[0]))
        elif isinstance(command, Hover):
            self.picker.apply(command)
        elif self.verdict is not Verdict.OPEN or (isinstance(command, Pick) and not command.field):
            return
        elif self.state.position.phase is Phase.ROLL:
            self.message = Note("info", _("The dice must be rolled first."))
        elif move := self.picker.apply(command):
            self.enter(str(move))
        else:
            asks = not (self.shows_prompt or isinstance(command, TakeDie))
            self.message = self.picker.note() or (Note("info", self.picker.prompt()) if asks else None)

    def hint(self) -> None:
        try:
            move = self.best_move()
        except solver.SearchGaveUp as error:
            self.message = Note("info", " ".join(filter(None, (_(self.task.idea), str(error)))))
            return
        if move is None:
            self.message = Note("info", _("The task cannot be solved from here. Undo a move, or start over."))
        else:
            super().hint()

    def best_move(self) -> Move | None:
        line = solver.solve_from(self.task, self.state)
        return line[0] if line else None

    def _hint(self) -> str:
        move, whole = self.best_move(), self.hints == LAST_HINT
        if move is None or isinstance(move, Roll):
            return _("Roll the dice.")
        if isinstance(move, AgentMove):
            self.picker.choose_die(move.die)
            text = (
                _("Take the {die} and move to {target}.")
                if whole
                else _("Take the {die}, and set off by {first}.")
            )
            return text.format(die=move.die, target=move.target, first=move.route[1])
        if isinstance(move, GuardMove):
            self.picker.choose_guard(move.origin)
            text = _("Move the guard on {guard} to {target}.") if whole else _("Move the guard on {guard}.")
            return text.format(guard=move.origin, target=move.target)
        text = _("Start on {target}.") if whole else _("Start on floor 1, on a field that is no lift.")
        return text.format(target=move.target)

    def _arrive(self) -> None:
        """Take in the state after the last move."""
        task, state = self.task, self.state
        self.picker = MovePicker(state.position, guided=task.show_targets)
        self.moment += 1
        self.hints = min(self.hints, 1)
        self.verdict = script.verdict(task, state)
        players = len(state.position.agents)
        told = story([e for e in self.events if not (isinstance(e, Ended) and e.winner is None)], players)
        if self.verdict is Verdict.OPEN:
            self.message = Note("info", told) if told else None
        elif self.verdict is Verdict.FAILED:
            goal = None if is_out(state.position, LEARNER) else script.missed(task, state)
            self._fail(told, *self._why_failed(goal.missed() if goal else ""))
        else:
            par = solver.par(task) or 0
            shorter = ngettext("It can be done in {par} move.", "It can be done in {par} moves.", par)
            told = told if self._tells_story_when_solved else ""
            self._solve(told, shorter.format(par=par) if self.wasteful else "")

    def _why_failed(self, missed_goal: str) -> tuple[str, ...]:
        return missed_goal, _(self.task.idea)
