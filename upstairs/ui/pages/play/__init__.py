"""The play page. `session.py` hands each command to the part that owns it."""
