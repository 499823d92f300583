"""The diagrams on the rules page. Each places some figures, and the engine finds the route or refusal."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import htpy as h
from IPython.display import HTML
from markupsafe import Markup

from upstairs.analysis.question import Question
from upstairs.art.geometry import Window
from upstairs.art.pictures import position_scene, scene_svg
from upstairs.art.scene import Figure, Scene
from upstairs.engine.cards import Card
from upstairs.engine.fields import SLOTS, Field
from upstairs.engine.layout import LayoutLike
from upstairs.engine.rules import Rules
from upstairs.engine.tower import build
from upstairs.hosting import under_voila
from upstairs.i18n import N_, _
from upstairs.lessons.course.towers import EMBASSY
from upstairs.lessons.tasks import Setup
from upstairs.ui.board.view import still_board
from upstairs.ui.toolkit.panel import StaticPanel

LEGEND = "legend"


class Picture(NamedTuple):
    name: str
    scene: Scene
    caption: str

    @property
    def svg(self) -> str:
        return scene_svg(self.scene, self.caption)


@dataclass(frozen=True, kw_only=True, eq=False)
class Diagram(Setup):
    """Figures on the teaching tower. With `points`, it shows the first agent's attempt to reach `target`."""

    layout: LayoutLike = EMBASSY
    caption: str
    points: int = 0
    target: str = ""
    rings: bool = False
    """Whether to ring every field in reach."""

    @property
    def question(self) -> Question:
        return Question(self.position, Field(self.agents[0]), self.points)

    def picture(self) -> Picture:
        scene, caption = position_scene(self.position), _(self.caption).format(points=self.points)
        if self.points:
            question, target = self.question, Field(self.target)
            scene, ruling = question.scene(target), question.ruling(target)
            scene = scene if self.rings else replace(scene, targets=())
            verdict = _("It cannot go to {target}.").format(target=target) if ruling.kind == "bad" else ""
            caption = " ".join(filter(None, (caption, verdict, ruling.text)))
        window = Window.around(self.corners) if self.corners else Window()
        return Picture(self.id, replace(scene, window=window), caption)


DIAGRAMS = (
    Diagram(
        id="tower",
        agents=["c1", "j1"],
        guards=EMBASSY.guards,
        caption=N_("A game for two, ready for the first roll. Thick lines are the edges of the cards."),
    ),
    Diagram(
        id="steps",
        agents=["c3"],
        view="a2-h7",
        points=5,
        target="g6",
        caption=N_("Agent 1 spends {points} points on walking, an escalator and stairs."),
    ),
    Diagram(
        id="all-points",
        agents=["k2"],
        view="l1-g6",
        points=3,
        target="j3",
        rings=True,
        caption=N_("With {points} points, agent 1 can reach the ringed fields."),
    ),
    Diagram(
        id="blocked",
        agents=["k14"],
        guards=["l18"],
        view="g13-l18",
        points=3,
        target="l16",
        caption=N_("Agent 1 has {points} points and wants the lift."),
    ),
    Diagram(
        id="jumping",
        agents=["e6", "f6"],
        guards=["d6"],
        view="b4-h8",
        points=2,
        target="c6",
        rings=True,
        caption=N_("With {points} points, agent 1 can jump agent 2."),
    ),
    Diagram(
        id="roof",
        agents=["g19"],
        guards=["g21"],
        view="e18-h22",
        points=5,
        target="f21",
        caption=N_("Agent 1 has {points} points, which is more than it needs."),
    ),
    Diagram(
        id="sight",
        agents=["d4"],
        guards=["h7"],
        rules=Rules(armed=True),
        view="c3-j8",
        points=2,
        target="f5",
        caption=N_("This armed guard sees its floor and the foot of its stairs."),
    ),
    Diagram(
        id="passing",
        agents=["l14"],
        guards=["j16"],
        rules=Rules(armed=True),
        view="g13-l18",
        points=3,
        target="l17",
        caption=N_("Agent 1 rides the lift past an armed guard’s floor."),
    ),
)

_KEYS = (
    ("stairs", N_("Stairs"), Card.parse(stairs=["a1-b2-c3"]), ()),
    ("escalator-up", N_("Escalator up"), Card.parse(escalators=["a1-c3"]), ()),
    ("escalator-down", N_("Escalator down"), Card.parse(escalators=["a3-c1"]), ()),
    ("lift", N_("Lift"), Card.parse(lifts=["b1-b3"]), ()),
    ("lift-blocked", N_("Blocked lift"), Card.parse(lifts=["b1-b3"]), (Field("b3"),)),
)


def _legend() -> list[Picture]:
    """A small picture of each kind of stairs, escalator and lift."""
    keys, window = [], Window.around([Field("a1"), Field("c3")])
    for name, label, card, guards in _KEYS:
        tower = build((card,) * len(SLOTS))
        figures = tuple(Figure(field, None) for field in guards)
        scene = Scene(tower, window, figures, blocked=tower.blocked_shafts(guards))
        keys.append(Picture(name, scene, _(label)))
    return keys


def pictures(name: str) -> list[Picture]:
    """The one picture of a diagram, or the five of the legend."""
    by_name = {diagram.id: diagram for diagram in DIAGRAMS}
    if name != LEGEND and name not in by_name:
        message = _("No diagram is called {name}. The diagrams are: {names}.")
        raise ValueError(message.format(name=repr(name), names=", ".join([LEGEND, *by_name])))
    return _legend() if name == LEGEND else [by_name[name].picture()]


def diagrams(*names: str) -> StaticPanel | HTML:
    """Diagrams side by side. They are SVG, which prints sharply and needs no canvas."""
    shown = [picture for name in names for picture in pictures(name)]
    figures = [
        h.figure(f".up-diagram-{one.name}")[Markup(one.svg), h.figcaption[one.caption]] for one in shown
    ]
    row = h.div(".up-diagrams.up-diagram-keys" if LEGEND in names else ".up-diagrams")[figures]
    if under_voila():  # Send plain HTML, because each further widget makes the page load more slowly.
        return HTML(str(h.div(".up")[row]))  # type: ignore[no-untyped-call]
    return StaticPanel(row, still=lambda: [still_board(one.scene, h.p[one.caption]) for one in shown])
