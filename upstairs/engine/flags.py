"""The check for every argument that switches something on or off."""

from collections.abc import Hashable

from upstairs.i18n import _


def check_flag(name: str, value: object) -> bool:
    """The value as a plain `bool`. Besides True and False, it may be one of numpy's, 1, 0 or None.

    Anything else raises TypeError, because Python would take even the text "no" for true.
    """
    if isinstance(value, Hashable) and value in {True, False, None}:
        return bool(value)
    raise TypeError(_("{flag} must be True or False, not {value}.").format(flag=name, value=repr(value)))
