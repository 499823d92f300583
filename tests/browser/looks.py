"""Flaws in a page's layout: broken words, text outside its frame, and targets too small for a finger."""

FINGER = 44
_FLAWS = """(finger) => {
  const found = new Set(), range = document.createRange();
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });
  const isTucked = (one) => one
    && (getComputedStyle(one).clipPath == 'inset(50%)' || isTucked(one.parentElement));
  const frames = '.up-sandbox, .up-card, .up-note, .up-turn, .up-button';
  const frameOf = (one) => one && (getComputedStyle(one).overflowX != 'visible' ? null
    : one.matches(frames) ? one : frameOf(one.parentElement));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (parent.closest('svg, pre, code, textarea') || !isSeen(parent) || isTucked(parent)) continue;
    const frame = frameOf(parent)?.getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, second] = [...range.getClientRects()].filter((box) => box.width);
      if (second && second.top > first.top) found.add(`broken: ${word}`);
      if (first && frame && (first.right > frame.right || first.left < frame.left))
        found.add(`outside: ${word}`);
    }
  }
  const targets = '.up :is(button, summary, select, input:not([type=checkbox]), .up-check, a.up-button)';
  for (const target of navigator.maxTouchPoints ? document.querySelectorAll(targets) : []) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < finger - 0.5 && isSeen(target) && !isTucked(target))
      found.add(`small: ${target.ariaLabel ?? target.textContent} (${width} × ${height})`);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) found.add('too wide');
  return [...found];
}"""


def flaws(page):
    return page.evaluate(_FLAWS, FINGER)
