"""The widget that shows what habits are worth, and plays their matches again when a button is pressed."""

from collections.abc import Mapping, Sequence
from threading import Event

import htpy as h

from upstairs.analysis.habits import Habit, Score, play_match, stored_score
from upstairs.engine.chance import fresh_seed
from upstairs.i18n import _, number, percent
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.controls import Controls
from upstairs.ui.toolkit.elements import note, row
from upstairs.ui.toolkit.games_job import GamesJob
from upstairs.ui.toolkit.panel import Panel

FRESH_GAMES = 200
Pairings = Mapping[str, tuple[Sequence[Habit], Sequence[Habit]]]
"""For each match's label, the habits of the challenger and of the rival."""


class PlayMatches(Command): ...


class StopMatches(Command): ...


MatchesCommand = PlayMatches | StopMatches


class Matches(Panel[MatchesCommand]):
    """``Matches({"A label": (challenger, rival)})``, where each side is a list of habits."""

    def __init__(self, pairings: Pairings) -> None:
        self._pairings = pairings
        self._stored = self._stored_scores()
        self._fresh: dict[str, Score] = {}
        self._job = GamesJob(self._changed, self._finish, explain=_habit_failure)
        super().__init__(self._apply)
        self.show(self._view)

    def still(self) -> h.Node:
        return h.ul[[h.li[h.strong[label], h.br, _words(one)] for label, one in self._stored.items() if one]]

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def _apply(self, command: MatchesCommand) -> None:
        if isinstance(command, StopMatches):
            self._job.cancel()
        elif not self._job.running.task:
            # Look the stored scores up again, since a function that a habit calls may have changed.
            self._stored, self._fresh = self._stored_scores(), {}
            self._job.start(self._play)
        self.show(self._view)

    def _stored_scores(self) -> dict[str, Score | None]:
        return {label: stored_score(*sides) for label, sides in self._pairings.items()}

    def _play(self, cancel: Event, **_for_workers: object) -> None:
        """The games run in the job's own thread, so that the page can show the score after each."""
        seed = fresh_seed()
        for label, sides in self._pairings.items():
            for score in play_match(*sides, FRESH_GAMES, seed):
                if cancel.is_set():
                    return
                self._fresh[label] = score

    def _finish(self, _result: None) -> None:
        self._job.message = Note(
            "info", _("The fewer the games, the wider the interval."), _("The games are over.")
        )

    def _changed(self) -> None:
        with self.reporting():
            self.show(self._view)

    def _view(self, ui: Controls[MatchesCommand]) -> h.Node:
        entries = [
            h.li[
                h.strong[label],
                _score(self._stored[label], _("Stored result.")),
                _score(self._fresh.get(label), _("Just played.")),
            ]
            for label in self._pairings
        ]
        button = (
            ui.button(_("Stop"), StopMatches())
            if self._job.running.task
            else ui.button(_("Play {count} new games of each").format(count=FRESH_GAMES), PlayMatches())
        )
        return h.div(".up-card.up-matches")[h.ul[entries], row(button, key="play"), note(self._job.message)]


def _habit_failure(error: Exception) -> Note:
    cause = error.__cause__ or error  # Show the habit's own error, not the PlayerError that wraps it.
    return Note("bad", _("A habit has failed: {cause}").format(cause=f"{type(cause).__name__}: {cause}"))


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
