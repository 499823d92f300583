"""Choosing a puzzle: the filter, the progress within it, and the list."""

from typing import NamedTuple

from markupsafe import Markup

from upstairs.i18n import _
from upstairs.lessons.puzzles.collection import Puzzle, puzzles
from upstairs.lessons.puzzles.themes import LEVELS, THEMES
from upstairs.ui.markup import button, folded, select, tag
from upstairs.ui.progress import Progress


class Filter(NamedTuple):
    """A theme and a level, as the form sends them. Empty means any."""

    theme: str = ""
    level: str = ""

    @classmethod
    def of(cls, theme: str, level: str) -> "Filter":
        """What is no theme or no level counts as any."""
        return cls(theme if theme in THEMES else "", level if level in map(str, LEVELS) else "")

    def matches(self) -> list[Puzzle]:
        return [
            puzzle
            for puzzle in puzzles().values()
            if self.theme in ("", puzzle.theme) and self.level in ("", str(puzzle.level))
        ]

    def next_unsolved(self, after: Puzzle, progress: Progress) -> Puzzle | None:
        """The next other puzzle that waits. After the last comes the first."""
        waiting = [one for one in self.matches() if one is not after and not progress.stars(one)]
        return min(waiting, key=lambda one: (one.number - after.number) % len(puzzles()), default=None)


def filter_form(chosen: Filter) -> Markup:
    themes = [("", _("All themes")), *((key, _(theme.name)) for key, theme in THEMES.items())]
    levels = [("", _("All levels")), *((str(key), _(name)) for key, name in LEVELS.items())]
    return tag(
        "div.up-puzzle-filter",
        tag("label", tag("small", _("Theme")), select(themes, chosen.theme, data_action="theme")),
        tag("label", tag("small", _("Level")), select(levels, chosen.level, data_action="level")),
    )


def meter(chosen: Filter, progress: Progress) -> Markup:
    matches = chosen.matches()
    solved = progress.solved(matches)
    count = _("{solved} of {total} solved").format(solved=solved, total=len(matches))
    return tag("label.up-puzzle-meter", tag("span", count), tag("progress", value=solved, max=len(matches)))


def listing(chosen: Filter, progress: Progress, in_hand: Puzzle) -> Markup:
    def entry(puzzle: Puzzle) -> Markup:
        earned = progress.stars(puzzle)
        label = _("Puzzle {number}: {count} of 3 stars").format(number=puzzle.number, count=earned)
        return button(
            [str(puzzle.number), tag("small", "★" * earned) if earned else None],
            "puzzle",
            puzzle.id,
            "up-puzzle-done" if earned else "",
            aria_label=label,
            aria_current="true" if puzzle is in_hand else None,
        )

    return folded(
        _("Pick from the list"), tag("div.up-puzzle-list", map(entry, chosen.matches())), key="list"
    )
