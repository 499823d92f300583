"""Play the matches of the chapter on playing well, and store their scores with the code that earned them.

``python -m scripts.measure_habits`` takes about six minutes on one core. The habits are the notebook's own.
"""

import ast
import json
from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

from upstairs.analysis.habits import SCORES, Habit, global_names, play_match
from upstairs.resources import NOTEBOOKS
from upstairs.ui.habits import Pairings

CHAPTER = NOTEBOOKS / "playing-well.ipynb"
GAMES, SEED = 2000, 1
FIRST_GAMES = 6
"""The score after so many is stored too, so that a test can tell quickly whether the scores are stale."""


def cells() -> list[str]:
    found = json.loads(CHAPTER.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in found if cell["cell_type"] == "code"]


def pairings(sources: Sequence[str]) -> Pairings:
    """Run the chapter's code, and collect what it gives to `Matches`."""
    found: dict[str, Any] = {}
    names: dict[str, Any] = {}
    for source in sources:
        exec(source, names)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Matches":
                found |= eval(ast.unparse(node.args[0]), names)
    return found


def match_name(challenger: Sequence[Habit], rival: Sequence[Habit]) -> str:
    return " / ".join(" ".join(habit.__name__ for habit in side) for side in (challenger, rival))


def code_of(matches: Pairings, sources: Sequence[str]) -> list[str]:
    """The lines that define these matches' habits, and the functions that those call."""
    used = [habit for sides in matches.values() for side in sides for habit in side]
    for function in used:
        called = map(function.__globals__.get, global_names(function.__code__))
        used += [one for one in called if isinstance(one, FunctionType) and one not in used]
    names = {function.__name__ for function in used}
    return [
        line
        for source in sources
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name in names
        for line in source.splitlines()[node.lineno - 1 : node.end_lineno]
    ]


def write(code: Sequence[str], entries: Mapping[str, object]) -> None:
    """Write JSON with a line for each line of code, and one for each match."""
    lines = ",\n".join(f"  {json.dumps(line)}" for line in code)
    matches = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    text = f'{{\n "code": [\n{lines}\n ],\n "matches": {{\n{matches}\n }}\n}}\n'
    SCORES.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    matches, entries = pairings(cells()), {}
    for sides in matches.values():
        scores = list(play_match(*sides, GAMES, SEED))
        entries[match_name(*sides)] = {"score": scores[-1], "first": scores[FIRST_GAMES - 1]}
        print(match_name(*sides), scores[-1], flush=True)
    write(code_of(matches, cells()), entries)


if __name__ == "__main__":
    main()
