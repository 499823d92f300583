"""The text in a notebook: finding it, and writing the same notebook in another language."""

import copy
import html
import json
import re
from collections.abc import Callable
from typing import Any

Notebook = dict[str, Any]
Translate = Callable[[str], str]

_TITLE_END = " · Upstairs"
_MARK = r"(?:#+|[-*]|\d+\.|>) "
# A fenced block, which stays as it is, or else one heading, list item, table row or paragraph.
_BLOCK = re.compile(
    rf"^```(?s:.*?)^```|^(?P<mark> *(?:{_MARK})*)(?P<text>\S.*(?:\n *(?!{_MARK}|\||```)\S.*)*)", re.MULTILINE
)
_HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
_ELEMENT_ID = re.compile(r'<\w+ id="(.*?)">')
_STRING_OR_COMMENT = re.compile(r"""(?P<open>["'])(?P<string>(?:\\.|[^\\\n])*?)(?P=open)|# (?P<comment>.+)""")
_FOR_A_TOOL = ("fmt:", "noqa", "type:")
# A string is text for readers if it has a capital, and then more words or a colon. Names and moves have not.
_SENTENCE = re.compile(r"[A-ZÄÖÜ][a-zäöüß]*(,? .*|:.*)")


def messages(notebook: Notebook) -> list[str]:
    """The title, the Markdown piece by piece, and the comments and sentences in the code."""
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _translated(notebook, note)
    return found


def anchors(notebook: Notebook, translate: Translate) -> dict[str, str]:
    """What becomes of the end of a link to each heading. An element's own id is the same in any language."""
    text = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    kept = {f"#{name})": f"#{name})" for name in _ELEMENT_ID.findall(text)}
    return kept | {f"#{_anchor(one)})": f"#{_anchor(translate(one))})" for one in _HEADING.findall(text)}


def _anchor(heading: str) -> str:
    """Jupyter makes a heading's anchor from its words."""
    return re.sub(r"<.*?>", "", heading).replace(" ", "-")


def written_in(language: str, notebook: Notebook, translate: Translate, moved: dict[str, str]) -> str:
    """The file of the notebook's twin, not yet run."""

    def linked(text: str) -> str:
        return re.sub(r"#[^\s()]+\)", lambda anchor: moved.get(anchor[0], anchor[0]), translate(text))

    twin = _translated(notebook, linked)
    # The app's kernels are started before the page is known, so only the page can name its language.
    choice = ["from upstairs.i18n import set_language\n", "\n", f'set_language("{language}")']
    twin["cells"].insert(0, {"cell_type": "code", "id": "language", "metadata": {}, "source": choice})
    for cell in twin["cells"]:
        if cell["cell_type"] == "code":
            cell.update(execution_count=None, outputs=[])
    return json.dumps(twin, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _translated(notebook: Notebook, translate: Translate) -> Notebook:
    twin = copy.deepcopy(notebook)
    title, end, _nothing = twin["metadata"]["title"].partition(_TITLE_END)
    if end:
        twin["metadata"]["title"] = translate(title) + end
    for cell in twin["cells"]:
        rewrite = _code if cell["cell_type"] == "code" else _markdown
        cell["source"] = rewrite("".join(cell["source"]), translate).splitlines(keepends=True)
    return twin


def _markdown(source: str, translate: Translate) -> str:
    def block(found: re.Match[str]) -> str:
        if not re.search(r"[^\W\d]", found["text"] or ""):
            return found[0]
        text = " ".join(found["text"].split())
        translated = translate(text)
        # A section keeps its English anchor too, so that a link to it works in every language.
        if found["mark"].startswith("##") and _anchor(translated) != _anchor(text):
            translated += f'<span id="{html.escape(_anchor(text))}"></span>'
        return found["mark"] + translated

    return _BLOCK.sub(block, source)


def _code(source: str, translate: Translate) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["comment"] and not found["comment"].startswith(_FOR_A_TOOL):
            return "# " + translate(found["comment"])
        if _SENTENCE.fullmatch(found["string"] or ""):
            return found["open"] + translate(found["string"]) + found["open"]
        return found[0]

    return _STRING_OR_COMMENT.sub(piece, source)
