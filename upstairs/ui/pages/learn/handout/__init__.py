"""A lesson as a page to print. `document.py` runs the notebook, and `outputs.py` works in its kernel."""
