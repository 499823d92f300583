"""Edit-to-pixels in the editor, beside a bare ipycanvas widget that moves one circle.

The clock stops when the tower is repainted, which comes after the enlarged card and the list of problems.
Run it from the repository's root: ``python -m benchmarks.editor``.
"""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks import pixels
from tests.browser import harness
from upstairs import Layout
from upstairs.engine import links
from upstairs.engine.cards import Card, lift_spots
from upstairs.engine.fields import CARD_FIELDS, SLOTS

EDITS = 15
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
    "An edit, with the checks": (),
    "An edit, with the checks and the heat map": ("Steps to the roof",),
    "An edit, with the checks and all three overlays": ("Shortest routes", "Choke points"),
}


def free_fields(card: Card) -> list[str]:
    taken = {str(spot) for f in (*card.stairs, *card.escalators, *map(lift_spots, card.lifts)) for spot in f}
    return [field for field in CARD_FIELDS[2, 0] if field not in taken]


def edits(visitor: harness.Visitor, layout: Layout, case: int) -> Iterator[float]:
    """Draw a small lift and undo it, each time in a new place, so that no cache knows the tower."""
    for number in range(case * EDITS, (case + 1) * EDITS):
        row, column = SLOTS[number % len(SLOTS)]
        field = free_fields(layout.cards[layout.grid[row][column]])[number // len(SLOTS)]
        visitor.pick(field)
        yield pixels.time_click(visitor.page, *visitor.spot(field))
        visitor.press("Undo")
        visitor.press("Next card")


def main() -> None:
    layout = Layout.load("headquarters")
    with harness.app_server() as app, pixels.bare_server() as bare, sync_playwright() as playwright:
        browser = harness.launch(playwright)
        baseline, visitor = pixels.Baseline(browser, bare), harness.Visitor(browser)
        visitor.page.add_init_script(TIMER)
        visitor.open(app.page(f"build#{links.fragment(layout)}"))
        visitor.press("Lift")
        for case, (name, switches) in enumerate(CASES.items()):
            for switch in switches:
                visitor.use(visitor.page.get_by_label(switch))
            times, baseline.times = [], []
            for time in edits(visitor, layout, case):
                times.append(time)
                baseline.click()
            pixels.report(name, times, baseline)


if __name__ == "__main__":
    main()
