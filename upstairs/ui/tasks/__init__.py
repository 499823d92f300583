"""Solving tasks on a board, as the lessons, the path, the final check and the puzzles all do."""
