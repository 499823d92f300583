"""Checks of the arguments that users pass in from their own code: flags, whole numbers and types."""

import operator
from collections.abc import Hashable
from typing import Any, TypeVar, cast

from upstairs.i18n import _

T = TypeVar("T")


def check_flag(name: str, value: object) -> bool:
    """The value as a plain `bool`. Besides True and False, it may be one of numpy's, 1, 0 or None.

    Anything else raises TypeError, because Python would take even the text "no" for true.
    """
    if isinstance(value, Hashable) and value in {True, False, None}:
        return bool(value)
    raise TypeError(_("{flag} must be True or False, not {value}.").format(flag=name, value=repr(value)))


def plain_int(value: T) -> T:
    """A whole number of any type, such as numpy's, or an array that holds just one, as an `int`.

    Everything else, including True and False, is returned unchanged for the caller to refuse.
    """
    if type(value) is int:
        return value
    given: Any = value
    try:
        number = given.item() if hasattr(given, "item") else given
        return value if isinstance(number, bool) else cast(T, operator.index(number))
    except (TypeError, ValueError, RuntimeError):  # A longer array raises one of the last two.
        return value


def check_type(value: object, kind: type, example: str) -> None:
    """Raise TypeError unless the value is of this kind. The message shows the example of a right value."""
    if not isinstance(value, kind):
        message = _("This needs a value like {example}, not one of the type {type}.")
        raise TypeError(message.format(example=example, type=type(value).__name__))
