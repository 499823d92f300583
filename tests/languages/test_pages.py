"""No English gets past the catalogue.

The German notebooks run here as in the app: in another folder, and in a process that has spoken English.
Whatever comes from the catalogue is put in brackets, so no word may stand outside them.
"""

import gettext
import json
import random
import re
import subprocess
import sys
from html import unescape

import pytest
from ipycanvas import Canvas

from scripts import catalogue, notebook_text
from tests.ui.user import deliver
from upstairs import i18n
from upstairs.engine.fields import FIELDS
from upstairs.resources import NOTEBOOKS
from upstairs.ui import Page, typed
from upstairs.ui.bridge import STATIC, Bridge
from upstairs.ui.markup import tag
from upstairs.ui.panel import Panel
from upstairs.ui.stage import Stage

PAGES = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
IN_EVERY_LANGUAGE = {"Upstairs", "UPSTAIRS", "English", "PNG", "SVG", "toml", "Unfinished"}
"""The game, the language switch, kinds of file, and the name that design.ipynb gives its tower in code."""
STEPS = 25


class Bracketed(gettext.GNUTranslations):
    """German. A text that the catalogue does not know stays bare."""

    def _parse(self, file):
        super()._parse(file)
        worded = {key: text for key, text in self._catalog.items() if key and re.search("[a-z]", text)}
        self._catalog |= {key: f"⟦{text}⟧" for key, text in worded.items()}


class Reader:
    """Collects the text of every widget: what is shown, drawn and said."""

    def __init__(self, monkeypatch):
        self.widgets, self.texts = [], set()
        with catalogue.source(NOTEBOOKS.parent, "de").with_suffix(".mo").open("rb") as file:
            bracketed = Bracketed(file)
        monkeypatch.setattr(gettext, "translation", lambda *_arguments: bracketed)
        monkeypatch.setattr(Canvas, "fill_text", lambda _canvas, text, *_at, **_how: self.texts.add(text))
        monkeypatch.setattr(Bridge, "send", lambda _widget, message, buffers=None: self.hear(message))
        for kind in (Panel, Stage):
            monkeypatch.setattr(kind, "__init__", self._noting(kind.__init__))

    def _noting(self, create):
        def noted(widget, *arguments, **options):
            create(widget, *arguments, **options)
            self.widgets.append(widget)

        return noted

    def hear(self, message):
        self.texts |= {message.get("say") or "", *message.get("banner", {}).values()}

    def of_kind(self, kind):
        return [widget for widget in self.widgets if isinstance(widget, kind)]

    def read(self, *panels):
        for html in (panel.html for panel in panels):
            self.texts |= set(re.findall(r'(?:aria-label|title|placeholder|alt|data-copied)="([^"]*)"', html))
            self.texts |= set(
                re.findall(r'<input(?![^>]*(?:checkbox|radio|hidden))[^>]*value="([^"]*)"', html)
            )
            self.texts |= set(re.split(r"<[^>]*>", html))

    def bare_words(self):
        found = set()
        for text in map(unescape, self.texts):
            while (outer := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
                text = outer
            found |= set(re.findall(r"[^\W\d]{3,}", text))
        return found - IN_EVERY_LANGUAGE


@pytest.fixture
def reader(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Reader(monkeypatch)


def run(path):
    notebook, namespace = json.loads(path.read_bytes()), {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec(compile("".join(cell["source"]), str(path), "exec"), namespace)
    return notebook


def wander(reader, panel, chance):
    """Press buttons and pick fields at random, and read all that comes up."""
    stage = next((stage for stage in reader.of_kind(Stage) if stage._panel is panel), None)
    if stage:
        deliver(stage._board.pointer, "size", 600)
        deliver(panel, "guide", "on")
    for _step in range(STEPS):
        reader.read(panel)
        buttons = typed.buttons(panel.html)
        if stage and (not buttons or chance.random() < 0.5):
            scene = stage._board.scene
            wanted = [target.field for target in scene.targets] + [chance.choice(FIELDS)]
            field = chance.choice(wanted)
            deliver(stage._board.pointer, "click", f"{field.column} {field.floor}")
        elif buttons:
            button = chance.choice(buttons)
            deliver(panel, button.action, button.value)
    reader.read(*reader.of_kind(Panel))


@pytest.mark.parametrize("name", PAGES)
def test_a_german_page_runs_and_shows_only_what_the_catalogue_gives(name, reader):
    run(NOTEBOOKS / name)
    reader.widgets.clear()
    reader.texts.clear()
    notebook = run(NOTEBOOKS / "de" / name)
    [page] = reader.of_kind(Page)
    deliver(page, "open", form={})
    for panel in reader.of_kind(Panel):
        wander(reader, panel, random.Random(name))
    assert 'lang="de"' in page.html
    assert len(reader.texts) > 20
    for own in sorted(notebook_text.messages(notebook), key=len, reverse=True):
        reader.texts = {text.replace(own, " ") for text in reader.texts}
    assert " ".join(sorted(reader.bare_words())) == ""


def test_the_brackets_expose_bare_words_and_early_translations(reader):
    early = i18n._("Undo")
    i18n.set_language("de")
    panel = Panel(print)
    panel.show(tag("p", i18n._("Hint"), early, " ", i18n._("Unmarked"), title="Tooltip"))
    reader.read(panel)
    assert reader.bare_words() == {"Undo", "Unmarked", "Tooltip"}


# The command sets the language before it imports its own modules.
IMPORT_ALL = """
import gettext, importlib, pkgutil, sys
def report(_catalogue, text, *_more):
    if sys._getframe(1).f_globals["__name__"] == "upstairs.i18n":
        print(text)
    return text
for method in ("gettext", "ngettext", "pgettext"):
    setattr(gettext.NullTranslations, method, report)
import upstairs
for module in pkgutil.walk_packages(upstairs.__path__, "upstairs."):
    if not module.name.removeprefix("upstairs.").startswith(("cli", "server", "kernels", "lab", "__main__")):
        importlib.import_module(module.name)
upstairs.i18n._("Only this")
"""


def test_nothing_but_the_command_line_translates_while_it_is_imported():
    done = subprocess.run([sys.executable, "-c", IMPORT_ALL], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["Only this"]


WORDS_IN_A_SCRIPT = re.compile(
    r"""content: *["'][^"']*[a-z]{2}"""
    r"""|(?:textContent|innerText|title|ariaLabel|placeholder) *[:=] *["'`][^"'`$]*[a-z]{2}"""
    r"""|["`][A-Z][a-z]+ [a-z]+"""
)


def test_scripts_and_styles_hold_no_words():
    for sample in ('a::after { content: "new"; }', 'box.title = "Close";', "say(`You win`)"):
        assert WORDS_IN_A_SCRIPT.search(sample)
    for path in STATIC.iterdir():
        code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", path.read_text(encoding="utf-8"))
        assert WORDS_IN_A_SCRIPT.findall(code) == [], path.name
