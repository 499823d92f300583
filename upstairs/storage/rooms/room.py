"""A room as a value, and who may change what in it. Each change gives a new room, or raises RoomError."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from upstairs.engine.files import check_name
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import Rules, flags_on
from upstairs.engine.seats import COLOURS, Seat
from upstairs.i18n import _, number
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.rooms.names import told_apart
from upstairs.storage.rooms.taking_back import Reply, TakeBack, TakeBackAnswer

MAX_ROOMS = 10_000
MAX_ROOMS_A_DAY = 40
"""For each browser, rematches included."""
MAX_WATCHERS = 30
MAX_MOVES = 2_000
MAX_LAYOUT_BYTES = 50_000
KEPT_DAYS = 90
UNBEGUN_DAYS = 3
AWAY_SECONDS = 15
ABANDONED_MINUTES = 2
_KEPT_HANDOVERS = 12
CODE_LENGTH = 6
_CODE_SIGNS = "ACDEFHJKLMNPRTUVWXY34679"
"""The letters and digits of a room's code, chosen so that no two look alike."""


class RoomError(NotDone): ...


class NoSuchRoom(RoomError):
    def __init__(self) -> None:
        message = _("This server has no such room. Check that the link is whole.")
        super().__init__(f"{message} {lifetime()}")


class DamagedRoom(RoomError):
    def __init__(self, room_id: str) -> None:
        super().__init__(_("This room is damaged. You can open a new one."))
        self.room_id = room_id


class RoomSeat(NamedTuple):
    name: str = ""
    bot: str | None = None
    holder: str | None = None
    """The visitor who plays it."""

    @property
    def is_free(self) -> bool:
        return not (self.bot or self.holder)


class Handover(NamedTuple):
    """A seat that a visitor no longer has, and the name that they had in it."""

    seat: int
    visitor: str
    name: str
    by: str | None
    """The name of the player who handed it over, which may be empty. None if the visitor did it."""


class Presence(NamedTuple):
    """The players who are not in the room, as one visitor sees it."""

    away: frozenset[str] = frozenset()
    expected: frozenset[str] = frozenset()
    """Those who have not yet come to a rematch."""
    gone: frozenset[str] = frozenset()
    """Those who have been missing for so long that their seats can be handed over."""


@dataclass(frozen=True)
class Room:
    id: str
    series: str
    """The id of the first room in a chain of rematches, which share an invitation, a code and the keys."""
    code: str
    layout: str
    """The text of the tower's file, with the guards where they begin."""
    rules: tuple[str, ...]
    seats: tuple[RoomSeat, ...]
    moves: tuple[str, ...] = ()
    handovers: tuple[Handover, ...] = ()
    takebacks: int = 0
    request: TakeBack | None = None
    answer: TakeBackAnswer | None = None
    rematch: str | None = None
    revision: int = 0
    """How often the room has changed. The database counts this."""

    @property
    def free_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_free]

    @property
    def members(self) -> set[str]:
        """The visitors who have a seat, or can take theirs again."""
        may_return = {one.visitor for one in self.handovers if not self.seats[one.seat].holder}
        return {seat.holder for seat in self.seats if seat.holder} | may_return

    @property
    def game_seats(self) -> tuple[Seat, ...]:
        """A player without a name is called by their colour, so nobody else can be called that."""
        taken = [_(colour) for seat, colour in zip(self.seats, COLOURS, strict=False) if not seat.name]
        seats = []
        for seat in self.seats:
            taken.append(told_apart(seat.name, taken))
            seats.append(Seat(taken[-1], seat.bot))
        return tuple(seats)

    def handover_of(self, visitor: str) -> Handover | None:
        return next((one for one in self.handovers if one.visitor == visitor), None)

    def seat_of(self, visitor: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.holder == visitor), None)

    def new_game(self) -> Game:
        """The game before its first move. Its seed plays no part, because a room draws each roll afresh."""
        rules = Rules(**dict.fromkeys(self.rules, True))
        return Game(Layout.loads(self.layout), rules=rules, seats=self.game_seats)

    def taking_seat(self, visitor: str, name: str) -> Room:
        """The visitor gets a free seat, if possible the one that they had. One who has a seat keeps it."""
        if self.seat_of(visitor) is not None:
            return self
        if not self.free_seats:
            raise RoomError(_("Someone else was quicker, and all seats are taken. You can watch."))
        had = self.handover_of(visitor)
        seat = had.seat if had and had.seat in self.free_seats else self.free_seats[0]
        try:
            return self._seating(visitor, seat, check_name(name))
        except ValueError as error:
            raise RoomError(str(error)) from None

    def returning(self, visitor: str) -> Room:
        """The visitor takes their seat again, unless another human has it."""
        if self.seat_of(visitor) is not None:
            return self
        if not (had := self.handover_of(visitor)) or self.seats[had.seat].holder:
            raise RoomError(_("Someone else has that seat now. You can watch."))
        return self._seating(visitor, had.seat, had.name)

    def may_hand_over(self, visitor: str, seat: int, presence: Presence) -> bool:
        """A player can hand over their own seat, one that no human has, and one that is long abandoned."""
        return self.seat_of(visitor) is not None and self.seats[seat].holder in (
            None,
            visitor,
            *presence.gone,
        )

    def handing_over(self, visitor: str, seen: Room, seat: int, bot: str | None, presence: Presence) -> Room:
        """Hand a seat over to a computer or, if no bot is named, free it for whoever comes next."""
        old, own = self.seats[seat], self.seat_of(visitor)
        if old != seen.seats[seat]:
            raise overtaken()
        if own is None or not self.may_hand_over(visitor, seat, presence):
            message = _(
                "Only a player can hand over another’s seat, once they have been away for {minutes} minutes."
            )
            raise RoomError(message.format(minutes=ABANDONED_MINUTES))
        handovers = self.handovers
        if old.holder:
            by = None if own == seat else self.seats[own].name
            handovers = (*handovers, Handover(seat, old.holder, old.name, by))[-_KEPT_HANDOVERS:]
        room = self._ending_request(Reply.HANDED_OVER, own)._with_seat(seat, RoomSeat(bot=bot))
        answer = None if room.answer and room.answer.seat == seat else room.answer
        return replace(room, handovers=handovers, answer=answer)

    def moving(self, visitor: str, seen: Room, seat: int, move: str) -> Room:
        """The move must be legal for the seat in the room as it was seen. Anyone may move for a computer."""
        self._check_moves_as(seen)
        if not (self.seats[seat].bot or self.seats[seat].holder == visitor):
            raise RoomError(_("Only the player in a seat can move for it."))
        if self.seats[seat].bot and self.request:
            raise overtaken()
        if self.free_seats:
            raise RoomError(_("The game waits until every seat is taken."))
        if len(self.moves) >= MAX_MOVES:
            raise too_many_moves()
        room = self._ending_request(Reply.PLAYED_ON, seat)
        answer = None if room.answer and room.answer.seat == seat else room.answer
        return replace(room, moves=(*self.moves, move), answer=answer)

    def asking(self, visitor: str, seen: Room, request: TakeBack) -> Room:
        self._check_moves_as(seen)
        if self.request or self.seat_of(visitor) != request.seat:
            raise overtaken()
        return self._awaiting(request, request.seat)

    def answering(self, visitor: str, seen: Room, agrees: bool) -> Room:
        """One refusal ends the request, and whoever has asked can withdraw it by refusing."""
        self._check_moves_as(seen)
        request, seat = self.request, self.seat_of(visitor)
        if not (request and seen.request and request.moves == seen.request.moves):
            raise overtaken()
        if seat is None or seat not in (request.seat, *request.waits_for):
            return self
        if not agrees:
            return self._ending_request(Reply.REFUSED, seat)
        others = tuple(other for other in request.waits_for if other != seat)
        return self._awaiting(request._replace(waits_for=others), seat)

    def next_room(self, visitor: str) -> Room:
        """The same players on the same tower, with the next of them to start."""
        if self.seat_of(visitor) is None:
            raise RoomError(_("Only a player can start a rematch."))
        seats = (*self.seats[1:], self.seats[0])
        handovers = tuple(one._replace(seat=(one.seat - 1) % len(seats)) for one in self.handovers)
        return Room(fresh_secret(), self.series, self.code, self.layout, self.rules, seats, (), handovers)

    def _check_moves_as(self, seen: Room) -> None:
        if (len(self.moves), self.takebacks) != (len(seen.moves), seen.takebacks):
            raise overtaken()

    def _awaiting(self, request: TakeBack, last_to_agree: int) -> Room:
        room = replace(self, request=request)
        if request.waits_for:
            return room
        room = room._ending_request(Reply.ALLOWED, last_to_agree)
        return replace(room, moves=self.moves[: request.moves], takebacks=self.takebacks + 1)

    def _ending_request(self, reply: Reply, by: int) -> Room:
        """Whoever has asked gets an answer, unless they have ended the request themselves."""
        if not self.request:
            return self
        return replace(
            self,
            request=None,
            answer=TakeBackAnswer(self.request.seat, reply, by) if by != self.request.seat else None,
        )

    def _seating(self, visitor: str, seat: int, name: str) -> Room:
        name = told_apart(name, (other.name for other in self.seats))
        handovers = tuple(one for one in self.handovers if one.visitor != visitor)
        return replace(self._with_seat(seat, RoomSeat(name, holder=visitor)), handovers=handovers)

    def _with_seat(self, index: int, seat: RoomSeat) -> Room:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def new_room(game: Game, visitor: str) -> Room:
    """A room for a new game whose first seat is the visitor's. The start player is drawn by lot."""
    layout = replace(game.layout, guards=game.guards).dumps()
    if len(layout.encode()) > MAX_LAYOUT_BYTES:
        raise RoomError(_("A room takes a tower of at most 50 kB. Delete some of its spare cards."))
    seats = (
        RoomSeat(game.seats[0].name, holder=visitor),
        *(RoomSeat(bot=s.bot_name) for s in game.seats[1:]),
    )
    name, first, rules = fresh_secret(), secrets.randbelow(len(seats)), tuple(flags_on(game.rules))
    return Room(name, name, fresh_code(), layout, rules, seats[first:] + seats[:first])


def fresh_secret() -> str:
    """A room's id, or a visitor's key. Whoever knows it is let in."""
    return secrets.token_hex(10)


def visitor_with(key: str) -> str:
    """What the database knows a visitor by. The key stays in their browser."""
    return sha256(key.encode()).hexdigest()[:32]


def fresh_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _sign in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    code = "".join(filter(str.isalnum, typed[:100])).upper()
    if len(code) != CODE_LENGTH or not code.isascii():
        raise RoomError(_("A room’s code has six letters and digits, such as KRT 47M."))
    return code


def lifetime() -> str:
    text = _(
        "A room is kept for at least {days} days after its last visit, or {few} days if nobody has moved."
    )
    return text.format(days=KEPT_DAYS, few=UNBEGUN_DAYS)


def too_many_moves() -> RoomError:
    message = _("A room holds at most {limit} moves and rolls. Download the game to play on.")
    return RoomError(message.format(limit=number(MAX_MOVES)))


def overtaken() -> RoomError:
    return RoomError(_("The game had moved on, so that was not done."))
