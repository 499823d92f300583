"""Whole numbers of other libraries, such as numpy's, as Python's own."""

from numbers import Integral
from typing import TypeVar, cast

T = TypeVar("T")


def plain_int(value: T) -> T:
    """A whole number of any type as an `int`. All else, True and False too, is left for the caller."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return cast(T, int(value))
