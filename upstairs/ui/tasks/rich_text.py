"""Markdown's emphasis, code and mathematics in a task's sentences. All else, HTML included, stays text.

A formula becomes MathML, which browsers draw and screen readers speak without any script or font of ours. The
libraries are imported only for a sentence that needs them.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from html import unescape
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

import htpy as h
from markupsafe import Markup

if TYPE_CHECKING:
    from mistune import InlineParser, InlineState

MAX_FORMULA = 1000
"""A longer formula is shown as it was typed."""
_MAY_HAVE_MARKUP = re.compile(r"[*_`$]")
# The dollar signs must hug their formula, and no digit may follow, so "$5 or $6" is no formula.
_FORMULA = r"\$\$(?P<on_its_own>[^$]+)\$\$|\$(?![\s$])(?P<in_line>(?:\\.|[^$\\])+)(?<!\s)\$(?![0-9])"
_STYLES = {"strong": h.strong, "emphasis": h.em}
_LEAVES = {"mi", "mn", "mo", "mtext"}
_TAGS = _LEAVES | {"mfrac", "mover", "mpadded", "mphantom", "mroot", "mspace", "msqrt", "mstyle", "msub"}
_TAGS |= {"msubsup", "msup", "mtable", "mtd", "mtr", "munder", "munderover"}
_ATTRIBUTES = {"accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "mathvariant"}
_ATTRIBUTES |= {"maxsize", "minsize", "movablelimits", "scriptlevel", "stretchy", "width"}
_ON_ONE_LINE = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "mroot": "{}^(1/{})",
}

Token = dict[str, Any]


@lru_cache(maxsize=256)
def rich(text: str) -> str:
    """A sentence for htpy: safe HTML if it has any markup, and otherwise the text itself."""
    return Markup(h.fragment[_html(_tokens(text))]) if _MAY_HAVE_MARKUP.search(text) else text


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """A sentence without its markup, and with each formula on one line, as in 1/6."""
    return "".join(_words(_tokens(text))) if _MAY_HAVE_MARKUP.search(text) else text


def formula(latex: str, *, on_its_own: bool = False) -> h.Node:
    """A formula as MathML. One that cannot be read is shown as it was typed."""
    if (tree := _tree(latex, on_its_own)) is None:
        return h.code[f"${latex}$"]
    return h.math(display="block" if on_its_own else None, alttext=_line(tree))[map(_mathml, tree)]


def _tokens(text: str) -> list[Token]:
    return _parser()(text, {})


@cache
def _parser() -> "InlineParser":
    from mistune import InlineParser

    class OnlyStyles(InlineParser):
        DEFAULT_RULES = ("escape", "codespan", "emphasis")  # type: ignore[assignment]

    def read_formula(_parser: InlineParser, found: re.Match[str], state: "InlineState") -> int:
        latex = found["on_its_own"] or found["in_line"]
        state.append_token({"type": "formula", "raw": latex, "on_its_own": bool(found["on_its_own"])})
        return found.end()

    parser = OnlyStyles()
    parser.register("formula", _FORMULA, read_formula, before="emphasis")
    return parser


def _html(tokens: Iterable[Token]) -> Iterator[h.Node]:
    for token in tokens:
        match token["type"]:
            case "formula":
                yield formula(token["raw"], on_its_own=token["on_its_own"])
            case "codespan":
                yield h.code[token["raw"]]
            case style if style in _STYLES:
                yield _STYLES[style][_html(token["children"])]
            case _:
                yield token.get("raw", " ")  # A line break has no text.


def _words(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        if token["type"] == "formula" and (tree := _tree(token["raw"], False)) is not None:
            yield _line(tree)
        else:
            yield from _words(token["children"]) if "children" in token else [token.get("raw", " ")]


def _tree(latex: str, on_its_own: bool) -> Element | None:
    from latex2mathml.converter import convert_to_element

    if len(latex) > MAX_FORMULA:
        return None
    try:
        tree = convert_to_element(latex, display="block" if on_its_own else "inline")
    except Exception:  # The library's errors have no base class of their own.
        return None
    parts = (part for part in tree.iter() if part.tag in _ON_ONE_LINE)
    return tree if all(len(part) == _ON_ONE_LINE[part.tag].count("{}") for part in parts) else None


def _mathml(part: Element) -> h.Node:
    """LaTeX can also ask for links, classes and styles, so only listed tags and attributes are kept."""
    kept: dict[str, h.Attribute] = {name: value for name, value in part.attrib.items() if name in _ATTRIBUTES}
    return h.Element(part.tag if part.tag in _TAGS else "mrow")(kept)[
        unescape(part.text or ""), map(_mathml, part)
    ]


def _line(part: Element) -> str:
    if part.tag in _LEAVES:
        return unescape(part.text or "")
    inner = list(map(_line, part))
    if part.get("linethickness") == "0":  # A binomial coefficient is a fraction without a bar.
        return "; ".join(inner)
    if part.tag in _ON_ONE_LINE:
        return _ON_ONE_LINE[part.tag].format(*map(_bracketed, inner))
    return f"√{_bracketed(''.join(inner))}" if part.tag == "msqrt" else "".join(inner)


def _bracketed(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"({text})"
