"""The rules page: its diagrams and its referee."""
