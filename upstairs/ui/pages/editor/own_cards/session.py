"""Copying nine cards into a draft, one after another. Only the browser knows of the photo."""

from dataclasses import replace
from typing import assert_never

from upstairs.engine.card_edits import spot_of
from upstairs.engine.cards import Card
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Slot
from upstairs.engine.tower import Fields
from upstairs.engine.wording import listed
from upstairs.i18n import _, ngettext
from upstairs.storage.saved_files import stored_layout
from upstairs.ui.pages.editor import layout_edits
from upstairs.ui.pages.editor.commands import ChooseTool, EditorTool
from upstairs.ui.pages.editor.draft import Draft
from upstairs.ui.pages.editor.file_menu.session import DraftFiles
from upstairs.ui.pages.editor.history import Step
from upstairs.ui.toolkit.commands import Command, Note
from upstairs.ui.toolkit.opening import OpenSaved

_BOOKMARK = "guide:cards"
"""The draft's key and the step, joined by a vertical bar. A tab has its own only while it is copying."""
_OF_THIS_TAB = f"tab:{_BOOKMARK}"
_STEPS: tuple[Slot | None, ...] = (*SLOTS, None)


class CopyCards(Command):
    """Go on with the cards that were copied last, or else begin."""


class CopyOtherCards(Command): ...


class GoToCard(Command):
    slot: Slot


class FinishCard(Command):
    """Check the card, and go on if it seems right."""

    slot: Slot


class AcceptCard(Command):
    """Go on in spite of the check."""

    slot: Slot


class StopCopying(Command): ...


CopyCommand = CopyCards | CopyOtherCards | GoToCard | FinishCard | AcceptCard | StopCopying


class CardCopy:
    def __init__(self, draft: Draft, files: DraftFiles) -> None:
        self.draft, self._files, self._store = draft, files, files.drafts.store
        self.is_on = False
        self._checked: set[Slot] = set()
        self._is_at_end = False
        self._doubt: Note | None = None
        self._kept = ""

    @property
    def slot(self) -> Slot | None:
        """The card in hand, or None at the end."""
        return None if self._is_at_end else self.draft.history.now.slot

    @property
    def next_slot(self) -> Slot | None:
        """The next blank card. So whoever goes back to correct a card need not pass all the others again."""
        later = SLOTS[SLOTS.index(self.draft.history.now.slot) + 1 :]
        return next((slot for slot in later if self.card_at(slot) == Card()), None)

    @property
    def is_doubted(self) -> bool:
        """Whether the draft's message is the check's objection to the card in hand."""
        return self._doubt is not None and self._doubt is self.draft.message

    @property
    def marked(self) -> Fields:
        """The gaps of the card in hand. They are not marked until it has been checked or left."""
        return self.gaps(self.slot) if self.slot and self.slot in self._checked else ()

    @property
    def can_undo(self) -> bool:
        return _ends_with_an_edit(self.draft.history.done)

    @property
    def can_redo(self) -> bool:
        return _ends_with_an_edit(self.draft.history.undone)

    def card_at(self, slot: Slot) -> Card:
        return self.draft.layout.tower.cards[SLOTS.index(slot)]

    def gaps(self, slot: Slot) -> Fields:
        """The fields of a card's floors that have no way up or down."""
        floors = self.card_at(slot).floors_without_a_way()
        return tuple(field for field in CARD_FIELDS[slot] if spot_of(field).floor in floors)

    def resume(self) -> None:
        """After a reload, go back to this tab's step. The editor has resumed its draft already."""
        if bookmark := self._store.get(_OF_THIS_TAB):
            if self.draft.history.can_undo or self.draft.history.can_redo:
                self._begin_at(bookmark)
            else:
                self._open(bookmark)

    def keep(self) -> None:
        """Store the step. Call this after the draft has been stored, which may have given it a key."""
        if not self.is_on:
            return
        bookmark = f"{self._files.drafts.current_key}|{_STEPS.index(self.slot)}"
        if bookmark != self._kept:
            self._kept = bookmark
            with self._store.batch():
                for key in (_BOOKMARK, _OF_THIS_TAB):
                    self._store.keep(key, bookmark)

    def stop(self) -> None:
        self.is_on, self._kept = False, ""
        self.forget_tab()

    def forget_tab(self) -> None:
        """The next time that this tab opens the editor, it shows the usual one."""
        self._store.keep(_OF_THIS_TAB, None)

    def apply(self, command: CopyCommand) -> None:
        self.draft.let_go()
        match command:
            case CopyCards():
                self._open(self._store.get(_BOOKMARK))
            case CopyOtherCards():
                self._open("")
            case GoToCard(slot):
                self._go_to(slot)
            case FinishCard(slot):
                self._checked.add(slot)
                if doubt := self._doubt_about(slot):
                    self.draft.message = self._doubt = Note("bad", doubt)
                else:
                    self._go_to(self.next_slot)
            case AcceptCard():
                self._go_to(self.next_slot)
            case StopCopying():
                self.stop()
            case _:
                assert_never(command)

    def _open(self, bookmark: str) -> None:
        """Open the bookmark's draft, or blank cards if there is no such draft."""
        drafts, history = self._files.drafts, self.draft.history
        key, blank = bookmark.partition("|")[0], replace(layout_edits.blank(), name=_("My cards"))
        file = drafts.saved.find(key)
        if file and stored_layout(file.text):
            if key != drafts.current_key:
                self._files.apply(OpenSaved(key))
            self._begin_at(bookmark)
        else:
            if history.now.layout != blank:
                history.open(blank, stock=True)
            self._begin_at("")

    def _begin_at(self, bookmark: str) -> None:
        self.is_on, self._checked = True, set()
        self.draft.apply(ChooseTool(EditorTool.STAIRS))
        steps = {str(index): step for index, step in enumerate(_STEPS)}
        self._go_to(steps.get(bookmark.partition("|")[2], SLOTS[0]))
        self._checked.discard(self.draft.history.now.slot)
        if self.slot == SLOTS[0] and not any(card.entries() for card in self.draft.layout.tower.cards):
            text = _("Lay out your cards as for a game. Drag along this one’s stairs, escalators and lifts.")
            self.draft.message = Note("good", text)

    def _go_to(self, slot: Slot | None) -> None:
        self._is_at_end = slot is None
        self.draft.history.select(slot or self.draft.history.now.slot)
        self._checked |= {one for one in SLOTS if self.card_at(one) != Card()}

    def _doubt_about(self, slot: Slot) -> str:
        """Why the card may have been copied wrongly. Empty if it seems right."""
        card = self.card_at(slot)
        if card == Card():
            return _("This card is still blank. Each of its floors needs a way up or down.")
        if gaps := self.gaps(slot):
            floors = sorted({field.floor for field in gaps})
            text = ngettext(
                "Floor {floors} has no way up or down. Have you missed something?",
                "Floors {floors} have no way up or down. Have you missed something?",
                len(floors),
            )
            return text.format(floors=listed(floors))
        for number, other in enumerate(SLOTS, 1):
            if other != slot and self.card_at(other) == card:
                text = _("This card is the same as card {number}. Have you copied that one twice?")
                return text.format(number=number)
        return ""


def _ends_with_an_edit(steps: list[Step]) -> bool:
    """A step that opened another tower would lead away from the cards."""
    return any(before.draft == after.draft for before, after in steps[-1:])
