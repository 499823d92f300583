"""Install Upstairs in fresh environments, and run the app and every command from outside the checkout.

Run it from the repository's root, with the test and rehearsal extras: ``python -m scripts.check_install``.
It checks what is committed, and needs a package index and Chromium.
"""

import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

import click
import psutil
from playwright.sync_api import expect, sync_playwright

from scripts import rehearsal
from scripts.rehearsal import ROOT, UV, run, step
from tests.browser import harness
from upstairs.cli.group import upstairs as cli

WAYS = ("wheel", "git", "lowest")
COMMANDS = {
    "check": [["tower.toml", "game.toml", "headquarters"]],
    "class": [[str(ROOT / "tests" / "formats" / "hand-in-1.json"), "--csv", "class.csv"]],
    "draw": [["game.toml", "-o", f"picture.{kind}"] for kind in ("svg", "png", "pdf")],
    "handout": [[str(ROOT / "notebooks" / "template.ipynb"), "-o", "handout.html", "--answers"]],
    "match": [["own:Climber", "runner", "--layout", "tower.toml", "--games", "4", "--jobs", "2"]],
    "order": [["tower.toml", "--aim", "shorter", "--effort", "0.01", "--bot", "runner", "--jobs", "2"]],
    "simulate": [["tower.toml", "--games", "4", "--seed", "1", "--jobs", "2"]],
}


def build_wheel(clone: Path) -> Path:
    """Build a wheel by way of a source archive, and check that it holds every file that the app reads."""
    run(*UV, "build", "--python", sys.executable, cwd=clone)
    (wheel,) = (clone / "dist").glob("*.whl")
    tracked = run("git", "ls-files", "upstairs", "notebooks", "layouts", cwd=clone).splitlines()
    wanted = {name if name.startswith("upstairs/") else f"upstairs/{name}" for name in tracked}
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name and ".data/" not in name}
    assert held == wanted, f"Missing: {wanted - held}. Unexpected: {held - wanted}."
    return wheel


def install(way: str, python: Path, clone: Path, wheel: Path) -> None:
    if way == "lowest":
        lowest = (*UV, "pip", "install", "--python", python, "--resolution", "lowest-direct")
        run(*lowest, "--requirements", "pyproject.toml", "--extra", "test", cwd=clone)
        run(*lowest, "--no-deps", wheel, cwd=clone)
    else:
        run(python, "-m", "pip", "install", wheel if way == "wheel" else f"git+{clone.as_uri()}")


def run_commands(python: Path, folder: Path) -> None:
    unchecked = set(cli.commands) - {*COMMANDS, "lab"}
    assert not unchecked, f"Add {unchecked} to COMMANDS."
    place = run(python, "-c", "import upstairs; print(upstairs.__file__)", cwd=folder)
    assert Path(place.strip()).is_relative_to(python.parents[1].resolve()), place
    (folder / "tower.toml").write_bytes((ROOT / "layouts" / "hotel.toml").read_bytes())
    (folder / "game.toml").write_bytes((ROOT / "tests" / "formats" / "game-1.toml").read_bytes())
    (folder / "own.py").write_bytes((ROOT / "tests" / "bots" / "own.py").read_bytes())
    command = python.with_name("upstairs")
    run(command, "--version", cwd=folder)
    for name in sorted(set(cli.commands) - {"lab"}):
        for arguments in COMMANDS[name]:
            run(command, name, *arguments, cwd=folder)
    for kind, mark in {"svg": b"<svg", "png": b"PNG", "pdf": b"%PDF"}.items():
        assert mark in (folder / f"picture.{kind}").read_bytes()[:200], kind


def use_app(python: Path, folder: Path) -> None:
    with sync_playwright() as playwright, harness.app_server(python=python, cwd=folder) as server:
        visitor = harness.Visitor(harness.launch(playwright))
        visitor.open(server.url)
        expect(visitor.page.locator(".up-home")).to_be_visible()
        for name in ("01-tower", "build", "rules", "de/rules"):
            visitor.open(server.page(name))
        expect(visitor.page.locator(".up-nav [aria-current]")).to_have_text("Regeln")
        rehearsal.play_a_turn(visitor, server.page("play"))
        assert "Traceback" not in server.log, server.log
        kernels = server.kernels()
    assert not psutil.wait_procs(kernels, timeout=10)[1], "Kernels outlived the server."


def use_lab(python: Path, folder: Path) -> None:
    token = os.urandom(12).hex()
    options = ("--port={port}", "--no-browser", "--allow-root", f"--IdentityProvider.token={token}")
    with (
        sync_playwright() as playwright,
        harness.Server("upstairs", "lab", *options, python=python, cwd=folder) as server,
    ):
        rehearsal.run_in_jupyterlab(
            harness.Visitor(harness.launch(playwright)), f"{server.url}/?token={token}"
        )
    assert json.loads((folder / "upstairs-notebooks" / "play.ipynb").read_bytes())["cells"]


@click.command(help=__doc__)
@click.argument("ways", nargs=-1, type=click.Choice(WAYS))
@click.option("--python", "base", default=sys.executable, help="The Python to make the environments from.")
@click.option("--tests", is_flag=True, help="Run the whole test suite on the lowest versions too.")
def main(ways: tuple[str, ...], base: str, tests: bool) -> None:
    print(run(base, "--version").strip())
    with tempfile.TemporaryDirectory(prefix="upstairs-install-") as scratch:
        clone = Path(scratch, "clone")
        run("git", "clone", ROOT, clone)
        with step("The wheel holds the package, the notebooks and the layouts"):
            wheel = build_wheel(clone)
        for way in ways or WAYS:
            folder = Path(scratch, f"{way} work")
            folder.mkdir()
            with step(f"{way}: it installs"):
                python = rehearsal.fresh_environment(Path(scratch, way), base)
                install(way, python, clone, wheel)
            with step(f"{way}: every command runs"):
                run_commands(python, folder)
            with step(f"{way}: the app draws a board and plays a turn"):
                use_app(python, folder)
            with step(f"{way}: JupyterLab runs the user's copy of the welcome page"):
                use_lab(python, folder)
            if way == "lowest" and tests:
                with step(f"{way}: the tests pass"):
                    run(python, "-m", "pytest", "-q", cwd=clone)


if __name__ == "__main__":
    main()
