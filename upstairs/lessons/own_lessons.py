"""Finds the lessons among the notebooks that a user has added, and reads them without running them."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from upstairs.i18n import LANGUAGES, SOURCE, language
from upstairs.resources import NOTEBOOKS, pages_in

MAX_BYTES = 50_000_000
"""A larger file is not read, and does not count as a lesson."""
MAX_CODE = 200_000
"""At most this many characters of a notebook's code are searched for its page and its tasks."""
_PAGE_CLASSES = ("Page", "LessonPage", "ReadingPage")
_TASK_CLASSES = ("Task", "Mark", "Judge", "Ask")
_MAX_TITLE = 120
_FENCED = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}#[ \t]+(\S.*)", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:%+[a-z]|![^=]).*", re.MULTILINE)


class TaskName(NamedTuple):
    id: str


class OwnLesson(NamedTuple):
    path: str
    """Relative to the folder of notebooks."""
    title: str
    tasks: tuple[TaskName, ...] = ()
    is_damaged: bool = False


def own_lessons() -> list[OwnLesson]:
    """The user's lessons in this kernel's folder. A translated lesson is listed in the reader's language."""
    here = Path.cwd()
    folder = here.parent if here.name in LANGUAGES and (here.parent / "learn.ipynb").is_file() else here
    pages = pages_in(folder)
    if "learn.ipynb" not in pages:
        return []
    by_name: dict[str, OwnLesson] = {}
    for page in sorted(pages):
        code, _slash, name = page.rpartition("/")
        is_wanted = name not in by_name or (code or SOURCE) == language()
        if is_wanted and not is_bundled(page) and (lesson := read_lesson(folder, page)):
            by_name[name] = lesson
    return [by_name[name] for name in sorted(by_name, key=str.casefold)]


def is_bundled(page: str) -> bool:
    """Whether a notebook has the name of one of the app's own pages."""
    return (NOTEBOOKS / Path(page).name).is_file()


def is_served(folder: Path, page: str) -> bool:
    """Whether visitors may open a notebook. Opening it runs its code, so only pages and lessons qualify."""
    return page in pages_in(folder) and (is_bundled(page) or read_lesson(folder, page) is not None)


def read_lesson(folder: Path, page: str) -> OwnLesson | None:
    """The lesson in a notebook, or None if it shows no `Page`. A damaged file counts if it mentions one."""
    try:
        if (folder / page).stat().st_size > MAX_BYTES:
            return None
        data = (folder / page).read_bytes()
    except OSError:
        return None
    try:
        sources = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        return OwnLesson(page, Path(page).stem, is_damaged=True) if b"Page(" in data else None
    cells = list(_parsed([source for kind, source in sources if kind == "code"]))
    if not _shows_page(cells):
        return None
    title = first_heading([source for kind, source in sources if kind == "markdown"])
    ids = dict.fromkeys(task_id for cell in cells for task_id in _task_ids(cell))
    return OwnLesson(page, title or Path(page).stem, tuple(map(TaskName, ids)))


def first_heading(texts: list[str]) -> str:
    """The words of the first main heading in some Markdown, or ""."""
    for text in texts:
        if found := _HEADING.search(_FENCED.sub("", text)):
            words = " ".join(found[1].encode(errors="replace").decode().split())
            return words if len(words) <= _MAX_TITLE else words[: _MAX_TITLE - 1] + "…"
    return ""


def _parsed(sources: list[str]) -> Iterator[ast.Module]:
    left = MAX_CODE
    for source in sources:
        if len(source) > left:
            continue
        left -= len(source)
        try:
            with warnings.catch_warnings(action="ignore"):
                cell = ast.parse(_MAGIC.sub(r"\1pass", source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        yield cell


def _shows_page(cells: list[ast.Module]) -> bool:
    """Whether a `Page` is the value of a cell, or is given to ``display``. It may be inside a box."""
    classes, variables = set(_PAGE_CLASSES), set[str]()

    def holds_page(value: ast.expr | None) -> bool:
        match value:
            case ast.Name(name):
                return name in variables
            case ast.NamedExpr(value=inner):
                return holds_page(inner)
            case ast.List(items) | ast.Tuple(items):
                return any(map(holds_page, items))
            case ast.Call() if _called(value).endswith("Box"):
                return any(map(holds_page, [*value.args, *(word.value for word in value.keywords)]))
        return isinstance(value, ast.Call) and _called(value) in classes

    for cell in cells:
        for node in ast.walk(cell):
            match node:
                case ast.alias(name, str(other_name)) if name in _PAGE_CLASSES:
                    classes.add(other_name)
                case ast.Assign([ast.Name(name), *_], value) | ast.AnnAssign(ast.Name(name), _, value):
                    variables.update([name] if holds_page(value) else [])
                case ast.Call(args=shown) if _called(node) == "display" and any(map(holds_page, shown)):
                    return True
        if cell.body and isinstance(last := cell.body[-1], ast.Expr) and holds_page(last.value):
            return True
    return False


def _task_ids(cell: ast.Module) -> Iterator[str]:
    """The ids that a cell spells out, as in ``Task(id="…")``, ``Mark(id="…")`` or ``lesson.tasks("…")``."""
    # A `lesson.task("…")` on a line by itself only prints that task's code.
    printed = [line.value for line in cell.body if isinstance(line, ast.Expr)]
    for call in (node for node in ast.walk(cell) if isinstance(node, ast.Call)):
        name = _called(call)
        if name == "task" and call in printed:
            continue
        named = [word.value for word in call.keywords if word.arg == "id"]
        for value in named if name in _TASK_CLASSES else call.args if name in ("task", "tasks") else ():
            if isinstance(value, ast.Constant) and isinstance(value.value, str) and value.value:
                yield value.value


def _called(call: ast.Call) -> str:
    """The name of the function or class, without its module."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
