"""The list of lessons."""

import htpy as h

from upstairs.i18n import _
from upstairs.lessons import course
from upstairs.lessons.tasks import Lesson
from upstairs.session.learn.final_check import best_result
from upstairs.session.storage.progress import Progress
from upstairs.session.storage.store import Store
from upstairs.ui.learn.tiles import meter, path_tile, tile
from upstairs.ui.shell.page import Page
from upstairs.ui.toolkit.elements import link
from upstairs.ui.toolkit.panel import StaticPanel


class LessonList(StaticPanel):
    """The course, with the learner's stars."""

    def __init__(self, page: Page) -> None:
        super().__init__(_course(page.store))
        page.on_open(lambda _fragment: self.write(_course(page.store)))


def _course(store: Store) -> h.Node:
    progress, lessons, best = Progress(store), course.lessons(), best_result(store)
    waiting = [(lesson, task) for lesson in lessons for task in lesson.tasks if not progress.stars(task)]
    if not waiting:
        onward = link(_("Take the final check"), "check", "up-button")
    elif len(waiting) == sum(len(lesson.tasks) for lesson in lessons):
        onward = link(_("Begin with lesson 1"), lessons[0].page, "up-button")
    else:
        lesson, task = waiting[0]
        fragment = task.id if progress.solved(lesson.tasks) else ""
        onward = link(
            _("Continue: {title}").format(title=_(lesson.title)), lesson.page, "up-button", fragment
        )
    whole = tile(_("The whole course"), _("Take the lessons in order, or pick any."), onward)
    score = _("{right} of {total} right").format(right=best.count("1"), total=len(best))
    mark, done = "✓" if best and "0" not in best else "?", h.small(".up-stars")[score] if best else None
    check = _entry(mark, _("The final check"), _("Ten questions on fresh positions."), "check", done)
    entries = [_lesson(number, lesson, progress) for number, lesson in enumerate(lessons, 1)]
    return h.div(".up-lessons")[path_tile(progress), whole], h.ol(".up-lessons")[entries, check]


def _lesson(number: int, lesson: Lesson, progress: Progress) -> h.Node:
    stars = sum(map(progress.stars, lesson.tasks))
    earned = _("{count} of {total} stars").format(count=stars, total=3 * len(lesson.tasks))
    done = meter(progress, lesson.tasks, h.small(".up-stars")["★ ", earned] if stars else None)
    return _entry(str(number), _(lesson.title), _(lesson.summary), lesson.page, done)


def _entry(mark: str, title: str, text: str, page: str, done: h.Node = None) -> h.Node:
    words = h.span[h.strong[title], h.small[text], done]
    return h.li[link([h.span(".up-number")[mark], words], page, "up-card up-entry")]
