"""``python -m upstairs`` is the ``upstairs`` command."""

from upstairs.command import main

main()
