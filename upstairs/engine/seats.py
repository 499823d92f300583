"""Who sits at the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from upstairs.engine.files import check_name
from upstairs.i18n import N_, _, isolated

COLOURS = (N_("Blue"), N_("Orange"), N_("Green"), N_("Purple"))
BOT_NAMES = ("random", "runner", "club", "expert")


@dataclass(frozen=True)
class Seat:
    """A player's name, and the name of the bot if a computer plays. Without a name, the colour serves."""

    name: str = ""
    bot: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", check_name(self.name))
        if self.bot is not None:
            object.__setattr__(self, "bot", bot_name(check_name(self.bot)) or None)


def bot_name(written: str) -> str:
    """The name of one of our computer players, however it is capitalised. Any other stays as it is."""
    name = written.strip().lower()
    return name if name in BOT_NAMES else written


def names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What each player is called, ready to be put into a sentence."""
    return tuple(isolated(seat.name) or _(colour) for seat, colour in zip(seats, COLOURS, strict=False))
