"""The kernel's side of a handout: while a lesson runs, its widgets and examples show their form for paper."""

from collections.abc import Callable
from typing import Any

import htpy as h
from IPython.core.formatters import DisplayFormatter
from IPython.display import display
from ipywidgets import Widget

from upstairs.i18n import language
from upstairs.ui.board.standalone import Board, Stepper
from upstairs.ui.pages.learn.example import Example, Examples
from upstairs.ui.pages.learn.handout.view import card, page_head, task_card
from upstairs.ui.pages.learn.sandbox import BarChart, Sandbox
from upstairs.ui.tasks.widget import Exercise
from upstairs.ui.toolkit.panel import HasStill, StaticPanel

LIVE = "upstairs/live"
"""An output has this entry if it stands for something that is meant to be tried on a screen."""


def show_for_paper(formatter: DisplayFormatter, *, answers: bool) -> None:
    """From now on, let the kernel's formatter show each of our things as it is to be printed."""

    def bundle(thing: object) -> dict[str, str]:
        data = {"text/html": str(h.fragment[_on_paper(thing, answers)])}
        return data | {LIVE: ""} if isinstance(thing, Sandbox) else data

    for_type: Callable[[type, Any], object] = formatter.mimebundle_formatter.for_type
    # A class's own way to show itself comes before that of its base class, so each must be named.
    for kind in (Example, Examples, HasStill, Widget):
        for_type(kind, bundle)


def show_head(*, answers: bool) -> None:
    """Show the top of the page. This runs last, when the lesson has chosen its language."""
    data = {"text/html": str(h.fragment[page_head(answers)])}
    display(data, metadata={"language": language()}, raw=True)  # type: ignore[no-untyped-call]


def _on_paper(thing: object, answers: bool) -> h.Node:
    match thing:
        case Exercise():
            return _row([task_card(task, answers) for task in thing.tasks])
        case Example():
            return _row([card(thing.scene, thing.words)])
        case Examples():
            return _row([card(example.scene, example.words) for example in thing.examples])
        case Board():
            return _row([card(thing.pointer.described, None)])
        case Sandbox(picture=Board() as board):
            moves = [control.words() for control in thing.controls if isinstance(control, Stepper)]
            return _row([card(board.pointer.described, moves)])
        case Sandbox():
            return _on_paper(thing.picture, answers)
        case StaticPanel() if not isinstance(thing, BarChart):
            return None  # The navigation, and the links to other lessons.
        case HasStill():
            return thing.still()
    return [_on_paper(child, answers) for child in getattr(thing, "children", ())]


def _row(cards: list[h.Node]) -> h.Node:
    return h.div(".up-sheets")[cards]
