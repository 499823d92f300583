"""A language's gettext catalogue: collecting the English, reading and writing, and finding faults."""

import ast
import io
import json
import re
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scripts import notebook_text
from upstairs.i18n import DOMAIN, NAME_CONTEXT

_HEADER = """\
# Upstairs, translated by a machine. See docs/code.md, and after an edit run: python -m scripts.translate
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: {plurals}\\n"

"""
_TEXTS_TAKEN = {"_": 1, "N_": 1, "ngettext": 2}
_KEPT = {
    "placeholders": lambda text: set(re.findall(r"\{[^{}]*\}|[{}]", text)),
    "link targets": lambda text: sorted(re.findall(r"\]\((.*?)\)", text)),
    "code spans": lambda text: set(re.findall(r"`(.*?)`", text)),
    "marks": lambda text: sorted(re.findall(r"\*+\[?|</?\w+>|\|", text)),
}
"""What a translation must have just as the English has it."""


def notebooks(root: Path) -> dict[str, notebook_text.Notebook]:
    """The English notebooks, by their files' names."""
    return {path.name: json.loads(path.read_bytes()) for path in sorted(root.glob("notebooks/*.ipynb"))}


def collect(root: Path) -> Catalog:
    """All the English of the package, the notebooks and the bundled towers."""
    found = Catalog()

    def place(path: Path) -> list[tuple[str, None]]:
        return [(path.relative_to(root).as_posix(), None)]

    for path in sorted(root.glob("upstairs/**/*.py")):
        for text in _marked(path.read_text(encoding="utf-8")):
            found.add(text, locations=place(path))
    for name, notebook in notebooks(root).items():
        for text in notebook_text.messages(notebook):
            found.add(text, locations=place(root / "notebooks" / name))
    for path in sorted(root.glob("layouts/**/*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        for name in (table["name"], *table["cards"]) if "grid" in table else ():
            found.add(name, locations=place(path), context=NAME_CONTEXT)
    return found


def _marked(code: str) -> Iterator[str | tuple[str, ...]]:
    """The messages in a module. Babel's own search overlooks those inside an f-string on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        texts = call.args[: _TEXTS_TAKEN.get(name, 0)]
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            yield tuple(text.value for text in texts) if texts[1:] else texts[0].value


def source(root: Path, language: str) -> Path:
    return root / "upstairs" / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(root: Path, language: str) -> Catalog:
    """The catalogue as it is on disk, or an empty one for a new language."""
    path = source(root, language)
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), language, abort_invalid=True)


def as_po(catalogue: Catalog) -> bytes:
    """Without dates, line numbers, wrapping or guessed flags, an entry changes only when its text does."""
    for message in catalogue:
        message.flags &= {"fuzzy"}
    header = _HEADER.format(language=catalogue.locale, plurals=catalogue.plural_forms)
    write_po(body := io.BytesIO(), catalogue, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return header.encode() + body.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    catalogue.fuzzy = False  # A fuzzy header would be left out, and the plural rule with it.
    write_mo(compiled := io.BytesIO(), catalogue)
    return compiled.getvalue()


def faults(catalogue: Catalog, english: Catalog) -> Iterator[str]:
    """A line for each message that is missing, fuzzy, mismatched or no longer used."""
    for wanted in entries(english):
        message = catalogue.get(wanted.id, wanted.context)
        if (
            fault := _fault(message, catalogue.num_plurals)
            if message and message.id == wanted.id
            else "missing"
        ):
            yield f"{fault}: {wanted.id!r}"
    for message in entries(catalogue):
        if english.get(message.id, message.context) is None:
            yield f"unused: {message.id!r}"


def entries(catalogue: Catalog) -> list[Message]:
    """All but the header."""
    return [message for message in catalogue if message.id]


def _fault(message: Message, plurals: int) -> str:
    if message.pluralizable:
        originals, texts = [message.id[0], *[message.id[1]] * (plurals - 1)], list(message.string)
    else:
        originals, texts = [message.id], [message.string]
    if len(texts) != len(originals) or not all(text and text.strip() for text in texts):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    for original, text in zip(originals, texts, strict=True):
        for kind, find in _KEPT.items():
            if find(original) != find(text):
                return f"other {kind}"
    return ""
