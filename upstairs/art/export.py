"""Files to take away: cards to print, and pictures. Their libraries load on first use."""

from upstairs.art import typeface
from upstairs.art.building import backdrop
from upstairs.art.pictures import game_scene, layout_scene
from upstairs.art.scene import scene_shapes
from upstairs.engine.files import quoted
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.wording import listed
from upstairs.i18n import _, ngettext, shown_name

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""


def cards_pdf(layout: Layout, paper: str = "a4") -> bytes:
    """The nine cards in the grid and the roof at true size, on two sheets of "a4" or "letter"."""
    if paper.lower() not in PAPERS:
        raise ValueError(_('The paper must be "a4" or "letter", not {paper}.').format(paper=quoted(paper)))
    from upstairs.art import sheets

    return sheets.print_and_play(layout, *PAPERS[paper.lower()])


def print_warning(layout: Layout) -> str:
    """A sentence about the names that `cards_pdf` cannot print as they are written, or "" if it can."""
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
