"""The steps of the notebook "Code the rules". A list of them needs neither the engine nor the checker."""

from typing import NamedTuple

from upstairs.i18n import N_

PAGE = "code-the-rules"
"""The notebook's name, without the suffix."""
TITLE = N_("Code the rules")


class Step(NamedTuple):
    """One function to write. Its stars are stored under `id`, as a task's are, so that never changes."""

    id: str
    function: str
    title: str


STEPS = (
    Step("code-walks", "walks", N_("Along a floor")),
    Step("code-climbs", "climbs", N_("Stairs and escalators")),
    Step("code-rides", "rides", N_("Lifts")),
    Step("code-reach", "reach", N_("The fields in reach")),
    Step("code-distance", "distance", N_("The steps to the roof")),
    Step("code-odds", "odds", N_("The odds of the dice")),
    Step("code-trapped", "trap_chance", N_("The chance of being trapped")),
)
