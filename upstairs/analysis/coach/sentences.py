"""The coach's reasons in words. A hint and a warning speak to the mover, and a review names everyone."""

from collections.abc import Iterator, Sequence

from upstairs.analysis.coach import fact_sentences, judging
from upstairs.analysis.coach.reasons import Difference, Rationale
from upstairs.engine import turns, wording
from upstairs.engine.events import Played
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Roll
from upstairs.engine.turns import Ply
from upstairs.i18n import N_, _

Names = Sequence[str]

# Each pair has the sentence for the reader, and that for someone else.
_GUARD_MOVE = (
    N_("You can follow up with the guard from {start} to {target}."),
    N_("{name} can move the guard from {start} to {target}."),
)
_AGENT_MOVE = N_("You can go to {target} with the {die}."), N_("{name} can go to {target} with the {die}.")
_NOTHING_BETTER = (
    N_("After that, you have nothing better than {move}."),
    N_("After that, {name} has nothing better than {move}."),
)


def hint(rationale: Rationale, names: Names) -> str:
    told = _what_follows(rationale.difference, names, rationale.position.player)
    if rationale.other is None:
        if told or len(turns.legal_moves(rationale.position)) == 1:
            return told or _("It is your only move.")
        if rationale.is_best:
            return _("Most moves hardly differ here.")
        return _("It hardly differs from the best move.")
    other, is_better = _move_name(rationale.other), rationale.gap > 0
    if rationale.follows_other:
        return _joined(_("Suppose you chose {move} instead.").format(move=other), told)
    if told:
        text = _("That makes it better than {move}.") if is_better else _("That makes it worse than {move}.")
        return _joined(told, text.format(move=other))
    text = _("It is better than {move}.") if is_better else _("It is worse than {move}.")
    return _joined(text.format(move=other), _no_reason(rationale))


def warning(rationale: Rationale, names: Names) -> str:
    return _against(rationale, names, rationale.position.player)


def past(ply: Ply, rationale: Rationale, names: Names) -> str:
    """A roll and what it leads to, or a move beside the better one."""
    if not isinstance(ply.move, Roll):
        return _joined(wording.narrate(Played(ply.player, ply.move), names), _against(rationale, names))
    events = [wording.narrate(event, names) for event in ply.events]
    told = _what_follows(rationale.difference, names)
    return _joined(*events, told or ("" if events[1:] else _("No single thing makes the difference.")))


def _against(rationale: Rationale, names: Names, reader: int | None = None) -> str:
    """What follows a move is told straight after that move."""
    told, other = _what_follows(rationale.difference, names, reader), rationale.other
    better = _("The coach prefers {move}.").format(move=_move_name(other)) if other else ""
    if told and not rationale.follows_other:
        return _joined(told, better)
    return _joined(better, told or _no_reason(rationale))


def _what_follows(difference: Difference | None, names: Names, reader: int | None = None) -> str:
    if difference is None:
        return ""
    return _joined(*_sequel(difference, names, reader), fact_sentences.sentence(difference, names, reader))


def _move_name(move: Decision) -> str:
    if isinstance(move, AgentMove):
        return _("the {die}-step move to {target}").format(die=move.die, target=move.target)
    if isinstance(move, GuardMove):
        return _("the guard move from {start} to {target}").format(start=move.origin, target=move.target)
    return _("the start on {target}").format(target=move.target)


def _no_reason(rationale: Rationale) -> str:
    is_small = abs(rationale.gap) < judging.MISTAKE
    return _("The two differ only a little.") if is_small else _("No single thing makes the difference.")


def _sequel(difference: Difference, names: Names, reader: int | None) -> Iterator[str]:
    rival = names[difference.sequel[0].player] if difference.sequel else ""
    if difference.die_left:
        yield _("That leaves the {die} for {name}.").format(die=difference.die_left, name=rival)
    if difference.die_kept:
        yield _("That keeps the {die} from {name}.").format(die=difference.die_kept, name=rival)
    if stopped := difference.stopped:
        yield _("That keeps {name} from going to {target}.").format(name=rival, target=stopped.target)
    for ply in difference.sequel:
        move, name, is_other = ply.move, names[ply.player], ply.player != reader
        if isinstance(move, Decision) and ply.player == difference.fact.seat and difference.is_harm:
            yield _(_NOTHING_BETTER[is_other]).format(name=name, move=_move_name(move))
        elif isinstance(move, AgentMove):
            yield _(_AGENT_MOVE[is_other]).format(name=name, die=move.die, target=move.target)
        elif isinstance(move, GuardMove):
            yield _(_GUARD_MOVE[is_other]).format(name=name, start=move.origin, target=move.target)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
