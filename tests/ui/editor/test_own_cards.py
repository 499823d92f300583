"""“Copy my cards” without a photo: the steps, the checks, and what a reload or another tab does to them."""

import re
from dataclasses import replace

import pytest

from tests.storage.browser import Browser
from tests.ui.editor.designer import DesignerTab, build_page, design_page, drafts
from tests.ui.user import deliver, parts_of
from upstairs import Layout
from upstairs.engine import card_edits, links
from upstairs.engine.fields import SLOTS
from upstairs.ui import Play
from upstairs.ui.board.widget import GestureBoard
from upstairs.ui.toolkit.opening import COPY_CARDS

CARDS = Layout.load("headquarters").tower.cards


class Owner(DesignerTab):
    """Comes through the home page's door, and counts their gestures."""

    def __init__(self, browser=None):
        super().__init__(browser or Browser())
        self.load(COPY_CARDS)
        self.gestures = 1

    @property
    def step(self):
        """The number of the card in hand, "end", or None in the usual editor."""
        found = re.search(r"Card (\d) of 9", self.text)
        return int(found[1]) if found else "end" if "Copy other cards" in self.text else None

    def press(self, action, value=None):
        self.gestures += 1
        self.do(action, next(one for name, one in self.buttons if name == action) if value is None else value)

    def trace(self, card):
        """One drag for each feature, beginning with those that the tool in hand draws."""
        [board] = parts_of(self.shown, GestureBoard)
        first = self.shown.session.draft.tool
        for kind, feature in sorted(card_edits.pieces(card), key=lambda piece: piece.kind != first):
            if kind != self.shown.session.draft.tool:
                self.press("ChooseTool", kind)
            fields = card_edits.fields_of(feature, SLOTS[self.step - 1])
            deliver(board.pointer, "drop", ",".join(f"{field.column} {field.floor}" for field in fields))
            self.gestures += 1

    def copy(self, cards):
        for card in cards:
            self.trace(card)
            self.press("FinishCard")
        return self


def test_nine_cards_are_copied_into_one_draft_and_played():
    owner = Owner(browser := Browser()).copy(CARDS)
    assert (owner.step, owner.tower.name, owner.tower.tower.cards) == ("end", "My cards", CARDS)
    assert list(drafts(browser).values()) == [owner.tower]
    owner.press("PlayTower")
    [play] = parts_of(owner.shown, Play)
    assert (play.game.layout, owner.gestures) == (owner.tower, 49)
    owner.press("BackToEditor")
    assert owner.step == "end"


def test_a_card_is_checked_when_it_is_finished():
    owner = Owner()
    owner.press("FinishCard")
    assert (owner.step, "This card is still blank." in owner.text) == (1, True)
    owner.trace(replace(CARDS[1], stairs=CARDS[1].stairs[:2]))
    assert "AcceptCard" not in owner.html
    owner.press("FinishCard")
    assert (owner.step, "Floors 17 and 18 have no way up or down." in owner.text) == (1, True)
    owner.trace(replace(CARDS[1], stairs=CARDS[1].stairs[2:]))
    owner.press("FinishCard")
    owner.copy([CARDS[1]])
    assert (owner.step, "the same as card 1" in owner.text) == (2, True)
    owner.press("AcceptCard")
    assert owner.step == 3


def test_the_end_leads_back_to_a_faulty_card_and_invents_no_remedy():
    owner = Owner()
    owner.press("GoToCard", SLOTS[-1])
    owner.copy(CARDS[-1:])
    assert (owner.step, "cannot be played yet" in owner.text) == ("end", True)
    assert not {"PlayTower", "Mend"} & {action for action, _value in owner.buttons}
    owner.press("GoToCard")
    assert owner.step == 8
    owner.copy(CARDS[7:8])
    assert owner.step == "end"


def test_a_reload_and_a_new_tab_go_on_with_the_same_card():
    owner = Owner(browser := Browser()).copy(CARDS[:2])
    copied = owner.tower
    owner.load()
    assert (owner.step, owner.tower) == (3, copied)
    owner.press("Undo")
    assert owner.step == 2
    owner.press("Redo")
    owner.press("FinishCard")

    other = DesignerTab(browser)
    assert (other.tower, "Card 3 of 9" in other.text) == (copied, False)
    other.do("OpenBundled", "hotel")
    other.do("TurnCard")
    later = Owner(browser).copy(CARDS[2:3])
    assert (later.step, later.tower.tower.cards[:3], len(drafts(browser))) == (4, CARDS[:3], 2)


def test_undo_does_not_lead_away_from_the_cards():
    owner = Owner(browser := Browser())
    owner.trace(replace(CARDS[0], escalators=()))
    owner.press("Undo")
    assert (("Undo", "") in owner.buttons, drafts(browser)) == (False, {})


def test_other_cards_leave_the_first_as_a_draft():
    owner = Owner(browser := Browser())
    owner.press("GoToCard", SLOTS[-1])
    first = owner.copy(CARDS[-1:]).tower
    owner.press("CopyOtherCards")
    owner.copy(CARDS[:1])
    assert (owner.step, set(drafts(browser).values())) == (2, {first, owner.tower})


def test_the_usual_editor_comes_back_when_it_is_asked_for():
    owner = Owner().copy(CARDS[:1])
    copied = owner.tower
    owner.press("StopCopying")
    owner.load()
    assert (owner.step, owner.tower) == (None, copied)
    owner.press("CopyCards")
    assert (owner.step, owner.tower) == (2, copied)
    owner.load(show=design_page)
    assert (owner.step, "CopyCards" in owner.html) == (None, False)
    owner.load(links.fragment(Layout.load("hotel")), show=build_page)
    assert (owner.step, owner.tower.name) == (None, "Grand Hotel")


@pytest.mark.parametrize("text", ["|", "draft:gone|4", "x|-1", "|99|"])
def test_a_bookmark_that_leads_nowhere_gives_blank_cards(text):
    owner = Owner(Browser({"guide:cards": text}))
    assert (owner.step, owner.tower.name) == (1, "My cards")
