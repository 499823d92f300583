"""Users hold copies of the released notebooks, whose code must go on running."""

import json
from pathlib import Path

import pytest

from upstairs import i18n

SAMPLES = sorted((Path(__file__).parent / "formats").glob("notebook-code-*.json"))
NOTEBOOKS = {
    f"{path.stem}/{name}": cells for path in SAMPLES for name, cells in json.loads(path.read_bytes()).items()
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_its_code_runs(name, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    request.addfinalizer(lambda: i18n.set_language("en"))
    namespace = {"__name__": "__main__"}
    for cell in NOTEBOOKS[name]:
        exec(compile(cell, name, "exec"), namespace)
    assert {"Page", "LessonPage"} & namespace.keys()
