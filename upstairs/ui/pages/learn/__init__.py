"""The learning pages: the path, the lessons with their parts, their list, and the final check."""
