"""The bundled towers' figures, which a report sets its own beside."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from upstairs.analysis.simulation.trial import DEFAULT_BOT, DEFAULT_ROUNDS, Trial
from upstairs.engine.fields import SLOTS, Slot
from upstairs.engine.rules import GUARD_COUNTS, Rules

FIGURES = Path(__file__).with_suffix(".json")
"""Written by scripts/measure_bundled.py."""

Span = tuple[float, float]
"""The lowest and the highest figure among the bundled towers."""


class BundledFigures(NamedTuple):
    """From games with so many players, and otherwise the defaults of `Trial`."""

    players: int

    @property
    def games(self) -> int:
        return int(self._towers[0]["games"])

    def whole(self, figure: str) -> Span:
        """Of a figure that the script names. A tower has several for "seats" and "starts"."""
        found = [tower[figure] for tower in self._towers]
        return _span([value for one in found for value in (one if isinstance(one, list) else [one])])

    def card(self, figure: str, slot: Slot) -> Span:
        """Of "time" or "traps", for the cards that lie in this slot."""
        return _span([tower["cards"][SLOTS.index(slot)][figure] for tower in self._towers])

    def unused(self, slot: Slot, games: int) -> Span:
        """How many ways of the cards in this slot were unused after so many games, or after all there are."""
        firsts = [tower["cards"][SLOTS.index(slot)]["first_taken"] for tower in self._towers]
        return _span([sum(first is None or first >= games for first in card) for card in firsts])

    @property
    def _towers(self) -> list[dict[str, Any]]:
        return [tower for tower in _stored() if tower["players"] == self.players]


def bundled_figures(trial: Trial) -> BundledFigures | None:
    """None unless the bundled towers were played under this trial's conditions. Each has four guards."""
    usual = Rules(), min(GUARD_COUNTS), (DEFAULT_BOT,) * trial.players, DEFAULT_ROUNDS, True
    given = trial.rules, trial.guard_count, trial.bots, trial.max_rounds, trial.starts_by_lot
    return BundledFigures(trial.players) if given == usual else None


@cache
def _stored() -> list[dict[str, Any]]:
    return list(json.loads(FIGURES.read_bytes()))


def _span(values: list[float]) -> Span:
    return min(values), max(values)
