"""Make the README's animation of the play page: ``python -m scripts.screenshot``.

The page's animations are stopped and then stepped, so the result does not depend on the computer's speed.
"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import harness
from upstairs import Game, Layout, bots
from upstairs.engine import links

ANIMATION = Path(__file__).parents[1] / "docs" / "play.gif"
SEED, LAST_MOVES = 77, 9
FRAME_MS, PAUSE_MS = 70, 800
_STOP_ANIMATIONS = """
const [animate, later] = [Element.prototype.animate, setTimeout];
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  animation.pause();
  return animation;
};
// A board tells Python by a timer that its figure has arrived.
window.setTimeout = (callback, ...rest) =>
  /arrived/.test(callback) ? void (window.arrive = callback) : later(callback, ...rest);
const style = "<style>* { animation-play-state: paused !important }</style>";
addEventListener("load", () => document.head.insertAdjacentHTML("beforeend", style));
"""
_STEP = """(ms) => {
  const running = document.getAnimations().filter((one) => !one.isOver);
  for (const one of running) one.currentTime = Math.min(ms, one.effect.getComputedTiming().endTime);
  for (const one of running) one.isOver = ms >= one.effect.getComputedTiming().endTime;
  if (running.every((one) => one.isOver || !one.effect.target.matches(".up-walker"))) {
    window.arrive?.();
    window.arrive = null;
  }
  return running.some((one) => !one.isOver);
}"""


class Film:
    def __init__(self, visitor: harness.Visitor) -> None:
        self.visitor = visitor
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def record(self, pause: int = PAUSE_MS) -> None:
        """Whatever is moving, to its end, and then a pause."""
        ms = 0
        while self.visitor.page.evaluate(_STEP, ms):
            self._add(FRAME_MS)
            self.visitor.settle()
            ms += FRAME_MS
        self.visitor.settle()
        self._add(pause)

    def save(self, path: Path) -> None:
        colours = self.frames[len(self.frames) // 2].quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)

    def _add(self, duration: int) -> None:
        self.frames.append(Image.open(io.BytesIO(self.visitor.page.screenshot())).convert("RGB"))
        self.durations.append(duration)


def main() -> None:
    game = Game(Layout.load("headquarters"), seed=SEED)
    runner = bots.create("runner", seed=1)
    while game.phase != "over":
        game.roll() if game.phase == "roll" else game.play(runner.choose(game))
    moves = game.history[-LAST_MOVES:]
    for _move in moves:
        game.undo()
    with harness.app_server() as app, sync_playwright() as playwright:
        visitor = harness.Visitor(harness.launch(playwright), {"viewport": {"width": 1200, "height": 720}})
        visitor.page.add_init_script(_STOP_ANIMATIONS)
        visitor.open(app.page(f"play#{links.fragment(game)}"))
        film = Film(visitor)
        visitor.page.evaluate(_STEP, 10_000)
        for move in moves:
            if move.route:
                visitor.choose(move)
                visitor.page.mouse.move(*visitor.spot(move.route[-1]))
                visitor.settle()
                film.record()
                visitor.pick(move.route[-1])
            else:
                visitor.make(move)
            film.record(3 * PAUSE_MS if move is moves[-1] else PAUSE_MS // 2)
        film.save(ANIMATION)


if __name__ == "__main__":
    main()
