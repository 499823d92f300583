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
from upstairs.engine.seats import Seat
from upstairs.i18n import _, number

MAX_ROOMS = 10_000
MAX_WATCHERS = 30
MAX_MOVES = 2_000
MAX_LAYOUT_BYTES = 50_000
KEPT_DAYS = 90
CODE_LENGTH = 6
_CODE_SIGNS = "ACDEFHJKLMNPRTUVWXY34679"
"""The letters and digits of a room's code, chosen so that no two look alike."""


class RoomError(Exception):
    """The message says why nothing was changed."""


class NoSuchRoom(RoomError):
    def __init__(self) -> None:
        message = _(
            "This server has no such room. Check that the link is whole. "
            "A room that nobody opens for {days} days is deleted."
        )
        super().__init__(message.format(days=KEPT_DAYS))


class RoomSeat(NamedTuple):
    name: str = ""
    bot: str | None = None
    holder: str | None = None
    """The visitor who plays it."""

    @property
    def is_free(self) -> bool:
        return not (self.bot or self.holder)


class TakeBack(NamedTuple):
    """A wish to go back to when there were only so many moves, and the seats that have yet to agree."""

    seat: int
    moves: int
    waits_for: tuple[int, ...]


@dataclass(frozen=True)
class Room:
    id: str
    series: str
    """The id of the first room in a chain of rematches. A visitor has one key for all of them."""
    code: str
    host: str
    layout: str
    """The text of the tower's file, with the guards where they begin."""
    rules: tuple[str, ...]
    seats: tuple[RoomSeat, ...]
    moves: tuple[str, ...] = ()
    takebacks: int = 0
    request: TakeBack | None = None
    rematch: str | None = None
    revision: int = 0
    """How often the room has changed. The database counts this."""

    @property
    def free_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_free]

    @property
    def game_seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(seat.name, seat.bot) for seat in self.seats)

    def seat_of(self, visitor: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.holder == visitor), None)

    def new_game(self) -> Game:
        """The game before its first move. Its seed plays no part, because a room draws each roll afresh."""
        rules = Rules(**dict.fromkeys(self.rules, True))
        return Game(Layout.loads(self.layout), rules=rules, seats=self.game_seats)

    def taking_seat(self, visitor: str, name: str) -> Room:
        """The visitor gets the first free seat. One who has a seat keeps it."""
        if self.seat_of(visitor) is not None:
            return self
        if not self.free_seats:
            raise RoomError(_("Someone else was quicker, and all seats are taken. You can watch."))
        try:
            return self._with_seat(self.free_seats[0], RoomSeat(check_name(name), holder=visitor))
        except ValueError as error:
            raise RoomError(str(error)) from None

    def may_hand_over(self, visitor: str, seat: int, present: frozenset[str]) -> bool:
        """Anyone can give up their own seat, and the host any seat whose player is not there."""
        holder = self.seats[seat].holder
        return holder == visitor or (visitor == self.host and holder not in present)

    def handing_over(
        self, visitor: str, seen: Room, seat: int, bot: str | None, present: frozenset[str]
    ) -> Room:
        """Hand a seat over to a computer or, if no bot is named, free it for whoever comes next."""
        if self.seats[seat] != seen.seats[seat]:
            raise overtaken()
        if not self.may_hand_over(visitor, seat, present):
            raise RoomError(_("Only the host can hand over another’s seat, and only while they are away."))
        return self._with_seat(seat, RoomSeat(bot=bot))

    def moving(self, visitor: str, seen: Room, seat: int, move: str) -> Room:
        """The move must be legal for the seat in the room as it was seen. Anyone may move for a computer."""
        self._check_moves_as(seen)
        if not (self.seats[seat].bot or self.seats[seat].holder == visitor):
            raise RoomError(_("Only the player in a seat can move for it."))
        if self.free_seats:
            raise RoomError(_("The game waits until every seat is taken."))
        if len(self.moves) >= MAX_MOVES:
            raise too_many_moves()
        return replace(self, moves=(*self.moves, move), request=None)

    def asking(self, visitor: str, seen: Room, request: TakeBack) -> Room:
        self._check_moves_as(seen)
        if self.request or self.seat_of(visitor) != request.seat:
            raise overtaken()
        return self._awaiting(request)

    def answering(self, visitor: str, seen: Room, agrees: bool) -> Room:
        """One refusal ends the request, and whoever has asked can withdraw it by refusing."""
        self._check_moves_as(seen)
        request, seat = self.request, self.seat_of(visitor)
        if not (request and seen.request and request.moves == seen.request.moves):
            raise overtaken()
        if seat not in (request.seat, *request.waits_for):
            return self
        others = tuple(other for other in request.waits_for if other != seat)
        return self._awaiting(request._replace(waits_for=others)) if agrees else replace(self, request=None)

    def next_room(self) -> Room:
        """The same players on the same tower, with the next of them to start."""
        seats = (*self.seats[1:], self.seats[0])
        return Room(fresh_secret(), self.series, fresh_code(), self.host, self.layout, self.rules, seats)

    def _check_moves_as(self, seen: Room) -> None:
        if (len(self.moves), self.takebacks) != (len(seen.moves), seen.takebacks):
            raise overtaken()

    def _awaiting(self, request: TakeBack) -> Room:
        if request.waits_for:
            return replace(self, request=request)
        return replace(self, moves=self.moves[: request.moves], takebacks=self.takebacks + 1, request=None)

    def _with_seat(self, index: int, seat: RoomSeat) -> Room:
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]), request=None)


def new_room(game: Game, host: str) -> Room:
    """A room for a new game whose first seat is the host's. The start player is drawn by lot."""
    layout = replace(game.layout, guards=game.guards).dumps()
    if len(layout.encode()) > MAX_LAYOUT_BYTES:
        raise RoomError(_("A room takes a tower of at most 50 kB. Delete some of its spare cards."))
    seats = (RoomSeat(game.seats[0].name, holder=host), *(RoomSeat(bot=s.bot_name) for s in game.seats[1:]))
    name, first, rules = fresh_secret(), secrets.randbelow(len(seats)), tuple(flags_on(game.rules))
    return Room(name, name, fresh_code(), host, layout, rules, seats[first:] + seats[:first])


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


def too_many_moves() -> RoomError:
    message = _("A room holds at most {limit} moves and rolls. Download the game to play on.")
    return RoomError(message.format(limit=number(MAX_MOVES)))


def overtaken() -> RoomError:
    return RoomError(_("The game had moved on, so that was not done."))
