"""A room beside the board: its seats and invitation, and what it has to say during the game."""

import htpy as h

from upstairs import bots
from upstairs.engine.seats import names
from upstairs.i18n import _
from upstairs.ui.pages.play.chooser import PlayAs
from upstairs.ui.pages.play.room.notes import absence, room_note
from upstairs.ui.pages.play.room.session import (
    HandOver,
    InRoom,
    RoomCommand,
    SetLinkToken,
    ShowOwnLink,
    ShowRoom,
    TakeSeat,
)
from upstairs.ui.pages.play.session import DownloadGame, PageCommand, PlayCommand, PlaySession
from upstairs.ui.pages.play.setup.session import ShowFriendsSetup, ShowSetup
from upstairs.ui.pages.play.setup.view import bot_label, name_box, room_lifetime, tower_and_rules
from upstairs.ui.shell.invitation import Invitation
from upstairs.ui.toolkit.choosing import copy_box, qr_code
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import aside, badge, checkbox, folded, note, row, submit


def room_panel(ui: Controls[PageCommand], session: PlaySession, now: InRoom) -> h.Node:
    room, is_member = now.room, now.seat is not None
    may_join = bool(room.free_seats) and now.seat is None
    heading = (
        _("Join the game") if may_join else _("Waiting for friends") if room.free_seats else _("The room")
    )
    join = h.form(".up-open", ui.on_value(TakeSeat), data_key="join")[
        name_box("name", session.setup.own_name, _("Your name")),
        submit(_("Take a seat"), PRIMARY),
    ]
    way_out = (
        ui.button(_("Another game"), ShowSetup(True))
        if room.free_seats
        else ui.button(_("Back to the game"), ShowRoom(False), PRIMARY)
    )
    return h.section(".up-start.up-room", data_key="room")[
        h.div(".up-whose")[h.h2(aria_live="polite")[heading], way_out],
        aside(tower_and_rules(now.game)),
        note(None if now.trouble else session.message),
        room_note(ui, now, is_beside_turn=False),
        join if may_join else None,
        _invitation(ui, session, now) if (is_member or not may_join) and not now.shows_own_link else None,
        h.ul(".up-room-seats", aria_label=_("Seats"), aria_live="polite", data_key="seats")[
            [_seat(ui, now, seat) for seat in range(len(room.seats))]
        ],
        _own_link(ui, session, now) if is_member else None,
        row(ui.button(_("Download"), DownloadGame()), key="download") if room.moves else None,
        aside(room_lifetime()),
    ]


def _invitation(ui: Controls[PlayCommand], session: PlaySession, now: InRoom) -> h.Node:
    invitation, code = now.invitation(session.store.play_page), now.room.code
    how = _("Already in Upstairs? Friends can type this code under “Play with friends”.")
    ways_in = (
        _qr_code(invitation),
        h.div[h.strong(".up-code", translate="no")[f"{code[:3]} {code[3:]}"], aside(how)],
        copy_box(_("Invitation"), value=invitation.link),
    )
    return h.div(".up-card.up-invitation", data_key="invitation")[
        ways_in if invitation.link else None,
        _advice(ui, now, invitation),
        None if invitation.link else row(ui.button(_("Set up a game by link"), ShowFriendsSetup())),
    ]


def _advice(ui: Controls[SetLinkToken], now: InRoom, invitation: Invitation) -> h.Node:
    tick = checkbox(_("Put the token into the link"), now.links_have_token, ui.on_tick(SetLinkToken))
    return (
        h.p(".up-advice", data_warns=invitation.warns)[invitation.advice],
        tick if invitation.can_have_token else None,
    )


def _own_link(ui: Controls[RoomCommand], session: PlaySession, now: InRoom) -> h.Node:
    """The link to one's own seat. It is shown only on request, or a friend might scan it by mistake."""
    shown, invitation = now.shows_own_link, now.invitation(session.store.play_page, with_seat=True)
    switch = row(ui.button(_("Go on with another device"), ShowOwnLink(not shown), pressed=shown), key="own")
    if not shown:
        return switch
    warning = _("Open this link on your other device. Keep it to yourself: whoever has it can move for you.")
    return switch, h.div(".up-card.up-invitation", data_key="own-link")[
        _qr_code(invitation),
        (h.p[warning], copy_box(_("Your own link"), value=invitation.link)) if invitation.link else None,
        _advice(ui, now, invitation) if invitation.warns else None,
    ]


def _qr_code(invitation: Invitation) -> h.Node:
    return qr_code(invitation.link) if invitation.reaches_others else None


def _seat(ui: Controls[HandOver | PlayAs], now: InRoom, index: int) -> h.Node:
    seat = now.room.seats[index]
    name = (
        _("Free seat") if seat.is_free else bot_label(seat.bot) if seat.bot else names(now.game.seats)[index]
    )
    fact = _("you") if index == now.seat else absence(now, index)
    switch = ui.button(_("I am {name}").format(name=name), PlayAs(index))
    takers = [(None, _("A newcomer")), *((bot, bot_label(bot)) for bot in bots.NAMES)]
    buttons = [
        ui.button(label, HandOver(index, bot)) for bot, label in takers if seat.holder or bot != seat.bot
    ]
    summary = _("Let a computer play") if seat.is_free else _("Hand over")
    # With a new key for each holder, the fold closes once it has been used.
    fold = folded(summary, row(buttons), key=f"{seat.bot} {seat.is_free}")
    return h.li(data_key=index)[
        h.p[badge(index), h.bdi[name], h.small[fact]],
        row(switch, key="switch") if index in now.other_seats else None,
        fold if now.may_hand_over(index) else None,
    ]
