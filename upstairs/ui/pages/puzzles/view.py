"""Choosing a puzzle: the filter, the progress within it, and the list."""

import htpy as h

from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES, listed
from upstairs.i18n import _, ngettext
from upstairs.lessons.puzzles import LEVELS, THEMES, Puzzle
from upstairs.ui.pages.puzzles.session import PuzzleCommand, PuzzleSession, SetLevel, SetTheme, TakePuzzle
from upstairs.ui.toolkit.choosing import share_box
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import badge, folded, row, select


def more_puzzles(ui: Controls[PuzzleCommand], session: PuzzleSession, following: Puzzle | None) -> h.Node:
    themes = [("", _("All themes")), *((key, _(theme.name)) for key, theme in THEMES.items())]
    levels = [("", _("All levels")), *((str(key), _(name)) for key, name in LEVELS.items())]
    in_hand, daily, matches = session.attempt.puzzle, session.daily, session.matches()
    solved = session.progress.solved(matches)
    count = _("{solved} of {total} solved").format(solved=solved, total=len(matches))
    entries = [_entry(ui, one, session.progress.stars(one), one is in_hand) for one in matches]
    return h.section(".up-rest.up-puzzle-choice", data_key="rest")[
        h.h2[_("More puzzles")],
        h.div(".up-puzzle-filter")[
            h.label[h.small[_("Theme")], select(themes, session.theme, ui.on_value(SetTheme))],
            h.label[h.small[_("Level")], select(levels, session.level, ui.on_value(SetLevel))],
        ],
        h.label(".up-puzzle-meter")[h.span[count], h.progress(value=solved, max=len(matches))],
        row(
            ui.button(_("Next unsolved puzzle"), TakePuzzle(following.id)) if following else None,
            None if daily is in_hand else ui.button(_("Puzzle of the day"), TakePuzzle(daily.id)),
        ),
        folded(_("Pick from the list"), h.div(".up-puzzle-list")[entries], key="list"),
        folded(_("Link to this puzzle"), share_box("puzzles", in_hand.id), key="link"),
    ]


def _entry(ui: Controls[TakePuzzle], puzzle: Puzzle, earned: int, in_hand: bool) -> h.Node:
    return ui.button(
        [puzzle.number, h.small["★" * earned] if earned else None],
        TakePuzzle(puzzle.id),
        "up-puzzle-done" if earned else "",
        aria_label=_("Puzzle {number}: {count} of 3 stars").format(number=puzzle.number, count=earned),
        aria_current=in_hand and "true",
    )


def order_of_play(puzzle: Puzzle) -> str:
    rivals, waiting = names([Seat()] * len(puzzle.agents))[1:], len(puzzle.dice) - 1
    after, before = rivals[:waiting], rivals[waiting:]
    to_come = ngettext("{rivals} moves after you.", "{rivals} move after you.", len(after))
    done = ngettext("{rivals} has moved in this round.", "{rivals} have moved in this round.", len(before))
    parts = (text.format(rivals=listed(some)) for text, some in ((to_come, after), (done, before)) if some)
    return " ".join([_("You are Blue."), *parts])


def setting(puzzle: Puzzle) -> h.Node:
    """Where the figures stand as the puzzle begins, for a phone shows only a part of the tower."""
    called = names([Seat()] * len(puzzle.agents))
    agents = [
        h.span[badge(seat), " ", _("{name} on {field}").format(name=name, field=field)]
        for seat, (name, field) in enumerate(zip(called, puzzle.task.position.agents, strict=True))
    ]
    guards = h.span[_("Guards on {fields}").format(fields=listed(puzzle.task.position.guards))]
    rules = [h.p[h.strong[_(RULE_NAMES[flag]), ":"], " ", _(RULE_SUMMARIES[flag])] for flag in puzzle.rules]
    return h.section(".up-rest.up-puzzle-setting", data_key="setting")[
        h.h2[_("As the puzzle begins")],
        h.p(".up-row")[agents, guards],
        rules or h.p[_("The base rules apply, with no variant and no house rule.")],
    ]
