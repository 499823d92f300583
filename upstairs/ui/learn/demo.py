"""The widget that steps through a demonstration."""

from dataclasses import replace

import htpy as h

from upstairs.art.pictures import trails, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine import turns
from upstairs.engine.events import Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.i18n import _
from upstairs.lessons import script
from upstairs.lessons.tasks import Demo, Frame, Turn
from upstairs.session.commands import Command, Hover, Pick
from upstairs.ui.board import dice_view
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.with_panel import BoardWithPanel
from upstairs.ui.learn.task_board import setup_scene
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import row


class StepFrame(Command):
    by: int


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


class Demonstration(BoardWithPanel[StepFrame]):
    """A picture that changes step by step. A click on the board steps on, too."""

    def __init__(self, demo: Demo) -> None:
        super().__init__("up-demo")
        self._demo = demo
        self._index = self._shown = 0
        self._update()

    def _apply(self, command: StepFrame | Hover | Pick) -> None:
        if not isinstance(command, Hover):
            self._index = (self._index + (command.by if isinstance(command, StepFrame) else 1)) % len(
                self._demo.frames
            )

    def _follow_up(self) -> None:
        self._shown = self._index

    def _played(self, frames: int) -> list[Turn | str]:
        return [action for frame in self._demo.frames[:frames] for action in frame.play]

    def _board_view(self) -> BoardView:
        demo, frame = self._demo, self._demo.frames[self._index]
        position, events = script.perform(
            script.perform(demo.position, self._played(self._index))[0], frame.play
        )
        scene = frame_scene(demo, frame, position, events)
        walks = trails(events) if self._index == self._shown + 1 else ()
        return BoardView(scene, self._index, (*scene.active, *scene.route, *scene.refused), walks)

    def _panel_view(self, ui: Controls[StepFrame]) -> h.Node:
        frames, index, played = self._demo.frames, self._index, self._played(self._index + 1)
        count = _("Watch: step {number} of {total}").format(number=index + 1, total=len(frames))
        label, style = (_("Next step"), PRIMARY) if frames[index + 1 :] else (_("Watch again"), "")
        back = ui.button(_("Back"), StepFrame(-1), disabled=index == 0, data_repeat=True)
        return h.section(".up-head")[h.div(".up-steps")[h.small[count]]], h.section(".up-turn")[
            h.p(".up-caption", aria_live="polite")[_(frames[index].caption)],
            dice_view.tray(
                Controls(), script.perform(self._demo.position, played)[0], script.coloured_dice(played), None
            ),
            row(back, ui.button(label, StepFrame(1), style, data_repeat=True), key="buttons")
            if frames[1:]
            else None,
        ]
