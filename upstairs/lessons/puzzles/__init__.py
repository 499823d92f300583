"""Puzzles: single turns from self-play, each a task whose answers exhaustive search has proved."""
