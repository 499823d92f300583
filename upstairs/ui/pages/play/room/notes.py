"""What a room has to say while the game goes on: requests, answers, missing players and a rematch."""

import htpy as h

from upstairs.engine import wording
from upstairs.engine.position import Phase
from upstairs.engine.seats import names
from upstairs.i18n import N_, _, isolated
from upstairs.storage.rooms.room import ABANDONED_MINUTES, Handover, too_many_moves
from upstairs.storage.rooms.taking_back import Reply
from upstairs.ui.pages.play.chooser import Rematch
from upstairs.ui.pages.play.room.session import AnswerTakeBack, InRoom, ShowRoom, TakeSeatAgain
from upstairs.ui.pages.play.session import PlayCommand
from upstairs.ui.toolkit.commands import Note
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import note, row

_Said = tuple[Note | None, h.Node]
"""A note, and the buttons that go with it."""
_REPLIES = {
    Reply.ALLOWED: N_("Your move was taken back."),
    Reply.REFUSED: N_("Your move stands: {name} did not allow you to take it back."),
    Reply.PLAYED_ON: N_("Your move stands: {name} played on before everyone had answered."),
    Reply.HANDED_OVER: N_("Your move stands: a seat was handed over before everyone had answered."),
}


def room_mark(now: InRoom) -> h.Node:
    """A hidden element that tells the scripts that this is a room, and what to put in the tab's title."""
    request, title = now.room.request, None
    if request and now.seat in request.waits_for:
        title = _("Take a move back?")
    elif now.may_act:
        title = _("Your turn")
    elif now.room.rematch and now.seat is not None:
        title = _("Rematch")
    return h.span(hidden=True, data_key="room-mark", data_room=True, data_title=title)


def room_note(ui: Controls[PlayCommand], now: InRoom, is_beside_turn: bool = True) -> h.Node:
    """There are two places, so that a word about taking back never hides one about the players."""
    said: tuple[_Said, _Said]
    if now.trouble or now.is_at_move_limit:
        said = (Note("bad", now.trouble or str(too_many_moves())), None), (None, None)
    else:
        said = _taking_back(ui, now), _players(ui, now, is_beside_turn)
    return h.div(".up-room-note", data_key="room-note")[
        [h.div(data_key=place)[note(*one)] for place, one in enumerate(said)]
    ]


def absence(now: InRoom, seat: int) -> str:
    return _("not yet here") if now.is_expected(seat) else _("away") if now.is_away(seat) else ""


def _taking_back(ui: Controls[AnswerTakeBack], now: InRoom) -> _Said:
    called, request, answer = names(now.game.seats), now.room.request, now.room.answer
    if not request:
        if answer and answer.seat == now.seat and now.game.phase is not Phase.OVER:
            return Note("info", _(_REPLIES[answer.reply]).format(name=called[answer.by])), None
        return None, None
    agree, refuse = AnswerTakeBack(request.moves, True), AnswerTakeBack(request.moves, False)
    if now.seat in request.waits_for:
        asks = (
            _("{name} asks to take back their last move.")
            if request.moves == len(now.room.moves) - 1
            else _("{name} asks to take back their last move, and all moves since.")
        )
        answers = row(ui.button(_("Allow it"), agree), ui.button(_("Refuse"), refuse))
        return Note("info", asks.format(name=called[request.seat])), answers
    waits = _("{name} has asked to take a move back. Still to answer: {others}.")
    others = wording.listed(called[seat] for seat in request.waits_for)
    withdraw = row(ui.button(_("Withdraw"), refuse)) if now.seat == request.seat else None
    return Note("info", waits.format(name=called[request.seat], others=others)), withdraw


def _players(ui: Controls[PlayCommand], now: InRoom, is_beside_turn: bool) -> _Said:
    if now.room.rematch:
        join = row(ui.button(_("Go to the rematch"), Rematch(), PRIMARY if is_beside_turn else ""))
        return Note("good", _("A rematch is waiting.")), join
    if handover := now.room.handover_of(now.visitor):
        return _lost_seat(ui, now, handover)
    if not is_beside_turn:
        return None, None
    if missing := [seat for seat in now.awaited_seats if now.is_away(seat)]:
        return _missing(ui, now, max(missing, key=now.may_hand_over))
    if now.seat is None and now.game.phase is not Phase.OVER:
        return Note("news", _("You are watching.")), None
    return None, None


def _missing(ui: Controls[ShowRoom], now: InRoom, seat: int) -> _Said:
    text = _("{name} is not yet here.") if now.is_expected(seat) else _("{name} is away.")
    text = text.format(name=names(now.game.seats)[seat])
    if now.may_hand_over(seat):
        return Note("info", text), row(ui.button(_("Hand the seat over"), ShowRoom(True)))
    if now.seat is not None:
        later = _("A seat can be handed over once its player has been gone for {minutes} minutes.")
        text = f"{text} {later.format(minutes=ABANDONED_MINUTES)}"
    return Note("info", text), None


def _lost_seat(ui: Controls[TakeSeatAgain], now: InRoom, handover: Handover) -> _Said:
    seat = now.room.seats[handover.seat]
    if handover.by is None:
        how = _("You have handed your seat over.")
    elif handover.by:
        how = _("While you were away, {name} handed your seat over.").format(name=isolated(handover.by))
    else:
        how = _("While you were away, your seat was handed over.")
    if seat.holder:
        who = _("{name} has it now, and you are watching.").format(name=names(now.game.seats)[handover.seat])
    else:
        who = _("A computer has it now.") if seat.bot else _("It is still free.")
    again = row(ui.button(_("Take the seat again"), TakeSeatAgain())) if seat.bot else None
    return Note("info", f"{how} {who}"), again
