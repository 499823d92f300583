"""Links to a rule's own sentence on the rules page."""

import htpy as h

from upstairs.i18n import _
from upstairs.lessons.topics import TITLES
from upstairs.ui.toolkit.elements import link


def rule_link(name: str, on_rules_page: bool = False) -> h.Node:
    """The anchor has a capital, for a fragment without one would be taken for a task's id."""
    label, anchor = _("Rule: {rule}").format(rule=_(TITLES[name])), f"Rule-{name}"
    if on_rules_page:
        return h.a(".up-rule-link", href=f"#{anchor}")[label]
    return link(label, "rules", "up-rule-link", anchor)
