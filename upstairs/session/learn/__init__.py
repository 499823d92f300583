"""Working on tasks: in a lesson, as a puzzle, and in the final check."""
