"""Putting a move together from a user's picks. The engine decides whether it is legal."""

from typing import assert_never

from upstairs.engine import turns, wording
from upstairs.engine.fields import ROOF, TOP_FLOOR, Field, field_at
from upstairs.engine.moves import AgentMove, Decision, GuardMove, Place, Roll
from upstairs.engine.position import Phase, Position
from upstairs.engine.refusals import Reason, Refusal
from upstairs.i18n import _, ngettext
from upstairs.ui.toolkit.commands import ChooseGuard, ConfirmMove, EnterMove, Hover, Note, Pick, TakeDie

PickerCommand = Hover | Pick | TakeDie | ChooseGuard | EnterMove | ConfirmMove


class MovePicker:
    """Collects a die or a guard, then a field, until there is a move.

    With `guided` off, as in later tasks, it shows no targets, routes or warnings that would give the answer
    away.
    """

    def __init__(self, position: Position, guided: bool = True) -> None:
        self.position = position
        self.guided = guided
        self.moves = turns.legal_moves(position)
        self.usable_dice = sorted({move.die for move in self.moves if isinstance(move, AgentMove)})
        self.free_guards = sorted({move.origin for move in self.moves if isinstance(move, GuardMove)})
        dice, guards = self.usable_dice, self.free_guards
        if not guided:
            dice, guards = sorted(set(position.dice)) if dice else [], list(position.guards) if guards else []
        self.die = dice[0] if len(dice) == 1 else None
        self.guard = guards[0] if len(guards) == 1 else None
        self.hovered: Decision | None = None
        self.pending: Decision | None = None
        """A move that waits for a second tap."""
        self.refusal: Refusal | None = None
        self.advice = ""

    @property
    def figure(self) -> Field | None:
        """The figure that is about to move."""
        return turns.agent_to_move(self.position) if self.position.phase is Phase.AGENT else self.guard

    @property
    def offered(self) -> dict[Field, Decision]:
        """The moves for the chosen die or guard, by their last field."""
        return {
            move.target: move
            for move in self.moves
            if isinstance(move, Place)
            or (move.die == self.die if isinstance(move, AgentMove) else move.origin is self.guard)
        }

    @property
    def movable(self) -> list[Field]:
        """The figures that can be dragged."""
        if self.position.phase is Phase.GUARD:
            return self.free_guards if self.guided else list(self.position.guards)
        return [self.figure] if self.figure else []

    def expects(self, field: Field) -> bool:
        """Whether a pick of this field chooses a figure or leads to a move."""
        by_any_die = self.die is None and field in self.reach()
        return by_any_die or field in self.movable or self._meant(field) in self.offered

    def apply(self, command: PickerCommand) -> Decision | None:
        """Take one command. Returns the move once it is complete and needs no further confirmation."""
        match command:
            case Hover(field):
                self.hovered = self.offered.get(self._meant(field)) if field and self.guided else None
            case Pick(field, "drag") if field:
                return self._drag_to(field)
            case Pick(field, by):
                return self._pick(field, by_mouse=by != "finger") if field else None
            case TakeDie(die):
                self.choose_die(die)
            case ChooseGuard(guard):
                self.choose_guard(guard)
            case EnterMove(move):
                return self._enter(move)
            case ConfirmMove():
                return self.pending
            case _:
                assert_never(command)
        return None

    def choose_die(self, die: int) -> None:
        self._clear()
        if die in self.usable_dice:
            self.die = die
        elif self.position.phase is Phase.AGENT and die in self.position.dice:
            self.refusal = Refusal(Reason.DIE_UNUSABLE, points=die)
        else:
            # Any field will do, since the engine refuses the die first.
            self._refuse(AgentMove(die, ROOF[0]))

    def choose_guard(self, guard: Field) -> None:
        self._clear()
        if guard in self.free_guards:
            self.guard = guard
        else:
            self.refusal = Refusal(
                Reason.GUARD_STUCK, guard, guards=(guard,), points=self.position.guard_points
            )

    def preview(self, move: Decision) -> None:
        """Choose a move's die or guard, and let it wait for one more pick."""
        self._clear()
        self.die = move.die if isinstance(move, AgentMove) else self.die
        self.guard = move.origin if isinstance(move, GuardMove) else self.guard
        self.pending = move

    def _pick(self, field: Field, by_mouse: bool) -> Decision | None:
        """A move by touch, and any move that costs the last chip, must be confirmed by a second pick."""
        field, waiting, position = self._meant(field), self.pending, self.position
        self._clear()
        move = self.offered.get(field)
        if move:
            sure = move == waiting or not self.guided or (by_mouse and not turns.is_fatal(position, move))
            self.pending = None if sure else move
            return move if sure else None
        if position.phase is Phase.GUARD and field in position.guards:
            self.choose_guard(field)
        elif position.phase is Phase.GUARD and self.guard is None:
            self.advice = _("First pick the guard that you want to move. They belong to nobody.")
        elif position.phase is Phase.AGENT:
            self._miss_with_agent(field)
        else:
            self._refuse(GuardMove(self.guard, field) if self.guard else Place(field))
        return None

    def _drag_to(self, field: Field) -> Decision | None:
        """If only one die takes the agent to the field where it is put down, that die is taken."""
        if field is self.figure:
            return None
        if self.position.phase is Phase.AGENT and (move := self.only_move_to(field)):
            return self._enter(move)
        return self._pick(field, by_mouse=True)

    def _enter(self, typed: Decision) -> Decision | None:
        waiting, move = self.pending, turns.check(self.position, typed)
        self._clear()
        if isinstance(move, Refusal):
            self.refusal = move
            return None
        # There is no picker while a roll is due, so a roll is never legal here.
        assert not isinstance(move, Roll)
        self.preview(move)
        self.pending = waiting
        return self._pick(move.target, by_mouse=True)

    def only_move_to(self, field: Field) -> Decision | None:
        """The move to this field with the chosen die or guard.

        If none is chosen yet, this is the only move that ends there, provided that there is just one.
        """
        reaching = [move for move in self.moves if move.target is field]
        if self.guided and not self.offered and len(reaching) == 1:
            return reaching[0]
        return self.offered.get(field)

    @property
    def is_risky(self) -> bool:
        """Whether the move that waits for a second pick is fatal."""
        return self.pending is not None and turns.is_fatal(self.position, self.pending)

    def note(self) -> Note | None:
        """What to say about the last pick."""
        if self.refusal:
            return Note("bad", wording.explain(self.refusal))
        if self.is_risky:
            return Note(
                "bad", _("This move costs your last chip, and puts you out of the game."), _("Careful!")
            )
        return Note("info", self.advice) if self.advice else None

    def prompt(self) -> str:
        """What to do next, in one sentence."""
        phase, points = self.position.phase, self.position.guard_points
        if self.pending:
            return _("Pick {field} again to go there, or try another field.").format(
                field=self.pending.target
            )
        if phase is Phase.PLACE:
            return _("Pick a field on floor 1 for your agent to start on.")
        if phase is Phase.AGENT and self.die is None:
            return _("Take a neutral (white) die for your agent.")
        if phase is Phase.GUARD and self.guard is None:
            return ngettext(
                "Pick any guard to move {points} step.", "Pick any guard to move {points} steps.", points
            ).format(points=points)
        if phase is Phase.GUARD:
            return ngettext(
                "Pick a field {points} step away for the guard on {guard}.",
                "Pick a field {points} steps away for the guard on {guard}.",
                points,
            ).format(points=points, guard=self.guard)
        return ngettext(
            "Pick a field to move your agent {die} step.",
            "Pick a field to move your agent {die} steps.",
            self.die or 0,
        ).format(die=self.die)

    def focus(self) -> tuple[Field, ...]:
        """The fields that the decision is about."""
        if self.position.phase is Phase.PLACE:
            return self.position.tower.starts
        if self.position.phase is Phase.GUARD and self.guard is None:
            return tuple(self.free_guards)
        return (*filter(None, [self.figure]), *(self.offered if self.guided else ()))

    def reach(self) -> tuple[Field, ...]:
        """Where the agent could end, with any die."""
        return tuple(move.target for move in self.moves if isinstance(move, AgentMove))

    def _clear(self) -> None:
        self.hovered = self.pending = self.refusal = None
        self.advice = ""

    def _meant(self, field: Field) -> Field:
        """The field that a pick stands for.

        For an agent, a roof field stands for the field right below it on floor 21, or else for another one
        there that the agent can reach.
        """
        below = field_at(field.column, TOP_FLOOR)
        if field not in ROOF or self.position.phase is not Phase.AGENT or below is None:
            return field
        wins = [target for target in self.offered if target.floor == TOP_FLOOR]
        return below if below in wins or not wins else wins[0]

    def _miss_with_agent(self, field: Field) -> None:
        if field is self.figure:
            self.advice = _("That is your agent. Pick the field where its move should end.")
            return
        reaching = [move for move in self.moves if isinstance(move, AgentMove) and move.target is field]
        if self.die is None and reaching and self.guided:
            self.die, self.pending = reaching[0].die, reaching[0]
        elif self.die is None and field in self.position.guards:
            self.refusal = Refusal(Reason.AGENT_FIRST, field, guards=(field,))
        elif self.die is None:
            self.advice = _("First take a die: it says how many steps your agent makes.")
        else:
            self._refuse(AgentMove(self.die, field))
            within_reach = self.refusal and self.refusal.reason is Reason.OCCUPIED and not self.refusal.also
            if field in self.position.guards and self.position.coloured_sum and not within_reach:
                self.refusal = Refusal(Reason.AGENT_FIRST, field, guards=(field,))

    def _refuse(self, move: Decision) -> None:
        refusal = turns.check(self.position, move)
        self.refusal = refusal if isinstance(refusal, Refusal) else None
