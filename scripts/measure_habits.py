"""Play the matches of the chapter on playing well, and store their scores.

``python -m scripts.measure_habits`` takes about six minutes on one core. The habits are the notebook's own.
"""

import ast
import json
from typing import Any

from upstairs.analysis.habits.matches import SCORES, match_name, play_match
from upstairs.resources import NOTEBOOKS
from upstairs.session.learn.matches import Pairings

CHAPTER = NOTEBOOKS / "playing-well.ipynb"
GAMES, SEED = 2000, 1
FIRST_GAMES = 6
"""The score after so many is stored too, so that a test can tell quickly whether the scores are stale."""


def pairings() -> Pairings:
    """Run the chapter's code, and collect what it gives to `Matches`."""
    found: dict[str, Any] = {}
    names: dict[str, Any] = {}
    for cell in json.loads(CHAPTER.read_bytes())["cells"]:
        source = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        exec(source, names)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Matches":
                found |= eval(ast.unparse(node.args[0]), names)
    return found


def main() -> None:
    lines = []
    for sides in pairings().values():
        scores = list(play_match(*sides, GAMES, SEED))
        entry = {"score": scores[-1], "first": scores[FIRST_GAMES - 1]}
        lines.append(f" {json.dumps(match_name(*sides))}: {json.dumps(entry)}")
        print(lines[-1], flush=True)
    SCORES.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
