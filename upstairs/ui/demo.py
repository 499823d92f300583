"""The widget that steps through a demonstration."""

from dataclasses import replace

from upstairs.art.pictures import trails, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine import turns
from upstairs.engine.events import Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _
from upstairs.lessons import script
from upstairs.lessons.tasks import Demo, Frame
from upstairs.ui import dice
from upstairs.ui.attempt import setup_scene
from upstairs.ui.bridge import Action
from upstairs.ui.markup import button, row, tag
from upstairs.ui.stage import Stage


def frame_scene(demo: Demo, frame: Frame, position: Position, events: tuple[Event, ...]) -> Scene:
    """A frame's picture: the last route numbered, and its targets or refusal."""
    scene = setup_scene(demo, position, events)
    scene = replace(scene, active=tuple(map(Field, frame.point_at)))
    if position.phase is Phase.AGENT:
        scene = replace(scene, blocked=position.mover(turns.agent_to_move(position)).blocked_shafts)
    if frame.targets:
        targets = tuple(Target(move.target, move.hits) for move in turns.legal_moves(position))
        scene = replace(
            scene, targets=targets, seat=None if position.phase is Phase.GUARD else position.player
        )
    elif scene.trails and any(isinstance(event, Played) for event in events):
        *earlier, last = scene.trails
        scene = replace(scene, trails=tuple(earlier), route=last.fields, seat=last.seat)
    refusal = turns.check(position, frame.refused) if frame.refused else None
    return with_refusal(scene, refusal) if isinstance(refusal, Refusal) else scene


class Demonstration(Stage):
    """A picture that changes step by step. A click on the board steps on, too."""

    def __init__(self, demo: Demo) -> None:
        super().__init__("up-demo")
        self._demo = demo
        self._index = self._shown = 0
        self._show()

    def _act(self, action: Action) -> None:
        if action.name in ("next", "click", "tap"):
            self._index = (self._index + 1) % len(self._demo.frames)
        elif action.name == "back":
            self._index = max(self._index - 1, 0)

    def _show(self) -> None:
        demo, index = self._demo, self._index
        frame, earlier = demo.frames[index], [action for f in demo.frames[:index] for action in f.play]
        position, events = script.perform(script.perform(demo.position, earlier)[0], frame.play)
        walks = trails(events) if index == self._shown + 1 else ()
        self._shown = index
        scene = frame_scene(demo, frame, position, events)
        self._board.show(scene, self._stamp(index), walks, (*scene.active, *scene.route, *scene.refused))
        last = index + 1 == len(demo.frames)
        count = _("Watch: step {number} of {total}").format(number=index + 1, total=len(demo.frames))
        buttons = (
            button(_("Back"), "back", disabled=index == 0, data_repeat=True),
            button(
                _("Watch again") if last else _("Next step"),
                "next",
                style="" if last else "up-primary",
                data_repeat=True,
            ),
        )
        self._panel.show(
            tag("section.up-head", tag("div.up-steps", tag("small", count))),
            tag(
                "section.up-turn",
                tag("p.up-caption", _(frame.caption), aria_live="polite"),
                dice.tray(position, script.coloured_dice([*earlier, *frame.play]), None),
                row(buttons, key="buttons") if demo.frames[1:] else None,
            ),
        )
