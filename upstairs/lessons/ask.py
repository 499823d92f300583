"""A question whose answer its author gives: a number to type, or one of several choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Rational, Real

from upstairs.engine import files
from upstairs.engine.arguments import plain_int
from upstairs.engine.events import Event
from upstairs.engine.position import Phase, Position
from upstairs.engine.rules import CHIPS
from upstairs.engine.slips import list_of, wrong_value
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _
from upstairs.lessons import script, typed_numbers
from upstairs.lessons.tasks import Challenge, Turn

Number = float | Fraction | Decimal
_LARGEST = 10**15


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ask(Challenge):
    """Ask for a number, or with `choices` for one of them. Without `agents` no board is shown."""

    agents: Sequence[str | None] = ()
    answer: Number | str
    choices: Sequence[Number | str] | Mapping[str, str] = ()
    """A list, or a dictionary from each choice to the explanation for someone who picks it wrongly."""
    tolerance: Number | str = 0
    """How far a typed number may be from the answer."""
    before: Sequence[Turn | str] = ()
    """Turns and moves that are played before the question is asked."""
    after: Sequence[Turn | str] = ()
    """Turns and moves that are played once it is answered, to show what really happens."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._keep(
            before=list_of("before", self.before, Turn | str, '[Turn(2), "agent 2 c4"]'),
            after=list_of("after", self.after, Turn | str, '[Turn(2), "agent 2 c4"]'),
            choices=_checked_choices(self.choices),
            answer=_plain(self.answer),
            tolerance=_plain(self.tolerance),
        )
        if not self.agents and (self.guards or self.chips or self.before or self.after):
            raise ValueError(_("Without agents a question has no board, and so no guards, chips or moves."))
        if self.choices:
            self._check_answer_is_a_choice()
        else:
            self._check_numbers()
        try:
            _checked = self.played(with_after=True)
        except IllegalMove as error:
            message = _("The moves in before and after cannot be played. {cause}")
            raise ValueError(message.format(cause=error)) from None

    def _check_answer_is_a_choice(self) -> None:
        if len(set(self.labels)) < max(len(self.labels), 2) or not all(map(str.strip, self.labels)):
            raise ValueError(_("A question needs two choices or more, and none may be empty or repeated."))
        if self.tolerance:
            raise ValueError(_("Only a question without choices has a tolerance."))
        if str(self.answer) not in self.labels:
            message = _("The answer {answer} is not one of the choices: {choices}.").format(
                answer=files.quoted(self.answer), choices=", ".join(map(files.quoted, self.labels))
            )
            raise ValueError(files.suggest(message, str(self.answer), self.labels))

    def _check_numbers(self) -> None:
        if _exact(self.answer) is None:
            message = _(
                "The answer {answer} is not a number of up to 15 digits. For other answers, give choices."
            )
            raise ValueError(message.format(answer=files.quoted(self.answer)))
        if (tolerance := _exact(self.tolerance)) is None or tolerance < 0:
            raise ValueError(wrong_value("tolerance", "0.01", self.tolerance))

    @cached_property
    def position(self) -> Position:
        if self.agents:
            return super().position
        return Position(self.tower.tower, self.rules, (None,), (), (CHIPS,), Phase.PLACE)

    def played(self, *, with_after: bool) -> tuple[Position, tuple[Event, ...]]:
        """The position after the moves in `before`, or after those in `after` too, and all that happened."""
        return script.perform(self.position, [*self.before, *(self.after if with_after else ())])

    @property
    def labels(self) -> list[str]:
        """The choices as texts."""
        return list(map(str, self.choices))

    @property
    def right_choice(self) -> int:
        """The index of the answer among the choices."""
        return self.labels.index(str(self.answer))

    def why_not(self, choice: int) -> str:
        """The author's explanation for picking this choice wrongly, or ""."""
        reasons = (
            list(self.choices.values()) if isinstance(self.choices, Mapping) else [""] * len(self.choices)
        )
        return reasons[choice]

    @property
    def number(self) -> Fraction:
        """The answer to a question without choices."""
        return _exact(self.answer) or Fraction(0)

    @property
    def margin(self) -> Fraction:
        """The tolerance as an exact number."""
        return _exact(self.tolerance) or Fraction(0)

    def accepts(self, typed: str) -> bool:
        """Whether a typed number is the answer, or near enough."""
        return any(
            typed_numbers.is_near(one, self.number, self.margin) for one in typed_numbers.readings(typed)
        )

    @property
    def answer_in_words(self) -> str:
        """The answer as the reader should see it."""
        return _(str(self.answer)) if self.choices else typed_numbers.written(self.number)


def _checked_choices(choices: object) -> list[Number | str] | dict[str, str]:
    if not isinstance(choices, Mapping):
        return list(map(_plain, list_of("choices", choices, str | Real | Decimal, '["6", "7", "8"]')))
    example = '{"6": "…", "7": ""}'
    labels = list_of("choices", choices.keys(), str | Real | Decimal, example)
    return dict(zip(map(str, labels), list_of("choices", choices.values(), str, example), strict=True))


def _plain(value: Number | str) -> Number | str:
    """One of numpy's numbers as one of Python's. Anything else stays as it is."""
    return (
        float(str(value)) if isinstance(value, Real) and not isinstance(value, Rational) else plain_int(value)
    )


def _exact(value: object) -> Fraction | None:
    """The number that an author means, or None if that is no number, or not clear, or too large."""
    if isinstance(value, str):
        meant = typed_numbers.readings(value)
        if meant and "," not in value:  # In code, "3.141" has a decimal point.
            meant = {min(meant, key=abs)}
    elif isinstance(value, int | float | Fraction | Decimal) and not isinstance(value, bool):
        meant = {Fraction(str(value))} if value == value and -_LARGEST < value < _LARGEST else set()
    else:
        return None
    return meant.pop() if len(meant) == 1 and abs(min(meant)) < _LARGEST else None
