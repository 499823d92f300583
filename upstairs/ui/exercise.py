"""The widget that runs tasks, one after another on one board."""

from markupsafe import Markup

from upstairs.engine.fields import Field
from upstairs.engine.rules import flags_on
from upstairs.engine.wording import RULE_NAMES
from upstairs.i18n import _
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge, Judge, Mark, Quiz, Task
from upstairs.ui.attempt import Attempt
from upstairs.ui.attempt_moves import MovesAttempt
from upstairs.ui.attempt_questions import JudgeAttempt, MarkAttempt, QuizAttempt
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Child, button, note, row, stars, tag
from upstairs.ui.page import Page
from upstairs.ui.progress import Progress
from upstairs.ui.stage import Stage

_LAST_USED = "tab:task"
_FLOORS_ON_A_PHONE = 10


def attempt_at(task: Challenge) -> Attempt[Challenge]:
    match task:
        case Task():
            return MovesAttempt(task)
        case Mark():
            return MarkAttempt(task)
        case Judge():
            return JudgeAttempt(task)
        case Quiz():
            return QuizAttempt(task)
    raise TypeError(_("An exercise is made of tasks, and {thing} is none.").format(thing=repr(task)))


def head(task: Challenge, *above: Child) -> Markup:
    """A task's prompt, with the variants and house rules that apply."""
    rules = (tag("span.up-tag", _(RULE_NAMES[flag])) for flag in flags_on(task.position.rules))
    prompt = tag("p.up-task", _(task.prompt), " ", rules, aria_live="polite")
    return tag("section.up-head", *above, prompt, data_key="head", data_task=task.id)


class Exercise(Stage):
    """Put tasks on a board. With a page, their stars are kept, and it opens at the first unsolved one."""

    def __init__(self, *tasks: Challenge, page: Page | None = None) -> None:
        if not tasks:
            raise ValueError(_("An exercise needs at least one task."))
        super().__init__("up-exercise")
        self._tasks = tasks
        self._page = page
        self._progress = Progress(page)
        self._attempts_begun = 0
        self._go_to(0)
        self._update()
        if page:
            page.on_open(self._resume)

    def _resume(self) -> None:
        """Go to the task that the address names, or else back to the one that was last worked on."""
        assert self._page is not None
        ids, (name, notes) = [task.id for task in self._tasks], self._progress.bookmark(self._tasks)
        unsolved = [task.id for task in self._tasks if not self._progress.stars(task)]
        asked = self._page.fragment
        wanted = next(one for one in (asked, name, *unsolved, ids[0]) if one in ids)
        self._go_to(ids.index(wanted))
        if wanted == name:
            self._attempt.restore(notes)
        if wanted == asked:
            self._keep_place(self._page)
        self._update()
        if (asked or self._page.stored.get(_LAST_USED)) in {*ids} - {""}:
            self._panel.scroll_here()

    def _go_to(self, index: int) -> None:
        self._index = index
        self._attempt = attempt_at(self._tasks[index])
        self._attempts_begun += 1

    def _act(self, action: Action) -> None:
        attempt, field = self._attempt, None
        if action.name in ("hover", "click", "tap"):
            field = Field(action.value) if action.value else None
        match action.name:
            case "hover":
                attempt.hover(field)
            case "click" | "tap":
                if field:
                    attempt.point(field, by_mouse=action.name == "click")
            case "task":
                self._go_to(int(action.value))
            case "restart":
                attempt.restart()
            case "hint":
                attempt.hint()
            case _ if not action.stale:
                attempt.press(action.name, action.value)
        self._progress.record(attempt.task, attempt.stars)
        if self._page and action.name != "hover":
            self._keep_place(self._page)

    def _keep_place(self, page: Page) -> None:
        self._progress.set_bookmark(self._tasks, self._attempt.task, self._attempt.notes())
        page.keep(_LAST_USED, self._attempt.task.id)

    def _show(self) -> None:
        attempt = self._attempt
        scene = attempt.scene()
        small = scene.window.last_floor - scene.window.first_floor < _FLOORS_ON_A_PHONE
        focus = attempt.task.corners if small else attempt.focus() or attempt.task.position.figures
        moment = self._attempts_begun, attempt.moment, attempt.verdict
        self._guide.picker, self._board.confirms_taps = attempt.open_picker, attempt.acts_on_a_tap
        self._board.show(scene, self._stamp(moment), attempt.walks, focus, told=attempt.told)
        attempt.walks, attempt.told = (), None
        self._panel.show(head(attempt.task, self._steps(), self._introduction()), self._turn())

    def _steps(self) -> Markup:
        count = _("Task {number} of {total}").format(number=self._index + 1, total=len(self._tasks))
        earned = self._progress.stars(self._attempt.task)
        dots = [
            button(
                "✓" if self._progress.stars(task) else str(index + 1),
                "task",
                index,
                "up-dot.up-done" if self._progress.stars(task) else "up-dot",
                aria_label=_("Task {number}").format(number=index + 1),
                title=_("Solved") if self._progress.stars(task) else None,
                aria_current="step" if index == self._index else None,
            )
            for index, task in enumerate(self._tasks)
        ]
        return tag(
            "div.up-steps",
            tag("small", count),
            stars(earned),
            tag("span.up-dots", dots if dots[1:] else None),
        )

    def _turn(self) -> Markup:
        attempt = self._attempt
        return tag(
            "section.up-turn",
            attempt.controls(),
            note(attempt.message),
            row(self._buttons(), key=attempt.verdict.name),
            data_key="turn",
            data_verdict=attempt.verdict.name.lower(),
        )

    def _buttons(self) -> Child:
        attempt = self._attempt
        undo = button(_("Undo"), "undo") if attempt.can_undo else None
        if attempt.verdict is Verdict.FAILED:
            return button(_("Try again"), "restart", style="up-primary"), undo
        if attempt.verdict is Verdict.OPEN:
            return (
                button(_("Hint"), "hint", data_repeat=True),
                undo,
                button(_("Start over"), "restart") if undo else None,
            )
        again = button(_("Play again"), "task", self._index)
        if self._index + 1 < len(self._tasks):
            return button(_("Next task"), "task", self._index + 1, "up-primary"), again
        return self._way_on(), again

    def _introduction(self) -> Child:
        """What to read before the task."""
        return None

    def _way_on(self) -> Child:
        """What follows the last task."""
        unsolved = [index for index, task in enumerate(self._tasks) if not self._progress.stars(task)]
        if unsolved:
            return button(_("Go to an unsolved task"), "task", unsolved[0], "up-primary")
        return tag("strong", _("All done here. Read on below."))
