"""The editor's File menu: new and other towers, saving, sharing and printing."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import htpy as h
from markupsafe import Markup

from upstairs.art.pictures import tower_svg
from upstairs.engine import links
from upstairs.engine.layout import Layout
from upstairs.hosting import under_voila
from upstairs.i18n import _, shown_name
from upstairs.storage.saved_files import SavedFile, SavedFiles, stored_layout
from upstairs.ui.pages.editor.draft_files import (
    DraftFiles,
    FileCommand,
    OpenBlank,
    OpenBundled,
    OpenSurprise,
    SaveAs,
    StartOver,
)
from upstairs.ui.pages.editor.printing import PrintTower, print_form
from upstairs.ui.toolkit.choosing import link_form, menu_entry, saved_fold, share_box, upload
from upstairs.ui.toolkit.commands import Command
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, icon, menu, submit
from upstairs.ui.toolkit.opening import OpenFile, bundled

_MOST_PICTURES = 24
"""The menu is sent again with each edit, since it holds the link."""


class DownloadTower(Command):
    kind: Literal["toml", "svg", "png"]


def file_menu(
    ui: Controls[FileCommand | DownloadTower | PrintTower], layout: Layout, files: DraftFiles
) -> h.Node:
    return menu(_("File"), _opening(ui, files), _taking_away(ui, layout), key="file", worded=True)


def _opening(ui: Controls[FileCommand | DownloadTower], files: DraftFiles) -> h.Node:
    about = _("The same number always gives the same surprise.")
    seed = h.input(name="seed", placeholder=_("Seed"), aria_label=_("Seed"), title=about, inputmode="numeric")
    surprise = h.button(".up-button.up-menu-entry", type="submit")[icon("die"), _("Surprise me")]
    return h.div(".up-menu-column")[
        h.h3[_("New tower")],
        menu_entry(ui, "undo", _("Start over"), StartOver()) if files.drafts.given else None,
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


def _taking_away(ui: Controls[FileCommand | DownloadTower | PrintTower], layout: Layout) -> h.Node:
    path = h.input(name="path", placeholder=_("my-tower.toml"), aria_label=_("Path"), autocomplete="off")
    return h.div(".up-menu-column")[
        h.h3[_("Keep and share")],
        menu_entry(ui, "download", _("Download the layout"), DownloadTower("toml")),
        None if under_voila() else h.form(".up-open", ui.on_value(SaveAs))[path, submit(_("Save"))],
        aside(_("This link holds the whole layout:")),
        share_box("build", links.fragment(layout)),
        h.h3[_("Print and play")],
        print_form(ui),
        h.h3[_("Picture of the tower")],
        h.div(".up-pairs")[
            menu_entry(ui, "picture", "SVG", DownloadTower("svg")),
            menu_entry(ui, "picture", "PNG", DownloadTower("png")),
        ],
    ]
