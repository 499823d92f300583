"""The steps of the notebook "Code the rules". A list of them needs neither the engine nor the checker."""

from typing import NamedTuple

from upstairs.i18n import N_

PAGE = "code-the-rules"
"""The notebook's name, without the suffix."""
TITLE = N_("Code the rules")


class CodingStep(NamedTuple):
    """One function to write. Its stars are stored under `id`, as a task's are, so that never changes."""

    id: str
    function: str
    title: str


STEPS = (
    CodingStep("code-walks", "walks", N_("Along a floor")),
    CodingStep("code-climbs", "climbs", N_("Stairs and escalators")),
    CodingStep("code-rides", "rides", N_("Lifts")),
    CodingStep("code-reach", "reach", N_("The fields in reach")),
    CodingStep("code-distance", "distance", N_("The steps to the roof")),
    CodingStep("code-odds", "odds", N_("The odds of the dice")),
    CodingStep("code-trapped", "trap_chance", N_("The chance of being trapped")),
)
