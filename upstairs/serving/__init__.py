"""Bringing the notebooks to a browser: as an app with Voila, or as a copy in JupyterLab."""
