"""An attempt at a task that is solved by moving."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from upstairs.art.pictures import trails
from upstairs.art.scene import Scene
from upstairs.engine import wording
from upstairs.engine.events import Ended, Event, Played
from upstairs.engine.fields import Field
from upstairs.engine.moves import AgentMove, GuardMove, Move, Roll
from upstairs.engine.position import Phase
from upstairs.engine.seats import Seat, names
from upstairs.i18n import _, ngettext
from upstairs.lessons import script, solver
from upstairs.lessons.goals import State, is_out
from upstairs.lessons.script import Beat, Verdict
from upstairs.lessons.tasks import Task, Turn
from upstairs.ui import dice
from upstairs.ui.attempt import LAST_HINT, Attempt, chips_row, setup_scene, story
from upstairs.ui.markup import Note, button, join, row, tag
from upstairs.ui.picker import Picker


class MovesAttempt(Attempt[Task]):
    def restart(self) -> None:
        super().restart()
        self._beats: list[list[Beat]] = [script.start(self.task)]
        self._arrive()

    @property
    def state(self) -> State:
        return self._beats[-1][-1].state

    @property
    def line(self) -> list[Move]:
        """The learner's moves so far."""
        return [
            event.move
            for first, *_rest in self._beats[1:]
            for event in first.events
            if isinstance(event, Played)
        ]

    @property
    def wasteful(self) -> bool:
        return solver.cost(self.line) > solver.par(self.task)

    @property
    def can_undo(self) -> bool:
        return len(self.line) > 1 or (bool(self.line) and self.verdict is Verdict.OPEN)

    @property
    def open_picker(self) -> Picker | None:
        deciding = self.verdict is Verdict.OPEN and self.state.position.phase is not Phase.ROLL
        return self.picker if deciding else None

    @property
    def acts_on_a_tap(self) -> bool:
        return self.open_picker is not None and not self.picker.guided

    def _take(self, entry: str) -> None:
        self._beats.append(script.advance(self.task, self.state, entry))
        self._arrive()
        self.walks = trails(self._events())
        called, said = (
            names([Seat()] * len(self.state.position.agents)),
            self.message.text if self.message else "",
        )
        sentences = (
            wording.narrate(event, called) for event in self._events() if not isinstance(event, Ended)
        )
        self.told = " ".join(sentence for sentence in sentences if sentence not in said)

    def point(self, field: Field, by_mouse: bool) -> None:
        if self.verdict is not Verdict.OPEN:
            return
        if self.state.position.phase is Phase.ROLL:
            self.message = Note("info", _("The dice must be rolled first."))
        else:
            self._picked(self.picker.pick(field, by_mouse))

    def _picked(self, move: Move | None) -> None:
        if move:
            self.enter(str(move))
        else:
            prompt = None if self._shows_prompt else Note("info", self.picker.prompt())
            self.message = self.picker.note() or prompt

    @property
    def _shows_prompt(self) -> bool:
        """Whether the controls say what to pick."""
        picker = self.picker
        return not picker.pending and (picker.position.phase is not Phase.AGENT or picker.die is None)

    def hover(self, field: Field | None) -> None:
        self.picker.hover(field)

    def press(self, name: str, value: str) -> None:
        if name == "undo" and self.line:
            del self._beats[-1], self.entered[-1]
            self._arrive()
        elif name == "roll":
            self.enter(str(script.options(self.task, self.state)[0]))
        elif name == "move":
            self._picked(self.picker.enter(value))
        elif name in ("die", "guard"):
            if name == "die":
                self.picker.choose_die(int(value))
            else:
                self.picker.choose_guard(Field(value))
            self.message = self.picker.note()

    def controls(self) -> Markup:
        state, position = self.state, self.state.position
        chips = chips_row(position)
        if self.verdict is not Verdict.OPEN:
            return join(chips)
        if position.phase is Phase.ROLL:
            return row(button(_("Roll the dice"), "roll", style="up-primary"), key="roll")
        faces = script.coloured_dice(self.task.turns[: state.turns_begun])
        coming = [
            turn for turn in self.task.turns[state.turns_begun :] if isinstance(turn, Turn) and turn.dice
        ]
        later = (tag("span.up-later", map(dice.die, turn.dice)) for turn in coming)
        prompt = tag("p.up-prompt", self.picker.prompt()) if self._shows_prompt else None
        return join(
            tag("div.up-live", prompt, aria_live="polite", data_key="prompt"),
            dice.tray(position, faces, self.picker),
            row(tag("small", _("Then you get")), later, key="later") if coming else None,
            chips,
        )

    def scene(self) -> Scene:
        scene = setup_scene(self.task, self.state.position, self._events())
        scene = replace(
            scene, stars=tuple(star for goal in self.task.goals for star in goal.stars(self.state))
        )
        if self.verdict is not Verdict.OPEN:
            return scene
        scene = self.picker.mark(scene)
        move = self._best() if self.hints > 1 else None
        if move is None or isinstance(move, Roll) or scene.route or scene.refused:
            return scene
        if self.hints == LAST_HINT:
            return replace(scene, route=move.route, ticks=() if move.route else (move.target,))
        return replace(scene, route=move.route[:2], active=move.route[:1])

    def focus(self) -> Sequence[Field]:
        if self.verdict is Verdict.OPEN:
            return self.picker.focus()
        return list(filter(None, self.state.position.agents))

    def hint(self) -> None:
        if self._best() is None:
            self.message = Note("info", _("The task cannot be solved from here. Undo a move, or start over."))
        else:
            super().hint()

    def _best(self) -> Move | None:
        line = solver.solve_from(self.task, self.state)
        return line[0] if line else None

    def _hint(self) -> str:
        move, whole = self._best(), self.hints == LAST_HINT
        if move is None or isinstance(move, Roll):
            return _("Roll the dice.")
        if isinstance(move, AgentMove):
            self.picker.choose_die(move.die)
            text = (
                _("Take the {die} and move to {target}.")
                if whole
                else _("Take the {die}, and set off by {first}.")
            )
            return text.format(die=move.die, target=move.target, first=move.route[1])
        if isinstance(move, GuardMove):
            self.picker.choose_guard(move.origin)
            text = _("Move the guard on {guard} to {target}.") if whole else _("Move the guard on {guard}.")
            return text.format(guard=move.origin, target=move.target)
        text = _("Start on {target}.") if whole else _("Start on floor 1, on a field that is no lift.")
        return text.format(target=move.target)

    def _events(self) -> list[Event]:
        return [event for beat in self._beats[-1] for event in beat.events]

    def _arrive(self) -> None:
        """Take in the state after the last move."""
        task, state = self.task, self.state
        self.picker = Picker(state.position, guided=task.show_targets)
        self.moment += 1
        self.hints, self.walks = min(self.hints, 1), ()
        self.verdict = script.verdict(task, state)
        players = len(state.position.agents)
        told = story([e for e in self._events() if not (isinstance(e, Ended) and e.winner is None)], players)
        if self.verdict is Verdict.OPEN:
            self.message = Note("info", told) if told else None
        elif self.verdict is Verdict.FAILED:
            goal = None if is_out(state.position, 0) else script.missed(task, state)
            self._fail(told, goal.missed() if goal else "", _(task.idea))
        else:
            par = solver.par(task)
            shorter = ngettext("It can be done in {par} move.", "It can be done in {par} moves.", par)
            self._solve("" if task.praise else told, shorter.format(par=par) if self.wasteful else "")
