"""A task as the Python code that makes it, for a teacher to paste and change."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any

from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules, flags_on
from upstairs.i18n import _
from upstairs.resources import STANDARD_LAYOUT, named_layouts

_INDENT = "    "
_LINE = 100
_FIRST, _LAST = ("id",), ("prompt", "choices", "answer", "tolerance", "idea", "praise", "teaches", "corrects")
_SENTENCES = ("prompt", "idea", "praise", "choices", "answer")


def task_code(task: Any) -> str:
    """The call that makes a task, with its sentences in the reader's language and without its defaults."""
    given = {one.name: getattr(task, one.name) for one in fields(task) if not _is_default(task, one)}
    names = [*_FIRST, *(name for name in given if name not in (*_FIRST, *_LAST)), *_LAST]
    values = {name: _translated(given[name]) if name in _SENTENCES else given[name] for name in given}
    lines = [f"{_INDENT}{name}={_keyword_value(values[name])},\n" for name in names if name in given]
    return f"{type(task).__name__}(\n{''.join(lines)})"


def call_code(name: str, *arguments: object, **keywords: object) -> str:
    """A call on one line."""
    words = [*map(_code, arguments), *(f"{keyword}={_code(value)}" for keyword, value in keywords.items())]
    return f"{name}({', '.join(words)})"


def _is_default(task: Any, field: Field[Any]) -> bool:
    value = getattr(task, field.name)
    if isinstance(value, Layout):
        return _name_of(value) == STANDARD_LAYOUT
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return bool(value == default or (value, default) == ([], ()))


def _name_of(layout: Layout) -> str | None:
    return next((name for name in named_layouts() if Layout.load(name) == layout), None)


def _translated(value: object) -> object:
    match value:
        case str():
            return _(value)
        case list():
            return list(map(_translated, value))
        case Mapping():
            return {_translated(key): _translated(text) for key, text in value.items()}
    return value


def _keyword_value(value: object) -> str:
    """A long list or dictionary gets a line for each item."""
    code = _code(value)
    if len(code) <= _LINE or not isinstance(value, list | Mapping):
        return code
    lines = "".join(f"{2 * _INDENT}{item},\n" for item in _items(value))
    return f"{code[0]}\n{lines}{_INDENT}{code[-1]}"


def _items(value: list[Any] | tuple[Any, ...] | Mapping[Any, Any]) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{_code(key)}: {_code(item)}" for key, item in value.items()]
    return list(map(_code, value))


def _code(value: object) -> str:
    match value:
        case str() if '"' not in value:
            return f'"{repr(str(value))[1:-1]}"'
        case str():
            return repr(str(value))
        case Fraction() | Decimal():
            return _code(str(value))
        case list() | tuple():
            return f"[{', '.join(_items(value))}]"
        case Mapping():
            return f"{{{', '.join(_items(value))}}}"
        case Rules():
            return call_code("Rules", **dict.fromkeys(flags_on(value), True))
        case Layout():
            return _code(name) if (name := _name_of(value)) else call_code("Layout.loads", value.dumps())
    return repr(value)
