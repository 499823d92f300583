"""What only copies of the first release's lessons show: demonstrations to step through, and fixed odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import htpy as h

from upstairs.art.pictures import trails, with_refusal
from upstairs.art.scene import Scene, Target
from upstairs.engine import turns
from upstairs.engine.events import Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.position import MAX_POINTS, Phase, Position
from upstairs.engine.refusals import Refusal
from upstairs.engine.rules import DIE_FACES, Rules, coloured_sides, guard_points
from upstairs.i18n import N_, _
from upstairs.lessons import script
from upstairs.lessons.course.towers import EMBASSY, SCHOOL
from upstairs.lessons.tasks import Setup, Turn
from upstairs.ui.board import dice_view
from upstairs.ui.board.view import BoardView
from upstairs.ui.board.widget import BoardWithPanel
from upstairs.ui.pages.learn.bar_chart import bars
from upstairs.ui.tasks.task_board import setup_scene
from upstairs.ui.toolkit.commands import Command, Hover, Pick
from upstairs.ui.toolkit.controls import PRIMARY, Controls
from upstairs.ui.toolkit.elements import row
from upstairs.ui.toolkit.panel import StaticPanel


class Frame(NamedTuple):
    """One step of a demonstration: a caption, and the turns and moves that lead to its picture."""

    caption: str
    play: Sequence[Turn | str] = ()
    refused: str = ""
    """A move that is then tried and refused. The board marks why."""
    targets: bool = False
    """Whether to ring every field that can be moved to."""
    point_at: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Demo(Setup):
    """A demonstration that the learner steps through."""

    frames: Sequence[Frame]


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


def guard_odds(rules: Rules) -> list[float]:
    """For 0 to 11 points, the chance that a die drawn blind leaves them to a guard."""
    rolls = list(product(DIE_FACES, *(range(1, sides + 1) for sides in coloured_sides(rules))))
    counts = Counter(guard_points(sum(coloured), die) for die, *coloured in rolls)
    return [counts[points] / len(rolls) for points in range(MAX_POINTS + 1)]


def odds_chart() -> StaticPanel:
    """The guards' points with two d6, beside those with the d8."""
    odds = {
        _("Two coloured dice"): guard_odds(Rules()),
        _("One eight-sided die (easy variant)"): guard_odds(Rules(easy=True)),
    }
    top = max(map(max, odds.values()))
    charts = [bars(chances, title, _("guard points"), top) for title, chances in odds.items()]
    caption = _("Points left for a guard if you took a die blind, in per cent of turns")
    return StaticPanel(h.div(".up-card")[h.p[caption], h.div(".up-charts")[charts]])


DEMOS = (
    Demo(
        id="tower-tour",
        layout=SCHOOL,
        agents=["a1"],
        frames=[
            Frame(
                N_(
                    "A helicopter waits on a villain's roof, and only the first to arrive gets away. "
                    "You are the blue agent, right down at the bottom."
                ),
                point_at=["a1"],
            ),
            Frame(
                N_("Nine cards make the tower. A field is named by its column and floor: this one is h8."),
                point_at=["h8"],
            ),
            Frame(
                N_(
                    "The middle cards lie higher, so floors 1 to 3 form two separate wings. They meet on "
                    "floor 4."
                ),
                point_at=["d3", "i3"],
            ),
        ],
    ),
    Demo(
        id="tower-walking",
        layout=SCHOOL,
        agents=["a4"],
        view="a3-f6",
        frames=[
            Frame(
                N_("A die gives you points, here 4. Each step to the next field costs one point."),
                play=[Turn(4)],
            ),
            Frame(
                N_("You must use every point, so you cannot stop on d4 after three steps."),
                refused="agent 4 d4",
            ),
            Frame(
                N_("Nor can you step forward and back to use points up. A move never visits a field twice."),
                refused="agent 4 c4",
            ),
            Frame(N_("Four points, four steps. The edge of a card does not stop you."), play=["agent 4 e4"]),
        ],
    ),
    Demo(
        id="tower-getaway",
        layout=SCHOOL,
        agents=["h19"],
        view="d18-h21",
        frames=[
            Frame(
                N_("Stairs take you from floor to floor. Each step along them costs one point too."),
                point_at=["f19", "e20", "f21"],
            ),
            Frame(
                N_("Two steps along the floor and one up the stairs use up a 3."),
                play=[Turn(3), "agent 3 e20"],
            ),
            Frame(
                N_(
                    "Enter floor 21 and you have won. The step onto the roof is free, and spare points lapse."
                ),
                play=[Turn(4), "agent 4 f21"],
            ),
        ],
    ),
    Demo(
        id="stairs-on-and-off",
        layout=SCHOOL,
        agents=["d2"],
        view="a1-f5",
        frames=[
            Frame(
                N_(
                    "A staircase has one field on each of its floors, marked with a dot. Each step from "
                    "dot to dot costs one point."
                ),
                point_at=["a1", "b2", "c3", "d4"],
            ),
            Frame(
                N_("With a 4, you can walk to b2, climb one floor and get off again."),
                play=[Turn(4), "agent 4 d3"],
            ),
            Frame(
                N_("Stairs lead down as well as up. A 3 can end on any of the blue circles."),
                play=[Turn(3)],
                targets=True,
            ),
            Frame(N_("One step to the stairs, and two down."), play=["agent 3 a1"]),
        ],
    ),
    Demo(
        id="stairs-card-edge",
        layout=SCHOOL,
        agents=["c6"],
        view="a4-h9",
        frames=[
            Frame(
                N_("These two staircases almost touch, but they lie on different cards."),
                point_at=["c6", "d7"],
            ),
            Frame(
                N_("A staircase ends with its card, so no step leads from c6 to d7."),
                play=[Turn(1)],
                refused="agent 1 d7",
            ),
            Frame(
                N_(
                    "Walk towards the middle card instead. It lies three floors higher, so its stairs "
                    "carry on where yours end."
                ),
                play=["agent 1 d6"],
                point_at=["f6", "e7"],
            ),
            Frame(
                N_("Two steps across, one up and one back, and you are there."), play=[Turn(4), "agent 4 d7"]
            ),
        ],
    ),
    Demo(
        id="escalators-a-ride",
        layout=SCHOOL,
        agents=["i1"],
        view="l1-g6",
        frames=[
            Frame(
                N_("An escalator runs from its entry, the square plate, to its exit, the arrowhead."),
                point_at=["j1", "l4"],
            ),
            Frame(
                N_("Riding is a choice. With a 2 you may walk on to k1, or ride to l4."),
                play=[Turn(2)],
                targets=True,
            ),
            Frame(N_("One step to the entry, and one for the whole ride."), play=["agent 2 l4"]),
        ],
    ),
    Demo(
        id="escalators-limits",
        layout=SCHOOL,
        agents=["j1"],
        view="l1-g6",
        frames=[
            Frame(
                N_("The escalator passes over k3, but you cannot get on or off between its ends."),
                play=[Turn(1)],
                refused="agent 1 k3",
            ),
            Frame(N_("It takes you all the way to its exit."), play=["agent 1 l4"]),
            Frame(N_("And it never takes you back."), play=[Turn(1)], refused="agent 1 j1"),
            Frame(
                N_("Watch the arrow: some escalators run down. This one leads from l6 to j4."),
                point_at=["l6", "j4"],
            ),
        ],
    ),
    Demo(
        id="lifts-a-ride",
        layout=SCHOOL,
        agents=["a10"],
        view="a9-f16",
        frames=[
            Frame(
                N_(
                    "Lift fields above one another form a shaft. This one runs from b10 to b16, across "
                    "two cards."
                ),
                point_at=["b10", "b16"],
            ),
            Frame(
                N_("Every floor costs a point, up or down. A 4 does not get you to the top."),
                play=[Turn(4)],
                refused="agent 4 b16",
            ),
            Frame(
                N_("One step in, two floors up and one step out. You can get in and out on any floor."),
                play=["agent 4 c12"],
            ),
        ],
    ),
    Demo(
        id="lifts-blocked",
        layout=SCHOOL,
        agents=["a13", "b10"],
        view="a9-f16",
        frames=[
            Frame(
                N_(
                    "Meet a rival. Orange stands in the shaft and has the cabin, which blocks the whole "
                    "shaft for everyone else."
                ),
                point_at=["b10"],
            ),
            Frame(
                N_("You cannot ride even one floor, however far away Orange is."),
                play=[Turn(2)],
                refused="agent 2 b14",
            ),
            Frame(
                N_("But a blocked shaft is no wall. You can walk through it, or stop in it."),
                play=["agent 2 c13"],
            ),
        ],
    ),
    Demo(
        id="jumping-over-a-rival",
        layout=SCHOOL,
        agents=["a4", "c4", "d4"],
        view="a3-f6",
        frames=[
            Frame(
                N_("Orange and Green stand in your way, and you have a 3."),
                play=[Turn(3)],
                point_at=["c4", "d4"],
            ),
            Frame(N_("A move never ends on another figure, so you cannot go to d4."), refused="agent 3 d4"),
            Frame(
                N_(
                    "With a 4 instead, you jump both. Each jumped field costs its point, as if it were empty."
                ),
                play=[Turn(4), "agent 4 e4"],
            ),
        ],
    ),
    Demo(
        id="jumping-a-guard",
        layout=SCHOOL,
        agents=["a4"],
        guards=["d4"],
        view="a3-f6",
        frames=[
            Frame(N_("This is one of the villain's guards. For now it stands still."), point_at=["d4"]),
            Frame(
                N_("Agents cannot jump guards. For you, a guard is a wall."),
                play=[Turn(4)],
                refused="agent 4 e4",
            ),
            Frame(N_("So look for another way, such as these stairs."), play=["agent 4 e5"]),
        ],
    ),
    Demo(
        id="dice-draft",
        layout=EMBASSY,
        agents=["k1", "i2"],
        view="g5-l1",
        frames=[
            Frame(
                N_(
                    "One roll serves the whole round. "
                    "It has one neutral die for each player: here a 2 and a 4."
                ),
                play=[Turn(2, 4, first=True)],
            ),
            Frame(
                N_("You are the start player, so you choose first. You take the 4 and move four steps."),
                play=["agent 4 i4"],
            ),
            Frame(N_("Orange does not roll, but takes the die that you left: the 2."), play=["agent 2 k2"]),
        ],
    ),
    Demo(
        id="dice-coloured",
        layout=EMBASSY,
        agents=["k1", "i2"],
        guards=["l6"],
        view="g6-l1",
        frames=[
            Frame(
                N_(
                    "The roll also has two coloured dice. Nobody takes these. "
                    "Only their sum counts, and here it is 6."
                ),
                play=[Turn(2, 4, coloured=(1, 5), first=True)],
            ),
            Frame(N_("Your agent always moves first. You take the 4."), play=["agent 4 i4"]),
            Frame(
                N_("The rest of the sum goes to a guard: 6 − 4 = 2 points. You move it two steps."),
                play=["guard l6 k5"],
            ),
            Frame(N_("Orange takes the 2, which leaves 6 − 2 = 4 points for a guard."), play=["agent 2 k2"]),
            Frame(
                N_("Orange moves the very same guard, four steps. Guards belong to nobody."),
                play=["guard k5 j4"],
            ),
        ],
    ),
    Demo(
        id="traps-dead-end",
        layout=EMBASSY,
        agents=["j4", "i2", "l6"],
        guards=["l1"],
        view="g6-l1",
        frames=[
            Frame(
                N_("Orange stands in a dead end, and the stairs on k2 are the only way out."), point_at=["k2"]
            ),
            Frame(
                N_(
                    "Your agent has moved, and you have 1 point for the guard. "
                    "A 3 and a 4 are left for your rivals."
                ),
                play=[Turn(3, 4, guard=1, first=True)],
            ),
            Frame(
                N_(
                    "The guard shuts the way. "
                    "Orange has room for one step, so can use neither die, and is out. Green plays on."
                ),
                play=["guard l1 k2"],
            ),
        ],
    ),
    Demo(
        id="traps-room",
        layout=EMBASSY,
        agents=["j4", "i2"],
        guards=["l1"],
        view="g6-l1",
        frames=[
            Frame(
                N_("Here is the same dead end, but this time you have left Orange a 1."),
                play=[Turn(1, guard=1, first=True)],
            ),
            Frame(
                N_("The guard shuts the way again. Yet there is room for one step, so Orange is still in."),
                play=["guard l1 k2"],
                targets=True,
            ),
            Frame(
                N_("Orange takes that step. A trap needs both a small space and a die too big for it."),
                play=["agent 1 j2"],
            ),
        ],
    ),
    Demo(
        id="round-setting-up",
        layout=EMBASSY,
        agents=[None, None],
        guards=EMBASSY.guards,
        frames=[
            Frame(
                N_("Four guards begin on the four highest cards, each on the top floor of its card."),
                point_at=EMBASSY.guards,
            ),
            Frame(
                N_(
                    "Lots are drawn for the start player, and it is you. "
                    "Agents start on a free field of floor 1."
                ),
                targets=True,
            ),
            Frame(N_("A lift field is not allowed as a start."), refused="place a1"),
            Frame(
                N_("You choose b1, at the foot of the stairs. Then Orange chooses, and the game can begin."),
                play=["place b1", "place l1"],
            ),
        ],
    ),
    Demo(
        id="round-one-round",
        layout=EMBASSY,
        agents=["b1", "l1"],
        guards=EMBASSY.guards,
        frames=[
            Frame(
                N_(
                    "As start player you roll for everyone: "
                    "two coloured dice, and one neutral die for each player."
                ),
                play=["roll 2 4 / 2 4"],
            ),
            Frame(N_("You take the 4 and ride the lift."), play=["agent 4 a4"]),
            Frame(N_("That leaves 6 − 4 = 2 points for a guard of your choice."), play=["guard j18 l18"]),
            Frame(N_("Orange takes the 2 and climbs the stairs."), play=["agent 2 j3"]),
            Frame(N_("Orange moves a guard 6 − 2 = 4 steps. The round is over."), play=["guard b18 b16"]),
            Frame(
                N_("The next player becomes start player. So now Orange rolls, and chooses first."),
                play=["roll 3 5 / 1 6"],
            ),
        ],
    ),
    Demo(
        id="variants-d8",
        layout=EMBASSY,
        rules=Rules(easy=True),
        agents=["k1", "i2"],
        guards=["l6"],
        view="g6-l1",
        frames=[
            Frame(
                N_(
                    "In the easy variant, one eight-sided die replaces the two coloured dice. "
                    "Here it shows 3."
                ),
                play=["roll 3 / 2 4"],
            ),
            Frame(
                N_("You take the 4, which leaves no points for a guard. That happens often in this variant."),
                play=["agent 4 i4"],
            ),
            Frame(
                N_("Orange takes the 2, and moves the guard 3 − 2 = 1 step."),
                play=["agent 2 k2", "guard l6 l5"],
            ),
        ],
    ),
    Demo(
        id="variants-sight",
        layout=EMBASSY,
        rules=Rules(armed=True),
        agents=["b1"],
        guards=["b2"],
        view="a1-f6",
        frames=[
            Frame(
                N_("An armed guard watches its whole floor. You have 5 chips, and each shot costs one."),
                point_at=["b2"],
            ),
            Frame(
                N_("You run past its floor on the stairs. It sees you on c2, and fires."),
                play=[Turn(2), "agent 2 d3"],
            ),
            Frame(
                N_("A guard also fires when it has been moved, at every agent it then sees."),
                play=[Turn(guard=2), "guard b2 a3"],
            ),
        ],
    ),
    Demo(
        id="variants-safe-ways",
        layout=EMBASSY,
        rules=Rules(armed=True),
        agents=["a1"],
        guards=["d2", "c4"],
        view="a1-f6",
        frames=[
            Frame(N_("Floors 2 and 4 are watched, and you want to get past both."), point_at=["d2", "c4"]),
            Frame(
                N_("Riding through floor 2 in the lift is safe. Getting in or out there would not be."),
                play=[Turn(2), "agent 2 a3"],
            ),
            Frame(
                N_("The escalator carries you safely over floor 4. You still have all 5 chips."),
                play=[Turn(2), "agent 2 d5"],
            ),
        ],
    ),
    Demo(
        id="house-turning-back",
        layout=EMBASSY,
        rules=Rules(backtracking=True),
        agents=["i2"],
        guards=["l2"],
        view="g5-l1",
        frames=[
            Frame(
                N_("With backtracking, a move may turn back. These are all the fields that a 4 can reach."),
                play=[Turn(4)],
                targets=True,
            ),
            Frame(
                N_(
                    "The stairs on k2 are only two steps away. "
                    "You use up the other two points by going to and fro."
                ),
                play=["agent 4 k2"],
            ),
        ],
    ),
    Demo(
        id="house-swept-away",
        layout=EMBASSY,
        rules=Rules(forced_escalators=True),
        agents=["a3"],
        view="a1-f6",
        frames=[
            Frame(
                N_("With forced escalators, you cannot walk on through an entry."),
                play=[Turn(2)],
                refused="agent 2 c3",
            ),
            Frame(
                N_("From the entry, the ride is the only step. That goes for guards too."),
                play=["agent 2 d5"],
            ),
        ],
    ),
    Demo(
        id="house-look-first",
        layout=EMBASSY,
        agents=["a13", "g19"],
        view="a13-h21",
        frames=[
            Frame(
                N_("Before you choose a die, look at your rival. Orange is three steps from the roof."),
                play=[Turn(2, 3, coloured=(1, 1), first=True)],
                point_at=["g19", "f21"],
            ),
            Frame(N_("So you take the 3, whatever it does for your own agent."), play=["agent 3 d16"]),
            Frame(
                N_("The 2 leaves Orange one step short. You have bought yourself a round."),
                play=["agent 2 g20"],
            ),
        ],
    ),
)
