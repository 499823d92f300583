"""``python -m upstairs`` is the ``upstairs`` command."""

from upstairs.cli.entry import main

main()
