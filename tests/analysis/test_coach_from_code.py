"""`coach.chances`, `coach.hints` and `coach.review`, and that they say what the play page says."""

import asyncio
import io
import subprocess
import sys

import pytest

from tests.analysis.test_coach import last_shot
from tests.bots.test_strong import in_corridors
from tests.ui.play.test_widget import computers
from tests.ui.user import User, text_of
from upstairs import Game, Seat
from upstairs.analysis import coach
from upstairs.analysis.coach import swings
from upstairs.analysis.coach.sentences import chance
from upstairs.engine.position import arrange
from upstairs.ui import Play


def missed_win(name="Ada"):
    """Seat 0 walks past the roof, and seat 1 takes it."""
    game = Game.from_position("headquarters", ["f20", "e20"], seats=[Seat(name), Seat("Ben")])
    for move in ("roll 1 1 / 2 2", "agent 2 h20", "agent 2 e21"):
        game.play(move)
    return game


def test_the_hints_are_those_of_the_page():
    game = Game.from_position("hotel", ["b1", "k1"], ["c18"], seats=[Seat("Ada"), Seat("Ben")])
    game.play("roll 3 5 / 5 2")
    hints, user = coach.hints(game), User(Play(game))
    user.press("Hint")
    buttons = [button for button in user.buttons() if button[1] == "PreviewHint"]
    assert len(hints) == len(buttons) == 3
    for hint, (label, *press) in zip(hints, buttons, strict=True):
        user.send(*press)
        assert label.endswith(f"{hint.move.target} {chance(hint.chance)}")
        assert hint.reason in user.text
    assert hints == sorted(hints, key=lambda hint: -hint.chance)


def test_a_hint_can_be_played_and_shows_what_it_is():
    game = in_corridors("2 2 / 1 3", ["k1", "a1"], ["d3"])
    game.seats = Seat("Ada"), Seat("Ben")
    named, plain = coach.hints(game)[0], coach.hints(game.position)[0]
    assert repr(named).startswith("<agent 1 j1, 100%: ")
    assert "Ben" in named.reason
    assert plain == named._replace(reason=named.reason.replace("Ben", "Orange"))
    assert game.play(named.move) == named.move


def test_every_phase_gets_an_answer():
    game, seen = Game("headquarters", seed=1), set()
    while len(seen) < 4:
        seen.add(game.phase)
        assert coach.chances(game) == coach.chances(game.position)
        assert (len(coach.chances(game)), sum(coach.chances(game))) == (2, pytest.approx(1))
        hints = coach.hints(game)
        assert bool(hints) == (game.phase != "roll")
        game.play(hints[0].move) if hints else game.roll()
    assert (coach.chances(missed_win()), coach.hints(missed_win())) == ((0, 1), [])


@pytest.mark.parametrize("ask", [coach.chances, coach.hints, coach.review])
def test_what_is_no_game_is_refused(ask):
    game = missed_win()
    for wrong in ("hotel", game.layout, None):
        with pytest.raises(TypeError, match=f"of the type {type(wrong).__name__}"):
            ask(wrong)
    with pytest.raises((TypeError, ValueError), match=r"only one agent|like Game"):
        ask(arrange(game.layout.tower, game.rules, ["a1"]))


def test_the_review_is_that_of_the_page(monkeypatch):
    async def on_the_page():
        user = User(Play(game))
        user.press("Review the game")
        await computers(user)
        return user.text

    monkeypatch.setattr(swings, "MAX_MOVES", 5)
    game = last_shot()
    review, page = coach.review(game), asyncio.run(on_the_page())
    assert review.summary.startswith("Cleo won. Ada’s mistake in round 10 decided the game. Only the last 5")
    sentences = [review.summary, *(f"{point.title} {point.reason}" for point in review.turning_points)]
    curve = " ".join(f"{rounds} {' '.join(map(chance, shares))}" for rounds, shares in review.curve.items())
    for text in (page, text_of(review._repr_html_())):
        assert [part for part in [*sentences, curve] if part not in text] == []
    rows = review.to_rows()
    assert [row["chance_0"] is None for row in rows] == [True] * (len(rows) - 5) + [False] * 5
    assert [row["number"] for row in rows if row["turning_point"]] == [
        point.number for point in review.turning_points
    ]


def test_a_review_prints_draws_and_lists_a_mistake():
    game = missed_win("<b>Ada")
    review, played, over = coach.review(game), game.history[1], game.position
    game.undo()
    point, row = review.turning_points[-1], review.to_rows()[1]
    assert (point.number, point.player, point.move, point.before, point.after) == (1, 0, played, 1, 0)
    assert (point.best.target.floor, coach.hints(point.position)[0].move) == (21, point.best)
    assert (row["best"], row["loss"], row["reason"]) == (str(point.best), 1, point.reason)
    assert review.curve[1] == coach.chances(over)
    assert repr(review) == "<Review: Ben won. <b>Ada’s mistake in round 1 decided the game.>"
    assert f"Round 1: <b>Ada’s mistake, from 100% to 0%. {point.reason}" in " ".join(str(review).split())
    assert "<b>" not in review._repr_html_()
    assert review._repr_html_().count('src="data:image/png') == 3


def test_a_game_that_has_not_begun_has_a_review_too():
    review = coach.review(Game("hotel"))
    assert (review.summary, review.turning_points, review.to_rows()) == ("This game is not over yet.", [], [])
    assert review.summary in text_of(review._repr_html_())


def test_progress_goes_to_the_function_or_else_into_the_cell(monkeypatch):
    class Line:
        def update(self, data, raw):
            shown.append(data["text/plain"])

    calls, shown = [], []
    monkeypatch.setattr("IPython.display.display", lambda *_data, **_how: Line())
    monkeypatch.setattr(sys, "stdout", type("OutStream", (io.StringIO,), {"__module__": "ipykernel"})())
    coach.review(missed_win(), progress=lambda *call: calls.append(call))
    assert (calls, shown) == ([(1, 3), (2, 3), (3, 3)], [])
    coach.review(missed_win())
    assert [line[-3:] for line in shown] == ["0/3", "1/3", "2/3", "3/3", ""]


def test_the_coach_loads_no_widget_library():
    code = "import sys; from upstairs.analysis import coach; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"ipywidgets", "anywidget", "ipycanvas", "IPython", "upstairs.ui"} & {*loaded.split()} == set()
