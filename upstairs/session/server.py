"""What a kernel can tell about the server that has started it."""

import os

SERVER_VARIABLE = "UPSTAIRS_SERVER"
"""Our server sets this to "open" or "token" in its kernels' environment. Jupyter's servers have a token."""


def under_voila() -> bool:
    """Whether this kernel serves a visitor. Voila sets these in fresh and in preheated kernels."""
    return "VOILA_KERNEL_ID" in os.environ or "VOILA_PREHEAT" in os.environ


def under_other_voila() -> bool:
    """Whether that is not our own server's Voila but, say, Binder's."""
    return under_voila() and SERVER_VARIABLE not in os.environ


def needs_login() -> bool:
    return os.environ.get(SERVER_VARIABLE) != "open"
