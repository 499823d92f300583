"""Imports run one way, every command is handled, and every sentence can be translated."""

import ast
import io
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "upstairs"
LEVELS = {
    "engine": 0,
    "art": 1,
    "bots": 1,
    "analysis": 2,
    "lessons": 2,
    "storage": 3,
    "ui": 4,
    "serving": 5,
    "cli": 6,
}
UI_LEVELS = {"toolkit": 0, "board": 1, "shell": 2, "tasks": 3, "habits": 3, "pages": 4}
BELOW_ALL = {"exports", "hosting", "i18n", "resources"}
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


@cache
def package_imports():
    """Each module's name without "upstairs.", and the modules and libraries that it imports."""
    paths = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")
    }

    def module_of(name):
        parts = name.split(".")
        candidates = (".".join([*parts[1:end], *tail]) for end in (None, -1) for tail in ([], ["__init__"]))
        return next(one for one in candidates if one in paths) if parts[0] == "upstairs" else parts[0]

    return {
        name: set(map(module_of, imports(ast.parse(path.read_text(encoding="utf-8"))))) - {name}
        for name, path in paths.items()
    }


def imported_by(folder):
    return {
        one for name, found in package_imports().items() if f"{name}.".startswith(folder) for one in found
    }


@pytest.mark.parametrize("layer", LEVELS)
def test_imports_run_one_way(layer):
    found = imported_by(f"{layer}.")
    layers = {name.partition(".")[0] for name in found & package_imports().keys()} - BELOW_ALL
    assert layer in layers
    assert [other for other in layers - {layer} if LEVELS[other] >= LEVELS[layer]] == []
    assert bool(found & WIDGET_LIBRARIES) == (layer == "ui")
    assert layer in ("analysis", "ui", "serving") or not found & HTML_LIBRARIES


@pytest.mark.parametrize("part", UI_LEVELS)
def test_imports_run_one_way_within_the_interface(part):
    parts = {name.split(".")[1] for name in imported_by(f"ui.{part}.") if name.startswith("ui.")}
    # In a notebook, the editor and the referee show a game in their place. The shell gets that widget for
    # them by its public name, as a user's code would.
    parts -= {part, "__init__"} if part == "shell" else {part}
    assert [other for other in parts if UI_LEVELS[other] >= UI_LEVELS[part]] == []


@pytest.mark.parametrize(
    "page", [path.parent.name for path in sorted(PACKAGE.glob("ui/pages/*/__init__.py"))]
)
def test_no_page_imports_another(page):
    assert {name.split(".")[2] for name in imported_by(f"ui.pages.{page}.") if ".pages." in name} == {page}


def test_sessions_import_no_widget_and_no_html():
    """Nor does any module of the interface that they import."""
    waiting = [name for name in package_imports() if name.endswith(".session")]
    assert len(waiting) >= 10
    seen = set(waiting)
    while waiting:
        found = package_imports()[name := waiting.pop()]
        assert not found & (WIDGET_LIBRARIES | HTML_LIBRARIES), name
        waiting += (new := {one for one in found - seen if one.startswith("ui.")})
        seen |= new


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
        "ui/pages/referee/session.py": ("case ResetFigures():", "case SetRules():"),
        "ui/pages/referee/view.py": ("Undo", "Hint"),
    }
    command = [sys.executable, "-m", "mypy", f"--cache-dir={tmp_path}", *(PACKAGE / name for name in faults)]
    command += ["--no-site-packages", "--ignore-missing-imports"]  # Libraries' types would double the time.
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
