"""A game's files and settings."""

import htpy as h

from upstairs.engine import wording
from upstairs.engine.game import Game
from upstairs.engine.rules import flags_on
from upstairs.i18n import _, isolated, shown_name
from upstairs.session.commands import Command
from upstairs.session.opening import OpenFile
from upstairs.session.play.by_link import ByLink
from upstairs.session.play.chooser import EndByLink
from upstairs.session.play.in_room import ShowRoom
from upstairs.session.play.seating import OneScreen, human_seats
from upstairs.session.play.session import PlayCommand, PlaySession, SetSounds, ShowLink
from upstairs.session.play.setup import ShowFriendsSetup, ShowSetup
from upstairs.session.play.viewer import GameViewer, SetAutoPlay, SetCoach, SetRealDice
from upstairs.ui.play.setup_panel import COACH, REAL_DICE
from upstairs.ui.toolkit.choosing import menu_entry, upload
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import aside, checkbox, menu
from upstairs.ui.toolkit.icons import icon


class DownloadGame(Command): ...


PageCommand = PlayCommand | DownloadGame


def game_menu(ui: Controls[PageCommand], session: PlaySession, viewer: GameViewer) -> h.Node:
    room, allows_help = session.chooser.room, viewer.shared.allows_help
    may_download = allows_help or not room or room.is_at_move_limit
    runs_by_link = isinstance(viewer.seating, ByLink) and not viewer.game.outcome
    return menu(
        _("Menu"),
        menu_entry(ui, "friends", _("Seats and invitation"), ShowRoom(True)) if room else None,
        runs_by_link and menu_entry(ui, "link", _("End play by link"), EndByLink()),
        menu_entry(ui, "new", _("New game"), ShowSetup(True)),
        not room
        and session.store.is_open
        and menu_entry(ui, "friends", _("Play with friends"), ShowFriendsSetup()),
        allows_help and menu_entry(ui, "link", _("Share"), ShowLink(True)),
        may_download and menu_entry(ui, "download", _("Download"), DownloadGame()),
        upload([icon("upload"), _("Upload")], ui.on_file(OpenFile)),
        h.hr,
        _switches(ui, viewer) if isinstance(viewer.seating, OneScreen) else None,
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
    has_computers = len(human_seats(game)) < len(game.seats)
    return (
        has_computers
        and checkbox(_("Auto-play: computers move by themselves"), shared.auto, ui.on_tick(SetAutoPlay)),
        checkbox(_(COACH), viewer.coached, ui.on_tick(SetCoach)),
        checkbox(_(REAL_DICE), game.real_dice, ui.on_tick(SetRealDice)),
    )
