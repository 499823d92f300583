"""A teacher's own folder of notebooks, served with --folder."""

import base64
import json
import re
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.serving.client import Client
from upstairs.i18n import _, in_language
from upstairs.serving.jupyterlab_copy import copy_notebooks

TITLE = "Tom & Ann's </title><b>lesson"
NAME = "week #1 ü"


def lesson(*cells, **metadata):
    shell = nbformat.v4.new_code_cell("from upstairs.ui import Page\nPage('learn')")
    return nbformat.v4.new_notebook() | {"cells": [shell, *cells], "metadata": metadata}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("own") / "notebooks"


@pytest.fixture(scope="module")
def served(folder):
    """A copy from before the chapter on playing well. The teacher's files come once the server runs."""
    copy_notebooks(folder)
    (folder / "playing-well.ipynb").unlink()
    with harness.app_server("--folder", folder, forked=True) as server:
        template = (folder / "template.ipynb").read_text(encoding="utf-8")
        mine = template.replace("# My first lesson", json.dumps(f"# {TITLE}")[1:-1])
        (folder / f"{NAME}.ipynb").write_text(mine, encoding="utf-8")
        (folder / "damaged.ipynb").write_text(template[:-99], encoding="utf-8")
        plain = json.dumps(lesson(nbformat.v4.new_markdown_cell("# Only words")))
        (folder / "drafts").mkdir()
        for name in ("plain", ".hidden", "drafts/next"):
            (folder / f"{name}.ipynb").write_text(plain)
        yield server


def test_a_copy_of_the_template_is_listed_and_solved_and_its_progress_kept(served, visit):
    visitor = visit()
    page = visitor.page
    visitor.open(served.page("learn"))
    entry = page.locator(".up-entry", has_text=TITLE)
    expect(entry).to_contain_text("0 of 5 tasks")
    visitor.follow("Tom & Ann")
    assert page.title() == TITLE
    expect(page.get_by_text("This notebook is a template")).to_be_hidden()
    for move in ("agent 4 d4", "agent 2 f5"):
        visitor.make(move, page.locator(".up-exercise").first)
    questions = page.locator(".up-exercise").last
    visitor.press("Task 3", questions)
    expect(questions.locator(".up-board")).to_be_hidden()
    questions.get_by_label("Your answer:").click()
    visitor.type("17%")
    visitor.reload()
    expect(page.get_by_text("Well done!")).to_have_count(2)
    # A loaded page has already gone to the task in hand, and does not jump there later.
    assert questions.evaluate("one => one.getBoundingClientRect().bottom <= innerHeight")
    above, below = (part.bounding_box() for part in questions.locator("mfrac").first.locator("mn").all())
    assert above["y"] < below["y"]
    visitor.press("Task 1", questions)
    visitor.loaded()
    expect(questions.locator(".up-board")).to_be_visible()
    visitor.follow("Learn")
    expect(entry).to_contain_text("2 of 5 tasks")
    expect(entry).to_contain_text("6 of 15 stars")

    visitor.follow("Only words")
    visitor.follow("Deutsch")
    expect(page.get_by_role("heading", name="Weitere Lektionen")).to_be_visible()
    expect(entry).to_have_attribute("href", "../week%20%231%20%C3%BC.ipynb")


def test_only_the_folders_pages_are_served_and_a_damaged_one_is_named(served):
    client = Client(served.url)
    assert "1 file was added." in served.log
    for name in (".hidden.ipynb", "drafts/next.ipynb", ".originals.json"):
        assert client.ask(f"/voila/render/{name}").status == 404
    assert client.ask("/voila/render/damaged.ipynb").heading == "This notebook cannot be read"
    assert "Traceback" not in served.log


def test_pictures_come_from_the_folder_alone_and_any_kernels_notebook_runs(served, folder):
    for name in (
        "photo.png",
        "de/photo.png",
        "de/ü b.png",
        "top.png",
        "../outside.png",
        ".hidden.png",
        "a.txt",
    ):
        (folder / name).write_text(name, encoding="utf-8")
    found = {
        "photo.png": "de/photo.png",
        "../photo.png": "photo.png",
        "<ü b.png>": "de/ü b.png",
        "top.png": "top.png",
    }
    missing = ["../../outside.png", "../.hidden.png", "../a.txt", "no.png", "attachment:no.png", "%00.png"]
    missing.append("x" * 300 + ".png")
    words = nbformat.v4.new_markdown_cell(" ".join(f"![]({name})" for name in [*found, *missing]))
    other = {"name": "sagemath", "language": "sage"}
    (folder / "de/pictures.ipynb").write_text(json.dumps(lesson(words, kernelspec=other)))

    client = Client(served.url)
    page = client.ask("/voila/render/de/pictures.ipynb")
    client.leave(page)
    shown = re.findall(r'<img src="data:image/png;base64,(.*?)"', page.text)
    assert [base64.b64decode(unquote(data)).decode() for data in shown] == list(found.values())
    with in_language("de"):
        for name in missing:
            note = _("The picture {name} was not found in the folder of notebooks.")
            assert note.format(name=unquote(name)) in page.text
    assert "application/vnd.jupyter.widget-view+json" in page.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"metadata": None}, "NoneType"),
        ({"metadata": {"tags": 5}}, "cells/1/metadata/tags"),
        ({"cell_type": "code"}, "cells/1"),
        ({"cell_type": "other"}, "cells/1"),
        ({"source": "\ud800"}, "surrogates"),
    ],
)
def test_a_malformed_cell_is_named_in_the_terminal(served, folder, change, cause):
    (folder / "odd.ipynb").write_text(json.dumps(lesson(nbformat.v4.new_markdown_cell("Words") | change)))
    seen, answer = len(served.log), Client(served.url).ask("/voila/render/odd.ipynb")
    assert (answer.status, answer.heading) == (422, "This notebook cannot be read")
    assert served.log[seen:].startswith(f"The notebook {folder / 'odd.ipynb'} cannot be read: ")
    assert cause in served.log[seen:]
