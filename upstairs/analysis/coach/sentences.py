"""The coach's reasons in words.

A hint and a warning address the player who is to move, while a review names everyone. So most sentences come
as a pair: the first is about the reader, and the second about someone else.
"""

from collections.abc import Iterator, Sequence

from upstairs.analysis.coach import judging
from upstairs.analysis.coach.facts import Topic
from upstairs.analysis.coach.reasons import Difference, Rationale
from upstairs.bots.tower_facts import NO_WAY
from upstairs.engine import turns, wording
from upstairs.engine.events import Played
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Roll
from upstairs.engine.turns import Ply
from upstairs.i18n import N_, _, percent

Names = Sequence[str]

_GUARD_MOVE = (
    N_("You can follow up with the guard from {start} to {target}."),
    N_("{name} can move the guard from {start} to {target}."),
)
_AGENT_MOVE = N_("You can go to {target} with the {die}."), N_("{name} can go to {target} with the {die}.")
_NOTHING_BETTER = (
    N_("After that, you have nothing better than {move}."),
    N_("After that, {name} has nothing better than {move}."),
)


_ROOF = N_("Then you reach the roof, and win."), N_("Then {name} reaches the roof, and wins.")
_TRAPPED = (
    N_("Then you cannot use the {dice}, and are trapped."),
    N_("Then {name} cannot use the {dice}, and is trapped."),
)
_SHUT_IN = (
    N_("Then you cannot use the {dice}, and are trapped: your way is closed on {fields}."),
    N_("Then {name} cannot use the {dice}, and is trapped: the way is closed on {fields}."),
)
_SHOT_OUT = (
    N_("Then the guard on {fields} takes your last chip."),
    N_("Then the guard on {fields} takes {name}’s last chip."),
)
_CHIP = (
    N_("Then the guard on {fields} takes one of your chips."),
    N_("Then the guard on {fields} takes one of {name}’s chips."),
)
_CHIPS = (
    N_("Then you lose {amount} chips instead of {instead}, to shots from {fields}."),
    N_("Then {name} loses {amount} chips instead of {instead}, to shots from {fields}."),
)
_LAST_STEP = (
    N_("Then you are one step from the roof, instead of {instead}."),
    N_("Then {name} is one step from the roof, instead of {instead}."),
)
_RACE = (
    N_("Then you are {amount} steps from the roof, instead of {instead}."),
    N_("Then {name} is {amount} steps from the roof, instead of {instead}."),
)
_WAY_BLOCKED = (
    N_("Then your way is blocked on {fields}, and the way round is {amount} steps longer."),
    N_("Then {name}’s way is blocked on {fields}, and the way round is {amount} steps longer."),
)
_LIFT_BLOCKED = (
    N_("Then your lift is blocked on {fields}, and the way round is {amount} steps longer."),
    N_("Then {name}’s lift is blocked on {fields}, and the way round is {amount} steps longer."),
)
_CUT_OFF = (
    N_("Then your way to the roof is cut off on {fields}."),
    N_("Then {name}’s way to the roof is cut off on {fields}."),
)
_NO_WAY = N_("Then you have no way to the roof."), N_("Then {name} has no way to the roof.")
_ROOF_DICE = (
    N_("Then a {dice} takes you to the roof: {amount} of a die’s six faces, instead of {instead}."),
    N_("Then a {dice} takes {name} to the roof: {amount} of a die’s six faces, instead of {instead}."),
)
_POOR_DICE = (
    N_("Then a {dice} gets you no nearer to the roof."),
    N_("Then a {dice} gets {name} no nearer to the roof."),
)
_COSTLY_DICE = (
    N_("Then getting on with a {dice} costs you a chip, in sight of {fields}."),
    N_("Then getting on with a {dice} costs {name} a chip, in sight of {fields}."),
)
_NEAREST_GUARD = (
    N_("Then the guard on {fields} is close to you, where it can soon do harm."),
    N_("Then the guard on {fields} is close to {name}, where it can soon do harm."),
)
_STUCK = (
    N_(
        "Then you are stuck on a {dice}: "
        "about {share} of the next rolls can trap you, instead of {other_share}."
    ),
    N_(
        "Then {name} is stuck on a {dice}: "
        "about {share} of the next rolls can trap {name}, instead of {other_share}."
    ),
)
_TRAP_RISK = (
    N_(
        "Then about {share} of the next rolls can trap you, instead of {other_share}: "
        "the guard on {start} can go to {target}, where it stops your {dice}."
    ),
    N_(
        "Then about {share} of the next rolls can trap {name}, instead of {other_share}: "
        "the guard on {start} can go to {target}, where it stops {name}’s {dice}."
    ),
)
_SHOT_RISK = (
    N_(
        "Then about {share} of rolls let a guard shoot at you, instead of {other_share}: "
        "the one on {start} can get to {target}."
    ),
    N_(
        "Then about {share} of rolls let a guard shoot at {name}, instead of {other_share}: "
        "the one on {start} can get to {target}."
    ),
)
_BLOCK_RISK = (
    N_("Then your way is easier to block: the guard on {start} can get to {target}."),
    N_("Then {name}’s way is easier to block: the guard on {start} can get to {target}."),
)
_SPARED = {
    Topic.ROOF_DICE: N_("A {dice} would have taken {name} to the roof."),
    Topic.TRAP_RISK: N_("About {share} of rolls could have trapped {name}, and this is none of them."),
    Topic.SHOT_RISK: N_("About {share} of rolls let a guard shoot at {name}, who gets away with this one."),
}


def chance(share: float) -> str:
    """A chance as a percentage. It is never rounded to 0% or 100% unless the result is certain."""
    return percent(share if share in (0, 1) else min(max(share, 0.01), 0.99))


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
    """For the review: a roll and what it leads to, or a move and what would have been better."""
    if not isinstance(ply.move, Roll):
        return _joined(wording.narrate(Played(ply.player, ply.move), names), _against(rationale, names))
    events = [wording.narrate(event, names) for event in ply.events]
    told = _what_follows(rationale.difference, names)
    return _joined(*events, told or ("" if events[1:] else _("No single thing makes the difference.")))


def _against(rationale: Rationale, names: Names, reader: int | None = None) -> str:
    """Why a move is worse than the best. The consequence is told right after the move that it follows."""
    told, other = _what_follows(rationale.difference, names, reader), rationale.other
    better = _("The coach prefers {move}.").format(move=_move_name(other)) if other else ""
    if told and not rationale.follows_other:
        return _joined(told, better)
    return _joined(better, told or _no_reason(rationale))


def _what_follows(difference: Difference | None, names: Names, reader: int | None = None) -> str:
    if difference is None:
        return ""
    return _joined(*_sequel(difference, names, reader), _fact_sentence(difference, names, reader))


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


def _fact_sentence(difference: Difference, names: Sequence[str], reader: int | None) -> str:
    """The sentence that states a difference's fact."""
    fact = difference.fact
    text = _SPARED[fact.topic] if difference.is_spared else _template(difference)[fact.seat != reader]
    return _(text).format(
        name=names[fact.seat],
        amount=round(fact.amount),
        instead=round(difference.instead),
        share=percent(fact.amount),
        other_share=percent(difference.instead),
        fields=wording.listed(fact.figures),
        dice=_either(fact.dice),
        start=fact.threat and fact.threat.origin,
        target=fact.threat and fact.threat.target,
    )


def _template(difference: Difference) -> tuple[str, str]:
    fact = difference.fact
    blocked = _LIFT_BLOCKED if difference.is_lift else _WAY_BLOCKED
    return {
        Topic.ROOF: _ROOF,
        Topic.OUT: (_SHUT_IN if fact.figures else _TRAPPED) if fact.dice else _SHOT_OUT,
        Topic.CHIPS: _CHIP if fact.amount == 1 else _CHIPS,
        Topic.DETOUR: _CUT_OFF if fact.amount == NO_WAY else blocked,
        Topic.DISTANCE: _NO_WAY if fact.amount == NO_WAY else _LAST_STEP if fact.amount == 1 else _RACE,
        Topic.ROOF_DICE: _ROOF_DICE,
        Topic.POOR_DICE: _POOR_DICE,
        Topic.COSTLY_DICE: _COSTLY_DICE,
        Topic.NEAREST_GUARD: _NEAREST_GUARD,
        Topic.TRAP_RISK: _TRAP_RISK if fact.threat else _STUCK,
        Topic.SHOT_RISK: _SHOT_RISK,
        Topic.BLOCK_RISK: _BLOCK_RISK,
    }[fact.topic]


def _either(dice: Sequence[int]) -> str:
    words = list(map(str, dice))
    if len(dice) > 3 and dice[-1] - dice[0] < len(dice):
        return f"{dice[0]}–{dice[-1]}"
    return (
        _("{most} or {last}").format(most=", ".join(words[:-1]), last=words[-1])
        if words[1:]
        else "".join(words)
    )
