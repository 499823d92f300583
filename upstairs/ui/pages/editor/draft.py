"""A tower that is being edited: what picking, dragging and the card's buttons do to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from upstairs.engine import card_edits, files
from upstairs.engine.card_edits import OWN_NAMES
from upstairs.engine.cards import FEATURES, Card, Feature, LayoutError
from upstairs.engine.fields import SLOTS, Field, Slot
from upstairs.engine.layout import Layout
from upstairs.engine.tower import Fields
from upstairs.i18n import _, shown_name
from upstairs.ui.pages.editor import commands, layout_edits
from upstairs.ui.pages.editor.commands import DraftCommand, EditorTool, Gesture
from upstairs.ui.pages.editor.history import History, Snapshot
from upstairs.ui.toolkit.commands import Drag, Hover, Note, Redo, Undo


class Draft:
    def __init__(self, first: Snapshot) -> None:
        self.history = History(first)
        self.tool = EditorTool.STAIRS
        self.message: Note | None = None
        self.anchor: Field | None = None
        """The field that was picked first, while a gesture waits for its second pick."""
        self.on_card: Fields = ()
        self.on_tower: Fields = ()
        """What the pointer is over, or has dragged along."""
        self.refused: Fields = ()
        """The stroke on the enlarged card that the message is about."""
        self.marked: Fields = ()
        """The place on the tower that the message is about."""
        self.refused_command: DraftCommand | None = None
        """The command that the message refuses. Its text stays in the input box until the message goes."""

    @property
    def layout(self) -> Layout:
        return self.history.now.layout

    @property
    def place(self) -> layout_edits.CardPlace:
        return self.history.now.spare or self.history.now.slot

    @property
    def drawn_at(self) -> Slot:
        """The slot that gives the enlarged card's fields their names. On a spare card they are a1 to d6."""
        return OWN_NAMES if self.history.now.spare else self.history.now.slot

    @property
    def name(self) -> str:
        """The name of the enlarged card."""
        return layout_edits.name_at(self.layout, self.place)

    @property
    def card(self) -> Card:
        return self.layout.cards[self.name]

    def entries(self) -> dict[str, list[str]]:
        """The enlarged card's features, by the names that its fields are shown with."""
        return {
            kind: [card_edits.rename_fields(entry, OWN_NAMES, self.drawn_at) for entry in entries]
            for kind, entries in self.card.entries().items()
        }

    def let_go(self) -> None:
        """Forget a half-made gesture, and the last message."""
        self.anchor = self.message = self.refused_command = None
        self.on_card = self.on_tower = self.refused = self.marked = ()

    @contextmanager
    def changing(self, heading: str = "") -> Iterator[None]:
        """Make a change. If it is refused, the reason becomes the message."""
        self.let_go()
        try:
            yield
        except ValueError as error:
            self.message = Note("bad", str(error), heading)

    @contextmanager
    def _naming_fields(self) -> Iterator[None]:
        """A card's errors call its fields a1 to d6. Replace those names with the ones on the screen."""
        try:
            yield
        except LayoutError as error:
            raise LayoutError(card_edits.rename_fields(str(error), OWN_NAMES, self.drawn_at)) from None

    def mark(self, fields: Fields, sentence: str) -> None:
        """Show a place on one card until the next change, and enlarge that card."""
        self.let_go()
        self._enlarge(fields[0].slot or SLOTS[0])
        self.marked, self.message = fields, Note("info", sentence)

    def stroked(self, path: Fields, card: Card) -> Card:
        """A card after the tool has gone along a path."""
        spots: Feature = tuple(map(card_edits.spot_of, path))
        with self._naming_fields():
            if self.tool in FEATURES:
                return card_edits.draw(card, card_edits.stroke(self.tool, spots))
            return (card_edits.erase if self.tool is EditorTool.ERASE else card_edits.reverse)(card, spots)

    def apply(self, command: DraftCommand) -> None:
        if isinstance(command, commands.OnCard):
            self._on_card(command.gesture)
        elif isinstance(command, commands.OnTower):
            self._on_tower(command.gesture, _path(command.gesture))
        else:
            with self.changing():
                self.refused_command = command
                self._press(command)
                self.refused_command = None

    def _on_card(self, gesture: Gesture) -> None:
        path, dragged = _path(gesture), isinstance(gesture, Drag)
        if self.tool.arranges:
            self._arrange_from_card(gesture, path)
            return
        if self.anchor and path and not dragged:
            path = tuple(dict.fromkeys((self.anchor, *path)))
        if only_previews(gesture):
            self.on_card = path
            return
        first_pick = not dragged and self.anchor is None and self.tool in FEATURES
        with self.changing(_("That cannot be drawn.") if self.tool in FEATURES else ""):
            if dragged and not path:
                self.message = Note("info", _("The stroke left the card, so nothing has changed."))
            elif path and first_pick:
                self.anchor = path[0]
            elif len(path) > 1 or (path and self.tool not in (EditorTool.STAIRS, EditorTool.ESCALATOR)):
                self.refused = path
                self._change_card(self.stroked(path, self.card))
                self.refused = ()

    def _on_tower(self, gesture: Gesture, path: Fields) -> None:
        dragged = isinstance(gesture, Drag)
        if not (path and path[0].slot and path[-1].slot):
            path = ()
        if only_previews(gesture):
            self.on_tower = path if dragged or self.tool.arranges else ()
            return
        held = self.anchor if self.tool.arranges else None
        with self.changing():
            if not path:
                self.message = Note(
                    "info", _("That is not on one of the nine cards, so nothing has changed.")
                )
                return
            start, end = path[0] if dragged else held, path[-1]
            if self.tool is EditorTool.GUARDS:
                self._edit_guards(start, end, dragged)
            elif dragged and not self.tool.arranges:
                self._draw_on_tower(path)
            elif end.slot:
                if start and start.slot:
                    self.history.select(start.slot)
                    self.history.edit(layout_edits.swap(self.layout, start.slot, end.slot))
                elif self.tool is EditorTool.SWAP:
                    self.anchor = end
                self.history.select(end.slot)

    def _draw_on_tower(self, path: Fields) -> None:
        """Only a lift goes on across a card's edge, as one on each card."""
        parts = [(slot, tuple(fields)) for slot, fields in groupby(path, lambda field: field.slot) if slot]
        if parts[1:] and (self.tool is not EditorTool.LIFT or len({field.column for field in path}) > 1):
            raise ValueError(
                _("Only a straight lift goes on across a card’s edge. To move a card, pick Swap cards.")
            )
        layout = self.layout
        for slot, fields in parts:
            self.history.select(slot)
            if not (parts[1:] and all(field in layout.tower.shaft_at for field in fields)):
                layout = layout_edits.with_card(
                    layout, self.name, self.stroked(fields, layout.cards[self.name])
                )
        self.history.edit(layout)

    def _press(self, command: commands.ButtonCommand) -> None:
        history, layout, slot = self.history, self.layout, self.history.now.slot
        match command:
            case commands.ChooseTool(tool):
                self.tool = tool
            case commands.LetGo():
                self.let_go()
            case Undo():
                history.undo()
            case Redo():
                history.redo()
            case commands.StepCard(by):
                self._enlarge(SLOTS[(SLOTS.index(slot) + by) % len(SLOTS)])
            case commands.Enlarge(place):
                self._enlarge(*((slot, place) if isinstance(place, str) else (place, "")))
            case commands.PutIn(spare):
                history.edit(layout_edits.swap(layout, spare, slot))
                history.select(slot)
            case commands.DeleteSpare(spare):
                history.edit(layout_edits.delete(layout, spare))
            case commands.TurnCard():
                self._change_card(card_edits.turn(self.card))
            case commands.MirrorCard():
                self._change_card(card_edits.mirror(self.card))
            case commands.ClearCard():
                self._change_card(Card())
            case commands.TypeFeatures(kind, text):
                entries = card_edits.rename_fields(text, self.drawn_at, OWN_NAMES)
                with self._naming_fields():
                    self._change_card(card_edits.retype(self.card, kind, entries))
            case commands.NewCard():
                self.add_spare(_("New card"), Card())
            case commands.DuplicateCard():
                self.add_spare(self.name, self.card)
            case commands.RenameCard(name):
                spare = history.now.spare and files.check_name(name)
                history.edit(layout_edits.rename(layout, self.name, name))
                history.select(slot, spare)
            case commands.RenameTower(name):
                history.edit(replace(layout, name=name))
            case commands.Shuffle() | commands.ShuffleWithSpares():
                with_spares = isinstance(command, commands.ShuffleWithSpares)
                history.edit(layout_edits.shuffle(layout, with_spares=with_spares))
                history.select(slot)
            case commands.RemoveGuards():
                history.edit(replace(layout, guards=()))
            case commands.Mend(stroke):
                self._enlarge(stroke.slot)
                self._change_card(stroke.card)
                done = _("The card {card} is changed. Undo takes that back.")
                self.message = Note("good", done.format(card=files.quoted(shown_name(self.name))))
            case _:
                assert_never(command)

    def _change_card(self, card: Card) -> None:
        self.history.edit(layout_edits.with_card(self.layout, self.name, card))

    def add_spare(self, wanted: str, card: Card) -> None:
        """Put a card into the tray, and enlarge it."""
        name = layout_edits.free_name(self.layout, wanted)
        self.history.edit(layout_edits.with_card(self.layout, name, card))
        self._enlarge(self.history.now.slot, name)
        self.message = Note(
            "good", _("The card {card} is in the tray.").format(card=files.quoted(shown_name(name)))
        )

    def _enlarge(self, slot: Slot, spare: str = "") -> None:
        self.history.select(slot, spare)
        if self.tool is EditorTool.SWAP:
            self.tool = EditorTool.STAIRS

    def _arrange_from_card(self, gesture: Gesture, path: Fields) -> None:
        """The enlarged card has bigger fields than the tower, so guards can be placed on it too."""
        if self.tool is EditorTool.GUARDS and not isinstance(self.place, str):
            self._on_tower(gesture, path)
        elif not only_previews(gesture):
            self.message = Note("info", _("This tool works on the tower. To draw, pick a drawing tool."))

    def _edit_guards(self, start: Field | None, end: Field, dragged: bool) -> None:
        layout = self.layout
        if start == end and not dragged:
            self.history.edit(layout_edits.remove_guard(layout, end))
        elif start and start != end and start in layout.guards:
            self.history.edit(layout_edits.move_guard(layout, start, end))
        elif end in layout.guards:
            self.anchor = end
        else:
            self.history.edit(layout_edits.add_guard(layout, end))
            if not layout.guards:
                self.message = Note("info", _("A tower needs four guards, so three more have joined yours."))


def _path(gesture: Gesture) -> Fields:
    return gesture.path if isinstance(gesture, Drag) else (gesture.field,) if gesture.field else ()


def only_previews(gesture: Gesture) -> bool:
    return isinstance(gesture, Hover) or (isinstance(gesture, Drag) and not gesture.dropped)
