"""Play the bundled towers, and store the figures that every report sets its own beside.

``python -m scripts.measure_bundled`` takes about ten CPU minutes.
"""

import json
from hashlib import sha256
from typing import Any

from upstairs import Layout, resources
from upstairs.analysis.simulation import Report, Trial, simulate
from upstairs.analysis.simulation.findings import FIGURES, measures
from upstairs.analysis.simulation.tally import Tally, card_ways

GAMES, SEED = {2: 1000, 3: 400, 4: 400}, 1
FIRST_GAMES = 2


def trials() -> list[Trial]:
    return [
        Trial(Layout.load(name), players=count) for count in GAMES for name in resources.bundled_layouts()
    ]


def fingerprint(trial: Trial, tally: Tally) -> str:
    """Of the tower and its first games, so that a test can tell quickly whether the figures are stale."""
    facts = trial.layout.dumps(), tally.results[:FIRST_GAMES], tally.traces[:FIRST_GAMES]
    return sha256(json.dumps(facts).encode()).hexdigest()[:12]


def entry(report: Report) -> dict[str, Any]:
    trial, traces = report.trial, report.tally.traces
    figures = {"rounds": report.rounds, "first_seat": report.wins_by_seat[0], **report.endings}
    extremes = {
        kind: (min if kind == "bypassed" else max)(card.figure.value or 0 for card in cards)
        for kind, cards in measures(trial, report.tally).items()
    }
    first_taken = [
        (way.slot, next((index for index, trace in enumerate(traces) if trace.ways >> bit & 1), None))
        for bit, way in enumerate(card_ways(trial.layout.tower))
    ]
    cards = [
        {
            "time": round(card.time.value, 3),
            "traps": round(card.traps.value or 0, 3),
            "first_taken": [index for slot, index in first_taken if slot == card.slot],
        }
        for card in report.cards
    ]
    return {
        "tower": trial.layout.name,
        "players": trial.players,
        "games": report.games,
        "fingerprint": fingerprint(trial, report.tally),
        **{name: round(figure.value or 0, 3) for name, figure in figures.items()},
        "median": report.percentile(50),
        "seats": [round(share.value or 0, 3) for share in report.wins_by_seat],
        "starts": [round(share.value or 0, 3) for share in report.wins_by_start.values()],
        **{kind: round(value, 3) for kind, value in extremes.items()},
        "cards": cards,
    }


def write(reports: list[Report]) -> None:
    lines = ",\n".join(f" {json.dumps(entry(report))}" for report in reports)
    FIGURES.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write([simulate(trial, GAMES[trial.players], SEED) for trial in trials()])
