"""A game that is being played: what its viewers share, and what each has for itself."""
