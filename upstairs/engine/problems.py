"""What keeps a well-formed layout from being played, or breaks a card rule."""

from __future__ import annotations

from collections.abc import Sequence

from upstairs.engine.causes import Cause, find_cause
from upstairs.engine.fields import CARD_FIELDS, SLOTS, corner
from upstairs.engine.files import quoted
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.engine.tower import Fields, Tower
from upstairs.i18n import _, ngettext, shown_name


class Problem(str):
    """A sentence that knows its kind and the fields to mark. One about the start fields has a `cause`."""

    kind: str
    fields: Fields
    cause: Cause | None = None

    @classmethod
    def of(cls, kind: str, fields: Fields, sentence: str) -> Problem:
        problem = cls(sentence)
        problem.kind, problem.fields = kind, fields
        return problem

    def with_cause(self, tower: Tower) -> Problem:
        """The problem with its cause added. The text for too few start fields names the cause already."""
        cause = find_cause(tower)
        problem = Problem.of(self.kind, self.fields, self if self.kind == "few_starts" else f"{self} {cause}")
        problem.cause = cause
        return problem


def find_problems(tower: Tower, card_names: Sequence[str]) -> list[Problem]:
    """The problems of a tower whose cards have these names, top row first."""
    problems = []
    for name, card in dict(zip(card_names, tower.cards, strict=True)).items():
        slots = [slot for slot, other in zip(SLOTS, card_names, strict=True) if other == name]
        for floor in card.floors_without_a_way():
            fields = tuple(f for s in slots for f in CARD_FIELDS[s] if f.floor == corner(s)[1] + floor - 1)
            sentence = _("Floor {floor} of card {card} has no way up or down.")
            sentence = sentence.format(floor=floor, card=quoted(shown_name(name)))
            problems.append(Problem.of("no_way", fields, sentence))
    if problem := start_problem(tower, Rules(), max(PLAYER_COUNTS)):
        problems.append(problem.with_cause(tower))
    return problems


def start_problem(tower: Tower, rules: Rules, players: int) -> Problem | None:
    """Why this many players cannot start, or None if they can."""
    good = tower.good_starts(rules)
    if len(good) >= players:
        return None
    if len(tower.starts) < players:
        kind, fields, count = "few_starts", tower.starts, len(tower.starts)
        sentence = ngettext(
            "Floor 1 has {count} start field that is not a lift, and {players} players need {players}.",
            "Floor 1 has {count} start fields that are not lifts, and {players} players need {players}.",
            count,
        )
    else:
        kind, fields, count = "no_roof", tuple(f for f in tower.starts if f not in good), len(good)
        sentence = ngettext(
            "{count} start field has a way to the roof, and {players} players need {players}.",
            "{count} start fields have a way to the roof, and {players} players need {players}.",
            count,
        )
    return Problem.of(kind, fields, sentence.format(count=count, players=players))
