"""The widget that shows what habits are worth, and plays their matches afresh on a button."""

import htpy as h

from upstairs.analysis.habits.matches import Score
from upstairs.i18n import _, number, percent
from upstairs.ui.habit_matches import (
    FRESH_GAMES,
    MatchesCommand,
    MatchesSession,
    Pairings,
    PlayMatches,
    StopMatches,
)
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import note, row
from upstairs.ui.toolkit.panel import Panel


class Matches(Panel[MatchesCommand]):
    """``Matches({"A label": (challenger, rival)})``, where each side is a list of habits."""

    def __init__(self, pairings: Pairings) -> None:
        self.session = MatchesSession(pairings, self._changed)
        super().__init__(self._apply)
        self.show(self._view)

    def still(self) -> h.Node:
        stored = self.session.stored
        return h.ul[[h.li[h.strong[label], h.br, _words(one)] for label, one in stored.items() if one]]

    def close(self) -> None:
        self.session.apply(StopMatches())
        super().close()

    def _apply(self, command: MatchesCommand) -> None:
        self.session.apply(command)
        self.show(self._view)

    def _changed(self) -> None:
        with self.reporting():
            self.show(self._view)

    def _view(self, ui: Controls[MatchesCommand]) -> h.Node:
        session = self.session
        entries = [
            h.li[
                h.strong[label],
                _score(session.stored[label], _("Stored result.")),
                _score(session.fresh.get(label), _("Just played.")),
            ]
            for label in session.pairings
        ]
        button = (
            ui.button(_("Stop"), StopMatches())
            if session.running.task
            else ui.button(_("Play {count} new games of each").format(count=FRESH_GAMES), PlayMatches())
        )
        return h.div(".up-card.up-matches")[h.ul[entries], row(button, key="play"), note(session.message)]


def _score(score: Score | None, heading: str) -> h.Node:
    """The interval as a bar on a scale from none won to all won, and the same in words."""
    if score is None:
        return None
    low, high = score.interval
    kind = "up-better" if round(low, 2) > 0.5 else "up-worse" if round(high, 2) < 0.5 else None
    bar = h.i(class_=kind, style=f"left: {low:.1%}; right: {1 - high:.1%}")
    scale = h.span(".up-scale", aria_hidden="true")[bar, h.small[percent(0.5)]]
    return h.p[h.span[heading, " ", _words(score)], scale]


def _words(score: Score) -> str:
    text = _(
        "The player named first wins {share} ({low} to {high}) of {games} games. "
        "A trap ends {traps} of all games."
    )
    (low, high), games = map(percent, score.interval), score.games
    share, traps = percent(score.won / games), percent(score.traps / games)
    return text.format(share=share, low=low, high=high, games=number(games), traps=traps)
