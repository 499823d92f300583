"""``upstairs handout``. Few tests run the command, because each run starts a kernel."""

import re

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.ui.tasks.test_exercise import TASKS
from tests.ui.user import text_of
from upstairs.cli.group import upstairs
from upstairs.lessons import Judge, Mark, Task, solve
from upstairs.resources import NOTEBOOKS
from upstairs.ui.pages.learn.handout.view import task_card


def handout(notebook, output, *options):
    return CliRunner().invoke(upstairs, ["handout", str(notebook), "-o", str(output), *options])


def words(html):
    return text_of(re.sub(r"<(style|svg)(?s:.*?)</\1>\n?(?!<svg|</svg)", "", html))


def test_the_pupils_page_has_the_lesson_and_neither_notes_nor_code_nor_answers(tmp_path):
    out = tmp_path / "out.html"
    assert handout(NOTEBOOKS / "template.ipynb", out).exit_code == 0
    html = out.read_text(encoding="utf-8")
    text = words(html)
    assert re.findall(r"Task (\d)", text) == list("12345")
    for wanted in ("Name:", "My first lesson", "Reach the flag in two moves.", "Your answer:"):
        assert wanted in text
    for unwanted in (
        "template",
        "import",
        "agent 4 d4",
        "→ d4",
        "The answer",
        "Six of",
        "in the way",
        "[",
        "$",
        "*",
    ):
        assert unwanted not in text
    assert html.count('xmlns="http://www.w3.org/2000/svg"') == 4
    assert not re.search(r"<script|<link| checked|src=\"(?!data:)", html)


def test_the_teachers_copy_is_solved_and_in_the_notebooks_language(tmp_path):
    notebook = nbformat.read(NOTEBOOKS / "de" / "03-escalators.ipynb", as_version=4)
    notebook.metadata.kernelspec.name = "elsewhere"
    notebook.cells.insert(3, new_markdown_cell("6<sup>2</sup>"))
    nbformat.write(notebook, path := tmp_path / "mine.ipynb")
    (out := tmp_path / "out.html").write_text("<!DOCTYPE html>An earlier handout")
    assert handout(path, out, "--answers").exit_code == 0
    html = out.read_text(encoding="utf-8")
    assert '<html lang="de">' in html
    assert "6<sup>2</sup>" in html
    assert "Aufgabe 7" in words(html)
    assert "j1 → l4" in words(html).partition("Aufgabe 1")[2].partition("Aufgabe 2")[0]
    assert (html.count("<h2"), html.count("<nav")) == (1, 0), "The sandbox and the links are left out."


def test_every_task_of_the_course_has_its_answer_only_in_the_teachers_copy():
    for task in TASKS:
        pupils, teachers = (str(task_card(task, answers)) for answers in (False, True))
        assert not re.search("up-solution| checked", pupils)
        if isinstance(task, Task):
            wanted = [move.target for move in solve(task) if not str(move).startswith("roll")]
        elif isinstance(task, Mark):
            wanted = solve(task)
        else:
            label = ("Yes" if solve(task) else "No") if isinstance(task, Judge) else solve(task)
            assert text_of(re.search(r" checked>(.*?)</label>", teachers)[1]) == label
            continue
        assert set(wanted) <= set(re.findall(r"\w+", words(teachers.partition("up-solution")[2]))), task.id


def test_a_cell_that_fails_is_named_and_leaves_no_page(tmp_path):
    notebook = new_notebook(cells=[new_markdown_cell("# Mine"), new_code_cell("1 / 0")])
    nbformat.write(notebook, path := tmp_path / "mine.ipynb")
    result = handout(path, out := tmp_path / "out.html")
    assert (result.exit_code, out.exists()) == (1, False)
    assert "Cell 2 of the notebook fails. ZeroDivisionError" in result.output


@pytest.mark.parametrize(
    ("content", "output", "says"),
    [
        (None, "out.html", "cannot be read"),
        (b"[]", "out.html", "is no notebook"),
        (b"\xff{", "out.html", "is no notebook"),
        (b'{"nbformat": 4, "cells": [1]}', "out.html", "is no notebook"),
        (b"{}", "mine.ipynb", "must end in .html"),
        (b"{}", "out.pdf", "print that page in a browser"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, content, output, says):
    if content:
        (tmp_path / "mine.ipynb").write_bytes(content)
    result = handout(tmp_path / "mine.ipynb", tmp_path / output)
    assert result.exit_code
    assert says in result.output
    assert [file.read_bytes() for file in tmp_path.iterdir()] == ([content] if content else [])
