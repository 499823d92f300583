"""The seating of a game in a room. A move goes into the database first, and is shown only afterwards."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, assert_never

from upstairs.engine import turns
from upstairs.engine.files import check_name
from upstairs.engine.game import Game
from upstairs.engine.moves import Move
from upstairs.engine.position import Phase
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _, isolated
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms import room as limits
from upstairs.storage.rooms.room import DamagedRoom, Room, visitor_with
from upstairs.storage.rooms.taking_back import TakeBack
from upstairs.ui.board.replay import rewind
from upstairs.ui.pages.play.room.keys import SeatKey
from upstairs.ui.pages.play.seating import human_seats, own_last_move
from upstairs.ui.shell.invitation import Invitation, RoomLink, invitation
from upstairs.ui.toolkit.background import Polling
from upstairs.ui.toolkit.commands import Command, Note

if TYPE_CHECKING:
    from upstairs.storage.rooms.database import RoomDatabase

_POLL_SECONDS = 0.27
"""How often we ask for news. Asking more often would cost an idle tab more than 1% of a processor core."""
_SLOW_POLL_SECONDS = 1
"""A hidden tab asks less often, since only its title has to be kept up to date."""
_STAY_SECONDS = 5


class TakeSeat(Command):
    name: str


class TakeSeatAgain(Command): ...


class HandOver(Command):
    seat: int
    bot: str | None


class AnswerTakeBack(Command):
    moves: int
    """Which request is meant."""
    agrees: bool


class ShowRoom(Command):
    """Show the invitation and the seats in place of the turn."""

    shown: bool


class ShowOwnLink(Command):
    shown: bool


class SetLinkToken(Command):
    on: bool


RoomCommand = TakeSeat | TakeSeatAgain | HandOver | AnswerTakeBack | ShowRoom | ShowOwnLink | SetLinkToken


class InRoom:
    """One visitor's stay in a room. Whatever cannot be carried out raises NotDone."""

    has_redo = False

    def __init__(
        self,
        database: RoomDatabase,
        room_id: str,
        keys: Sequence[SeatKey],
        changed: Callable[[], None] = lambda: None,
        is_attended: Callable[[], bool] = lambda: True,
    ) -> None:
        """Enter a room with the first of the browser's keys.

        `changed` hears of the room's news, and `is_attended` says whether the page is in view.
        """
        self.database, self.keys = database, keys
        self.key, self.visitor = keys[0].secret, visitor_with(keys[0].secret)
        self.room = database.enter(room_id, self.visitor)
        self.presence = database.presence(self.room, self.visitor)
        self.trouble = ""
        """Why the room cannot be followed just now."""
        self.shows_own_link = self.links_have_token = self._is_shown = False
        self._changed, self._is_attended, self._stayed = changed, is_attended, time.monotonic()
        self._news = self.room.revision, self.presence, ""
        self._look_took = 0.0
        with self._replaying():
            self.game = self.room.new_game()
        self._follow(self.room)
        self.polling = Polling(self.look_for_news, self.catch_up, self._pause)

    @property
    def seat(self) -> int | None:
        """This visitor's seat, or None for a watcher."""
        return self.room.seat_of(self.visitor)

    @property
    def own_seats(self) -> list[int]:
        return [] if self.seat is None else [self.seat]

    @property
    def other_seats(self) -> dict[int, str]:
        """The further seats that this browser has keys to."""
        seats = {self.room.seat_of(visitor_with(key.secret)): key.secret for key in self.keys[1:]}
        return {seat: key for seat, key in seats.items() if seat is not None}

    @property
    def may_act(self) -> bool:
        return self.game.player in self.own_seats and not self.room.free_seats

    @property
    def is_shown(self) -> bool:
        """Whether the panel shows the room and not the turn. While a seat is free, it always does."""
        return self._is_shown or bool(self.room.free_seats)

    @property
    def is_at_move_limit(self) -> bool:
        return len(self.room.moves) >= limits.MAX_MOVES and self.game.phase is not Phase.OVER

    @property
    def undo_point(self) -> int | None:
        return None if self.room.request or self.room.free_seats else own_last_move(self.game, self.seat)

    def invitation(self, play_page: str, with_seat: bool = False) -> Invitation:
        link = RoomLink(self.room.series, self.key if with_seat else None)
        return invitation(play_page, link, self.links_have_token)

    def is_away(self, seat: int) -> bool:
        return self.room.seats[seat].holder in self.presence.away

    def is_expected(self, seat: int) -> bool:
        """Whether a seat's player has yet to come to this rematch."""
        return self.room.seats[seat].holder in self.presence.expected

    @property
    def awaited_seats(self) -> list[int]:
        """The seats that the game waits for: for an answer, or for a move."""
        answering = self.room.request.waits_for if self.room.request else ()
        return [*answering, *([] if self.game.player is None else [self.game.player])]

    def may_hand_over(self, seat: int) -> bool:
        is_in = self.game.phase is Phase.PLACE or self.game.agents[seat] is not None
        is_playing = is_in and self.game.phase is not Phase.OVER
        matters = self.room.seats[seat].is_free or is_playing or seat in self.awaited_seats
        return matters and self.room.may_hand_over(self.visitor, seat, self.presence)

    def moves_computers(self, is_watched: bool) -> bool:
        """Each player's kernel thinks for the computers, and the first move to arrive counts.

        A watcher's kernel does so only while all players are away.
        """
        is_held = self.room.free_seats or self.room.request or self.trouble or self.is_at_move_limit
        is_needed = self.seat is not None or all(map(self.is_away, human_seats(self.game)))
        return is_needed and not is_held

    def copy_with_dice(self) -> Game:
        """Each copy has dice that the system has just drawn, so nobody can know a roll before it is made."""
        return self.game.copy(seed=secrets.randbits(128))

    def play(self, move: Move) -> None:
        if self.game.player in human_seats(self.game):
            self._store_move(move)
        else:
            with suppress(NotDone):  # Another kernel was quicker, or `trouble` will say what is wrong.
                self._store_move(move)

    def take_back(self, point: int) -> None:
        """Ask all other humans who were still in the game at that point."""
        rewind(before := self.game.copy(), point)
        seat, humans, seen = before.player or 0, human_seats(self.game), self.room
        playing = humans if before.phase is Phase.PLACE else before.position.seats_in
        others = tuple(other for other in playing if other != seat and other in humans)
        self._change(lambda room: room.asking(self.visitor, seen, TakeBack(seat, point, others)))

    def apply(self, command: RoomCommand) -> Note | None:
        """Returns what the user should be told."""
        seen, visitor = self.room, self.visitor
        match command:
            case TakeSeat(name):
                self._change(lambda room: room.taking_seat(visitor, name))
                if seen.seat_of(visitor) is None and self.seat is not None:
                    return _renaming(name, self.game.seats[self.seat].name)
            case TakeSeatAgain():
                self._change(lambda room: room.returning(visitor))
            case HandOver(seat, bot):
                presence = self.database.presence(seen, visitor)
                self._change(lambda room: room.handing_over(visitor, seen, seat, bot, presence))
                self._is_shown = False
            case AnswerTakeBack(_moves, agrees):
                self._change(lambda room: room.answering(visitor, seen, agrees))
            case ShowRoom(shown):
                self._is_shown, self.shows_own_link = shown, False
            case ShowOwnLink(shown):
                self.shows_own_link = shown
            case SetLinkToken(on):
                self.links_have_token = on
            case _:
                assert_never(command)
        return None

    def look_for_news(self) -> bool:
        """Whether `catch_up` has anything to do. Any thread may call this."""
        revision, presence, trouble = self._news
        room, began = self.room, time.monotonic()
        try:
            revision = self.database.revision(room.id)
            is_due = bool(trouble) or time.monotonic() - self._stayed > _STAY_SECONDS
            if trouble or (is_due and self._is_attended()):
                self.database.stay(room, self.visitor)
            if is_due:
                self._stayed, presence = time.monotonic(), self.database.presence(room, self.visitor)
            trouble = ""
        except NotDone as error:
            trouble = str(error)
        self._news, self._look_took = (revision, presence, trouble), time.monotonic() - began
        return self._news != (self.room.revision, self.presence, self.trouble)

    def catch_up(self) -> None:
        revision, self.presence, self.trouble = self._news
        if revision != self.room.revision and not self.trouble:
            try:
                self._follow(self.database.load(self.room.id))
                self.presence = self.database.presence(self.room, self.visitor)
            except NotDone as error:
                self.trouble = str(error)
            self._news = self.room.revision, self.presence, self.trouble
        self._changed()

    def _pause(self) -> float:
        if self.database.sql.backend.is_crowded and not self.trouble:
            # Each look needs a new connection. The slower the server gets, the more it is left in peace.
            return min(_SLOW_POLL_SECONDS + 10 * self._look_took, _STAY_SECONDS)
        return _POLL_SECONDS if self._is_attended() and not self.trouble else _SLOW_POLL_SECONDS

    def _store_move(self, move: Move) -> None:
        seen, seat = self.room, self.game.player or 0
        if tuple(map(str, self.game.history)) != seen.moves:  # A notebook's code has moved in this copy.
            self._follow(seen)
            raise limits.overtaken()
        if isinstance(refusal := turns.check(self.game.position, move), Refusal):
            raise turns.IllegalMove(refusal)
        self._change(lambda room: room.moving(self.visitor, seen, seat, str(move)))

    def _change(self, changed: Callable[[Room], Room]) -> None:
        if self.trouble:  # Trying would hold the page up for seconds at each click.
            raise NotDone(self.trouble)
        found = self.room

        def noting(room: Room) -> Room:
            nonlocal found
            return changed(found := room)

        try:
            found = self.database.change(found.id, noting)
        finally:
            self._follow(found)
            self._changed()

    def _follow(self, room: Room) -> None:
        made = [str(move) for move in self.game.history]
        same = next(
            (i for i, (a, b) in enumerate(zip(made, room.moves, strict=False)) if a != b), len(room.moves)
        )
        with self._replaying():
            if len(room.seats) != len(self.game.seats):
                raise ValueError("wrong number of seats")
            self.game.seats = room.game_seats
            rewind(self.game, same)
            for move in room.moves[len(self.game.plies) :]:
                self.game.play(move)
        self.room = room

    @contextmanager
    def _replaying(self) -> Iterator[None]:
        """A room whose tower, rules or moves the engine refuses is damaged."""
        with self.database.reporting_damage():
            try:
                yield
            except (ValueError, TypeError, turns.IllegalMove) as error:
                raise DamagedRoom(self.room.id) from error


def _renaming(typed: str, given: str) -> Note | None:
    text = _("Another player has that name, so you are {name}.").format(name=isolated(given))
    return Note("info", text) if given not in ("", check_name(typed)) else None
