"""The towers to choose from, and the panel in which tonight's tower is laid out."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import card_svg, tower_svg
from upstairs.engine.cards import Card
from upstairs.engine.layout import Layout
from upstairs.engine.problems import start_problem
from upstairs.engine.rules import PLAYER_COUNTS, Rules
from upstairs.i18n import N_, _, isolated, language, shown_name
from upstairs.ui.toolkit.choosing import option, saved_date
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, folded, icon, note, row, select
from upstairs.ui.toolkit.opening import bundled
from upstairs.ui.toolkit.towers.laying import Laying
from upstairs.ui.toolkit.towers.session import (
    OPENED,
    TONIGHT,
    ChooseTower,
    LayCard,
    LayOut,
    LiftCard,
    ShowAllTowers,
    StopLaying,
    TowerChooser,
    TowerCommand,
    TowerOffer,
    UseLaidTower,
    unplayable,
)

_OWN_AT_FIRST = 4
_PLACES = (
    *(N_("top left"), N_("top middle"), N_("top right")),
    *(N_("middle left"), N_("centre"), N_("middle right")),
    *(N_("bottom left"), N_("bottom middle"), N_("bottom right")),
)
_TO_THE_CHOOSER = "[data-key=tower-fold] > summary, .up-towers :checked"
_TO_THE_HAND = ".up-hand :is(:enabled, [tabindex])"


def tower_choice(
    ui: Controls[TowerCommand], chooser: TowerChooser, chosen: str, *more: h.Node, heading: bool = True
) -> h.Node:
    """The towers as radio buttons for a form, the user's own first. `more` go before the bundled ones."""
    offers = chooser.offers
    names = _names(offers)
    own = sorted(
        (key for key in offers if key not in bundled()), key=lambda key: bool(unplayable(offers[key].layout))
    )
    shown = [key for at, key in enumerate(own) if at < _OWN_AT_FIRST or key == chosen or chooser.shows_all]

    def tile(key: str) -> h.Node:
        layout, saved = offers[key]
        picture, problem = _tower_picture(layout), _problem(layout, language())
        whence = _("It is not among your drafts.") if key == OPENED else None
        line = problem or (whence if saved is None else saved_date(saved))
        is_barred = bool(problem) and key != chosen
        return option(ui.on_value(ChooseTower), "tower", key, chosen, picture, names[key], line, is_barred)

    label = _("Show fewer") if chooser.shows_all else _("Show all {count} of yours").format(count=len(own))
    fewer_or_all = ui.button(label, ShowAllTowers(not chooser.shows_all))
    words = _("Lay out tonight’s tower")
    deck = chooser.likely_deck(chosen)
    lay_out = ui.button((icon("swap"), words), LayOut(deck), words=words, data_then=_TO_THE_HAND)
    return h.div(".up-towers", role="group", aria_label=_("Tower"), data_key="towers")[
        h.div(".up-towers-head")[h.strong(aria_hidden="true")[_("Tower")] if heading else None, lay_out],
        h.div(".up-tower-tiles", data_key="own")[map(tile, shown)] if own else None,
        row(fewer_or_all, key="all") if len(own) > _OWN_AT_FIRST else None,
        h.div(".up-tower-tiles", data_key="bundled")[more, map(tile, bundled())],
    ]


def tower_fold(
    ui: Controls[TowerCommand], chooser: TowerChooser, chosen: str, *more: h.Node, summary: str = ""
) -> h.Node:
    """The same in a fold, for a page that is about something else. By default it names the chosen tower."""
    summary = summary or _("Tower: {name}").format(name=isolated(_names(chooser.offers)[chosen]))
    form = h.form[tower_choice(ui, chooser, chosen, *more, heading=False)]
    return folded(summary, form, key="tower-fold")


def _names(offers: Mapping[str, TowerOffer]) -> dict[str, str]:
    """No two are alike. A bundled tower keeps its name, and others of that name get a number."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for key in sorted(offers, key=lambda key: (key not in bundled(), key == OPENED)):
        plain = _("Tonight’s tower") if key == TONIGHT else shown_name(offers[key].layout.name)
        plain = name = plain or _("Your tower")
        number = 1
        while name in taken:
            number += 1
            name = f"{isolated(plain)} ({number})"
        names[key] = name
        taken.add(name)
    return names


@lru_cache(maxsize=64)
def _tower_picture(layout: Layout) -> str:
    return tower_svg(layout.tower)


@lru_cache(maxsize=64)
def _card_picture(card: Card, name: str) -> Markup:
    return Markup(card_svg(card, name))


@lru_cache(maxsize=64)
def _problem(layout: Layout, _language: str) -> str:
    """Empty if two can play on the tower."""
    if problem := unplayable(layout):
        return _("This tower cannot be played. {problem}").format(problem=problem.with_cause(layout.tower))
    return ""


def laying_panel(ui: Controls[TowerCommand], chooser: TowerChooser, laying: Laying) -> h.Node:
    """It takes the place of the page's board and panel. The cards come first, so that they get the focus."""
    offers = {**chooser.offers, laying.key: TowerOffer(laying.deck)}
    names = _names(offers)
    decks = [(key, names[key]) for key in offers if key != TONIGHT or key == laying.key]
    if laying.next_place is not None:
        asked = _("Place {number} of 9, {place}: which card lies there?")
        prompt = asked.format(number=laying.next_place + 1, place=_(_PLACES[laying.next_place]))
    else:
        prompt = _("All nine cards are laid.")
    return h.section(".up-laying", data_key="laying")[
        h.h2[_("Lay out tonight’s tower")],
        h.p(".up-laying-prompt", aria_live="polite")[prompt],
        h.div(".up-hand", role="group", aria_label=prompt)[
            _verdict(ui, laying.layout) if laying.layout else _hand(ui, laying)
        ],
        h.div(".up-places", role="group", aria_label=_("The cards that are laid"))[
            [_place(ui, laying, place) for place in range(len(_PLACES))]
        ],
        h.div(".up-laying-rest")[
            aside(_("To take a card back, pick it in the tower.")),
            h.label[h.small[_("Cards from")], select(decks, laying.key, ui.on_value(LayOut))],
            ui.button(_("Cancel"), StopLaying(), data_then=_TO_THE_CHOOSER),
        ],
    ]


def _hand(ui: Controls[LayCard], laying: Laying) -> h.Node:
    """A card that is laid leaves a gap, so that the others stay where the eye has seen them."""
    in_hand, seen = laying.in_hand, Counter[str]()
    buttons = []
    for name in laying.cards:
        seen[name] += 1
        is_laid, label = seen[name] > in_hand[name], shown_name(name)
        picture = h.i if is_laid else _card_picture(laying.deck.cards[name], name)
        button = ui.button(
            (picture, h.span[label]),
            LayCard(name),
            words=label,
            class_="up-hand-card",
            disabled=is_laid,
            aria_hidden="true" if is_laid else None,
            data_then=_TO_THE_HAND,
        )
        buttons.append(button)
    return h.div(".up-hand-cards", data_key="cards")[buttons]


def _place(ui: Controls[LiftCard], laying: Laying, place: int) -> h.Node:
    if name := laying.places[place]:
        label = _("Take back {card}, {place}").format(
            card=isolated(shown_name(name)), place=_(_PLACES[place])
        )
        picture = _card_picture(laying.deck.cards[name], name)
        face = ui.button(picture, LiftCard(place), class_="", aria_label=label, data_then=_TO_THE_HAND)
        return h.div[face]
    return h.div(aria_hidden="true", data_next=place == laying.next_place)[place + 1]


def _verdict(ui: Controls[UseLaidTower], layout: Layout) -> h.Node:
    if problem := _problem(layout, language()):
        advice = _("Compare the cards with your table. If they do lie like this, deal them again.")
        return h.div(".up-note.up-bad", tabindex=-1, data_key="unplayable")[h.p[problem], h.p[advice]]
    crowded = start_problem(layout.tower, Rules(), max(PLAYER_COUNTS))
    return (
        note(Note("info", crowded)) if crowded else None,
        ui.button(_("Use this tower"), UseLaidTower(), PRIMARY, data_then=_TO_THE_CHOOSER),
    )
