"""What a designer can do to a draft."""

from enum import StrEnum

from upstairs.engine.problems import Stroke
from upstairs.ui.pages.editor.layout_edits import CardPlace
from upstairs.ui.toolkit.commands import Command, Drag, Hover, Pick, Redo, Undo

Gesture = Hover | Pick | Drag


class EditorTool(StrEnum):
    """The values of the first three are the keys that a layout file has for those features."""

    STAIRS = "stairs"
    ESCALATOR = "escalators"
    LIFT = "lifts"
    ERASE = "erase"
    REVERSE = "reverse"
    SWAP = "swap"
    GUARDS = "guards"

    @property
    def arranges(self) -> bool:
        """Whether it works on the tower rather than on the enlarged card."""
        return self in (EditorTool.SWAP, EditorTool.GUARDS)


class OnCard(Command):
    gesture: Gesture


class OnTower(Command):
    gesture: Gesture


class ChooseTool(Command):
    tool: EditorTool


class LetGo(Command): ...


class StepCard(Command):
    by: int


class Enlarge(Command):
    place: CardPlace


class PutIn(Command):
    spare: str


class DeleteSpare(Command):
    spare: str


class NewCard(Command): ...


class DuplicateCard(Command): ...


class TurnCard(Command): ...


class MirrorCard(Command): ...


class ClearCard(Command): ...


class TypeFeatures(Command):
    kind: str
    text: str


class RenameCard(Command):
    name: str


class RenameTower(Command):
    name: str


class Shuffle(Command): ...


class ShuffleWithSpares(Command): ...


class RemoveGuards(Command): ...


class Mend(Command):
    stroke: Stroke


_CardCommand = TurnCard | MirrorCard | ClearCard | TypeFeatures | RenameCard
_TrayCommand = PutIn | DeleteSpare | NewCard | DuplicateCard | ShuffleWithSpares
_TowerCommand = StepCard | Enlarge | RenameTower | Shuffle | RemoveGuards | Mend
ButtonCommand = ChooseTool | LetGo | Undo | Redo | _CardCommand | _TrayCommand | _TowerCommand
DraftCommand = OnCard | OnTower | ButtonCommand
