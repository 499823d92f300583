"""How a game begins: where the guards stand, and the checks on players and tower."""

from collections.abc import Sequence

from upstairs.engine.arguments import plain_int
from upstairs.engine.cards import LayoutError
from upstairs.engine.chance import Chance
from upstairs.engine.fields import CARD_FIELDS, CARD_WIDTH, GUARD_SLOTS
from upstairs.engine.layout import Layout
from upstairs.engine.position import Phase, Position, arrange, posted
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import CHIPS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields
from upstairs.i18n import _


def post_guards(layout: Layout, count: int | None, seed: int) -> Fields:
    """Where the guards start: on the layout's own guard fields first, and any more as the seed decides."""
    count = plain_int(count)
    if count is not None and (type(count) is not int or count not in GUARD_COUNTS):
        raise ValueError(_("A game has 4 to 6 guards, not {count}.").format(count=repr(count)))
    chance = Chance(seed, "guards")
    guards = list(layout.guards) or [chance.choice(CARD_FIELDS[slot][-CARD_WIDTH:]) for slot in GUARD_SLOTS]
    while len(guards) < (count or 0):
        guards.append(
            chance.choice([f for slot in GUARD_SLOTS for f in CARD_FIELDS[slot] if f not in guards])
        )
    return tuple(guards[:count])


def before_placing(layout: Layout, rules: Rules, players: int, guards: Sequence[str]) -> Position:
    """The first position of a whole game."""
    players = plain_int(players)
    check_players(players)
    if problem := start_problem(layout.tower, rules, players):
        raise LayoutError(_("This tower cannot be played. {problem}").format(problem=problem))
    fields = posted(guards)
    if len(fields) not in GUARD_COUNTS or any(field.slot not in GUARD_SLOTS for field in fields):
        raise ValueError(_("A game begins with 4 to 6 guards on the four highest cards."))
    return Position(layout.tower, rules, (None,) * players, fields, (CHIPS,) * players, Phase.PLACE)


def before_a_roll(
    layout: Layout,
    rules: Rules,
    agents: Sequence[str | None],
    guards: Sequence[str],
    chips: Sequence[int] | None,
    start: int = 0,
) -> Position:
    """The first position of a game that begins with its figures in place.

    `start` rolls first. If `start` is 0 and that player is out, the first player who is still in does.
    """
    check_players(len(agents))
    position = arrange(layout.tower, rules, agents, guards, chips)
    if len(position.seats_in) < 2:
        raise ValueError(_("With only one agent left, the game would be over."))
    start = plain_int(start)
    if type(start) is not int or start not in (0, *position.seats_in):
        message = _("The start player must be one of those who are still in ({seats}), not {start}.")
        raise ValueError(message.format(seats=", ".join(map(str, position.seats_in)), start=repr(start)))
    return position._replace(player=start, starter=start) if start else position


def check_players(count: int) -> None:
    if type(count) is not int or count not in PLAYER_COUNTS:
        raise ValueError(_("A game has 2 to 4 players, not {count}.").format(count=repr(count)))
