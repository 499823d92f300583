"""Where the bundled layouts and notebooks are."""

from pathlib import Path

from upstairs.i18n import SOURCE

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    # A wheel carries the folder inside the package; a checkout has it beside the package.
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


LAYOUTS = _folder("layouts")
NOTEBOOKS = _folder("notebooks")


def home_page(language: str) -> str:
    """Where a language's home page is among the notebooks."""
    return "home.ipynb" if language == SOURCE else f"{language}/home.ipynb"


def bundled_layouts() -> list[str]:
    """The names that `Layout.load` knows, the standard tower first."""
    return sorted((path.stem for path in LAYOUTS.glob("*.toml")), key=lambda n: (n != "headquarters", n))
