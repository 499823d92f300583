"""What the coach says beside the board, and how its reasons are drawn on the board."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from upstairs.analysis.coach import sentences
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.reasons import Rationale
from upstairs.art.pictures import trails
from upstairs.art.scene import Scene, Trail
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Roll
from upstairs.engine.seats import names
from upstairs.i18n import _, ngettext, percent
from upstairs.ui.pages.play.coach.session import CoachCommand, Coaching, PlayAnyway, PreviewHint, Rethink
from upstairs.ui.pages.play.review.session import SecondTry
from upstairs.ui.pages.play.session import PlaySession
from upstairs.ui.pages.play.viewer import GameViewer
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


def drop(judgement: Judgement) -> str:
    best, played = (chance(line.chances[judgement.seat]) for line in (judgement.best, judgement.played))
    return _("Your own move lowers your chance from {best} to {played}.").format(best=best, played=played)


def chance(share: float) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100% unless the result is certain."""
    return percent(share if share in (0, 1) else min(max(share, 0.01), 0.99))


def label(move: Decision) -> str:
    if isinstance(move, AgentMove):
        text = ngettext("{die} step to {target}", "{die} steps to {target}", move.die)
        return text.format(die=move.die, target=move.target)
    if isinstance(move, GuardMove):
        return _("{guard} to {target}").format(guard=move.origin, target=move.target)
    return move.target


def with_coach(scene: Scene, session: PlaySession, viewer: GameViewer) -> tuple[Scene, list[Field]]:
    """The scene with the reason that the panel gives, if any, and the fields that must be in view for it."""
    review, coaching = session.review, viewer.coaching
    if review and (swing := review.on_the_board(viewer.replay)):
        rationale = review.review.rationales[swing.moves]
        scene = _with_doubt(scene, rationale)
        return scene, _concerned(scene, rationale, swing.seat)
    if isinstance(viewer, SecondTry) and viewer.rationale:
        rationale, draw = viewer.rationale, _with_reason
    elif coaching and coaching.in_view:
        rationale, draw = coaching.in_view, _with_doubt if coaching.warning else _with_reason
    else:
        return scene, []
    scene = draw(scene, rationale)
    return scene, _concerned(scene, rationale)


def _with_doubt(scene: Scene, rationale: Rationale) -> Scene:
    """The scene with the move in question, and what speaks against it."""
    move = rationale.move
    if not isinstance(move, Roll):
        seat = rationale.position.player if isinstance(move, AgentMove) else None
        scene = replace(
            scene, seat=seat if move.route else scene.seat, route=move.route, asked=(move.target,)
        )
    return _with_reason(scene, rationale)


def _with_reason(scene: Scene, rationale: Rationale) -> Scene:
    """Draw a reason in place of the last moves' trails.

    It shows the move that is compared, with a tick or a cross, then the moves that would follow, and the
    figures or the way that make the difference.
    """
    other, difference = rationale.other, rationale.difference
    if other:
        seat = rationale.position.player if isinstance(other, AgentMove) else None
        scene = replace(scene, trails=(), foreseen=(Trail(other.route, seat),) if other.route else ())
        mark = (other.target,)
        scene = replace(scene, refused=mark) if rationale.gap > 0 else replace(scene, ticks=mark)
    if difference is None:
        return scene
    fact, later = difference.fact, trails([event for ply in difference.sequel for event in ply.events])
    threat = (Trail(fact.threat.route, None),) if fact.threat else ()
    way = (Trail(fact.way, fact.seat),) if fact.way else ()
    stopped = difference.stopped.route if difference.stopped else ()
    foreseen = (*scene.foreseen, *later, *threat)
    return replace(scene, trails=way, foreseen=foreseen, blamed=fact.figures, wrong_route=stopped)


def _concerned(scene: Scene, rationale: Rationale, *named: int) -> list[Field]:
    """The fields that a reason marks, and those of the agents whose players it names."""
    if difference := rationale.difference:
        named += (difference.fact.seat, *(ply.player for ply in difference.sequel))
    agents = [field for field, seat in (*scene.figures, *scene.fallen) if seat in named]
    foreseen = (field for trail in scene.foreseen for field in trail.fields)
    marks = (*scene.asked, *scene.ticks, *scene.refused, *scene.blamed)
    return [*scene.route, *scene.wrong_route, *marks, *foreseen, *agents]
