"""The token for other devices lasts from one start to the next."""

import os

import pytest

from upstairs.hosting import DATA_VARIABLE
from upstairs.serving.addresses import CannotServe, cookie_secret, kept_token


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data" / "token"


def test_it_is_kept_until_it_is_renewed_and_logins_end_with_it(file):
    first, again, renewed = kept_token(), kept_token(), kept_token(renew=True)
    assert first == again != renewed == kept_token()
    assert cookie_secret(first) == cookie_secret(again) != cookie_secret(renewed)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes.")
def test_only_its_owner_can_read_it(file):
    first = kept_token()
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o644)
    assert kept_token() != first
    assert file.stat().st_mode & 0o777 == 0o600


def test_an_emptied_file_does_not_open_the_server(file):
    kept_token()
    file.write_text("\n")
    assert len(kept_token()) == 24


def test_a_folder_that_cannot_hold_it_is_named(file):
    file.parent.write_text("A file is in the way.")
    with pytest.raises(CannotServe, match="UPSTAIRS_DATA_FOLDER"):
        kept_token()
