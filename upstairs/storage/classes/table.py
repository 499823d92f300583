"""The table of a class, and the rules that most of its pupils got wrong."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from upstairs.analysis.question import Question
from upstairs.engine.fields import Field
from upstairs.engine.spreadsheet import csv_text
from upstairs.i18n import _, ngettext
from upstairs.lessons.syllabus import Unit
from upstairs.lessons.topics import TITLES
from upstairs.storage.classes.results import Results, TaskResult
from upstairs.storage.mistakes import Mistake

MAX_PUPILS = 100
STUCK_MINUTES = 3
_SHOWN_RULES = 3
_TRIED_EXAMPLES = 5


class Pupil(NamedTuple):
    id: str
    name: str
    results: Results
    in_hand: str = ""
    """In a live class, the task that the pupil is working on just now."""
    minutes: int = 0
    """For how long."""

    def at(self, task: str) -> TaskResult:
        return self.results.tasks.get(task, TaskResult())


class Totals(NamedTuple):
    solved: int
    stars: int
    hints: int


class WrongMove(NamedTuple):
    question: Question
    target: Field
    pupils: int

    def caption(self) -> str:
        points, count = self.question.points, self.pupils
        asked = ngettext(
            "Can {points} point lead from {figure} to {target}?",
            "Can {points} points lead from {figure} to {target}?",
            points,
        ).format(points=points, figure=self.question.figure, target=self.target)
        if self.target in self.question.routes:
            said = ngettext("{count} pupil thought not.", "{count} pupils thought not.", count)
        else:
            said = ngettext("{count} pupil thought so.", "{count} pupils thought so.", count)
        return f"{asked} {said.format(count=count)}"


class HardRule(NamedTuple):
    topic: str
    pupils: int
    example: WrongMove | None
    """The commonest wrong move. None if no pupil has sent a position that can be drawn."""

    @property
    def title(self) -> str:
        return _(TITLES[self.topic])


class ClassTable:
    def __init__(self, pupils: Iterable[Pupil], units: Sequence[Unit]) -> None:
        self.pupils = sorted(pupils, key=lambda pupil: unicodedata.normalize("NFKD", pupil.name).casefold())
        self.units = [unit for unit in units if unit.tasks]
        self.tasks = list(dict.fromkeys(task for unit in units for task in unit.tasks))

    def totals(self, pupil: Pupil) -> Totals:
        stars, hints = [pupil.at(task).stars for task in self.tasks], (pupil.at(t).hints for t in self.tasks)
        return Totals(sum(map(bool, stars)), sum(stars), sum(hints))

    def is_stuck(self, pupil: Pupil) -> bool:
        is_open = pupil.in_hand in self.tasks and not pupil.at(pupil.in_hand).stars
        return is_open and pupil.minutes >= STUCK_MINUTES

    def task_name(self, task: str) -> str:
        unit = next(unit for unit in self.units if task in unit.tasks)
        return _("{lesson}, task {number}").format(lesson=unit.title, number=unit.tasks.index(task) + 1)

    @cached_property
    def hard_rules(self) -> list[HardRule]:
        """A pupil counts once for a rule, however often they have broken it."""
        made: dict[str, dict[Mistake, set[str]]] = defaultdict(lambda: defaultdict(set))
        for pupil in self.pupils:
            for mistake in (one for task in self.tasks for one in pupil.at(task).wrong):
                for topic in TITLES.keys() & mistake.topics.split():
                    made[topic][mistake].add(pupil.id)
        counts = {topic: len(set[str]().union(*moves.values())) for topic, moves in made.items()}
        worst = sorted(counts, key=lambda topic: (-counts[topic], topic))[:_SHOWN_RULES]
        return [HardRule(topic, counts[topic], self._example(made[topic])) for topic in worst]

    def share(self, rule: HardRule) -> str:
        text = ngettext("{count} of {total} pupil", "{count} of {total} pupils", len(self.pupils))
        return text.format(count=rule.pupils, total=len(self.pupils))

    def to_csv(self) -> str:
        return csv_text(self._rows())

    def _example(self, moves: dict[Mistake, set[str]]) -> WrongMove | None:
        """Of equally common moves, one with a single cause makes the clearer picture."""
        towers = {digest: text for pupil in self.pupils for digest, text in pupil.results.towers.items()}
        ranked = sorted(moves, key=lambda one: (-len(moves[one]), one.topics.count(" "), one))
        for mistake in ranked[:_TRIED_EXAMPLES]:
            if question := _question(mistake, towers.get(mistake.tower, "")):
                return WrongMove(question, Field(mistake.target), len(moves[mistake]))
        return None

    def _rows(self) -> Iterator[list[object]]:
        columns = (f"{task} {count}" for task in self.tasks for count in ("stars", "hints"))
        yield ["name", *Totals._fields, "check_right", "check_answered", *columns]
        for pupil in self.pupils:
            check, begun = pupil.results.check, pupil.results.tasks
            cells = (cell for task in self.tasks for cell in (begun[task][:2] if task in begun else ("", "")))
            yield [pupil.name, *self.totals(pupil), check.count("1"), len(check), *cells]


def check_score(results: Results) -> str:
    if results.has_finished_check:
        return f"{results.check.count('1')}/{len(results.check)}"
    return f"({results.check.count('1')}/{len(results.check)})" if results.check else ""


def own_word() -> str:
    return _("Results are the word of each pupil’s browser. They can be forged, so don’t grade by them.")


@lru_cache(maxsize=64)
def _question(mistake: Mistake, tower: str) -> Question | None:
    """None if the engine refuses the position, which has come from a pupil's browser."""
    try:
        question = Question(mistake.position(tower), Field(mistake.figure), int(mistake.points))
        question.ruling(Field(mistake.target))
    except (ValueError, TypeError):
        return None
    return question
