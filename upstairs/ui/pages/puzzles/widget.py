"""The puzzle page."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from upstairs.engine.fields import ROOF, Field, field_at
from upstairs.engine.position import Phase
from upstairs.engine.rules import DIE_FACES
from upstairs.i18n import _
from upstairs.lessons.puzzles import LEVELS, THEMES, puzzles
from upstairs.lessons.script import Verdict
from upstairs.ui.board.camera import zoom_button
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.puzzles.attempt import PuzzleAttempt
from upstairs.ui.pages.puzzles.session import PuzzleCommand, PuzzleSession, SolveAgain, TakePuzzle
from upstairs.ui.pages.puzzles.view import more_puzzles, order_of_play, setting
from upstairs.ui.shell.page import Page
from upstairs.ui.tasks.view import head, task_board, task_still, turn
from upstairs.ui.toolkit.commands import ToggleZoom
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import stars

_FLOORS_IN_VIEW = 8


class Puzzles(BoardWithPanel[PuzzleCommand | ToggleZoom]):
    """Opens on the puzzle that the address names, or the one in hand, or on a new day that of the day."""

    def __init__(self, page: Page) -> None:
        self._session = PuzzleSession(page.store)
        self._zoomed = False
        super().__init__("up-exercise", "up-alone", "up-puzzles")
        self._update()
        page.on_open(self._resume)

    def still(self) -> h.Node:
        """The puzzle of the day changes, so this is a fixed one."""
        return task_still(next(iter(puzzles().values())).task, _("An example"))

    def _resume(self, fragment: str) -> None:
        self._session.resume(fragment)
        self._update()

    def _apply(self, command: PuzzleCommand | ToggleZoom) -> None:
        if isinstance(command, ToggleZoom):
            self._zoomed = not self._zoomed
        else:
            self._session.apply(command)

    def _follow_up(self) -> None:
        self._session.attempt.forget_news()

    def _board_view(self) -> BoardView:
        attempt = self._session.attempt
        view, why = task_board(attempt, _focus(attempt)), attempt.explanation
        view = view._replace(context=attempt.state.position.figures, other_zoom=self._zoomed)
        if attempt.verdict is Verdict.OPEN:
            return view
        return view._replace(scene=replace(view.scene, active=why.figures, route=why.route))

    def _panel_view(self, ui: Controls[PuzzleCommand | ToggleZoom]) -> h.Node:
        session, puzzle, following = (
            self._session,
            self._session.attempt.puzzle,
            self._session.next_unsolved(),
        )
        title = _("Puzzle of the day") if puzzle is session.daily else _("Puzzle {number}")
        steps = (
            h.div[
                h.h1(".up-puzzle-title")[title.format(number=puzzle.number)],
                h.small[_(THEMES[puzzle.theme].name), " · ", _(LEVELS[puzzle.level])],
            ],
            stars(session.progress.stars(puzzle)),
            zoom_button(ui, self._zoomed),
        )
        onward = following and ui.button(_("Next puzzle"), TakePuzzle(following.id), PRIMARY)
        onward = onward or h.strong[_("You have solved all of these puzzles.")]
        return (
            head(puzzle.task, steps, h.p(".up-prompt")[order_of_play(puzzle)]),
            turn(ui, session.attempt, onward, ui.button(_("Play again"), SolveAgain())),
            setting(puzzle),
            more_puzzles(ui, session, following),
        )


def _focus(attempt: PuzzleAttempt) -> Sequence[Field]:
    """A phone shows the agents that the puzzle is about, with some room, until a guard is picked."""
    if (
        attempt.verdict is Verdict.OPEN
        and attempt.state.position.phase is Phase.GUARD
        and attempt.picker.guard
    ):
        return ()
    own, rival, *_others = map(Field, attempt.puzzle.agents)
    near = attempt.puzzle.theme != "escape" and abs(own.floor - rival.floor) <= _FLOORS_IN_VIEW
    agents, position = [own, rival] if near else [own], attempt.task.position
    room = (field_at(agent.column, agent.floor + rise) for agent in agents for rise in (-1, 2))
    distances = position.tower.distances(position.rules)
    roof_in_reach = any(distances.get(agent) in DIE_FACES for agent in agents)
    return [*agents, *filter(None, room), *(ROOF if roof_in_reach else ())]
