"""Where the bundled layouts and notebooks are."""

from pathlib import Path

from upstairs.i18n import LANGUAGES, SOURCE

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    # A wheel carries the folder inside the package; a checkout has it beside the package.
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


LAYOUTS = _folder("layouts")
NOTEBOOKS = _folder("notebooks")
STANDARD_LAYOUT = "headquarters"


def page_path(page: str, language: str) -> str:
    """Where a page in a language is among the notebooks."""
    return f"{page}.ipynb" if language == SOURCE else f"{language}/{page}.ipynb"


def home_page(language: str) -> str:
    return page_path("home", language)


def pages_in(folder: Path) -> set[str]:
    """The notebooks in a folder and in its languages' folders, as paths from it. Hidden ones are left out."""
    places = [folder, *(folder / code for code in LANGUAGES if code != SOURCE)]
    found = (path for place in places for path in place.glob("[!.]*.ipynb") if path.is_file())
    return {path.relative_to(folder).as_posix() for path in found if _is_text(path.name)}


def _is_text(name: str) -> bool:
    """Whether a file's name is valid text. One with undecodable bytes could not be put into a link."""
    return name.encode(errors="replace").decode() == name


def bundled_layouts() -> list[str]:
    """The names of the towers that are offered for games, the standard tower first."""
    return sorted((path.stem for path in LAYOUTS.glob("*.toml")), key=lambda n: (n != STANDARD_LAYOUT, n))


def named_layouts() -> dict[str, Path]:
    """The file of each name that `Layout.load` knows: the bundled towers, and then those of the course."""
    offered = {name: LAYOUTS / f"{name}.toml" for name in bundled_layouts()}
    return offered | {path.stem: path for path in sorted(LAYOUTS.glob("course/*.toml"))}
