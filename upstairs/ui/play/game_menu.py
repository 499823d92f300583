"""A game's files and settings."""

import htpy as h

from upstairs.engine import wording
from upstairs.engine.game import Game
from upstairs.engine.rules import flags_on
from upstairs.i18n import _, isolated, shown_name
from upstairs.rooms.chooser import ShowFriendsSetup
from upstairs.rooms.session import RoomCommand, RoomSession, ShowRoom
from upstairs.session.commands import Command
from upstairs.session.opening import OpenFile
from upstairs.session.play.chooser import ShowSetup
from upstairs.session.play.session import PlayCommand, SetSounds, ShowLink
from upstairs.session.play.shared_game import SetAutoPlay, SetRealDice
from upstairs.session.play.viewer import GameViewer, SetCoach
from upstairs.ui.play.setup_panel import COACH, REAL_DICE
from upstairs.ui.toolkit.choosing import menu_entry, upload
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, menu
from upstairs.ui.toolkit.icons import icon


class DownloadGame(Command): ...


PageCommand = PlayCommand | RoomCommand | DownloadGame


def game_menu(ui: Controls[PageCommand], session: RoomSession, viewer: GameViewer) -> h.Node:
    now = session.chooser.room_game
    may_copy = viewer.shared.allows_help or (now is not None and now.is_at_move_limit)
    return menu(
        _("Menu"),
        menu_entry(ui, "friends", _("Seats and invitation"), ShowRoom(True)) if now else None,
        menu_entry(ui, "new", _("New game"), ShowSetup(True)),
        not now
        and session.chooser.store.is_open
        and menu_entry(ui, "friends", _("Play with friends"), ShowFriendsSetup()),
        viewer.shared.allows_help and menu_entry(ui, "link", _("Share"), ShowLink(True)),
        may_copy and menu_entry(ui, "download", _("Download"), DownloadGame()),
        upload([icon("upload"), _("Upload")], ui.on_file(OpenFile)),
        h.hr,
        None if now else _switches(ui, viewer),
        checkbox(_("Sounds"), session.has_sounds, ui.on_tick(SetSounds)),
        h.hr,
        aside(tower_and_rules(viewer.game)),
        key="menu",
    )


def tower_and_rules(game: Game) -> str:
    rules = [_(wording.RULE_NAMES[flag]) for flag in flags_on(game.rules)] or [_("Base rules")]
    return " · ".join(filter(None, [isolated(shown_name(game.layout.name)), *rules]))


def _switches(ui: Controls[PlayCommand], viewer: GameViewer) -> h.Node:
    game, shared = viewer.game, viewer.shared
    has_computers = len(shared.humans) < len(game.seats)
    return (
        has_computers
        and checkbox(_("Auto-play: computers move by themselves"), shared.auto, ui.on_tick(SetAutoPlay)),
        checkbox(_(COACH), viewer.coached, ui.on_tick(SetCoach)),
        checkbox(_(REAL_DICE), game.real_dice, ui.on_tick(SetRealDice)),
    )
