"""Practising what the learner got wrong: puzzles from their own games, and questions on rules."""
