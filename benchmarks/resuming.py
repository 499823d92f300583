"""A log of finished pieces of work, so that a long measurement that is stopped goes on where it was."""

import json
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from upstairs.bots.calling import ONE_THREAD


def results(work: Callable[[str, int], Any], name: str, count: int, log: Path, jobs: int) -> list[Any]:
    """``work(name, number)`` for each number below `count`. Only what the log lacks is worked out."""
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    records = []
    for line in lines:
        with suppress(ValueError):
            records.append(json.loads(line))
    done = {record["number"]: record["result"] for record in records if record["name"] == name}
    todo = [number for number in range(count) if number not in done]
    os.environ.update(ONE_THREAD)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool, log.open("a", encoding="utf-8") as file:
        print(file=file, flush=True)  # The last line may have been cut short.
        for number, result in zip(todo, pool.map(partial(work, name), todo), strict=True):
            done[number] = result
            print(json.dumps({"name": name, "number": number, "result": result}), file=file, flush=True)
    return [done[number] for number in range(count)]
