"""Attempts at tasks that ask something: which fields, whether a move is legal, what happens next."""

from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.refusals import Refusal
from upstairs.engine.tower import Fields
from upstairs.i18n import _, ngettext
from upstairs.lessons import script
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Judge, Mark, Quiz
from upstairs.ui.tasks.attempt import LAST_HINT, Attempt, MoveCommand, story
from upstairs.ui.toolkit.commands import Note, Pick


class MarkAttempt(Attempt[Mark]):
    """A field out of reach is refused at once, with its reason. The learner says when all are marked."""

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
            self.slips += field is not task.origin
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


class QuizAttempt(Attempt[Quiz]):
    """Any answer shows what then happens."""

    def _take(self, entry: str) -> None:
        task, chosen = self.task, int(entry)
        before, _events = script.perform(task.position, task.before)
        _after, events = script.perform(before, task.after)
        self.just_happened = events
        if chosen == script.right_choice(task):
            self._solve("" if task.praise else story(events, len(task.agents)))
        else:
            self._fail(_(task.choices[chosen].because) or story(events, len(task.agents)))

    def _hint(self) -> str:
        choices, right = self.task.choices, script.right_choice(self.task)
        if self.hints == LAST_HINT:
            return _("The answer is: {answer}").format(answer=_(choices[right].label))
        return _("This is not the answer: {answer}").format(answer=_(choices[right - 1].label))
