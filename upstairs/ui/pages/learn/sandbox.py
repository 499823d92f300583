"""The sandbox, which puts a board or a chart beside the widgets that change it, and the bar chart."""

from typing import Any

import htpy as h
import traitlets
from ipywidgets import Box, Checkbox, Widget

from upstairs.engine.fields import Field
from upstairs.engine.position import Position, arrange
from upstairs.engine.slips import list_of
from upstairs.i18n import _, percent
from upstairs.ui.board.standalone import Board, Dice, Stepper
from upstairs.ui.pages.learn.example import in_reach
from upstairs.ui.toolkit.panel import HasStill, StaticPanel
from upstairs.ui.toolkit.scripted import script


class _Status(StaticPanel):
    _esm = script("pages/learn/sandbox.js")


class Sandbox(HasStill, Box):  # type: ignore[misc]
    """A board or a chart beside any widgets, on a phone above them.

    If the board has a `figure`, picking another figure makes it that one, and picking a free field moves it.
    """

    def __init__(self, picture: Widget, *controls: Widget, **traits: Any) -> None:
        list_of("Sandbox", (picture, *controls), Widget, "Sandbox(Board(position), IntSlider())")
        self.picture, self.controls, self._status = picture, controls, _Status()
        self._dice = next((control for control in controls if isinstance(control, Dice)), None)
        super().__init__([picture, Box([*controls, self._status]).add_class("up-knobs")], **traits)
        self.add_class("up-sandbox")
        if isinstance(picture, Board) and picture.figure:
            picture.observe(self._pick, "selected")
            picture.observe(lambda _change: self._tell(), ["marks", "figure", "position"])
            if self._dice:
                self._dice.observe(lambda _change: self._tell(), ["value", "taken"])
            self._tell()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def still(self) -> h.Node:
        settings = [_setting(control) for control in self.controls]
        picture = self.picture.still() if isinstance(self.picture, HasStill) else None
        return h.p[h.em[_("To change this, run the notebook.")]], settings, picture

    def _pick(self, change: traitlets.Bunch) -> None:
        board, field = self.picture, change.new
        if field is None:
            return
        position = board.position
        try:
            position = position if field in position.figures else _moved(position, board.figure, field)
        except ValueError as error:
            self._tell(str(error))
            return
        with board.hold_trait_notifications():
            board.position, board.figure = position, field
        self._tell()

    def _wait_for_dice(self) -> str:
        """If no field is marked because the dice give the figure no points, say so. Otherwise return ""."""
        board, dice = self.picture, self._dice
        if dice is None or board.marks:
            return ""
        if dice.taken is None:
            return _("Take a die.") if dice.value else _("Roll the dice.")
        if board.figure in board.position.guards and not dice.guard_points:
            return _("This die leaves no points for a guard.")
        return ""

    def _tell(self, refusal: str = "") -> None:
        board = self.picture
        self._status.write(
            [
                h.p(role="status")[refusal or self._wait_for_dice() or in_reach(board.figure, board.marks)],
                h.p[h.small[_("Pick a figure, then any free field to put it there.")]],
            ]
        )


def _moved(position: Position, figure: Field, field: Field) -> Position:
    agents = [field if one is figure else one for one in position.agents]
    guards = [field if one is figure else one for one in position.guards]
    return arrange(position.tower, position.rules, agents, guards, position.chips)


def _setting(control: Widget) -> h.Node:
    if isinstance(control, Stepper):  # Its whole still picture would show the board a second time.
        return control.words()
    if isinstance(control, HasStill):
        return control.still()
    if isinstance(control, Checkbox):
        return h.p["☑ " if control.value else "☐ ", control.description]
    return h.p[getattr(control, "description", ""), " ", str(getattr(control, "value", ""))]


_TALLEST_PIXELS = 110
_LONGEST_BLOCKS = 40


class BarChart(StaticPanel):
    """A bar for each of `shares`, numbered from 0 and labelled in per cent.

    `top` is the share that fills the height. The chart is plain HTML, and needs no plotting library.
    """

    shares: traitlets.List[float] = traitlets.List(traitlets.Float(min=0, max=1))

    def __init__(self, title: str, axis: str, top: float = 1, **traits: Any) -> None:
        super().__init__()
        self._title, self._axis, self._top = title, axis, top
        self.add_class("up-by-itself").observe(self._draw, "shares")
        for name, value in traits.items():
            self.set_trait(name, value)
        self._draw()

    def still(self) -> h.Node:
        rows = [
            f"{number:2} {'█' * round(share / self._tallest * _LONGEST_BLOCKS)} {percent(share)}\n"
            for number, share in enumerate(self.shares)
        ]
        return h.p[self._title], h.pre[self._axis, "\n", rows]

    @property
    def _tallest(self) -> float:
        return max([self._top, *self.shares]) or 1

    def _draw(self, _change: object = None) -> None:
        bars = [
            h.li[
                h.small[f"{share * 100:.0f}" if share >= 0.005 or not share else "<1"],
                h.i(style=f"height: {share / self._tallest * _TALLEST_PIXELS:.0f}px"),
                h.b[number],
            ]
            for number, share in enumerate(self.shares)
        ]
        chart = h.figure[h.figcaption[self._title], h.ol(".up-bars")[bars], h.small[self._axis]]
        self.write(h.div(".up-charts")[chart])
