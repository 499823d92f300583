"""Asking where a figure can go, in any position."""
