"""What the coach says beside the board."""

from collections.abc import Sequence

from markupsafe import Markup

from upstairs.analysis import reasons
from upstairs.analysis.coach import Verdict
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.i18n import _, ngettext, percent
from upstairs.ui.markup import Note, button, note, row, tag
from upstairs.ui.play.coaching import Coaching


def remarks(coaching: Coaching | None, names: Sequence[str]) -> Markup | None:
    """A warning or the hints, in the place for messages. None if there is neither."""
    if coaching and (verdict := coaching.warning):
        why = reasons.against_move(verdict.position, verdict.played, verdict.best, names)
        choices = row(
            button(_("Rethink"), "rethink", style="up-primary"),
            button(_("Play anyway"), "anyway"),
            button(_("Hint"), "hint"),
        )
        return note(Note("bad", f"{why} {drop(verdict)}", _("Are you sure?")), choices)
    if coaching and coaching.hints:
        position, pending = coaching.picker.position, coaching.picker.pending
        entries = (
            tag(
                "li",
                button(
                    [label(line.move), " ", tag("strong", chance(line.chances[position.player or 0]))],
                    "preview",
                    str(line.move),
                    aria_pressed=str(line.move == pending).lower(),
                ),
                tag("p", reasons.for_move(position, line, names)),
            )
            for line in coaching.hints
        )
        return note(Note("info", _("The best moves, with your chance to win:")), tag("ol.up-hints", entries))
    return None


def drop(verdict: Verdict) -> str:
    best, played = (chance(line.chances[verdict.seat]) for line in (verdict.best, verdict.played))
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
