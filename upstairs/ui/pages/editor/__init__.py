"""The editor, in which towers are drawn, tested and printed."""
