"""The one place where rules, refusals, events and positions are put into words."""

from collections.abc import Iterable, Iterator, Sequence

from upstairs.engine import wording
from upstairs.engine.events import Ended, Event, GuardsStay, Played, Shot, ShotOut, Trapped
from upstairs.engine.fields import CARD_WIDTH, COLUMNS, FIELDS, ROOF, ROOF_FLOOR, Field, field_at
from upstairs.engine.files import quoted
from upstairs.engine.moves import AgentMove, GuardMove, Place, Roll
from upstairs.engine.position import Outcome, Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.engine.rules import DESCRIPTIONS, Rules, flags_on
from upstairs.i18n import N_, _, ngettext, shown_name

_REFUSALS = {
    Reason.STAIRS_END: N_("A staircase ends at the edge of its card: no step leads from {first} to {last}."),
    Reason.ESCALATOR_DIRECTION: N_(
        "An escalator runs one way only, and this one runs from {first} to {last}."
    ),
    Reason.ESCALATOR_MIDWAY: N_(
        "The escalator goes from {first} to {last} in one step, with no getting on or off halfway."
    ),
    Reason.ESCALATOR_FORCED: N_(
        "Escalators are forced in this game: from {first} the only step is to {last}."
    ),
    Reason.ROOF_ENDS_MOVE: N_("The move would already end, and win, on {first}: the roof is right above it."),
    Reason.EXACT_FINISH: N_("This game needs an exact finish: the last point must land on floor 21."),
    Reason.ROOF_IS_FREE: N_("The step onto the roof is free: move to a field of floor 21 to win."),
    Reason.GUARD_ON_ROOF: N_("Guards never enter the roof."),
    Reason.NO_CONNECTION: N_("No stairs, escalator or lift lead from here to {target}."),
    Reason.GAME_OVER: N_("The game is over."),
    Reason.PLACE_FIRST: N_("Every agent must be placed on floor 1 first."),
    Reason.ROLL_FIRST: N_("The start player must roll the dice first."),
    Reason.AGENT_FIRST: N_("The agent moves first, and a guard only after it."),
    Reason.GUARD_NEXT: N_("The agent has moved. Now a guard must move."),
    Reason.ALREADY_ROLLED: N_("The dice are rolled once a round, and this round is not over."),
    Reason.ALREADY_PLACED: N_("The agents have all been placed."),
    Reason.NOT_FLOOR_ONE: N_("Agents start on floor 1, and {target} is higher up."),
    Reason.START_ON_LIFT: N_("No agent may start on a lift field such as {target}."),
    Reason.DIE_UNUSABLE: N_("The {points} cannot be taken: the agent has no way to use it up."),
    Reason.NO_GUARD_THERE: N_("No guard stands on {target}."),
    Reason.GUARD_STUCK: N_("The guard on {target} cannot use up all its points. Choose another guard."),
    Reason.NOTHING_TO_UNDO: N_("There is no move to take back."),
    Reason.NO_SUCH_FIELD: N_("The tower has no field {text}."),
    Reason.NOTATION: N_(
        '{text} is not a move. Moves look like "place a1", "roll 3 5 / 5 2", "agent 5 c4" or "guard f21 h19".'
    ),
}

RULE_NAMES = {flag: rule.label for flag, rule in DESCRIPTIONS.items()}
RULE_SUMMARIES = {flag: rule.summary for flag, rule in DESCRIPTIONS.items()}


def rules_in_words(rules: Rules) -> str:
    """The names of the rules that are on, or "Base rules" if none is."""
    return ", ".join(_(RULE_NAMES[flag]) for flag in flags_on(rules)) or _("Base rules")


def listed(items: Iterable[object]) -> str:
    """Items as a sentence lists them: "2, 5 and 6"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("{most} and {last}").format(most=", ".join(words[:-1]), last=words[-1])


def explain(refusal: Refusal) -> str:
    """Why a move is refused."""
    sentences = [_cause(cause, refusal) for cause in refusal.causes]
    if refusal.reason is not Reason.POINTS_LEFT and 0 < (refusal.distance or 0) < refusal.points:
        # The target is near. Say so first, then what closes the longer way.
        sentences.insert(0, _points_left(refusal))
        if refusal.reason not in (Reason.ENTERED_TWICE, Reason.EXACT_FINISH):
            sentences.insert(1, _("The longer way is closed."))
    return " ".join(sentences)


def _cause(cause: Refusal, whole: Refusal) -> str:
    if cause.reason is Reason.POINTS_LEFT:
        return _points_left(cause)
    return _template(cause, whole).format(
        target=cause.target,
        first="".join(cause.fields[:1]),
        last="".join(cause.fields[-1:]),
        figures=listed(cause.figures),
        points=cause.points,
        distance=cause.distance,
        dice=listed(cause.dice),
        text=quoted(cause.text),
    )


def _points_left(cause: Refusal) -> str:
    if not cause.distance:
        return _("A figure cannot stay where it is: all points must be used.")
    return ngettext(
        "All {points} points must be used, and {target} is only {distance} step away.",
        "All {points} points must be used, and {target} is only {distance} steps away.",
        cause.distance,
    ).format(points=cause.points, target=cause.target, distance=cause.distance)


def _template(cause: Refusal, whole: Refusal) -> str:
    count = len(cause.figures)
    match cause.reason:
        case Reason.TOO_FAR if cause is not whole.causes[-1]:
            return _(
                "That is too far: the way to {target} takes {distance} steps, not {points}, and is closed."
            )
        case Reason.TOO_FAR if cause is not whole:
            return _("It is also too far: the way to {target} takes {distance} steps, not {points}.")
        case Reason.TOO_FAR if cause.fields:
            return _(
                "That is too far: with this lift stopped, "
                "the way to {target} takes {distance} steps, not {points}."
            )
        case Reason.TOO_FAR:
            return _(
                "That is too far: the shortest open way to {target} takes {distance} steps, not {points}."
            )
        case Reason.ROOF_ENDS_MOVE if any(cause.fields[0] in other.figures for other in whole.causes):
            return _("Even if {first} were free, the move would end there: the roof is right above it.")
        case Reason.DIE_NOT_THERE:
            return ngettext(
                "There is no {points} to take. The die that is left shows {dice}.",
                "There is no {points} to take. The dice that are left show {dice}.",
                len(cause.dice),
            )
        case Reason.ENTERED_TWICE if cause.target == cause.route[0]:
            return _("A move never returns to the field where it began.")
        case Reason.ENTERED_TWICE:
            return _("You cannot use them up by turning back: a move may not visit {first} twice.")
        case Reason.OCCUPIED if cause.guards:
            return _("The guard on {target} occupies that field, and two figures never share one.")
        case Reason.OCCUPIED:
            return _("The agent on {target} occupies that field, and two figures never share one.")
        case Reason.GUARD_IN_THE_WAY:
            return ngettext(
                "The guard on {figures} is in the way: agents cannot jump guards.",
                "The guards on {figures} are in the way: agents cannot jump guards.",
                count,
            )
        case Reason.AGENT_IN_THE_WAY:
            return ngettext(
                "The agent on {figures} is in the way: guards cannot jump agents.",
                "The agents on {figures} are in the way: guards cannot jump agents.",
                count,
            )
        case Reason.SHAFT_BLOCKED if count > 1:
            return _("The figures on {figures} block the shaft, so this lift does not run.")
        case Reason.SHAFT_BLOCKED if cause.guards:
            return _("The guard on {figures} has the cabin and blocks the shaft, so this lift does not run.")
        case Reason.SHAFT_BLOCKED:
            return _("The agent on {figures} has the cabin and blocks the shaft, so this lift does not run.")
        case Reason.COLOURED_DICE if cause.points == 1:
            return _("The easy variant rolls one coloured die, which shows 1 to 8.")
        case Reason.COLOURED_DICE:
            return _("A roll has two coloured dice, which show 1 to 6 each.")
        case Reason.NEUTRAL_DICE:
            return _(
                "A roll has one neutral die for each player still in: {points} now, showing 1 to 6 each."
            )
    return _(_REFUSALS[cause.reason])


def narrate(event: Event, names: Sequence[str]) -> str:
    """What happened, for players with these names."""
    match event:
        case Played():
            return _played(event, names[event.player])
        case Shot(player, guard, left):
            return ngettext(
                "The guard on {guard} shoots at {name}, who has {left} chip left.",
                "The guard on {guard} shoots at {name}, who has {left} chips left.",
                left,
            ).format(guard=guard, name=names[player], left=left)
        case ShotOut(player, field):
            return _("{name} has lost the last chip on {field} and is out.").format(
                name=names[player], field=field
            )
        case Trapped(player, field, dice):
            return ngettext(
                "{name} is trapped on {field}, cannot use the {dice}, and is out.",
                "{name} is trapped on {field}, can use none of the dice {dice}, and is out.",
                len(set(dice)),
            ).format(name=names[player], field=field, dice=listed(sorted(set(dice))))
        case GuardsStay(0):
            return _("That leaves no points for a guard.")
        case GuardsStay(points):
            return ngettext(
                "No guard can move {points} step, so none moves.",
                "No guard can move {points} steps, so none moves.",
                points,
            ).format(points=points)
        case Ended(winner, outcome):
            return _ending(None if winner is None else names[winner], outcome)


def _played(event: Played, name: str) -> str:
    match move := event.move:
        case Place():
            return _("{name} starts on {field}.").format(name=name, field=move.target)
        case Roll():
            return _("{name} rolls a coloured sum of {sum} and the neutral dice {dice}.").format(
                name=name, sum=sum(move.coloured), dice=listed(move.neutral)
            )
        case AgentMove():
            sentence = _("{name} takes the {die} and moves from {start} to {target}.")
            return sentence.format(name=name, die=move.die, start=move.route[0], target=move.target)
        case GuardMove():
            if event.blocks:
                sentence = _("{name} moves a guard from {start} to {target}, which blocks the lift.")
            else:
                sentence = _("{name} moves a guard from {start} to {target}.")
            return sentence.format(name=name, start=move.origin, target=move.target)


def _ending(winner: str | None, outcome: Outcome) -> str:
    if outcome is Outcome.DRAW:
        return _("One guard took the last chips of all who were left, so the game is a draw.")
    if winner is None:
        return _("No agent is left.")
    sentences = {
        Outcome.ROOF: _("{name} reaches the roof and gets away in the helicopter."),
        Outcome.TRAPPED: _("{name} wins as the only agent left: the last rival was trapped."),
        Outcome.SHOT: _("{name} wins as the only agent left: the last rival ran out of chips."),
    }
    return sentences[outcome].format(name=winner)


def describe(tower_name: str, position: Position, names: Sequence[str], last_events: Sequence[Event]) -> str:
    """A position as plain text: the tower, its figures, and whose turn it is."""
    key = _("G guard   # stairs   | lift   ^ v escalator up, down   o its exit   = roof")
    ending = [wording.narrate(event, names) for event in last_events if isinstance(event, Ended)]
    lines = [shown_name(tower_name) or _("A tower with no name"), *_picture(position), key, ""]
    return "\n".join([*lines, *_figures(position, names), *(ending or _turn(position, names))])


def _picture(position: Position) -> Iterator[str]:
    def line(label: object, cells: Sequence[str]) -> str:
        cards = (" ".join(cells[first : first + CARD_WIDTH]) for first in range(0, len(cells), CARD_WIDTH))
        return f"{label:>2}  {'  '.join(cards)}".rstrip()

    signs = _signs(position)
    for floor in range(ROOF_FLOOR, 0, -1):
        fields = (field_at(column, floor) for column in range(len(COLUMNS)))
        yield line(floor, [signs[field] if field else " " for field in fields])
    yield line("", COLUMNS)


def _signs(position: Position) -> dict[Field, str]:
    tower = position.tower
    return (
        dict.fromkeys(FIELDS, ".")
        | dict.fromkeys(ROOF, "=")
        | dict.fromkeys(tower.shaft_at, "|")
        | {field: "#" for stairs in tower.stairs for field in stairs}
        | {exit_: "o" for _entry, exit_ in tower.escalators}
        | {entry: "^" if exit_.floor > entry.floor else "v" for entry, exit_ in tower.escalators}
        | dict.fromkeys(position.guards, "G")
        | {field: str(number) for number, field in enumerate(position.agents, 1) if field}
    )


def _figures(position: Position, names: Sequence[str]) -> Iterator[str]:
    for number, (name, field, chips) in enumerate(
        zip(names, position.agents, position.chips, strict=True), 1
    ):
        if field is None:
            text = _("{name} is not placed yet.") if position.phase is Phase.PLACE else _("{name} is out.")
        elif position.rules.armed:
            text = ngettext(
                "{name} is on {field} with {chips} chip.", "{name} is on {field} with {chips} chips.", chips
            )
        else:
            text = _("{name} is on {field}.")
        yield f"{number}  {text.format(name=name, field=field, chips=chips)}"
    if position.guards:
        yield "G  " + ", ".join(position.guards)


def _turn(position: Position, names: Sequence[str]) -> list[str]:
    assert position.player is not None
    if position.phase is Phase.PLACE:
        text = _("It is {name}’s turn to place the agent.")
    elif position.phase is Phase.ROLL:
        text = _("It is {name}’s turn to roll.")
    elif position.phase is Phase.AGENT:
        text = _("It is {name}’s turn to move the agent. Neutral dice: {dice}. Coloured sum: {sum}.")
    else:
        text = _("It is {name}’s turn to move a guard. Points: {points}.")
    name, dice = names[position.player], wording.listed(position.dice)
    return [text.format(name=name, dice=dice, sum=position.coloured_sum, points=position.guard_points)]
