"""A teacher's part of the class page: a live class or the hand-ins, and their table."""
