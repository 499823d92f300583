import socket

import pytest
from click.testing import CliRunner

from upstairs.cli.group import upstairs
from upstairs.serving import addresses, server


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_a_busy_port_gets_a_helpful_line(busy_port):
    result = CliRunner().invoke(upstairs, ["--port", str(busy_port), "--host", "127.0.0.1"])
    assert result.exit_code == 1
    assert f"Port {busy_port} is in use." in result.stderr


def test_without_a_port_a_later_free_one_serves(busy_port, monkeypatch):
    monkeypatch.setattr(addresses, "DEFAULT_PORT", busy_port)
    [claimed] = addresses.claim("127.0.0.1", None)
    with claimed:
        assert claimed.getsockname()[1] > busy_port


def test_a_missing_browser_gets_a_helpful_line(monkeypatch, capsys):
    monkeypatch.setattr(server.webbrowser, "open", lambda url: False)
    server._open_browser("http://localhost:8866/")
    assert "No browser could be started" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("localhost", True),
        ("127.0.0.1", True),
        ("::1", True),
        ("0.0.0.0", False),
        ("", False),
        ("school", False),
    ],
)
def test_only_this_computer_goes_without_a_token(host, local):
    assert addresses.is_local(host) == local
