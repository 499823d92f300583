"""`upstairs lab` hands out the notebooks, keeps them fresh, and never overwrites an edit."""

import json
import sys
from urllib.request import Request, urlopen

import nbformat
import pytest
from click.testing import CliRunner

from tests.browser import harness
from upstairs.cli.group import upstairs
from upstairs.resources import NOTEBOOKS
from upstairs.serving import jupyterlab_copy


def write(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), path)


def code_in(path):
    return nbformat.read(path, 4).cells[0].source


@pytest.fixture
def source(tmp_path):
    for name in ("home.ipynb", "de/home.ipynb", ".ipynb_checkpoints/home.ipynb"):
        write(tmp_path / "source" / name, "old")
    return tmp_path / "source"


@pytest.fixture
def folder(tmp_path, source):
    assert jupyterlab_copy.copy_notebooks(tmp_path / "own", source) == (
        ["de/home.ipynb", "home.ipynb"],
        [],
        [],
        {},
    )
    return tmp_path / "own"


def test_a_missing_notebook_is_added_and_the_users_own_stays(source, folder):
    (folder / "home.ipynb").rename(folder / "mine.ipynb")
    write(source / "new.ipynb", "new")
    assert jupyterlab_copy.copy_notebooks(folder, source) == (["home.ipynb", "new.ipynb"], [], [], {})
    assert [code_in(folder / f"{name}.ipynb") for name in ("home", "mine", "new")] == ["old", "old", "new"]


def test_an_unchanged_notebook_follows_every_release(source, folder):
    for release in ("second", "third"):
        write(source / "home.ipynb", release)
        assert jupyterlab_copy.copy_notebooks(folder, source) == ([], ["home.ipynb"], [], {})
        assert code_in(folder / "home.ipynb") == release


def test_running_a_notebook_is_no_edit(source, folder):
    notebook = nbformat.read(folder / "home.ipynb", 4)
    notebook.metadata.language_info = {"name": "python"}
    notebook.cells[0].update(execution_count=7, outputs=[nbformat.v4.new_output("stream", text="hello")])
    nbformat.write(notebook, folder / "home.ipynb")
    assert jupyterlab_copy.copy_notebooks(folder, source) == ([], [], [], {})
    assert "hello" in (folder / "home.ipynb").read_text()
    write(source / "home.ipynb", "new")
    assert jupyterlab_copy.copy_notebooks(folder, source) == ([], ["home.ipynb"], [], {})


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data.replace(b'"old"', b'"mine"'),
        lambda data: data.replace(b'"metadata": {}', b'"metadata": {"tags": ["mine"]}', 1),
        lambda data: data[:40],
        lambda _data: b"[1]",
        lambda _data: b"\xff\xfe\x00",
    ],
    ids=["code", "tag", "cut short", "other JSON", "binary"],
)
def test_an_edit_is_never_overwritten(source, folder, edit):
    path = folder / "home.ipynb"
    path.write_bytes(edited := edit(path.read_bytes()))
    assert jupyterlab_copy.copy_notebooks(folder, source) == ([], [], [], {})
    write(source / "home.ipynb", "new")
    for _again in range(2):
        changes = jupyterlab_copy.copy_notebooks(folder, source)
        assert changes == ([], [], ["home.ipynb"], {})
        assert path.read_bytes() == edited
    assert "home.ipynb keeps your edits." in jupyterlab_copy.describe(folder, changes)


@pytest.mark.parametrize("record", ["", "[]", '{"home.ipynb": 1}'])
def test_with_a_damaged_record_nothing_is_overwritten(source, folder, record):
    write(folder / "home.ipynb", "mine")
    (folder / jupyterlab_copy.RECORD).write_text(record)
    jupyterlab_copy.copy_notebooks(folder, source)
    assert code_in(folder / "home.ipynb") == "mine"


def test_an_update_that_fails_is_reported_stops_no_other_and_is_tried_again(source, folder):
    for name in ("de/home.ipynb", "home.ipynb"):
        write(source / name, "new")
    (folder / "de/home.ipynb").chmod(0o444)
    changes = jupyterlab_copy.copy_notebooks(folder, source)
    assert changes == ([], ["home.ipynb"], [], {"de/home.ipynb": "Permission denied"})
    assert "could not be brought up to date (Permission denied)" in jupyterlab_copy.describe(folder, changes)
    (folder / "de/home.ipynb").chmod(0o644)
    assert jupyterlab_copy.copy_notebooks(folder, source) == ([], ["de/home.ipynb"], [], {})


def test_a_copy_that_is_up_to_date_need_not_be_writable(source, folder):
    (folder / jupyterlab_copy.RECORD).chmod(0o444)
    assert jupyterlab_copy.copy_notebooks(folder, source) == ([], [], [], {})


def test_an_unwritable_folder_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(upstairs, ["lab", "--folder", str(tmp_path / "file" / "notebooks")])
    assert result.exit_code == 1
    assert result.output.startswith(f"The notebooks cannot be kept in {tmp_path / 'file' / 'notebooks'}: ")
    assert result.output.count("\n") == 1


def test_jupyterlab_opens_on_the_copy_with_this_python_in_the_users_language(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    foreign = tmp_path / "jupyter" / "kernels" / "python3"
    foreign.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Another", "language": "python"}
    (foreign / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("JUPYTER_TOKEN", "secret")
    options = ("--port", "{port}", "--no-browser", "--allow-root")
    with harness.Server("upstairs", "lab", *options, cwd=tmp_path) as server:

        def get(path):
            return urlopen(Request(server.url + path, headers={"Authorization": "token secret"}), timeout=60)

        with get("/") as page:
            assert "/lab/tree/de/welcome.ipynb" in page.url
        (tmp_path / "upstairs-notebooks" / "mine.txt").touch()
        with get("/api/contents") as listing:
            names = {entry["name"] for entry in json.load(listing)["content"]}
        assert names >= {"mine.txt", "de", *(path.name for path in NOTEBOOKS.glob("*.ipynb"))}
        with get("/api/kernelspecs") as specs:
            assert json.load(specs)["kernelspecs"]["python3"]["spec"]["argv"][0] == sys.executable
        assert f"Notebooks liegt in {tmp_path / 'upstairs-notebooks'}" in server.log

        # A second start leads to this server, unless it asks for another folder or port.
        launched, opened = [], []
        monkeypatch.chdir(tmp_path)
        monkeypatch.delenv("UPSTAIRS_DATABASE", raising=False)
        monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(server.folder / "JUPYTER_RUNTIME_DIR"))
        monkeypatch.setattr(jupyterlab_copy, "launch", lambda folder, _options: launched.append(folder.name))
        monkeypatch.setattr("webbrowser.open", opened.append)
        assert f"{server.url}/?token=secret" in CliRunner().invoke(upstairs, ["lab"]).output
        for others in (["--folder", "other"], ["--port", "8899"]):
            CliRunner().invoke(upstairs, ["lab", *others])
        assert (opened, launched) == ([f"{server.url}/"], ["other", "upstairs-notebooks"])


@pytest.mark.parametrize(
    ("name", "says"), [("", "holds no copy of the notebooks"), ("missing", "cannot be read: No such file")]
)
def test_a_folder_that_is_no_copy_is_not_served_or_written_to(tmp_path, name, says):
    result = CliRunner().invoke(upstairs, ["--no-browser", "--folder", str(tmp_path / name)])
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert says in result.output
