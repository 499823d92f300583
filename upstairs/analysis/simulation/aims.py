"""What a search for a better order can aim at."""

from typing import Literal, NamedTuple

from upstairs.i18n import N_

Aim = Literal["shorter", "longer", "fewer_traps", "more_traps"]


class AimedFigure(NamedTuple):
    figure: Literal["rounds", "trapped"]
    sign: int
    """1 to raise the figure, and -1 to lower it."""
    words: str


AIMS: dict[Aim, AimedFigure] = {
    "fewer_traps": AimedFigure("trapped", -1, N_("Fewer traps")),
    "more_traps": AimedFigure("trapped", 1, N_("More traps")),
    "shorter": AimedFigure("rounds", -1, N_("Shorter games")),
    "longer": AimedFigure("rounds", 1, N_("Longer games")),
}
