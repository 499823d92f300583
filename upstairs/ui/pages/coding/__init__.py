"""The checks in the notebook "Code the rules"."""
