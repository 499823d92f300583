"""Editing a tower, keeping its drafts, and testing it."""
