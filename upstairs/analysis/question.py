"""Where can this figure go with these points? The engine's answer, in words and as a picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from upstairs.art.pictures import position_scene, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine import turns, wording
from upstairs.engine.events import Ended, ShotOut
from upstairs.engine.fields import Field
from upstairs.engine.movement import Route
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.position import MAX_POINTS, Outcome, Phase, Position
from upstairs.engine.rules import DIE_FACES
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _, ngettext


class Ruling(NamedTuple):
    """Whether a move is allowed, in words."""

    kind: Literal["good", "bad"]
    text: str
    heading: str


@dataclass(frozen=True)
class Question:
    """A figure, named by its field, and its points. Whose turn it is plays no part."""

    position: Position
    figure: Field
    points: int

    @property
    def seat(self) -> int | None:
        """The agent's player, or None for a guard."""
        agents = self.position.agents
        return agents.index(self.figure) if self.figure in agents else None

    @property
    def names(self) -> tuple[str, ...]:
        return names([Seat()] * len(self.position.agents))

    @property
    def possible_points(self) -> range:
        """The points that dice can give this kind of figure."""
        return range(1, MAX_POINTS + 1) if self.seat is None else DIE_FACES

    @cached_property
    def routes(self) -> dict[Field, Route]:
        return self.position.routes(self.figure, self.points)

    def summary(self) -> str:
        """A sentence that says how many fields are in reach."""
        count = len(self.routes)
        if self.seat is None:
            some = ngettext(
                "The guard on {figure} can reach {count} field.",
                "The guard on {figure} can reach {count} fields.",
                count,
            )
            none = _("The guard on {figure} cannot use up these points, so it cannot be moved.")
        else:
            some = ngettext(
                "The agent on {figure} can reach {count} field.",
                "The agent on {figure} can reach {count} fields.",
                count,
            )
            none = _("The agent on {figure} cannot use up these points, so this die cannot be taken.")
        return (some if count else none).format(figure=self.figure, count=count)

    def ruling(self, target: Field) -> Ruling:
        """Whether the move may end on the target: by which route and with what result, or why not."""
        if refusal := self.position.why_not(self.figure, self.points, target):
            return Ruling("bad", wording.explain(refusal), _("Not allowed."))
        sentences = [_("The route is {route}.").format(route=" → ".join(self.routes[target].fields))]
        if self.position.rules.armed:
            sentences.append(self._gunfire(target))
        return Ruling("good", " ".join([*sentences, *self._results(target)]), _("Allowed."))

    def scene(self, target: Field | None = None) -> Scene:
        """The answer as a picture: rings on all fields in reach, and the target's route or refusal."""
        position, figure, routes = self.position, self.figure, self.routes
        scene = replace(
            position_scene(position),
            seat=self.seat,
            active=(figure,),
            blocked=position.mover(figure).blocked_shafts,
            targets=tuple(Target(field, len(self.shots(field))) for field in routes),
            route=routes[target].fields if target in routes else (),
        )
        refusal = position.why_not(figure, self.points, target) if target else None
        return with_refusal(scene, refusal) if refusal else scene

    def move(self, target: Field) -> turns.Ply:
        """Play the move to a field in reach as if it were the last of its round, and return the result."""
        if self.seat is None:
            turn = self.position._replace(phase=Phase.GUARD, guard_points=self.points)
            return turns.play(turn, GuardMove(self.figure, target), search=True)
        turn = self.position._replace(phase=Phase.AGENT, player=self.seat, dice=(self.points,))
        return turns.play(turn, AgentMove(self.points, target), search=True)

    def can_be_made(self, target: Field) -> bool:
        """Whether the move is legal and does not end the game, so that one can go on asking."""
        return target in self.routes and self.move(target).position.outcome is None

    def shots(self, target: Field) -> tuple[Field | None, ...]:
        """The fields of the guards that fire at this agent, or of the agents that this guard fires at."""
        if self.seat is None:
            return tuple(self.position.agents[seat] for seat in self.position.seen_by(target))
        return self.routes[target].shooters

    def _results(self, target: Field) -> Iterator[str]:
        """Sentences on how many chips each player who is hit has left, and on who is out or has won."""
        _move, after, events = self.move(target)
        for name, before, left in zip(self.names, self.position.chips, after.chips, strict=True):
            if 0 < left < before:
                sentence = ngettext("{name} has {count} chip left.", "{name} has {count} chips left.", left)
                yield sentence.format(name=name, count=left)
        for event in events:
            if isinstance(event, Ended) and event.outcome is Outcome.ROOF:
                yield _("That wins.")
            elif isinstance(event, ShotOut | Ended):
                yield wording.narrate(event, self.names)

    def _gunfire(self, target: Field) -> str:
        shots = self.shots(target)
        if not shots:
            return _("No shot is fired.")
        if self.seat is None:
            sentence = ngettext(
                "The guard then fires at the agent on {fields}.",
                "The guard then fires at the agents on {fields}.",
                len(shots),
            )
        else:
            sentence = ngettext(
                "The guard on {fields} fires, which costs {count} chip.",
                "The guards on {fields} fire, which costs {count} chips.",
                len(shots),
            )
        return sentence.format(fields=wording.listed(shots), count=len(shots))
