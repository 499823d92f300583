"""The final check: one try at each question, then the rules to look at again."""
