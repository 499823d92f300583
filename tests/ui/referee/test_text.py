"""The written rules and their diagrams."""

import re
from xml.etree import ElementTree

import pytest

from scripts import write_rules
from upstairs.art.geometry import Window
from upstairs.engine.refusals import Reason
from upstairs.lessons import exam, topics
from upstairs.ui.pages import diagrams
from upstairs.ui.pages.referee.diagrams import DIAGRAMS

DOCS = write_rules.ROOT / "docs"
TEXT = (DOCS / "rules.md").read_text(encoding="utf-8")
BY_NAME = {diagram.id: diagram for diagram in DIAGRAMS}


def test_the_manual_is_what_the_notebook_says():
    found = [DOCS / "rules.md", *(DOCS / "rules").iterdir()]
    written = {path.relative_to(DOCS).as_posix(): path.read_text(encoding="utf-8") for path in found}
    fresh = write_rules.documents()
    stale = sorted(name for name in written | fresh if written.get(name) != fresh.get(name))
    assert not stale, "Run: python scripts/write_rules.py"


def test_every_rule_is_named_once():
    assert sorted(re.findall(r'<sub id="Rule-(.*?)">\1</sub>', TEXT)) == sorted(topics.RULES)


def test_every_rule_that_is_linked_to_has_its_anchor_in_german_too():
    german = (write_rules.ROOT / "notebooks/de/rules.ipynb").read_text(encoding="utf-8")
    assert {*topics.BROKEN_BY.values(), *exam.TOPICS} <= topics.TITLES.keys()
    assert topics.TITLES.keys() <= set(re.findall(r"Rule-([a-z-]+)", german)) == set(topics.RULES)


@pytest.mark.parametrize(
    ("name", "is_reading"),
    [
        ("no-field-twice", True),
        ("escalator-choice", True),
        ("draw", True),
        ("occupied", False),
        ("lift", False),
    ],
)
def test_readings_are_marked_and_the_rulebook_is_not(name, is_reading):
    [rule] = re.findall(rf"- (.*) <sub .*>{name}</sub>", TEXT)
    assert bool(re.fullmatch(r"\*\[.*\]\*", rule)) == ("[" in rule) == is_reading


def test_every_link_leads_to_a_heading():
    headings = {title.lower().replace(" ", "-") for title in re.findall(r"^## (.*)", TEXT, re.MULTILINE)}
    assert set(re.findall(r"\]\(#(.*?)\)", TEXT)) == headings


def test_every_diagram_is_shown_and_is_well_formed():
    shown = re.findall(r"\]\(rules/(.*?)\.svg\)", TEXT)
    assert set(shown) >= {*BY_NAME, "stairs", "escalator-up", "escalator-down", "lift", "lift-blocked"}
    for name in shown:
        assert ElementTree.parse(DOCS / "rules" / f"{name}.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("name", "reason", "says"),
    [
        ("steps", None, "c3 → b3 → d5 → e5 → f5 → g6"),
        ("all-points", Reason.ENTERED_TWICE, "All 3 points must be used"),
        ("blocked", Reason.SHAFT_BLOCKED, "The guard on l18"),
        ("jumping", Reason.GUARD_IN_THE_WAY, "The guard on d6"),
        ("roof", None, "f21. That wins."),
        ("sight", None, "The guard on h7 fires"),
        ("passing", None, "l16 → l17. No shot is fired."),
    ],
)
def test_a_diagram_shows_what_its_caption_promises(name, reason, says):
    diagram = BY_NAME[name]
    refusal = diagram.position.why_not(diagram.agents[0], diagram.points, diagram.target)
    assert (refusal and refusal.reason) == reason
    assert says in diagram.picture().caption
    scene = diagram.question.scene(diagram.target)
    marked = [*scene.route, *scene.wrong_route, *diagram.position.figures]
    marked += diagram.question.routes if diagram.rings else []
    assert all(map(Window.around(diagram.corners).shows, marked))


def test_an_unknown_diagram_lists_the_known_ones():
    with pytest.raises(ValueError, match="The diagrams are: legend, tower"):
        diagrams("towre")
