"""The commands check and draw: what they print, and their exit status."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests import towers
from upstairs import Game, Layout, Rules
from upstairs.art import export
from upstairs.cli.group import upstairs

FORMATS = Path(__file__).parents[1] / "formats"
GAME = FORMATS / "game-1.toml"
LADDER = {"stairs": ["b1-b2-b3-b4-b5-b6"]}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    result = CliRunner().invoke(upstairs, list(map(str, words)), catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def with_left_wing(card):
    Path("tower.toml").write_text(towers.layout_text({"L": LADDER, "W": card}, ("LLL", "LLL", "WLL")))
    return "tower.toml"


def test_check_describes_a_layout():
    assert run("check", with_left_wing({"lifts": ["a1-a6", "b1", "c1"]})) == (
        0,
        "tower.toml:\n"
        '  The tower "Test tower" has 2 cards, laid out as L, L, L / L, L, L / W, L, L.\n'
        "  Staircases: 8. Escalators: 0. Lift shafts: 3.\n"
        "  Start fields, with their steps to the roof: d1 (44), i1 (41), j1 (40), k1 (41), l1 (42).\n"
        "  There are no problems.\n",
        "",
    )


def test_check_on_a_tower_with_no_name():
    replace(Layout.load("hotel"), name="").save("tower.toml")
    assert "  The tower has no name and 9 cards, laid out as " in run("check", "tower.toml")[1]


def test_check_describes_games():
    status, out, _err = run("check", GAME, FORMATS / "game-1-from-position.toml")
    assert status == 0
    assert "This is a saved game of Zoë and Orange. Rounds: 1. Moves: 5." in out
    assert "It is Orange’s turn." in out
    assert Game.load(FORMATS / "game-1-from-position.toml").log()[-1] in out
    assert "Guards start on f21, b18, k18, g15 and a13." in out


def test_a_problem_is_status_1():
    status, out, err = run("check", with_left_wing({"lifts": ["a1-a5"]}))
    assert (status, err) == (1, "")
    assert out.endswith('  Problem: Floor 6 of card "W" has no way up or down.\n')


def test_a_finding_is_a_note_and_status_0():
    status, out, _err = run("check", with_left_wing({"stairs": ["a1-a2-a3", "a4-a5-a6"]}))
    assert status == 0
    assert "  Note: The start fields a1, b1, c1 and d1 have no way to the roof. From the left wing" in out


def test_check_names_the_cause_and_the_line_that_mends_it():
    broken = Layout.load("headquarters").dumps().replace('"c3-b4", ', "")
    Path("tower.toml").write_text(broken, encoding="utf-8")
    status, out, _err = run("check", "tower.toml")
    assert (status, 'Card "Archive" has no way from floor 18 up to floor 19.' in out) == (1, True)
    advice, _colon, line = out.splitlines()[-1].partition(": ")
    assert advice == '  To mend it, give card "Archive" this line in the file'
    assert Layout.loads(broken.replace('stairs = ["c1-b2-a3", "c4-d5", "b5-a6"]', line)).problems() == []


def test_check_goes_on_after_a_bad_file():
    status, out, err = run("check", "missing.toml", "hotel")
    assert (status, "Grand Hotel" in out, err.count("\n")) == (1, True, 1)


@pytest.mark.parametrize("command", [["check"], ["draw", "-o", "out.svg"]], ids=["check", "draw"])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("missing.toml", None, "cannot be read: No such file or directory."),
        ("hotell", None, 'Did you mean "hotel"?'),
        (".", None, "cannot be read: "),
        ("x" * 300, None, "cannot be read: "),
        ("photo.toml", b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("empty.toml", b"", "empty"),
        ("large.toml", b"#" * 1_000_001, "larger than 1 MB"),
        ("cut.toml", GAME.read_bytes()[:200], "not valid TOML"),
        ("newer.toml", b"format = 2", "newer"),
        ("cheat.toml", GAME.read_bytes().replace(b"agent 1 d4", b"agent 1 d1"), "Move 4"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_line(command, name, content, words):
    if content is not None:
        Path(name).write_bytes(content)
    status, out, err = run(*command, name)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(name)
    assert words in err
    assert not Path("out.svg").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check", "Missing argument"),
        ("draw hotel", "Missing option"),
        ("draw -o x.svg", "Missing argument"),
        ("draw hotel -o x.jpg", "must end in .svg, .png or .pdf"),
        ("draw hotel -o x.pdf --paper a5", "letter"),
        ("draw hotel -o x.png --paper a4", "Only a .pdf"),
        ("draw hotel -o x.png --kit", "Only a .pdf takes --kit"),
        ("draw hotel -o x.svg --language de", "Only a .pdf takes --kit"),
        ("draw hotel -o x.pdf --rules armed", "Add --kit"),
        ("draw hotel -o x.pdf --kit --rules armd", 'No rule is called "armd"'),
        ("draw hotel -o x.pdf --language fr", "'en', 'de'"),
    ],
)
def test_wrong_usage_is_status_2(words, message):
    status, out, err = run(*words.split())
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert message in err


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("x.svg", lambda game: game._repr_svg_().encode()),
        ("x.PNG", export.png),
        ("x.pdf", lambda game: export.cards_pdf(game.layout, "a4")),
        ("x.pdf --paper Letter", lambda game: export.cards_pdf(game.layout, "letter")),
        ("x.pdf --save-ink", lambda game: export.cards_pdf(game.layout, save_ink=True)),
        ("x.pdf --kit", lambda game: export.kit_pdf(game.layout, rules=game.rules)),
        ("x.pdf --kit --rules base", lambda game: export.kit_pdf(game.layout)),
        (
            "x.pdf --kit --rules easy,exact-finish --language DE --paper letter --save-ink",
            lambda game: export.kit_pdf(
                game.layout, "letter", rules=Rules(easy=True, exact_finish=True), language="de", save_ink=True
            ),
        ),
    ],
)
def test_draw_writes_what_the_suffix_says(options, expected):
    assert run("draw", GAME, "-o", *options.split()) == (0, "", "")
    assert Path(options.split()[0]).read_bytes() == expected(Game.load(GAME))


def test_a_draft_with_problems_is_drawn_all_the_same():
    status, out, err = run("draw", with_left_wing({}), "-o", "x.pdf")
    assert (status, out) == (0, "")
    assert err.startswith('tower.toml: Problem: Floor 1 of card "W" has no way up or down.\n')
    assert Path("x.pdf").read_bytes().startswith(b"%PDF")


def test_draw_writes_every_output():
    assert run("draw", "hotel", "-o", "y.pdf", "-o", "y.svg", "--paper", "letter") == (0, "", "")
    assert sorted(map(str, Path().glob("y.*"))) == ["y.pdf", "y.svg"]


@pytest.mark.parametrize("output", ["y.pdf", "y.png"])
def test_draw_refuses_a_name_that_it_cannot_print_and_writes_nothing(output):
    Layout.from_dict({"format": 1, "grid": [["A 塔"] * 3] * 3, "cards": {"A 塔": LADDER}}).save("tower.toml")
    assert run("draw", "tower.toml", "-o", "x.svg") == (0, "", "")
    status, out, err = run("draw", "tower.toml", "-o", "y.svg", "-o", output)
    assert (status, out, list(Path().glob("y.*"))) == (1, "", [])
    assert err.startswith('tower.toml: The name "A 塔" cannot be printed, because the typeface lacks "塔".')


@pytest.mark.parametrize(
    "output", ["nowhere/x.svg", "folder.svg", "file/x.svg", "x" * 300 + ".svg"], ids=lambda name: name[:13]
)
def test_an_output_that_cannot_be_written(output):
    Path("folder.svg").mkdir()
    Path("file").touch()
    status, out, err = run("draw", "hotel", "-o", output)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"{Path(output)} cannot be written: ")
    assert sorted(path.name for path in Path().rglob("*")) == ["file", "folder.svg"]


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", "Türme ?"), ("ascii", "T?rme ?")])
def test_a_console_that_lacks_a_letter(encoding, shown):
    replace(Layout.load("hotel"), name="Türme 塔").save("tower.toml")
    done = subprocess.run(
        [sys.executable, "-m", "upstairs", "check", "tower.toml", "塔.toml"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
        check=False,
    )
    assert (done.returncode, done.stderr) == (1, "?.toml cannot be read: No such file or directory.\n")
    assert f'The tower "{shown}" has 9 cards' in done.stdout
