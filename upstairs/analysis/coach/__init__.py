"""Judging decisions, saying why, and reviewing a whole game."""
