"""A review as people get it: its sentences and tables, for the play page and for users' code."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from upstairs.analysis.coach import judging, sentences, swings
from upstairs.analysis.coach.swings import Review, Swing
from upstairs.bots.evaluation import Chances
from upstairs.engine import game_rows
from upstairs.engine.arguments import check_type
from upstairs.engine.game import Game
from upstairs.engine.moves import Decision, Move
from upstairs.engine.position import Position
from upstairs.engine.seats import names
from upstairs.engine.spreadsheet import Row, rows_as_csv
from upstairs.i18n import _, number

_WIDTH = 78


def review(game: Game, *, progress: Callable[[int, int], object] | None = None) -> GameReview:
    """Go through a game, which need not be over. Later changes of the game leave the review as it is.

    `progress(done, total)` counts the moves and rolls. Without it, a notebook or a terminal shows a bar.
    """
    # Imported late, so that the play page does not load the simulations.
    from upstairs.analysis.simulation.workers import shown_progress

    check_type(game, Game, 'Game("headquarters")')
    game, reported = game.copy(), 0
    total = min(max(len(game.plies), 1), swings.MAX_MOVES)
    with nullcontext(progress) if progress else shown_progress(total, _("Moves reviewed")) as advance:
        for found in swings.reviewing(game):
            if (done := round(found.progress * total)) > reported:
                advance(reported := done, total)
    return GameReview(game, found)


class TurningPoint(NamedTuple):
    """A roll or a mistake that changed a player's chance to win from `before` to `after`."""

    number: int
    """The move's index in the game's history."""
    round: int
    player: int
    position: Position
    """The position before the move."""
    move: Move
    best: Decision | None
    """The move that the coach prefers. None for a roll."""
    before: float
    after: float
    title: str
    reason: str

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def __str__(self) -> str:
        return f"{self.title}. {self.reason}"


class GameReview:
    """What the coach found in a game. It prints and draws itself."""

    def __init__(self, game: Game, found: Review) -> None:
        self._game, self._found = game, found

    @property
    def curve(self) -> dict[int, Chances]:
        """Each seat's chance to win after each number of rounds."""
        return dict(self._found.curve)

    @property
    def turning_points(self) -> list[TurningPoint]:
        """The few rolls and mistakes that changed the most, in the order of the game."""
        return [told(self._game, self._found, swing) for swing in self._found.turning_points()]

    @property
    def summary(self) -> str:
        """Who won, and what decided the game."""
        return summary(self._game, self._found)

    def to_rows(self) -> list[Row]:
        """The game's rows, each with the chances after its move and the coach's opinion of it."""
        turning = {swing.moves for swing in self._found.turning_points()}
        rows, called = self._game.to_rows(), names(self._game.seats)
        for index, (row, ply) in enumerate(zip(rows, self._game.plies, strict=True)):
            row |= dict.fromkeys(self._own_columns) | {"turning_point": index in turning}
            if index >= len(rows) - swings.MAX_MOVES:
                swing = self._found.swings.get(index)  # A forced move has none.
                after = swing.after if swing else judging.chances(ply.position)
                row |= {f"chance_{seat}": chance for seat, chance in enumerate(after)}
                if swing and swing.judgement:
                    row |= {"best": str(swing.judgement.best.move), "loss": swing.judgement.loss}
            if rationale := self._found.rationales.get(index):
                row["reason"] = sentences.past(ply, rationale, called)
        return rows

    def to_csv(self) -> str:
        return rows_as_csv(self.to_rows(), [*game_rows.COLUMNS, *self._own_columns])

    @property
    def _own_columns(self) -> list[str]:
        chances = [f"chance_{seat}" for seat in range(len(self._game.seats))]
        return [*chances, "best", "loss", "turning_point", "reason"]

    def __repr__(self) -> str:
        return f"<Review: {self.summary}>"

    def __str__(self) -> str:
        points = [textwrap.fill(str(point), _WIDTH) for point in self.turning_points]
        lines = [grade_headings(), *grade_rows(self._game, self._found)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["   ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n\n".join([textwrap.fill(self.summary, _WIDTH), *points, "\n".join(table)])

    def _repr_html_(self) -> str:
        # Imported late, so that a script does not load the drawing code.
        from upstairs.analysis.coach.review_html import review_html

        grades = grade_rows(self._game, self._found)
        points = [(point.title, point.reason) for point in self.turning_points]
        return review_html(self.summary, self.curve, grade_headings(), grades, points)


def summary(game: Game, found: Review) -> str:
    cut = _("Only the last {count} moves and rolls were reviewed.").format(count=swings.MAX_MOVES)
    return _verdict(game, found) + (f" {cut}" if len(game.plies) > swings.MAX_MOVES else "")


def _verdict(game: Game, found: Review) -> str:
    if game.winner is None:
        return _("Nobody won this game.") if game.outcome else _("This game is not over yet.")
    called, swing = names(game.seats), found.decisive()
    if swing is None:
        text = _("{winner} won. The coach finds no single move or roll that decided the game.")
        return text.format(winner=called[game.winner])
    if swing.judgement:
        text = _("{winner} won. {name}’s mistake in round {number} decided the game.")
    else:
        text = _("{winner} won. The roll in round {number} decided the game.")
    return text.format(winner=called[game.winner], name=called[swing.seat], number=swing.round)


def told(game: Game, found: Review, swing: Swing) -> TurningPoint:
    """One of the swings that the review has a rationale for, with its title and its reason."""
    called, seat = names(game.seats), swing.seat
    if swing.judgement:
        text = _("Round {number}: {name}’s mistake, from {before} to {after}")
    else:
        text = _("Round {number}: the roll takes {name} from {before} to {after}")
    before, after = swing.before[seat], swing.after[seat]
    return TurningPoint(
        number=swing.moves,
        round=swing.round,
        player=seat,
        position=swing.position,
        move=swing.ply.move,
        best=swing.judgement.best.move if swing.judgement else None,
        before=before,
        after=after,
        title=text.format(
            number=swing.round,
            name=called[seat],
            before=sentences.chance(before),
            after=sentences.chance(after),
        ),
        reason=sentences.past(swing.ply, found.rationales[swing.moves], called),
    )


def grade_headings() -> list[str]:
    return [_("Player"), _("Good moves"), _("Blunders"), _("Out in round")]


def grade_rows(game: Game, found: Review) -> list[list[str]]:
    """For each seat, the cells under the `grade_headings`."""
    rows = []
    for seat, name in enumerate(names(game.seats)):
        grades = found.grades(seat)
        good = _("{good} of {all}").format(good=number(grades.good), all=number(grades.decisions))
        out = number(found.out[seat]) if seat in found.out else "–"
        rows.append([name, good, number(grades.blunders), out])
    return rows
