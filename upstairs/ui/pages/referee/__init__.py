"""The rules page: its diagrams, and the referee for disputes at a real table."""
