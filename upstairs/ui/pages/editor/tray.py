"""The tray: the layout's spare cards, and those of another tower to take from."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from upstairs.art import drafting
from upstairs.engine.card_edits import OWN_NAMES
from upstairs.engine.cards import Card
from upstairs.engine.layout import MAX_CARDS
from upstairs.i18n import _, shown_name
from upstairs.ui.pages.editor import commands, layout_edits, pictures
from upstairs.ui.pages.editor.card_sources import (
    CardSources,
    ShowCardsOf,
    ShowCardsOfFile,
    SourceCommand,
    TakeCard,
)
from upstairs.ui.pages.editor.commands import DraftCommand
from upstairs.ui.pages.editor.history import Snapshot
from upstairs.ui.toolkit.choosing import upload
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import icon, select


def tray(ui: Controls[DraftCommand | SourceCommand], now: Snapshot, sources: CardSources) -> h.Node:
    layout = now.layout
    spares = [
        h.li(data_key=name)[_card(ui, name, layout.cards[name], commands.Enlarge(name), name == now.spare)]
        for name in reversed(layout_edits.spares(layout))
    ]
    new = ui.button(
        (icon("new"), h.small[_("New card")]), commands.NewCard(), "up-thumb", words=_("New card")
    )
    words = _("Shuffle with the spares")
    shuffle = ui.button(
        (icon("shuffle"), h.small[words]),
        commands.ShuffleWithSpares(),
        "up-thumb",
        words=words,
        data_repeat=True,
    )
    chosen, source = sources.on_offer()
    towers = select(sources.titles().items(), chosen, ui.on_value(ShowCardsOf))
    on_offer = [h.li[_card(ui, name, card, TakeCard(chosen, name))] for name, card in source.cards.items()]
    from_a_file = upload((icon("upload"), h.small[_("From a file")]), ui.on_file(ShowCardsOfFile))
    return h.section(".up-tray")[
        h.h3[_("Tray of spare cards ({count})").format(count=len(spares))],
        h.ul(data_key="spares")[h.li[new], spares, h.li[shuffle] if spares else None],
        h.label(data_key="from")[_("Take a card from"), towers],
        h.ul(data_key="on-offer")[on_offer, h.li[from_a_file]],
    ]


@lru_cache(maxsize=2 * MAX_CARDS)
def _thumbnail(card: Card, name: str) -> Markup:
    return Markup(drafting.thumbnail(pictures.alone(card, OWN_NAMES), name, OWN_NAMES))


def _card(
    ui: Controls[DraftCommand | TakeCard],
    name: str,
    card: Card,
    command: DraftCommand | TakeCard,
    pressed: bool | None = None,
) -> h.Node:
    label = _thumbnail(card, name), h.small[shown_name(name)]
    return ui.button(label, command, "up-thumb", aria_label=shown_name(name), pressed=pressed)
