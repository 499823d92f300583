"""Play by link: each side has a seat, and dice that the other side cannot know."""

import json
import random
import re
from html import unescape
from pathlib import Path

import pytest

from tests.storage.browser import Browser
from tests.ui.reloading import PageTab
from tests.ui.user import TOWER, User, game_at
from upstairs import Game, Seat, bots
from upstairs.engine import links
from upstairs.ui import Play
from upstairs.ui.pages import Home

FORMATS = Path(__file__).parents[2] / "formats"
FRIENDS_FORM = {"name0": "Ada", "seat1": "human", "tower": "headquarters", "guards": "4"}


class Side(PageTab):
    def __init__(self, fragment="", entries=None):
        super().__init__(Browser(entries), lambda page: User(Play(page=page)), fragment)

    @property
    def game(self):
        return self.shown.widget.game

    @property
    def moves(self):
        return [str(move) for move in self.game.history]

    @property
    def labels(self):
        return {label for label, *_rest in self.shown.buttons()}

    @property
    def link(self):
        """The one that the page offers, if any."""
        found = re.search(r'data-href="play.ipynb#([^"]*)"', self.shown.panel.html)
        return found and unescape(found[1])

    def play_turn(self):
        bot = bots.create("runner", seed=1)
        while not self.link:
            self.shown.make("roll" if self.game.phase == "roll" else bot.choose(self.game))
        return self.link


def started(**choices):
    ada = Side("friends")
    ada.shown.send("ChooseSetup", form=FRIENDS_FORM | choices)
    ada.shown.press("Play by link")
    return ada


@pytest.fixture
def pair():
    """Both agents are placed, and Ada has the link and is to roll."""
    ada = started()
    ada.shown.make("place a1")
    (ben := Side(ada.link)).shown.make("place k1")
    ada.load(ben.link)
    return ada, ben


def test_each_side_is_told_its_seat_and_when_to_send():
    ada = started()
    assert ada.link is None
    ada.shown.make("place a1")
    assert "Now send this link to Orange." in ada.load().text
    ben = Side(ada.link)
    assert "You play Orange." in ben.shown.text
    ben.shown.make("place k1")
    assert "Now send this link to Ada." in ben.shown.text


def test_a_whole_game_takes_one_stored_game_on_each_side_and_leads_to_a_rematch(pair):
    mover, other = ada, ben = pair
    while not mover.game.outcome:
        other.load(mover.play_turn())
        mover, other = other, mover
    assert ("Send this link once more" in other.shown.text, mover.link) == (True, None)
    assert ada.moves == ben.moves
    assert [sum(key.startswith("game:") for key in side.browser.entries) for side in pair] == [1, 1]
    ada.shown.press("Rematch")
    ben.load(ada.link)
    assert "Your turn, Blue" in ben.shown.text
    assert [seat.name for seat in ben.game.seats] == ["", "Ada"]


def test_neither_a_link_nor_a_download_tells_the_dice_to_come(pair):
    ada, ben = pair
    rolls = set()
    for _other_browser in range(6):
        (stranger := Side(ben.link)).shown.make("roll")
        rolls.add(stranger.moves[-1])
    assert len(rolls) > 1
    sent = ada.play_turn()
    ada.shown.press("Download")
    [[file]] = (buffers for _message, buffers in ada.shown.sent if buffers)
    assert Game.loads(file.decode()).seed == links.read(sent).seed == links.read(ben.link).seed
    assert ada.browser.entries["dice"] not in file.decode()


def test_the_same_link_gives_the_same_browser_the_same_dice(pair):
    ada, ben = pair
    ada.shown.make("roll")
    rolled = ada.moves
    assert "You have played on since this link." in ada.load(ben.link).text
    assert ada.moves == rolled
    without_the_game = {key: text for key, text in ada.browser.entries.items() if not key.startswith("game:")}
    (again := Side(ben.link, without_the_game)).shown.make("roll")
    assert again.moves == rolled


def test_the_sender_cannot_move_for_the_rival_even_by_opening_the_link():
    ada = started()
    ada.shown.make("place a1")
    for fragment in ("", ada.link):
        ada.load(fragment)
        ada.shown.click("k1")
        assert "It is not your turn." in ada.shown.text
        ada.shown.type("place k1")
        assert ada.moves == ["place a1"]


def test_undo_takes_back_only_ones_own_moves_and_never_crosses_a_roll(pair):
    ada, ben = pair
    assert "Undo" not in ada.labels
    ben.shown.press("Undo")
    assert (ben.moves, "Undo" in ben.labels) == (["place a1"], False)
    ben.load().press("Redo")
    ben.load(ada.play_turn())
    received = len(ben.moves)
    assert "Undo" not in ben.labels
    ben.play_turn()
    while "Undo" in ben.labels:
        ben.shown.press("Undo")
    assert len(ben.moves) > received
    assert (ben.moves[-1].startswith("roll"), ben.game.round) == (True, 2)


def test_nothing_helps_and_nothing_copies_the_game_while_it_runs(pair):
    ada, _ben = pair
    ada.shown.make("roll")
    assert not {"Hint", "Share"} & ada.labels
    ada.shown.press("One move back")
    assert "Play on from here" not in ada.labels


def test_a_link_that_departs_from_the_stored_game_says_where_and_both_are_kept(pair):
    ada, ben = pair
    ben.shown.press("Undo")
    ben.shown.make("place j1")
    text = ada.load(ben.link).text
    assert re.search("departs from your game at move 2.*In the link: .* j1.*In this browser: .* k1", text)
    assert "Your turn, Ada" in text
    assert sum(key.startswith("game:") for key in ada.browser.entries) == 2


def test_a_link_with_a_move_made_for_the_receiver_says_so(pair):
    ada, ben = pair
    (forged := ben.game.copy()).play("roll 1 1 / 1 1")
    text = ada.load(links.turn_fragment(forged)).text
    assert "departs from your game at move 3. It has a move for you" in text


def test_a_third_players_link_leaves_one_in_ones_own_seat():
    ada = started(seat2="human")
    ben = Side(ada.play_turn())
    assert "Green’s turn" in ada.load(ben.play_turn()).text
    ada.shown.click("j1")
    assert len(ada.moves) == 2


def test_a_shared_game_of_two_humans_is_played_by_link_only_once_that_is_asked_for():
    game = game_at(["a1", "k1"], [], "roll 1 1 / 2 3")
    ada = Side(links.fragment(game))
    ada.shown.press("Share")
    ada.shown.make("agent 2 c2")
    assert ("Your turn, Orange" in ada.shown.text, links.is_turn(ada.link)) == (True, False)
    ada.shown.press("I am Blue")
    assert "Now send this link to Orange." in ada.load().text
    assert "Close" not in ada.labels
    assert links.read(ada.link).seed != game.seed
    ada.shown.press("End play by link")
    assert ("Your turn, Orange" in ada.load().text, ada.link) == (True, None)
    assert sum(key.startswith("game:") for key in ada.browser.entries) == 1


def test_real_dice_are_entered_by_the_side_that_rolls_and_a_slip_can_be_mended():
    game = Game.from_position(TOWER, ["a1", "k1"], seats=[Seat("Ada"), Seat("Ben")])
    game.real_dice = True
    ben = Side(links.fragment(game))
    ben.shown.type("share", "I am Ben", "1 1 / 2 3")
    assert ben.moves == []
    ada = Side(ben.link)
    ada.shown.type("1 1 / 2 3", "undo", "1 1 / 2 4")
    assert ada.moves == ["roll 1 1 / 2 4"]


def test_the_home_page_passes_a_turn_on_as_one(pair):
    _ada, ben = pair
    home, sent = PageTab(Browser(), Home).shown, []
    home.send = lambda message, buffers=None: sent.append(message)
    home._handle_custom_msg(
        {"action": "OpenLink", "value": f"Your turn! http://x/play.ipynb#{ben.link} Ben"}, []
    )
    assert sent[0] == {"visit": f"play.ipynb#{ben.link}"}


@pytest.mark.parametrize(
    ("received", "heading"), [(1, "Now send this link to Orange."), (2, "Your turn, Orange")]
)
def test_a_game_that_was_stored_without_a_seat_goes_on_by_link(received, heading):
    game = game_at(["a1", "k1"], [], "roll 1 1 / 2 3", "agent 2 c2")
    options = {"auto": True, "real_dice": False, "coach": False, "by_link": received}
    side = Side(
        "", {"game:a": json.dumps({"title": "", "text": game.dumps(), "options": options, "saved": 1})}
    )
    assert heading in side.shown.text
    assert "End play by link" in side.labels


def test_the_frozen_sample_opens_whole():
    sample = json.loads((FORMATS / "by-link-1.json").read_text("utf-8"))
    ada = Side(sample["link"], sample["entries"])
    assert "Your turn, Ada" in ada.shown.text
    ada.shown.make("roll")
    assert ada.moves == sample["moves after rolling"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_pressed_each_side_moves_only_for_itself(seed, pair):
    chance = random.Random(seed)
    for _step in range(60):
        seat = chance.randrange(2)
        side, other = pair[seat], pair[1 - seat]
        before = side.game.plies
        match chance.choice(["move"] * 4 + ["Undo", "Redo", "reload", "receive"]):
            case "move" if not side.game.outcome:
                side.shown.type(str(chance.choice(side.game.legal_moves() or ["roll"])))
            case "Undo" | "Redo" as label if label in side.labels:
                side.shown.press(label)
            case "reload":
                side.load()
            case "receive" if other.link:
                side.load(other.link)
                continue
        after = side.game.plies
        shorter, longer = sorted([before, after], key=len)
        assert [str(ply.move) for ply in longer[: len(shorter)]] == [str(ply.move) for ply in shorter]
        assert {ply.player for ply in longer[len(shorter) :]} <= {seat}
