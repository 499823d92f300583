"""Bring every language up to date, and list what is left to translate: ``python -m scripts.translate``.

It collects the English into each catalogue, compiles the catalogue, and writes the language's notebooks.
Once nothing is left to translate, it runs those notebooks and stores the outputs that nbval compares.
"""

import gettext
import io
import json
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import read_mo

from scripts import catalogue, notebook_text, run_notebooks
from upstairs.i18n import LANGUAGES, SOURCE

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in LANGUAGES if code != SOURCE]


def generated(root: Path, translations: Catalog) -> dict[Path, bytes]:
    """The compiled catalogue and the notebooks. What is not translated yet stays English in them."""
    language, compiled = str(translations.locale), catalogue.as_mo(translations)
    translate = gettext.GNUTranslations(io.BytesIO(compiled)).gettext
    notebooks = catalogue.notebooks(root)
    moved = {
        old: new for one in notebooks.values() for old, new in notebook_text.anchors(one, translate).items()
    }
    files = {catalogue.source(root, language).with_suffix(".mo"): compiled}
    for name, notebook in notebooks.items():
        text = notebook_text.written_in(language, notebook, translate, moved)
        files[root / "notebooks" / language / name] = text.encode()
    return files


def stale(root: Path, translations: Catalog) -> dict[Path, bytes | None]:
    """The generated files that are not as they should be, with their new content. None means to delete."""
    fresh = generated(root, translations)
    orphans = set(root.glob(f"notebooks/{translations.locale}/*.ipynb")) - fresh.keys()
    return dict.fromkeys(sorted(orphans)) | {
        path: data
        for path, data in fresh.items()
        if not path.exists() or _meaning(path, path.read_bytes()) != _meaning(path, data)
    }


def _meaning(path: Path, data: bytes) -> object:
    """A file without what differs between versions of Babel, and without what running a notebook writes."""
    if path.suffix == ".ipynb":
        notebook = json.loads(data)
        cells = [(cell["cell_type"], cell["source"], cell["metadata"]) for cell in notebook["cells"]]
        return notebook["metadata"], cells
    compiled = read_mo(io.BytesIO(data))
    return compiled.plural_forms, [(one.context, one.id, one.string) for one in catalogue.entries(compiled)]


def update(root: Path, language: str) -> list[str]:
    """Write a language's files, and give its faults. Changed English keeps its translation, marked fuzzy."""
    english, translations = catalogue.collect(root), catalogue.read(root, language)
    translations.update(english)
    files = {catalogue.source(root, language): catalogue.as_po(translations)} | stale(root, translations)
    for path, data in files.items():
        if data is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return list(catalogue.faults(translations, english))


def main() -> None:
    left = [f"{language}: {fault}" for language in TRANSLATED for fault in update(ROOT, language)]
    print(*left, f"Messages that need work: {len(left)}", sep="\n")
    if left:
        sys.exit(1)
    for language in TRANSLATED:
        run_notebooks.run_all(sorted(ROOT.glob(f"notebooks/{language}/*.ipynb")))


if __name__ == "__main__":
    main()
