"""All that one play page shows: the set-up, a game, its room, or its review."""

from collections.abc import Callable
from typing import assert_never

from upstairs.engine.game import Game
from upstairs.engine.turns import IllegalMove
from upstairs.i18n import _
from upstairs.storage.database.trouble import NotDone
from upstairs.storage.learners import OwnEntries
from upstairs.storage.practice import Practice
from upstairs.storage.store import Store
from upstairs.ui.pages.play.chooser import ChooserCommand, EnterCode, GameChooser, GoOnByLink, PlayOnFrom
from upstairs.ui.pages.play.review.session import ReviewCommand, ReviewSession
from upstairs.ui.pages.play.room.session import RoomCommand, TakeSeat
from upstairs.ui.pages.play.setup.session import GameSetup, SetupCommand
from upstairs.ui.pages.play.stored_games import StoredGames
from upstairs.ui.pages.play.to_practise import MoveAttempt, note_refusal
from upstairs.ui.pages.play.viewer import GameViewer, ViewerCommand
from upstairs.ui.toolkit.background import Background
from upstairs.ui.toolkit.commands import Command, Hover, Note, Pick, ToggleZoom

_SOUNDS_KEY = "sounds"
_JUDGING_DELAY = 0.03
"""The coach waits so many seconds, or its thread would slow the sending of the picture to the browser."""


class ShowLink(Command):
    shown: bool


class SetSounds(Command):
    on: bool


PlayCommand = (
    ViewerCommand
    | ChooserCommand
    | SetupCommand
    | RoomCommand
    | ReviewCommand
    | ToggleZoom
    | ShowLink
    | SetSounds
)


class DownloadGame(Command): ...


PageCommand = PlayCommand | DownloadGame


class PlaySession:
    def __init__(
        self,
        game: Game | None,
        store: Store,
        changed: Callable[[], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """`changed` hears of each new game, move and part of a review, and `failed` of slow work's errors."""
        self.store, self.setup, self.games = store, GameSetup(store), StoredGames(store)
        self.chooser = GameChooser(game, store, self.setup, self.games, changed)
        self.zoomed = self.sharing = False
        self.has_tried_code = False
        """Whether the last command was a room's code, so that the answer can stand beside its box."""
        self.reviewing = Background(changed)
        self.judging = Background(self._judge_early, _JUDGING_DELAY)
        self._failed, self._practice = failed, Practice(OwnEntries(store))
        self._review: ReviewSession | None = None
        self._message: tuple[Note | None, object] = None, None

    @property
    def game(self) -> Game | None:
        return self.chooser.viewer.game if self.chooser.viewer else None

    @property
    def has_sounds(self) -> bool:
        return bool(self.store.get(_SOUNDS_KEY))

    @property
    def review(self) -> ReviewSession | None:
        """The review, while it is open."""
        review = self._review_of_this_game()
        return review if review and review.is_shown else None

    @property
    def viewer(self) -> GameViewer | None:
        """The game in view, or None while the set-up is shown."""
        if self.setup.is_shown:
            return None
        return self.review.second_try if self.review and self.review.second_try else self.chooser.viewer

    @property
    def message(self) -> Note | None:
        """The answer to the last command, until the game moves on."""
        note, position = self._message
        return note if position is (self.game and self.game.position) else None

    def apply(self, command: PlayCommand) -> None:
        try:
            note = self._hand_to_owner(command)
        except (IllegalMove, NotDone) as error:
            note = Note("bad", str(error))
        if not isinstance(command, Hover):
            self._message = note, self.game and self.game.position
            self.has_tried_code = isinstance(command, EnterCode)

    def save(self) -> None:
        if self.store.is_open and self.chooser.viewer:
            self.games.save(self.chooser.viewer)

    def start_slow_work(self) -> None:
        """Start whatever is due: the review's next part, a computer's move, and the coach's look ahead."""
        if (review := self.review) and review.review.progress < 1:
            self.reviewing.start(review.work, lambda _none: self._keep_mistakes(review), self._drop_review)
        if viewer := self.chooser.viewer:
            viewer.shared.let_computer_move(
                lambda: self.viewer is viewer and not viewer.replay.looking_back, self._failed
            )
        self._judge_early()

    def _hand_to_owner(self, command: PlayCommand) -> Note | None:
        if isinstance(command, ViewerCommand):
            if self.viewer:
                return self._apply_to_game(self.viewer, command)
            return Note("info", _("Start a game first.")) if isinstance(command, Pick) else None
        if isinstance(command, ChooserCommand):
            if isinstance(command, PlayOnFrom) and self.chooser.viewer:
                # The whole game must be among the earlier games, even where there is no browser.
                self.games.save(self.chooser.viewer)
            self.sharing = self.sharing and not isinstance(command, GoOnByLink)
            return self.chooser.apply(command)
        if isinstance(command, SetupCommand):
            self.setup.apply(command)
        elif isinstance(command, RoomCommand):
            if isinstance(command, TakeSeat):
                self.setup.remember_name(command.name)
            return self.chooser.room.apply(command) if self.chooser.room else None
        elif isinstance(command, ReviewCommand):
            if (viewer := self.chooser.viewer) and viewer.game.outcome:
                self._review = self._review_of_this_game() or ReviewSession(viewer)
                self._review.apply(command, viewer.replay)
        elif isinstance(command, ToggleZoom):
            self.zoomed = not self.zoomed
        elif isinstance(command, ShowLink):
            self.sharing = command.shown
        elif isinstance(command, SetSounds):
            self.store.keep(_SOUNDS_KEY, "on" if command.on else None)
        else:
            assert_never(command)
        return None

    def _apply_to_game(self, viewer: GameViewer, command: ViewerCommand) -> Note | None:
        note = viewer.apply(command)
        if isinstance(command, MoveAttempt) and self.store.is_open and viewer.picker:
            note_refusal(self._practice, viewer.picker, command)
        return note

    def _keep_mistakes(self, review: ReviewSession) -> None:
        if self.store.is_open:
            review.keep_mistakes(self._practice)

    def _review_of_this_game(self) -> ReviewSession | None:
        review = self._review
        if review and not (review.game is self.game and review.game.position is review.position):
            self._review = None
        return self._review

    def _judge_early(self) -> None:
        coaching = self.viewer and self.viewer.coached and self.viewer.coaching
        if coaching and not self.judging.task and (job := coaching.early_judging()):
            self.judging.start(job, None, self._failed)

    def _drop_review(self, error: Exception) -> None:
        self._review = None
        self._failed(error)
