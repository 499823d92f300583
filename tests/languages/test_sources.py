"""No text is fixed before the language is known, or kept where the catalogue cannot reach it."""

import re
import subprocess
import sys

from upstairs.ui.toolkit.scripted import UI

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
    if not module.name.removeprefix("upstairs.").startswith(("cli", "__main__")):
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
    paths = [*UI.rglob("*.js"), *UI.rglob("*.css")]
    assert len(paths) > 15
    for path in paths:
        code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", path.read_text(encoding="utf-8"))
        assert WORDS_IN_A_SCRIPT.findall(code) == [], path.name
