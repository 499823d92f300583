"""Neither `save` nor a command writes over its own input, or over a file of another kind."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from upstairs import Game, Layout, resources
from upstairs.analysis.simulation import orders, run
from upstairs.cli.group import upstairs

HQ = Layout.load("headquarters")
GAME = Game(HQ, seed=1)
CONTENTS = {
    "layout": HQ.dumps().encode(),
    "layout from Notepad": HQ.dumps().encode("utf-16"),
    "game": GAME.dumps().encode(),
    "csv": "\ufefftrial,label,tower\r\nA,x,y\r\n".encode(),
    "pdf": b"%PDF-1.4\n1 0 obj",
    "png": b"\x89PNG\r\n\x1a\n\0\0",
    "svg": b'<?xml version="1.0"?>\n<svg></svg>',
    "zip": b"PK\x03\x04\0\0",
    "settings": b'[project]\nname = "mine"\n',
}
QUICK = "--jobs 1 --bot random --max-rounds 1"
COMMANDS = {
    "order": (f"order {{}} --aim shorter --effort 0.01 {QUICK} -o", ".toml", "layout"),
    "order --csv": (f"order {{}} --aim shorter --effort 0.01 {QUICK} --csv", ".csv", "csv"),
    "simulate": (f"simulate {{}} --games 1 {QUICK} --csv", ".csv", "csv"),
    "simulate --against": (f"simulate hotel --against {{}} --games 1 {QUICK} --csv", ".csv", "csv"),
    **{f"draw {kind}": ("draw {} -o", f".{kind}", kind) for kind in ("pdf", "png", "svg")},
}
each_thing = pytest.mark.parametrize("thing", [HQ, GAME], ids=["layout", "game"])
each_command = pytest.mark.parametrize(("command", "suffix", "kind"), COMMANDS.values(), ids=COMMANDS)
with_links = pytest.mark.skipif(os.name != "posix", reason="It needs links.")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def folder():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def invoke(line):
    return CliRunner().invoke(upstairs, line.split(), catch_exceptions=False)


@pytest.fixture
def refused(monkeypatch):
    """Runs a command that must be refused before it plays or writes, and gives what it said."""
    for module, name in ((orders, "find_order"), (run, "summarise")):
        monkeypatch.setattr(module, name, lambda *_arguments, **_options: pytest.fail("Games were played."))

    def said(line):
        before, result = folder(), invoke(line)
        assert (result.exit_code, result.stdout, folder()) == (2, "", before)
        return result.stderr

    return said


@each_thing
@pytest.mark.parametrize("name", ["x.pdf", "x.PNG", "x.svg", "x.jpg"])
def test_save_refuses_a_pictures_name(thing, name):
    with pytest.raises(ValueError, match=r"ends in \.toml.*upstairs draw"):
        thing.save(name)
    assert folder() == {}


@each_thing
@pytest.mark.parametrize("name", ["x.toml", "x.txt", "x"])
@pytest.mark.parametrize("held", CONTENTS)
def test_save_replaces_only_a_file_of_its_own_kind(thing, name, held):
    Path(name).write_bytes(CONTENTS[held])
    if held.startswith(type(thing).__name__.lower()):
        thing.save(name)
        assert folder() == {Path(name): thing.dumps().encode()}
    else:
        with pytest.raises(ValueError, match=f"^{name} .* would be lost"):
            thing.save(name)
        assert folder() == {Path(name): CONTENTS[held]}


def test_other_text_is_replaced_only_if_it_is_empty_or_named_like_a_layout():
    for name, text in {"damaged.toml": HQ.dumps()[:60], "empty.txt": "", "notes.txt": "Buy milk."}.items():
        Path(name).write_text(text, encoding="utf-8")
    HQ.save("damaged.toml")
    HQ.save("empty.txt")
    with pytest.raises(ValueError, match="another kind of file"):
        HQ.save("notes.txt")
    assert list(folder().values()).count(HQ.dumps().encode()) == 2


@with_links
@each_thing
def test_save_looks_at_the_file_behind_a_link(thing):
    Path("kit.pdf").write_bytes(CONTENTS["pdf"])
    Path("soft.toml").symlink_to("kit.pdf")
    Path("hard.toml").hardlink_to("kit.pdf")
    for name in ("soft.toml", "hard.toml"):
        with pytest.raises(ValueError, match="another kind of file"):
            thing.save(name)
    assert set(folder().values()) == {CONTENTS["pdf"]}


@with_links
@each_command
def test_no_command_writes_over_its_input_by_any_name(command, suffix, kind, refused):
    HQ.save("tower")
    source = Path("tower").rename(f"t{suffix}")
    Path("sub").mkdir()
    Path("here").symlink_to(".")
    Path(f"soft{suffix}").symlink_to(source)
    Path(f"hard{suffix}").hardlink_to(source)
    for output in (source, source.absolute(), f"sub/../{source}", f"here/{source}", *Path().glob("????.*")):
        assert "which is being read" in refused(f"{command.format(source)} {output}")


def test_a_bundled_tower_is_an_input_too(refused, monkeypatch):
    monkeypatch.setattr(resources, "LAYOUTS", Path(shutil.copytree(resources.LAYOUTS, "layouts")))
    assert "which is being read" in refused("order hotel --aim shorter -o layouts/hotel.toml")


@each_command
def test_no_command_writes_over_another_kind_of_file(command, suffix, kind, refused):
    for held in (held for held in CONTENTS if not held.startswith(kind)):
        Path(f"out{suffix}").write_bytes(CONTENTS[held])
        assert "would be lost" in refused(f"{command.format('citadel')} out{suffix}")


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ("-o kit.pdf", "ends in .toml"),
        ("--csv new.toml", "ends in .csv"),
        ("-o a.toml -o ./a.toml", "more than one output"),
        ("-o out --csv out", "more than one output"),
        ("-o kept.toml", "read-only"),
    ],
)
def test_order_checks_its_outputs_before_it_searches(outputs, cause, refused):
    HQ.save("kept.toml")
    Path("kept.toml").chmod(0o444)
    assert cause in refused(f"order hotel --aim shorter {outputs}")


@pytest.mark.parametrize(
    "line", [f"simulate hotel --games 1 {QUICK} --csv rows.txt", "draw hotel -o a.svg -o a.png -o a.pdf"]
)
def test_a_command_replaces_its_own_earlier_output(line):
    assert [invoke(line).exit_code for _again in range(2)] == [0, 0]
