"""Who is on a puzzle's board, and which rules are on."""

import htpy as h

from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES, listed
from upstairs.i18n import _, ngettext
from upstairs.lessons.puzzles.collection import Puzzle
from upstairs.ui.toolkit.elements import badge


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
