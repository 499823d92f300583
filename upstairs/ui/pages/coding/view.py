"""What the panel below a step's cell shows: the verdict, the board of a miss, the hints and the solution."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import htpy as h

from upstairs.art.geometry import Window
from upstairs.art.pictures import position_scene, with_refusal
from upstairs.art.scene import Scene
from upstairs.engine.fields import FIELDS, ROOF, Field
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, ngettext, number
from upstairs.lessons.coding.checker import Miss, Returns, Trouble
from upstairs.lessons.coding.hints import GUIDANCE, solved_cell
from upstairs.lessons.coding.steps import STEPS
from upstairs.ui.pages.coding.session import SOLUTION, CodingCommand, CodingSession, ShowSolution
from upstairs.ui.tasks.course_links import rule_link
from upstairs.ui.tasks.rich_text import rich
from upstairs.ui.toolkit.commands import Hint
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import folded, row, stars

Painter = Callable[[Scene], h.Node]

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80
_MOST_FIELDS = 30
_HEADLINES = {
    Trouble.WRONG_ANSWER: N_("Not quite."),
    Trouble.WRONG_TYPE: N_("Your function returned the wrong kind of value."),
    Trouble.RAISED: N_("Your function raised an error."),
    Trouble.ENDLESS: N_("Your function did not finish, so it was stopped."),
    Trouble.SLOW: N_("Your function is too slow to be checked."),
}
_WANTED = {
    Returns.FIELDS: N_('It should return a set of fields, such as `{"b1", "d1"}`, or `set()` for none.'),
    Returns.STEPS: N_("It should return a whole number, or `None` if there is no way up."),
    Returns.CHANCE: N_("It should return a number from 0 to 1."),
}


def verdict(session: CodingSession, paint: Painter) -> h.Node:
    step, examined = session.step, session.examined
    count = _("Step {number} of {total}").format(number=STEPS.index(step) + 1, total=len(STEPS))
    head = h.div(".up-steps")[h.small[count, " · ", _(step.title)], stars(session.stars)]
    if examined is None:
        text = _("Write your code in place of the `...`, and run the cell again.")
        return head, _box("info", _("Your turn."), text)
    if examined.miss is None:
        text = _("`{function}` agrees with the engine on all {count} inputs.")
        return head, _box("good", _("Well done!"), text.format(function=step.function, count=examined.inputs))
    return head, _earlier_steps(session), _miss(examined.miss, session.pitfalls, paint)


def help_offered(ui: Controls[CodingCommand], session: CodingSession) -> h.Node:
    function, taken = session.step.function, session.hints
    if session.has_passed:
        solution = h.pre[GUIDANCE[function].solution]
        return folded(_("Compare with our solution"), solution, key="ours") if taken < SOLUTION else None
    hints = [
        _box("info", _("Hint {number} of {total}.").format(number=index, total=SOLUTION - 1), _(hint))
        for index, hint in enumerate(GUIDANCE[function].hints[:taken], 1)
    ]
    is_free = session.stars == 3
    hint = ui.button(_("Hint (costs a star)") if taken and not is_free else _("Hint"), Hint())
    label = _("Show the solution") if session.stars else _("Show the solution (leaves you one star)")
    return (
        h.div(".up-coding-help", role="status", data_key="help")[
            hints, _solution(function) if taken == SOLUTION else None
        ],
        row(hint if taken < SOLUTION - 1 else None, ui.button(label, ShowSolution()), key="ask")
        if taken < SOLUTION
        else None,
    )


def _solution(function: str) -> h.Node:
    code = solved_cell(function)
    advice = _("Put this in place of everything in the cell above, and run it. Then you can go on.")
    failed = _("The browser did not let the code be copied. It is selected, so copy it by hand.")
    box = h.textarea(readonly=True, rows=code.count("\n") + 1, wrap="off", aria_label=_("The solution"))
    return _box("info", _("The solution."), advice), h.div(".up-share")[
        box[code],
        h.button(".up-button", type="button", data_copied=_("Copied"))[_("Copy")],
        h.small(hidden=True, data_failed=True)[failed],
    ]


def _earlier_steps(session: CodingSession) -> h.Node:
    if not session.unchecked:
        return None
    text = ngettext(
        "This step builds on {functions}, which has not passed its check. Finish it, or take its solution.",
        "This step builds on {functions}, which have not passed their checks. Finish them, or take their "
        "solutions.",
        len(session.unchecked),
    )
    functions = listed(f"`{name}`" for name in session.unchecked)
    return _box("info", _("Go back first."), text.format(functions=functions))


def _miss(miss: Miss, pitfalls: Sequence[str], paint: Painter) -> h.Node:
    called, explanation = miss.called, miss.explanation
    facts: list[tuple[str, h.Node]] = [(_("The call"), h.code[miss.code])]
    if miss.trouble in (Trouble.WRONG_ANSWER, Trouble.WRONG_TYPE):
        facts.append((_("Your answer"), h.code[_shown(called.value)]))
    if miss.trouble is Trouble.WRONG_ANSWER:
        facts.append((_("The engine’s answer"), h.code[_shown(miss.right)]))
    missing, extra = _differences(miss)
    if missing:
        facts.append((_("Missing (marked ?)"), h.code[_shown(missing)]))
    if extra:
        is_marked = not extra.isdisjoint(FIELDS + ROOF)
        facts.append((_("Too many (marked ×)") if is_marked else _("Too many"), h.code[_shown(extra)]))
    if called.error is not None:
        facts.append((_("The error"), h.code[f"{type(called.error).__name__}: {called.error}"[:300]]))
    for function, text in called.lines[:1] if called.was_stopped else called.lines[-3:]:
        facts.append((_("In {function}").format(function=function), h.code[text]))
    if called.printed:
        facts.append((_("It printed"), h.pre(tabindex="0")[called.printed]))
    words = h.div[
        _box("bad", _(_HEADLINES[miss.trouble]), _advice(miss)),
        h.dl[[(h.dt[term], h.dd[value]) for term, value in facts]],
        h.p[explanation.text, " ", rule_link(explanation.rule)] if explanation else None,
        [_box("info", _("Watch out."), pitfall) for pitfall in pitfalls],
    ]
    return h.div(".up-miss")[words, None if miss.case.event else h.figure[paint(_scene(miss))]]


def _advice(miss: Miss) -> str:
    given, error = miss.called.value, miss.called.error
    match miss.trouble:
        case Trouble.ENDLESS:
            return _("Does every loop come to an end? A search must not return to fields that it has seen.")
        case Trouble.SLOW:
            return _("Its answers were right so far. Does it work out the same thing many times over?")
        case Trouble.RAISED if isinstance(error, RecursionError):
            return _("It keeps calling itself. Each call must come closer to a case in which it stops.")
        case Trouble.RAISED if isinstance(error, NameError):
            return _("Check the spelling of the name, and that you have run all the cells above.")
        case Trouble.RAISED:
            return _("To look into it, run the call below in a new cell.")
        case Trouble.WRONG_TYPE if isinstance(given, set | list) and None in given:
            return _(
                "Your answer has `None` in it. `at` gives that where there is no field, so leave it out."
            )
        case Trouble.WRONG_TYPE:
            wanted = _(_WANTED[miss.returns])
            return wanted + " " + _("Is a `return` missing?") if given is None else wanted
    if miss.returns is Returns.CHANCE and isinstance(given, float) and abs(given - miss.right) < 0.005:
        return _("Your answer is close. If you have rounded it, leave it unrounded.")
    return _("This is the simplest input we found on which you and the engine disagree.")


def _differences(miss: Miss) -> tuple[set[str], set[str]]:
    """The fields that the reader's answer lacks, and those that it should not have."""
    if miss.trouble is not Trouble.WRONG_ANSWER or miss.returns is not Returns.FIELDS:
        return set(), set()
    given: Any = miss.called.value
    return miss.right - set(given), set(given) - miss.right


def _scene(miss: Miss) -> Scene:
    case, explanation = miss.case, miss.explanation
    missing, extra = (tuple(map(Field, sorted(names & {*FIELDS, *ROOF}))) for names in _differences(miss))
    scene = replace(position_scene(case.position), active=(case.field,), blocked=case.mover.blocked_shafts)
    if explanation:
        scene = replace(scene, route=explanation.route, blamed=explanation.blamed)
        scene = with_refusal(scene, explanation.refusal) if explanation.refusal else scene
    scene = replace(scene, asked=missing, refused=extra)
    shown = [case.field, *case.position.figures, *missing, *extra, *scene.route, *scene.wrong_route]
    return replace(scene, window=Window.around([*shown, *scene.blamed], columns=8, floors=6))


def _shown(value: object) -> str:
    """A value as Python would write it, but short, and with a set's fields in order."""
    if isinstance(value, set | frozenset) and value and all(isinstance(one, str) for one in value):
        names = [f'"{name[:20]}"' for name in sorted(value)]
        return "{" + ", ".join(names[:_MOST_FIELDS]) + (", …}" if names[_MOST_FIELDS:] else "}")
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else f"{value} ≈ {number(float(value), 3)}"
    return _SHORT.repr(value)


def _box(kind: str, heading: str, text: str) -> h.Node:
    return h.div(f".up-note.up-{kind}")[h.p[h.strong[heading], " ", rich(text)]]
