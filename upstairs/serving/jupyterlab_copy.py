"""The user's own copy of the notebooks, and JupyterLab on it."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jupyter_client.kernelspec import KernelSpecManager

from upstairs.engine import files
from upstairs.i18n import _, language, ngettext
from upstairs.resources import NOTEBOOKS, page_path

RECORD = ".originals.json"
"""Holds a fingerprint of each file as it was handed out. A file that no longer fits it has been edited."""

_WRITTEN_BY_RUNNING = ("id", "outputs", "execution_count", "kernelspec", "language_info", "widgets")


class Changes(NamedTuple):
    added: list[str]
    refreshed: list[str]
    outdated: list[str]
    """Files that have a newer bundled version, but were left alone because the user has edited them."""
    failed: dict[str, str]
    """What could not be added or refreshed, with the system's words for the cause."""


class OwnKernel(KernelSpecManager):
    """Offers only the running Python. Another "python3" kernel of the user's may lack this package."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def copy_notebooks(folder: Path, source: Path = NOTEBOOKS) -> Changes:
    """Add what is missing, and refresh what the user has not changed.

    Raises OSError if a first copy cannot be made. In an existing copy, a file that fails is only reported.
    """
    folder.mkdir(parents=True, exist_ok=True)
    before, changes = _read_record(folder), Changes([], [], [], {})
    record = dict(before)
    for original in sorted(source.rglob("*")):
        relative = original.relative_to(source)
        if original.is_dir() or any(part.startswith(".") for part in relative.parts):
            continue
        try:
            _update(folder, relative.as_posix(), original.read_bytes(), record, changes)
        except OSError as error:
            changes.failed[relative.as_posix()] = error.strerror or str(error)
    try:
        if record != before or not (folder / RECORD).is_file():
            files.write_bytes(folder / RECORD, json.dumps(record, indent=1).encode())
    except OSError as error:
        if not (folder / RECORD).is_file():
            raise
        changes.failed[RECORD] = error.strerror or str(error)
    return changes


def _update(folder: Path, name: str, data: bytes, record: dict[str, str], changes: Changes) -> None:
    copy, newest = folder / name, _fingerprint(data)
    if not os.path.lexists(copy):
        copy.parent.mkdir(parents=True, exist_ok=True)
        files.write_bytes(copy, data)
        changes.added.append(name)
    elif (found := _fingerprint(copy.read_bytes()) if copy.is_file() else "") != newest:
        if found != record.get(name):
            if newest != record.get(name):
                changes.outdated.append(name)
            return
        files.write_bytes(copy, data)
        changes.refreshed.append(name)
    record[name] = newest


def describe(folder: Path, changes: Changes) -> str:
    """Where the notebooks are, and what has just been done there."""
    lines = [_("Your own copy of the notebooks is in {folder}").format(folder=folder)]
    if count := len(changes.added):
        lines.append(
            ngettext("{count} file was added.", "{count} files were added.", count).format(count=count)
        )
    if count := len(changes.refreshed):
        text = ngettext(
            "{count} file was brought up to date.", "{count} files were brought up to date.", count
        )
        lines.append(text.format(count=count))
    failure = _("These files could not be brought up to date ({cause}), so some pages may not work: {names}")
    for cause in dict.fromkeys(changes.failed.values()):
        names = [name for name, its_cause in changes.failed.items() if its_cause == cause]
        lines.append(failure.format(cause=cause, names=", ".join(names)))
    kept = _("{name} keeps your edits. To get its newer version, rename it and run this again.")
    return "\n".join([*lines, *(kept.format(name=name) for name in changes.outdated)])


def launch(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab on a folder, at the welcome page in the user's language, until it is stopped."""
    from jupyterlab.labapp import LabApp

    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--ServerApp.kernel_spec_manager_class={__name__}.{OwnKernel.__name__}",
        f"--LabApp.default_url=/lab/tree/{page_path('welcome', language())}",
    ]
    LabApp.launch_instance([*ours, *options])  # type: ignore[no-untyped-call]


def _read_record(folder: Path) -> dict[str, str]:
    """Without a usable record, every file that differs counts as edited."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _fingerprint(data: bytes) -> str:
    """A hash of a file.

    It leaves out what JupyterLab writes into a notebook that was only opened or run, since that is no edit.
    """
    try:
        notebook = json.loads(data)
        for part in [notebook["metadata"], *notebook["cells"]]:
            for key in _WRITTEN_BY_RUNNING:
                part.pop(key, None)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        data = json.dumps(notebook, sort_keys=True).encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # It is no notebook, so every byte counts.
    return hashlib.sha256(data).hexdigest()
