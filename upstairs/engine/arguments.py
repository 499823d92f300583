"""The check for every argument that switches something on or off."""

from collections.abc import Hashable
from numbers import Integral
from typing import TypeVar, cast

from upstairs.i18n import _


def check_flag(name: str, value: object) -> bool:
    """The value as a plain `bool`. Besides True and False, it may be one of numpy's, 1, 0 or None.

    Anything else raises TypeError, because Python would take even the text "no" for true.
    """
    if isinstance(value, Hashable) and value in {True, False, None}:
        return bool(value)
    raise TypeError(_("{flag} must be True or False, not {value}.").format(flag=name, value=repr(value)))


T = TypeVar("T")


def plain_int(value: T) -> T:
    """A whole number of any type as an `int`. All else, True and False too, is left for the caller."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return cast(T, int(value))


def check_type(value: object, kind: type, example: str) -> None:
    if not isinstance(value, kind):
        message = _("This needs a value like {example}, not one of the type {type}.")
        raise TypeError(message.format(example=example, type=type(value).__name__))
