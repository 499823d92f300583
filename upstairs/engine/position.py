"""A position: an immutable value with all that decides what can happen next."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from upstairs.engine.arguments import plain_int
from upstairs.engine.fields import ROOF, TOP_FLOOR, Field
from upstairs.engine.movement import Mover, Route
from upstairs.engine.refusals import Refusal, why_not
from upstairs.engine.rules import CHIPS, GUARD_COUNTS, PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import _


class _Word(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Phase(_Word):
    """What the game waits for."""

    PLACE = auto()
    ROLL = auto()
    AGENT = auto()
    GUARD = auto()
    OVER = auto()


class Outcome(_Word):
    """How a game ended: on the roof, by the last rival being trapped or shot, or with all shot at once."""

    ROOF = auto()
    TRAPPED = auto()
    SHOT = auto()
    DRAW = auto()


class Position(NamedTuple):
    """All that decides what can happen next. Guards and dice are sorted, so their order never matters."""

    tower: Tower
    rules: Rules
    agents: tuple[Field | None, ...]
    guards: Fields
    chips: tuple[int, ...]
    phase: Phase = Phase.ROLL
    player: int | None = 0
    starter: int = 0
    coloured_sum: int = 0
    dice: tuple[int, ...] = ()
    guard_points: int = 0
    winner: int | None = None
    outcome: Outcome | None = None

    def _repr_svg_(self) -> str:
        from upstairs.art.pictures import position_svg

        return position_svg(self)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        from upstairs.art.pictures import notebook_png, position_scene

        return notebook_png(position_scene(self))

    @property
    def seats_in(self) -> tuple[int, ...]:
        """The players whose agents are on the board."""
        return tuple(seat for seat, field in enumerate(self.agents) if field)

    @property
    def figures(self) -> Fields:
        """Every occupied field."""
        return (*filter(None, self.agents), *self.guards)

    def mover(self, figure: str) -> Mover:
        """The figure on a field, among the others."""
        origin = Field(figure)
        if origin not in self.figures:
            raise ValueError(_("No figure stands on {field}.").format(field=origin))
        agents = tuple(field for field in self.agents if field and field is not origin)
        guards = tuple(field for field in self.guards if field is not origin)
        return Mover(self.tower, self.rules, origin, origin in self.agents, agents, guards)

    def routes(self, figure: str, points: int) -> dict[Field, Route]:
        """Where the figure on a field could go with so many points, whoever's turn it is."""
        return self.mover(figure).routes(_check_points(points))

    def why_not(self, figure: str, points: int, target: str) -> Refusal | None:
        """Why that figure could not go to the target, or None if it could."""
        return why_not(self.mover(figure), _check_points(points), Field(target))

    def seen_by(self, guard: str) -> tuple[int, ...]:
        """The players that an armed guard would see from a field."""
        sight = self.tower.sight(Field(guard), self.rules) if self.rules.armed else ()
        return tuple([seat for seat, field in enumerate(self.agents) if field in sight])


MAX_POINTS = 11


def _check_points(points: int) -> int:
    points = plain_int(points)
    if not isinstance(points, int) or not 1 <= points <= MAX_POINTS:
        raise ValueError(
            _("A move has 1 to {limit} points, not {points}.").format(limit=MAX_POINTS, points=repr(points))
        )
    return points


def arrange(
    tower: Tower,
    rules: Rules,
    agents: Sequence[str | None],
    guards: Sequence[str] = (),
    chips: Sequence[int] | None = None,
) -> Position:
    """Figures put on a tower, before a roll. One agent is enough. Raises ValueError if it is impossible."""
    if isinstance(agents, str) or isinstance(guards, str):
        raise ValueError(_('Agents and guards are lists of fields, such as ["a1", "k1"].'))
    if len(agents) > max(PLAYER_COUNTS) or not any(agents):
        raise ValueError(_("A position needs one to four agents."))
    if len(guards) > max(GUARD_COUNTS):
        raise ValueError(_("There are at most six guards, not {count}.").format(count=len(guards)))
    placed = tuple(None if name is None else Field(name) for name in agents)
    first = next(seat for seat, field in enumerate(placed) if field)
    counts = (CHIPS,) * len(placed) if chips is None else tuple(map(plain_int, chips))
    position = Position(tower, rules, placed, posted(guards), counts, player=first, starter=first)
    _check_figures(position.figures)
    if winner := next((field for field in placed if field and field.floor == TOP_FLOOR), None):
        raise ValueError(_("An agent on {field} would already have won.").format(field=winner))
    if len(counts) != len(placed):
        raise ValueError(_("Give one number of chips for each player."))
    for field, count in zip(placed, counts, strict=True):
        if type(count) is not int or not (1 if field else 0) <= count <= CHIPS:
            raise ValueError(
                _("A player who is still in has 1 to 5 chips, not {count}.").format(count=repr(count))
            )
    return position


def posted(guards: Sequence[str]) -> Fields:
    """Guards' fields in the order that a position keeps them in."""
    fields = tuple(sorted(map(Field, guards)))
    _check_figures(fields)
    return fields


def _check_figures(figures: Fields) -> None:
    for field in figures:
        if field in ROOF:
            raise ValueError(_("No figure can stand on the roof field {field}.").format(field=field))
        if figures.count(field) > 1:
            raise ValueError(_("Two figures cannot share {field}.").format(field=field))
