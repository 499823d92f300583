"""Links: whole, as mail programs pass them on, and damaged."""

import base64
import quopri
import random
import textwrap
import tracemalloc
import zlib
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import towers
from upstairs import Game, Layout
from upstairs.engine import links

FORMATS = Path(__file__).parents[1] / "formats"
GAME = Game.load(FORMATS / "game-1.toml")
PAGE = "https://example.org/user/x/voila/render/play.ipynb?token=abc#"
LINK = PAGE + links.fragment(GAME)

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def packed(kind, data):
    """A fragment made as docs/formats.md says."""
    letters = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"{kind}=v2" + letters.replace("Z", "Z0").replace("-", "Z1").replace("_", "Z2")


def drafts(count):
    return [Layout.loads(towers.random_layout(random.Random(seed), draft=True)) for seed in range(count)]


def test_games_and_layouts_come_back_whole():
    assert links.read(LINK).dumps() == GAME.dumps()
    for layout in (GAME.layout, *drafts(10)):
        fragment = links.fragment(layout)
        assert quote(fragment, safe="=") == fragment
        assert links.read(fragment) == links.read(PAGE + fragment) == layout


def test_a_link_made_from_the_description():
    assert links.read(packed("layout", (FORMATS / "layout-1.toml").read_bytes())) == GAME.layout


@pytest.mark.parametrize(
    ("fragment", "claims"),
    [("game=x", True), ("layout=", True), ("game%3Dx", True), ("", False), ("games", False)],
)
def test_which_fragments_claim_to_be_links(fragment, claims):
    assert links.is_link(fragment) is claims


MAILED = {
    "wrapped": lambda link: "\r\n".join(textwrap.wrap(link, 72)),
    "quoted in a reply": lambda link: textwrap.indent(textwrap.fill(link, 72), ">> "),
    "in angle brackets": lambda link: f"<{link}>",
    "in Markdown": lambda link: f"[your turn]({link}).",
    "through a chat that sets italics and dashes": lambda link: link.replace("_", "").replace("-", "–"),
    "in HTML": lambda link: f'<a href="{link}">your turn</a>',
    "escaped": lambda link: quote(link, safe=":/"),
    "behind a redirect": lambda link: f"https://example.com/?url={quote(link, safe='')}&data=05",
    "behind two": lambda link: "https://example.com/?url=" + quote(quote(link, safe=""), safe=""),
    "quoted-printable": lambda link: quopri.encodestring(link.encode()).decode(),
    "with unseen breaks": lambda link: "\u200b".join(textwrap.wrap(link, 30)),
}


@pytest.mark.parametrize("how", MAILED)
def test_a_link_that_came_by_mail(how):
    assert links.read(MAILED[how](LINK)).dumps() == GAME.dumps()


@pytest.mark.parametrize("name", ["A", "Al", "Ada", "Anna"])
def test_words_round_a_link_do_no_harm(name):
    assert links.read(f"Your turn: {LINK}\n\n{name}").dumps() == GAME.dumps()


def test_a_link_cut_anywhere_is_refused():
    # The last letter may hold nothing but zero bits.
    for end in range(len(PAGE + "game="), len(LINK.rstrip("A"))):
        with pytest.raises(ValueError, match="cut short"):
            links.read(LINK[:end])


def test_a_changed_letter_never_gives_another_game():
    refused = 0
    for at in range(len(PAGE + "game="), len(LINK)):
        try:
            game = links.read(LINK[:at] + ("x" if LINK[at] != "x" else "y") + LINK[at + 1 :])
        except ValueError:
            refused += 1
        else:
            assert game.dumps() == GAME.dumps()
    assert refused > 0.95 * len(links.fragment(GAME))


BAD = {
    "not a link to a game": PAGE,
    "saved game, not a layout": LINK.replace("#game", "#layout"),
    "layout, not a saved game": packed("game", GAME.layout.dumps().encode()),
    "Move 4": packed("game", GAME.dumps().replace("agent 1 d4", "agent 1 d1").encode()),
    "not valid TOML": packed("layout", b"headquarters"),
    "not a text file": packed("layout", bytes(range(256))),
    "longer than 200000": LINK + "A" * 200_000,
    "unpacks to more than 1 MB": packed("layout", b"#" * 1_000_001),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_link_is_explained(words):
    with pytest.raises(ValueError, match=words):
        links.read(BAD[words])


def test_unpacking_stops_at_the_limit():
    assert links.read(packed("layout", GAME.layout.dumps().encode().ljust(1_000_000, b"#"))) == GAME.layout
    link = packed("layout", b"#" * 30_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="unpacks to more"):
            links.read(link)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


KINDS = st.sampled_from(["game", "layout"])


@st.composite
def spliced(draw, text):
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(st.text(max_size=5)) + text[start + draw(st.integers(0, 9)) :]


@fuzz
@given(
    st.text()
    | spliced(LINK)
    | st.builds("#{}={}".format, KINDS, st.text("eNAz09_-=%#> \n"))
    | st.builds(packed, KINDS, st.binary() | spliced(GAME.dumps()).map(str.encode))
)
def test_any_text_is_refused_or_whole(text):
    try:
        opened = links.read(text)
    except ValueError as error:
        opened = error
    if isinstance(opened, ValueError):
        assert type(opened).__name__ in ("ValueError", "LayoutError")
    else:
        assert links.read(links.fragment(opened)).dumps() == opened.dumps()
