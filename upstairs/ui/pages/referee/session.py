"""The referee's commands, and what each does to the case: the tower, the figures and the question."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from typing import assert_never

from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.moves import AgentMove, GuardMove
from upstairs.engine.rules import DIE_FACES, Rules
from upstairs.i18n import _
from upstairs.storage import referee_case
from upstairs.storage.referee_case import Case, Desk
from upstairs.storage.store import Store
from upstairs.ui.toolkit import opening
from upstairs.ui.toolkit.commands import Command, EnterMove, Hover, Note, Pick, Undo, ticked_rules
from upstairs.ui.toolkit.opening import OpenFile, OpenLink
from upstairs.ui.toolkit.towers.session import TONIGHT, TowerChooser, TowerCommand


class RefereeTool(StrEnum):
    """What picking a field does."""

    ASK = auto()
    MOVE = auto()
    AGENT = auto()
    GUARD = auto()
    REMOVE = auto()


class UseTool(Command):
    tool: RefereeTool


class AskAbout(Command):
    figure: Field


class SetPoints(Command):
    points: int


class SetChips(Command):
    seat: int
    count: int


class MoveAsRuled(Command):
    """Make the move that was asked about, and pay its chips."""

    target: Field


class SetRules(Command):
    form: Mapping[str, str]


class ResetFigures(Command): ...


_CaseCommand = UseTool | AskAbout | SetPoints | SetChips | MoveAsRuled | SetRules | ResetFigures | Undo
RefereeCommand = _CaseCommand | TowerCommand | Hover | Pick | EnterMove | OpenFile | OpenLink


class RefereeSession:
    """Holds the case. A command that cannot be carried out changes nothing, and leaves a message."""

    def __init__(self, store: Store) -> None:
        self.towers = TowerChooser(store, "referee", lambda: [self.case.layout, self._opened])
        self._opened: Layout | None = None
        self.case = Case.example(opening.bundled()["headquarters"], Rules())
        self.tool = RefereeTool.ASK
        self.target: Field | None = None
        """The field that was asked about."""
        self.hovered: Field | None = None
        self.message: Note | None = None
        self.earlier: list[Case] = []
        self._store = store
        self._kept, self._known_text = self._desk, ""
        """What this tab last read from the store or wrote to it, as an object and as the stored text."""

    @property
    def tower(self) -> str:
        """The key of the tower in use."""
        return self.towers.key_of(self.case.layout)

    @property
    def other_figure(self) -> Field | None:
        """The field that was asked about, if another figure stands there."""
        others = set(self.case.question.position.figures) - {self.case.figure}
        return self.target if self.target in others else None

    def arrive(self) -> None:
        """The page has opened. If tonight's tower is new, the dispute is most likely about that."""
        self.resume()
        self.towers.resume()
        if self.towers.take_news() and self.tower != TONIGHT:
            self._change(replace(self.case, layout=self.towers.layout(TONIGHT)))
            self.message = self.message or Note("info", _("The board now shows tonight’s tower."))

    def resume(self) -> None:
        """Go on with the stored case, and with the steps that Undo can take back."""
        try:
            if referee_case.KEY in self._store.entries:
                stored = Desk.loads(self._store.get(referee_case.KEY))
                self.case, self.earlier = stored.case, list(stored.earlier)
        except ValueError as error:
            self.message = Note("bad", str(error))
            self._store.set_aside(referee_case.KEY)
        self._kept, self._known_text = self._desk, self._store.get(referee_case.KEY)

    def save(self) -> None:
        if self._store.is_open and self._desk != self._kept:
            self._kept, self._known_text = self._desk, self._desk.dumps()
            referee_case.keep_desk(self._store, self._kept)

    @property
    def _desk(self) -> Desk:
        return Desk(self.case, tuple(self.earlier))

    def _catch_up(self) -> bool:
        """Load what another tab has stored meanwhile. Return False if that has changed the board."""
        shown = self.case
        if self._store.get(referee_case.KEY) != self._known_text:
            self.resume()
        if self.case != shown:
            self.target = None
            self.message = Note("info", _("You have worked on this in another tab. It goes on from there."))
        return self.case == shown

    def note(self) -> Note | None:
        """The message about the last command, or else the ruling on the field that was asked about."""
        return self.message or (Note(*self.case.question.ruling(self.target)) if self.target else None)

    def game(self, form: Mapping[str, str]) -> Game | None:
        """The game against the computer that a form asks for, or None with a message."""
        try:
            return self.case.game(int(form["human"]), form["bot"], int(form["start"]))
        except ValueError as error:
            self.message = Note("bad", str(error))
            return None

    def apply(self, command: RefereeCommand) -> None:
        if not isinstance(command, Hover):
            self.message = self.hovered = None
            # If another tab has changed the board, drop the command, because it was meant for the old
            # board. A file, a link or a tower can still be opened.
            if not self._catch_up() and not isinstance(command, OpenFile | OpenLink | TowerCommand):
                return
        try:
            self._apply(command)
        except ValueError as error:
            self.message = Note("bad", str(error))

    def _apply(self, command: RefereeCommand) -> None:
        case = self.case
        if isinstance(command, TowerCommand):
            if key := self.towers.apply(command):
                self._change(replace(case, layout=self.towers.layout(key)))
            return
        match command:
            case Hover(field):
                self.hovered = field
            case Pick(field):
                self._pick(field)
            case EnterMove(move):
                # A typed move is only asked about. It also sets the points or the guard that it names.
                self._apply(UseTool(RefereeTool.ASK))
                if isinstance(move, AgentMove | GuardMove):
                    self._apply(SetPoints(move.die) if isinstance(move, AgentMove) else AskAbout(move.origin))
                self._pick(move.target)
            case UseTool(tool):
                self.tool, self.target = tool, None
            case AskAbout(figure):
                self.case, self.target = case.about(figure), None
            case SetPoints(points):
                if points > max(DIE_FACES) and case.figure in case.agents:
                    raise ValueError(_("An agent moves by one die, so it has at most 6 points."))
                self.case, self.tool = replace(case, points=points), RefereeTool.ASK
            case SetChips(seat, count):
                self._change(case.with_chips(seat, count))
            case MoveAsRuled(target):
                self._change(case.after_move(target))
                self.target = None
            case SetRules(form):
                self._change(replace(case, rules=ticked_rules(form)))
            case ResetFigures():
                self._change(Case.example(case.layout, case.rules))
                self.target = None
            case Undo():
                self.case = self.earlier.pop() if self.earlier else case
                self.target = None
            case OpenFile() | OpenLink():
                self._open(opening.read(command))
            case _:
                assert_never(command)

    def _pick(self, field: Field | None) -> None:
        case = self.case
        if field is None:
            self.target = None
            return
        match self.tool:
            case RefereeTool.ASK if field == self.other_figure:
                self.case, self.target = case.about(field), None
            case RefereeTool.ASK:
                self.target = None if field == self.target else field
            case RefereeTool.MOVE if field in case.question.position.figures:
                self.case = case.about(field)
            case RefereeTool.MOVE:
                self._change(case.moved_to(field))
            case RefereeTool.AGENT:
                self._change(case.with_agent(field))
            case RefereeTool.GUARD:
                self._change(case.with_guard(field))
            case RefereeTool.REMOVE:
                self._change(case.without(field))

    def _open(self, opened: Game | Layout | Note) -> None:
        if isinstance(opened, Note):
            self.message = opened
            return
        self.tool, self.target = RefereeTool.ASK, None
        if isinstance(opened, Layout):
            self._opened = opened
            self._change(replace(self.case, layout=opened))
            self.message = Note("info", _("The tower is open. The figures stand where they stood."))
        else:
            self._change(Case.of_game(opened))
            over = _("That game is over. This is its position before the last move.")
            self.message = Note(
                "info", over if opened.outcome else _("The game’s position and rules are set.")
            )

    def _change(self, case: Case) -> None:
        if case != self.case:
            self.earlier = [*self.earlier, self.case][-referee_case.MAX_EARLIER :]
            self.case = case
