"""What an invitation holds, and what the page says about it, on each kind of server."""

import pytest

from tests.ui.user import User, deliver, opened
from upstairs import hosting
from upstairs.ui import Page, Play
from upstairs.ui.pages.play.setup.session import HUMAN
from upstairs.ui.shell.invitation import FRIENDS, RoomLink, invitation, read_link

ROOM = RoomLink("0123456789abcdef0123")
PLAY = "voila/render/play.ipynb"


def test_localhost_reaches_nobody_and_says_what_to_do(monkeypatch):
    monkeypatch.setenv(hosting.SERVER_VARIABLE, "open")
    found = invitation(f"http://localhost:8866/{PLAY}", ROOM)
    assert (found.warns, found.reaches_others, "--host 0.0.0.0" in found.advice) == (True, False, True)


@pytest.mark.parametrize(("came_by", "host"), [("localhost", "192.0.2.7"), ("attic.test", "attic.test")])
def test_the_apps_own_token_goes_in_with_an_address_that_others_can_use(monkeypatch, came_by, host):
    monkeypatch.setenv(hosting.SERVER_VARIABLE, "token")
    monkeypatch.setenv(hosting.ADDRESS_VARIABLE, "http://192.0.2.7:8866/?token=abc")
    found = invitation(f"http://{came_by}:8866/{PLAY}", ROOM)
    assert (found.link, found.warns) == (f"http://{host}:8866/{PLAY}?token=abc#{ROOM.fragment}", False)


def test_a_token_that_runs_code_goes_in_only_when_asked_for(monkeypatch):
    monkeypatch.setattr(hosting, "jupyter_token", lambda: "abc")
    without, asked = (invitation(f"https://lab.test/{PLAY}?token=abc", ROOM, on) for on in (False, True))
    assert ("token" in without.link, "?token=abc#" in asked.link) == (False, True)
    assert all(found.warns and "run any code" in found.advice for found in (without, asked))


@pytest.mark.usefixtures("sqlite_url")
def test_on_binder_a_room_offers_play_by_link_and_no_link_that_would_be_a_dead_end(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.test/")
    monkeypatch.setattr(hosting, "jupyter_token", lambda: "abc")
    host = User(Play(page=(page := Page())))
    deliver(page, "address", f"https://hub.binder.test/user/x/{PLAY}")
    opened(page, fragment=FRIENDS)
    host.send("OpenRoom", form={"tower": "headquarters", "guards": "4", "seat1": HUMAN})
    assert "On Binder, play by link" in host.text
    assert not any(words in host.panel.html for words in ("room=", "QR code", "type this code"))
    host.press("Go on with another device")
    assert "room=" not in host.panel.html
    host.press("Go on with another device")

    host.send("SetLinkToken", "on")
    assert f"{PLAY}?token=abc#room=" in host.panel.html
    host.send("SetLinkToken", "")
    host.press("Set up a game by link")
    assert "Play by link" in [label for label, _action, _value in host.buttons()]


@pytest.mark.parametrize("host", ["hub.test", "localhost"])
def test_on_a_hub_the_link_leads_each_to_their_own_server(monkeypatch, host):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/school/user/ada/")
    monkeypatch.setenv("JUPYTERHUB_BASE_URL", "/school/")
    found = invitation(f"https://{host}/school/user/ada/{PLAY}", ROOM)
    assert found.link == f"https://{host}/school/hub/user-redirect/{PLAY}?{ROOM.fragment}"
    assert found.reaches_others == (host != "localhost")


@pytest.mark.parametrize(
    "text", ["Come: <http://a/b?token=c#{}>.", "{}", "http://a/b?{}", " http://a/b%23{}\n"]
)
@pytest.mark.parametrize("link", [ROOM, ROOM._replace(key="f" * 20)])
def test_a_link_is_found_among_other_words(text, link):
    assert read_link(text.format(link.fragment)) == link
