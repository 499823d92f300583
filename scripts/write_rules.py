"""Write docs/rules.md and its pictures from notebooks/rules.ipynb: ``python scripts/write_rules.py``."""

import ast
import json
import re
from html import escape
from pathlib import Path

from upstairs.ui.pages.referee.diagrams import LEGEND, Picture, pictures

ROOT = Path(__file__).parents[1]
NOTEBOOK = ROOT / "notebooks" / "rules.ipynb"
HEADER = "<!-- Written by scripts/write_rules.py. Edit notebooks/rules.ipynb, and run that script. -->"
REFEREE = "The referee is part of the app: run `upstairs` and open **Rules**."


def documents() -> dict[str, str]:
    """The text of every file, by its path under docs/."""
    parts = [HEADER]
    files: dict[str, str] = {}
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if "lab-only" in cell["metadata"].get("tags", ()):
            continue
        if cell["cell_type"] == "markdown":
            # Jupyter keeps a heading's capitals in its anchor, and GitHub does not.
            parts.append(re.sub(r"\]\(#[\w-]+\)", lambda link: link[0].lower(), source))
            continue
        for call in calls(source, "diagrams"):
            for name in map(ast.literal_eval, call.args):
                drawn = pictures(name)
                files |= {f"rules/{picture.name}.svg": picture.svg for picture in drawn}
                parts.append(table(drawn) if name == LEGEND else figure(*drawn))
        if calls(source, "Referee"):
            parts.append(REFEREE)
    return files | {"rules.md": "\n\n".join(parts) + "\n"}


def calls(source: str, function: str) -> list[ast.Call]:
    found = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in found if ast.unparse(call.func) == function]


def image(picture: Picture) -> str:
    return f"![Diagram: {picture.name.replace('-', ' ')}](rules/{picture.name}.svg)"


def figure(picture: Picture) -> str:
    return f"> {image(picture)}\n>\n> {escape(picture.caption, quote=False)}"


def table(row: list[Picture]) -> str:
    lines = [picture.caption for picture in row], [":-:"] * len(row), map(image, row)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def write(docs: Path) -> None:
    files = documents()
    (docs / "rules").mkdir(exist_ok=True)
    for old in (docs / "rules").glob("*.svg"):
        old.unlink()
    for name, text in files.items():
        (docs / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(ROOT / "docs")
