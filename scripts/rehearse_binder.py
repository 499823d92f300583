"""Rehearse a Binder launch without Docker: read repo2docker's plan, follow it, and use the app in Chromium.

Run it from the repository's root, with the test and rehearsal extras: ``python -m scripts.rehearse_binder``.
"""

import re
import secrets
import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser, expect, sync_playwright
from playwright.sync_api import TimeoutError as Stalled

from scripts import rehearsal
from scripts.rehearsal import UV, run, step
from tests.browser import harness
from upstairs.lessons import path, solver
from upstairs.lessons.tasks import Task

BASE_URL = "/user/x/"
INSTALL = 'pip install --no-cache-dir -r "binder/requirements.txt"'
IN_THE_IMAGE = ("ipykernel", "ipywidgets", "jupyter_client", "jupyter_server", "jupyterlab", "tornado")
"""Binder's image has these already, and pip keeps those versions if they are allowed."""


def launch_paths(repository: Path) -> tuple[str, str]:
    """Where the README's two Binder links lead: the app, and JupyterLab."""
    readme = (repository / "README.md").read_text(encoding="utf-8")
    paths = [unquote(found) for found in re.findall(r"mybinder\.org/v2/\S+?\?urlpath=([\w%.-]*\w)", readme)]
    apps, labs = ([one for one in paths if one.startswith(start)] for start in ("voila/", "lab/"))
    assert len(set(apps)) == len(set(labs)) == 1, f"The README needs one launch link of each kind: {paths}"
    return apps[0], labs[0]


def read_plan(repository: Path) -> str:
    """Check the Dockerfile that repo2docker writes. Gives the Python version."""
    options = ("--no-build", "--user-name", "jovyan", "--user-id", "1000")
    plan = run(sys.executable, "-m", "repo2docker", *options, ".", cwd=repository)
    version = (repository / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
    # The name of the lock file is escaped in the Dockerfile.
    assert f"environment-2epy-2d{version.replace('.', '-2e')}-2d" in plan, f"This is not Python {version}."
    after_copying = plan.partition(" src/ ${REPO_DIR}/\n")[2]
    assert plan.count(INSTALL) == after_copying.count(INSTALL) == 1, (
        "pip must run after the files are copied."
    )
    assert after_copying.count("\nRUN ") == 1, "The plan has a step that this rehearsal does not follow."
    return version


def build(repository: Path, folder: Path, version: str) -> Path:
    """An environment like the image's, with binder/ installed into it. Gives its Python."""
    is_ours = sys.version.startswith(f"{version}.")
    base = sys.executable if is_ours else shutil.which(f"python{version}")
    assert base, f"The rehearsal needs python{version} on PATH."
    lock = (files("repo2docker") / f"buildpacks/conda/environment.py-{version}-linux-64.lock").read_text()
    pins = [
        f"{name}=={number}" for name, number in re.findall(r"/(\w+)-([\d.]+)-", lock) if name in IN_THE_IMAGE
    ]
    assert len(pins) == len(IN_THE_IMAGE), pins
    python = rehearsal.fresh_environment(folder, base)
    run(*UV, "pip", "install", "--python", python, *pins, cwd=repository)
    run(python, "-m", "pip", "install", "-r", "binder/requirements.txt", cwd=repository)
    return python


def use(browser: Browser, server: harness.Server, token: str, app_path: str, lab_path: str) -> None:
    visitor, base = harness.Visitor(browser), server.url + BASE_URL
    page, pages = visitor.page, base + app_path.rpartition("/")[0]

    with step("The launch path opens the home page"):
        visitor.open(f"{base}{app_path}?token={token}")
        expect(page.locator(".up-home")).to_be_visible()

    with step("The navigation leads to every section"):
        for section in ("Learn", "Play", "Puzzles", "Build", "Rules"):
            visitor.follow(re.compile(f"^{section}$"))
            assert page.url == f"{pages}/{section.lower()}.ipynb", page.url
            expect(page.locator(".up-nav [aria-current=page]")).to_have_text(section)
        visitor.follow("Upstairs")

    with step("A task can be finished"):
        visitor.follow("Start learning")
        rehearsal.board_is_drawn(visitor)
        task = path.stations()[0].task
        assert isinstance(task, Task)
        for move in solver.solve(task) or ():
            visitor.pick(str(move).split()[-1])
        expect(page.locator("[data-verdict=solved]")).to_be_visible()

    with step("A turn can be played"):
        game = rehearsal.play_a_turn(visitor, f"{pages}/play.ipynb")

    with step("A shared link opens the same game in another browser"):
        visitor.press("Share")
        link = page.get_by_role("textbox", name="Link", exact=True).input_value()
        assert link.startswith(f"{pages}/play.ipynb#game="), link
        friend = harness.Visitor(browser)
        friend.open(link.replace("#", f"?token={token}#"))
        rehearsal.board_is_drawn(friend)
        assert friend.stored_game().position == game.position
        friend.leave()

    with step("A German browser is led to the German pages, and can switch back"):
        german = harness.Visitor(browser, locale="de-DE")
        german.page.goto(f"{base}{app_path}?token={token}")
        german.page.wait_for_url(f"{pages}/de/home.ipynb*")
        german.loaded()
        expect(german.page.locator("html")).to_have_attribute("lang", "de")
        german.follow("English")
        expect(german.page.get_by_role("link", name="Start learning")).to_be_visible()
        german.leave()

    with step("Only the open page still has a kernel"):
        harness.wait_for(lambda: server.kernels() == [server.kernel_of(page)], "the other kernels to end")

    with step("JupyterLab runs the home page"):
        rehearsal.run_in_jupyterlab(visitor, base + lab_path)
    assert "A callback failed" not in server.log


def serve(repository: Path, python: Path, paths: tuple[str, str]) -> None:
    token = secrets.token_hex(12)
    options = ("--port={port}", "--no-browser", "--allow-root", f"--IdentityProvider.token={token}")
    command = ("jupyter_server", f"--ServerApp.base_url={BASE_URL}", *options)
    with harness.Server(*command, python=python, cwd=repository) as server, sync_playwright() as playwright:
        try:
            use(harness.launch(playwright), server, token, *paths)
        except Exception:
            print(f"failed\nThe end of the server's log:\n{server.log[-4000:]}")
            raise


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="upstairs-binder-") as scratch:
        repository = rehearsal.tracked_copy(Path(scratch, "repository"))
        paths = launch_paths(repository)
        with step("repo2docker accepts binder/, and installs after copying"):
            version = read_plan(repository)
        with step(f"binder/ installs on Python {version}"):
            python = build(repository, Path(scratch, "environment"), version)
        try:
            serve(repository, python, paths)
        except Stalled as error:
            # Rarely a page connects to its kernel and then never finishes loading. The cause is not known.
            print(f"The browser waited in vain, and gets one more try with a new server: {error}")
            serve(repository, python, paths)


if __name__ == "__main__":
    main()
