"""Checks of what an author writes into a task or an example. An error shows a right value."""

import reprlib
from collections.abc import Iterable, Mapping
from types import UnionType
from typing import Any

from upstairs.engine.arguments import plain_int
from upstairs.engine.fields import Field
from upstairs.engine.tower import Fields
from upstairs.i18n import _


def wrong_value(name: str, example: str, value: object) -> str:
    """The sentence for a keyword whose value is of the wrong kind."""
    message = _("{name} must be written like {example}, not like {value}.")
    return message.format(name=name, example=example, value=_shown(value))


def _shown(value: object) -> str:
    """A value as it was written, cut short. A class is usually a call whose brackets were forgotten."""
    return value.__name__ if isinstance(value, type) else " ".join(reprlib.repr(value).split())


def check_kind(name: str, value: object, kind: type | UnionType, example: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(wrong_value(name, example, value))


def whole_number(name: str, value: object, least: int, example: str) -> int:
    """The value as a plain `int`, which must be at least `least`."""
    number = plain_int(value)
    if type(number) is not int:
        raise TypeError(wrong_value(name, example, value))
    if number < least:
        message = _("{name} must be at least {least}, not {value}.")
        raise ValueError(message.format(name=name, least=least, value=number))
    return number


def list_of(name: str, value: object, kind: type | UnionType, example: str) -> list[Any]:
    """The items of a list, a tuple or the like, which must all be of this kind."""
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise TypeError(wrong_value(name, example, value))
    items = list(map(plain_int, value))
    for item in items:
        if not isinstance(item, kind) or isinstance(item, bool):
            message = _("{name} must be written like {example}, so {item} cannot be in it.")
            raise TypeError(message.format(name=name, example=example, item=_shown(item)))
    return items


def view_corners(view: object) -> Fields:
    """The fields that a view such as "a1-h8" names. An empty view, which shows the whole tower, has none."""
    check_kind("view", view, str, '"a1-h8"')
    try:
        return tuple(map(Field, str(view).split("-"))) if view else ()
    except ValueError as error:
        message = _('{cause} A view names two corners, as in "a1-h8", and both must be fields.')
        raise ValueError(message.format(cause=error)) from None
