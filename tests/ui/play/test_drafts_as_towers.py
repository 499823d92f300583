"""The play page offers the editor's drafts."""

import json
from dataclasses import replace

from tests.ui.user import html_of, opened, use
from upstairs import Layout
from upstairs.ui import Page, Play
from upstairs.ui.pages.editor import layout_edits

HOTEL = Layout.load("hotel")
MINE = replace(HOTEL, name="<b>Mine", guards=("e21", "f21", "a18", "b18", "i18", "e15"))


def set_up(*texts):
    page = Page("play")
    play = Play(page=page)
    entries = ({"title": "x", "text": text, "options": {}, "saved": day} for day, text in enumerate(texts))
    opened(page, {f"draft:{entry['saved']}": json.dumps(entry) for entry in entries})
    return play


def test_a_draft_is_played_with_all_its_guards():
    play = set_up(MINE.dumps())
    assert "&lt;b&gt;Mine</strong><small><time" in html_of(play)
    use(play, "StartGame", form={"seat0": "human", "seat1": "human", "tower": "draft:0", "guards": "4"})
    assert (play.game.layout, set(play.game.guards)) == (MINE, set(MINE.guards))


def test_drafts_that_are_damaged_unplayable_or_bundled_are_left_out():
    html = html_of(set_up("grid = 9", layout_edits.blank().dumps(), HOTEL.dumps(), MINE.dumps()))
    assert [number for number in range(4) if f'value="draft:{number}"' in html] == [3]


def test_only_the_latest_eight_are_offered():
    html = html_of(set_up(*(replace(MINE, name=f"Draft {number}").dumps() for number in range(10))))
    assert [number for number in range(10) if f'value="draft:{number}"' in html] == list(range(2, 10))
