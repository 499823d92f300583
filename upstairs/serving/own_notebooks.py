"""What a user's notebook needs before Voila can show it: a check, our kernel, and its pictures.

Voila sends a page while it renders it, and after an exception there the page loads for ever.
"""

import base64
import json
import mimetypes
import os
import warnings
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from upstairs.lessons.own_lessons import MAX_BYTES

_LONGEST_CAUSE = 200


def use_own_kernel(notebook: NotebookNode) -> None:
    """A notebook that shows a Page needs this Python, whichever kernel it was saved with."""
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}


def damage(file: Path) -> str | None:
    """Why Voila could not render this notebook, in the words of the library that found it, or None."""
    try:
        with warnings.catch_warnings(action="ignore"):
            text = file.read_text(encoding="utf-8")
            json.dumps(json.loads(text), ensure_ascii=False).encode()  # Half a character cannot be sent.
            notebook = nbformat.reader.reads(text)  # type: ignore[no-untyped-call]
            use_own_kernel(notebook)
            nbformat.validate(notebook, relax_add_props=True)
    except nbformat.ValidationError as error:
        place = "/".join(map(str, error.absolute_path))
        return f"{place}: {error.message}".removeprefix(": ")[:_LONGEST_CAUSE]
    except Exception as error:  # nbformat takes a notebook apart before it checks it, and fails in many ways.
        return f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE]
    return None


def picture_data(folder: Path, page: str, address: str) -> str | None:
    """A picture as a data address, or None if it is no picture in the folder of notebooks.

    It is looked for beside the page first, so a translation can have its own or share the original's.
    """
    name = unquote(address.partition("?")[0].partition("#")[0]).lstrip("/")
    media_type = mimetypes.guess_type(name)[0] or ""
    for start in (Path(page).parent, Path()):
        path = Path(os.path.normpath(start / name))
        # A leading dot marks both a hidden file and the way out of the folder.
        if (
            path.anchor
            or any(part.startswith(".") for part in path.parts)
            or not media_type.startswith("image/")
        ):
            continue
        try:
            if (file := folder / path).is_file() and file.stat().st_size <= MAX_BYTES:
                return f"data:{media_type};base64,{base64.b64encode(file.read_bytes()).decode()}"
        except OSError:
            continue
    return None
