"""The list of lessons: where it leads on to, and the user's own notebooks in it."""

import json
import os
import re
import shutil

import pytest

from tests.ui.user import opened
from upstairs import i18n
from upstairs.lessons import course, own_lessons
from upstairs.resources import NOTEBOOKS
from upstairs.ui.pages import LessonList

RULES_DONE = {f"task:{task.id}": "3" for lesson in course.lessons() for task in lesson.tasks}
CHAPTER_DONE = {f"task:{task.id}": "1" for task in course.lesson(course.CHAPTER).tasks}
PASSED = {"check": "1 1111111111"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "de").mkdir()
    for name in ("learn.ipynb", "de/learn.ipynb", "template.ipynb"):
        shutil.copy(NOTEBOOKS / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    i18n.set_language("en")


def write(path, *markdown, code=("Page()",)):
    cells = [{"cell_type": "markdown", "source": text} for text in markdown]
    path.write_text(json.dumps({"cells": cells + [{"cell_type": "code", "source": one} for one in code]}))


def listing(stored=None):
    return LessonList(opened(stored=stored)).html


def entry(href, stored=None):
    [found] = re.findall(rf'href="{re.escape(href)}">(.*?)</a></li>', listing(stored))
    return found


@pytest.mark.parametrize(
    ("stored", "label"),
    [
        ({}, "Begin with lesson 1"),
        (CHAPTER_DONE, "Begin with lesson 1"),
        (RULES_DONE, "Take the final check"),
        (RULES_DONE | PASSED, "Continue: Playing well"),
        (RULES_DONE | PASSED | CHAPTER_DONE, "Play a game"),
    ],
)
def test_the_chapter_comes_after_the_rules_and_the_check(stored, label):
    assert f">{label}</a>" in listing(stored)


def test_a_copy_of_the_template_is_listed_with_its_progress(folder):
    assert "More lessons" not in listing()
    shutil.copy(folder / "template.ipynb", folder / "mine.ipynb")
    shown = entry("mine.ipynb", {"task:my-first-climb": "2"})
    assert all(words in shown for words in ("My first lesson", "1 of 5 tasks", "2 of 15 stars"))
    shutil.copy(folder / "template.ipynb", folder / "other.ipynb")
    assert "same id as one in other.ipynb" in entry("mine.ipynb")


def test_titles_and_names_stay_text(folder):
    write(folder / "a&b #1 ü%.ipynb", "```\n# A comment\n```\n## Small", "Hi\n# <b>Tom</b> & {x} \ud800")
    assert "<bdi>&lt;b&gt;Tom&lt;/b&gt; &amp; {x} ?</bdi>" in entry("a%26b%20%231%20%C3%BC%25.ipynb")


@pytest.mark.parametrize(
    "data", [b"%s", b'["%s"]', b'{"cells": ["%s"]}', b"\xff\xfe%s", b"[" * 100_000 + b"%s"], ids=range(5)
)
def test_a_damaged_lesson_is_listed_as_such_and_another_damaged_file_not_at_all(folder, data):
    (folder / "bad.ipynb").write_bytes(data % b"Page()")
    assert "<bdi>bad</bdi></strong><small>This file is damaged" in entry("bad.ipynb")
    (folder / "bad.ipynb").write_bytes(data % b"")
    assert "bad.ipynb" not in listing()


def test_huge_and_hidden_notebooks_and_folders_are_not_listed(folder):
    write(folder / "huge.ipynb", "# Huge")
    os.truncate(folder / "huge.ipynb", own_lessons.MAX_BYTES + 1)
    write(folder / ".hidden.ipynb", "# Hidden")
    (folder / "folder.ipynb").mkdir()
    assert own_lessons.own_lessons() == []


@pytest.mark.parametrize(
    ("cells", "shows_page"),
    [
        (["upstairs.ui.Page('learn')"], True),
        (["lesson = LessonPage('lifts')", "lesson"], True),
        (["page: Page = Page()\ndisplay(page)\nx = 1"], True),
        (["from upstairs.ui import Page as Shell\n(page := Shell())"], True),
        (["if slow:\n    %time x = 1\npage = Page()\nVBox([page, Play(page=page)])"], True),
        (["what?", "Page()"], True),
        ([], False),
        (["print(marks)"], False),
        (["# Page()\n'Page()'"], False),
        (["WebPage()"], False),
        (["from upstairs.ui import Page"], False),
        (["page = Page()", "Play(page=page)"], False),
    ],
    ids=str,
)
def test_only_a_notebook_that_shows_a_page_is_listed_and_served(folder, cells, shows_page):
    write(folder / "Untitled.ipynb", "Show `Page()` first.", code=cells)
    assert ("Untitled" in listing()) == own_lessons.is_served(folder, "Untitled.ipynb") == shows_page


def test_tasks_are_found_despite_magics_and_are_not_taken_from_comments(folder):
    code = '%time x = 1\n# Task(id="no")\nlessons.Mark(id="a"), div(id="no"), lesson.tasks("b", "a")'
    write(folder / "mine.ipynb", code=["Page()", code])
    assert [task.id for task in own_lessons.own_lessons()[0].tasks] == ["a", "b"]


def test_each_language_lists_its_own_twin_and_links_from_its_folder(folder, monkeypatch):
    for name in ("both", "de/both", "english", "de/deutsch"):
        write(folder / f"{name}.ipynb", f"# In {name}")
    assert "In both" in entry("both.ipynb")
    assert "In de/deutsch" in entry("de/deutsch.ipynb")
    i18n.set_language("de")
    monkeypatch.chdir(folder / "de")
    assert "In de/both" in entry("both.ipynb")
    assert "In english" in entry("../english.ipynb")
