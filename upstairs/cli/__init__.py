"""The command line. Exit status 0 is success, 1 a file with problems, 2 wrong usage."""

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
