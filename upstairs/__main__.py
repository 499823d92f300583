"""``python -m upstairs`` is the ``upstairs`` command."""

from upstairs.cli import main

main(prog_name="upstairs")
