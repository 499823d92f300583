"""The home page and the list of lessons: where to begin, and how far the learner has come."""

from markupsafe import Markup

from upstairs.art.pictures import game_svg
from upstairs.engine import files, links
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.i18n import _, ngettext
from upstairs.lessons import course, path
from upstairs.lessons.tasks import Lesson
from upstairs.ui import backup
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Child, Note, folded, link, link_form, note, row, tag, upload
from upstairs.ui.page import Page, export_button
from upstairs.ui.panel import Panel
from upstairs.ui.play.lobby import FIRST_GAME
from upstairs.ui.progress import Progress
from upstairs.ui.shelf import Shelf


class Home(Panel):
    """Leads to Learn and Play, and carries work from one address to another."""

    def __init__(self, page: Page) -> None:
        super().__init__(self._act)
        self._page = page
        self._message: Note | None = None
        game = Game.from_position(
            Layout.load("headquarters"), ["c9", "k11", "f13"], ["l13", "g19", "d16", "b12"]
        )
        self._picture = Markup(game_svg(game))
        self._show()
        page.on_open(self._show)

    def _act(self, action: Action) -> None:
        try:
            if action.name == "import":
                self._import(action.data)
            elif action.name == "link":
                opened = links.read(action.form["link"])
                self.visit("play" if isinstance(opened, Game) else "build", links.fragment(opened))
        except ValueError as error:
            heading = _("{file} could not be opened.").format(file=files.quoted(action.value))
            self._message = Note("bad", str(error), heading if action.value else "")
        self._show()

    def _import(self, data: bytes) -> None:
        added = backup.additions(self._page.stored, backup.read(data))
        self._page.keep_all(added)
        text = ngettext("{count} new item was imported.", "{count} new items were imported.", len(added))
        self._message = Note("good", text.format(count=len(added)))

    def _show(self) -> None:
        progress, games = Progress(self._page), Shelf(self._page, "game").entries()
        solved, total = map(sum, zip(*(_count(progress, lesson) for lesson in course.lessons()), strict=True))
        play = _tile(
            _("Play"),
            games[0].title if games else _("Against the computer, or with up to four at one screen."),
            link(_("Back to your game") if games else _("Play a game"), "play", "up-button"),
        )
        learn = _tile(
            _("The whole course"),
            _("Ten lessons teach every rule, variant and house rule."),
            link(_("Continue the course") if solved else _("See the lessons"), "learn", "up-button"),
            _meter(solved, total),
        )
        daily = tag("p.up-daily", link(_("Try the puzzle of the day"), "puzzles"))
        carry = folded(
            _("Open a link, or move your work"),
            link_form("link"),
            tag("p", _("Your stars, games and towers are kept in this browser, for this address only.")),
            row(export_button(), upload(_("Import my work"), "import", backup.MAX_BYTES)),
            note(self._message),
            key="carry",
        )
        pitch = _("Secret agents race to the helicopter on a villain’s roof, and everyone moves the guards.")
        tiles = tag(
            "div.up-tiles",
            tag("h1", "Upstairs"),
            tag("p.up-pitch", pitch),
            _path_tile(progress),
            play,
            learn,
            daily,
            carry,
        )
        self.show(tag("div.up-home", tiles, tag("div.up-picture", self._picture, aria_hidden="true")))


class LessonList(Panel):
    """The course, with the learner's stars."""

    def __init__(self, page: Page) -> None:
        super().__init__(lambda _action: None)
        self._progress = Progress(page)
        self._show()
        page.on_open(self._show)

    def _show(self) -> None:
        progress, lessons = self._progress, course.lessons()
        waiting = [(lesson, task) for lesson in lessons for task in lesson.tasks if not progress.stars(task)]
        if not waiting:
            onward = link(_("Take the final check"), "check", "up-button")
        elif waiting[0][1] is lessons[0].tasks[0]:
            onward = link(_("Begin with lesson 1"), lessons[0].page, "up-button")
        else:
            lesson, task = waiting[0]
            fragment = "" if task is lesson.tasks[0] else task.id
            onward = link(
                _("Continue: {title}").format(title=_(lesson.title)), lesson.page, "up-button", fragment
            )
        whole = _tile(_("The whole course"), _("Take the lessons in order, or pick any."), onward)
        check = _entry("✓", _("The final check"), _("Ten questions on fresh positions."), "check")
        entries = (self._lesson(number, lesson) for number, lesson in enumerate(lessons, 1))
        self.show(tag("div.up-lessons", _path_tile(progress), whole), tag("ol.up-lessons", entries, check))

    def _lesson(self, number: int, lesson: Lesson) -> Markup:
        stars = sum(map(self._progress.stars, lesson.tasks))
        earned = _("{count} of {total} stars").format(count=stars, total=3 * len(lesson.tasks))
        meter = _meter(
            *_count(self._progress, lesson), tag("small.up-stars", "★ ", earned) if stars else None
        )
        return _entry(str(number), _(lesson.title), _(lesson.summary), lesson.page, meter)


def _count(progress: Progress, lesson: Lesson) -> tuple[int, int]:
    return progress.solved(lesson.tasks), len(lesson.tasks)


def _path_tile(progress: Progress) -> Markup:
    tasks = [station.task for station in path.stations()]
    solved = progress.solved(tasks)
    if solved == len(tasks):
        onward = link(_("Play your first game"), "play", "up-button.up-primary", FIRST_GAME)
    else:
        onward = link(_("Continue") if solved else _("Start learning"), "start", "up-button.up-primary")
    text = _("Learn the base rules by moving, then play a first game against the computer.")
    return _tile(_("Playing in ten minutes"), text, onward, _meter(solved, len(tasks)))


def _tile(title: str, text: str, onward: Markup, meter: Child = None) -> Markup:
    return tag("section.up-card.up-tile", tag("h2", title), tag("p", text), row(onward, meter))


def _entry(mark: str, title: str, text: str, page: str, meter: Child = None) -> Markup:
    words = tag("span", tag("strong", title), tag("small", text), meter)
    return tag("li", link([tag("span.up-number", mark), words], page, "up-card.up-entry"))


def _meter(solved: int, total: int, more: Child = None) -> Markup:
    label = _("{solved} of {total} tasks").format(solved=solved, total=total)
    return tag(
        "span.up-meter", tag("progress", value=solved, max=total, aria_label=label), tag("small", label), more
    )
