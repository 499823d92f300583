"""The board in words. The words are made from the scene, so they tell no more than the picture shows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from upstairs.art.scene import Figure, Scene, Target, Trail
from upstairs.engine.fields import FIELDS, ROOF, Field
from upstairs.engine.tower import Fields
from upstairs.engine.wording import listed
from upstairs.i18n import N_, _, ngettext

Names = Sequence[str]


def position(scene: Scene, names: Names) -> str:
    """The figures, and the marks that belong to a task."""
    agents = [figure for figure in scene.figures if figure.seat is not None]
    sentences = [
        _("{name} is on {field}.").format(name=names[one.seat or 0], field=one.field) for one in agents
    ]
    lists = (
        (N_("Guards stand on: {fields}."), [one.field for one in scene.figures if one.seat is None]),
        (N_("Blocked lifts: {fields}."), list(map(_span, scene.blocked))),
        (N_("Flags: {fields}."), scene.flags),
        (N_("Highlighted: {fields}."), scene.active),
        (N_("In question: {fields}."), scene.asked),
        (N_("Marked: {fields}."), scene.ticks),
    )
    sentences += (_(text).format(fields=listed(found)) for text, found in lists if found)
    return " ".join(sentences) or _("No figure is on the board.")


def building(scene: Scene) -> list[str]:
    """The part of the tower that is in view: its extent, then its stairs, escalators and lifts."""
    tower, shown = scene.tower, list(filter(scene.window.shows, FIELDS))
    extent = _("In view are the columns {left} to {right} and the floors {low} to {high}.").format(
        left=min(shown)[0], right=max(shown)[0], low=shown[0].floor, high=shown[-1].floor
    )
    kinds = (
        (N_("Stairs: {entries}."), tower.stairs, "–".join),
        (N_("Escalators: {entries}."), tower.escalators, _span),
        (N_("Lifts: {entries}."), tower.shafts, _span),
    )
    sentences = [extent]
    for text, runs, name in kinds:
        seen = sorted((run for run in runs if any(map(scene.window.shows, run))), key=lambda run: run[0].bit)
        sentences += [_(text).format(entries="; ".join(map(name, seen)))] if seen else []
    return sentences


def field(scene: Scene, place: Field, names: Names) -> str:
    """A field's name, then all that is on it."""
    return f"{place}: {' '.join(_facts(scene, place, names)) or _('A plain field.')}"


def floor(scene: Scene, number: int, names: Names) -> str:
    """The fields of a floor that have something on them."""
    row = [place for place in FIELDS + ROOF if place.floor == number]
    told = [field(scene, place, names) for place in row if any(_facts(scene, place, names))]
    if not row:
        return _("The tower has no floor {number}.").format(number=number)
    return " ".join(told) or _("Floor {number} has only plain fields.").format(number=number)


def walk(trail: Trail, names: Names) -> str:
    ends = {"start": trail.fields[0], "target": trail.fields[-1]}
    if trail.seat is None:
        return _("A guard moves from {start} to {target}.").format(**ends)
    return _("{name} moves from {start} to {target}.").format(name=names[trail.seat], **ends)


def targets(found: Sequence[Target]) -> str:
    """The fields that a figure can move to, the highest first, each with its number of shots."""

    def named(target: Target) -> str:
        if target.fatal:
            return _("{field} (costs your last chip)").format(field=target.field)
        shots = ngettext("{field} ({count} shot)", "{field} ({count} shots)", target.hits)
        return shots.format(field=target.field, count=target.hits) if target.hits else target.field

    return listed(map(named, sorted(found, key=lambda target: (-target.field.floor, target.field.column))))


def _span(run: Fields) -> str:
    return _("{first} to {last}").format(first=run[0], last=run[-1]) if run[1:] else run[0]


def _facts(scene: Scene, place: Field, names: Names) -> Iterator[str]:
    yield from (_who(figure, names) for figure in scene.figures if figure.field is place)
    for target in scene.targets:
        if target.field is place:
            yield from _target(target)
    marks = (
        (ROOF, N_("The roof.")),
        (scene.flags, N_("A flag.")),
        (scene.asked, N_("The field in question.")),
        (scene.ticks, N_("Marked.")),
    )
    yield from (_(text) for fields, text in marks if place in fields)
    if watching := [sight.guard for sight in scene.sights if place in sight.fields - {sight.guard}]:
        seen = ngettext(
            "In sight of the guard on {fields}.", "In sight of the guards on {fields}.", len(watching)
        )
        yield seen.format(fields=listed(watching))
    yield from _features(scene, place)
    if scene.route[-1:] == (place,) and (between := scene.route[1:-1]):
        yield _("The route goes by {fields}.").format(fields=listed(between))


def _who(figure: Figure, names: Names) -> str:
    return _("A guard.") if figure.seat is None else _("{name}’s agent.").format(name=names[figure.seat])


def _target(target: Target) -> Iterator[str]:
    yield _("A legal target.")
    if target.fatal:
        yield _("It costs your last chip.")
    elif target.hits:
        yield ngettext("{count} shot is fired.", "{count} shots are fired.", target.hits).format(
            count=target.hits
        )


def _features(scene: Scene, place: Field) -> Iterator[str]:
    tower = scene.tower
    for lower, upper in dict.fromkeys(pair for stairs in tower.stairs for pair in pairwise(stairs)):
        if lower is place:
            yield _("Stairs up to {field}.").format(field=upper)
        elif upper is place:
            yield _("Stairs down to {field}.").format(field=lower)
    for entry, exit_ in tower.escalators:
        if entry is place:
            ride = (
                _("Escalator up to {field}.")
                if exit_.floor > entry.floor
                else _("Escalator down to {field}.")
            )
            yield ride.format(field=exit_)
        elif exit_ is place:
            yield _("The escalator from {field} ends here.").format(field=entry)
    if shaft := tower.shaft_at.get(place):
        lift = _("Blocked lift: {fields}.") if shaft in scene.blocked else _("Lift: {fields}.")
        yield lift.format(fields=_span(shaft))
