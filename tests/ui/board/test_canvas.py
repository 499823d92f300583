"""The traps of ipycanvas that can be seen without a browser."""

import json

import pytest
from ipycanvas import Canvas

from tests.ui.user import TOWER, deliver
from upstairs.art.geometry import Window
from upstairs.art.scene import Figure, Scene, Trail
from upstairs.art.shapes import Circle, Rect
from upstairs.engine.fields import Field
from upstairs.ui.board.canvas import paint
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import GestureBoard

BOX = Rect(0, 0, 10, 10)
AGENT = Figure(Field("b1"), 0)


@pytest.fixture
def batches(monkeypatch):
    sent = []
    manager = Canvas()._canvas_manager
    monkeypatch.setattr(manager, "send", lambda _about, buffers: sent.append(json.loads(bytes(buffers[0]))))
    return sent


def test_nothing_is_drawn_before_the_browser_has_a_view_and_everything_for_each_new_one(batches):
    board = GestureBoard(print)
    board.show(BoardView(Scene(TOWER.tower)))
    assert batches == []
    for _view in range(2):
        deliver(board.pointer, "size", 900)
    assert len(batches) == 4
    assert all("IPY_MODEL" in batch[0][1][0] for batch in batches), "Each batch must name its canvas."


def test_a_move_redraws_only_the_figures_and_the_walker_joins_them_on_arrival(batches):
    board = GestureBoard(print)
    board.show(BoardView(Scene(TOWER.tower)))
    deliver(board.pointer, "size", 900)
    batches.clear()
    board.show(
        BoardView(Scene(TOWER.tower, figures=(AGENT,)), 1, walks=[Trail((Field("a1"), Field("b1")), 0)])
    )
    assert (len(batches), len(board.pointer.moments["walkers"])) == (0, 1)
    deliver(board.pointer, "arrived", stamp=1)
    assert len(batches) == 1


def test_only_what_is_near_a_change_is_sent_again_and_a_new_view_gets_all(batches):
    far, near = Circle((300, 300), 5, "#111111"), Circle((52, 50), 5, "#222222")
    board = GestureBoard(print)
    board.show(BoardView(Scene(TOWER.tower), overlay=[far, near]))
    deliver(board.pointer, "size", 900)
    board.show(BoardView(Scene(TOWER.tower), overlay=[far, near, Circle((50, 50), 5, "#333333")]))
    deliver(board.pointer, "size", 900)
    sent = [[f"#{digit * 6}" in str(batches[at]) for digit in "123"] for at in (2, 4)]
    assert sent == [[False, True, True], [True, True, True]]


def test_a_failure_in_mid_drawing_leaves_nothing_behind(batches):
    def shapes():
        yield Circle((1, 1), 1, "#123456")
        raise ZeroDivisionError

    canvas = Canvas()
    with pytest.raises(ZeroDivisionError):
        paint(canvas, BOX, BOX, shapes())
    paint(canvas, BOX, BOX, [])
    assert len(batches) == 1
    assert "#123456" not in str(batches)


def test_only_fields_in_view_are_reported():
    seen = []
    board = GestureBoard(lambda pick: seen.append(pick.field))
    board.show(BoardView(Scene(TOWER.tower, Window(0, 5, 1, 6))))
    for place in ("1 2", "4 2", "6 4", "-1 3", "0 7"):
        deliver(board.pointer, "click", place)
    assert seen == ["b2", None, None, None, None]
