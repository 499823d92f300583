"""What the final check shows: one question at a time, and then the result."""

import htpy as h

from upstairs.i18n import _
from upstairs.lessons import course, exam
from upstairs.lessons.exam import Remedy
from upstairs.lessons.script import Verdict
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.learn.final_check.session import (
    SHUFFLED,
    CheckAgain,
    CheckCommand,
    CheckSession,
    NextQuestion,
)
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.course_links import rule_link
from upstairs.ui.tasks.view import answering, head, task_board, task_still
from upstairs.ui.toolkit.choosing import option
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, link, note, row
from upstairs.ui.toolkit.towers.session import ChooseTower, TowerCommand
from upstairs.ui.toolkit.towers.view import laying_panel, tower_fold


class FinalCheck(BoardWithPanel[CheckCommand]):
    def __init__(self, page: Page, seed: int | None = None) -> None:
        self._session = CheckSession(page.store, seed)
        super().__init__("up-exercise", "up-alone")
        self._update()
        page.on_open(self._resume)

    def still(self) -> h.Node:
        """A saved notebook shows a fixed question, because the real ones change on each run."""
        return task_still(exam.question(0, exam.topics(0)[0]), _("An example"))

    def _resume(self, _fragment: str) -> None:
        self._session.resume()
        self._update()

    def _apply(self, command: CheckCommand) -> None:
        self._session.apply(command)

    def _follow_up(self) -> None:
        (self.add_class if self._session.is_over else self.remove_class)("up-result")

    def _board_view(self) -> BoardView:
        return task_board(self._session.attempt)._replace(focus=self._session.attempt.task.corners, walks=())

    def _panel_view(self, ui: Controls[CheckCommand]) -> h.Node:
        attempt, number, total = self._session.attempt, self._session.index + 1, len(self._session.topics)
        if laying := self._session.towers.laying:
            return laying_panel(ui, self._session.towers, laying)
        if self._session.is_over:
            return _result(ui, self._session), _towers(ui, self._session)
        count = _("Question {number} of {total}").format(number=number, total=total)
        onward = ui.button(
            _("See the result") if number == total else _("Next question"), NextQuestion(), PRIMARY
        )
        buttons = None if attempt.verdict is Verdict.OPEN else row(onward, key="next")
        links = row(_way_back(self._session.remedy)) if attempt.verdict is Verdict.FAILED else None
        told = note(self._session.message or attempt.message, links)
        turn = h.section(".up-turn", data_key="turn")[answering(ui, attempt), told, buttons]
        elsewhere = aside(why) if (why := self._session.why_elsewhere) else None
        above = _answers(self._session), elsewhere
        return head(attempt.task, h.small[count], above), turn, _towers(ui, self._session)


def _towers(ui: Controls[TowerCommand], check: CheckSession) -> h.Node:
    if not check.can_change_tower:
        return None
    chosen = check.towers.key_of(check.tower) if check.tower else SHUFFLED
    line = _("The standard cards, in a new order for each check.")
    shuffled = option(ui.on_value(ChooseTower), "tower", SHUFFLED, chosen, "", _("Shuffled cards"), line)
    beforehand = "" if check.tower else _("Choose a tower")
    summary = _("Try again on another tower") if check.is_over else beforehand
    fold = tower_fold(ui, check.towers, chosen, shuffled, summary=summary)
    return h.section(".up-rest", data_key="towers")[fold]


def _answers(check: CheckSession) -> h.Node:
    """A coloured bar for each question. Screen readers skip it, since the text says the same."""
    kinds = {"1": "up-right", "0": "up-wrong"}
    bars = [h.i(class_=kinds.get(answer)) for answer in check.answers.ljust(len(check.topics))]
    return h.div(".up-answers", aria_hidden="true")[bars]


def _result(ui: Controls[CheckAgain], check: CheckSession) -> h.Node:
    missed, right, total = check.to_repeat, check.answers.count("1"), len(check.topics)
    best = _("In your best check, {right} of {total} were right.").format(right=check.most_right, total=total)
    chapter = course.lesson(course.CHAPTER)
    return h.section(".up-start", data_key="result")[
        h.h2[_("{right} of {total} right").format(right=right, total=total)],
        _answers(check),
        note(check.message),
        h.p[best] if check.most_right > right else None,
        h.p[_("Look at these rules again:") if missed else _("You have passed: you know the base rules.")],
        h.ul(".up-missed")[[h.li[_way_back(remedy)] for remedy in missed]],
        row(
            link(_("Play a game"), "play", "up-button" if missed else "up-button up-primary"),
            None if missed else link(_(chapter.title), chapter.page, "up-button"),
            ui.button(_("Try again with new positions"), CheckAgain()),
        ),
    ]


def _way_back(remedy: Remedy) -> h.Node:
    lesson = next(one for one in course.lessons() if any(task.id == remedy.task for task in one.tasks))
    label = _("Practise it in “{lesson}”").format(lesson=_(lesson.title))
    return rule_link(remedy.rule), link(label, lesson.page, "up-button", remedy.task)
