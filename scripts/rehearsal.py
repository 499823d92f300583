"""What the rehearsals and the install check share: clean copies, and a person's first steps."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from upstairs import Game, Layout, bots
from upstairs.engine import links
from upstairs.lessons import path, solver
from upstairs.lessons.tasks import Task

ROOT = Path(__file__).resolve().parents[1]
UV = (sys.executable, "-m", "uv")


@contextlib.contextmanager
def step(claim: str) -> Iterator[None]:
    """Print a claim, and then how long it took to show."""
    print(f"{claim} ... ", end="", flush=True)
    began = time.monotonic()
    yield
    print(f"ok ({time.monotonic() - began:.0f} s)", flush=True)


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """A command's standard output. If it fails, the script ends with all that it printed."""
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        sys.exit(f"failed\n{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def tracked_copy(target: Path) -> Path:
    """The files that git tracks, as they are now, and nothing else."""
    for name in run("git", "ls-files", "-z").split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    return target


def fresh_environment(folder: Path, python: str) -> Path:
    """The Python of a new virtual environment, which has only pip."""
    run(python, "-m", "venv", folder)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def board_is_drawn(visitor: harness.Visitor) -> None:
    """A canvas can be there and stay blank, so this counts the colours in it."""
    visitor.page.wait_for_function(
        """() => [...document.querySelectorAll('.up-board canvas')].some((canvas) => {
          if (!canvas.width || !canvas.height) return false;
          const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          return new Set(new Uint32Array(pixels.data.buffer)).size > 50;
        })""",
        polling=250,
    )


def finish_a_task(visitor: harness.Visitor) -> None:
    """From the home page."""
    visitor.follow("Start learning")
    board_is_drawn(visitor)
    task = path.steps()[0].task
    assert isinstance(task, Task)
    for move in solver.solve(task) or ():
        visitor.pick(str(move).split()[-1])
    expect(visitor.page.locator("[data-verdict=solved]")).to_be_visible()


def play_a_turn(visitor: harness.Visitor, play_page: str) -> Game:
    """Open a game from a link, roll, and move an agent and a guard. Gives the game as it then stands."""
    game = Game.from_position(Layout.load("headquarters"), ["c4", "j8"], ["a8", "f19", "j15", "g14"])
    visitor.open(f"{play_page}#{links.fragment(game)}")
    board_is_drawn(visitor)
    visitor.press("Roll the dice")
    game, bot = visitor.stored_game(), bots.create("runner", seed=1)
    while game.player == 0:
        move = bot.choose(game)
        visitor.make(move)
        game.play(move)
    assert len(game.history) > 1, "No move was made."
    assert visitor.stored_game().position == game.position, "The page did not make the moves."
    return game


def run_in_jupyterlab(visitor: harness.Visitor, url: str) -> None:
    """Open the welcome page in JupyterLab, see its picture of the tower, run it, and see its widget."""
    page = visitor.page
    page.goto(url)
    expect(page.locator(".jp-NotebookPanel .jp-Cell img").first).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".up-page[data-busy=false] .up-nav")).to_be_visible()
