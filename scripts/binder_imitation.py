"""A server like Binder's, without Docker: read repo2docker's plan, follow it, and serve the result."""

import contextlib
import json
import os
import re
import secrets
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

import psutil
from packaging.version import Version

from scripts import rehearsal
from scripts.rehearsal import UV, run, step
from tests.browser import harness

BASE_URL = "/user/x/"
INSTALL = '${KERNEL_PYTHON_PREFIX}/bin/pip install --no-cache-dir -r "binder/requirements.txt"'
IN_THE_IMAGE = (
    *("ipykernel", "ipython", "ipywidgets", "jupyter_client", "jupyter_core", "jupyter_server", "jupyterlab"),
    *("jupyterlab_server", "jupyterlab_widgets", "nbclient", "pyzmq", "tornado", "traitlets"),
)
"""Binder's image has these already, and pip keeps those versions if they are allowed."""
FIRST_IPYKERNEL_WITHOUT_STALLS = Version("7.4")
MEMORY_LIMIT = 2e9
"""The bytes that mybinder.org gives a launch, with at most one core."""
LOGIN_PAGE = "<!DOCTYPE html><title>Binder</title><h1>Binder inaccessible</h1>"
"""Like mybinder.org's, it has no box for a token."""


@dataclass(frozen=True)
class Image:
    """What Binder would build: a copy of the repository, and a Python that has it installed."""

    repository: Path
    python: Path

    def versions(self) -> dict[str, str]:
        listed = json.loads(run(*UV, "pip", "list", "--format=json", "--python", self.python))
        found = {package["name"].replace("-", "_"): package["version"] for package in listed}
        return {name: found[name] for name in (*IN_THE_IMAGE, "voila")}


@dataclass(frozen=True)
class Launch:
    """A running server, and the addresses that the README's two links lead to on it, without the token."""

    server: harness.Server
    token: str
    base: str
    app: str
    lab: str

    @property
    def pages(self) -> str:
        return self.app.rpartition("/")[0]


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


def install(repository: Path, folder: Path, version: str) -> Image:
    """An environment with the image's versions, and then binder/ installed into it."""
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
    run(python, "-m", "pip", "install", "--no-compile", "-r", "binder/requirements.txt", cwd=repository)
    return Image(repository, python)


@contextlib.contextmanager
def built() -> Iterator[Image]:
    with tempfile.TemporaryDirectory(prefix="upstairs-binder-") as scratch:
        repository = rehearsal.tracked_copy(Path(scratch, "repository"))
        with step("repo2docker accepts binder/, and installs for the kernel after copying"):
            version = read_plan(repository)
        with step(f"binder/ installs on Python {version}"):
            image = install(repository, Path(scratch, "environment"), version)
        versions = image.versions()
        print(", ".join(f"{name} {number}" for name, number in versions.items()))
        with step(f"ipykernel is now {FIRST_IPYKERNEL_WITHOUT_STALLS} or later"):
            assert Version(versions["ipykernel"]) >= FIRST_IPYKERNEL_WITHOUT_STALLS
        yield image


@contextlib.contextmanager
def within_limits(server: harness.Server) -> Iterator[None]:
    """Keep a server and its kernels on one core, and fail if they ever held more memory than Binder gives."""
    process, done, taken = psutil.Process(server.process.pid), threading.Event(), [0]
    core = process.cpu_affinity()[-1:]
    # Linux keeps an affinity for each thread, and new threads and kernels inherit it.
    for thread in process.threads():
        os.sched_setaffinity(thread.id, core)

    def watch() -> None:
        while not done.wait(0.2):
            total = 0
            for one in (process, *process.children(recursive=True)):
                with contextlib.suppress(psutil.NoSuchProcess):
                    total += one.memory_info().rss
            taken.append(total)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    with step(f"All of that ran on one core, in at most {max(taken) / 1e6:.0f} MB"):
        assert {tuple(kernel.cpu_affinity()) for kernel in server.kernels()} == {tuple(core)}
        assert 0 < max(taken) < MEMORY_LIMIT


@contextlib.contextmanager
def launched(image: Image, port: int | None = None) -> Iterator[Launch]:
    token = secrets.token_hex(12)
    options = ("--port={port}", "--no-browser", "--allow-root", f"--IdentityProvider.token={token}")
    (templates := image.repository.with_name("templates")).mkdir(exist_ok=True)
    (templates / "login.html").write_text(LOGIN_PAGE)
    place = (f"--ServerApp.base_url={BASE_URL}", f"--ServerApp.extra_template_paths={templates}")
    command = ("jupyter_server", *place, *options)
    app, lab = launch_paths(image.repository)
    # Binder is a JupyterHub that makes up a user for each launch.
    binder = {"BINDER_LAUNCH_HOST": "https://binder.example/", "JUPYTERHUB_USER": secrets.token_hex(4)}
    with harness.Server(
        *command, port=port, python=image.python, cwd=image.repository, variables=binder
    ) as server:
        base = server.url + BASE_URL
        try:
            yield Launch(server, token, base, base + app, base + lab)
        except Exception:
            print(f"failed\nThe end of the server's log:\n{server.log[-4000:]}")
            raise
