"""A result under the names that its tower and cards have now. Names change none of its figures."""

from dataclasses import replace

from upstairs.analysis.simulation.labels import same_cards, with_card_names
from upstairs.analysis.simulation.report import Arrangements, Report, Summary, summary_of
from upstairs.engine.layout import Layout


def renamed_test(summary: Summary, tested: Layout, tower: Layout) -> Summary:
    """`tower` plays like the `tested` one. Earlier versions in the comparison take the new names too."""
    names = same_cards(tested, tower)

    def renamed(report: Report, version: int | None) -> Report:
        layout = report.trial.layout
        if version is None:
            return report
        if version == 0:
            return _on(tower, report)
        name = tower.name if layout.name == tested.name else layout.name
        return _on(replace(with_card_names(layout, names), name=name), report)

    return summary_of(list(map(renamed, summary.reports, summary.versions or (0,))), summary.versions)


def renamed_search(found: Arrangements, tower: Layout) -> Arrangements:
    """`tower` has the same nine cards as the searched one, in any order."""
    names = same_cards(found.rows[0].trial.layout, tower)

    def in_order_of(layout: Layout) -> Layout:
        left, order = list(tower.tower.names), []
        for old, card in zip(layout.tower.names, layout.tower.cards, strict=True):
            alike = [name for name in left if tower.cards[name] == card]
            order.append(names[old] if names.get(old) in alike else _unclaimed(alike, names))
            left.remove(order[-1])
        return replace(tower, grid=tuple(tuple(order[first : first + 3]) for first in (0, 3, 6)))

    rows = tuple(_on(in_order_of(report.trial.layout), report) for report in found.rows)
    return replace(found, rows=rows, pinned=tuple(names.get(name, name) for name in found.pinned))


def _unclaimed(alike: list[str], names: dict[str, str]) -> str:
    """For a card that lay in the tower twice, and has since been replaced once by its copy."""
    return min(alike, key=lambda name: name in names.values())


def _on(layout: Layout, report: Report) -> Report:
    if layout == report.trial.layout:
        return report
    return replace(report, trial=replace(report.trial, layout=layout))
