"""The steps of the notebook "Code the rules", and the checker of the functions that a reader writes there."""
