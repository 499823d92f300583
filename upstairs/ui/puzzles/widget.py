"""The puzzle page: an exercise whose one task is the puzzle in hand."""

from datetime import UTC, date, datetime

from markupsafe import Markup

from upstairs.i18n import _
from upstairs.lessons.puzzles.collection import Puzzle, of_the_day, puzzles
from upstairs.lessons.puzzles.themes import LEVELS, THEMES
from upstairs.ui.bridge import Action
from upstairs.ui.exercise import Exercise
from upstairs.ui.markup import Child, Note, button, folded, join, row, share_box, stars, tag
from upstairs.ui.page import Page
from upstairs.ui.puzzles.attempt import PuzzleAttempt
from upstairs.ui.puzzles.listing import Filter, filter_form, listing, meter

_KEY = "puzzles"
"""Holds the date, the puzzle that was in hand then, and the filter's theme and level."""
_IN_THIS_TAB = "tab:puzzle"


def today() -> date:
    """The same all over the world."""
    return datetime.now(UTC).date()


class Puzzles(Exercise):
    """Opens on the puzzle that the address names, or the one in hand, or on a new day that of the day."""

    def __init__(self, page: Page) -> None:
        self._store = page
        self._filter = Filter()
        self._puzzle = of_the_day(today())
        super().__init__(self._puzzle.task, page=page)
        self.add_class("up-alone").add_class("up-puzzles")

    def _resume(self) -> None:
        stored, asked = self._store.stored, self._store.fragment
        day, in_hand, theme, level, *_more = [*stored.get(_KEY, "").split("|"), "", "", ""]
        self._filter = Filter.of(theme, level)
        wishes = asked, stored.get(_IN_THIS_TAB, ""), in_hand if day == str(today()) else ""
        self._take(next(filter(None, map(puzzles().get, wishes)), of_the_day(today())))
        if asked and asked not in puzzles():
            self._attempt.message = Note("info", _("No puzzle has this address, so here is another."))
        self._keep()
        self._update()

    def _take(self, puzzle: Puzzle) -> None:
        """Each puzzle has a bookmark of its own, so that leaving it loses no move and hides no slip."""
        self._puzzle, self._tasks = puzzle, (puzzle.task,)
        self._go_to(0)
        self._attempt.restore(self._progress.bookmark(self._tasks)[1])

    def _go_to(self, index: int) -> None:
        super()._go_to(index)
        self._attempt = PuzzleAttempt(self._puzzle)

    def _act(self, action: Action) -> None:
        match action.name:
            case "puzzle":
                self._take(puzzles()[action.value])
            case "theme":
                self._filter = Filter.of(action.value, self._filter.level)
            case "level":
                self._filter = Filter.of(self._filter.theme, action.value)
            case _:
                super()._act(action)
        if action.name != "hover":
            self._keep()

    def _keep(self) -> None:
        self._store.keep(_KEY, "|".join([str(today()), self._puzzle.id, *self._filter]))
        self._store.keep(_IN_THIS_TAB, self._puzzle.id)

    def _steps(self) -> Markup:
        puzzle = self._puzzle
        title = _("Puzzle of the day") if puzzle is of_the_day(today()) else _("Puzzle {number}")
        return tag(
            "div.up-steps",
            tag("h1.up-puzzle-title", title.format(number=puzzle.number)),
            tag("small", _(THEMES[puzzle.theme].name), " · ", _(LEVELS[puzzle.level])),
            stars(self._progress.stars(puzzle)),
        )

    def _introduction(self) -> Markup:
        if len(self._puzzle.dice) == 1:
            return tag("p.up-prompt", _("You are Blue, and last in this round."))
        return tag("p.up-prompt", _("You are Blue, and Orange moves after you."))

    def _way_on(self) -> Child:
        return self._onward(_("Next puzzle"), "up-primary") or tag(
            "strong", _("You have solved all of these puzzles.")
        )

    def _onward(self, label: str, style: str = "") -> Markup | None:
        following = self._filter.next_unsolved(self._puzzle, self._progress)
        return button(label, "puzzle", following.id, style) if following else None

    def _turn(self) -> Markup:
        daily = of_the_day(today())
        back = None if daily is self._puzzle else button(_("Puzzle of the day"), "puzzle", daily.id)
        rest = tag(
            "section.up-rest.up-puzzle-choice",
            tag("h2", _("More puzzles")),
            filter_form(self._filter),
            meter(self._filter, self._progress),
            row(self._onward(_("Next unsolved puzzle")), back),
            listing(self._filter, self._progress, self._puzzle),
            folded(_("Link to this puzzle"), share_box("puzzles", self._puzzle.id), key="link"),
            data_key="rest",
        )
        return join(super()._turn(), rest)
