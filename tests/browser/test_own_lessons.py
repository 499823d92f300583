"""A teacher's own folder of notebooks, served with --folder."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.serving.client import Client
from upstairs.serving.jupyterlab_copy import copy_notebooks

TITLE = "Tom & Ann's </title><b>lesson"
NAME = "week #1 ü"


@pytest.fixture(scope="module")
def served(tmp_path_factory, forking):
    """A copy from before the chapter on playing well. The teacher's files come once the server runs."""
    copy_notebooks(folder := tmp_path_factory.mktemp("own"))
    (folder / "playing-well.ipynb").unlink()
    with harness.app_server("--folder", folder, variables=forking) as server:
        template = (folder / "template.ipynb").read_text(encoding="utf-8")
        mine = template.replace("# My first lesson", json.dumps(f"# {TITLE}")[1:-1])
        (folder / f"{NAME}.ipynb").write_text(mine, encoding="utf-8")
        (folder / "damaged.ipynb").write_text(template[:-99], encoding="utf-8")
        shell = nbformat.v4.new_code_cell("from upstairs.ui import Page\nPage('learn')")
        plain = nbformat.v4.new_notebook(cells=[shell, nbformat.v4.new_markdown_cell("# Only words")])
        (folder / "drafts").mkdir()
        for name in ("plain", ".hidden", "drafts/next"):
            nbformat.write(plain, folder / f"{name}.ipynb")
        yield server


def test_a_copy_of_the_template_is_listed_and_solved_and_its_progress_kept(served, visit):
    visitor = visit()
    page = visitor.page
    visitor.open(served.page("learn"))
    entry = page.locator(".up-entry", has_text=TITLE)
    expect(entry).to_contain_text("0 of 2 tasks")
    visitor.follow("Tom & Ann")
    assert page.title() == TITLE
    expect(page.get_by_text("This notebook is a template")).to_be_hidden()
    for move in ("agent 4 d4", "agent 2 f5"):
        visitor.make(move)
    visitor.reload()
    expect(page.get_by_text("Well done!")).to_be_visible()
    visitor.follow("Learn")
    expect(entry).to_contain_text("1 of 2 tasks")
    expect(entry).to_contain_text("3 of 6 stars")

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
