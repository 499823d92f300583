"""Run docs/jupyterhub_config.py with a real JupyterHub and PostgreSQL, and use it as two users would.

It needs root on Debian, with postgresql, node-configurable-http-proxy and python3-venv. It adds a group and
two users to this machine, and removes them again. Run it from the repository's root, with the test extra:
``python -m scripts.rehearse_hub``.
"""

import contextlib
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, expect, sync_playwright

from scripts import rehearsal
from scripts.rehearsal import run, step
from tests.browser import friends, harness
from tests.storage.postgres import Postgres
from upstairs import Game
from upstairs.hosting import DATABASE_VARIABLE
from upstairs.serving.addresses import spare_port

SYSTEM_PYTHON = "/usr/bin/python3"
"""One that every user may run."""


class Account(NamedTuple):
    name: str
    password: str


class HubVisitor(harness.Visitor):
    """On a hub, a browser stores each user's entries under their name."""

    user = ""

    def stored(self, key: str) -> str | None:
        place = "sessionStorage" if key.startswith("tab:") else "localStorage"
        return self.page.evaluate(f"(key) => {place}.getItem(key)", f"upstairs:1@{self.user}:{key}")

    def stored_game(self) -> Game:
        return Game.loads(json.loads(self.stored(self.stored("tab:game")))["text"])


@contextlib.contextmanager
def accounts(count: int) -> Iterator[tuple[str, list[Account]]]:
    """A new group, and users in it. No name is one that the machine has already."""
    group = f"upstairs{secrets.token_hex(3)}"
    users = [Account(f"{group}u{number}", secrets.token_urlsafe()) for number in range(count)]
    with contextlib.ExitStack() as undo:
        run("groupadd", group)
        undo.callback(run, "groupdel", group)
        for name, password in users:
            run("useradd", "--create-home", "--groups", group, name)
            undo.callback(run, "userdel", "--force", "--remove", name)
            subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)
        yield group, users


def install(folder: Path) -> Path:
    """Gives the environment's Python."""
    folder.chmod(0o755)
    python = rehearsal.fresh_environment(folder / "venv", SYSTEM_PYTHON)
    source = rehearsal.tracked_copy(folder / "source")
    run(python, "-m", "pip", "install", f"{source}[postgres]", "jupyterhub", "jupyterhub-idle-culler")
    shutil.rmtree(source)
    return python


def hub_server(python: Path, group: str, database: str) -> harness.Server:
    """Only the group and the ports differ from the configuration that is shipped."""
    options = (
        f"--config={rehearsal.ROOT / 'docs' / 'jupyterhub_config.py'}",
        "--url=http://127.0.0.1:{port}",
        f"--JupyterHub.hub_port={spare_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{spare_port()}",
        f"--PAMAuthenticator.allowed_groups={group}",
    )
    # A Node.js that is not Debian's own would not find the proxy's modules.
    variables = {DATABASE_VARIABLE: database, "NODE_PATH": "/usr/share/nodejs"}
    return harness.Server("jupyterhub", *options, python=python, variables=variables)


def log_in(visitor: HubVisitor, url: str, account: Account) -> HubVisitor:
    page, visitor.user = visitor.page, account.name
    page.goto(url)
    page.get_by_label("Username").fill(account.name)
    page.get_by_label("Password").fill(account.password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"**/user/{account.name}/voila/**")
    visitor.loaded()
    return visitor


def use(browser: Browser, hub: harness.Server, users: list[Account]) -> None:
    with step("The first user logs in, has the home page, and finishes a task"):
        ada = log_in(HubVisitor(browser), hub.url, users[0])
        rehearsal.finish_a_task(ada)

    with step("She opens a room, whose invitation has neither her name nor a token"):
        ada.follow("Upstairs")
        ada.follow("Play with friends")
        friends.open_room(ada, "Ada")
        link = friends.invitation(ada)
        assert users[0].name not in link, link
        assert "token" not in link, link

    with step("The link leads the second user through the login and his own server's start to a seat"):
        ben = log_in(HubVisitor(browser), link, users[1])
        friends.take_seat(ben, "Ben")

    with step("They play the game to its end"):
        assert friends.play({"Ada": ada, "Ben": ben}).outcome

    with step("He is not let into her server"):
        ben.page.goto(ada.page.url)
        expect(ben.page.get_by_role("heading", name="403")).to_be_visible()

    with step("At her browser he has his own copy of their game, but neither her stars nor her tower"):
        ada.follow("Build")
        ada.page.get_by_label("Name of the tower").fill("Half typed by Ada")
        ada.page.goto(f"{hub.url}/hub/logout")
        ben = log_in(ada, hub.url, users[1])
        expect(ben.page.get_by_role("link", name="Back to your game")).to_be_visible()
        expect(ben.page.get_by_role("progressbar").first).to_have_accessible_name(re.compile("^0 of "))
        rehearsal.finish_a_task(ben)
        ben.follow("Build")
        expect(ben.page.get_by_label("Name of the tower")).to_have_value("Headquarters")

    with step("The service that ends idle servers is allowed to see them"):
        assert re.search(r"200 GET /hub/api/users\?state=.*idle-culler", hub.log)
    assert "A callback failed" not in hub.log


def main() -> None:
    if os.geteuid():
        sys.exit("A hub starts each user's server as that user, so this needs root.")
    with contextlib.ExitStack() as running:
        with step("Upstairs and JupyterHub install in a fresh environment"):
            python = install(Path(running.enter_context(tempfile.TemporaryDirectory())))
        with step("PostgreSQL and the hub start"):
            database = running.enter_context(Postgres(durable=True)).new_database()
            group, users = running.enter_context(accounts(2))
            hub = running.enter_context(hub_server(python, group, database))
        try:
            harness.wait_for(lambda: "JupyterHub is now running" in hub.log, "the hub")
            use(harness.launch(running.enter_context(sync_playwright())), hub, users)
        except Exception:
            print(hub.log[-10_000:], file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
