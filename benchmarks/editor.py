"""Edit-to-pixels in the editor, beside a bare ipycanvas widget that moves one circle.

The clock stops when the tower is repainted, which comes after the enlarged card and the list of problems.
Run it from the repository's root: ``python -m benchmarks.editor``.
"""

from collections.abc import Iterator
from itertools import product

from playwright.sync_api import sync_playwright

from benchmarks import pixels
from tests.browser import harness
from upstairs import Layout, Rules
from upstairs.engine import links
from upstairs.engine.fields import CARD_FIELDS, SLOTS, Field, Slot

ROUNDS = 2
# Only the tower stops the clock. ipycanvas also copies the canvas that it drew on last, so the click before
# a timed one must have changed the enlarged card alone.
TIMER = f"""{{
  const context = CanvasRenderingContext2D.prototype, untimed = context.drawImage;
  {pixels.TIMER}
  const timed = context.drawImage;
  context.drawImage = function (...given) {{
    (this.canvas.closest?.(".up-tower") ? timed : untimed).apply(this, given);
  }};
}}"""
CASES = {
    "the checks": (),
    "the checks and the heat map": ("Steps to the roof",),
    "the checks and all three overlays": ("Shortest routes", "Choke points"),
}
Ends = tuple[Field, Field]


def free_fields(layout: Layout, slot: Slot) -> list[Field]:
    tower = layout.tower
    taken = {field for way in (*tower.stairs, *tower.escalators, *tower.shafts) for field in way}
    return [field for field in CARD_FIELDS[slot] if field not in taken]


def small_lifts(layout: Layout, slot: Slot) -> list[Ends]:
    """These change little but their own card."""
    return [(field, field) for field in free_fields(layout, slot)]


def short_cuts(layout: Layout, slot: Slot) -> list[Ends]:
    """Stairs, first those that save the most steps. They change numbers and routes far below."""
    ahead, free = layout.tower.distances(Rules()), free_fields(layout, slot)
    flights = [
        (low, high)
        for low, high in product(free, free)
        if high.floor == low.floor + 1 and abs(high.column - low.column) <= 1
    ]
    return sorted(flights, key=lambda flight: -abs(ahead[flight[0]] - ahead[flight[1]]))


def time_edits(visitor: harness.Visitor, strokes: list[Ends], baseline: pixels.Baseline) -> Iterator[float]:
    """Each stroke is on the next card, and is undone. None comes twice, so no cache knows the tower."""
    for first, last in strokes:
        visitor.pick(first)
        yield pixels.time_click(visitor.page, *visitor.spot(last))
        visitor.press("Undo")
        visitor.press("Next card")
        baseline.click()


def main() -> None:
    layout = Layout.load("headquarters")
    with harness.app_server() as app, pixels.bare_server() as bare, sync_playwright() as playwright:
        browser = harness.launch(playwright)
        baseline, visitor = pixels.Baseline(browser, bare), harness.Visitor(browser)
        visitor.page.add_init_script(TIMER)
        visitor.open(app.page(f"build#{links.fragment(layout)}"))
        for case, (name, switches) in enumerate(CASES.items()):
            for switch in switches:
                visitor.use(visitor.page.get_by_label(switch))
            for edit, tool, find in (
                ("A small lift", "Lift", small_lifts),
                ("A short cut", "Stairs", short_cuts),
            ):
                turns = range(case * ROUNDS, (case + 1) * ROUNDS)
                strokes = [find(layout, slot)[turn] for turn in turns for slot in SLOTS]
                visitor.press(tool)
                baseline.times = []
                pixels.report(f"{edit}, with {name}", list(time_edits(visitor, strokes, baseline)), baseline)


if __name__ == "__main__":
    main()
