import socket
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from upstairs.cli.group import upstairs
from upstairs.serving import addresses, server
from upstairs.serving.addresses import needs_token


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_a_busy_port_gets_a_helpful_line(busy_port):
    result = CliRunner().invoke(upstairs, ["--port", str(busy_port), "--host", "127.0.0.1"])
    assert result.exit_code == 1
    assert f"Port {busy_port} is in use by another program." in result.stderr


def test_the_first_free_port_serves(busy_port):
    [claimed] = addresses.claim("127.0.0.1", [busy_port, free := addresses.spare_port()])
    with claimed:
        assert claimed.getsockname()[1] == free


def test_the_default_port_comes_first_and_then_one_where_a_browser_may_have_work():
    assert addresses.usual_ports([8870])[:4] == [8866, 8870, 8867, 8868]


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
        ("127.0.0.2", False),
        ("0.0.0.0", False),
        ("", False),
        ("school", False),
    ],
)
def test_only_localhost_goes_without_a_token(host, local):
    assert needs_token(host) != local


def test_the_addresses_are_those_of_the_sockets_the_likeliest_first(monkeypatch):
    def entries(*found):
        return [
            SimpleNamespace(family=socket.AF_INET6 if ":" in one else socket.AF_INET, address=one)
            for one in found
        ]

    def listening(*hosts):
        return [
            SimpleNamespace(family=one.family, getsockname=lambda one=one: (one.address, 1))
            for one in entries(*hosts)
        ]

    interfaces = {
        "loopback": entries("127.0.0.1", "::1"),
        "bridge": entries("172.17.0.1"),
        "wifi": entries("fe80::1%wifi", "fd00::7", "192.168.1.7"),
        "cable": entries("192.168.2.7"),
    }
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: interfaces)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: {"cable": SimpleNamespace(isup=False)})
    assert addresses.reachable_at("::", listening("::", "0.0.0.0")) == [
        "192.168.1.7",
        "172.17.0.1",
        "[fd00::7]",
    ]
    assert addresses.reachable_at("::0", listening("::")) == ["[fd00::7]"]
    assert addresses.reachable_at("0", listening("0.0.0.0")) == ["192.168.1.7", "172.17.0.1"]
    assert addresses.reachable_at("::1", listening("::1")) == ["[::1]"]
