"""The entries and forms of the editor's File menu."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import tower_svg
from upstairs.engine import links
from upstairs.engine.layout import Layout
from upstairs.engine.rules import FLAGS
from upstairs.hosting import under_voila
from upstairs.i18n import LANGUAGES, _, language, shown_name
from upstairs.storage.saved_files import SavedFile, SavedFiles, stored_layout
from upstairs.ui.pages.editor.file_menu.session import (
    DownloadCommand,
    DownloadTower,
    DraftFiles,
    FileCommand,
    OpenBlank,
    OpenBundled,
    OpenSurprise,
    PrintTower,
    SaveAs,
    StartOver,
)
from upstairs.ui.pages.editor.own_cards.session import CopyCards
from upstairs.ui.toolkit.choosing import link_form, menu_entry, rule_box, saved_fold, share_box, upload
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, folded, icon, menu, select, submit
from upstairs.ui.toolkit.opening import OpenFile, bundled

_MOST_PICTURES = 24
"""Only this many drafts get a picture, because the whole menu is sent again after each edit."""


def file_menu(
    ui: Controls[FileCommand | DownloadCommand | CopyCards], layout: Layout, files: DraftFiles
) -> h.Node:
    return menu(_("File"), _opening(ui, files), _taking_away(ui, layout), key="file", worded=True)


def _opening(ui: Controls[FileCommand | DownloadTower | CopyCards], files: DraftFiles) -> h.Node:
    about = _("The same number always gives the same surprise.")
    seed = h.input(name="seed", placeholder=_("Seed"), aria_label=_("Seed"), title=about, inputmode="numeric")
    surprise = h.button(".up-button.up-menu-entry", type="submit")[icon("die"), _("Surprise me")]
    return h.div(".up-menu-column")[
        h.h3[_("New tower")],
        menu_entry(ui, "undo", _("Start over"), StartOver())
        if files.drafts.given
        else menu_entry(ui, "camera", _("Copy my cards"), CopyCards()),
        menu_entry(ui, "new", _("Blank cards"), OpenBlank()),
        h.form(".up-surprise", ui.on_value(OpenSurprise))[surprise, seed],
        h.h3[_("Open a tower")],
        h.div(".up-pairs")[
            [
                menu_entry(ui, "tower", shown_name(one.name), OpenBundled(name))
                for name, one in bundled().items()
            ]
        ],
        upload((icon("upload"), _("Upload a file")), ui.on_file(OpenFile)),
        link_form(ui),
        saved_fold(ui, _("Earlier drafts"), files.drafts.saved, _pictures(files.drafts.saved)),
    ]


def _pictures(drafts: SavedFiles) -> Callable[[SavedFile], h.Node]:
    latest = {file.key for file in drafts.others()[:_MOST_PICTURES]}
    return lambda file: _picture(file.text) if file.key in latest else None


@lru_cache(maxsize=_MOST_PICTURES)
def _picture(text: str) -> Markup | None:
    layout = stored_layout(text)
    return Markup(tower_svg(layout.tower)) if layout else None


def _taking_away(ui: Controls[FileCommand | DownloadCommand], layout: Layout) -> h.Node:
    path = h.input(name="path", placeholder=_("my-tower.toml"), aria_label=_("Path"), autocomplete="off")
    return h.div(".up-menu-column")[
        h.h3[_("Keep and share")],
        menu_entry(ui, "download", _("Download the layout"), DownloadTower("toml")),
        None if under_voila() else h.form(".up-open", ui.on_value(SaveAs))[path, submit(_("Save"))],
        aside(_("This link holds the whole layout:")),
        share_box("build", links.fragment(layout)),
        h.h3[_("Print and play")],
        _print_form(ui),
        h.h3[_("Picture of the tower")],
        h.div(".up-pairs")[
            menu_entry(ui, "picture", "SVG", DownloadTower("svg")),
            menu_entry(ui, "picture", "PNG", DownloadTower("png")),
        ],
    ]


def _print_form(ui: Controls[PrintTower]) -> h.Node:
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
