"""Files to take away: a kit or its cards to print, and pictures. Their libraries load on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from upstairs.art import typeface
from upstairs.art.building import backdrop
from upstairs.art.pictures import game_scene, layout_scene
from upstairs.art.scene import scene_shapes
from upstairs.engine.files import quoted
from upstairs.engine.game import Game, check_type
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules
from upstairs.engine.wording import listed
from upstairs.i18n import _, in_language, ngettext, shown_name

if TYPE_CHECKING:
    from upstairs.art.pdf import Document

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
_KIT_SHEETS = 4


def kit_pdf(
    layout: Layout,
    paper: str = "a4",
    *,
    rules: Rules | None = None,
    language: str | None = None,
    save_ink: bool = False,
) -> bytes:
    """A whole game on four sheets of "a4" or "letter": the cards, the pieces, and a rulebook for the rules.

    The language is "en" or "de", by default the chosen one. With `save_ink`, all is drawn in outline.
    """
    from upstairs.art import sheets
    from upstairs.art.kit import pieces, rule_text, rulebook

    rules = Rules() if rules is None else rules
    check_type(rules, Rules, "Rules(easy=True)")
    with _document(layout, paper, language) as document:
        sheets.add_cards(document, layout, save_ink, _KIT_SHEETS, rule_text.beside_the_cards(rules))
        pieces.add_pieces(document, rules, save_ink, sheets.sheet_number(3, _KIT_SHEETS))
        rulebook.add_rulebook(document, layout, rules, save_ink, sheets.sheet_number(4, _KIT_SHEETS))
    return document.finish()


def cards_pdf(
    layout: Layout, paper: str = "a4", *, language: str | None = None, save_ink: bool = False
) -> bytes:
    """Only the nine cards in the grid and the roof, at true size on two sheets."""
    from upstairs.art import sheets

    with _document(layout, paper, language) as document:
        needs = _(
            "You also need the guards, two coloured dice, and an agent and a white die for each player."
        )
        sheets.add_cards(document, layout, save_ink, 2, [needs])
    return document.finish()


@contextmanager
def _document(layout: Layout, paper: str, language: str | None) -> Iterator["Document"]:
    from upstairs.art import pdf, sheets

    check_type(layout, Layout, 'Layout.load("headquarters")')
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        message = _('The paper must be "a4" or "letter", not {paper}.')
        raise ValueError(message.format(paper=quoted(str(paper))))
    with in_language(language):
        yield pdf.Document(sheets.title(layout), *PAPERS[paper.lower()])


def print_warning(layout: Layout) -> str:
    """A sentence about the names that cannot be printed as they are written, or "" if all can."""
    names = dict.fromkeys(map(shown_name, (layout.name, *(name for row in layout.grid for name in row))))
    spoilt = [quoted(name) for name in names if not typeface.can_print(name)]
    message = ngettext(
        "Printed cards have Latin, Greek and Cyrillic letters only, so the name {names} comes out wrong.",
        "Printed cards have Latin, Greek and Cyrillic letters only, so the names {names} come out wrong.",
        len(spoilt),
    )
    return message.format(names=listed(spoilt)) if spoilt else ""


def png(layout_or_game: Layout | Game) -> bytes:
    """The whole tower with its figures, as the board shows it."""
    from upstairs.art import raster

    scene = game_scene(layout_or_game) if isinstance(layout_or_game, Game) else layout_scene(layout_or_game)
    window = scene.window
    layers = (window.frame, backdrop(scene.tower, window)), (window.inside, scene_shapes(scene))
    return raster.document(window.frame, *layers)
