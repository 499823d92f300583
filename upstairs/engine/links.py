"""Games and layouts as links. The data follows the "#", so no server sees or stores it."""

import base64
import re
import zlib
from urllib.parse import unquote

from upstairs.engine import files
from upstairs.engine.game import Game
from upstairs.engine.game_file import OnProgress
from upstairs.engine.layout import Layout
from upstairs.i18n import _

MAX_LENGTH = 200_000
_VERSION = "v2"
"""The first form had no such mark, and always began with the "e" of zlib's header."""
_ESCAPES = {"Z": "Z0", "-": "Z1", "_": "Z2"}
"""Messengers take "_" for italics, turn "--" into a dash, and leave either out of a link's end."""
_SIGNS = {escape: sign for sign, escape in _ESCAPES.items()}


def fragment(thing: Game | Layout) -> str:
    """What follows the "#": the kind, then the file's text, deflated, in letters and digits."""
    return pack("game" if isinstance(thing, Game) else "layout", thing.dumps())


def pack(kind: str, text: str) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"{kind}={_VERSION}{packed.translate(str.maketrans(_ESCAPES))}"


def turn_fragment(game: Game) -> str:
    """The link of a game that is played by link. Whoever opens it plays the seat that is to move."""
    return fragment(game).replace("game=", "turn=", 1)


def is_turn(link: str) -> bool:
    found = _find(link[:MAX_LENGTH])
    return found is not None and found[1] == "turn"


def is_link(text: str) -> bool:
    """Whether a page's fragment claims to hold a game or a layout."""
    return unquote(text).startswith(("game=", "turn=", "layout="))


def read(link: str, *, progress: OnProgress | None = None) -> Game | Layout:
    """What a link holds, whichever server it was made on. Raises ValueError for a bad one."""
    if len(link) > MAX_LENGTH:
        raise ValueError(_("The link is longer than {limit} characters.").format(limit=MAX_LENGTH))
    if (found := _find(link)) is None:
        raise ValueError(_('This is not a link to a game or a tower: it has no "#game=" or "#layout=".'))
    text = unpack(found[2])
    return Layout.loads(text) if found[1] == "layout" else Game.loads(text, progress=progress)


def unpack(letters: str) -> str:
    """The text in a link's data. Raises ValueError if that is damaged or too large."""
    damaged = ValueError(_("The link is damaged or cut short. Ask for it again, and copy all of it."))
    inflater = zlib.decompressobj()
    # Words after the link have run into it. The stream knows its own end, but base64 needs fours.
    letters = letters.replace("=", "")
    if letters.startswith(_VERSION):
        letters = re.sub("|".join(_SIGNS), lambda escape: _SIGNS[escape[0]], letters.removeprefix(_VERSION))
    try:
        packed = base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        data = inflater.decompress(packed, files.MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > files.MAX_BYTES:
        raise ValueError(_("The link unpacks to more than 1 MB, which is the limit."))
    if not inflater.eof:
        raise damaged
    return files.decode(data)


def unwrapped(link: str) -> str:
    """Mail programs wrap long links (with "=" or ">" at the break), and each escapes their signs again."""
    return files.visible(unquote(unquote(link))).replace(">", "")


def _find(link: str) -> re.Match[str] | None:
    """The kind and the data of a link that may stand among other words."""
    return re.search(r"(?:^|#)(game|turn|layout)=(?:3D)?([\w=-]*)", unwrapped(link), re.ASCII)
