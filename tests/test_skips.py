"""In CI, no way of skipping leaves the run green, and nbval passes no cell over."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
SKIPPERS = {
    "test_call.py": "import pytest\ndef test(): pytest.skip()",
    "test_mark.py": "import pytest\n@pytest.mark.skip\ndef test(): pass",
    "test_expected.py": "import pytest\n@pytest.mark.xfail\ndef test(): assert False",
    "test_module.py": "import pytest\npytest.importorskip('no_such_module')",
}


@pytest.fixture
def run(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    for name, text in SKIPPERS.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("# NBVAL_SKIP")])
    nbformat.write(notebook, tmp_path / "notebooks" / "page.ipynb")

    def run(*arguments, ci):
        command = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "--nbval", "--nbval-current-env"]
        environment = os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(
            [*command, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )

    return run


def test_every_kind_of_skip_fails_in_ci(run):
    done = run("--continue-on-collection-errors", "--disable-warnings", ci="true")
    summary = done.stdout.splitlines()[-1]
    assert "3 failed" in summary, done.stdout
    assert "2 errors" in summary, done.stdout


def test_an_expected_failure_passes_only_outside_ci(run):
    assert [run("test_expected.py", ci=ci).returncode for ci in ("true", "")] == [1, 0]


def test_every_notebook_has_been_run():
    """nbval compares nothing in a cell that has not, and passes it."""
    paths = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[a-z]*/*.ipynb")]
    assert ROOT / "notebooks/de/home.ipynb" in paths
    cells = [(path, cell) for path in paths for cell in nbformat.read(path, as_version=4).cells]
    assert {path for path, cell in cells if cell.cell_type == "code" and not cell.execution_count} == set()
