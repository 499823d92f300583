"""Imports run one way, and every sentence can be translated."""

import ast
import io
import re
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "upstairs"
LEVELS = {"engine": 0, "bots": 1, "art": 2, "analysis": 2, "lessons": 2, "ui": 3}
BELOW_ALL = {"i18n", "resources"}
WIDGET_LIBRARIES = {"anywidget", "ipycanvas", "ipywidgets"}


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


def test_babel_finds_the_messages_and_their_placeholders_have_names():
    catalogue = Catalog()
    for file, line, message, _comments, _context in extract_from_dir(PACKAGE):
        catalogue.add(message, locations=[(file, line)])
        assert not re.search(r"\{\d*\}", str(message)), f"{file}:{line}"
    write_po(written := io.BytesIO(), catalogue, width=None)
    assert b"Guards never enter the roof." in written.getvalue()
    assert b"Quick start" in written.getvalue()
