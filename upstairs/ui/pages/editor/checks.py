"""The tower's problems, and the switches of its overlays."""

from collections.abc import Collection
from functools import partial

import htpy as h

from upstairs.engine.layout import Layout
from upstairs.engine.problems import Cause, Problem
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _
from upstairs.ui.pages.editor import draft_text, pictures
from upstairs.ui.pages.editor.commands import Enlarge, Mend
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, row

OVERLAYS = {"heat": N_("Steps to the roof"), "routes": N_("Shortest routes"), "chokes": N_("Choke points")}


class ShowOverlay(Command):
    overlay: str
    on: bool


def checks(ui: Controls[Enlarge | Mend | ShowOverlay], layout: Layout, overlays: Collection[str]) -> h.Node:
    found, tower = pictures.problems(layout), layout.tower
    steps = sorted(tower.distances(Rules())[start] for start in tower.good_starts(Rules()))
    heading = _("Problems: {count}").format(count=len(found)) if found else _("✓ No problems")
    facts = []
    if steps:
        span = "–".join(map(str, dict.fromkeys((steps[0], steps[-1]))))
        facts.append(_("Steps from the starts to the roof: {span}.").format(span=span))
    if steps and "chokes" in overlays:
        chokes = listed(pictures.choke_points(tower))
        cut = _("One guard cuts every route on {fields}.").format(fields=chokes)
        facts.append(cut if chokes else _("There is no choke point."))
    switches = [
        checkbox(_(text), key in overlays, ui.on_tick(partial(ShowOverlay, key)))
        for key, text in OVERLAYS.items()
    ]
    return h.section(".up-checks", data_key="checks", data_sound=not found)[
        h.h3(aria_live="polite")[heading],
        h.ul(".up-problems")[[_problem(ui, problem) for problem in found]] if found else None,
        row(switches, key="overlays"),
        aside(" ".join(facts)) if facts else None,
    ]


def _problem(ui: Controls[Enlarge | Mend], problem: Problem) -> h.Node:
    """Picking it enlarges the first card that it is about."""
    slots = [problem.cause.slot] if problem.cause else [field.slot for field in problem.fields if field.slot]
    text = draft_text.worded(problem)
    said = ui.button(text, Enlarge(min(slots)), class_=None) if slots else text
    return h.li[said, _remedy(ui, problem.cause)]


def _remedy(ui: Controls[Mend], cause: Cause | None) -> h.Node:
    if not (cause and cause.stroke):
        return None
    promise = _("This mends it:") if cause.is_last else _("A first step:")
    button = ui.button(str(cause.stroke), Mend(cause.stroke), "up-answer")
    return h.p(".up-remedy")[promise, " ", button]
