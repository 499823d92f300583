"""The titles and tasks of the notebooks that a user has added, read without running them."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from upstairs.i18n import LANGUAGES, SOURCE, language
from upstairs.resources import NOTEBOOKS, pages_in

MAX_BYTES = 5_000_000
"""Of one file."""
MAX_BYTES_IN_ALL = 25_000_000
MAX_CODE = 50_000
"""The characters of one notebook's code that are searched for tasks."""
_MAX_TITLE = 120
_FENCED = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}#[ \t]+(\S.*)", re.MULTILINE)
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class TaskName(NamedTuple):
    id: str


class OwnLesson(NamedTuple):
    path: str
    """From the folder of notebooks."""
    title: str
    tasks: tuple[TaskName, ...] = ()
    is_damaged: bool = False


def own_lessons() -> list[OwnLesson]:
    """Those in the folder that this kernel works in. Of a lesson and its translation, the reader gets one."""
    here = Path.cwd()
    folder = here.parent if here.name in LANGUAGES and (here.parent / "learn.ipynb").is_file() else here
    pages = pages_in(folder)
    if "learn.ipynb" not in pages:
        return []
    ours, wanted = {path.name for path in NOTEBOOKS.glob("*.ipynb")}, language()
    by_name: dict[str, str] = {}
    for page in sorted(pages):
        code, _slash, name = page.rpartition("/")
        if name not in ours and (name not in by_name or (code or SOURCE) == wanted):
            by_name[name] = page
    lessons, left = [], MAX_BYTES_IN_ALL
    for name in sorted(by_name, key=str.casefold):
        size = _size(folder / by_name[name])
        if size > min(left, MAX_BYTES):
            lessons.append(OwnLesson(by_name[name], Path(name).stem))
        else:
            left -= size
            lessons.append(read_lesson(folder, by_name[name]))
    return lessons


def read_lesson(folder: Path, page: str) -> OwnLesson:
    try:
        cells = json.loads((folder / page).read_text(encoding="utf-8"))["cells"]
        sources = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return OwnLesson(page, Path(page).stem, is_damaged=True)
    title = first_heading([source for kind, source in sources if kind == "markdown"])
    ids: list[str] = []
    left = MAX_CODE
    for kind, source in sources:
        if kind == "code" and len(source) <= left:
            left -= len(source)
            ids += _task_ids(source)
    return OwnLesson(page, title or Path(page).stem, tuple(map(TaskName, dict.fromkeys(ids))))


def first_heading(texts: list[str]) -> str:
    """The words of the first main heading in some Markdown, or ""."""
    for text in texts:
        if found := _HEADING.search(_FENCED.sub("", text)):
            words = " ".join(found[1].encode(errors="replace").decode().split())
            return words if len(words) <= _MAX_TITLE else words[: _MAX_TITLE - 1] + "…"
    return ""


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _task_ids(source: str) -> Iterator[str]:
    """Those written out in ``Task(id="…")`` and its kin, or in ``lesson.tasks("…")``."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_MAGIC.sub("", source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        named = [word.value for word in call.keywords if word.arg == "id"]
        for value in named if name in ("Task", "Mark", "Judge") else call.args if name == "tasks" else ():
            if isinstance(value, ast.Constant) and isinstance(value.value, str) and value.value:
                yield value.value
