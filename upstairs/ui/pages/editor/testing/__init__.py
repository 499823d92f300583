"""The panels "Test this tower" and "Find a better order", in which computers play the editor's tower."""
