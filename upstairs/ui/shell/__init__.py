"""What is round every page, and the home page."""
