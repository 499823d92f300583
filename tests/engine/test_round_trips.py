"""All that is accepted can be saved and read again, as a file and as a link."""

import os
import random
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests import towers
from upstairs import Game, Layout, Rules, Seat
from upstairs.engine import files, links
from upstairs.engine.game import layout_or_game

FORMATS = Path(__file__).parents[1] / "formats"
HQ = Layout.load("headquarters")
LADDER = {"stairs": ["b1-b2-b3-b4-b5-b6"]}
GROWING = "\u095b" + "a" * 99

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=150)

AWKWARD = (
    "\u095b\ufb2c\u0344\u0308e\u1100\u1161\u2000\xa0\x85\u2028\ufeff\u202e\ud83d\x7f\x1a\"'\\#[].=` äÃ©塔🚁"
)
PIECES = st.text(st.sampled_from(AWKWARD), max_size=4) | st.text(
    st.characters(exclude_categories=()), max_size=4
)
NAMES = (
    PIECES
    | st.builds(lambda piece, length: (piece * 101)[:length], PIECES, st.integers(97, 101))
    | st.builds(str.ljust, PIECES, st.integers(97, 101), st.just("a"))
    | st.sampled_from(["format", "kind", "cards", "coding: cp1252", "```", '"""'])
)


def read_again(thing):
    return layout_or_game(files.decode(thing.dumps().encode())), links.read(links.fragment(thing))


@fuzz
@given(NAMES)
@example(GROWING)
@example("\ud83d")
def test_a_name_is_refused_everywhere_or_kept_everywhere(name):
    def make_layout():
        cards = {name or "A": LADDER}
        return Layout.from_dict({"format": 1, "name": name, "grid": [[*cards] * 3] * 3, "cards": cards})

    try:
        seats = (Seat(name), Seat(bot=name))
    except ValueError:
        with pytest.raises(ValueError, match=r"longer than|control character"):
            make_layout()
        return
    layout = make_layout() if seats[0].name else HQ
    assert read_again(layout) == (layout, layout)
    for game in read_again(Game(layout, seats=seats)):
        assert (game.layout, game.seats) == (layout, seats)


def test_a_name_that_grows_when_normalised_is_accepted():
    assert Seat(GROWING).name == GROWING


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "name", ["äÜöß" * 25, "°¡€§" * 25, "é", "éa", "coding: cp1252 ü"], ids=lambda n: n[:6]
)
def test_a_file_is_decoded_however_little_it_is_like_prose(name, encoding):
    text = f'format = 1\ngrid = {[[name] * 3] * 3}\n[cards."{name}"]\n'
    assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("seed", range(40))
def test_any_game_comes_back_with_every_route_and_event(seed):
    rng = random.Random(seed)
    layout, rules = Layout.loads(towers.random_layout(rng)), rng.choice(towers.RULE_SETS)
    agents, guards = towers.random_position(rng)
    rules, start = Rules(**dict.fromkeys(rules, True)), rng.randrange(len(agents))
    game = Game.from_position(layout, agents, guards, rules=rules, seed=rng.randint(-9, 9) ** 41, start=start)
    game.real_dice = rng.random() < 0.5
    while game.phase != "over" and len(game.history) < 30:
        game.roll() if game.phase == "roll" else game.play(rng.choice(game.legal_moves()))
    for again in read_again(game):
        assert (again.seed, again.real_dice, again.plies) == (game.seed, game.real_dice, game.plies)
        assert [(m.route, m.hits) for m in again.history] == [(m.route, m.hits) for m in game.history]
    assert re.fullmatch("game=[A-Za-z0-9]+", links.fragment(game))


def test_a_seed_is_refused_if_no_file_could_hold_it():
    assert Game.loads(Game(HQ, seed=1 - 10**1000).dumps()).seed == 1 - 10**1000
    with pytest.raises(ValueError, match="at most 1000 digits"):
        Game(HQ, seed=10**1000)


def test_the_sample_of_format_2():
    game = Game.load(FORMATS / "game-2.toml")
    assert (game.real_dice, game.copy().real_dice, game.agents) == (True, True, ("a1", "k2", "i1"))
    assert [ply.player for ply in game.plies] == [1, 1]
    assert game.dumps() == (FORMATS / "game-2.toml").read_text(encoding="utf-8")


def test_the_samples_of_links():
    old_game, old_layout = map(links.read, (FORMATS / "links-1.txt").read_text().split())
    assert (old_game.seed, type(old_layout)) == (1, Layout)
    game, layout = map(links.read, (FORMATS / "links-2.txt").read_text().split())
    assert game.dumps() == (FORMATS / "game-2.toml").read_text(encoding="utf-8")
    assert layout == Layout.load(FORMATS / "layout-1.toml")


@pytest.mark.parametrize(
    ("agents", "start", "real_dice", "version"),
    [("a1 b1", 0, False, 1), ("a1 b1", 1, False, 2), ("a1 b1", 0, True, 2), (" a1 b1", 1, False, 1)],
)
def test_format_2_is_written_only_when_needed(agents, start, real_dice, version):
    game = Game.from_position(HQ, [field or None for field in agents.split(" ")], start=start)
    game.real_dice = real_dice
    assert game.dumps().startswith(f"format = {version}\n")
    assert Game.loads(game.dumps()).player == start


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 2", "format = 1", '"real_dice" is unknown'),
        ("real_dice = true", 'real_dice = "no"', "true or false"),
        ("player = 1", "player = 3", r"still in \(0, 1, 2\), not 3"),
        ("player = 1", "player = true", "not True"),
    ],
)
def test_bad_keys_of_format_2(old, new, words):
    with pytest.raises(ValueError, match=words):
        Game.loads((FORMATS / "game-2.toml").read_text(encoding="utf-8").replace(old, new))


@pytest.mark.parametrize("thing", [HQ, Game(HQ)], ids=["layout", "game"])
def test_a_read_only_file_is_not_replaced(thing, tmp_path):
    (path := tmp_path / "kept.toml").write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"kept\.toml"):
        thing.save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.skipif(os.name != "posix", reason="It needs a named pipe.")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        HQ.save(pipe)
        assert reader.read() == HQ.dumps().encode()
