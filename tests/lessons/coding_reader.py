"""The code of "Code the rules", and the names that a reader has after running it."""

import ast
import json
from functools import cache

from upstairs.lessons.coding.hints import GUIDANCE
from upstairs.lessons.coding.steps import PAGE
from upstairs.resources import NOTEBOOKS


def code_cells():
    cells = json.loads((NOTEBOOKS / f"{PAGE}.ipynb").read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def _definitions():
    """The notebook without its first cell and without what it only shows, and then all the solutions."""
    statements = ast.parse("\n".join([*code_cells()[1:], *(one.solution for one in GUIDANCE.values())])).body
    kept = [one for one in statements if not isinstance(one, ast.Expr | ast.If)]
    return compile(ast.Module(kept, []), "notebook", "exec")


def reader(own_code=""):
    """The names of a reader who has taken every solution, and has then run some code of their own."""
    names = {}
    exec(_definitions(), names)
    exec(own_code, names)
    return names
