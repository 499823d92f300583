"""The two towers that the course is taught on."""

from upstairs.engine.layout import Layout

SCHOOL, EMBASSY = Layout.load("school"), Layout.load("embassy")
