"""The tower of the first five lessons."""

from pathlib import Path

from upstairs.engine.layout import Layout

SCHOOL = Layout.load(Path(__file__).with_name("school.toml"))
