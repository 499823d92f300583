"""The two towers that the course is taught on."""

from pathlib import Path

from upstairs.engine.layout import Layout

SCHOOL, EMBASSY = (
    Layout.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("school.toml", "embassy.toml")
)
