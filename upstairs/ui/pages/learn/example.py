"""Worked examples: a position with the engine's answer. They are plain HTML, so that they load fast."""

import os
from collections.abc import Sequence
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from upstairs.analysis.question import Question
from upstairs.art.pictures import layout_scene, position_scene, scene_svg
from upstairs.art.scene import Scene
from upstairs.engine import wording
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout, LayoutLike, as_layout
from upstairs.engine.position import Position
from upstairs.engine.slips import list_of, whole_number
from upstairs.hosting import under_voila
from upstairs.i18n import _, ngettext
from upstairs.ui.board.view import described, still_picture, told, window_of

_FLOORS_OF_A_LOW_PICTURE = 8


class Example:
    """A position, a game or a tower as a picture, with `notes` beside it.

    With `points`, it asks the engine where `figure` can go (by default, the first agent). With `target` as
    well, it asks whether the figure may go there. For a game, it describes all moves and rolls, or only as
    many of the latest as `last` says.
    """

    def __init__(
        self,
        subject: Game | Position | LayoutLike,
        *notes: str,
        view: str = "",
        highlight: Sequence[str] = (),
        figure: str = "",
        points: int | None = None,
        target: str = "",
        last: int = 0,
    ) -> None:
        if not isinstance(subject, Game | Position | Layout | str | os.PathLike):
            message = _("An example shows a game, a position or a layout, not a value of the type {type}.")
            raise TypeError(message.format(type=type(subject).__name__))
        if points is None and (figure or target):
            raise ValueError(_("To ask about a figure or a target, give its points too."))
        list_of("Example", notes, str, 'Example(position, "…", points=4)')
        highlighted = list(map(Field, list_of("highlight", highlight, str, '["c4", "d4"]')))
        last = whole_number("last", last, 0, "2")
        shown = subject.position if isinstance(subject, Game) else subject
        plies = subject.plies[-last:] if isinstance(subject, Game) else ()
        if isinstance(shown, Position):
            scene = position_scene(shown, [event for ply in plies for event in ply.events])
        else:
            scene = layout_scene(as_layout(shown))
        happened = told(subject, last) if isinstance(subject, Game) else ()
        self.words: list[h.Node] = [h.p[text] for text in (*happened, *notes)]
        if points is not None:
            if not isinstance(shown, Position):
                raise ValueError(_("To ask where a figure can go, give a game or a position, not a tower."))
            origin = figure or next(filter(None, shown.agents), "")
            scene, answer = _ask(Question(shown, Field(origin), points), Field(target) if target else None)
            self.words.append(answer)
        scene = replace(scene, active=(*scene.active, *highlighted))
        self.scene = replace(scene, window=window_of(view, _subject(scene)))

    def __repr__(self) -> str:
        return "<Example>"

    def _repr_html_(self) -> str:
        return side_by_side(self)._repr_html_()

    def _figure(self) -> h.Node:
        scene = self.scene
        picture = Markup(scene_svg(scene, described(scene))) if under_voila() else still_picture(scene)
        is_tall = scene.window.last_floor - scene.window.first_floor > _FLOORS_OF_A_LOW_PICTURE
        return h.figure(class_={"up-tall": is_tall}, style="flex: 1 1 240px; margin: 0")[
            picture, h.figcaption[self.words]
        ]


class Examples:
    """What `side_by_side` gives."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples

    def __repr__(self) -> str:
        return f"<{len(self.examples)} examples>"

    def _repr_html_(self) -> str:
        figures = [example._figure() for example in self.examples]
        # These styles are inline, because a saved notebook does not have our style sheet.
        return str(h.div(".up.up-examples", style="display: flex; flex-wrap: wrap; gap: 20px")[figures])


def side_by_side(*examples: Example) -> Examples:
    """Examples in a row, to compare. On a narrow screen they stand one below the other."""
    return Examples(list_of("side_by_side", examples, Example, "side_by_side(Example(…), Example(…))"))


def _subject(scene: Scene) -> list[Field]:
    """The fields that an example is about: all that is marked or walked, or else the first agent."""
    walked = [field for trail in scene.trails for field in trail.fields]
    marked = [*scene.active, *scene.route, *scene.wrong_route, *scene.refused, *scene.blamed]
    agents = [figure.field for figure in scene.figures if figure.seat is not None]
    return [*marked, *walked, *(target.field for target in scene.targets)] or agents[:1]


def _ask(question: Question, target: Field | None) -> tuple[Scene, h.Node]:
    scene, points = question.scene(target), question.points
    if target is None:
        asked = ngettext(
            "Which fields can be reached with {points} point?",
            "Which fields can be reached with {points} points?",
            points,
        )
        return scene, (
            h.p[h.b[asked.format(points=points)]],
            h.p[in_reach(question.figure, [*question.routes])],
        )
    asked = ngettext(
        "From {figure} to {target} with {points} point?",
        "From {figure} to {target} with {points} points?",
        points,
    )
    ruling = question.ruling(target)
    return replace(scene, targets=()), (
        h.p[h.b[asked.format(figure=question.figure, target=target, points=points)]],
        h.p[h.b(f".up-ruled-{ruling.kind}")[ruling.heading], " ", ruling.text],
    )


def in_reach(figure: Field, fields: Sequence[Field]) -> str:
    """A sentence that lists where a figure's move can end."""
    if not fields:
        return _("No field is in reach of the figure on {figure}.").format(figure=figure)
    return _("A move from {figure} can end on {fields}.").format(
        figure=figure, fields=wording.listed(sorted(fields))
    )
