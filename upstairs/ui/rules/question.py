"""Where can this figure go with these points? The engine's answer, as a picture and in words."""

from dataclasses import dataclass, replace
from functools import cached_property

from upstairs.art.pictures import position_scene, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine import wording
from upstairs.engine.fields import TOP_FLOOR, Field
from upstairs.engine.movement import Route
from upstairs.engine.position import MAX_POINTS, Position
from upstairs.engine.rules import DIE_FACES
from upstairs.i18n import _, ngettext
from upstairs.ui.markup import Note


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
    def possible_points(self) -> range:
        """The points that dice can give this kind of figure."""
        return range(1, MAX_POINTS + 1) if self.seat is None else DIE_FACES

    @cached_property
    def routes(self) -> dict[Field, Route]:
        return self.position.routes(self.figure, self.points)

    def scene(self, target: Field | None = None) -> Scene:
        """Every field in reach ringed, and the route to the target or the cause of its refusal."""
        scene = replace(
            position_scene(self.position),
            seat=self.seat,
            active=(self.figure,),
            blocked=self.position.mover(self.figure).blocked_shafts,
            targets=tuple(Target(field, len(self._shots(field))) for field in self.routes),
            route=self.routes[target].fields if target in self.routes else (),
        )
        refusal = self.position.why_not(self.figure, self.points, target) if target else None
        return with_refusal(scene, refusal) if refusal else scene

    def summary(self) -> str:
        """How many fields are in reach."""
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

    def ruling(self, target: Field) -> Note:
        """Whether the move may end on the target: by which route and with what result, or why not."""
        if refusal := self.position.why_not(self.figure, self.points, target):
            return Note("bad", wording.explain(refusal), _("Not allowed."))
        sentences = [_("The route is {route}.").format(route=" → ".join(self.routes[target].fields))]
        if self.position.rules.armed:
            sentences.append(self._gunfire(target))
        if self.seat is not None and target.floor == TOP_FLOOR:
            sentences.append(_("That wins, if a chip is left.") if self._shots(target) else _("That wins."))
        return Note("good", " ".join(sentences), _("Allowed."))

    def _shots(self, target: Field) -> tuple[Field | None, ...]:
        """Where the guards stand that fire at the agent, or the agents that the guard fires at."""
        if self.seat is None:
            return tuple(self.position.agents[seat] for seat in self.position.seen_by(target))
        return self.routes[target].shooters

    def _gunfire(self, target: Field) -> str:
        shots = self._shots(target)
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
