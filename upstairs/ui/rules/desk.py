"""What a click means to the referee. It knows no widget."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto

from upstairs import resources
from upstairs.art.scene import Scene
from upstairs.engine import documents, files, links
from upstairs.engine.fields import Field
from upstairs.engine.game import Game
from upstairs.engine.layout import Layout
from upstairs.engine.rules import DIE_FACES, FLAGS, Rules
from upstairs.i18n import _
from upstairs.ui.bridge import Action
from upstairs.ui.markup import Note
from upstairs.ui.rules.case import Case

OWN_TOWER = "own"


class Tool(StrEnum):
    """What picking a field does."""

    ASK = auto()
    MOVE = auto()
    AGENT = auto()
    GUARD = auto()
    REMOVE = auto()


class Desk:
    """Holds the case. Whatever is impossible or cannot be opened gives a message, and changes nothing."""

    def __init__(self) -> None:
        self.towers = {name: Layout.load(name) for name in resources.bundled_layouts()}
        self.case = Case.example(next(iter(self.towers.values())), Rules())
        self.tool = Tool.ASK
        self.target: Field | None = None
        """The field that was asked about."""
        self.message: Note | None = None
        self.earlier: list[Case] = []
        self._hovered: Field | None = None

    @property
    def tower(self) -> str:
        """The key of the tower in use."""
        return next(key for key, layout in self.towers.items() if layout == self.case.layout)

    @property
    def other_figure(self) -> Field | None:
        """The field that was asked about, if another figure stands there."""
        others = set(self.case.question.position.figures) - {self.case.figure}
        return self.target if self.target in others else None

    def restore(self, stored: str) -> bool:
        """Go on with a stored case. False if it is damaged."""
        try:
            self._take(Case.loads(stored))
        except ValueError as error:
            self.message = Note("bad", str(error))
            return False
        return True

    def act(self, action: Action) -> None:
        if action.name == "hover":
            self._hovered = Field(action.value) if action.value else None
            return
        self.message = self._hovered = None
        try:
            self._act(action)
        except ValueError as error:
            self.message = Note("bad", str(error))

    def scene(self) -> Scene:
        question = self.case.question
        if self.tool is not Tool.ASK:
            return replace(question.scene(), targets=())
        previewed = self._hovered if self._hovered in question.routes else None
        return question.scene(self.target or previewed)

    def note(self) -> Note | None:
        """The last mishap, or else the ruling on the field that was asked about."""
        return self.message or (self.case.question.ruling(self.target) if self.target else None)

    def _act(self, action: Action) -> None:
        case = self.case
        match action.name:
            case "click" | "tap" if action.value:
                self._pick(Field(action.value))
            case "click" | "tap":
                self.target = None
            case "tool":
                self.tool, self.target = Tool(action.value), None
            case "figure":
                self.case, self.target = case.about(Field(action.value)), None
            case "points" if int(action.value) > max(DIE_FACES) and case.figure in case.agents:
                raise ValueError(_("An agent moves by one die, so it has at most 6 points."))
            case "points":
                self.case, self.tool = replace(case, points=int(action.value)), Tool.ASK
            case "rules":
                self._change(replace(case, rules=Rules(**{flag: flag in action.form for flag in FLAGS})))
            case "tower":
                self._change(replace(case, layout=self.towers[action.value]))
            case "reset":
                self._change(Case.example(case.layout, case.rules))
                self.target = None
            case "undo" if self.earlier:
                self._take(self.earlier.pop())
                self.target = None
            case "upload":
                heading = _("{file} could not be opened.").format(file=files.quoted(action.value))
                self._open(lambda: documents.loads(files.decode(action.data)), heading)
            case "link":
                self._open(lambda: links.read(action.form["link"]), _("The link could not be opened."))

    def _pick(self, field: Field) -> None:
        case = self.case
        match self.tool:
            case Tool.ASK if field == self.other_figure:
                self.case, self.target = case.about(field), None
            case Tool.ASK:
                self.target = None if field == self.target else field
            case Tool.MOVE if field in case.question.position.figures:
                self.case = case.about(field)
            case Tool.MOVE:
                self._change(case.moved_to(field))
            case Tool.AGENT:
                self._change(case.with_agent(field))
            case Tool.GUARD:
                self._change(case.with_guard(field))
            case Tool.REMOVE:
                self._change(case.without(field))

    def _open(self, read: Callable[[], Game | Layout], heading: str) -> None:
        try:
            opened = read()
        except ValueError as error:
            self.message = Note("bad", str(error), heading)
            return
        self.tool, self.target = Tool.ASK, None
        if isinstance(opened, Layout):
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
            self.earlier.append(self.case)
            self._take(case)

    def _take(self, case: Case) -> None:
        self.case = case
        if case.layout not in self.towers.values():
            self.towers[OWN_TOWER] = case.layout
