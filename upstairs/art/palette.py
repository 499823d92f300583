"""The colours of the board. No meaning rests on one of them alone."""

NIGHT = "#16213e"
SKY_TOP = (20, 30, 60)
SKY_BOTTOM = (62, 90, 134)
SKYLINE = "#22335a"
STARLIGHT = "#aab2c6"
RULER = "#dbe4f5"
GOLD = "#f7c46c"
WHITE = "#ffffff"
INK = "#1b2233"

FIELD_EDGE = "#d9cfb6"
FLOOR = "#a39a86"
CARD_EDGE = "#4b4433"

WOOD = "#c58a4a"
WOOD_DARK = "#74481a"
UP = "#17806a"
DOWN = "#6b5f80"
LIFT = "#bfe0ee"
LIFT_DARK = "#2a6c8a"
CABIN = "#fff3c4"
BLOCKED = "#d4d5d9"
BLOCKED_DARK = "#7d808a"
HATCHING = "#a2a5ad"
FLAG = "#ffc226"
FLAG_DARK = "#5c3900"
DANGER = "#b9231c"

SKIN = "#f4cfa5"
GUARD = "#1f2430"
PLAYERS = ("#0067ab", "#c44d00", "#0b7a4b", "#8a3fb5")


def of_seat(seat: int | None) -> str:
    """A player's colour, or the guards'."""
    return GUARD if seat is None else PLAYERS[seat]
