"""The lessons: demonstrations, exercises, the ten-minute path and the final check."""
