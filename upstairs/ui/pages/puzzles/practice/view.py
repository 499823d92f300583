"""What the puzzle page shows of an own puzzle or a question, and of all that waits to be practised."""

import htpy as h

from upstairs.engine.position import Position
from upstairs.engine.rules import flags_on
from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import listed
from upstairs.i18n import _, ngettext, shown_name
from upstairs.lessons.goals import LEARNER
from upstairs.lessons.rule_questions import rule_of
from upstairs.lessons.script import Verdict
from upstairs.storage.practice import is_rule
from upstairs.ui.board.camera import zoom_button
from upstairs.ui.board.reason_marks import concerned, with_reason
from upstairs.ui.board.view import BoardView
from upstairs.ui.pages.puzzles.practice.attempt import OwnPuzzleAttempt
from upstairs.ui.pages.puzzles.practice.session import PracticeSession, Practise, Sitting
from upstairs.ui.tasks.attempt import AttemptCommand, Restart
from upstairs.ui.tasks.course_links import due_sentence, rule_link
from upstairs.ui.tasks.second_try import label
from upstairs.ui.tasks.view import answering, head, task_board
from upstairs.ui.toolkit.commands import Hint, ToggleZoom
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, folded, note, row


def practice_board(sitting: Sitting, zoomed: bool) -> BoardView:
    attempt = sitting.attempt
    view = task_board(attempt)
    if not isinstance(attempt, OwnPuzzleAttempt):
        return view._replace(focus=attempt.task.corners, walks=())
    reach = attempt.picker.reach() if attempt.open_picker else ()
    view = view._replace(context=[*reach, *view.context], other_zoom=zoomed)
    if attempt.assessment is None:
        return view
    scene = with_reason(view.scene, attempt.assessment.rationale)
    return view._replace(scene=scene, focus=concerned(scene, attempt.assessment.rationale, LEARNER))


def practice_head(ui: Controls[ToggleZoom], sitting: Sitting, zoomed: bool) -> h.Node:
    attempt, heading = sitting.attempt, h.h1(".up-puzzle-title")
    if not isinstance(attempt, OwnPuzzleAttempt):
        about = None if flags_on(attempt.task.rules) else h.small[_("Base rules")]
        return head(attempt.task, h.div[heading[_("A rule to practise")], about])
    title = h.div[heading[_("From your own game")], h.small[h.bdi[shown_name(attempt.task.tower.name)]]]
    played = _("You are Blue here. In the game you played {move}.").format(move=label(attempt.mistake))
    return head(attempt.task, (title, zoom_button(ui, zoomed)), h.p(".up-prompt")[played])


def still_to_move(start: Position) -> str:
    """Who has yet to move in a puzzle's round and, once the dice have left the panel, which are left."""
    called, last = names([Seat()] * len(start.agents)), start.starter or len(start.agents)
    if not (rivals := [called[seat] for seat in start.seats_in if LEARNER < seat < last]):
        return _("You are the last to move in this round.")
    to_come = ngettext("{rivals} moves after you.", "{rivals} move after you.", len(rivals))
    left = _("Dice left: {dice}.").format(dice=listed(start.dice)) if start.guard_points else ""
    return f"{to_come.format(rivals=listed(rivals))} {left}".strip()


def practice_turn(
    ui: Controls[AttemptCommand | Practise], session: PracticeSession, sitting: Sitting, way_out: h.Node
) -> h.Node:
    """`way_out` is offered when nothing more is due."""
    attempt, following, verdict = sitting.attempt, session.following, sitting.attempt.verdict
    is_question, is_failed = is_rule(sitting.name), verdict is Verdict.FAILED
    may_retry = is_failed and not is_question
    onward = (
        ui.button(_("Next one"), Practise(following), "" if may_retry else PRIMARY) if following else None
    )
    buttons: h.Node
    if verdict is Verdict.OPEN:
        skip = ui.button(_("Skip"), Practise(following)) if following else None
        buttons = None if is_question else ui.button(_("Hint"), Hint()), skip
    elif may_retry:
        buttons = ui.button(_("Try again"), Restart(), PRIMARY), onward
    else:
        buttons = onward or way_out
    rule = rule_link(rule_of(sitting.name, attempt.task)) if is_failed and is_question else None
    outlook = "" if verdict is Verdict.OPEN else _outlook(session, sitting.name)
    return h.section(".up-turn", data_key="turn", data_verdict=verdict.name.lower())[
        answering(ui, attempt) if verdict is Verdict.OPEN else None,
        note(attempt.message, aside(outlook) if outlook else None, rule),
        row(buttons, key=verdict.name),
    ]


def _outlook(session: PracticeSession, name: str) -> str:
    if session.list.has_retired(name):
        return _("You have mastered this one, so it leaves your list.")
    days = session.days_left.get(name, 0)
    text = ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
    return text.format(count=days) if days else ""


def own_puzzles(ui: Controls[Practise], session: PracticeSession) -> h.Node:
    """What is due, and the learner's own puzzles to pick from. One that is resting is ticked."""
    days_left, following, sitting = session.days_left, session.following, session.sitting
    if session.due:
        text = due_sentence(session.due)
    elif days_left:
        days = min(days_left.values())
        text = ngettext(
            "Nothing is due. Come back in {count} day.", "Nothing is due. Come back in {count} days.", days
        ).format(count=days)
    else:
        text = _("Review a game that you have played, and your clear mistakes become puzzles here.")
    entries = [
        ui.button(
            [number, h.small["✓"] if days_left[name] else None],
            Practise(name),
            "up-puzzle-done" if days_left[name] else "",
            aria_label=_("Your puzzle {number}").format(number=number),
            aria_description=_outlook(session, name) or None,
            aria_current=bool(sitting and sitting.name == name) and "true",
        )
        for number, name in enumerate((name for name in days_left if not is_rule(name)), 1)
    ]
    return h.section(".up-rest.up-puzzle-choice", data_key="own")[
        h.h2[_("Your own puzzles")],
        row(h.p[text], ui.button(_("Practise"), Practise(following)) if following and not sitting else None),
        folded(_("Pick one of yours"), h.div(".up-puzzle-list")[entries], key="own-list")
        if entries
        else None,
    ]
