"""What the coach says beside the board, and which of its reasons the board shows."""

from collections.abc import Sequence

import htpy as h

from upstairs.analysis.coach import sentences
from upstairs.analysis.coach.sentences import chance
from upstairs.art.scene import Scene
from upstairs.engine.fields import Field
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.ui.board.reason_marks import concerned, with_doubt, with_reason
from upstairs.ui.pages.play.coach.session import CoachCommand, Coaching, PlayAnyway, PreviewHint, Rethink
from upstairs.ui.pages.play.review.session import SecondTry
from upstairs.ui.pages.play.session import PlaySession
from upstairs.ui.pages.play.viewer import GameViewer
from upstairs.ui.tasks.second_try import drop, label
from upstairs.ui.toolkit.commands import ConfirmMove, Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note, row


def notes(
    ui: Controls[CoachCommand | ConfirmMove], viewer: GameViewer, message: Note | None, news: Note | None
) -> h.Node:
    """The answer to the last command, or else what the coach has to say, or else the news."""
    picker, coaching = viewer.picker, viewer.coaching
    message = message or (picker.note() if picker else None)
    if coaching and not message and (coaching.warning or coaching.hints):
        return _remarks(ui, coaching, names(viewer.game.seats))
    is_risky = picker and picker.is_risky
    return note(
        message or news, ui.button(_("Move anyway"), ConfirmMove(), "up-danger") if is_risky else None
    )


def _remarks(ui: Controls[CoachCommand], coaching: Coaching, called: Sequence[str]) -> h.Node:
    rationale = coaching.rationale
    assert rationale
    if judgement := coaching.warning:
        why = sentences.warning(rationale, called)
        choices = row(
            ui.button(_("Rethink"), Rethink(), PRIMARY),
            ui.button(_("Play anyway"), PlayAnyway()),
        )
        return note(Note("bad", f"{why} {drop(judgement)}", _("Are you sure?")), choices)
    position, entries = coaching.picker.position, []
    for line in coaching.hints:
        move, share = label(line.move), chance(line.chances[position.player or 0])
        is_chosen = line.move == rationale.move
        preview = ui.button(
            [move, " ", h.strong[share]], PreviewHint(line.move), words=f"{move} {share}", pressed=is_chosen
        )
        entries.append(h.li[preview])
    hints = h.div(".up-hints")[h.ol[entries], h.p[sentences.hint(rationale, called)]]
    return note(Note("info", _("The best moves, with your chance to win:")), hints)


def with_coach(scene: Scene, session: PlaySession, viewer: GameViewer) -> tuple[Scene, list[Field]]:
    """The scene with the reason that the panel gives, if any, and the fields that must be in view for it."""
    review, coaching = session.review, viewer.coaching
    if review and (swing := review.on_the_board(viewer.replay)):
        rationale = review.review.rationales[swing.moves]
        scene = with_doubt(scene, rationale)
        return scene, concerned(scene, rationale, swing.seat)
    if isinstance(viewer, SecondTry) and viewer.assessment:
        rationale, draw = viewer.assessment.rationale, with_reason
    elif coaching and coaching.in_view:
        rationale, draw = coaching.in_view, with_doubt if coaching.warning else with_reason
    else:
        return scene, []
    scene = draw(scene, rationale)
    return scene, concerned(scene, rationale)
