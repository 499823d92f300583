"""The play page's session, with rooms."""

from typing import assert_never

from upstairs.i18n import _
from upstairs.rooms.chooser import EntryCommand, RoomChooser, ShowFriendsSetup
from upstairs.rooms.invitation import FRIENDS, Invitation, RoomLink, invitation, read_link
from upstairs.rooms.room import RoomError
from upstairs.rooms.room_game import RoomGame, SeatCommand
from upstairs.session.commands import Command
from upstairs.session.note import Note
from upstairs.session.opening import OpenLink
from upstairs.session.play.session import PlayCommand, PlaySession
from upstairs.session.play.shared_game import CutAfter


class ShowRoom(Command):
    """Its invitation and its seats, in place of the turn."""

    shown: bool


class ShowOwnLink(Command):
    shown: bool


class SetLinkToken(Command):
    on: bool


_OwnCommand = ShowRoom | ShowOwnLink | SetLinkToken
RoomCommand = _OwnCommand | EntryCommand | SeatCommand


class RoomSession(PlaySession):
    chooser_class = RoomChooser
    chooser: RoomChooser
    shows_own_link = links_have_token = False
    _room_shown: RoomGame | None = None

    @property
    def shows_room(self) -> bool:
        """While a seat is free, there is nothing else to do."""
        now = self.chooser.room_game
        return now is not None and (now is self._room_shown or bool(now.room.free_seats))

    def invitation(self, link: RoomLink) -> Invitation:
        return invitation(self.chooser.store.play_page, link, self.links_have_token)

    def apply(self, command: PlayCommand | RoomCommand) -> None:
        now = self.chooser.room_game
        try:
            if isinstance(command, RoomCommand):
                self._apply_in_room(command)
                self.answer(None)
                return
            if isinstance(command, CutAfter) and now and now.allows_help:
                self.chooser.view(now.game.copy())
            super().apply(command)
        except RoomError as error:
            self.answer(Note("bad", str(error)))

    def _apply_in_room(self, command: RoomCommand) -> None:
        if isinstance(command, EntryCommand):
            self.chooser.apply_entry(command)
        elif isinstance(command, SeatCommand):
            if self.chooser.room_game:
                self.chooser.room_game.change_seats(command)
        elif isinstance(command, ShowRoom):
            self._room_shown, self.shows_own_link = self.chooser.room_game if command.shown else None, False
        elif isinstance(command, ShowOwnLink):
            self.shows_own_link = command.shown
        elif isinstance(command, SetLinkToken):
            self.links_have_token = command.on
        else:
            assert_never(command)

    def _resume(self, fragment: str) -> Note | None:
        """A link that leads elsewhere spares the way into the last room, which may be shut."""
        if fragment == FRIENDS or read_link(fragment):
            return None
        try:
            return super()._resume(fragment)
        except RoomError as error:
            return Note("bad", str(error), _("Your room could not be opened."))

    def _arrive(self, fragment: str) -> Note | None:
        note = super()._arrive(fragment)
        if fragment == FRIENDS:
            self.chooser.apply_entry(ShowFriendsSetup())
        return self.chooser.apply(OpenLink(fragment)) if read_link(fragment) else note
