"""Imports run one way, every command is handled, and every sentence can be translated."""

import ast
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "upstairs"
LEVELS = {
    "engine": 0,
    "bots": 1,
    "art": 3,
    "analysis": 2,
    "lessons": 2,
    "session": 3,
    "rooms": 4,
    "ui": 5,
    "serving": 6,
    "cli": 7,
}
BELOW_ALL = {"i18n", "resources"}
WIDGET_LIBRARIES = {"anywidget", "ipycanvas", "ipywidgets"}
HTML_LIBRARIES = {"htpy", "markupsafe"}


def imports(node):
    """The modules that some code imports, at once or later. A notebook's picture may come from any layer."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "A relative import would get past this check."
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not re.fullmatch("_repr_[a-z]+_", getattr(node, "name", None) or ""):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_imports_are_found_inside_functions_too():
    code = "def f():\n from upstairs import ui\ndef _repr_svg_():\n import upstairs.art"
    assert list(imports(ast.parse(code))) == ["upstairs.ui"]


@pytest.mark.parametrize("layer", LEVELS)
def test_imports_run_one_way(layer):
    files = (ast.parse(path.read_text(encoding="utf-8")) for path in (PACKAGE / layer).rglob("*.py"))
    modules = [name.split(".") for file in files for name in imports(file)]
    layers = {parts[1] for parts in modules if parts[0] == "upstairs"} - BELOW_ALL
    assert layer in layers
    assert layers <= LEVELS.keys()
    assert [other for other in layers - {layer} if LEVELS[other] >= LEVELS[layer]] == []
    assert bool({parts[0] for parts in modules} & WIDGET_LIBRARIES) == (layer == "ui")
    assert layer in ("ui", "serving") or not {parts[0] for parts in modules} & HTML_LIBRARIES


def test_the_layers_are_all_there_is():
    found = {path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or any(path.glob("*.py"))}
    assert found == {*LEVELS, *BELOW_ALL, "environment", "__init__", "__main__"}


def test_no_two_classes_share_a_name():
    texts = (path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    names = [name for text in texts for name in re.findall(r"^class (\w+)", text, re.MULTILINE)]
    assert [name for name in names if names.count(name) > 1] == []


def test_the_page_shell_loads_no_other_page():
    code = "import sys; from upstairs.ui import Page; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"upstairs\.ui\.(\w+)", loaded)) == {"shell", "toolkit"}
    assert not re.search(r"upstairs\.(analysis|bots|lessons)", loaded)


def test_mypy_fails_on_a_command_that_nothing_handles(tmp_path):
    """One command loses its case in the session, and a view offers another that the session does not take."""
    faults = {
        "ui/pages/referee/session.py": ("case ResetFigures():", "case SetTower():"),
        "ui/pages/referee/view.py": ("Undo", "Hint"),
    }
    command = [sys.executable, "-m", "mypy", f"--cache-dir={tmp_path}", *(PACKAGE / name for name in faults)]
    for number, (name, change) in enumerate(faults.items()):
        text = (PACKAGE / name).read_text(encoding="utf-8")
        (tmp_path / str(number)).write_text(text.replace(*change), encoding="utf-8")
        command += ["--shadow-file", PACKAGE / name, tmp_path / str(number)]
    said = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, check=False).stdout
    assert '"assert_never" has incompatible type "ResetFigures"' in said
    assert '"button" of "Controls" has incompatible type "Hint"' in said


def test_babel_finds_the_messages_and_their_placeholders_have_names():
    catalogue = Catalog()
    for file, line, message, _comments, _context in extract_from_dir(PACKAGE):
        catalogue.add(message, locations=[(file, line)])
        assert not re.search(r"\{\d*\}", str(message)), f"{file}:{line}"
    write_po(written := io.BytesIO(), catalogue, width=None)
    assert b"Guards never enter the roof." in written.getvalue()
    assert b"Start the game" in written.getvalue()
