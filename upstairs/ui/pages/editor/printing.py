"""The File menu's form for printing a tower."""

from collections.abc import Mapping

import htpy as h

from upstairs.art import export
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS
from upstairs.i18n import LANGUAGES, _, language
from upstairs.ui.toolkit.choosing import rule_box
from upstairs.ui.toolkit.commands import Command, ticked_rules
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import checkbox, folded, icon, select


class PrintTower(Command):
    form: Mapping[str, str]


def print_form(ui: Controls[PrintTower]) -> h.Node:
    contents = {"kit": _("Whole kit: cards, pieces, rules"), "cards": _("Cards only")}
    papers = {"a4": _("A4 paper"), "letter": _("Letter paper")}
    return h.form(".up-form.up-printing", ui.on_form(PrintTower), data_key="printing")[
        select(contents.items(), "kit", name="contents", aria_label=_("What to print")),
        h.div(".up-pairs")[
            select(papers.items(), "a4", name="paper", aria_label=_("Paper")),
            select(LANGUAGES.items(), language(), name="language", aria_label=_("Language")),
        ],
        folded(_("Variants and house rules"), [rule_box(flag, False) for flag in FLAGS], key="rules"),
        h.div(".up-pairs")[
            checkbox(_("Save ink"), False, name="save_ink"),
            h.button(".up-button", type="submit")[icon("print"), _("Get the PDF")],
        ],
    ]


def printed_file(layout: Layout, form: Mapping[str, str]) -> tuple[str, str, bytes, str]:
    """The name, suffix, contents and type of the file that the form asks for."""
    paper, code, save_ink = form.get("paper", "a4"), form.get("language"), "save_ink" in form
    if form.get("contents") == "cards":
        name, data = layout.name, export.cards_pdf(layout, paper, language=code, save_ink=save_ink)
    else:
        name = _("{tower} kit").format(tower=layout.name)
        data = export.kit_pdf(layout, paper, rules=ticked_rules(form), language=code, save_ink=save_ink)
    return f"{name} {paper}", ".pdf", data, "application/pdf"
