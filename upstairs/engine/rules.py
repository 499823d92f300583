"""The variants and house rules that a game is played with, and the numbers of the game."""

from dataclasses import dataclass, fields

from upstairs.engine.flags import check_flag

PLAYER_COUNTS = range(2, 5)
GUARD_COUNTS = range(4, 7)
CHIPS = 5
DIE_FACES = range(1, 7)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Two variants and four house rules. All are off by default."""

    easy: bool = False
    armed: bool = False
    backtracking: bool = False
    exact_finish: bool = False
    forced_escalators: bool = False
    short_sight: bool = False

    def __post_init__(self) -> None:
        for flag in FLAGS:
            object.__setattr__(self, flag, check_flag(flag, getattr(self, flag)))


FLAGS = tuple(flag.name for flag in fields(Rules))


def flags_on(rules: Rules) -> list[str]:
    """The names of the variants and house rules that apply."""
    return [flag for flag in FLAGS if getattr(rules, flag)]


def coloured_sides(rules: Rules) -> tuple[int, ...]:
    """How many sides each coloured die has."""
    return (8,) if rules.easy else (6, 6)


def guard_points(coloured_sum: int, die: int) -> int:
    """What taking a die leaves for a guard."""
    return max(coloured_sum - die, 0)
