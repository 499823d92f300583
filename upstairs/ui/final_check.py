"""The final check: one try at each question, then the rules to look at again."""

import re

from markupsafe import Markup

from upstairs.engine.chance import fresh_seed
from upstairs.i18n import _
from upstairs.lessons import course, exam
from upstairs.lessons.script import Verdict
from upstairs.ui.bridge import Action
from upstairs.ui.exercise import attempt_at, head
from upstairs.ui.markup import Note, button, link, note, row, tag
from upstairs.ui.page import Page
from upstairs.ui.stage import Stage

_KEY = "check"


class FinalCheck(Stage):
    """The store holds the seed, then a 1 for each right answer and a 0 for each wrong one."""

    def __init__(self, page: Page, seed: int | None = None) -> None:
        super().__init__("up-exercise")
        self.add_class("up-alone")
        self._page = page
        self._begin(fresh_seed() if seed is None else seed, "")
        self._show()
        page.on_open(self._resume)

    def _resume(self) -> None:
        if stored := re.fullmatch(r"(\d{1,20}) ([01]{0,10})", self._page.stored.get(_KEY, "")):
            self._begin(int(stored[1]), stored[2])
        self._page.keep(_KEY, f"{self._seed} {self._answers}")
        self._show()

    def _begin(self, seed: int, answers: str) -> None:
        self._seed, self._answers, self._index = seed, answers, len(answers)
        self._topics = exam.topics(seed)
        topic = self._topics[min(self._index, len(self._topics) - 1)]
        self._attempt = attempt_at(exam.question(seed, topic))

    def _act(self, action: Action) -> None:
        attempt = self._attempt
        if action.stale:
            return
        if action.name == "answer" and not attempt.entered:
            attempt.press(action.name, action.value)
            self._answers += str(int(attempt.verdict is Verdict.SOLVED))
        elif action.name == "next":
            self._begin(self._seed, self._answers)
        elif action.name == "again":
            self._begin(fresh_seed(), "")
        elif action.name in ("click", "tap") and attempt.verdict is Verdict.OPEN:
            attempt.message = Note("info", _("Answer with one of the buttons."))
        self._page.keep(_KEY, f"{self._seed} {self._answers}")

    def _show(self) -> None:
        attempt, total = self._attempt, len(self._topics)
        over = self._index == total
        (self.add_class if over else self.remove_class)("up-result")
        stamp = self._stamp((self._seed, self._index, attempt.verdict))
        self._board.show(attempt.scene(), stamp, focus=attempt.task.corners)
        if over:
            self._panel.show(self._result())
            return
        count = _("Question {number} of {total}").format(number=self._index + 1, total=total)
        onward = _("See the result") if self._index + 1 == total else _("Next question")
        buttons = (
            None
            if attempt.verdict is Verdict.OPEN
            else row(button(onward, "next", style="up-primary"), key="next")
        )
        self._panel.show(
            head(attempt.task, tag("div.up-steps", tag("small", count))),
            tag("section.up-turn", attempt.controls(), note(attempt.message), buttons, data_key="turn"),
        )

    def _result(self) -> Markup:
        missed = [topic for topic, answer in zip(self._topics, self._answers, strict=True) if answer == "0"]
        score = _("{right} of {total} right").format(right=self._answers.count("1"), total=len(self._topics))
        verdict = _("Look at these rules again:") if missed else _("You have passed: you know the rules.")
        return tag(
            "section.up-start",
            tag("h2", score),
            tag("p", verdict),
            tag("ul.up-again", map(_way_back, missed)),
            row(
                link(_("Play a game"), "play", "up-button" if missed else "up-button.up-primary"),
                button(_("Check me on new positions"), "again"),
            ),
            data_key="result",
        )


def _way_back(topic: str) -> Markup:
    lesson, task = next(
        (one, task) for one in course.lessons() for task in one.tasks if topic in task.teaches
    )
    label = _("{rule}, in the lesson “{lesson}”").format(rule=_(exam.TOPICS[topic]), lesson=_(lesson.title))
    return tag("li", link(label, lesson.page, fragment=task.id))
