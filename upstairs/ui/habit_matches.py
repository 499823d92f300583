"""Matches between habits: their stored scores, and playing them afresh."""

from collections.abc import Callable, Mapping, Sequence
from threading import Event

from upstairs.analysis.habits.matches import Score, play_match, stored_score
from upstairs.analysis.habits.players import Habit
from upstairs.engine.chance import fresh_seed
from upstairs.i18n import _
from upstairs.ui.toolkit.background import Background
from upstairs.ui.toolkit.commands import Command, Note

FRESH_GAMES = 200
Pairings = Mapping[str, tuple[Sequence[Habit], Sequence[Habit]]]
"""For each match's label, the habits of the challenger and of the rival."""


class PlayMatches(Command): ...


class StopMatches(Command): ...


MatchesCommand = PlayMatches | StopMatches


class MatchesSession:
    def __init__(self, pairings: Pairings, changed: Callable[[], None]) -> None:
        """`changed` is called while games are played, and when they have ended."""
        self.pairings = pairings
        self.stored = self._stored_scores()
        self.fresh: dict[str, Score] = {}
        self.message: Note | None = None
        self.running, self._stopped = Background(changed), Event()

    def apply(self, command: MatchesCommand) -> None:
        if isinstance(command, StopMatches):
            self._stopped.set()
        elif not self.running.task:
            self._stopped.clear()
            self.fresh, self.message = {}, None
            self.stored = self._stored_scores()  # A function that a habit calls may have changed.
            self.running.start(self._play, self._end, self._fail, has_progress=True)

    def _stored_scores(self) -> dict[str, Score | None]:
        return {label: stored_score(*sides) for label, sides in self.pairings.items()}

    def _play(self) -> None:
        seed = fresh_seed()
        for label, sides in self.pairings.items():
            for score in play_match(*sides, FRESH_GAMES, seed):
                if self._stopped.is_set():
                    return
                self.fresh[label] = score

    def _end(self, _result: None) -> None:
        self.message = Note(
            "info", _("The fewer the games, the wider the interval."), _("The games are over.")
        )

    def _fail(self, error: Exception) -> None:
        cause = error.__cause__ or error  # The player that has the habit is no concern of this page.
        text = _("A habit has failed: {cause}").format(cause=f"{type(cause).__name__}: {cause}")
        self.message = Note("bad", text)
