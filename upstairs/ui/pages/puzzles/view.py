"""What the puzzle page shows: the board, the puzzle in hand, and the choice of other puzzles."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from upstairs.engine.fields import ROOF, Field, field_at
from upstairs.engine.position import Phase
from upstairs.engine.rules import DIE_FACES, flags_on
from upstairs.engine.seats import Seat, names
from upstairs.engine.wording import RULE_NAMES, RULE_SUMMARIES, listed
from upstairs.i18n import _, ngettext
from upstairs.lessons.puzzles import LEVELS, THEMES, Puzzle
from upstairs.lessons.script import Verdict
from upstairs.lessons.tasks import Challenge
from upstairs.ui.board.camera import zoom_button
from upstairs.ui.board.view import BoardView
from upstairs.ui.pages.puzzles.attempt import PuzzleAttempt
from upstairs.ui.pages.puzzles.practice.attempt import OwnPuzzleAttempt
from upstairs.ui.pages.puzzles.practice.view import (
    own_puzzles,
    practice_board,
    practice_head,
    practice_turn,
    still_to_move,
)
from upstairs.ui.pages.puzzles.session import (
    PuzzleCommand,
    PuzzleSession,
    SetLevel,
    SetTheme,
    SolveAgain,
    TakePuzzle,
)
from upstairs.ui.tasks.view import head, task_board, turn
from upstairs.ui.toolkit.choosing import share_box
from upstairs.ui.toolkit.commands import ToggleZoom
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import badge, folded, row, select, stars

_FLOORS_IN_VIEW = 8


def puzzle_board(session: PuzzleSession, zoomed: bool) -> BoardView:
    if sitting := session.practice.sitting:
        return practice_board(sitting, zoomed)
    attempt = session.attempt
    view, why = task_board(attempt, _focus(attempt)), attempt.explanation
    view = view._replace(context=attempt.state.position.figures, other_zoom=zoomed)
    if attempt.verdict is Verdict.OPEN:
        return view
    return view._replace(scene=replace(view.scene, active=why.figures, route=why.route))


def _focus(attempt: PuzzleAttempt) -> Sequence[Field]:
    """The fields that a phone zooms to until a guard is picked: those round the puzzle's agents."""
    picks_guard_move = attempt.verdict is Verdict.OPEN and attempt.state.position.phase is Phase.GUARD
    if picks_guard_move and attempt.picker.guard:
        return ()
    own, rival, *_others = map(Field, attempt.puzzle.agents)
    near = attempt.puzzle.theme != "escape" and abs(own.floor - rival.floor) <= _FLOORS_IN_VIEW
    agents, position = [own, rival] if near else [own], attempt.task.position
    room = (field_at(agent.column, agent.floor + rise) for agent in agents for rise in (-1, 2))
    distances = position.tower.distances(position.rules)
    roof_in_reach = any(distances.get(agent) in DIE_FACES for agent in agents)
    return [*agents, *filter(None, room), *(ROOF if roof_in_reach else ())]


def puzzle_panel(ui: Controls[PuzzleCommand | ToggleZoom], session: PuzzleSession, zoomed: bool) -> h.Node:
    puzzle, following, practice = session.attempt.puzzle, session.next_unsolved(), session.practice
    lists = own_puzzles(ui, practice), _more_puzzles(ui, session, following)
    if sitting := practice.sitting:
        way_out = ui.button(_("Go to the other puzzles"), TakePuzzle((following or puzzle).id), PRIMARY)
        own = sitting.attempt if isinstance(sitting.attempt, OwnPuzzleAttempt) else None
        setting = _setting(own.task, h.p[still_to_move(own.start)]) if own else None
        return (
            practice_head(ui, sitting, zoomed),
            practice_turn(ui, practice, sitting, way_out),
            setting,
            lists,
        )
    title = _("Puzzle of the day") if puzzle is session.daily else _("Puzzle {number}")
    steps = (
        h.div[
            h.h1(".up-puzzle-title")[title.format(number=puzzle.number)],
            h.small[_(THEMES[puzzle.theme].name), " · ", _(LEVELS[puzzle.level])],
        ],
        stars(session.progress.stars(puzzle)),
        zoom_button(ui, zoomed),
    )
    onward = following and ui.button(_("Next puzzle"), TakePuzzle(following.id), PRIMARY)
    onward = onward or h.strong[_("You have solved all of these puzzles.")]
    return (
        head(puzzle.task, steps, h.p(".up-prompt")[_order_of_play(puzzle)]),
        turn(ui, session.attempt, onward, ui.button(_("Play again"), SolveAgain())),
        _setting(puzzle.task),
        lists,
    )


def _more_puzzles(ui: Controls[PuzzleCommand], session: PuzzleSession, following: Puzzle | None) -> h.Node:
    """The filter, how many of its puzzles are solved, and the list to pick from."""
    themes = [("", _("All themes")), *((key, _(theme.name)) for key, theme in THEMES.items())]
    levels = [("", _("All levels")), *((str(key), _(name)) for key, name in LEVELS.items())]
    in_hand, daily, matches = session.in_view, session.daily, session.matches()
    solved = session.progress.solved(matches)
    count = _("{solved} of {total} solved").format(solved=solved, total=len(matches))
    entries = [_entry(ui, one, session.progress.stars(one), one is in_hand) for one in matches]
    return h.section(".up-rest.up-puzzle-choice", data_key="rest")[
        h.h2[_("More puzzles")],
        h.div(".up-puzzle-filter")[
            h.label[h.small[_("Theme")], select(themes, session.theme, ui.on_value(SetTheme))],
            h.label[h.small[_("Level")], select(levels, session.level, ui.on_value(SetLevel))],
        ],
        h.label(".up-puzzle-meter")[h.span[count], h.progress(value=solved, max=len(matches))],
        row(
            ui.button(_("Next unsolved puzzle"), TakePuzzle(following.id)) if following else None,
            None if daily is in_hand else ui.button(_("Puzzle of the day"), TakePuzzle(daily.id)),
        ),
        folded(_("Pick from the list"), h.div(".up-puzzle-list")[entries], key="list"),
        folded(_("Link to this puzzle"), share_box("puzzles", in_hand.id), key="link") if in_hand else None,
    ]


def _entry(ui: Controls[TakePuzzle], puzzle: Puzzle, earned: int, in_hand: bool) -> h.Node:
    return ui.button(
        [puzzle.number, h.small["★" * earned] if earned else None],
        TakePuzzle(puzzle.id),
        "up-puzzle-done" if earned else "",
        aria_label=_("Puzzle {number}: {count} of 3 stars").format(number=puzzle.number, count=earned),
        aria_current=in_hand and "true",
    )


def _order_of_play(puzzle: Puzzle) -> str:
    rivals, waiting = names([Seat()] * len(puzzle.agents))[1:], len(puzzle.dice) - 1
    after, before = rivals[:waiting], rivals[waiting:]
    to_come = ngettext("{rivals} moves after you.", "{rivals} move after you.", len(after))
    done = ngettext("{rivals} has moved in this round.", "{rivals} have moved in this round.", len(before))
    parts = (text.format(rivals=listed(some)) for text, some in ((to_come, after), (done, before)) if some)
    return " ".join([_("You are Blue."), *parts])


def _setting(task: Challenge, order: h.Node = None) -> h.Node:
    """List the figures and the rules in words, because a phone shows only a part of the tower."""
    called = names([Seat()] * len(task.agents))
    agents = [
        h.span[badge(seat), " ", _("{name} on {field}").format(name=name, field=field)]
        for seat, (name, field) in enumerate(zip(called, task.position.agents, strict=True))
        if field
    ]
    guards = (
        h.span[_("Guards on {fields}").format(fields=listed(task.position.guards))] if task.guards else None
    )
    rules = [
        h.p[h.strong[_(RULE_NAMES[flag]), ":"], " ", _(RULE_SUMMARIES[flag])] for flag in flags_on(task.rules)
    ]
    return h.section(".up-rest.up-puzzle-setting", data_key="setting")[
        h.h2[_("As the puzzle begins")],
        h.p(".up-row")[agents, guards],
        order,
        rules or h.p[_("The base rules apply, with no variant and no house rule.")],
    ]
