"""A learner's attempt at one task, with its hints, slips and stars. Each kind of task has its own class."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, TypeVar

from upstairs.engine import wording
from upstairs.engine.events import Ended, Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, GuardMove, Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.refusals import Refusal
from upstairs.engine.seats import Seat, names
from upstairs.engine.tower import Fields
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, solver, typed_numbers
from upstairs.lessons.ask import Ask
from upstairs.lessons.goals import LEARNER, State, is_out
from upstairs.lessons.script import Happening, Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Task
from upstairs.storage.progress import StoredAttempt
from upstairs.ui.board.picker import MovePicker, PickerCommand
from upstairs.ui.toolkit.commands import (
    Command,
    Hint,
    Hover,
    Note,
    Pick,
    RollDice,
    TakeDie,
    TurnCommand,
    Undo,
)

T_co = TypeVar("T_co", bound=Challenge, covariant=True)
LAST_HINT = 3


class Answer(TurnCommand):
    entry: str


class Restart(Command): ...


MoveCommand = PickerCommand | RollDice | Undo
AttemptCommand = MoveCommand | Answer | Hint | Restart


class Attempt(ABC, Generic[T_co]):
    """What attempts at all kinds of task share. Hints come in three steps: idea, figure and move."""

    def __init__(self, task: T_co) -> None:
        self.task = task
        self.slips = 0
        self.most_hints = 0
        self.moment = 0
        """Goes up whenever clicks on the board change their meaning, so that late ones can be dropped."""
        self.restart()

    def restart(self) -> None:
        """Begin again. The slips and hints so far still count against the stars."""
        self.verdict = Verdict.OPEN
        self.message: Note | None = None
        self.entered: list[str] = []
        self.hints = 0
        self.moment += 1
        self.forget_news()

    def forget_news(self) -> None:
        self.just_happened: Sequence[Event] = ()
        self.told: str | None = None
        """What a screen reader is told about the last step. None leaves that to the figures' walks."""

    def apply(self, command: AttemptCommand) -> None:
        match command:
            case Answer(entry):
                self.enter(entry)
            case Hint():
                self.hint()
            case Restart():
                self.restart()
            case _:
                self._move(command)

    @property
    def stars(self) -> int:
        """A flawless solution earns three. The first hint is free, and so is a move that is refused."""
        if self.verdict is not Verdict.SOLVED:
            return 0
        return min(self._stars_after(self.most_hints), 2 if self.wasteful else 3)

    @property
    def next_hint_costs(self) -> bool:
        return self._stars_after(self._next_hint) < self._stars_after(self.most_hints)

    @property
    def _next_hint(self) -> int:
        return min(self.hints + 1 if self.hints or self.task.idea else 2, LAST_HINT)

    def _stars_after(self, hints: int) -> int:
        return 1 if hints == LAST_HINT else 2 if self.slips or hints > 1 else 3

    @property
    def wasteful(self) -> bool:
        """Whether the learner has made more moves than the task needs."""
        return False

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def open_picker(self) -> MovePicker | None:
        """The decision about a move that the learner faces now, if there is one."""
        return None

    @property
    def acts_on_a_tap(self) -> bool:
        """Whether a single tap on the wrong field would be taken as an answer, and so needs confirming."""
        return False

    def record(self) -> StoredAttempt:
        return StoredAttempt(self.slips, self.most_hints, tuple(self.entered))

    def restore(self, record: StoredAttempt) -> None:
        """Go on with a stored attempt. If its moves no longer fit the task, begin again."""
        try:
            for entry in record.entered:
                self.enter(entry)
        except (ValueError, IndexError):
            self.restart()
        self.slips, self.most_hints = record.slips, record.hints
        self.forget_news()

    def enter(self, entry: str) -> None:
        """Take the learner's next entry: a move in notation, a marked field or an answer."""
        if self.verdict is Verdict.OPEN:
            self._take(entry)
            self.entered.append(entry)

    def hint(self) -> None:
        self.hints = self._next_hint
        self.most_hints = max(self.most_hints, self.hints)
        text = _(self.task.idea) if self.hints == 1 else self._hint()
        self.message = Note("info", text, _("Hint {number} of 3.").format(number=self.hints))

    def _move(self, command: MoveCommand) -> None:
        """Handle a command from the board. Here it only points to the buttons that answer a question."""
        if isinstance(command, Pick) and command.field and self.verdict is Verdict.OPEN:
            self.message = Note("info", _("Answer with one of the buttons."))

    @abstractmethod
    def _take(self, entry: str) -> None:
        """Act on an entry, and set the verdict and the message."""

    @abstractmethod
    def _hint(self) -> str:
        """The second or third hint."""

    def _solve(self, *sentences: str) -> None:
        self.verdict = Verdict.SOLVED
        self.message = Note(
            "good", " ".join(filter(None, (_(self.task.praise), *sentences))), _("Well done!")
        )

    def _fail(self, *sentences: str) -> None:
        self.verdict = Verdict.FAILED
        self.slips += 1
        self.message = Note("bad", " ".join(filter(None, sentences)), _("Not quite."))


def _is_learners_move(event: Event) -> bool:
    return isinstance(event, Played) and event.player == LEARNER


def _story(events: Sequence[Event], players: int) -> str:
    """Tell in sentences what happened, leaving out the learner's own moves."""
    called = names([Seat()] * players)
    return " ".join(wording.narrate(event, called) for event in events if not _is_learners_move(event))


class MovesAttempt(Attempt[Task]):
    """An attempt at a task that is solved by moving figures."""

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
        moves = solver.cost(self.line)
        # A line that meets the task's own `par` needs no search.
        return moves > (self.task.par or 0) and moves > (solver.par(self.task) or moves)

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
        """Whether the message mentions the event. A screen reader should not hear of it twice."""
        has_story = self.verdict is not Verdict.SOLVED or self._tells_story_when_solved
        return isinstance(event, Ended) or (has_story and not _is_learners_move(event))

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
                else _("Take the {die}, and make your first step to {first}.")
            )
            return text.format(die=move.die, target=move.target, first=move.route[1])
        if isinstance(move, GuardMove):
            self.picker.choose_guard(move.origin)
            text = _("Move the guard on {guard} to {target}.") if whole else _("Move the guard on {guard}.")
            return text.format(guard=move.origin, target=move.target)
        text = _("Start on {target}.") if whole else _("Start on floor 1, but not in a lift.")
        return text.format(target=move.target)

    def _arrive(self) -> None:
        """Bring the picker, the verdict and the message up to date after a move or an undo."""
        task, state = self.task, self.state
        self.picker = MovePicker(state.position, guided=task.show_targets)
        self.moment += 1
        self.hints = min(self.hints, 1)
        self.verdict = script.verdict(task, state)
        players = len(state.position.agents)
        told = _story([e for e in self.events if not (isinstance(e, Ended) and e.winner is None)], players)
        if self.verdict is Verdict.OPEN:
            self.message = Note("info", told) if told else None
        elif self.verdict is Verdict.FAILED:
            goal = None if is_out(state.position, LEARNER) else script.missed(task, state)
            self._fail(told, *self._why_failed(goal.missed() if goal else ""))
        else:
            par = (self.wasteful and solver.par(task)) or 0
            shorter = ngettext("It can be done in {par} move.", "It can be done in {par} moves.", par)
            told = told if self._tells_story_when_solved else ""
            self._solve(told, shorter.format(par=par) if par else "")

    def _why_failed(self, missed_goal: str) -> tuple[str, ...]:
        return missed_goal, _(self.task.idea)


class MarkAttempt(Attempt[Mark]):
    """A field out of reach is refused with its reason, at no cost. The learner says when all are marked."""

    def restart(self) -> None:
        super().restart()
        self.marked: set[Field] = set()
        self.refusal: Refusal | None = None
        self.route: Fields = ()

    @property
    def acts_on_a_tap(self) -> bool:
        return self.verdict is Verdict.OPEN

    def _move(self, command: MoveCommand) -> None:
        if not (isinstance(command, Pick) and command.field and self.verdict is Verdict.OPEN):
            return
        task, field = self.task, command.field
        self.refusal, self.route = task.position.why_not(task.origin, task.points, field), ()
        if self.refusal:
            self.message = Note("bad", wording.explain(self.refusal))
        elif field in self.marked:
            self.message = Note("info", _("{field} is marked already.").format(field=field))
        else:
            self.enter(field)

    def _take(self, entry: str) -> None:
        self.refusal, self.route, self.message = None, (), None
        if entry in self.task.answer:
            self.marked.add(Field(entry))
            self.route = self._route_to(Field(entry))
            self.told = _("{field} is marked.").format(field=entry)
        elif self.marked == self.task.answer:
            self._solve()
        else:
            self.slips += 1
            self.message = Note("bad", self._how_many(), _("Not yet."))

    def _route_to(self, field: Field) -> Fields:
        return self.task.position.routes(self.task.origin, self.task.points)[field].fields

    def _how_many(self) -> str:
        count = len(self.task.answer - self.marked)
        text = ngettext("{count} field is still missing.", "{count} fields are still missing.", count)
        return text.format(count=count)

    def _hint(self) -> str:
        missing = sorted(self.task.answer - self.marked)
        if not missing:
            return _("You have found them all.")
        if self.hints < LAST_HINT:
            return self._how_many()
        self.refusal, self.route = None, self._route_to(missing[0])
        return _("{field} can be reached too.").format(field=missing[0])


class JudgeAttempt(Attempt[Judge]):
    """The learner says whether a move is legal."""

    def _take(self, entry: str) -> None:
        refusal, task = self.task.refusal, self.task
        if (entry == "yes") == (refusal is None):
            self._solve("" if task.praise else self._reason())
        else:
            self._fail(self._reason(), "" if refusal else _(task.praise))

    def route(self) -> Fields:
        return self.task.position.routes(self.task.origin, self.task.points)[Field(self.task.target)].fields

    def _reason(self) -> str:
        if self.task.refusal:
            return wording.explain(self.task.refusal)
        return _("The move is legal: it goes {route}.").format(route=" – ".join(self.route()))

    def _hint(self) -> str:
        return (
            self._reason()
            if self.hints == LAST_HINT
            else _("Count the steps, and check what each one passes.")
        )


class AskAttempt(Attempt[Ask]):
    """After any answer, right or wrong, the board shows what really happens."""

    def _settle(self, is_right: bool, why_not: str) -> None:
        task = self.task
        before, _events = task.played(with_after=False)
        _after, self.just_happened = script.perform(before, task.after)
        story = _story(self.just_happened, len(task.agents)) if task.after else ""
        if is_right:
            self._solve("" if task.praise else story)
        else:
            self._fail(why_not or story)

    def _hint(self) -> str:
        if self.hints == LAST_HINT:
            return _("The answer is: {answer}").format(answer=self.task.answer_in_words)
        return self._narrow_down()

    @abstractmethod
    def _narrow_down(self) -> str:
        """The second hint."""


class ChoiceAttempt(AskAttempt):
    """An entry is the index of a choice."""

    def _take(self, entry: str) -> None:
        self._settle(int(entry) == self.task.right_choice, _(self.task.why_not(int(entry))))

    def _narrow_down(self) -> str:
        wrong = self.task.labels[self.task.right_choice - 1]
        return _("This is not the answer: {answer}").format(answer=_(wrong))


class NumberAttempt(AskAttempt):
    """An entry is a number as it was typed. Text that is no number costs nothing, and is not kept."""

    def enter(self, entry: str) -> None:
        if typed_numbers.readings(entry):
            super().enter(" ".join(entry.split()))
        elif self.verdict is Verdict.OPEN:
            self.message = Note("info", _("Type a number, such as 3, 0.25, 1/4 or 25%."))

    def _take(self, entry: str) -> None:
        self._settle(self.task.accepts(entry), _("The answer is not {number}.").format(number=entry))

    def _move(self, command: MoveCommand) -> None:
        if isinstance(command, Pick) and command.field and self.verdict is Verdict.OPEN:
            self.message = Note("info", _("Type your answer into the box."))

    def _narrow_down(self) -> str:
        answer = self.task.number
        digits = len(str(abs(int(answer))))
        step = Fraction(1, 4) if 0 < abs(answer) < 1 else Fraction(5 * 10 ** max(digits - 2, 0))
        low = answer // step * step
        return _("The answer is at least {low}, and less than {high}.").format(
            low=typed_numbers.written(low), high=typed_numbers.written(low + step)
        )


def attempt_at(task: Challenge) -> Attempt[Challenge]:
    match task:
        case Task():
            return MovesAttempt(task)
        case Mark():
            return MarkAttempt(task)
        case Judge():
            return JudgeAttempt(task)
    assert isinstance(task, Ask)
    return ChoiceAttempt(task) if task.choices else NumberAttempt(task)
