"""Layout files and saved games: frozen samples, files as people save them, and bad ones."""

import random
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import towers
from upstairs import Game, IllegalMove, Layout, LayoutError, Rules, Seat

FORMATS = Path(__file__).parents[1] / "formats"
LAYOUT_TEXT = (FORMATS / "layout-1.toml").read_text(encoding="utf-8")
GAME_TEXT = (FORMATS / "game-1.toml").read_text(encoding="utf-8")
POSITION_TEXT = (FORMATS / "game-1-from-position.toml").read_text(encoding="utf-8")
LAYOUT = Layout.loads(LAYOUT_TEXT)

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def test_the_layout_sample():
    assert LAYOUT.name == "Türme"
    assert LAYOUT.grid == (("A", "A", "A"), ("A", "B", "A"), ("back stairs", "A", "A"))
    assert LAYOUT.guards == ("f21", "b18", "k18", "g15", "a13")
    assert {name: card.entries() for name, card in LAYOUT.cards.items()} == {
        "A": {"stairs": ["b1-c2-b3"], "escalators": ["c6-b4"], "lifts": ["d1-d6"]},
        "B": {"lifts": ["d1-d6", "a6"]},
        "back stairs": {"stairs": ["a1-a2-a3-a4", "a4-b5-c6"], "escalators": ["b1-d4"]},
        "spare": {},
    }


def test_the_game_sample():
    game = Game.load(FORMATS / "game-1.toml")
    assert (game.layout, game.rules, game.seed) == (LAYOUT, Rules(easy=True, short_sight=True), 7)
    assert game.seats == (Seat("Zoë"), Seat("", "runner"))
    moves = ["place b1", "place k1", "roll 3 / 1 2", "agent 1 d4", "guard f21 h21"]
    assert list(map(str, game.history)) == moves
    assert (game.agents, game.guards, game.chips) == (("d4", "k1"), ("b18", "g15", "h21", "k18"), (5, 5))
    assert (game.phase, game.player, game.dice) == ("agent", 1, (2,))
    assert tomllib.loads(game.dumps()) == tomllib.loads(GAME_TEXT)


def test_the_sample_of_a_game_from_a_position():
    game = Game.load(FORMATS / "game-1-from-position.toml")
    assert (game.layout, game.rules, game.seed, game.seats) == (LAYOUT, Rules(armed=True), 8, (Seat(),) * 3)
    assert (game.agents, game.chips, game.winner, game.outcome) == (("d4", None, "h21"), (1, 0, 2), 2, "roof")
    assert tomllib.loads(game.dumps()) == tomllib.loads(POSITION_TEXT)
    assert [str(game.undo()) for _ in range(3)] == ["agent 1 h21", "agent 2 d4", "roll 1 1 / 2 1"]
    assert (game.agents, game.guards, game.chips) == (("a1", None, "h20"), ("a4", "e21"), (2, 0, 3))


def test_a_seed_gives_the_same_dice_in_every_version():
    game = Game.from_position(LAYOUT, ["a1", "k1", "i1"], seed=7)
    rolls = []
    while len(rolls) < 3:
        if game.phase == "roll":
            rolls.append(str(game.roll()))
        else:
            game.play(game.legal_moves()[0])
    assert rolls == ["roll 3 4 / 1 3 6", "roll 4 4 / 1 3 5", "roll 5 3 / 6 4 1"]
    easy = Game.from_position(LAYOUT, ["a1", "k1"], seed=7, rules=Rules(easy=True))
    assert str(easy.roll()) == "roll 7 / 4 1"


def test_loading_does_not_depend_on_the_seed():
    assert Game.loads(edited(GAME_TEXT, "seed = 7", "seed = 9")).position == Game.loads(GAME_TEXT).position


@pytest.mark.parametrize("seed", range(10))
def test_any_layout_saves_and_loads(seed, tmp_path):
    layout = Layout.loads(towers.random_layout(random.Random(seed), draft=True))
    layout.save(tmp_path / "draft.toml")
    assert {Layout.load(tmp_path / "draft.toml")} == {layout}


@pytest.mark.parametrize("name", ['say "hi"', "a.b", "back\\slash", "塔 🚁", "[x] # y", "it's"])
def test_any_name_saves_and_loads(name):
    layout = Layout(name, [[name] * 3] * 3, {name: LAYOUT.cards["A"]})
    loaded = Game.loads(Game(layout, seats=[Seat(name), Seat(bot=name)]).dumps())
    assert (loaded.layout.name, list(loaded.layout.cards), loaded.seats[0].name) == (name, [name], name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_editors_save_them(encoding, newline, tmp_path):
    (tmp_path / "tower.toml").write_text(LAYOUT_TEXT, encoding, newline=newline)
    (tmp_path / "game.toml").write_text(GAME_TEXT, encoding, newline=newline)
    assert Layout.load(tmp_path / "tower.toml") == LAYOUT
    assert Game.load(tmp_path / "game.toml").dumps() == Game.loads(GAME_TEXT).dumps()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("b1-c2-b3", "B1-C2-B3"),
        ("b1-c2-b3", " b1 - c2 - b3 "),
        ("b1-c2-b3", "b1–c2–b3"),
        ("b1-c2-b3", "b3-c2-b1"),
        ("b1-c2-b3", "b1\u200b-c2--b3\xad"),
        ("c6-b4", "c6 -> b4"),
        ("c6-b4", "C6 → B4"),
        ("Türme", "Tu\u0308rme"),
        ("d1-d6", "d6-d1"),
        ("d1-d6", "d1-d2-d3-d4-d5-d6"),
        ("d1-d6", "d6-d5-d4-d3-d2-d1"),
        ('"a6"', '"a6-a6"'),
        ('"f21"', '" F21"'),
        ("format = 1", "format\xa0= 1"),
        ("# A sample", "\ufeff# A sample"),
    ],
)
def test_entries_as_people_type_them(old, new):
    assert Layout.loads(edited(LAYOUT_TEXT, old, new)) == LAYOUT


def test_a_file_copied_with_its_code_fence():
    assert Layout.loads(f"\n```toml\n{LAYOUT_TEXT}```\n") == LAYOUT
    with pytest.raises(LayoutError, match="line 4"):
        Layout.loads("```\n" + edited(LAYOUT_TEXT, "name =", "name") + "```")


def test_the_kind_of_a_game_in_capitals():
    assert Game.loads(edited(GAME_TEXT, '"game"', '"Game"')).dumps() == Game.loads(GAME_TEXT).dumps()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("b1-c2-b3", "b1-c2-e3", ['Card "A"', '"b1-c2-e3"', '"e3" is not a field']),
        ("b1-c2-b3", "b1-c3", ['Card "A"', '"b1-c3"', "c3 is not a floor above b1"]),
        ("b1-c2-b3", "a1-c2", ['Card "A"', '"a1-c2"', "one column aside"]),
        ("b1-c2-b3", "b1", ['Card "A"', '"b1"', "at least two fields"]),
        ("b1-d4", "b1-d1", ['Card "back stairs"', '"b1-d1"', "different floors"]),
        ("b1-d4", "b1-c2-d3", ['Card "back stairs"', '"b1-c2-d3"', "exactly two fields"]),
        ('"b1-d4"', '"b1-d4", "b1-c3"', ['Card "back stairs"', '"b1-d4"', '"b1-c3"', "share the entry b1"]),
        ('"a6"', '"a5-b6"', ['Card "B"', '"a5-b6"', "one column"]),
        ('"a6"', '"a3-a5-a6"', ['Card "B"', '"a3-a5-a6"', "every one of its fields"]),
        ('"a6"', '"a4-b5-a6"', ['Card "B"', '"a4-b5-a6"', "every one of its fields"]),
        ('"a6"', '"d6"', ['Card "B"', '"d6"', '"d1-d6"', "belongs to nothing else"]),
        ("c6-b4", "c6-d4", ['Card "A"', '"c6-d4"', "on d4", "belongs to nothing else"]),
        ("lifts =", "lift =", ['Card "A"', '"lift" is unknown', 'Did you mean "lifts"?']),
        ('["c6-b4"]', '"c6-b4"', ['Card "A"', '"escalators" must be a list']),
        ('"B", "A"]', '"b", "A"]', ["Row 2", '"b", which is not defined', 'Did you mean "B"?']),
        ('"B", "A"]', '"B"]', ["three rows of three"]),
        ('["c6-b4"]', "[c6-b4]", ["line 9", "Fields go in quotation marks"]),
        ("[cards.spare]", "[cards.spare]\nguards = []", ['"guards"', 'card "spare"', "above the first card"]),
        ("[cards.B]", "[B]", ['"B" is out of place', "[cards.A]"]),
        ("[cards.A]", "", ['"stairs" is out of place', "[cards.A]"]),
        ("[cards.B]", "[card.B]", ['"card" is unknown', 'Did you mean "cards"?']),
        ("# A sample", "{\\rtf1\\ansi ", ["rich text", "plain text"]),
        ("name =", "title =", ['"title" is unknown']),
        ("format = 1\n", "", ['"format" is missing']),
        ("format = 1\n", "format = 2\nwings = 3\n", ["format 2", "update"]),
        ("format = 1\n", "format = true\n", ["whole number"]),
        ('"a13"', '"a12"', ["a12", "four highest cards"]),
        ('"a13"', '"f21"', ["f21 twice"]),
        ('"a13"', '"z9"', ['"guards"', "z9"]),
        (', "g15", "a13"', "", ["4 to 6 fields, not 3"]),
        ('"Türme"', "“Türme”", ["line 3", "straight quotation marks"]),
        ('"Türme"', '"a\\u0007"', ["control character"]),
    ],
)
def test_a_bad_layout_is_explained(old, new, words):
    with pytest.raises(LayoutError) as caught:
        Layout.loads(edited(LAYOUT_TEXT, old, new))
    assert [part for part in words if part not in str(caught.value)] == [], caught.value


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (GAME_TEXT, "agent 1 d4", "agent 1 d1", 'Move 4, "agent 1 d1", is illegal. That is too far'),
        (GAME_TEXT, '"easy"', '"eazy"', 'The rule "eazy" is unknown. Did you mean "easy"?'),
        (GAME_TEXT, "format = 1", "format = 3", "format 3"),
        (GAME_TEXT, 'kind = "game"', 'kind = "map"', 'not "map"'),
        (GAME_TEXT, "seed = 7", 'seed = "7"', '"seed" must be a whole number'),
        (GAME_TEXT, "seed = 7", "", '"seed" is missing'),
        (GAME_TEXT, "bot =", "robot =", '"robot" is unknown'),
        (GAME_TEXT, '"b18"', '"b2"', "four highest cards"),
        (GAME_TEXT, "c6-b4", "c6-b6", 'Card "A"'),
        (POSITION_TEXT, '"h20"', '"a4"', "cannot share a4"),
        (POSITION_TEXT, '"",\n', "", "one entry for each seat"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_game_is_explained(text, old, new, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        Game.loads(edited(text, old, new))


def test_the_wrong_kind_of_file(tmp_path):
    with pytest.raises(LayoutError, match="saved game, not a layout"):
        Layout.loads(GAME_TEXT)
    with pytest.raises(ValueError, match="layout, not a saved game"):
        Game.loads(LAYOUT_TEXT)
    for content, words in [(b"\x89PNG\r\n\x1a\n\0\0", "not a text file"), (b" \n", "empty")]:
        (tmp_path / "file.toml").write_bytes(content)
        with pytest.raises(LayoutError, match=words):
            Layout.load(tmp_path / "file.toml")
    with pytest.raises(FileNotFoundError):
        Layout.load(tmp_path / "missing.toml")


PAST_A_LIMIT = {
    "larger than 1 MB": LAYOUT_TEXT + "#" * 1_000_000,
    "more than 60000 entries": LAYOUT_TEXT + "x = [" + "1," * 60_000 + "]",
    "more than 8 levels": LAYOUT_TEXT + "x = " + "[" * 5000 + "]" * 5000,
    "nested more than 8": LAYOUT_TEXT + "x." * 5000 + "x = 1",
    "number of over 1000": edited(LAYOUT_TEXT, "format = 1", "format = 0x" + "f" * 5000),
    "more than 5000 lists and tables": LAYOUT_TEXT + "".join(f"[x{n}.a.b.c]\n" for n in range(1300)),
    "at most 200 cards": LAYOUT_TEXT + "".join(f"[cards.c{n}]\n" for n in range(197)),
    '"stairs" has more than 100': LAYOUT_TEXT + "stairs = [" + '"a1-a2",' * 101 + "]",
    "longer than 100 characters": edited(LAYOUT_TEXT, "Türme", "x" * 101),
}


@pytest.mark.parametrize("words", PAST_A_LIMIT)
def test_a_layout_past_a_limit(words, tmp_path):
    (tmp_path / "big.toml").write_text(PAST_A_LIMIT[words], encoding="utf-8")
    with pytest.raises(LayoutError, match=words):
        Layout.load(tmp_path / "big.toml")


def test_a_game_past_the_limit():
    with pytest.raises(ValueError, match="at most 20000 moves"):
        Game.loads(edited(GAME_TEXT, '"place b1",', '"place b1",' * 20_000))


@pytest.mark.parametrize("value", [LAYOUT, Game.loads(GAME_TEXT)], ids=["layout", "game"])
def test_a_failed_save_leaves_the_old_file(value, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        with path.open("wb") as file:
            file.write(data[:20])
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept.toml"
    path.write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        with pytest.raises(OSError, match=r"No space left.*kept\.toml"):
            value.save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    value.save(path)
    assert (list(tmp_path.iterdir()), path.read_text(encoding="utf-8")) == ([path], value.dumps())


WORDS = st.sampled_from(["", "A", "a1", "e22", "f21", "a1-a2", "d1-d6", "-", "armed", "game", "place a1"])
VALUES = st.recursive(
    WORDS | st.text(max_size=8) | st.integers(-1, 7) | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)


def places(value):
    """Every (container, key) in a parsed file."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@st.composite
def damaged(draw, *texts):
    """A sample with some characters replaced, or with a value removed or replaced."""
    text = draw(st.sampled_from(texts))
    if draw(st.integers(0, 3)) == 0:
        start = draw(st.integers(0, len(text)))
        return text[:start] + draw(st.text(max_size=4)) + text[start + draw(st.integers(0, 9)) :]
    table = tomllib.loads(text)
    spots = list(places(table))
    container, key = spots[draw(st.integers(0, len(spots) - 1))]
    if draw(st.integers(0, 4)) == 0:
        del container[key]
    else:
        container[key] = draw(VALUES)
    return tomli_w.dumps(table)


@fuzz
@given(damaged(LAYOUT_TEXT))
def test_a_damaged_layout_is_refused_or_whole(text):
    try:
        layout = Layout.loads(text)
    except LayoutError:
        return
    assert Layout.loads(layout.dumps()) == layout


@fuzz
@given(damaged(GAME_TEXT, POSITION_TEXT))
def test_a_damaged_game_is_refused_or_whole(text):
    try:
        game = Game.loads(text)
    except ValueError:
        return
    assert Game.loads(game.dumps()).position == game.position


TOKENS = st.sampled_from(["1", "2", "0", "9" * 30, "²", "/", "a1", "d4", "f21", "e22", "{0}"]) | st.text()


@fuzz
@given(
    st.integers(0, 5), st.sampled_from(["place", "roll", "agent", "guard", ""]), st.lists(TOKENS, max_size=4)
)
def test_any_text_is_a_move_or_is_refused_in_words(taken_back, word, tokens):
    game = Game.loads(GAME_TEXT)
    for _ in range(taken_back):
        game.undo()
    before, words = game.position, ""
    try:
        game.play(" ".join([word, *tokens]))
    except IllegalMove as error:
        words = str(error)
    assert words.endswith(".") == (game.position == before)


def test_the_examples_in_the_docs_load():
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    layout, game = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert Layout.loads(layout).problems() == []
    assert Game.loads(game).agents == ("d3", "k1")
