"""The lessons: examples, sandboxes, exercises, the ten-minute path and the final check."""
