"""Who sits at the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeGuard

from upstairs.engine.files import MAX_NAME, check_name, quoted
from upstairs.engine.moves import Decision
from upstairs.i18n import N_, _, isolated

if TYPE_CHECKING:
    from upstairs.engine.game import Game

COLOURS = (N_("Blue"), N_("Orange"), N_("Green"), N_("Purple"))
BOT_NAMES = ("random", "runner", "club", "expert")


class Player(Protocol):
    """Any object that chooses moves."""

    def choose(self, game: Game, /) -> Decision | str: ...


@dataclass(frozen=True)
class Seat:
    """A player's name and, if a computer plays, the name of one of our bots or a user's own bot.

    A player without a name is called by their colour.
    """

    name: str = ""
    bot: str | Player | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", check_name(self.name))
        if callable(self.bot) and not is_player(self.bot):
            message = _("A seat needs the player itself, such as {name}(seed=1).")
            raise ValueError(message.format(name=player_name(self.bot)))
        if self.bot is not None and not is_player(self.bot):
            object.__setattr__(self, "bot", bot_name(check_name(self.bot)) or None)

    @property
    def bot_name(self) -> str | None:
        """All that a file keeps of the bot."""
        return None if self.bot is None else player_name(self.bot)

    @property
    def is_human(self) -> bool:
        """Also true for a user's own bot that was loaded from a file, which keeps only its name."""
        return not is_player(self.bot) and self.bot not in BOT_NAMES


def is_player(thing: object) -> TypeGuard[Player]:
    return hasattr(thing, "choose") and not isinstance(thing, type)


def player_name(player: object) -> str:
    """What a player is called, given it, its class, a function that makes it, or its name."""
    if isinstance(player, str):
        return bot_name(player)
    if isinstance(player, partial):
        return player_name(player.func)
    kind = type(player) if is_player(player) else player
    name, module = getattr(kind, "__name__", type(kind).__name__), str(kind.__module__)
    if module.startswith("upstairs.bots."):
        return bot_name(name.removesuffix("Bot") or name)
    # Add the module if a user's class is named like one of our bots, or loading would turn it into ours.
    return (f"{module}.{name}" if bot_name(name) in BOT_NAMES else name)[-MAX_NAME:]


def bot_name(written: str) -> str:
    """The name of one of our computer players, however it is capitalised. Any other stays as it is."""
    name = written.strip().lower()
    return name if name in BOT_NAMES else written


def names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """What each player is called, ready to be put into a sentence."""
    return tuple(isolated(seat.name) or _(colour) for seat, colour in zip(seats, COLOURS, strict=False))


def stand_ins(game: Game) -> list[str]:
    """A sentence for each seat that a human has to take over from a user's own bot, if the game goes on."""
    text = _("A human plays for {name}: saved games and links only name the computer player {bot}.")
    return [
        text.format(name=name, bot=quoted(seat.bot))
        for seat, name in zip(game.seats, names(game.seats), strict=True)
        if seat.is_human and seat.bot and not game.outcome
    ]
