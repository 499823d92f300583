"""A class of 30 without browsers: how soon a solved task is in the table, and writers that are killed.

Each pupil is a process with real pages and an imitated browser, and so is the teacher.
Run it from the repository's root: ``python -m benchmarks.classes [delays] [writers]``.
"""

import asyncio
import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.rooms import databases
from tests.storage.browser import Browser
from tests.ui.classroom.people import Person, in_kernel
from tests.ui.user import deliver
from upstairs.engine import files
from upstairs.hosting import DATABASE_VARIABLE, SERVER_VARIABLE
from upstairs.lessons import Judge, course
from upstairs.storage.rooms.database import open_database

PUPILS = 30
LIMIT_SECONDS = 2
PAUSE_SECONDS = 6
"""The average time for a task. Real pupils take about ten times as long."""
KILLS = 90
LESSONS = course.lessons()
TASKS = [task for lesson in LESSONS for task in lesson.tasks if isinstance(task, Judge)]


class BrowserInFile(Browser):
    """It outlasts its page's process, as a real browser outlasts a kernel."""

    def __init__(self, path: Path) -> None:
        super().__init__(json.loads(path.read_bytes()) if path.exists() else {})
        self.path = path

    def put(self, key: str, text: str | None) -> bool:
        super().put(key, text)
        files.write_text(self.path, json.dumps(self.entries))
        return True

    @property
    def solved(self) -> set[str]:
        return {key.removeprefix("task:") for key in self.entries if key.startswith("task:")}


def learn(path: Path, pause: float) -> None:
    """Get each unsolved task wrong and then right, and note the time of the click that solves it."""

    async def work() -> None:
        pupil = Person(browser=(browser := BrowserInFile(path)))
        for task in (task for task in TASKS if task.id not in browser.solved):
            user = pupil.exercise(task)
            await asyncio.sleep(random.uniform(0, pause))
            right, wrong = ("no", "yes") if task.refusal else ("yes", "no")
            if any(action == "Answer" for _label, action, _value in user.buttons()):
                user.send("Answer", wrong)
            user.send("Restart")
            await asyncio.sleep(random.uniform(0, pause))
            with path.with_suffix(".log").open("a") as log:
                log.write(f"{task.id} {time.time()}\n")
            user.send("Answer", right)
            await asyncio.sleep(0)
        await asyncio.sleep(3600)

    random.seed(path.name)
    asyncio.run(work())


def start(path: Path, pause: float) -> multiprocessing.Process:
    (process := multiprocessing.Process(target=learn, args=(path, pause), daemon=True)).start()
    return process


def new_class(url: str, folder: Path) -> tuple[Person, list[Path]]:
    invitation = (teacher := Person()).open_class(*(lesson.page for lesson in LESSONS))
    paths = [folder / f"{number}.json" for number in range(PUPILS)]
    for path in paths:
        Person(invitation, BrowserInFile(path)).name(path.stem)
    teacher.press("Table")
    open_database(url).sql.close()  # Connections must not be shared with the pupils' processes.
    return teacher, paths


def in_table(teacher: Person) -> set[tuple[str, str]]:
    pupils = teacher.page.session.teacher.table.pupils
    return {(one.name, task) for one in pupils for task, result in one.results.tasks.items() if result.stars}


def delays(url: str, folder: Path) -> bool:
    teacher, paths = new_class(url, folder)
    running, shown = [start(path, PAUSE_SECONDS) for path in paths], dict[tuple[str, str], float]()

    def note_what_is_shown(_change: object) -> None:
        shown.update(dict.fromkeys(in_table(teacher) - shown.keys(), time.time()))

    async def watch() -> None:
        teacher.open().page.observe(note_what_is_shown, "html")  # On an event loop, the page polls by itself.
        note_what_is_shown(None)
        deadline = time.monotonic() + 3 * PAUSE_SECONDS * len(TASKS)
        while len(shown) < PUPILS * len(TASKS) and time.monotonic() < deadline:
            deliver(teacher.tab.page, "ping")
            await asyncio.sleep(1)
        teacher.page.session.close()

    asyncio.run(watch())
    for process in running:
        process.kill()
    logs = ((path.stem, path.with_suffix(".log").read_text().splitlines()) for path in paths)
    solved = {(name, line.split()[0]): float(line.split()[1]) for name, lines in logs for line in lines}
    found = sorted(shown.get(place, float("inf")) - when for place, when in solved.items())
    print(
        f"  {len(found)} solved tasks were in the table after {statistics.median(found):.2f} s (median), "
        f"{found[len(found) * 99 // 100]:.2f} s (99%), {found[-1]:.2f} s (most)"
    )
    return found[-1] <= LIMIT_SECONDS


def writers(url: str, folder: Path) -> bool:
    """Kill pupils' processes while they work. Each pupil then opens a page again, as after "Resume"."""
    teacher, paths = new_class(url, folder)
    running, chance = [], random.Random(1)
    for number in range(KILLS):
        running.append(start(paths[number % PUPILS], pause=0.05))
        time.sleep(chance.uniform(0, 0.4))
        while len(running) > (4 if number + 1 < KILLS else 0):
            (killed := running.pop(0)).kill()
            killed.join()
    solved = {(path.stem, task) for path in paths for task in BrowserInFile(path).solved}
    late = solved - in_table(teacher.poll())
    for path in paths:
        in_kernel(lambda path=path: Person(browser=BrowserInFile(path)))
    stored = in_table(teacher.poll())
    print(
        f"  {KILLS} writers killed: {len(solved)} tasks solved, {len(late)} reported by the next page, "
        f"{len(solved - stored)} lost, {len(stored - solved)} made up"
    )
    return stored == solved


def main() -> None:
    parts = [part for part in (delays, writers) if part.__name__ in sys.argv or not sys.argv[1:]]
    multiprocessing.set_start_method("fork")
    passed = []
    for name, url in databases():
        print(name)
        os.environ.update({DATABASE_VARIABLE: url, SERVER_VARIABLE: "open"})
        for part in parts:
            with tempfile.TemporaryDirectory() as folder:
                passed.append(part(url, Path(folder)))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
