"""All that one play page shows: the set-up, a game, or its review."""

from collections.abc import Callable
from typing import assert_never

from upstairs.engine import links
from upstairs.engine.game import Game
from upstairs.i18n import _
from upstairs.session.background import Background
from upstairs.session.commands import Command, Hover, Pick, ToggleZoom
from upstairs.session.note import Note
from upstairs.session.opening import FIRST_GAME, OWN_TOWER, OpenLink
from upstairs.session.play.chooser import ChooserCommand, GameChooser, StartFirstGame
from upstairs.session.play.review import ReviewSession
from upstairs.session.play.setup import SETUP_KEY
from upstairs.session.play.shared_game import CutAfter
from upstairs.session.play.viewer import GameViewer, ViewerCommand
from upstairs.session.storage.store import Store

_SOUNDS_KEY = "sounds"
_PIXELS_FIRST = 0.03
"""Seconds that the coach waits: its thread would slow the one that sends the picture to the browser."""


class Arrive(Command):
    """The page has opened: go back to this tab's game, then do what the address asks."""

    fragment: str


class ShowReview(Command):
    shown: bool


class Retry(Command):
    """Make the decision after so many moves again."""

    moves: int


class ShowSwing(Command):
    """Put the roll or the decision after so many moves on the board, with its reason."""

    moves: int


class ShowLink(Command):
    shown: bool


class SetSounds(Command):
    on: bool


_OwnCommand = Arrive | ShowReview | ShowSwing | Retry | ToggleZoom | ShowLink | SetSounds
PlayCommand = _OwnCommand | ChooserCommand | ViewerCommand


class PlaySession:
    chooser_class = GameChooser

    def __init__(
        self,
        game: Game | None,
        store: Store,
        changed: Callable[[], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """`changed` hears of each new game, move and part of a review, and `failed` of slow work's errors."""
        self.chooser = self.chooser_class(game, store, changed)
        self.zoomed = self.sharing = False
        self.reviewing = Background(changed)
        self.judging = Background(self._judge_early, _PIXELS_FIRST)
        self._failed = failed
        self._review: ReviewSession | None = None
        self._message: tuple[Note | None, object] = None, None

    @property
    def game(self) -> Game | None:
        return self.chooser.viewer.game if self.chooser.viewer else None

    @property
    def has_sounds(self) -> bool:
        return bool(self.chooser.store.get(_SOUNDS_KEY))

    @property
    def review(self) -> ReviewSession | None:
        """The review, while it is open and still is about the game on the board."""
        review = self._review
        if review and not (review.game is self.game and review.game.position is review.position):
            review = self._review = None
        return review if review and review.is_shown else None

    @property
    def viewer(self) -> GameViewer | None:
        """What the board shows, unless that is the set-up."""
        if self.chooser.is_shown:
            return None
        return self.review.second_try if self.review and self.review.second_try else self.chooser.viewer

    @property
    def message(self) -> Note | None:
        """The answer to the last command, until the game moves on."""
        note, position = self._message
        return note if position is (self.game and self.game.position) else None

    def apply(self, command: PlayCommand) -> None:
        if isinstance(command, _OwnCommand):
            note = self._apply_own(command)
        elif isinstance(command, ChooserCommand):
            note = self.chooser.apply(command)
        elif self.viewer:
            if isinstance(command, CutAfter):
                self.chooser.branch()
            note = self.viewer.apply(command)
        else:
            note = Note("info", _("Start a game first.")) if isinstance(command, Pick) else None
        if not isinstance(command, Hover):
            self.answer(note)

    def answer(self, note: Note | None) -> None:
        self._message = note, self.game and self.game.position

    def start_slow_work(self) -> None:
        """Whatever is due: the review's next part, a computer's move, and the coach's look ahead."""
        if (review := self.review) and review.review.progress < 1:
            self.reviewing.start(review.work, None, self._drop_review)
        if viewer := self.chooser.viewer:
            viewer.shared.let_computer_move(
                lambda: self.viewer is viewer and not viewer.replay.looking_back, self._failed
            )
        self._judge_early()

    def _apply_own(self, command: _OwnCommand) -> Note | None:
        match command:
            case Arrive(fragment):
                return self._arrive(fragment)
            case ShowReview(shown):
                if self.game and self.game.outcome:
                    self._review = self._review or ReviewSession(self.game)
                    self._review.is_shown, self._review.second_try = shown, None
                    if self.viewer:
                        self._review.put_away(self.viewer.replay)
            case ShowSwing(moves):
                if self.review and self.viewer:
                    self.review.show(moves, self.viewer.replay)
            case Retry(moves):
                if self.review:
                    self.review.retry(moves)
            case ToggleZoom():
                self.zoomed = not self.zoomed
            case ShowLink(shown):
                self._share(shown)
            case SetSounds(on):
                self.chooser.store.keep(_SOUNDS_KEY, "on" if on else None)
            case _:
                assert_never(command)
        return None

    def _arrive(self, fragment: str) -> Note | None:
        chooser = self.chooser
        chooser.setup.offer_drafts(chooser.store)
        chooser.setup.recall(chooser.store.get(SETUP_KEY))
        is_given = chooser.viewer or OWN_TOWER in chooser.setup.towers
        note = None if is_given else self._resume(fragment)
        if fragment == FIRST_GAME:
            return chooser.apply(StartFirstGame()) or note
        return (chooser.apply(OpenLink(fragment)) if links.is_link(fragment) else None) or note

    def _resume(self, _fragment: str) -> Note | None:
        return self.chooser.resume(self.chooser.saved.resume())

    def _share(self, shown: bool) -> None:
        """Sharing a game between humans begins play by link. Closing a link that is due ends it."""
        self.sharing, viewer = shown, self.chooser.viewer
        if viewer and shown and viewer.by_link is None and viewer.shared.own_seats[1:]:
            viewer.by_link = 0
        elif viewer and not shown and viewer.link_is_due:
            viewer.by_link = None

    def _judge_early(self) -> None:
        coaching = self.viewer and self.viewer.coached and self.viewer.coaching
        if coaching and not self.judging.task and (job := coaching.early_judging()):
            self.judging.start(job, None, self._failed)

    def _drop_review(self, error: Exception) -> None:
        self._review = None
        self._failed(error)
