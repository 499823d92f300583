"""The controls that are folded away: other towers, the tray, typing, files and printing."""

from functools import lru_cache

from markupsafe import Markup

from upstairs.art import drafting
from upstairs.engine import links
from upstairs.engine.cards import Card
from upstairs.engine.files import quoted
from upstairs.engine.layout import MAX_CARDS, Layout
from upstairs.i18n import N_, _, shown_name
from upstairs.ui import words
from upstairs.ui.editor import edits, pictures, telling
from upstairs.ui.editor.bench import Bench
from upstairs.ui.editor.library import Library, bundled, under_voila
from upstairs.ui.guide import CURSOR_KEYS
from upstairs.ui.markup import (
    button,
    folded,
    join,
    link_form,
    note,
    row,
    select,
    share_box,
    tag,
    terms,
    upload,
)

_TYPED = {
    "stairs": (N_("Stairs"), "b1-c2-d3, a5-b6"),
    "escalators": (N_("Escalator"), "d4-b6"),
    "lifts": (N_("Lift"), "a3-a6"),
}
_KEYS = (
    (N_("Tab, Shift+Tab"), N_("Go to the big card, to the tower and to the buttons.")),
    *CURSOR_KEYS,
    (N_("Space, Shift+Space"), N_("Jump from card to card, or on the big card from feature to feature.")),
    (N_("Enter key"), N_("Pick the field. Two picks draw, swap, or move a guard.")),
    (N_("Escape"), N_("Let go of a first pick.")),
    ("S, E, L", N_("Draw stairs, an escalator or a lift.")),
    ("X, R", N_("Erase, or reverse an escalator.")),
    ("W, G", N_("Swap cards, or place guards.")),
    ("P, N", N_("Go to the previous or the next card.")),
    ("T, M", N_("Turn or mirror the card.")),
    (N_("Ctrl+Z, Ctrl+Y"), N_("Undo or redo.")),
)


def drawers(bench: Bench, library: Library, earlier: Markup, answering: bool) -> Markup:
    """With `answering`, the message is about one of these, and a narrow screen repeats it here."""
    about = _("The same number always gives the same surprise.")
    seed = tag(
        "input", name="seed", placeholder=_("Seed"), aria_label=_("Seed"), title=about, inputmode="numeric"
    )
    surprise = tag("button.up-button", _("Surprise me"), type="submit")
    return join(
        tag(
            "div.up-begin",
            button(_("Blank cards"), "blank"),
            tag("form.up-open", surprise, seed, data_action="surprise"),
            data_key="begin",
        ),
        note(bench.message if answering else None),
        folded(
            _("Open a tower"),
            row(button(shown_name(layout.name), "bundled", name) for name, layout in bundled().items()),
            row(upload(_("Upload a file"), "upload")),
            link_form("link"),
            key="open",
        ),
        _tray(bench, library),
        _typing(bench),
        _taking_away(bench.layout, library),
        earlier,
        _keys(bench),
    )


@lru_cache(maxsize=2 * MAX_CARDS)
def _thumbnail(card: Card) -> Markup:
    return Markup(drafting.thumbnail(pictures.alone(card)))


def _card_button(name: str, card: Card, action: str, pressed: str | None = None) -> Markup:
    label = [_thumbnail(card), tag("small", shown_name(name))]
    return button(label, action, name, "up-thumb", aria_label=shown_name(name), aria_pressed=pressed)


def _tray(bench: Bench, library: Library) -> Markup:
    layout, now = bench.layout, bench.history.now
    spares, framed = edits.spares(layout), quoted(shown_name(edits.name_at(layout, now.slot)))
    waiting = [
        tag(
            "li",
            _card_button(name, layout.cards[name], "spare", str(name == now.spare).lower()),
            button(
                _("Put in"), "put", name, aria_label=_("Put in {card}").format(card=quoted(shown_name(name)))
            ),
        )
        for name in spares
    ]
    hint = _("Pick a card to draw on it, or put it in for {card}, which is framed in the tower.")
    lenders = [
        ("", _("Take a card from…")),
        *((name, shown_name(one.name)) for name, one in bundled().items()),
    ]
    on_show = bundled()[library.lender].cards if library.lender else {}
    return folded(
        _("Tray of spare cards ({count})").format(count=len(spares)),
        tag("p", tag("small", hint.format(card=framed))) if spares else None,
        tag("ul.up-tray", waiting, data_key="spares"),
        row(
            button(_("New card"), "new-card"),
            select(lenders, library.lender, data_action="lender", aria_label=lenders[0][1]),
            key="more",
        ),
        tag(
            "ul.up-tray", (tag("li", _card_button(*one, "take")) for one in on_show.items()), data_key="lent"
        ),
        key="tray",
    )


def _typing(bench: Bench) -> Markup:
    entries, boxes = bench.card.entries(), []
    for kind, (label, example) in _TYPED.items():
        text = ", ".join(entries.get(kind, ()))
        placeholder = _("such as {example}").format(example=example)
        box = tag("input", value=text, placeholder=placeholder, data_action=kind, data_key=bench.name + text)
        boxes.append(tag("label.up-field", _(label), box))
    return folded(_("Type this card"), tag("div.up-form", boxes), key="typing")


def _keys(bench: Bench) -> Markup:
    layout = bench.layout
    lines = [
        telling.card_text(bench),
        telling.tower_text(layout),
        *words.building(telling.tower_scene(layout))[1:],
    ]
    contents = terms((_(keys), _(use)) for keys, use in _KEYS), (tag("p", line) for line in lines)
    return folded(_("Keys and text view"), tag("div.up-guide", contents), key="keys")


def _taking_away(layout: Layout, library: Library) -> Markup:
    path = tag("input", name="path", placeholder=_("my-tower.toml"), aria_label=_("Path"), autocomplete="off")
    saving = tag("form.up-open", path, tag("button.up-button", _("Save"), type="submit"), data_action="save")
    replacing = library.taken_path and button(
        _("Replace that file"), "replace", library.taken_path, "up-danger"
    )
    return folded(
        _("Download, share and print"),
        row(
            button(_("Download the layout"), "download", "toml"),
            button("SVG", "download", "svg"),
            button("PNG", "download", "png"),
        ),
        row(button(_("Cards as PDF, A4"), "download", "a4"), button(_("PDF, Letter"), "download", "letter")),
        tag("p", tag("small", _("Print at actual size. This link holds the whole layout:"))),
        share_box("build", links.fragment(layout)),
        None if under_voila() else [saving, replacing],
        key="away",
    )
