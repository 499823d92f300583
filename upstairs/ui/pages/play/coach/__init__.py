"""The coach during a game."""
