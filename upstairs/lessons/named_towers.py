"""The towers that a task can give by name: the bundled ones, and the two that the course is taught on."""

from functools import cache
from pathlib import Path

from upstairs.engine.files import PathLike
from upstairs.engine.layout import Layout
from upstairs.resources import bundled_layouts

STANDARD = "headquarters"
_OF_THE_COURSE = ("school", "embassy")


def load_tower(source: PathLike) -> Layout:
    """The tower with this name, or else the one in the file with this path."""
    if isinstance(source, str) and source.lower() in (*_OF_THE_COURSE, *bundled_layouts()):
        return _named(source.lower())
    return Layout.load(source)


def name_of(layout: Layout) -> str | None:
    """The name that `load_tower` finds this layout by, if it has one."""
    return next(
        (name for name in (STANDARD, *_OF_THE_COURSE, *bundled_layouts()) if _named(name) == layout), None
    )


@cache
def _named(name: str) -> Layout:
    if name in _OF_THE_COURSE:
        return Layout.loads((Path(__file__).parent / "course" / f"{name}.toml").read_text(encoding="utf-8"))
    return Layout.load(name)
