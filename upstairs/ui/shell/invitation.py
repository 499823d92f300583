"""The link to a room, and what its sender should know about it on this kind of server."""

import re
from typing import NamedTuple
from urllib.parse import SplitResult, quote, unquote, urlsplit

from upstairs import hosting
from upstairs.engine import files
from upstairs.i18n import _

FRIENDS = "friends"
"""The fragment of the address that leads to the set-up for friends."""
_LINK = re.compile(r"(?:^|[#?])room=(?:3D)?([0-9a-f]*)(?:x([0-9a-f]{20}))?")


class RoomLink(NamedTuple):
    room: str
    key: str | None = None
    """A visitor's key. If it is given, the link takes their seat to another device."""

    @property
    def fragment(self) -> str:
        return f"room={self.room}" + (f"x{self.key}" if self.key else "")


def read_link(text: str) -> RoomLink | None:
    found = _LINK.search(files.visible(unquote(text[:2000])))
    return found and RoomLink(*found.groups())


class Invitation(NamedTuple):
    link: str
    """Empty if no link would let a friend in."""
    advice: str
    warns: bool = False
    reaches_others: bool = True
    can_have_token: bool = False
    """Whether the sender may choose to add a token that lets its holder run code."""


def served_address(page: str, fragment: str) -> SplitResult:
    """A page's address. On our own server it is the one for other devices, with the token if there is one."""
    address = urlsplit(page)._replace(query="", fragment=fragment)
    if (own := hosting.own_address()).query:
        is_at_server = hosting.is_local(address.hostname or "")
        address = address._replace(netloc=own.netloc if is_at_server else address.netloc, query=own.query)
    return address


def invitation(play_page: str, room: RoomLink, with_token: bool = False) -> Invitation:
    """`play_page` is the address at which this visitor's browser finds the app's play page."""
    address = served_address(play_page, room.fragment)
    if not hosting.is_own():  # Put the room into the query, because Jupyter's login pages drop the fragment.
        address = address._replace(query=room.fragment, fragment="")
    if hub_paths := hosting.hub_paths():
        address = address._replace(path=address.path.replace(*hub_paths, 1))
    if hosting.is_local(address.hostname or "") and not hosting.on_binder():
        advice = _(
            "This link works only on this computer. To invite other devices, start Upstairs with "
            "“upstairs --host 0.0.0.0”, or play by link."
        )
        return Invitation(address.geturl(), advice, warns=True, reaches_others=False)
    if hosting.is_own():
        advice = _("The link lets in anyone who can reach this server, such as those on your Wi-Fi.")
        return Invitation(address.geturl(), advice)
    if hub_paths:
        return Invitation(address.geturl(), _("Friends log in to this JupyterHub with their own accounts."))
    advice = _(
        "Friends cannot get in without this server’s token, and with it they can run any code here and read "
        "all files. Give it only to people you trust, or play by link."
    )
    if (token := hosting.jupyter_token()) and with_token:
        address = address._replace(query=f"token={quote(token)}", fragment=room.fragment)
    # Binder's login page has no box for a token, so a link without one is of no use.
    elif hosting.on_binder():
        advice = _(
            "On Binder, play by link: each of you uses their own Upstairs, and sends a link after each turn. "
            "Friends can enter this room only with this launch’s token, and with it they can run any code "
            "here and read all files."
        )
        return Invitation("", advice, warns=True, reaches_others=False, can_have_token=bool(token))
    return Invitation(address.geturl(), advice, warns=True, can_have_token=bool(token))
