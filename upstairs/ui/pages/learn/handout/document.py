"""Running a lesson's notebook with nbconvert, and putting the page together from what a reader would see."""

import re
import subprocess
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import htpy as h
import nbformat
from jinja2 import DictLoader, pass_context
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.exporters.html import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from upstairs.i18n import _
from upstairs.lessons.own_lessons import MAX_BYTES, first_heading
from upstairs.ui.pages.learn.handout import outputs
from upstairs.ui.pages.learn.handout.view import TASK_NUMBER
from upstairs.ui.tasks.rich_text import formula

CELL_SECONDS = 120
_HERE = Path(__file__).parent
_HIDDEN = "lab-only"


class HandoutError(Exception):
    """The message says why a notebook cannot be made into a handout."""


def handout(path: Path, kernels: KernelSpecManager, *, answers: bool) -> str:
    """A page of HTML that needs no other file and no script. A file that cannot be read raises OSError."""
    notebook = _read(path)
    head = _run(notebook, path.parent, kernels, answers)
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    notebook.cells = [cell for section in _sections(notebook) if not _is_live(section) for cell in section]
    resources = {
        "metadata": {"path": str(path.parent)},
        "title": first_heading(texts) or path.stem,
        "language": head.metadata["language"],
        "head": head.data["text/html"],
        "style": (_HERE / "handout.css").read_text(encoding="utf-8"),
    }
    exporter = _Exporter(  # type: ignore[no-untyped-call]
        extra_loaders=[DictLoader({"handout": (_HERE / "handout.html.j2").read_text(encoding="utf-8")})],
        template_name="base",
        template_file="handout",
    )
    html, _resources = exporter.from_notebook_node(notebook, resources)
    numbers = count(1)
    return re.sub(TASK_NUMBER, lambda _found: str(next(numbers)), html)


def _read(path: Path) -> NotebookNode:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise HandoutError(_("The notebook is larger than 50 MB, which is the limit."))
    try:
        text = data.decode("utf-8-sig")
        notebook: NotebookNode = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        for cell in notebook.cells:
            _checked = cell.cell_type, cell.source.strip(), cell.metadata.get("tags")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, nbformat.ValidationError):
        raise HandoutError(_("This file is damaged, or is no notebook.")) from None
    return notebook


def _run(notebook: NotebookNode, folder: Path, kernels: KernelSpecManager, answers: bool) -> NotebookNode:
    """Replace the notebook's outputs with those for paper, and return the output that tops the page."""
    module = f"__import__('importlib').import_module('{outputs.__name__}')"
    calls = f"show_for_paper(get_ipython().display_formatter, {answers=})", f"show_head({answers=})"
    first, last = (new_code_cell(f"{module}.{call}") for call in calls)  # type: ignore[no-untyped-call]
    own_cells = notebook.cells
    for cell in own_cells:
        if cell.cell_type == "code":
            cell.outputs = []  # A cell that is skipped would keep its saved output.
    notebook.cells = [first, *own_cells, last]
    begun: list[int] = []
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels),
        timeout=CELL_SECONDS,
        store_widget_state=False,
        on_cell_execute=lambda cell, cell_index: begun.append(cell_index),
    )
    try:
        client.execute(cwd=str(folder), stderr=subprocess.DEVNULL, cleanup_kc=True)
    except CellExecutionError as error:
        message = _("Cell {number} of the notebook fails. {cause}")
        raise HandoutError(message.format(number=begun[-1], cause=f"{error.ename}: {error.evalue}")) from None
    except CellTimeoutError:
        message = _("Cell {number} of the notebook was stopped after {seconds} seconds.")
        raise HandoutError(message.format(number=begun[-1], seconds=CELL_SECONDS)) from None
    except DeadKernelError:
        raise HandoutError(_("Python ended while it was running the notebook.")) from None
    notebook.cells = own_cells
    head: NotebookNode = next(output for output in last.outputs if output.output_type == "display_data")
    return head


def _sections(notebook: NotebookNode) -> Iterator[list[NotebookNode]]:
    """The cells that the app shows, in one list for each heading."""
    section: list[NotebookNode] = []
    for cell in notebook.cells:
        if cell.cell_type == "raw" or _HIDDEN in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown" and cell.source.lstrip().startswith("#"):
            yield section
            section = []
        section.append(cell)
    yield section


def _is_live(section: list[NotebookNode]) -> bool:
    """Whether a section has only sandboxes. Its text then says what to try on the screen."""
    shown = [output.get("data", {}) for cell in section for output in cell.get("outputs", ())]
    shown = [data for data in shown if data.get("text/html") != "" or outputs.LIVE in data]
    is_subsection = bool(section) and section[0].source.lstrip().startswith("##")
    return is_subsection and bool(shown) and all(outputs.LIVE in data for data in shown)


class _Renderer(IPythonRenderer):
    """Sets formulas as MathML. nbconvert would leave them to MathJax, which it loads from the internet."""

    def inline_html(self, html: str) -> str:
        # To embed pictures, nbconvert parses each tag by itself, which would close a <sup> at once.
        return super().inline_html(html) if "<img" in html.lower() else html

    def block_html(self, html: str) -> str:
        return super().block_html(html) if "<img" in html.lower() else html

    def inline_math(self, body: str) -> str:
        return str(h.fragment[formula(body)])

    def block_math(self, body: str) -> str:
        return str(h.fragment[formula(body, on_its_own=True)])

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


class _Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        renderer = _Renderer(
            escape=False,
            attachments=context.get("cell", {}).get("attachments", {}),
            embed_images=True,
            path=context["resources"]["metadata"]["path"],
            exclude_anchor_links=True,
        )
        return str(MarkdownWithMath(renderer=renderer).render(source))
