"""The play page: a game at the table, its set-up, its coach and its review."""
