"""The workbench: what picking, dragging and the card's buttons do to the layout."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum

from upstairs.engine import files
from upstairs.engine.cards import FEATURES, Card, Feature
from upstairs.engine.fields import SLOTS, Field, Slot
from upstairs.engine.layout import Layout
from upstairs.engine.tower import Fields
from upstairs.i18n import _, shown_name
from upstairs.ui.editor import edits, strokes
from upstairs.ui.editor.history import History, Step
from upstairs.ui.markup import Note


class Tool(StrEnum):
    """The first three are named as a layout file names what they draw."""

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
        return self in (Tool.SWAP, Tool.GUARDS)


class Bench:
    """Gestures are "hover", "click", "tap", "drag" and "drop", each with the fields that it went over."""

    def __init__(self, first: Step) -> None:
        self.history = History(first)
        self.tool = Tool.STAIRS
        self.message: Note | None = None
        self.anchor: Field | None = None
        """The first of two picks: a field of the enlarged card, or of the tower if the tool arranges."""
        self.on_card: Fields = ()
        self.on_tower: Fields = ()
        """What the pointer is over, or has dragged along."""
        self.refused: Fields = ()
        """The stroke on the enlarged card that the message is about."""

    @property
    def layout(self) -> Layout:
        return self.history.now.layout

    @property
    def place(self) -> edits.Place:
        return self.history.now.spare or self.history.now.slot

    @property
    def name(self) -> str:
        """The name of the enlarged card."""
        return edits.name_at(self.layout, self.place)

    @property
    def card(self) -> Card:
        return self.layout.cards[self.name]

    def let_go(self) -> None:
        """Forget a half-made gesture, and the last message."""
        self.anchor = self.message = None
        self.on_card = self.on_tower = self.refused = ()

    @contextmanager
    def attempt(self, heading: str = "") -> Iterator[None]:
        """Make a change. If it is refused, the reason becomes the message."""
        self.let_go()
        try:
            yield
        except ValueError as error:
            self.message = Note("bad", str(error), heading)

    def stroked(self, path: Fields) -> Card:
        """The enlarged card after the tool has gone along a path."""
        spots: Feature = tuple(map(strokes.spot_of, path))
        if self.tool in FEATURES:
            return strokes.draw(self.card, strokes.stroke(self.tool, spots))
        return (strokes.erase if self.tool is Tool.ERASE else strokes.reverse)(self.card, spots)

    def point_at_card(self, gesture: str, path: Fields) -> None:
        if self.tool.arranges:
            self._arrange_from_card(gesture, path)
            return
        if self.anchor and path and gesture not in ("drag", "drop"):
            path = tuple(dict.fromkeys((self.anchor, *path)))
        if gesture in ("hover", "drag"):
            self.on_card = path
            return
        first_pick = gesture != "drop" and self.anchor is None and self.tool in FEATURES
        with self.attempt(_("That cannot be drawn.") if self.tool in FEATURES else ""):
            if gesture == "drop" and not path:
                self.message = Note("info", _("The stroke left the card, so nothing has changed."))
            elif path and first_pick:
                self.anchor = path[0]
            elif len(path) > 1 or (path and self.tool not in (Tool.STAIRS, Tool.ESCALATOR)):
                self.refused = path
                self.change_card(self.stroked(path))
                self.refused = ()

    def point_at_tower(self, gesture: str, path: Fields) -> None:
        if not (path and path[0].slot and path[-1].slot):
            path = ()
        if gesture in ("hover", "drag"):
            self.on_tower = path if gesture == "drag" or self.tool.arranges else ()
            return
        held = self.anchor if self.tool.arranges else None
        with self.attempt():
            if not path:
                self.message = Note(
                    "info", _("That is not on one of the nine cards, so nothing has changed.")
                )
                return
            start, end = path[0] if gesture == "drop" else held, path[-1]
            if self.tool is Tool.GUARDS:
                self._post(start, end, dragged=gesture == "drop")
            elif end.slot:
                if start and start.slot:
                    self.history.select(start.slot)
                    self.history.edit(edits.swap(self.layout, start.slot, end.slot))
                elif self.tool is Tool.SWAP:
                    self.anchor = end
                self.history.select(end.slot)

    def command(self, name: str, value: str = "") -> None:
        """Do what a button or a text box asks for."""
        history, layout, slot = self.history, self.layout, self.history.now.slot
        with self.attempt():
            match name:
                case "tool":
                    self.tool = Tool(value)
                case "undo":
                    history.undo()
                case "redo":
                    history.redo()
                case "step":
                    self._enlarge(SLOTS[(SLOTS.index(slot) + int(value)) % len(SLOTS)])
                case "slot":
                    self._enlarge(SLOTS[int(value) % len(SLOTS)])
                case "spare" if value in edits.spares(layout):
                    self._enlarge(slot, value)
                case "put" if value in edits.spares(layout):
                    history.edit(edits.swap(layout, value, slot))
                    history.select(slot)
                case "delete" if history.now.spare:
                    history.edit(edits.delete(layout, self.name))
                case "turn":
                    self.change_card(strokes.turn(self.card))
                case "mirror":
                    self.change_card(strokes.mirror(self.card))
                case "clear":
                    self.change_card(Card())
                case "stairs" | "escalators" | "lifts":
                    self.change_card(strokes.retype(self.card, name, value))
                case "duplicate":
                    self.add_spare(self.name, self.card)
                case "new-card":
                    self.add_spare(_("New card"), Card())
                case "rename":
                    spare = history.now.spare and files.check_name(value)
                    history.edit(edits.rename(layout, self.name, value))
                    history.select(slot, spare)
                case "title":
                    history.edit(replace(layout, name=value))
                case "shuffle":
                    history.edit(edits.shuffle(layout))
                    history.select(slot)
                case "no-guards":
                    history.edit(replace(layout, guards=()))

    def change_card(self, card: Card) -> None:
        self.history.edit(edits.with_card(self.layout, self.name, card))

    def add_spare(self, wanted: str, card: Card) -> None:
        """Put a card into the tray, and enlarge it."""
        name = edits.free_name(self.layout, wanted)
        self.history.edit(edits.with_card(self.layout, name, card))
        self._enlarge(self.history.now.slot, name)
        self.message = Note(
            "good", _("The card {card} is in the tray.").format(card=files.quoted(shown_name(name)))
        )

    def _enlarge(self, slot: Slot, spare: str = "") -> None:
        self.history.select(slot, spare)
        if self.tool is Tool.SWAP:
            self.tool = Tool.STAIRS

    def _arrange_from_card(self, gesture: str, path: Fields) -> None:
        """The enlarged card has bigger fields than the tower, so guards can be placed on it too."""
        if self.tool is Tool.GUARDS and not isinstance(self.place, str):
            self.point_at_tower(gesture, strokes.fields_of(map(strokes.spot_of, path), self.place))
        elif gesture not in ("hover", "drag"):
            self.message = Note("info", _("This tool works on the tower. To draw, pick a drawing tool."))

    def _post(self, start: Field | None, end: Field, dragged: bool) -> None:
        layout = self.layout
        if start == end and not dragged:
            self.history.edit(edits.remove_guard(layout, end))
        elif start and start != end and start in layout.guards:
            self.history.edit(edits.move_guard(layout, start, end))
        elif end in layout.guards:
            self.anchor = end
        else:
            self.history.edit(edits.add_guard(layout, end))
            if not layout.guards:
                self.message = Note("info", _("A tower needs four guards, so three more have joined yours."))
