"""Attempts at tasks that ask something: which fields, whether a move is legal, what happens next."""

from dataclasses import replace

from markupsafe import Markup

from upstairs.art.pictures import trails, with_refusal
from upstairs.art.scene import Scene
from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.refusals import Refusal
from upstairs.engine.tower import Fields
from upstairs.i18n import _, ngettext
from upstairs.lessons import script
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Judge, Mark, Quiz
from upstairs.ui import dice
from upstairs.ui.attempt import LAST_HINT, Attempt, chips_row, setup_scene, story
from upstairs.ui.markup import Note, button, join, row, tag


class MarkAttempt(Attempt[Mark]):
    """A field out of reach is refused at once, with its reason. The learner says when all are marked."""

    def restart(self) -> None:
        super().restart()
        self.marked: set[Field] = set()
        self._refusal: Refusal | None = None
        self._route: Fields = ()

    @property
    def acts_on_a_tap(self) -> bool:
        return self.verdict is Verdict.OPEN

    def point(self, field: Field, by_mouse: bool) -> None:
        if self.verdict is not Verdict.OPEN:
            return
        task = self.task
        self._refusal, self._route = task.position.why_not(task.origin, task.points, field), ()
        if self._refusal:
            self.slips += field is not task.origin
            self.message = Note("bad", wording.explain(self._refusal))
        elif field in self.marked:
            self.message = Note("info", _("{field} is marked already.").format(field=field))
        else:
            self.enter(field)

    def _take(self, entry: str) -> None:
        self._refusal, self._route, self.message = None, (), None
        if entry in self.task.answer:
            self.marked.add(Field(entry))
            self._route = self._route_to(Field(entry))
            self.told = _("{field} is marked.").format(field=entry)
        elif self.marked == self.task.answer:
            self._solve()
        else:
            self.slips += 1
            self.message = Note("bad", self._how_many(), _("Not yet."))

    def controls(self) -> Markup:
        if self.verdict is not Verdict.OPEN:
            return Markup()
        return row(
            _points(self.task), button(_("That’s all of them"), "answer", "done", "up-primary"), key="mark"
        )

    def scene(self) -> Scene:
        ticks = tuple(sorted(self.marked))
        scene = replace(_figure_scene(self.task), ticks=ticks, route=self._route)
        return with_refusal(scene, self._refusal) if self._refusal else scene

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
        self._refusal, self._route = None, self._route_to(missing[0])
        return _("{field} can be reached too.").format(field=missing[0])


class JudgeAttempt(Attempt[Judge]):
    def _take(self, entry: str) -> None:
        refusal, task = self.task.refusal, self.task
        if (entry == "yes") == (refusal is None):
            self._solve("" if task.praise else self._reason())
        else:
            self._fail(self._reason(), "" if refusal else _(task.praise))

    def controls(self) -> Markup:
        if self.verdict is not Verdict.OPEN:
            return Markup()
        answers = (
            button(_("Yes, legal"), "answer", "yes", "up-answer"),
            button(_("No, not legal"), "answer", "no", "up-answer"),
        )
        return row(_points(self.task), answers, key="judge")

    def scene(self) -> Scene:
        task = self.task
        scene = _figure_scene(task)
        if self.verdict is Verdict.OPEN and self.hints < 2:
            return replace(scene, asked=(Field(task.target),))
        if task.refusal is None:
            return replace(scene, route=self._route())
        if self.verdict is Verdict.OPEN and self.hints < LAST_HINT:
            return replace(scene, route=task.refusal.route)
        return with_refusal(scene, task.refusal)

    def _route(self) -> Fields:
        return self.task.position.routes(self.task.origin, self.task.points)[Field(self.task.target)].fields

    def _reason(self) -> str:
        if self.task.refusal:
            return wording.explain(self.task.refusal)
        return _("The move is legal: it goes {route}.").format(route=" – ".join(self._route()))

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
        self.walks = trails(events)
        if chosen == script.right_choice(task):
            self._solve("" if task.praise else story(events, len(task.agents)))
        else:
            self._fail(_(task.choices[chosen].because) or story(events, len(task.agents)))

    def controls(self) -> Markup:
        if self.verdict is not Verdict.OPEN:
            return Markup()
        task = self.task
        position, _events = script.perform(task.position, task.before)
        answers = (button(_(choice.label), "answer", i, "up-answer") for i, choice in enumerate(task.choices))
        return join(
            dice.tray(position, script.coloured_dice(task.before), None, worked_out=False),
            chips_row(position),
            row(answers, key="quiz"),
        )

    def scene(self) -> Scene:
        task = self.task
        actions = task.before if self.verdict is Verdict.OPEN else (*task.before, *task.after)
        return setup_scene(task, *script.perform(task.position, actions))

    def _hint(self) -> str:
        choices, right = self.task.choices, script.right_choice(self.task)
        if self.hints == LAST_HINT:
            return _("The answer is: {answer}").format(answer=_(choices[right].label))
        return _("This is not the answer: {answer}").format(answer=_(choices[right - 1].label))


def _points(task: Mark | Judge) -> Markup:
    if task.origin in task.position.agents and task.points <= 6:
        return dice.die(task.points)
    return tag(
        "strong", ngettext("{points} point", "{points} points", task.points).format(points=task.points)
    )


def _figure_scene(task: Mark | Judge) -> Scene:
    position = task.position
    return replace(
        setup_scene(task, position),
        seat=position.agents.index(task.origin) if task.origin in position.agents else None,
        active=(task.origin,),
        blocked=position.mover(task.origin).blocked_shafts,
    )
