"""What the server answers, over plain HTTP, and what it leaves in the terminal and on the disk."""

import gzip
import json
import os
import re
import signal
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import psutil
import pytest
from click.testing import CliRunner

from tests.browser import harness
from tests.serving.client import Client
from upstairs.cli.group import upstairs
from upstairs.hosting import DATA_VARIABLE
from upstairs.serving.addresses import CannotServe
from upstairs.serving.instances import running_instance
from upstairs.serving.jupyterlab_copy import copy_notebooks
from upstairs.serving.kernels import POOL_SIZE

HOME = "/voila/render/home.ipynb"
THREADS = "OPENBLAS_NUM_THREADS"
GONE = "/api/kernels/0-0-0-0-0"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such limit or signal.")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Room for two pages, on an awkward system, in a folder with settings for some other Voila."""
    folder = tmp_path_factory.mktemp("server")
    (folder / "voila.json").write_text(json.dumps({"VoilaConfiguration": {"template": "other"}}))
    (folder / "awkward_system.py").write_bytes(Path(__file__).with_name("awkward_system.py").read_bytes())
    options = ("--no-browser", "--port", "{port}", "--max-pages", 2)
    variables = {THREADS: "8"}
    with harness.Server("awkward_system", *options, cwd=folder, forked=True, variables=variables) as server:
        harness.wait_for(lambda: "Ctrl-C" in server.log, "the address")
        yield server


@pytest.fixture(scope="module")
def with_token(tmp_path_factory):
    """On every address. Its temporary folder is too long for socket files, as on macOS."""
    variables = {"TMPDIR": str(tmp_path_factory.mktemp("long" * 7))}
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    with harness.app_server("--host", host, forked=True, variables=variables) as server:
        harness.wait_for(lambda: "Ctrl-C" in server.log, "the address")
        server.token = re.search(r"\?token=(\w+)", server.log)[1]
        yield server


def quietly(server):
    before = server.log
    yield Client(server.url)
    assert server.log == before


@pytest.fixture
def client(running):
    """The test fails if the terminal shows anything."""
    yield from quietly(running)


@pytest.fixture
def stranger(with_token):
    """The test fails if the terminal shows anything."""
    yield from quietly(with_token)


@posix_only
def test_the_limit_on_open_files_is_raised(running):
    process = psutil.Process(running.process.pid)
    if not hasattr(process, "rlimit"):
        pytest.skip("This system does not tell another process's limits.")
    soft, hard = process.rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 10_240) > 256


def test_numpy_gets_one_thread_in_each_kernel(running):
    assert harness.wait_for(running.kernels, "a kernel")[0].environ()[THREADS] == "1"


def test_a_page_sets_or_renews_the_visitors_cookie_and_shows_nothing_of_it(client):
    def cookie_after(sent):
        client.leave(page := client.ask(HOME, Cookie=f"upstairs-visitor={sent}"))
        cookie = SimpleCookie("; ".join(page.headers.get_all("Set-Cookie")))["upstairs-visitor"]
        assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", "34560000")
        assert not re.search(f"{cookie.value}|{sha256(cookie.value.encode()).hexdigest()}", page.text)
        return cookie.value

    given = cookie_after("../guessed")
    assert (len(bytes.fromhex(given)), cookie_after(given)) == (32, given)


def test_a_page_is_in_its_language_and_its_files_are_typed_packed_and_cached(client):
    page = client.ask("/voila/render/de/home.ipynb?template=other&theme=other")
    client.leave(page)
    assert '<html lang="de">' in page.text
    assert "Neu laden" in page.text
    assert not re.findall(r"""["']https://[^"']*""", page.text)
    extensions = [
        f"/voila/labextensions/{one['name']}/{one['load']}" for one in page.config["federated_extensions"]
    ]
    files = re.findall(r'(?:src|href)="(/[^"]*)"', page.text)
    assert len(files) >= 4
    assert len(extensions) >= 3
    for path in files + extensions:
        answer = client.ask(path, Accept_Encoding="gzip")
        assert answer.headers.get_content_type() == ("text/css" if ".css" in path else "text/javascript"), (
            path
        )
        assert len(answer.body) < len(gzip.decompress(answer.body)), path
        assert re.search(r"max-age=\d{8}", answer.headers["Cache-Control"]), path


def test_a_page_leaves_compiled_templates_and_nothing_in_the_history_of_ipython(client, running):
    page = client.ask(HOME)
    arguments = running.kernels()[0].cmdline()
    client.leave(page)
    assert list(Path(arguments[arguments.index("-f") + 1]).parent.glob("__jinja2_*"))
    assert [path.name for path in running.folder.glob("IPYTHONDIR/*/history*")] == []
    assert list(running.folder.glob("IPYTHONDIR/profile_default"))


@pytest.mark.parametrize(
    "path",
    [
        "/nothing",
        "/favicon.ico",
        "/voila/render/nothing.ipynb",
        "/voila/render/de",
        "/voila/render/play",
        "/voila/render/%00.ipynb",
        f"/voila/render/{'x' * 300}.ipynb",
        "/voila/files/home.ipynb",
        "/voila/api/contents",
        "/voila/static/nothing.js",
        "/voila/templates/nothing",
        "/voila/labextensions/nothing.js",
        "/voila/api/themes/nothing.css",
    ],
    ids=lambda path: path[:30],
)
def test_a_wrong_address_gets_our_page_in_the_visitors_language(client, path):
    for language, heading in (("en", "There is no such page"), ("de", "Diese Seite gibt es nicht")):
        answer = client.ask(path, Accept_Language=language)
        assert (answer.status, answer.heading) == (404, heading)
        assert f'<html lang="{language}">' in answer.text
        assert '<a href="/">' in answer.text


def test_other_refusals_get_a_page_too(client):
    for answer in (client.ask(HOME, Host="elsewhere.invalid"), client.ask(HOME, {})):
        assert (answer.status, answer.heading) == (403, "This request was refused")


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
@pytest.mark.parametrize("kind", ["image", "iframe", "script", "object", "empty"])
def test_another_site_cannot_embed_a_page(client, site, kind):
    for path in ("/", HOME):
        assert client.ask(path, Sec_Fetch_Site=site, Sec_Fetch_Dest=kind).status == 403


def test_a_link_on_another_site_works_once_it_is_followed(client):
    link = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    assert client.ask(HOME, Sec_Purpose="prefetch;prerender", **link).status == 403
    assert client.leave(client.ask(HOME, **link)).status == 204


def test_a_login_is_not_sent_along_with_another_sites_pictures_and_frames(stranger, with_token):
    assert "SameSite=Lax" in stranger.ask(f"/nothing?token={with_token.token}").headers["Set-Cookie"]


def test_a_second_start_leads_to_the_server_that_runs(running, monkeypatch):
    monkeypatch.setenv(DATA_VARIABLE, str(running.folder / DATA_VARIABLE))
    again = ["--no-browser", "--port", str(running.port)]
    assert running_instance(running.port, {}, new_token=False).pid == running.process.pid
    assert CliRunner().invoke(upstairs, again).output == f"Upstairs is already running at {running.url}/\n"


@posix_only
def test_a_second_start_says_if_that_server_is_paused(running, monkeypatch):
    monkeypatch.setenv(DATA_VARIABLE, str(running.folder / DATA_VARIABLE))
    (process := psutil.Process(running.process.pid)).suspend()
    try:
        harness.wait_for(lambda: process.status() == psutil.STATUS_STOPPED, "the pause")
        with pytest.raises(CannotServe, match="paused"):
            running_instance(running.port, {}, new_token=False)
    finally:
        process.resume()


def test_a_folder_serves_only_the_apps_pages_and_notebooks_that_show_a_page(tmp_path):
    copy_notebooks(tmp_path)
    (tmp_path / "playing-well.ipynb").write_text("It is cut sh")
    (tmp_path / ".originals.json").write_text("{}")
    (tmp_path / ".originals.json").chmod(0o444)
    scratch = nbformat.v4.new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w')  # Page()")
    for name in ("Untitled", "de/mine"):
        nbformat.write(nbformat.v4.new_notebook(cells=[scratch]), tmp_path / f"{name}.ipynb")
    template = (tmp_path / "template.ipynb").read_bytes()
    (tmp_path / "mine.ipynb").write_bytes(template)
    (tmp_path / "cut.ipynb").write_bytes(template[:-99])
    with harness.app_server("--folder", tmp_path, forked=True) as server:
        client = Client(server.url)
        for name in ("Untitled", "de/Untitled"):
            assert client.ask(f"/voila/render/{name}.ipynb").status == 404
        for name in ("cut", "playing-well"):
            assert client.ask(f"/voila/render/{name}.ipynb").heading == "This notebook cannot be read"
        page = client.ask("/voila/render/mine.ipynb", Accept_Language="de")
        assert (page.url, client.leave(page).status) == ("/voila/render/mine.ipynb", 204)
        assert "no Page was found in them: Untitled.ipynb, de/mine.ipynb" in server.log
        assert "could not be brought up to date (Permission denied)" in server.log
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("path", ["/voila/tree", "/logout"])
def test_without_a_token_these_lead_home(client, path):
    page = client.ask(path)
    assert (page.url, client.leave(page).status) == (HOME, 204)


@pytest.mark.parametrize(
    ("accepted", "chosen", "page"),
    [
        ("", "", "home"),
        ("en-GB,de;q=0.8", "", "home"),
        ("tr,de;q=0.9,en;q=0.8", "", "de/home"),
        ("en", "de", "de/home"),
        ("de", "en", "home"),
        ("de", "../other", "de/home"),
    ],
)
def test_the_apps_address_leads_to_the_right_home_page(stranger, accepted, chosen, page):
    login = stranger.ask("/?a=b", Accept_Language=accepted, Cookie=f"upstairs-language={chosen}")
    assert parse_qs(urlsplit(login.url).query) == {"next": [f"/voila/render/{page}.ipynb?a=b"]}


def test_a_link_from_outside_leads_to_the_visitors_language_before_it_uses_a_kernel(client):
    for referrer, folder in (("http://elsewhere.invalid/", "de/"), (client.url + HOME, "")):
        page = client.ask("/voila/render/learn.ipynb?a=b", Accept_Language="de", Referer=referrer)
        client.leave(page)
        assert page.url == f"/voila/render/{folder}learn.ipynb?a=b"


def test_tabs_from_before_a_restart_are_turned_away_quietly(client, stranger):
    socket_headers = {"Upgrade": "websocket", "Connection": "Upgrade"}
    for visitor, status in ((client, 404), (stranger, 403)):
        stale = f"username-localhost-{urlsplit(visitor.url).port}=stale"
        assert visitor.ask(GONE, Cookie=stale).status == status
        assert visitor.ask(f"{GONE}/channels?session_id=1", **socket_headers).status == status
    assert stranger.ask("/voila/api/shutdown/0-0-0-0-0", {}).status == 403


def test_logging_in_and_out(stranger, with_token):
    login = stranger.ask(f"{HOME}?token=old")
    assert login.heading == "This server needs its token"
    form = {"_xsrf": re.search(r'name="_xsrf" value="(.*?)"', login.text)[1]}
    wrong = stranger.ask(login.url, form | {"password": "<b>"}, Accept_Language="de")
    assert (wrong.status, wrong.heading) == (401, "Das ist nicht das Token dieses Servers")
    assert stranger.ask(login.url, form | {"password": with_token.token}).config["kernelId"]
    assert with_token.log.endswith("Press Ctrl-C to stop.\n")
    assert stranger.ask("/logout").heading == "You are logged out"
    assert stranger.ask(HOME).heading == "This server needs its token"


def test_kernels_on_tcp_get_ports_that_the_system_gives_to_nobody_else(with_token):
    def ports():
        files = (Path(kernel.cmdline()[kernel.cmdline().index("-f") + 1]) for kernel in with_token.kernels())
        return [
            port
            for file in files
            for key, port in json.loads(file.read_text()).items()
            if key.endswith("_port")
        ]

    found = harness.wait_for(ports, "a kernel")
    assert 10_000 <= min(found) <= max(found) < 32_768
    assert len(set(found)) == len(found)


def test_every_printed_address_works(with_token):
    urls = re.findall(r"(http://\S+)/\?token", with_token.log)
    assert urls
    for url in urls:
        assert Client(url).ask("/login").status == 200


def test_a_full_server_turns_newcomers_away_but_lets_its_visitors_move_on(running):
    clients = [Client(running.url) for _visitor in range(4)]
    with ThreadPoolExecutor(len(clients)) as at_once:
        pages = list(at_once.map(lambda client: client.ask(HOME), clients))
    visits = sorted(zip(clients, pages, strict=True), key=lambda visit: visit[1].status)
    assert [page.status for _client, page in visits] == [200, 200, 503, 503]
    (first, first_page), (second, second_page), (late, refusal), _other = visits
    assert refusal.heading == "Upstairs is full"
    assert running.log.count("--max-pages") == 1

    more = [first.ask(HOME) for _tab in range(POOL_SIZE + 1)]
    assert [page.status for page in more] == [200] * POOL_SIZE + [503]
    assert len(running.kernels()) == 2 + POOL_SIZE
    for page in (first_page, *more[:-1]):
        first.leave(page)
    assert late.leave(late.ask(HOME)).status == second.leave(second_page).status == 204
    assert "Traceback" not in running.log


def test_a_visitor_who_leaves_while_the_cells_run_leaves_no_kernel(running, client):
    with socket.create_connection(("localhost", running.port)) as connection:
        connection.sendall(b"GET /voila/render/07-traps.ipynb HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with connection.makefile("rb") as lines:
            kernel_id = next(filter(None, (re.search(rb'"kernelId": "(.*?)"', line) for line in lines)))[1]
    harness.wait_for(lambda: client.ask(f"/api/kernels/{kernel_id.decode()}").status == 404, "its end")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_every_way_to_stop_leaves_nothing_behind(name, monkeypatch):
    """The browser tests press Ctrl-C."""
    # pytest's own folders have paths too long for socket files.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        # The test run itself may be under nohup.
        before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
        with harness.app_server() as server:
            signal.signal(signal.SIGHUP, before)
            kernels = harness.wait_for(server.kernels, "a kernel")
            assert list(Path(folder).iterdir())
            server.process.send_signal(getattr(signal, name))
            assert server.process.wait(60) == 0
            assert psutil.wait_procs(kernels, timeout=10)[1] == []
            assert list(Path(folder).iterdir()) == []
            assert server.log.endswith("Press Ctrl-C to stop.\n")
