"""A tower as a PDF to print, or as a PNG picture. The libraries for these are imported on first use.

A name with letters that the typeface lacks raises ValueError.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from upstairs.art import typeface
from upstairs.art.building import backdrop
from upstairs.art.pictures import game_scene, layout_scene
from upstairs.art.scene import scene_shapes
from upstairs.engine.arguments import check_flag, check_type
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.rules import Rules
from upstairs.i18n import _, in_language, shown_name

if TYPE_CHECKING:
    from upstairs.art.pdf import Document

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
_KIT_SHEETS = 4


def kit_pdf(
    layout: LayoutLike,
    paper: str = "a4",
    *,
    rules: Rules | None = None,
    language: str | None = None,
    save_ink: bool = False,
) -> bytes:
    """A whole game on four sheets of "a4" or "letter": the cards, the pieces, and a rulebook for the rules.

    The language is "en" or "de", by default the chosen one. With `save_ink`, the art is drawn in outline.
    """
    from upstairs.art.kit import card_sheets, pieces, rule_text, rulebook

    rules = Rules() if rules is None else rules
    check_type(rules, Rules, "Rules(easy=True)")
    layout, save_ink = as_layout(layout), check_flag("save_ink", save_ink)
    with _document(layout, paper, language) as document:
        card_sheets.add_cards(document, layout, save_ink, _KIT_SHEETS, rule_text.beside_the_cards(rules))
        pieces.add_pieces(document, rules, save_ink, card_sheets.sheet_number(3, _KIT_SHEETS))
        rulebook.add_rulebook(document, layout, rules, save_ink, card_sheets.sheet_number(4, _KIT_SHEETS))
    return document.finish()


def cards_pdf(
    layout: LayoutLike, paper: str = "a4", *, language: str | None = None, save_ink: bool = False
) -> bytes:
    """Only the nine cards in the grid and the roof, at true size on two sheets."""
    from upstairs.art.kit import card_sheets

    layout, save_ink = as_layout(layout), check_flag("save_ink", save_ink)
    with _document(layout, paper, language) as document:
        needs = _(
            "You also need the guards, two coloured dice, and an agent and a white die for each player."
        )
        card_sheets.add_cards(document, layout, save_ink, 2, [needs])
    return document.finish()


@contextmanager
def _document(layout: Layout, paper: str, language: str | None) -> Iterator["Document"]:
    from upstairs.art import pdf
    from upstairs.art.kit import card_sheets

    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        message = _('The paper must be "a4" or "letter", not {paper}.')
        raise ValueError(message.format(paper=quoted(str(paper))))
    if refusal := _why_unprintable([layout.name, *layout.tower.names]):
        raise ValueError(refusal)
    with in_language(language):
        yield pdf.Document(card_sheets.title(layout), *PAPERS[paper.lower()])


def _why_unprintable(names: Iterable[str]) -> str:
    """A sentence for each name that has letters which the typeface lacks, and then the remedy."""
    message = _("The name {name} cannot be printed, because the typeface lacks {letters}.")
    sentences = [
        message.format(name=quoted(name), letters=quoted(letters))
        for name in dict.fromkeys(map(shown_name, names))
        if (letters := typeface.missing_letters(name))
    ]
    remedy = _("Use Latin, Greek or Cyrillic letters, or make an SVG picture, which can show any letter.")
    return " ".join([*sentences, remedy]) if sentences else ""


def png(layout_or_game: Layout | Game) -> bytes:
    """The whole tower with its figures, as the board shows it."""
    from upstairs.art import raster

    scene = game_scene(layout_or_game) if isinstance(layout_or_game, Game) else layout_scene(layout_or_game)
    if refusal := _why_unprintable(scene.tower.names):  # The tower's own name is not in the picture.
        raise ValueError(refusal)
    window = scene.window
    layers = (window.frame, backdrop(scene.tower, window)), (window.inside, scene_shapes(scene))
    return raster.document(window.frame, *layers)
