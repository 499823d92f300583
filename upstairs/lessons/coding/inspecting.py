"""What can be told about a reader's function by looking at it, rather than at its answers."""

import dis
import inspect
from collections.abc import Callable, Iterator
from types import CodeType

from upstairs.i18n import _

_EXAMPLES = ("tower", "position")
"""The notebook's variables that a function may use by mistake, in place of its arguments."""


def is_unwritten(function: Callable[..., object]) -> bool:
    """Whether the function's body is still only ``...`` or ``pass``."""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
    return inspect.isfunction(function) and all(
        one.opname in idle and not ("CONST" in one.opname and one.argval is not None)
        for one in dis.get_instructions(function)
    )


def pitfalls(function: Callable[..., object]) -> Iterator[str]:
    """Remarks on mistakes that no rule of the game would explain."""
    if not inspect.isfunction(function):
        return
    if any(isinstance(default, list | set | dict) and default for default in function.__defaults__ or ()):
        yield _(
            "A list or set that is a parameter’s default is made only once, so it still holds what earlier "
            "calls put into it."
        )
    used = set(_globals_in(function.__code__))
    for name in (name for name in _EXAMPLES if name in used):
        yield _(
            "Your function uses the variable `{name}` from further up in the notebook. That is only an "
            "example: work with the arguments instead."
        ).format(name=name)


def _globals_in(code: CodeType) -> Iterator[str]:
    yield from (one.argval for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals_in(inner)
