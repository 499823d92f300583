"""The tower editor."""
