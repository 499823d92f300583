"""Run notebooks and store their outputs in a stable form: ``python scripts/run_notebooks.py [NOTEBOOK...]``.

nbval compares these outputs. A widget is stored in its still form, since its model ends with the kernel.
A picture is stored only as a PNG, since GitHub and an untrusted notebook in JupyterLab do not show an SVG.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    title = notebook.metadata["title"]
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False, store_widget_state=False)
    client.skip_cells_with_tag = ""  # Only the app leaves out the cells with the tag "skip-execution".
    client.execute(cwd=str(path.parent))
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "title": title})
    for number, cell in enumerate(notebook.cells, 1):
        cell["id"] = f"cell-{number}"
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data:
                data.pop("image/svg+xml", None)
    nbformat.write(notebook, path)


def run_all(paths: Iterable[Path]) -> None:
    for path in paths:
        print(f"Running {path}", flush=True)
        run(path)


if __name__ == "__main__":
    run_all(map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))))
