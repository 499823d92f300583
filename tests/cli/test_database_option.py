"""What --database hands on to the kernels, and what it says about a database that does not work."""

import os

import pytest
from click.testing import CliRunner

from upstairs.cli.group import upstairs
from upstairs.hosting import DATABASE_VARIABLE
from upstairs.serving import addresses, server
from upstairs.storage.database import trouble


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The database of each server that would have been started."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(DATABASE_VARIABLE, "")
    found = []
    monkeypatch.setattr(server, "serve", lambda *_given, **_how: found.append(os.environ[DATABASE_VARIABLE]))
    return found


def run(*words):
    return CliRunner().invoke(upstairs, words, catch_exceptions=False)


def test_kernels_in_other_folders_get_the_same_file(served, tmp_path):
    assert run("--database", "sqlite:///rooms.db").stderr == ""
    assert served == [f"sqlite:///{tmp_path / 'rooms.db'}"]


def test_one_that_could_never_work_is_wrong_usage(served):
    result = run("--database", "rooms.db")
    assert (result.exit_code, served) == (2, [])
    assert "sqlite:///rooms.db" in result.stderr


def test_one_that_is_away_is_named_without_its_password_and_the_app_is_served(served, monkeypatch):
    monkeypatch.setattr(trouble, "PATIENCE", 0)
    result = run("--database", f"postgresql://ada:sesame@127.0.0.1:{addresses.spare_port()}/rooms")
    assert (result.exit_code, len(served)) == (0, 1)
    assert "Rooms will not work" in result.stderr
    assert "sesame" not in result.output
