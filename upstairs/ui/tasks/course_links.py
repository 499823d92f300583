"""Tiles and links that lead from several pages into the course and to the rules."""

from collections.abc import Sequence

import htpy as h

from upstairs.engine.wording import listed
from upstairs.i18n import _, ngettext
from upstairs.lessons import path
from upstairs.lessons.topics import TITLES
from upstairs.storage.practice import is_rule
from upstairs.storage.progress import Named, Progress
from upstairs.ui.toolkit.elements import link, row
from upstairs.ui.toolkit.opening import FIRST_GAME


def tile(title: str, text: str, *onward: h.Node) -> h.Node:
    return h.section(".up-card.up-tile")[h.h2[title], h.p[text], row(onward)]


def meter(progress: Progress, tasks: Sequence[Named], more: h.Node = None) -> h.Node:
    solved = progress.solved(tasks)
    label = _("{solved} of {total} tasks").format(solved=solved, total=len(tasks))
    return h.span(".up-meter")[
        h.progress(value=solved, max=len(tasks), aria_label=label), h.small[label], more
    ]


def first_game_link() -> h.Node:
    return link(_("Play your first game"), "play", "up-button up-primary", FIRST_GAME)


def path_tile(progress: Progress) -> h.Node:
    tasks = [step.task for step in path.steps()]
    solved = progress.solved(tasks)
    unsolved = next((task.id for task in tasks if solved and not progress.stars(task)), "")
    onward = link(_("Continue") if solved else _("Start learning"), "start", "up-button up-primary", unsolved)
    text = _("Learn the base rules by moving, then play a first game against the computer.")
    return tile(
        _("Playing in ten minutes"),
        text,
        first_game_link() if solved == len(tasks) else onward,
        meter(progress, tasks),
    )


def due_sentence(due: Sequence[str]) -> str:
    rules = sum(map(is_rule, due))
    puzzles = len(due) - rules
    counts = (
        (ngettext("{count} puzzle", "{count} puzzles", puzzles), puzzles),
        (ngettext("{count} rule", "{count} rules", rules), rules),
    )
    items = listed(text.format(count=count) for text, count in counts if count)
    return _("To practise: {items}.").format(items=items)


def rule_link(name: str, on_rules_page: bool = False) -> h.Node:
    """A link to a rule's sentence. Its anchor begins with a capital so that it is not taken for a task id."""
    label, anchor = _("Rule: {rule}").format(rule=_(TITLES[name])), f"Rule-{name}"
    if on_rules_page:
        return h.a(".up-rule-link", href=f"#{anchor}")[label]
    return link(label, "rules", "up-rule-link", anchor)
