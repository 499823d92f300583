"""The list of lessons."""

from collections.abc import Sequence

import htpy as h

from upstairs.i18n import _, isolated
from upstairs.lessons import course, path
from upstairs.lessons.own_lessons import OwnLesson, own_lessons
from upstairs.lessons.syllabus import own_page
from upstairs.lessons.tasks import Lesson
from upstairs.storage.checks import best_result
from upstairs.storage.learners import OwnEntries
from upstairs.storage.progress import Named, Progress
from upstairs.storage.store import Store
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.course_links import meter, path_tile, tile
from upstairs.ui.toolkit.elements import icon, link
from upstairs.ui.toolkit.panel import StaticPanel


class LessonList(StaticPanel):
    """The course and the user's own notebooks, with the learner's stars."""

    def __init__(self, page: Page) -> None:
        own = own_lessons()
        super().__init__(_course(page.store, own))
        page.on_open(lambda _fragment: self.write(_course(page.store, own)))


def _course(store: Store, own: Sequence[OwnLesson]) -> h.Node:
    progress, best, chapter = Progress(store), best_result(OwnEntries(store)), course.lesson(course.CHAPTER)
    passed = bool(best) and "0" not in best
    whole = tile(
        _("The whole course"), _("Take the lessons in order, or pick any."), _way_on(progress, passed)
    )
    rules = [_lesson(str(number), one, progress) for number, one in enumerate(course.lessons(), 1)]
    score = _("{right} of {total} right").format(right=best.count("1"), total=len(best))
    check = _entry(
        "✓" if passed else "?",
        _("The final check"),
        _("Ten questions on fresh positions."),
        "check",
        h.small(".up-stars")[score] if best else None,
        passed,
    )
    return h.div(".up-course")[
        _who(OwnEntries(store)),
        h.div(".up-lessons")[path_tile(progress), whole],
        _part(_("More lessons"), [_own(one, own, progress) for one in own]),
        _part(_("The rules"), rules),
        _part(_("After the rules"), [check, _lesson(icon("die"), chapter, progress)]),
    ]


def _who(own: OwnEntries) -> h.Node:
    """Who is learning, and the ways to the class page."""
    greeting = _("{name} is learning here.").format(name=isolated(own.name))
    change = link(_("Change who is learning"), "class", fragment="who-is-learning")
    return h.p(".up-who")[
        h.strong[greeting] if own.name else None,
        link(_("Your class") if own.has("class") else _("Join or teach a class"), "class"),
        change if own.name or own.has_work else None,
    ]


def _way_on(progress: Progress, has_passed: bool) -> h.Node:
    """A link to what comes next: an unsolved task, the final check, or the chapter on playing well."""
    lessons = course.lessons()
    if not any(progress.solved(lesson.tasks) for lesson in lessons):
        return link(_("Begin with lesson 1"), lessons[0].page, "up-button")
    for lesson in [*lessons, *([course.lesson(course.CHAPTER)] if has_passed else [])]:
        if waiting := [task for task in lesson.tasks if not progress.stars(task)]:
            # Stars from the ten-minute path do not show that the lesson itself has been read.
            on_path = {step.task for step in path.steps()}
            fragment = waiting[0].id if progress.solved({*lesson.tasks} - on_path) else ""
            return link(
                _("Continue: {title}").format(title=_(lesson.title)), lesson.page, "up-button", fragment
            )
    if has_passed:
        return link(_("Play a game"), "play", "up-button")
    return link(_("Take the final check"), "check", "up-button")


def _part(heading: str, entries: Sequence[h.Node]) -> h.Node:
    return (h.h2[heading], h.ol(".up-lessons")[entries]) if entries else None


def _lesson(mark: h.Node, lesson: Lesson, progress: Progress) -> h.Node:
    is_done = progress.solved(lesson.tasks) == len(lesson.tasks)
    return _entry(
        mark, _(lesson.title), _(lesson.summary), lesson.page, _earned(progress, lesson.tasks), is_done
    )


def _own(lesson: OwnLesson, among: Sequence[OwnLesson], progress: Progress) -> h.Node:
    text, tasks = "", set(lesson.tasks)
    if lesson.is_damaged:
        text = _("This file is damaged, or is no notebook.")
    elif twin := next((one for one in among if one is not lesson and not tasks.isdisjoint(one.tasks)), None):
        text = _("A task has the same id as one in {file}, so they share their stars.").format(file=twin.path)
    is_done = bool(tasks) and progress.solved(tasks) == len(tasks)
    return _entry(
        icon("pencil"), lesson.title, text, own_page(lesson), _earned(progress, lesson.tasks), is_done
    )


def _earned(progress: Progress, tasks: Sequence[Named]) -> h.Node:
    stars = sum(map(progress.stars, tasks))
    earned = _("{count} of {total} stars").format(count=stars, total=3 * len(tasks))
    return meter(progress, tasks, h.small(".up-stars")["★ ", earned] if stars else None) if tasks else None


def _entry(mark: h.Node, title: str, text: str, page: str, earned: h.Node, is_done: bool) -> h.Node:
    words = h.span[h.strong[h.bdi[title]], h.small[text] if text else None, earned]
    number = h.span(".up-number.up-finished" if is_done else ".up-number")[mark]
    return h.li[link([number, words], page, "up-card up-entry")]
