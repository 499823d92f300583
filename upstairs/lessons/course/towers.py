"""The two towers that the course is taught on."""

from upstairs.lessons.named_towers import load_tower

SCHOOL, EMBASSY = load_tower("school"), load_tower("embassy")
