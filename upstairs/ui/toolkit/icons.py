"""Small line drawings for buttons. They take the colour of the text round them."""

import htpy as h

_PATHS = {
    "menu": "M4 6h16M4 12h16M4 18h16",
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "new": "M12 5v14M5 12h14",
    "download": "M12 4v11m-5-5 5 5 5-5M5 20h14",
    "upload": "M12 15V4M7 9l5-5 5 5M5 20h14",
    "link": "m9 15 6-6M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
    "zoom": "M17 10A7 7 0 1 1 3 10a7 7 0 0 1 14 0zm-2 5 6 6M7 10h6m-3-3v6",
    "tower": "M6 21V5h12v16zM6 10h12M6 15h12M12 5V2",
    "learn": "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
    "die": "M4 4h16v16H4zm4.5 4.5h.1M12 12h.1m3.4 3.5h.1",
    "flag": "M6 21V4h12l-3 4 3 4H6",
    "pencil": "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
    "scales": "M12 4v16m-4 0h8M5 7h14M5 7l-3 7a3 3 0 0 0 6 0zm14 0-3 7a3 3 0 0 0 6 0z",
}


def icon(name: str) -> h.Node:
    """Screen readers skip it, so its button needs words or an `aria_label` as well."""
    return h.svg(".up-icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_PATHS[name])]
