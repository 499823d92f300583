"""Starting `upstairs` while it runs, or after its port was taken. This process plays the first server."""

import contextlib
import json
import socket

import pytest
from click.testing import CliRunner

from upstairs.cli.group import upstairs
from upstairs.hosting import DATA_VARIABLE, DATABASE_VARIABLE
from upstairs.serving import addresses, instances, server
from upstairs.serving.addresses import kept_token
from upstairs.serving.jupyterlab_copy import copy_notebooks


class Computer:
    """The usual port and the next are two spare ones, and a start ends where it would begin to answer."""

    def __init__(self, monkeypatch, closing):
        self.usual, self.next, self.other = (addresses.spare_port() for _port in range(3))
        self.opened, self.servers, self._closing = [], [], closing
        monkeypatch.setattr(addresses, "DEFAULT_PORT", self.usual)
        monkeypatch.setattr(addresses, "usual_ports", lambda used: [self.usual, *used, self.next])
        monkeypatch.setattr(server.webbrowser, "open", lambda url: self.opened.append(url) or True)
        monkeypatch.setattr(server, "run", self._run)

    def _run(self, instance, sockets, *_how):
        self.servers.append([self._closing.enter_context(one) for one in sockets])

    @property
    def ports(self):
        return [sockets[0].getsockname()[1] for sockets in self.servers]

    def start(self, *options):
        return CliRunner().invoke(upstairs, list(map(str, options)), catch_exceptions=False)

    def stop(self):
        for one in self.servers.pop():
            one.close()


@pytest.fixture
def computer(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path / "data"))
    monkeypatch.setenv(DATABASE_VARIABLE, "")
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as closing:
        yield Computer(monkeypatch, closing)


@contextlib.contextmanager
def taken(port, records):
    """Another program has the port, and the server that had it has ended."""
    for file in records.glob("data/servers/*.json"):
        file.write_text(json.dumps(json.loads(file.read_text()) | {"pid": 2**31 - 1}))
    with socket.create_server(("127.0.0.1", port)):
        yield


def test_a_second_start_opens_the_one_that_runs(computer):
    assert computer.start().output == ""
    again, address = computer.start(), f"http://localhost:{computer.usual}/"
    assert (again.exit_code, again.output) == (0, f"Upstairs is already running at {address}\n")
    assert computer.start("--no-browser", "--port", computer.usual).exit_code == 0
    assert (computer.ports, computer.opened) == ([computer.usual], [address])


def test_one_with_a_token_and_a_folder_is_opened_with_its_token(computer, tmp_path):
    copy_notebooks(tmp_path / "own")
    computer.start("--host", "127.1", "--folder", "own")
    for options in ((), ("--host", "127.1", "--folder", tmp_path / "own")):
        assert f"It serves the notebooks in {tmp_path / 'own'}" in computer.start(*options).output
    assert computer.opened == [f"http://127.1:{computer.usual}/?token={kept_token()}"] * 2
    assert kept_token() not in (tmp_path / f"data/servers/{computer.usual}.json").read_text()


@pytest.mark.parametrize(
    "option", [("--host", "127.1"), ("--folder", "own"), ("--max-pages", 3), ("--database", "sqlite:///a.db")]
)
def test_another_option_is_neither_dropped_nor_moved_to_another_port(computer, tmp_path, option):
    copy_notebooks(tmp_path / "own")
    computer.start()
    refusal = computer.start(*option)
    assert (refusal.exit_code, computer.ports, computer.opened) == (1, [computer.usual], [])
    assert f"but not with your {option[0]}." in refusal.stderr
    computer.start(*option, "--port", computer.other)
    assert computer.ports == [computer.usual, computer.other]


def test_a_server_on_a_port_of_its_own_stands_in_only_for_its_like(computer):
    computer.start("--port", computer.other, "--max-pages", 3)
    computer.start("--max-pages", 3)
    computer.start()
    assert computer.opened == [f"http://localhost:{computer.other}/"]
    assert computer.ports == [computer.other, computer.usual]


def test_no_new_token_is_made_while_the_old_one_still_lets_people_in(computer):
    computer.start("--host", "127.1")
    token, refusal = kept_token(), computer.start("--new-token", "--port", computer.other)
    assert (refusal.exit_code, kept_token()) == (1, token)
    computer.stop()
    computer.start("--new-token")
    assert kept_token() != token


def test_the_record_of_a_server_that_has_ended_stops_nothing(computer):
    computer.start()
    computer.stop()  # Its process id is still that of a living process.
    assert (computer.start().output, computer.ports, computer.opened) == ("", [computer.usual], [])


def test_if_another_program_has_the_port_it_takes_the_same_other_one_each_time(computer, tmp_path):
    computer.start()
    computer.stop()
    with taken(computer.usual, tmp_path):
        for _start in range(2):
            said = computer.start().output
            assert said == f"Port {computer.usual} is in use, so this is port {computer.next}.\n"
            assert (computer.ports, computer.opened) == ([computer.next], [])
            assert (
                f"already running at http://localhost:{computer.next}/"
                in computer.start("--no-browser").output
            )
            computer.stop()
    assert (computer.start().output, computer.ports) == ("", [computer.usual])


def test_a_port_that_was_asked_for_must_be_free(computer, tmp_path):
    computer.start("--port", computer.other)
    computer.stop()
    with taken(computer.other, tmp_path):
        refusal = computer.start("--port", computer.other)
        assert (refusal.exit_code, "is in use by another program" in refusal.stderr) == (1, True)


def test_at_another_host_it_says_where_the_work_is(computer):
    computer.start()
    computer.stop()
    assert f"was at http://localhost:{computer.usual}/" in computer.start("--host", "127.0.0.1").output


@pytest.mark.parametrize(
    "damage",
    ["", "[]", "{}", {"pid": -1}, {"pid": "1"}, {"urls": []}, {"options": 3}, {"started_at": None}],
    ids=str,
)
def test_a_damaged_record_is_passed_over(computer, tmp_path, damage):
    computer.start()
    computer.stop()
    [file] = tmp_path.glob("data/servers/*")
    file.write_text(damage if isinstance(damage, str) else json.dumps(json.loads(file.read_text()) | damage))
    assert (computer.start().output, computer.ports) == ("", [computer.usual])
    assert instances.running_instance(None, {}, new_token=False).port == computer.usual


def test_it_starts_without_a_data_folder(computer, tmp_path):
    (tmp_path / "data").write_text("A file is in the way.")
    assert (computer.start().exit_code, computer.ports) == (0, [computer.usual])
