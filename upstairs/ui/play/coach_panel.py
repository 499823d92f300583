"""What the coach says beside the board."""

from collections.abc import Sequence

import htpy as h

from upstairs.analysis.coach import sentences
from upstairs.analysis.coach.judging import Judgement
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.engine.seats import names
from upstairs.i18n import _, ngettext, percent
from upstairs.session.commands import ConfirmMove
from upstairs.session.note import Note
from upstairs.session.play.coaching import CoachCommand, Coaching, PlayAnyway, PreviewHint, Rethink
from upstairs.session.play.viewer import GameViewer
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
    """Only what is certain is called 0% or 100%."""
    return percent(share if share in (0, 1) else min(max(share, 0.01), 0.99))


def label(move: Decision) -> str:
    if isinstance(move, AgentMove):
        text = ngettext("{die} step to {target}", "{die} steps to {target}", move.die)
        return text.format(die=move.die, target=move.target)
    if isinstance(move, GuardMove):
        return _("{guard} to {target}").format(guard=move.origin, target=move.target)
    return move.target
