"""A bar chart in plain HTML, which needs no plotting library."""

from typing import Any

import htpy as h
import traitlets

from upstairs.i18n import percent
from upstairs.ui.toolkit.panel import StaticPanel

_TALLEST_PIXELS = 110
_LONGEST_BLOCKS = 40


class BarChart(StaticPanel):
    """A bar for each of `shares`, numbered from 0 and labelled in per cent. `top` is the tallest's share."""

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
