"""The code in the manual runs, and the reference names all that is public."""

import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
TEXTS = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
WITH_CODE = [name for name, text in TEXTS.items() if "```python" in text]


@pytest.mark.parametrize("name", WITH_CODE)
def test_the_python_blocks_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, namespace = TEXTS[name], {"__name__": "__main__"}
    blocks = list(BLOCK.finditer(text))
    assert len(blocks) == text.count("```python"), "An indented or unclosed block would not be run."
    for block in blocks:
        # With the padding, a traceback gives the line in the Markdown file.
        padding = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(padding + block[1], str(ROOT / name), "exec"), namespace)


@pytest.mark.parametrize("package", ["upstairs", "upstairs.bots", "upstairs.lessons", "upstairs.ui"])
def test_the_reference_names_every_export(package):
    missing = [name for name in import_module(package).__all__ if f"`{name}" not in TEXTS["docs/api.md"]]
    assert missing == []


def test_the_members_in_the_reference_exist():
    from upstairs import Game, Layout

    game = Game(Layout.load("headquarters"))
    owners = {"game": game, "Game": Game, "layout": game.layout, "Layout": Layout, "position": game.position}
    members = re.findall(rf"`({'|'.join(owners)})\.(\w+)", TEXTS["docs/api.md"])
    assert len(members) > 20
    assert [(owner, name) for owner, name in members if not hasattr(owners[owner], name)] == []


def anchors(text):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", TEXTS)
def test_every_link_leads_to_a_file_and_a_heading(name):
    page, broken = ROOT / name, []
    for link in re.findall(r"\]\((?!https:)([^)]+)\)(?!`)", TEXTS[name]):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8"))):
            broken.append(link)
    assert broken == []
