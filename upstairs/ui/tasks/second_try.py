"""A decision that is made again, in a game's review or as a puzzle, and what the coach says about it."""

from collections.abc import Sequence
from typing import NamedTuple

from upstairs.analysis.coach import judging, reasons, sentences
from upstairs.analysis.coach.judging import Judgement
from upstairs.analysis.coach.reasons import Rationale
from upstairs.analysis.coach.sentences import chance
from upstairs.engine.moves import AgentMove, Decision, GuardMove
from upstairs.i18n import _, ngettext
from upstairs.ui.toolkit.commands import Note


class Assessment(NamedTuple):
    rationale: Rationale
    note: Note


def is_good(judgement: Judgement) -> bool:
    """Whether the move is about as good as the best."""
    return judgement.loss < judging.SLIP


def assess(first_try: Judgement, move: Decision, called: Sequence[str]) -> Assessment:
    """Judge a legal move beside the one that was played in the game."""
    judged = judging.judge(first_try.position, move)
    if is_good(judged):
        rationale = reasons.compare(judged.position, judged.played, first_try.played)
        now = _("Your chance to win is {chance}.").format(chance=chance(judged.played.chances[judged.seat]))
        return Assessment(
            rationale, Note("good", f"{sentences.hint(rationale, called)} {now}", _("Well found!"))
        )
    rationale, better = reasons.for_warning(judged), judged.loss < first_try.loss - judging.SLIP
    heading = _("Better, but not the best.") if better else _("That is no better.")
    text = f"{sentences.warning(rationale, called)} {drop(judged)}"
    return Assessment(rationale, Note("info" if better else "bad", text, heading))


def drop(judgement: Judgement) -> str:
    best, played = (chance(line.chances[judgement.seat]) for line in (judgement.best, judgement.played))
    return _("Your own move lowers your chance from {best} to {played}.").format(best=best, played=played)


def label(move: Decision) -> str:
    if isinstance(move, AgentMove):
        text = ngettext("{die} step to {target}", "{die} steps to {target}", move.die)
        return text.format(die=move.die, target=move.target)
    if isinstance(move, GuardMove):
        return _("{guard} to {target}").format(guard=move.origin, target=move.target)
    return move.target
