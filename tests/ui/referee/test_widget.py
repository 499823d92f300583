"""What the referee keeps in the browser."""

import json
from dataclasses import replace

import pytest

from tests.session.test_referee import HOTEL, after
from tests.ui.user import opened, use
from upstairs.engine import links
from upstairs.session.referee.case import Case
from upstairs.ui import Page
from upstairs.ui.rules import Referee


def visit(stored, fragment=""):
    page = Page("rules")
    referee = Referee(page=page)
    opened(page, stored, fragment)
    return page, referee


def test_an_uploaded_tower_survives_a_reload_and_its_name_stays_text():
    page, referee = visit({})
    use(referee._panel, "OpenFile", "mine.toml", data=replace(HOTEL, name="<b>Mine").dumps().encode())
    use(referee._panel, "SetPoints", 2)
    _page, reloaded = visit(page.store.entries)
    assert reloaded._session.case == referee._session.case != after().case
    assert "selected>&lt;b&gt;Mine" in reloaded._panel.html


def test_a_link_in_the_address_is_opened_and_kept():
    page, _referee = visit({}, links.fragment(HOTEL))
    assert Case.loads(page.store.entries["referee"]).layout == HOTEL


GOOD = json.loads(after().case.dumps())
DAMAGE = [{key: value} for key in GOOD for value in (None, 99, ["x"])] + [{"figure": "a1"}, {"points": 2.0}]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", "[" * 9999, *(json.dumps(GOOD | d) for d in DAMAGE)],
    ids=lambda text: str(len(text)),
)
def test_damaged_state_gives_a_notice_and_is_set_aside(text):
    page, referee = visit({"referee": text})
    assert "damaged" in referee._panel.html
    assert page.store.entries == {"damaged:referee": text}
