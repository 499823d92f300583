"""The translation is whole and fresh, and each way for it not to be is noticed."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from scripts import catalogue, notebook_text, translate
from scripts.translate import ROOT, TRANSLATED

ADVICE = "Run: python -m scripts.translate"
CODE = 'ngettext("{count} chip", "{count} chips", 2)\nf"{_(\'{name} wins!\')}"\n'
MARKDOWN = "# The roof\n\n- **Win** with `play`, see [above](#The-roof).\n\n```\nas it is\n```"
CELL = 'game.play("agent 3 c1")  # Try c2.\nprint("Choke points:", "Vault", "# 1")  # fmt: skip'
GERMAN = {
    "{count} chip": ("{count} Chip", "{count} Chips"),
    "{name} wins!": "{name} gewinnt!",
    "The roof": "Das Dach",
    "**Win** with `play`, see [above](#The-roof).": "**Gewinne** mit `play`, siehe [oben](#The-roof).",
    "Try c2.": "Probiere c2.",
    "Choke points:": "Engstellen:",
}


@pytest.fixture(scope="module")
def english():
    return catalogue.collect(ROOT)


@pytest.fixture(scope="module", params=TRANSLATED)
def translations(request):
    return catalogue.read(ROOT, request.param)


def test_every_message_is_translated_and_matches(translations, english):
    assert len(english) > 1000
    assert list(catalogue.faults(translations, english)) == [], ADVICE


def test_the_generated_files_are_fresh(translations):
    assert list(translate.stale(ROOT, translations)) == [], ADVICE


def test_the_catalogue_has_no_line_numbers_or_dates(translations):
    text = catalogue.source(ROOT, str(translations.locale)).read_text(encoding="utf-8")
    assert re.findall(r"^#: .*:\d|-Date:", text, re.MULTILINE) == []


def test_german_has_its_own_quotation_marks_and_says_du():
    texts = [str(message.string) for message in catalogue.entries(catalogue.read(ROOT, "de"))]
    assert [text for text in texts if re.search("[„“”]", re.sub("„[^„“”]*“", "", text))] == []
    assert [text for text in texts if re.search(r"\w (Sie|Ihnen|Ihre?)\b", text)] == []


@pytest.fixture
def project(tmp_path):
    """A small project whose translation is whole and fresh."""
    for folder in ("upstairs", "notebooks"):
        (tmp_path / folder).mkdir()
    (tmp_path / "upstairs" / "words.py").write_text(CODE)
    cells = [new_markdown_cell(MARKDOWN), new_code_cell(CELL, execution_count=1)]
    notebook = new_notebook(cells=cells, metadata={"title": "The roof · Upstairs"})
    nbformat.write(notebook, tmp_path / "notebooks" / "roof.ipynb")
    assert len(translate.update(tmp_path, "de")) == len(GERMAN)
    translations = catalogue.read(tmp_path, "de")
    for original, text in GERMAN.items():
        translations[original].string = text
    catalogue.source(tmp_path, "de").write_bytes(catalogue.as_po(translations))
    assert translate.update(tmp_path, "de") == []
    assert complaints(tmp_path) == []
    return tmp_path


def complaints(root):
    """What the first two tests would report."""
    translations = catalogue.read(root, "de")
    faults = [fault.partition(":")[0] for fault in catalogue.faults(translations, catalogue.collect(root))]
    return faults or [path.name for path in translate.stale(root, translations)]


def edit(root, pattern, old, new):
    [path] = root.glob(pattern)
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize(
    ("pattern", "old", "new", "expected"),
    [
        ("**/*.po", "{name} gewinnt!", "", ["missing"]),
        ("**/*.po", '"{count} Chips"', '""', ["missing"]),
        ("**/*.po", 'msgstr[1] "{count} Chips"', "", ["missing"]),
        ("**/*.po", 'msgid "Try', '#, fuzzy\nmsgid "Try', ["fuzzy"]),
        ("**/*.po", "{name} gewinnt", "{Name} gewinnt", ["other placeholders"]),
        ("**/*.po", "{name} gewinnt", "{name} gewinnt}", ["other placeholders"]),
        ("**/*.po", "{count} Chips", "Chips", ["other placeholders"]),
        ("**/*.po", "[oben](#The-roof)", "[oben](#Das-Dach)", ["other link targets"]),
        ("**/*.po", "mit `play`", "mit `spiele`", ["other code spans"]),
        ("**/*.po", "**Gewinne**", "**Gewinne", ["other marks"]),
        ("**/*.po", "gewinnt!", "siegt!", ["upstairs.mo"]),
        ("**/*.po", "Das Dach", "Oben", ["upstairs.mo", "roof.ipynb"]),
        ("**/*.mo", "gewinnt", "gewonnt", ["upstairs.mo"]),
        ("**/words.py", "wins!", "has won!", ["missing", "unused"]),
        ("**/words.py", "chips", "tokens", ["missing"]),
        ("notebooks/*.ipynb", "Try c2", "Try c3", ["missing", "unused"]),
        ("notebooks/*.ipynb", "agent 3", "agent 4", ["roof.ipynb"]),
        ("notebooks/de/*.ipynb", "Probiere", "Teste", ["roof.ipynb"]),
    ],
)
def test_each_kind_of_fault_is_noticed(project, pattern, old, new, expected):
    edit(project, pattern, old, new)
    assert complaints(project) == expected


def test_a_twin_keeps_its_outputs_until_its_text_changes(project):
    path = project / "notebooks/de/roof.ipynb"
    twin = nbformat.read(path, 4)
    twin.cells[-1].update(execution_count=2, outputs=[new_output("stream", text="Engstellen:")])
    nbformat.write(twin, path)
    translate.update(project, "de")
    assert nbformat.read(path, 4) == twin
    edit(project, "notebooks/*.ipynb", "agent 3", "agent 4")
    translate.update(project, "de")
    assert nbformat.read(path, 4).cells[-1].outputs == []


def test_a_missing_twin_is_written_and_an_orphan_removed(project):
    (project / "notebooks/de/roof.ipynb").rename(project / "notebooks/de/old.ipynb")
    assert complaints(project) == ["old.ipynb", "roof.ipynb"]
    translate.update(project, "de")
    assert [path.name for path in project.glob("notebooks/de/*")] == ["roof.ipynb"]


def test_changed_english_keeps_its_old_translation_as_a_fuzzy_one(project):
    edit(project, "**/words.py", "wins!", "wins.")
    assert translate.update(project, "de") == ["fuzzy: '{name} wins.'"]
    assert catalogue.read(project, "de")["{name} wins."].string == "{name} gewinnt!"
    assert b"gewinnt" not in catalogue.source(project, "de").with_suffix(".mo").read_bytes()


def test_a_twin_has_the_same_code_and_its_links_follow_the_headings(project):
    twin = nbformat.read(project / "notebooks/de/roof.ipynb", 4)
    assert twin.metadata.title == "Das Dach · Upstairs"
    assert [cell.source for cell in twin.cells] == [
        'from upstairs.i18n import set_language\n\nset_language("de")',
        "# Das Dach\n\n- **Gewinne** mit `play`, siehe [oben](#Das-Dach).\n\n```\nas it is\n```",
        'game.play("agent 3 c1")  # Probiere c2.\nprint("Engstellen:", "Vault", "# 1")  # fmt: skip',
    ]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_link_to_an_english_section_leads_to_that_section_in_every_twin(language):
    def sections(notebook):
        texts = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
        headings = re.findall(r"^##+ .*", "\n".join(texts), re.MULTILINE)
        return [notebook_text.anchors({"cells": [new_markdown_cell(one)]}, str).keys() for one in headings]

    for name, notebook in catalogue.notebooks(ROOT).items():
        twin = json.loads((ROOT / "notebooks" / language / name).read_bytes())
        for english, translated in zip(sections(notebook), sections(twin), strict=True):
            assert english <= translated, name


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_twin_is_a_valid_notebook_whose_links_lead_somewhere(language):
    folder, followed = ROOT / "notebooks" / language, 0
    twins = {path.name: json.loads(path.read_bytes()) for path in folder.glob("*.ipynb")}
    for name, twin in twins.items():
        nbformat.validate(twin)
        text = "".join(line for cell in twin["cells"] for line in cell["source"])
        for file, anchor in re.findall(r"\]\((?!http)([^#)]*)(#[^)]*\))?", text):
            assert (folder / (file or name)).exists(), f"{name}: {file}"
            assert not anchor or anchor in notebook_text.anchors(twins[file or name], str), (
                f"{name}: {anchor}"
            )
            followed += 1
    assert followed > 10
