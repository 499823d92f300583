"""Showing how many games have been played, where no widget does."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from upstairs.analysis.simulation.batches import Progress
from upstairs.i18n import _, number

_BLOCKS = 20


def shown_progress(total: int, label: str = "") -> AbstractContextManager[Progress]:
    """A bar in a notebook's cell or on a terminal. Files and pipes get none."""
    shown = _in_a_cell if type(sys.stdout).__module__.startswith("ipykernel") else _on_a_terminal
    return shown(total, label or _("Games played"))


@contextmanager
def _on_a_terminal(total: int, label: str) -> Iterator[Progress]:
    import click

    with click.progressbar(
        length=total, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done, _total: bar.update(done - bar.pos)


@contextmanager
def _in_a_cell(total: int, label: str) -> Iterator[Progress]:
    """The line begins and ends empty, so a saved notebook keeps nothing of it."""
    from IPython.display import display

    line = display({"text/plain": ""}, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def show(done: int, _total: int) -> None:
        bar = ("█" * (_BLOCKS * done // total)).ljust(_BLOCKS, "░")
        line.update({"text/plain": f"{label}  {bar}  {number(done)}/{number(total)}"}, raw=True)

    try:
        show(0, total)
        yield show
    finally:
        line.update({"text/plain": ""}, raw=True)
