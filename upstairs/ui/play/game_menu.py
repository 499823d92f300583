"""A game's files and settings."""

import htpy as h

from upstairs.engine import wording
from upstairs.engine.rules import flags_on
from upstairs.i18n import _, isolated, shown_name
from upstairs.session.commands import Command
from upstairs.session.opening import OpenFile
from upstairs.session.play.chooser import ShowSetup
from upstairs.session.play.session import PlayCommand, PlaySession, SetSounds, ToggleLink
from upstairs.session.play.shared_game import SetAutoPlay, SetRealDice
from upstairs.session.play.viewer import GameViewer, SetCoach
from upstairs.ui.play.setup_panel import COACH, REAL_DICE
from upstairs.ui.toolkit.choosing import menu_entry, upload
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, menu
from upstairs.ui.toolkit.icons import icon


class DownloadGame(Command): ...


def game_menu(ui: Controls[PlayCommand | DownloadGame], session: PlaySession, viewer: GameViewer) -> h.Node:
    game, shared = viewer.game, viewer.shared
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    has_computers = len(shared.humans) < len(game.seats)

    return menu(
        _("Menu"),
        menu_entry(ui, "new", _("New game"), ShowSetup(True)),
        menu_entry(ui, "link", _("Share"), ToggleLink()),
        menu_entry(ui, "download", _("Download"), DownloadGame()),
        upload([icon("upload"), _("Upload")], ui.on_file(OpenFile)),
        h.hr,
        has_computers
        and checkbox(_("Auto-play: computers move by themselves"), shared.auto, ui.on_tick(SetAutoPlay)),
        checkbox(_(COACH), viewer.coached, ui.on_tick(SetCoach)),
        checkbox(_(REAL_DICE), game.real_dice, ui.on_tick(SetRealDice)),
        checkbox(_("Sounds"), session.has_sounds, ui.on_tick(SetSounds)),
        h.hr,
        aside(" · ".join(filter(None, [isolated(shown_name(game.layout.name)), *rules]))),
        key="menu",
    )
