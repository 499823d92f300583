"""What a session has to tell its user."""

from typing import Literal, NamedTuple


class Note(NamedTuple):
    """A message beside the board."""

    kind: Literal["news", "info", "good", "bad"]
    text: str
    heading: str = ""
